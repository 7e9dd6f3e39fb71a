//! What a caller can do, and how the log records it.

use serde_json::value::RawValue;

use super::games::{ActionKind, When};
use super::{Millis, Right, Seat, TokenHash};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// One of the game's own. `turn` is `None` if it needs none.
    InGame {
        turn: Option<u32>,
        action: GameAction,
    },
    Abort,
    Leave,
    /// With `version`, a seat that was taken after that version is left alone.
    Remove {
        seat: Seat,
        version: Option<u32>,
    },
    /// Bots of this level take the open seats.
    Start {
        level: u8,
    },
    Finish,
    Rename {
        seat: Seat,
        name: String,
    },
    /// For a seat, or with none, for the host.
    AddToken {
        seat: Option<Seat>,
        token: TokenHash,
    },
    End {
        winners: Vec<Seat>,
    },
    Erase {
        player: String,
    },
}

/// An action of a game, in the form that the log keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameAction {
    pub(super) kind: ActionKind,
    /// Such as a move, a cell or an answer. Only the game can read it.
    pub(super) choice: Option<String>,
}

impl Action {
    /// What the API and the log call it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::InGame { action, .. } => action.kind.name,
            Self::Abort => "abort",
            Self::Leave => "leave",
            Self::Remove { .. } => "remove",
            Self::Start { .. } => "start",
            Self::Finish => "finish",
            Self::Rename { .. } => "rename",
            Self::AddToken { .. } => "token",
            Self::End { .. } => "end",
            Self::Erase { .. } => "erase",
        }
    }

    pub fn right(&self) -> Right {
        match self {
            Self::InGame { .. } | Self::Leave => Right::Play,
            Self::Abort => Right::TakePart,
            Self::Remove { .. } | Self::Start { .. } | Self::Finish => Right::Lead,
            Self::Rename { .. } | Self::AddToken { .. } | Self::End { .. } | Self::Erase { .. } => {
                Right::Manage
            }
        }
    }

    /// The turn that it was meant for, if it names one.
    pub fn turn(&self) -> Option<u32> {
        match self {
            Self::InGame { turn, .. } => *turn,
            _ => None,
        }
    }
}

impl GameAction {
    pub(super) fn is_decision(&self) -> bool {
        self.kind.when == When::Due
    }
}

/// Who made an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Seat,
    Bot,
    Clock,
    Host,
    Service,
}

impl By {
    const ALL: [Self; 5] = [
        Self::Seat,
        Self::Bot,
        Self::Clock,
        Self::Host,
        Self::Service,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Seat => "seat",
            Self::Bot => "bot",
            Self::Clock => "clock",
            Self::Host => "host",
            Self::Service => "service",
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|by| by.as_str() == text)
    }
}

/// One line of a match's log. It holds no name, and no id of a player.
#[derive(Debug)]
pub struct Entry {
    /// From 1.
    pub version: u32,
    /// The match's turn when it was made.
    pub turn: u32,
    /// The seat that was affected, or else 0.
    pub seat: Seat,
    /// An action's name, `join` or `time`.
    pub action: String,
    /// That of the action. It is a secret, unless the game shows it.
    pub choice: Option<String>,
    pub by: By,
    /// The party's events as they were shown, so that no later release has to work them out again.
    pub events: Box<RawValue>,
    /// An earlier release did not store it.
    pub at: Option<Millis>,
    /// The mover's clock after a move.
    pub remaining_ms: Option<Millis>,
}
