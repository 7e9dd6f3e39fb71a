//! Move generation.

use std::fmt;

use arrayvec::ArrayVec;

use super::square::{Diagonal, Square, squares};
use super::{Position, Side};

/// Jumps keep to one of four lattices of eight squares, and a test shows that none holds more than 32 paths.
pub(super) const MAX_MOVES: usize = 128;

/// A list of moves on the stack, for searches.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// A step, or a whole series of jumps. It is written as its full path: `11-15` or `2x9x18`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(super) captured: u64,
    /// The diagonal of each jump in two bits, the first jump lowest.
    diagonals: u32,
    from: Square,
    to: Square,
}

impl Move {
    /// Where the piece starts.
    pub fn from(self) -> Square {
        self.from
    }

    /// Where the piece ends.
    pub fn to(self) -> Square {
        self.to
    }

    /// Whether it jumps.
    pub fn is_capture(self) -> bool {
        self.captured != 0
    }

    /// The squares that the piece stands on, first to last.
    pub fn path(self) -> impl Iterator<Item = Square> {
        let step = (!self.is_capture()).then_some(self.to);
        std::iter::once(self.from)
            .chain(step)
            .chain(self.jumps().map(|(_, landing)| landing))
    }

    /// The squares of the pieces taken, in the order they are jumped.
    pub fn captures(self) -> impl Iterator<Item = Square> {
        self.jumps().map(|(taken, _)| taken)
    }

    fn jumps(self) -> impl Iterator<Item = (Square, Square)> {
        (0..self.captured.count_ones()).scan(self.from.bit(), move |at, jump| {
            let diagonal = Diagonal::ALL[(self.diagonals >> (2 * jump) & 3) as usize];
            let taken = diagonal.shift(*at);
            *at = diagonal.shift(taken);
            Some((Square::first_of(taken), Square::first_of(*at)))
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_capture() { 'x' } else { '-' };
        self.from.fmt(f)?;
        self.path()
            .skip(1)
            .try_for_each(|square| write!(f, "{separator}{square}"))
    }
}

impl Position {
    /// Every legal move, one for each distinct path.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = MoveList::new();
        self.generate(&mut moves);
        moves.to_vec()
    }

    /// Whether the side to move has a capture, and so must make one.
    pub fn must_capture(&self) -> bool {
        self.jumpers() != 0
    }

    /// Counts the move sequences of exactly `depth` plies, the usual check of a move generator.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        if depth == 1 && !self.must_capture() {
            return Diagonal::ALL
                .map(|diagonal| u64::from(self.step_targets(diagonal).count_ones()))
                .iter()
                .sum();
        }
        let mut moves = MoveList::new();
        self.generate(&mut moves);
        match depth {
            1 => moves.len() as u64,
            _ => moves
                .iter()
                .map(|&played| self.after(played).perft(depth - 1))
                .sum(),
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn generate(&self, moves: &mut MoveList) {
        match self.jumpers() {
            0 => self.generate_steps(moves),
            jumpers => {
                for from in squares(jumpers) {
                    self.extend_jump(
                        Move {
                            captured: 0,
                            diagonals: 0,
                            from,
                            to: from,
                        },
                        0,
                        moves,
                    );
                }
            }
        }
    }

    #[inline]
    pub(super) fn can_step(&self) -> bool {
        Diagonal::ALL
            .into_iter()
            .fold(0, |all, diagonal| all | self.step_targets(diagonal))
            != 0
    }

    /// The pieces that may travel along `diagonal`.
    #[inline(always)]
    pub(super) fn movers(&self, diagonal: Diagonal) -> u64 {
        let is_down = matches!(diagonal, Diagonal::DownLeft | Diagonal::DownRight);
        if is_down == (self.turn == Side::Black) {
            self.own
        } else {
            self.own & self.kings
        }
    }

    #[inline(always)]
    pub(super) fn steppers_along(&self, diagonal: Diagonal) -> u64 {
        diagonal.opposite().shift(self.step_targets(diagonal))
    }

    #[inline(always)]
    pub(super) fn jumpers_along(&self, diagonal: Diagonal) -> u64 {
        let back = diagonal.opposite();
        back.shift(back.shift(self.vacant()) & self.enemy) & self.movers(diagonal)
    }

    #[inline(always)]
    fn step_targets(&self, diagonal: Diagonal) -> u64 {
        diagonal.shift(self.movers(diagonal)) & self.vacant()
    }

    #[inline]
    fn jumpers(&self) -> u64 {
        Diagonal::ALL
            .into_iter()
            .fold(0, |all, diagonal| all | self.jumpers_along(diagonal))
    }

    #[inline]
    fn generate_steps(&self, moves: &mut MoveList) {
        for diagonal in Diagonal::ALL {
            for to in squares(self.step_targets(diagonal)) {
                let from = Square::first_of(diagonal.opposite().shift(to.bit()));
                moves.push(Move {
                    captured: 0,
                    diagonals: 0,
                    from,
                    to,
                });
            }
        }
    }

    /// Adds every completion of `so_far`. A man stays a man until it stops, so crowning ends its move.
    fn extend_jump(&self, so_far: Move, jumps: u32, moves: &mut MoveList) {
        let start = so_far.from.bit();
        let (targets, landings) = (self.enemy & !so_far.captured, self.vacant() | start);
        let mut finished = true;
        for diagonal in Diagonal::ALL {
            let taken = diagonal.shift(so_far.to.bit()) & targets;
            let landing = diagonal.shift(taken) & landings;
            if landing != 0 && self.movers(diagonal) & start != 0 {
                finished = false;
                let longer = Move {
                    captured: so_far.captured | taken,
                    diagonals: so_far.diagonals | (diagonal as u32) << (2 * jumps),
                    from: so_far.from,
                    to: Square::first_of(landing),
                };
                self.extend_jump(longer, jumps + 1, moves);
            }
        }
        if finished {
            moves.push(so_far);
        }
    }
}
