//! Reading a written move, and explaining one that cannot be played.

use arrayvec::ArrayVec;

use super::moves::MoveList;
use super::{Move, Position, Side, Square};
use crate::text::excerpt;

/// No move takes more than nine pieces, so a longer path is not worth reading.
type Path = ArrayVec<Square, 16>;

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

impl Position {
    /// The legal move that `text` names: its full path, or its first and last squares where every path
    /// between them gives one position. Squares are joined by `-`, `x` or `:`, whatever the kind of move.
    ///
    /// # Errors
    ///
    /// The text names no legal move, or several. The error says which rule it broke.
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let mut legal = MoveList::new();
        self.generate(&mut legal);
        let found = match read_path(text) {
            _ if legal.is_empty() => Err(Fault::GameOver(self.turn)),
            Some(path) => self.find(&path, &legal),
            None => Err(Fault::Unreadable),
        };
        found.map_err(|fault| MoveError {
            text: excerpt(text),
            fault,
            legal: legal.to_vec(),
        })
    }

    fn find(&self, path: &[Square], legal: &[Move]) -> Result<Move, Fault> {
        let ends = (path[0], path[path.len() - 1]);
        let mut candidates = legal
            .iter()
            .copied()
            .filter(|legal| (legal.from(), legal.to()) == ends);
        if let Some(exact) = candidates
            .clone()
            .find(|legal| legal.path().eq(path.iter().copied()))
        {
            return Ok(exact);
        }
        match candidates.next().filter(|_| path.len() == 2) {
            Some(first) if candidates.all(|other| other.captured == first.captured) => Ok(first),
            Some(_) => Err(Fault::Ambiguous),
            None => Err(self.diagnose(path, legal)),
        }
    }

    fn diagnose(&self, path: &[Square], legal: &[Move]) -> Fault {
        let (from, to) = (path[0], path[path.len() - 1]);
        let Some(piece) = self.piece_at(from) else {
            return Fault::NoPiece(from);
        };
        let stops_short = |legal: &Move| match path.len() {
            2 => legal.from() == from && legal.path().skip(1).any(|square| square == to),
            length => legal.path().take(length).eq(path.iter().copied()),
        };
        let runs_past_crowning = |legal: &Move| {
            self.crowns(*legal)
                && legal
                    .path()
                    .eq(path.iter().copied().take(legal.path().count()))
        };
        let goes_back = path.windows(2).any(|pair| match self.turn {
            Side::Black => pair[1].point().row < pair[0].point().row,
            Side::White => pair[1].point().row > pair[0].point().row,
        });
        let occupied = path
            .iter()
            .find(|&&square| square != from && self.piece_at(square).is_some());
        match occupied {
            _ if piece.side != self.turn => Fault::WrongSide {
                turn: self.turn,
                square: from,
            },
            _ if legal.iter().any(stops_short) => Fault::UnfinishedJump,
            _ if legal.iter().any(runs_past_crowning) => Fault::PastCrowning,
            _ if goes_back && !piece.king => Fault::Backwards,
            Some(&square) => Fault::Occupied(square),
            None if self.must_capture() => Fault::CaptureRequired,
            None => Fault::Unreachable,
        }
    }
}

/// A hyphen, or what typesetting turns one into.
pub(super) fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

pub(super) fn is_separator(letter: char) -> bool {
    is_dash(letter) || matches!(letter, 'x' | 'X' | '×' | ':')
}

fn read_path(text: &str) -> Option<Path> {
    let mut path = Path::new();
    for number in text.split(is_separator) {
        path.try_push(Square::new(number.trim().parse().ok()?)?)
            .ok()?;
    }
    (path.len() >= 2).then_some(path)
}
