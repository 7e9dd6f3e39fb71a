//! Where the pieces stand, and whose turn it is.

use super::Move;
use super::square::{BOARD, Square, squares};

/// A player. Black starts at the top and moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Side {
    Black,
    White,
}

impl Side {
    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    pub(super) fn crowning_row(self) -> u64 {
        match self {
            Self::Black => 0xf << 31,
            Self::White => 0xf,
        }
    }
}

impl std::fmt::Display for Side {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Debug::fmt(self, f)
    }
}

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Piece {
    pub side: Side,
    pub king: bool,
}

/// Pieces on dark squares, one to a square, and the side to move. Any number of pieces is allowed.
///
/// It is read from and written as FEN through [`str::parse`] and [`ToString`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub(super) own: u64,
    pub(super) enemy: u64,
    pub(super) kings: u64,
    pub(super) turn: Side,
}

impl Position {
    /// The start of a game.
    pub const OPENING: Self = Self {
        own: 0x1fff & BOARD,
        enemy: 0x1fff << 22 & BOARD,
        kings: 0,
        turn: Side::Black,
    };

    /// A board with nothing on it.
    pub fn empty(turn: Side) -> Self {
        Self {
            own: 0,
            enemy: 0,
            kings: 0,
            turn,
        }
    }

    /// Replaces whatever stands on `square`.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        let put = |set: &mut u64, holds: bool| {
            *set = *set & !square.bit() | if holds { square.bit() } else { 0 }
        };
        put(
            &mut self.own,
            piece.is_some_and(|piece| piece.side == self.turn),
        );
        put(
            &mut self.enemy,
            piece.is_some_and(|piece| piece.side != self.turn),
        );
        put(&mut self.kings, piece.is_some_and(|piece| piece.king));
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// What stands on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = [Side::Black, Side::White]
            .into_iter()
            .find(|&side| self.pieces(side) & square.bit() != 0)?;
        Some(Piece {
            side,
            king: self.kings & square.bit() != 0,
        })
    }

    /// Men that stand where they would have been crowned. Published problems have them; they cannot move.
    pub fn uncrowned_men(&self) -> impl Iterator<Item = Square> + use<> {
        let stranded = |side: Side| self.pieces(side) & !self.kings & side.crowning_row();
        squares(stranded(Side::Black) | stranded(Side::White))
    }

    /// Whether `played`, one of [`Position::legal_moves`], turns a man into a king.
    pub fn crowns(&self, played: Move) -> bool {
        self.kings & played.from().bit() == 0 && self.turn.crowning_row() & played.to().bit() != 0
    }

    /// The position after `played`, which must be one of [`Position::legal_moves`].
    /// [`Game::play`](super::Game::play) is the checked form.
    #[must_use]
    #[inline]
    pub fn after(&self, played: Move) -> Self {
        let (from, to) = (played.from().bit(), played.to().bit());
        let crown = if self.kings & from != 0 {
            to
        } else {
            to & self.turn.crowning_row()
        };
        Self {
            own: self.enemy & !played.captured,
            enemy: self.own & !from | to,
            kings: self.kings & !(from | played.captured) | crown,
            turn: self.turn.opponent(),
        }
    }

    /// Whether a later move can undo `played`: only a king's step can be undone.
    pub(super) fn is_reversible(&self, played: Move) -> bool {
        !played.is_capture() && self.kings & played.from().bit() != 0
    }

    pub(super) fn pieces(&self, side: Side) -> u64 {
        if side == self.turn {
            self.own
        } else {
            self.enemy
        }
    }

    pub(super) fn vacant(&self) -> u64 {
        BOARD & !(self.own | self.enemy)
    }

    /// The same pieces with the other side to move.
    pub(super) fn passed(&self) -> Self {
        Self {
            own: self.enemy,
            enemy: self.own,
            kings: self.kings,
            turn: self.turn.opponent(),
        }
    }
}
