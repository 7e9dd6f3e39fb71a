//! Which moves to try first.

use crate::draughts::{Position, RawMove};

const SLOTS: usize = 64;
/// Fits an `i16`, with room for one step.
const MAX_HISTORY: i32 = 1 << 14;
/// A cut-off counts for more the deeper its search, up to a step that takes eight to fill the range.
const HISTORY_PER_PLY: i32 = 64;
const MAX_HISTORY_STEP: i32 = MAX_HISTORY / 8;
const COUNTERMOVE_BONUS: i32 = MAX_HISTORY / 4;

/// For each side, by first and last square.
type ByMove<T> = [[[T; SLOTS]; SLOTS]; 2];

#[derive(Clone)]
pub(super) struct Ordering {
    /// How well each step has done anywhere in the tree.
    history: ByMove<i16>,
    /// The step that last refuted each move.
    countermoves: ByMove<(u8, u8)>,
}

impl Ordering {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            history: [[[0; SLOTS]; SLOTS]; 2],
            countermoves: [[[(0, 0); SLOTS]; SLOTS]; 2],
        })
    }

    /// Higher is earlier. `previous` is the move that led to `position`.
    #[inline]
    pub fn rank(&self, position: &Position, previous: RawMove, played: RawMove) -> i32 {
        if played.is_capture() {
            return (2 * played.captured.count_ones()
                + (played.captured & position.kings).count_ones()) as i32;
        }
        let (side, (from, to), (previous_from, previous_to)) =
            (position.turn as usize, played.slots(), previous.slots());
        let is_countermove =
            self.countermoves[side][previous_from][previous_to] == (played.from, played.to);
        i32::from(self.history[side][from][to]) + i32::from(is_countermove) * COUNTERMOVE_BONUS
    }

    /// Records that the step `best` refuted `previous`, after the steps in `failed` did not.
    pub fn reward(
        &mut self,
        position: &Position,
        previous: RawMove,
        best: RawMove,
        failed: impl Iterator<Item = RawMove>,
        depth: i32,
    ) {
        let (side, (from, to)) = (position.turn as usize, previous.slots());
        self.countermoves[side][from][to] = (best.from, best.to);
        let bonus = (HISTORY_PER_PLY * depth).min(MAX_HISTORY_STEP);
        for (played, change) in failed.map(|played| (played, -bonus)).chain([(best, bonus)]) {
            // The pull towards zero keeps a score within its bound, and lets old results fade.
            let (from, to) = played.slots();
            let score = &mut self.history[side][from][to];
            *score += (change - i32::from(*score) * bonus / MAX_HISTORY) as i16;
        }
    }
}
