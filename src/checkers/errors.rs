//! The errors of [`draughts`], without the cases that English checkers cannot have.

use super::moves::wrapped;
use super::{Move, Side, Square};
use crate::{Point, draughts};

/// A test tries every arrangement of pieces that could give a long capture.
const NEVER_TOO_COMPLEX: &str = "no English position has many captures";

/// Why a text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DiagramError {
    #[error("board has {0} squares; it needs 64")]
    Length(usize),
    #[error("board row {row} has {length} squares; each row needs 8")]
    RowLength { row: usize, length: usize },
    #[error("board has {found:?} at {at}; a square is w, b or 0 (zero)")]
    Character { found: char, at: Point },
    #[error("board has a piece on the light square {0}; pieces stand where row + col is odd")]
    LightSquare(Point),
}

impl DiagramError {
    pub(super) fn new(error: draughts::DiagramError) -> Self {
        use draughts::DiagramError::*;
        match error {
            Length { length, .. } => Self::Length(length),
            RowLength { row, length, .. } => Self::RowLength { row, length },
            Character { found, at } => Self::Character { found, at },
            LightSquare(at) => Self::LightSquare(at),
            TooComplex(_) => unreachable!("{NEVER_TOO_COMPLEX}"),
        }
    }
}

/// Why a text is not a FEN position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("a FEN is the side to move (B or W) and two lists of squares, as in B:W21-32:B1-12")]
    Shape,
    #[error("the FEN lists {0}'s pieces twice")]
    SideTwice(Side),
    #[error(
        "{0:?} in the FEN is not a square from 1 to 32, a king such as K5, or a range such as 1-12"
    )]
    Square(String),
    #[error("the FEN puts two pieces on square {0}")]
    SquareTwice(Square),
}

impl FenError {
    pub(super) fn new(error: draughts::FenError) -> Self {
        use draughts::FenError::*;
        match error {
            Shape | KingMoves(_) => Self::Shape,
            SideTwice(side) => Self::SideTwice(side),
            Square(text, _) => Self::Square(text),
            SquareTwice(square) => Self::SquareTwice(super::Square(square)),
            TooComplex(_) => unreachable!("{NEVER_TOO_COMPLEX}"),
        }
    }
}

/// A refused move: the rule that it broke, and what could be played instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveError {
    /// The move as it was written, cut short if it is very long.
    pub text: String,
    /// The rule that it broke.
    pub fault: Fault,
    /// The legal moves of the position.
    pub legal: Vec<Move>,
}

impl MoveError {
    pub(super) fn new(error: draughts::MoveError) -> Self {
        Self {
            text: error.text,
            fault: Fault::new(error.fault),
            legal: wrapped(&error.legal),
        }
    }
}

impl std::error::Error for MoveError {}

impl std::fmt::Display for MoveError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} cannot be played: {}", self.text, self.fault)?;
        self.legal
            .iter()
            .enumerate()
            .try_for_each(|(index, legal)| {
                write!(
                    f,
                    "{}{legal}",
                    if index == 0 { "; legal moves: " } else { ", " }
                )
            })
    }
}

/// The rule that a move broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fault {
    #[error("a move is squares from 1 to 32 joined by - or x, as in 11-15 or 2x9x18")]
    Unreadable,
    #[error("the game is over, as {0} has no move")]
    GameOver(Side),
    #[error("a game has at most {} plies", super::MAX_PLIES)]
    TooLong,
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("it is {turn}'s turn, and the piece on {square} is {}'s", turn.opponent())]
    WrongSide { turn: Side, square: Square },
    #[error("a capture is due, and captures are compulsory")]
    CaptureRequired,
    #[error("the jump is unfinished, and a piece must go on jumping while it can")]
    UnfinishedJump,
    #[error(
        "it is ambiguous, as the paths between those squares take different pieces; give the full path"
    )]
    Ambiguous,
    #[error("a man's move ends when it is crowned")]
    PastCrowning,
    #[error("square {0} is occupied")]
    Occupied(Square),
    #[error("a man moves and captures forwards only")]
    Backwards,
    #[error("a piece steps one square along a diagonal, or jumps an enemy next to it")]
    Unreachable,
}

impl Fault {
    fn new(fault: draughts::Fault) -> Self {
        use draughts::Fault::*;
        match fault {
            Unreadable => Self::Unreadable,
            GameOver(winner, _) => Self::GameOver(winner.opponent()),
            TooLong | TooComplex => Self::TooLong,
            NoPiece(square) => Self::NoPiece(Square(square)),
            WrongSide { turn, square } => Self::WrongSide {
                turn,
                square: Square(square),
            },
            CaptureRequired | GreaterCaptureRequired(_) => Self::CaptureRequired,
            UnfinishedJump => Self::UnfinishedJump,
            Ambiguous => Self::Ambiguous,
            PastCrowning => Self::PastCrowning,
            Occupied(square) => Self::Occupied(Square(square)),
            Backwards => Self::Backwards,
            Blocked | JumpedTwice(_) | ManCapturesKing | LandsTooFar | AboutTurn
            | KingMustRest(_) | Unreachable => Self::Unreachable,
        }
    }
}
