//! A plain evaluation for the variants that have no learned one: what each piece is worth where it stands.
//!
//! The values are the rules of thumb that players are taught. They are not fitted to any games.

use crate::Point;
use crate::draughts::geometry::{Slot, slots};
use crate::draughts::rules::{Goal, Kings, Rules};
use crate::draughts::{Position, Side, Variant};

const MAN: i32 = 100;
const STEPPING_KING: i32 = 150;
const FLYING_KING: i32 = 300;
/// A flying king on the long diagonal stops every man from crossing it.
const LONG_DIAGONAL: i32 = 20;
/// For a man on its own back row, where it keeps the opponent from crowning.
const BACK_ROW: i32 = 10;
/// For each column between a piece and the nearer side.
const CENTRE: i32 = 2;
/// What a man would gain on the far row. It grows with the cube of the way gone.
const ADVANCE: i32 = 50;
/// The same where the first king wins.
const RACE_ADVANCE: i32 = 150;
/// In antidraughts a piece is a burden, but a light one: the side with few pieces runs out of choices.
const BURDEN: i32 = 20;

pub(super) struct SquareValues {
    /// By side, and then by slot.
    men: [[i32; 64]; 2],
    kings: [i32; 64],
}

impl SquareValues {
    pub fn new(variant: Variant) -> Self {
        let rules = variant.rules();
        let mut values = Self {
            men: [[0; 64]; 2],
            kings: [0; 64],
        };
        for slot in slots(rules.grid.layout.squares()) {
            for side in [Side::Black, Side::White] {
                values.men[side as usize][usize::from(slot)] = man_value(rules, side, slot);
            }
            values.kings[usize::from(slot)] = king_value(rules, slot);
        }
        values
    }

    /// Hundredths of a man, for the side to move.
    pub fn score(&self, position: &Position) -> i32 {
        let sum = |values: &[i32; 64], set: u64| -> i32 {
            slots(set).map(|slot| values[usize::from(slot)]).sum()
        };
        let worth = |side: Side| {
            let pieces = position.pieces(side);
            sum(&self.men[side as usize], pieces & !position.kings)
                + sum(&self.kings, pieces & position.kings)
        };
        worth(position.turn) - worth(position.turn.opponent())
    }
}

fn centrality(rules: &Rules, slot: Slot) -> i32 {
    let (last, Point { col, .. }) = (rules.grid.layout.size() - 1, rules.grid.layout.point(slot));
    CENTRE * col.min(last - col)
}

fn man_value(rules: &Rules, side: Side, slot: Slot) -> i32 {
    let (last, Point { row, .. }) = (rules.grid.layout.size() - 1, rules.grid.layout.point(slot));
    let rows_gone = if side == Side::Black { row } else { last - row };
    let advance = match rules.goal {
        Goal::NoMove => return -BURDEN - rows_gone,
        Goal::LastMove => ADVANCE,
        Goal::FirstKing => RACE_ADVANCE,
    };
    let guard = if rows_gone == 0 { BACK_ROW } else { 0 };
    MAN + guard + centrality(rules, slot) + advance * rows_gone.pow(3) / last.pow(3)
}

fn king_value(rules: &Rules, slot: Slot) -> i32 {
    if rules.goal == Goal::NoMove {
        -BURDEN
    } else if rules.kings == Kings::Step {
        STEPPING_KING + centrality(rules, slot)
    } else if rules.grid.layout.is_on_long_diagonal(slot) {
        FLYING_KING + LONG_DIAGONAL
    } else {
        FLYING_KING
    }
}
