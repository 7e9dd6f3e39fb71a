//! How long a seat may take.

use serde::{Deserialize, Serialize};

use super::{Millis, Seat};

/// With a clock, a seat's first move is off it, and may take this long.
const FIRST_MOVE_MS: Millis = 10 * 60 * 1000;

/// A bot spends at most this fraction of its remaining time on a move.
const BOT_MOVES_TO_GO: Millis = 20;

/// It is stored as it is, so its names never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Timing {
    Unlimited,
    /// For two seats that take turns. `remaining_ms` is as of the start of the turn.
    Clock {
        remaining_ms: [Millis; 2],
        increment_ms: Millis,
    },
    /// After this long, a bot makes the decision.
    TurnLimit(Millis),
}

pub(super) fn is_first_move(turn: u32) -> bool {
    turn < 2
}

impl Timing {
    /// How long `seat` has for `turn` before its flag falls.
    pub fn allowed(self, seat: Seat, turn: u32) -> Option<Millis> {
        match self {
            Self::Clock { .. } if is_first_move(turn) => Some(FIRST_MOVE_MS),
            Self::Clock { remaining_ms, .. } => Some(remaining_ms[seat]),
            Self::Unlimited | Self::TurnLimit(_) => None,
        }
    }

    pub fn bot_thinking_time(self, seat: Seat, turn: u32) -> Option<Millis> {
        Some(self.allowed(seat, turn)? / BOT_MOVES_TO_GO)
    }

    /// The clock once `seat` has spent `elapsed` on `turn`, and has or has not finished it.
    #[must_use]
    pub fn after(mut self, seat: Seat, turn: u32, elapsed: Millis, has_moved: bool) -> Self {
        if let Self::Clock {
            remaining_ms,
            increment_ms,
        } = &mut self
            && !is_first_move(turn)
        {
            let left = (remaining_ms[seat] - elapsed).max(0);
            remaining_ms[seat] = if has_moved {
                left + *increment_ms
            } else {
                left
            };
        }
        self
    }
}
