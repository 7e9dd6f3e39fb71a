//! A refused move, and the rule that it broke in its variant's words.

use std::fmt;

use super::geometry::Direction;
use super::rules::{Goal, Kings};
use super::{MAX_PLIES, Move, Precedence, Side, Square, TooComplex, Variant, Win};
use crate::text::excerpt;

/// A message lists legal moves until they have this many squares in all.
const MAX_LISTED_SQUARES: usize = 100;

/// A refused move: the rule that it broke, and what could be played instead.
///
/// ```
/// use tablero::draughts::{Fault, Position, Variant};
///
/// let position = Position::from_fen(Variant::English, "B:W15:B1,11")?;
/// let error = position.read_move("1-5").unwrap_err();
/// assert_eq!(error.fault, Fault::CaptureRequired);
/// assert_eq!(error.legal[0].to_string(), "11x18");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveError {
    /// The variant whose rule it is.
    pub variant: Variant,
    /// The move as it was written, cut short if it is very long.
    pub text: String,
    /// The rule that it broke.
    pub fault: Fault,
    /// The legal moves of the position.
    pub legal: Vec<Move>,
}

impl MoveError {
    pub(super) fn new(variant: Variant, text: &str, fault: Fault, legal: Vec<Move>) -> Self {
        Self {
            variant,
            text: excerpt(text),
            fault,
            legal,
        }
    }
}

impl std::error::Error for MoveError {}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?} cannot be played: {}",
            self.text,
            self.fault.explain(self.variant)
        )?;
        let mut squares = 0;
        for (index, legal) in self.legal.iter().enumerate() {
            if squares >= MAX_LISTED_SQUARES {
                return write!(f, " and {} more", self.legal.len() - index);
            }
            squares += legal.path().count();
            write!(
                f,
                "{}{legal}",
                if index == 0 { "; legal moves: " } else { ", " }
            )?;
        }
        Ok(())
    }
}

/// The rule that a move broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The text is not squares of this board.
    Unreadable,
    /// This side has already won.
    GameOver(Side, Win),
    /// The game has [`MAX_PLIES`].
    TooLong,
    /// The position before or after it is [`TooComplex`].
    TooComplex,
    /// Nothing stands on its first square.
    NoPiece(Square),
    /// The piece is the opponent's.
    #[allow(missing_docs)]
    WrongSide { turn: Side, square: Square },
    /// A capture is due.
    CaptureRequired,
    /// Another capture comes first, by this rule.
    GreaterCaptureRequired(Precedence),
    /// The piece could go on jumping.
    UnfinishedJump,
    /// Its two ends fit several captures.
    Ambiguous,
    /// A man goes on after it is crowned.
    PastCrowning,
    /// It lands on this piece.
    Occupied(Square),
    /// A man goes backwards.
    Backwards,
    /// A flying king passes over a piece that it cannot capture.
    Blocked,
    /// It jumps this piece a second time.
    JumpedTwice(Square),
    /// A man jumps a king.
    ManCapturesKing,
    /// A king does not land just behind the piece that it takes.
    LandsTooFar,
    /// A king jumps back along the line of its last jump.
    AboutTurn,
    /// This king has made as many quiet moves running as it may.
    KingMustRest(Square),
    /// The piece does not move like that.
    Unreachable,
}

impl From<TooComplex> for Fault {
    fn from(_: TooComplex) -> Self {
        Self::TooComplex
    }
}

