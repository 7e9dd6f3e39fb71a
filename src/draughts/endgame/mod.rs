//! Exact results for positions of up to four pieces, ignoring claims of a draw.
//!
//! There is a table for each count of the mover's and the opponent's pieces, with a byte for each
//! position: 0 for a draw, or else one more than the plies to the end. The side to move wins when
//! those are odd. `tools/trainer` works them out. Each is unpacked when it is first needed.

#![allow(missing_docs)]

mod entry;
mod file;
mod group;
mod index;
mod lookup;
mod slice;
mod solver;
#[cfg(test)]
pub(super) mod table_tests;
mod tables;

pub use entry::TooLong;
pub use file::{BLOCK_ENTRIES, Source, Table, pack_block, table_file};
pub use index::table_length as slice_length;
pub use slice::{Slice, Unsupported, max_pieces, max_pieces_with_plies};
pub use solver::{Finished, Solver};
pub use tables::{BUILT_IN_PIECES, EndgameTables as NewTables};

use std::sync::OnceLock;

use super::geometry::slots;
use super::{Piece, Position, Side, Square, Variant, files};

pub const MAX_PIECES: u32 = 4;
/// The mover's and the opponent's pieces in each table, in the order of a file.
pub const MATERIALS: [(usize, usize); 6] = [(1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (3, 1)];
/// A man or a king on any of 32 squares.
const PLACINGS: usize = 64;

/// How a position ends with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exact {
    Draw,
    /// After this many plies, the side that is then to move has lost.
    EndsIn(u8),
}

/// One variant's tables. Each is packed as its length in four bytes, and then DEFLATE.
pub(super) struct EndgameTables {
    variant: Variant,
    packed: OnceLock<&'static [u8]>,
    unpacked: [OnceLock<Vec<u8>>; MATERIALS.len()],
}

impl EndgameTables {
    const fn new(variant: Variant) -> Self {
        Self {
            variant,
            packed: OnceLock::new(),
            unpacked: [const { OnceLock::new() }; MATERIALS.len()],
        }
    }

    pub fn of(variant: Variant) -> Option<&'static Self> {
        static ENGLISH: EndgameTables = EndgameTables::new(Variant::English);
        static RUSSIAN: EndgameTables = EndgameTables::new(Variant::Russian);
        static BRAZILIAN: EndgameTables = EndgameTables::new(Variant::Brazilian);
        match variant {
            Variant::English => Some(&ENGLISH),
            Variant::Russian => Some(&RUSSIAN),
            Variant::Brazilian => Some(&BRAZILIAN),
            _ => None,
        }
    }

    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Exact> {
        if (position.own | position.enemy).count_ones() > MAX_PIECES {
            return None;
        }
        let (table, index) = place_of(position)?;
        let byte = self.unpacked[table].get().or_else(|| self.unpack(table))?[index];
        Some(byte.checked_sub(1).map_or(Exact::Draw, Exact::EndsIn))
    }

    /// `None` for as long as a host has not supplied the file.
    #[cold]
    fn unpack(&self, table: usize) -> Option<&Vec<u8>> {
        let file = self
            .packed
            .get()
            .copied()
            .or_else(|| files::endgames(self.variant))?;
        let (mut packed, mut rest) = (&[][..], *self.packed.get_or_init(|| file));
        for _ in 0..=table {
            let (length, after) = rest.split_first_chunk().expect("the file has every table");
            (packed, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
        }
        let inflate =
            || miniz_oxide::inflate::decompress_to_vec(packed).expect("the file is sound");
        Some(self.unpacked[table].get_or_init(inflate))
    }
}

/// A set without its unused slots: square `n` is bit `n - 1`.
#[inline]
fn packed(set: u64) -> u32 {
    (set & 0xff | set >> 1 & 0xff00 | set >> 2 & 0xff_0000 | set >> 3 & 0xff00_0000) as u32
}

/// How many ways there are to choose `count` things of `from`.
fn choose(from: usize, count: usize) -> usize {
    match count {
        1 => from,
        2 => from * from.saturating_sub(1) / 2,
        _ => from * from.saturating_sub(1) * from.saturating_sub(2) / 6,
    }
}

