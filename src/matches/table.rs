//! All of a match but its game: who sits where, their time, and how far it has got.
//!
//! These types are stored as they are. `saved.rs` says how to change them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::clock::Timing;
use super::{Millis, Seat, TokenHash};

pub(super) type Metadata = BTreeMap<String, String>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Table {
    /// An open seat is `None`.
    pub seats: Vec<Option<Occupant>>,
    /// The host's tokens. It is empty if there is no host.
    pub host: Vec<TokenHash>,
    pub phase: Phase,
    pub timing: Timing,
    pub turn: u32,
    pub created: Millis,
    pub rematch: Option<MatchRematch>,
    /// The app's own notes. Only the service sees them.
    pub metadata: Metadata,
    /// The hash of the request, if the service created it with a `key`.
    pub request_hash: Option<TokenHash>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Occupant {
    pub name: String,
    /// The app's own id for them. Only the service sees it.
    pub player: Option<String>,
    pub control: Control,
    /// The version of the match that seated them.
    pub taken_at: u32,
    /// A takeback does not undo this.
    pub has_moved: bool,
    /// Whether they left after the start. Their name stays.
    pub has_left: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Control {
    /// A person, who acts with any of these.
    Tokens(Vec<TokenHash>),
    /// A bot of this level.
    Bot(u8),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Waiting(Lobby),
    Playing,
    Over {
        result: MatchResult,
        has_started: bool,
    },
}

/// How the players of a waiting match come together.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Lobby {
    Invite,
    /// Strangers are paired. The first of them says whether bots should take the open seats after a while.
    Quick {
        bots: Option<LateBots>,
    },
    /// The seats are those of an earlier match, and these have not accepted yet.
    Rematch {
        awaited: Vec<Seat>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct LateBots {
    pub after_ms: Millis,
    pub level: u8,
}

/// The match that follows a finished one.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(super) struct MatchRematch {
    pub id: String,
    /// The seats of the finished match that have accepted, ascending.
    pub seats: Vec<usize>,
}

/// A match is waiting until every seat is taken, or its host starts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = MatchStatus)]
pub enum Status {
    Waiting,
    Playing,
    Over,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub(super) struct MatchResult {
    /// Seats. It is empty for a draw.
    pub winners: Vec<usize>,
    /// The game's own reason, or `resigned`, `agreed`, `time`, `aborted`, `move_limit`, `finished` or `adjudicated`. More may be
    /// added.
    pub reason: String,
}

impl Table {
    pub fn new(
        seats: Vec<Option<Occupant>>,
        lobby: Lobby,
        timing: Timing,
        created: Millis,
    ) -> Self {
        Self {
            seats,
            host: Vec::new(),
            phase: Phase::Waiting(lobby),
            timing,
            turn: 0,
            created,
            rematch: None,
            metadata: Metadata::new(),
            request_hash: None,
        }
    }

    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Waiting(_) => Status::Waiting,
            Phase::Playing => Status::Playing,
            Phase::Over { .. } => Status::Over,
        }
    }

    pub fn has_started(&self) -> bool {
        matches!(
            self.phase,
            Phase::Playing
                | Phase::Over {
                    has_started: true,
                    ..
                }
        )
    }

    pub fn result(&self) -> Option<&MatchResult> {
        match &self.phase {
            Phase::Over { result, .. } => Some(result),
            _ => None,
        }
    }

    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats.get(seat)?.as_ref()
    }

    pub fn taken(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        let seats = self.seats.iter().enumerate();
        seats.filter_map(|(seat, occupant)| Some((seat, occupant.as_ref()?)))
    }

    pub fn open_seats(&self) -> Vec<Seat> {
        (0..self.seats.len())
            .filter(|&seat| self.seats[seat].is_none())
            .collect()
    }

    pub fn bot_level(&self, seat: Seat) -> Option<u8> {
        self.occupant(seat)?.bot_level()
    }

    pub fn has_people(&self) -> bool {
        self.taken()
            .any(|(_, occupant)| occupant.bot_level().is_none())
    }

    /// Every length of time in it.
    pub fn durations(&self) -> Vec<Millis> {
        let mut durations = self.timing.times();
        if let Phase::Waiting(Lobby::Quick { bots: Some(bots) }) = self.phase {
            durations.push(bots.after_ms);
        }
        durations
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        self.occupant(seat)
            .is_some_and(|occupant| occupant.has_moved)
    }
}

impl Occupant {
    pub fn new(name: String, control: Control, taken_at: u32) -> Self {
        Self {
            name,
            player: None,
            control,
            taken_at,
            has_moved: false,
            has_left: false,
        }
    }

    pub fn tokens(&self) -> &[TokenHash] {
        match &self.control {
            Control::Tokens(tokens) => tokens,
            Control::Bot(_) => &[],
        }
    }

    pub fn bot_level(&self) -> Option<u8> {
        match self.control {
            Control::Bot(level) => Some(level),
            Control::Tokens(_) => None,
        }
    }
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Playing => "playing",
            Self::Over => "over",
        }
    }
}

impl MatchResult {
    pub fn new(winners: impl IntoIterator<Item = Seat>, reason: &str) -> Self {
        Self {
            winners: winners.into_iter().collect(),
            reason: reason.to_owned(),
        }
    }

    pub fn aborted() -> Self {
        Self::new([], "aborted")
    }

    pub fn is_aborted(&self) -> bool {
        *self == Self::aborted()
    }
}
