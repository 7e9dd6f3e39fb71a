//! Moves that capture nothing.

use crate::draughts::Position;
use crate::draughts::geometry::{Direction, bit, first_slot, slots};
use crate::draughts::moves::RawMove;
use crate::draughts::rules::{Fixed, Kings};

/// Where the pieces that go one square at a time can get to along `direction`.
#[inline(always)]
fn short_targets<R: Fixed>(position: &Position, direction: Direction) -> u64 {
    let mut movers = 0;
    if !direction.is_backwards_for(position.turn) {
        movers |= position.own & !position.kings;
    }
    if R::RULES.kings == Kings::Step {
        movers |= free_kings::<R>(position);
    }
    R::RULES.grid.layout.shift(movers, direction) & position.vacant(&R::RULES)
}

#[inline(always)]
fn free_kings<R: Fixed>(position: &Position) -> u64 {
    position.own & position.kings & !position.resting_king(&R::RULES)
}

#[inline(always)]
fn flying_kings<R: Fixed>(position: &Position) -> u64 {
    if R::RULES.kings == Kings::Step {
        0
    } else {
        free_kings::<R>(position)
    }
}

/// The vacant squares that `kings` can fly to along `direction`.
#[inline(always)]
fn flight<R: Fixed>(position: &Position, kings: u64, direction: Direction) -> u64 {
    let vacant = position.vacant(&R::RULES);
    let (mut reached, mut front) = (0, kings);
    while front != 0 {
        front = R::RULES.grid.layout.shift(front, direction) & vacant;
        reached |= front;
    }
    reached
}

#[inline]
pub(super) fn any<R: Fixed>(position: &Position) -> bool {
    let mut targets = 0;
    for &direction in R::RULES.steps {
        let beside_kings = R::RULES
            .grid
            .layout
            .shift(flying_kings::<R>(position), direction);
        targets |= short_targets::<R>(position, direction) | beside_kings;
    }
    targets & position.vacant(&R::RULES) != 0
}

#[inline(always)]
pub(super) fn count<R: Fixed>(position: &Position) -> u32 {
    let mut count = 0;
    for &direction in R::RULES.steps {
        let targets = short_targets::<R>(position, direction);
        if targets != 0 {
            count += targets.count_ones();
        }
    }
    let kings = flying_kings::<R>(position);
    if kings != 0 {
        for &direction in R::RULES.steps {
            count += flight::<R>(position, kings, direction).count_ones();
        }
    }
    count
}

#[inline(always)]
pub(super) fn add<R: Fixed>(position: &Position, moves: &mut Vec<RawMove>) {
    for &direction in R::RULES.steps {
        for to in slots(short_targets::<R>(position, direction)) {
            let from = R::RULES.grid.layout.shift(bit(to), direction.opposite());
            moves.push(RawMove::step(first_slot(from), to));
        }
    }
    for from in slots(flying_kings::<R>(position)) {
        let mut targets = 0;
        for &direction in R::RULES.steps {
            targets |= flight::<R>(position, bit(from), direction);
        }
        moves.extend(slots(targets).map(|to| RawMove::step(from, to)));
    }
}