pub fn table_length(table: usize) -> usize {
    let (own, enemy) = MATERIALS[table];
    choose(PLACINGS, own) * choose(PLACINGS, enemy)
}

/// The table and the index of a position on 32 squares. White's are turned round, to be Black's.
pub fn place_of(position: &Position) -> Option<(usize, usize)> {
    let material = (
        position.own.count_ones() as usize,
        position.enemy.count_ones() as usize,
    );
    let table = MATERIALS.iter().position(|&listed| listed == material)?;
    let seen_by_mover = |set: u64| {
        let squares = packed(set);
        u64::from(if position.turn == Side::Black {
            squares
        } else {
            squares.reverse_bits()
        })
    };
    // The combinatorial number system gives each set of placings a number, with no gaps.
    let rank = |pieces: u64| -> usize {
        let placings =
            seen_by_mover(pieces & !position.kings) | seen_by_mover(pieces & position.kings) << 32;
        slots(placings)
            .zip(1..)
            .map(|(placing, count)| choose(placing.into(), count))
            .sum()
    };
    Some((
        table,
        rank(position.own) * choose(PLACINGS, material.1) + rank(position.enemy),
    ))
}

/// The position at a place, with Black to move, unless it has two pieces on one square.
pub fn position_at(variant: Variant, table: usize, index: usize) -> Option<Position> {
    let (own, enemy) = MATERIALS[table];
    let ways = choose(PLACINGS, enemy);
    let mut position = Position::empty(variant, Side::Black);
    for (side, pieces, mut rank) in [
        (Side::Black, own, index / ways),
        (Side::White, enemy, index % ways),
    ] {
        for count in (1..=pieces).rev() {
            let placing = (0..PLACINGS).rfind(|&placing| choose(placing, count) <= rank)?;
            rank -= choose(placing, count);
            let square = Square::new(variant, placing as u32 % 32 + 1)?;
            if position.piece_at(square).is_some() {
                return None;
            }
            position.set(
                square,
                Some(Piece {
                    side,
                    king: placing >= 32,
                }),
            );
        }
    }
    Some(position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::tests::position;
    use crate::testing::{any_rng, for_all};

    /// Only the true results agree with those after each move, in every position.
    #[test]
    fn each_result_follows_from_those_after_its_moves() {
        for_all(20_000, any_rng(), |mut rng| {
            let variant = rng
                .pick(&[Variant::English, Variant::Russian, Variant::Brazilian])
                .unwrap();
            let (tables, table) = (
                EndgameTables::of(variant).unwrap(),
                rng.below(MATERIALS.len()),
            );
            let index = rng.below(table_length(table));
            let Some(position) = position_at(variant, table, index) else {
                return;
            };
            assert_eq!(place_of(&position), Some((table, index)));
            let worth = |exact| match exact {
                Exact::Draw => 0,
                Exact::EndsIn(plies) if plies % 2 == 1 => 1000 - i32::from(plies),
                Exact::EndsIn(plies) => i32::from(plies) - 1000,
            };
            let after = position.legal_moves().into_iter().map(|played| {
                let next = -worth(
                    tables
                        .probe(&position.after(&played))
                        .unwrap_or(Exact::EndsIn(0)),
                );
                next - next.signum()
            });
            assert_eq!(
                worth(tables.probe(&position).unwrap()),
                after.max().unwrap_or(-1000),
                "{position:?}"
            );
        });
    }

    #[test]
    fn textbook_endings_have_their_results() {
        let is_won = |variant, fen| matches!(EndgameTables::of(variant).unwrap().probe(&position(variant, fen)), Some(Exact::EndsIn(plies)) if plies % 2 == 1);
        assert!(
            is_won(Variant::English, "B:WK32:BK1,K4") && !is_won(Variant::English, "B:WK32:BK1")
        );
        // Three kings beat one only if they hold the long diagonal.
        assert!(
            is_won(Variant::Russian, "W:WKa1,Kc1,Ke1:BKb8")
                && !is_won(Variant::Russian, "W:WKc1,Ke1,Kh2:BKh8")
        );
    }
}
