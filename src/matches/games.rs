//! The games that can be hosted.

use super::checkers::Checkers;
use super::hosted::Hosted;
use super::party::Party;

/// The game that is being hosted.
#[derive(Clone)]
pub(super) enum AnyGame {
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