impl Fault {
    /// The rule, as a player of `variant` would be told it.
    pub fn explain(self, variant: Variant) -> String {
        let (rules, name) = (variant.rules(), variant.name());
        match self {
            Self::Unreadable => format!(
                "a move is squares joined by - or x, as in {}; \
                they are numbers from 1 to {}, or names such as {}",
                variant.opening().legal_moves()[0],
                variant.squares().count(),
                variant.opening().legal_moves()[0].from().name(),
            ),
            Self::GameOver(winner, Win::Promotion) => {
                format!("the game is over, as {winner} has made a king")
            }
            Self::GameOver(winner, Win::NoMoves) if rules.goal == Goal::NoMove => {
                format!("the game is over, as {winner} has no move and so has won")
            }
            Self::GameOver(winner, Win::NoMoves) => {
                format!("the game is over, as {} has no move", winner.opponent())
            }
            Self::TooLong => format!("a game has at most {MAX_PLIES} plies"),
            Self::TooComplex => TooComplex.to_string(),
            Self::NoPiece(square) => format!("there is no piece on {square}"),
            Self::WrongSide { turn, square } => {
                format!(
                    "it is {turn}'s turn, and the piece on {square} is {}'s",
                    turn.opponent()
                )
            }
            Self::CaptureRequired => "a capture is due, and captures are compulsory".into(),
            Self::GreaterCaptureRequired(rule) => {
                format!("in {name}, {}", precedence(rule, variant))
            }
            Self::UnfinishedJump if rules.kings == Kings::Fly => {
                "the jump is unfinished: a piece must go on jumping while it can, \
                and a king must land where it can go on"
                    .into()
            }
            Self::UnfinishedJump => {
                "the jump is unfinished, and a piece must go on jumping while it can".into()
            }
            Self::Ambiguous => {
                "it is ambiguous, as the paths between those squares take different pieces; \
                give the full path"
                    .into()
            }
            Self::PastCrowning => "a man's move ends when it is crowned".into(),
            Self::Occupied(square) => format!("square {square} is occupied"),
            Self::Backwards if rules.men_capture_backwards => {
                "a man goes backwards only to capture".into()
            }
            Self::Backwards if rules.steps == Direction::ORTHOGONAL => {
                "a man moves and captures forwards and sideways only".into()
            }
            Self::Backwards => "a man moves and captures forwards only".into(),
            Self::Blocked => {
                "a king cannot pass a piece of its own, or two pieces in one jump".into()
            }
            Self::JumpedTwice(square) => {
                format!("the piece on {square} is already taken, and no piece is jumped twice")
            }
            Self::ManCapturesKing => format!("in {name}, a man cannot capture a king"),
            Self::LandsTooFar => {
                format!("in {name}, a king lands just behind the piece that it takes")
            }
            Self::AboutTurn => {
                format!("in {name}, a king may not turn straight back between two jumps")
            }
            Self::KingMustRest(square) => format!(
                "the king on {square} has made {} moves running; \
                in {name} it must now capture or let another piece move, while its side has men",
                rules.king_move_limit.unwrap_or_default()
            ),
            Self::Unreachable => movement(variant),
        }
    }
}

fn precedence(rule: Precedence, variant: Variant) -> String {
    let choice = match rule {
        Precedence::MostPieces => "the capture that takes the most pieces must be made",
        Precedence::MostKings => "the capture that takes the most kings must be made",
        Precedence::MostValue => {
            "the capture worth most must be made, a king being worth more than one man and less than two"
        }
        Precedence::ByKing => "a king that can capture must do so before a man",
        Precedence::KingsEarliest => "the capture that takes a king soonest must be made",
    };
    if variant.rules().precedence.first() == Some(&rule) {
        choice.to_owned()
    } else {
        format!("where captures are otherwise equal, {choice}")
    }
}

fn movement(variant: Variant) -> String {
    let rules = variant.rules();
    let line = if rules.steps == Direction::DIAGONAL {
        "a diagonal"
    } else {
        "a row or a column"
    };
    if rules.kings == Kings::Step {
        return format!("a piece steps one square along {line}, or jumps an enemy next to it");
    }
    let more = if rules.jumps == rules.steps {
        ""
    } else {
        "; only captures go along rows and columns"
    };
    format!(
        "a man steps one square along {line} or jumps an enemy next to it, and a king goes any distance{more}"
    )
}
