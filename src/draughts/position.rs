//! Where the pieces stand, and whose turn it is.

use std::fmt;

use super::geometry::{Slot, bit, slots};
use super::moves::RawMove;
use super::rules::Rules;
use super::{Move, Piece, Side, Square, Variant};

/// The pieces on one variant's board, and the side to move. Any number of pieces is allowed.
///
/// It is made by [`Variant::opening`], [`Position::from_fen`] or [`Position::from_diagram`], and is
/// displayed as FEN. A [`Game`](super::Game) plays moves from it.
///
/// ```
/// use tablero::draughts::{Position, Side, Variant};
///
/// let position = Position::from_fen(Variant::International, "W:W28:B22")?;
/// assert_eq!(position.turn(), Side::White);
/// assert!(position.can_capture());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub(super) own: u64,
    pub(super) enemy: u64,
    pub(super) kings: u64,
    pub(super) turn: Side,
    pub(super) variant: Variant,
    /// Black's and White's, in variants that limit them.
    pub(super) king_runs: [KingRun; 2],
}

/// The quiet moves that one king has just made, with no other move of its side between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct KingRun {
    pub king: Slot,
    pub moves: u8,
}

impl KingRun {
    pub const NONE: Self = Self { king: 0, moves: 0 };
}

impl Position {
    pub(crate) const fn empty(variant: Variant, turn: Side) -> Self {
        Self {
            own: 0,
            enemy: 0,
            kings: 0,
            turn,
            variant,
            king_runs: [KingRun::NONE; 2],
        }
    }

    /// Replaces whatever stands on `square`.
    pub(crate) fn set(&mut self, square: Square, piece: Option<Piece>) {
        for set in [&mut self.own, &mut self.enemy, &mut self.kings] {
            *set &= !square.bit();
        }
        let Some(Piece { side, king }) = piece else {
            return;
        };
        if side == self.turn {
            self.own |= square.bit();
        } else {
            self.enemy |= square.bit();
        }
        if king {
            self.kings |= square.bit();
        }
    }

    /// The kind of draughts that it belongs to.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// What stands on `square`. Nothing stands on a square of another variant.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        if square.variant != self.variant || (self.own | self.enemy) & square.bit() == 0 {
            return None;
        }
        let side = if self.own & square.bit() != 0 {
            self.turn
        } else {
            self.turn.opponent()
        };
        Some(Piece {
            side,
            king: self.kings & square.bit() != 0,
        })
    }

    /// Men that stand where they would have been crowned. Published problems have them.
    pub fn uncrowned_men(&self) -> impl Iterator<Item = Square> + use<> {
        let layout = self.variant.grid().layout;
        let stranded = |side: Side| self.pieces(side) & !self.kings & layout.crowning_row(side);
        self.squares(stranded(Side::Black) | stranded(Side::White))
    }

    /// Whether `played`, one of [`Position::legal_moves`], turns a man into a king.
    pub fn crowns(&self, played: &Move) -> bool {
        self.kings & played.from().bit() == 0 && self.after(played).kings & played.to().bit() != 0
    }

    /// The position after `played`, which must be legal.
    pub(crate) fn after(&self, played: &Move) -> Self {
        self.after_raw(played.raw, self.variant.rules())
    }

    /// The same for one of [`Position::add_raw_moves`], with no check of the position's complexity.
    #[doc(hidden)]
    #[must_use]
    pub fn after_unchecked(&self, played: RawMove) -> Self {
        self.after_raw(played, self.variant.rules())
    }

    /// `rules` are this variant's. They are passed in so that a caller can have them compiled in.
    #[inline(always)]
    pub(super) fn after_raw(&self, played: RawMove, rules: &Rules) -> Self {
        let (from, to) = (bit(played.from), bit(played.to));
        let crown = if self.kings & from != 0 || played.crowns_in_passing {
            to
        } else {
            to & rules.grid.layout.crowning_row(self.turn)
        };
        let mut next = Self {
            own: self.enemy & !played.captured,
            enemy: self.own & !from | to,
            kings: self.kings & !(from | played.captured) | crown,
            turn: self.turn.opponent(),
            ..*self
        };
        if rules.king_move_limit.is_some() {
            next.king_runs[self.turn as usize] = self.king_run_after(played);
            next.end_void_king_runs();
        }
        next
    }

    fn king_run_after(&self, played: RawMove) -> KingRun {
        if !self.is_idle(played) {
            return KingRun::NONE;
        }
        let run = self.king_runs[self.turn as usize];
        let earlier = if run.king == played.from {
            run.moves
        } else {
            0
        };
        KingRun {
            king: played.to,
            moves: earlier + 1,
        }
    }

    /// A run counts only while its king stands, and its side has men.
    pub(super) fn end_void_king_runs(&mut self) {
        for side in [Side::Black, Side::White] {
            let (pieces, run) = (self.pieces(side), self.king_runs[side as usize]);
            if run.moves == 0
                || pieces & !self.kings == 0
                || pieces & self.kings & bit(run.king) == 0
            {
                self.king_runs[side as usize] = KingRun::NONE;
            }
        }
    }

    /// The king, if any, that may make no more quiet moves for now.
    #[inline(always)]
    pub(super) fn resting_king(&self, rules: &Rules) -> u64 {
        let run = self.king_runs[self.turn as usize];
        match rules.king_move_limit {
            Some(limit) if run.moves >= limit => bit(run.king),
            _ => 0,
        }
    }

    /// Whether `played` is a king's move that captures nothing, the only kind that can be undone.
    #[inline(always)]
    pub(super) fn is_idle(&self, played: RawMove) -> bool {
        !played.is_capture() && self.kings & bit(played.from) != 0
    }

    #[inline(always)]
    pub(super) fn pieces(&self, side: Side) -> u64 {
        if side == self.turn {
            self.own
        } else {
            self.enemy
        }
    }

    #[inline(always)]
    pub(super) fn piece_count(&self) -> u32 {
        (self.own | self.enemy).count_ones()
    }

    #[inline(always)]
    pub(super) fn vacant(&self, rules: &Rules) -> u64 {
        rules.grid.layout.squares() & !(self.own | self.enemy)
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        Self {
            own: self.enemy,
            enemy: self.own,
            turn: self.turn.opponent(),
            ..*self
        }
    }

    pub(super) fn squares(&self, set: u64) -> impl Iterator<Item = Square> + use<> {
        let variant = self.variant;
        slots(set).map(move |slot| Square { variant, slot })
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({:?}, {self:#})", self.variant)
    }
}
