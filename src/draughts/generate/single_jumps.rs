//! A short cut for the commonest captures: there is no king, and no man can jump twice. Then every
//! jump is a legal move, and all are found at once with no search.

use crate::draughts::Position;
use crate::draughts::geometry::{Direction, bit, first_slot, slots};
use crate::draughts::moves::RawMove;
use crate::draughts::rules::Fixed;

/// Where men on `from` land after one jump along `direction`.
#[inline(always)]
fn landings<R: Fixed>(position: &Position, from: u64, direction: Direction) -> u64 {
    let layout = R::RULES.grid.layout;
    if !R::RULES.men_capture_backwards && direction.is_backwards_for(position.turn) {
        return 0;
    }
    layout.shift(layout.shift(from, direction) & position.enemy, direction)
        & position.vacant(&R::RULES)
}

#[inline(always)]
fn all_landings<R: Fixed>(position: &Position, from: u64) -> u64 {
    let mut all = 0;
    for &direction in R::RULES.jumps {
        all |= landings::<R>(position, from, direction);
    }
    all
}

/// Whether the short cut holds. A jump straight back is ruled out, as its landing square is not vacant.
#[inline(always)]
pub(super) fn are_all<R: Fixed>(position: &Position) -> bool {
    let first = all_landings::<R>(position, position.own);
    let may_be_crowned =
        R::RULES.crowns_in_passing && first & R::RULES.grid.layout.crowning_row(position.turn) != 0;
    position.kings | all_landings::<R>(position, first) == 0 && !may_be_crowned
}

#[inline(always)]
pub(super) fn count<R: Fixed>(position: &Position) -> u32 {
    let mut count = 0;
    for &direction in R::RULES.jumps {
        count += landings::<R>(position, position.own, direction).count_ones();
    }
    count
}

/// Adds the jumps of `capturers`, in the order that the search would find them.
#[inline(always)]
pub(super) fn add<R: Fixed>(position: &Position, capturers: u64, moves: &mut Vec<RawMove>) {
    for from in slots(capturers) {
        for &direction in R::RULES.jumps {
            let to = landings::<R>(position, bit(from), direction);
            if to != 0 {
                let captured = R::RULES.grid.layout.shift(bit(from), direction);
                moves.push(RawMove {
                    captured,
                    ..RawMove::step(from, first_slot(to))
                });
            }
        }
    }
}
