//! The games that can be hosted.

pub(super) mod checkers;
pub(super) mod hosted;
pub(super) mod party;

use checkers::Checkers;
use hosted::Hosted;
use party::Party;

/// The game that is being hosted.
#[derive(Clone)]
pub(in crate::matches) enum AnyGame {
    Checkers(Checkers),
    Party(Box<Party>),
}

impl AnyGame {
    pub fn hosted(&self) -> &dyn Hosted {
        match self {
            Self::Checkers(checkers) => checkers,
            Self::Party(party) => party.as_ref(),
        }
    }

    pub fn hosted_mut(&mut self) -> &mut dyn Hosted {
        match self {
            Self::Checkers(checkers) => checkers,
            Self::Party(party) => party.as_mut(),
        }
    }
}
