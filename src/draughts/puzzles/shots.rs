//! A quick search for shots: lines in which every reply is a capture, and that end with a gain of material.
//!
//! It counts material alone, so it only suggests positions. It looks at hundreds while the engine looks at one.

use super::themes::{MAN, balance};
use crate::Budget;
use crate::draughts::{Position, RawMove};

/// The most work for one position.
const MAX_NODES: u64 = 4000;

struct ShotSearch<'a> {
    /// The balance that the solver must reach.
    target: i32,
    /// The moves of every position on the way to the current one.
    moves: Vec<RawMove>,
    budget: Budget<'a>,
}

/// Whether the quickest shot in `start` takes from `fewest` to `most` of the solver's moves. No capture may be due.
pub(super) fn has_shot(
    start: &Position,
    fewest: usize,
    most: usize,
    budget: &mut Budget<'_>,
) -> bool {
    let mut search = ShotSearch {
        target: balance(start, start.turn).max(0) + MAN,
        moves: Vec::new(),
        budget: budget.part(MAX_NODES),
    };
    let is_found = search.solver_gains(start, most) && !search.solver_gains(start, fewest - 1);
    budget.spend(search.budget.spent());
    is_found && !search.budget.is_exhausted()
}

impl ShotSearch<'_> {
    fn solver_gains(&mut self, position: &Position, moves_left: usize) -> bool {
        moves_left > 0
            && self.any_move(position, |search, next| {
                !search.defender_holds(next, moves_left - 1)
            })
    }

    fn defender_holds(&mut self, position: &Position, moves_left: usize) -> bool {
        if !position.can_capture() {
            return balance(position, position.turn.opponent()) < self.target;
        }
        // In casual checkers the defender may also decline, which is left for the engine to judge.
        let pieces = position.enemy.count_ones();
        self.any_move(position, |search, next| {
            next.own.count_ones() < pieces && !search.solver_gains(next, moves_left)
        })
    }

    fn any_move(
        &mut self,
        position: &Position,
        test: impl Fn(&mut Self, &Position) -> bool,
    ) -> bool {
        if !self.budget.spend(1) {
            return false;
        }
        let first = self.moves.len();
        position.add_raw_moves(&mut self.moves);
        let is_found = (first..self.moves.len())
            .any(|index| test(self, &position.after_unchecked(self.moves[index])));
        self.moves.truncate(first);
        is_found
    }
}
