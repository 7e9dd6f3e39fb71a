//! Finds the entry of any position, from tables that leave out the positions in which a capture is due.

use super::entry::Entry;
use super::index::Indexer;
use super::slice::Slice;
use crate::draughts::geometry::{Layout, bit};
use crate::draughts::{Position, RawMove};

/// Whether `played` is a capture or a man's step forwards. No move can undo those.
#[inline(always)]
pub(super) fn is_conversion(position: &Position, played: RawMove) -> bool {
    // Only Turkish men step sideways, and its rows are eight slots long.
    let is_sideways =
        || position.variant.grid().layout == Layout::Full8 && played.from / 8 == played.to / 8;
    played.is_capture() || position.kings & bit(played.from) == 0 && !is_sideways()
}

/// Tables in memory, or in files. A method returns `None` if an entry cannot be had.
///
/// `stack` is room for moves, and is left as it was.
pub(super) trait Lookup {
    fn indexer(&self) -> &Indexer;

    fn stored(&self, slice: Slice, index: usize) -> Option<Entry>;

    fn entry(&self, position: &Position, stack: &mut Vec<RawMove>) -> Option<Entry> {
        if position.own == 0 {
            return Some(Entry::LOST);
        }
        if !position.must_capture() {
            let (slice, index) = self.indexer().index(position);
            return self.stored(slice, index);
        }
        self.best_entry_of_moves(position, stack)
    }

    fn best_entry_of_moves(&self, position: &Position, stack: &mut Vec<RawMove>) -> Option<Entry> {
        let first = stack.len();
        position.add_raw_moves(stack);
        let best = (first..stack.len()).try_fold(Entry::LOST, |best, index| {
            Some(best.or_better(self.entry_of_move(position, stack[index], stack)?))
        });
        stack.truncate(first);
        best
    }

    /// The entry that `position` would have if `played` were its only move.
    fn entry_of_move(
        &self,
        position: &Position,
        played: RawMove,
        stack: &mut Vec<RawMove>,
    ) -> Option<Entry> {
        let after = self.entry(&position.after_unchecked(played), stack)?;
        if self.indexer().is_large(position) && is_conversion(position, played) {
            after.without_distance().before_move()
        } else {
            after.before_move()
        }
    }
}
