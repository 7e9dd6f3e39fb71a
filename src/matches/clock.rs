//! How long a seat may take. These types are stored as they are, so their names never change.

use serde::{Deserialize, Serialize};

use super::{Millis, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Timing {
    pub clock: Option<Clock>,
    /// The most for one turn. The game says what happens after that.
    pub turn_ms: Option<Millis>,
    /// In a game that can be lost on time, this alone limits each seat's first move.
    pub first_move_ms: Option<Millis>,
    /// The least that a bot takes over a decision.
    pub bot_delay_ms: Millis,
}

/// For two seats that take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Clock {
    /// An earlier release did not store it.
    pub initial_ms: Option<Millis>,
    pub increment_ms: Millis,
    /// As of the start of the turn.
    pub remaining_ms: [Millis; 2],
}

impl Timing {
    /// With a clock and no other limit, a first move may take this long.
    pub const USUAL_FIRST_MOVE_MS: Millis = 10 * 60 * 1000;

    /// How long `seat` has for a move before its flag falls.
    pub fn allowed(&self, seat: Seat, is_first_move: bool) -> Option<Millis> {
        if is_first_move {
            return self.first_move_ms;
        }
        let on_clock = self.clock.map(|clock| clock.remaining_ms[seat]);
        on_clock.into_iter().chain(self.turn_ms).min()
    }

    /// Every length of time in it.
    pub fn times(&self) -> Vec<Millis> {
        let mut times = vec![self.bot_delay_ms];
        times.extend(self.turn_ms.into_iter().chain(self.first_move_ms));
        if let Some(clock) = self.clock {
            times.extend(clock.remaining_ms.into_iter().chain(clock.initial_ms));
            times.push(clock.increment_ms);
        }
        times
    }
}

impl Clock {
    pub fn new(initial_ms: Millis, increment_ms: Millis) -> Self {
        Self {
            initial_ms: Some(initial_ms),
            increment_ms,
            remaining_ms: [initial_ms; 2],
        }
    }

    /// The clock once `seat` has spent `elapsed` on its turn, and has or has not moved.
    #[must_use]
    pub fn after(mut self, seat: Seat, elapsed: Millis, has_moved: bool) -> Self {
        let left = (self.remaining_ms[seat] - elapsed).max(0);
        self.remaining_ms[seat] = if has_moved {
            left + self.increment_ms
        } else {
            left
        };
        self
    }
}
