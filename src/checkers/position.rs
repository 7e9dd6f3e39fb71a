//! Where the pieces stand, and whose turn it is.

use std::fmt;
use std::str::FromStr;

use super::{DiagramError, FenError, Move, MoveError, Piece, Side, Square};
use crate::draughts::{self, Variant};

/// Pieces on dark squares, one to a square, and the side to move. Any number of pieces is allowed.
///
/// It is read from and written as FEN through [`str::parse`] and [`ToString`].
///
/// ```
/// use tablero::checkers::{Position, Side};
///
/// let position: Position = "B:W15:B11".parse()?;
/// assert!(position.must_capture());
/// assert_eq!(position.after(position.legal_moves()[0]).turn(), Side::White);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) draughts::Position);

impl Position {
    /// The start of a game.
    pub const OPENING: Self = Self(Variant::English.opening());

    /// A board with nothing on it.
    pub fn empty(turn: Side) -> Self {
        Self(draughts::Position::empty(Variant::English, turn))
    }

    /// Reads 64 characters, or 8 rows of 8 with white space between them: `0` for an empty square,
    /// `w` and `b` for men, `W` and `B` for kings.
    ///
    /// # Errors
    ///
    /// The length is wrong, a character is unknown, or a piece is on a light square.
    pub fn from_diagram(text: &str, turn: Side) -> Result<Self, DiagramError> {
        draughts::Position::from_diagram_unchecked(Variant::English, text, turn)
            .map(Self)
            .map_err(DiagramError::new)
    }

    /// The board as 64 characters.
    pub fn diagram(&self) -> String {
        self.0.diagram()
    }

    /// Replaces whatever stands on `square`.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.0.set(square.0, piece);
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.0.turn()
    }

    /// What stands on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.0.piece_at(square.0)
    }

    /// Men that stand where they would have been crowned. Published problems have them; they cannot move.
    pub fn uncrowned_men(&self) -> impl Iterator<Item = Square> + use<> {
        self.0.uncrowned_men().map(Square)
    }

    /// Every legal move, one for each distinct path.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().into_iter().map(Move).collect()
    }

    /// Whether the side to move has a capture, and so must make one.
    pub fn must_capture(&self) -> bool {
        self.0.can_capture()
    }

    /// Counts the move sequences of exactly `depth` plies, the usual check of a move generator.
    pub fn perft(&self, depth: u32) -> u64 {
        self.0.perft(depth)
    }

    /// The legal move that `text` names: its full path, or its first and last squares where every path
    /// between them gives one position. Squares are joined by `-`, `x` or `:`, whatever the kind of move.
    ///
    /// # Errors
    ///
    /// The text names no legal move, or several. The error says which rule it broke.
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.0.read_move(text).map(Move).map_err(MoveError::new)
    }

    /// Whether `played`, one of [`Position::legal_moves`], turns a man into a king.
    pub fn crowns(&self, played: Move) -> bool {
        self.0.crowns(&played.0)
    }

    /// The position after `played`, which must be one of [`Position::legal_moves`].
    /// [`Game::play`](super::Game::play) is the checked form.
    #[must_use]
    pub fn after(&self, played: Move) -> Self {
        Self(self.0.after(&played.0))
    }
}

impl From<Position> for draughts::Position {
    fn from(position: Position) -> Self {
        position.0
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        draughts::Position::from_fen(Variant::English, text)
            .map(Self)
            .map_err(FenError::new)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
