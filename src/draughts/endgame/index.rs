//! Gives each position of a slice a number.
//!
//! A position has four sets of squares: the mover's men, the opponent's men, the mover's kings and the opponent's kings.
//! Each set is seen from its owner's side of the board, and has a *rank* in the combinatorial number system. The four
//! ranks are the digits of the index, in that order. So one table serves both colours, and positions that differ only
//! in their kings lie together. Indexes at which two sets overlap are unused.

use super::slice::{Army, MAX_PIECES, Slice, max_pieces_with_plies};
use crate::draughts::geometry::{Slot, bit, slots};
use crate::draughts::{Position, Side, Variant};

/// How many ways there are to choose `count` things out of `from`.
fn choose(from: usize, count: usize) -> usize {
    // After each step this is the number of ways to choose `chosen + 1`, so the division is exact.
    (0..count).fold(1, |ways, chosen| {
        ways * from.saturating_sub(chosen) / (chosen + 1)
    })
}

/// How many indexes a table has.
pub fn table_length(variant: Variant, slice: Slice) -> usize {
    Indexer::new(variant).radices(slice).iter().product()
}

pub(super) struct Indexer {
    pub variant: Variant,
    /// Larger tables count plies only up to the next conversion. Tests lower it, as real large tables take minutes.
    pub pieces_with_plies: u32,
    /// The squares, as Black counts them from its own edge. White counts them in reverse.
    squares: Vec<Slot>,
    /// For each side, each number of earlier pieces in a set, and each slot: what a piece there adds to the rank.
    terms: [[[u32; 64]; MAX_PIECES]; 2],
    /// For each number of men, and of kings, how many sets there are.
    men_sets: [usize; MAX_PIECES],
    king_sets: [usize; MAX_PIECES],
}

impl Indexer {
    pub fn new(variant: Variant) -> Self {
        let layout = variant.grid().layout;
        let squares: Vec<Slot> = slots(layout.squares()).collect();
        let (mut blacks, mut whites) = ([[0; 64]; MAX_PIECES], [[0; 64]; MAX_PIECES]);
        for (place, (&black, &white)) in squares.iter().zip(squares.iter().rev()).enumerate() {
            for earlier in 0..MAX_PIECES {
                let term = choose(place, earlier + 1) as u32;
                blacks[earlier][usize::from(black)] = term;
                whites[earlier][usize::from(white)] = term;
            }
        }
        let mut terms = [blacks; 2];
        terms[Side::White as usize] = whites;
        let men_squares = squares.len() - layout.row(0).count_ones() as usize;
        Self {
            variant,
            pieces_with_plies: max_pieces_with_plies(variant),
            terms,
            men_sets: std::array::from_fn(|men| choose(men_squares, men)),
            king_sets: std::array::from_fn(|kings| choose(squares.len(), kings)),
            squares,
        }
    }

    #[inline(always)]
    pub fn is_large(&self, position: &Position) -> bool {
        position.piece_count() > self.pieces_with_plies
    }

    /// How many values each digit of an index has.
    #[inline(always)]
    pub fn radices(&self, Slice { mover, opponent }: Slice) -> [usize; 4] {
        [
            self.men_sets[usize::from(mover.men)],
            self.men_sets[usize::from(opponent.men)],
            self.king_sets[usize::from(mover.kings)],
            self.king_sets[usize::from(opponent.kings)],
        ]
    }

    /// The size and the rank of one of `side`'s sets.
    #[inline(always)]
    pub fn rank(&self, side: Side, mut set: u64) -> (u8, usize) {
        let terms = &self.terms[side as usize];
        let (mut count, mut rank) = (0, 0);
        while set != 0 {
            let slot = match side {
                Side::Black => set.trailing_zeros(),
                Side::White => set.ilog2(),
            };
            rank += terms[usize::from(count)][slot as usize];
            count += 1;
            set ^= 1 << slot;
        }
        (count, rank as usize)
    }

    /// The set of `side` that has `count` pieces and this rank.
    pub fn set(&self, side: Side, count: u8, mut rank: usize) -> u64 {
        let (mut set, mut place) = (0, self.squares.len());
        for earlier in (0..usize::from(count)).rev() {
            let slot_at = |place: usize| match side {
                Side::Black => self.squares[place],
                Side::White => self.squares[self.squares.len() - 1 - place],
            };
            let terms = &self.terms[side as usize][earlier];
            let term_at = |place| terms[usize::from(slot_at(place))] as usize;
            place -= 1;
            while term_at(place) > rank {
                place -= 1;
            }
            rank -= term_at(place);
            set |= bit(slot_at(place));
        }
        set
    }

    /// Each side must have a piece, and no man may stand where it would have been crowned.
    #[inline(always)]
    pub fn index(&self, position: &Position) -> (Slice, usize) {
        let &Position {
            own,
            enemy,
            kings,
            turn,
            ..
        } = position;
        let (men, own_men) = self.rank(turn, own & !kings);
        let (king_count, own_kings) = self.rank(turn, own & kings);
        let mover = Army {
            men,
            kings: king_count,
        };
        let (men, enemy_men) = self.rank(turn.opponent(), enemy & !kings);
        let (king_count, enemy_kings) = self.rank(turn.opponent(), enemy & kings);
        let opponent = Army {
            men,
            kings: king_count,
        };
        let slice = Slice { mover, opponent };
        let ranks = [own_men, enemy_men, own_kings, enemy_kings];
        (slice, join(ranks, self.radices(slice)))
    }

    /// The position at `index`, with Black to move, unless the index is unused.
    pub fn position(&self, slice: Slice, index: usize) -> Option<Position> {
        let Slice { mover, opponent } = slice;
        let ranks = split(index, self.radices(slice));
        let sets = [
            self.set(Side::Black, mover.men, ranks[0]),
            self.set(Side::White, opponent.men, ranks[1]),
            self.set(Side::Black, mover.kings, ranks[2]),
            self.set(Side::White, opponent.kings, ranks[3]),
        ];
        position_of(self.variant, Side::Black, sets)
    }
}

/// The position that has these four sets, unless they overlap.
#[inline(always)]
pub(super) fn position_of(variant: Variant, turn: Side, sets: [u64; 4]) -> Option<Position> {
    let [own_men, enemy_men, own_kings, enemy_kings] = sets;
    let (own, enemy) = (own_men | own_kings, enemy_men | enemy_kings);
    let overlap = own & enemy | own_men & own_kings | enemy_men & enemy_kings;
    (overlap == 0).then_some(Position {
        own,
        enemy,
        kings: own_kings | enemy_kings,
        ..Position::empty(variant, turn)
    })
}

/// The number that has these digits.
#[inline(always)]
pub(super) fn join(digits: [usize; 4], radices: [usize; 4]) -> usize {
    ((digits[0] * radices[1] + digits[1]) * radices[2] + digits[2]) * radices[3] + digits[3]
}

/// The digits of `number`.
#[inline(always)]
pub(super) fn split(mut number: usize, radices: [usize; 4]) -> [usize; 4] {
    let mut digits = [0; 4];
    for place in (1..4).rev() {
        (number, digits[place]) = (number / radices[place], number % radices[place]);
    }
    digits[0] = number;
    digits
}
