//! Portable Draughts Notation, for the main lines of English games. [`draughts::pdn`] also reads
//! other variants, comments and variations, and says what it repaired.

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use super::{FenError, Game, MoveError};
use crate::draughts::{self, Variant, pdn};

/// The most tags that one game may have, besides `Result`, `GameType`, `Variant` and `FEN`.
pub const MAX_TAGS: usize = pdn::MAX_TAGS;
/// The deepest that variations may nest.
pub const MAX_VARIATION_DEPTH: usize = pdn::MAX_VARIATION_DEPTH;

/// How a game ended, as its file says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// `1-0`: in English draughts the first figure is Black's.
    BlackWon,
    /// `0-1`
    WhiteWon,
    /// `1/2-1/2`
    Drawn,
    /// `0-0`
    BothLost,
    /// `*`
    #[default]
    Unknown,
}

impl Outcome {
    /// Reads a result, also in the two-point scoring (`2-0`, `1-1`) that some programs write.
    pub fn parse(text: &str) -> Option<Self> {
        pdn::Outcome::parse(text).map(Self::new)
    }

    /// As PDN writes it.
    pub fn as_str(self) -> &'static str {
        self.general().as_str()
    }

    fn new(outcome: pdn::Outcome) -> Self {
        match outcome {
            pdn::Outcome::FirstPlayerWon => Self::BlackWon,
            pdn::Outcome::SecondPlayerWon => Self::WhiteWon,
            pdn::Outcome::Drawn => Self::Drawn,
            pdn::Outcome::BothLost => Self::BothLost,
            pdn::Outcome::Unknown => Self::Unknown,
        }
    }

    fn general(self) -> pdn::Outcome {
        match self {
            Self::BlackWon => pdn::Outcome::FirstPlayerWon,
            Self::WhiteWon => pdn::Outcome::SecondPlayerWon,
            Self::Drawn => pdn::Outcome::Drawn,
            Self::BothLost => pdn::Outcome::BothLost,
            Self::Unknown => pdn::Outcome::Unknown,
        }
    }
}

/// One game of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, in the file's order. The values of a name that occurs twice are joined.
    pub tags: Vec<(String, String)>,
    /// The main line, up to the problem if there is one. `None` if there is no position to start from.
    pub game: Option<Game>,
    /// From the `Result` tag, or else from the end of the moves.
    pub outcome: Outcome,
    /// The first thing that was wrong.
    pub problem: Option<Problem>,
}

/// Why a game could not be read to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
#[non_exhaustive]
pub struct Problem {
    /// Counted from 1.
    pub line: usize,
    /// What was wrong there.
    pub kind: ProblemKind,
}

/// What can be wrong with one game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ProblemKind {
    #[error(transparent)]
    Move(MoveError),
    #[error(transparent)]
    Fen(FenError),
    #[error("GameType {0:?} is another game; only English draughts (21) is read")]
    GameType(String),
    #[error("a game has at most {MAX_TAGS} tags")]
    TooManyTags,
    #[error("variations nest at most {MAX_VARIATION_DEPTH} deep")]
    NestedTooDeep,
    #[error("a comment opened with {{ is never closed")]
    UnclosedComment,
    #[error("a variation opened with ( is never closed")]
    UnclosedVariation,
    #[error("a new position is set up in the middle of the game")]
    SetupAfterMoves,
}

impl Problem {
    fn new(pdn::Problem { line, kind }: pdn::Problem) -> Self {
        let kind = match kind {
            pdn::ProblemKind::Move(error) => ProblemKind::Move(MoveError::new(error)),
            pdn::ProblemKind::Fen(error) => ProblemKind::Fen(FenError::new(error)),
            pdn::ProblemKind::GameType(name) => ProblemKind::GameType(name),
            pdn::ProblemKind::TooManyTags => ProblemKind::TooManyTags,
            pdn::ProblemKind::NestedTooDeep => ProblemKind::NestedTooDeep,
            pdn::ProblemKind::UnclosedComment => ProblemKind::UnclosedComment,
            pdn::ProblemKind::UnclosedVariation => ProblemKind::UnclosedVariation,
            pdn::ProblemKind::SetupAfterMoves => ProblemKind::SetupAfterMoves,
        };
        Self { line, kind }
    }
}

/// Why a game's tags cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TagError {
    #[error("{0:?} is not a tag name: a letter, then letters, digits or _")]
    Name(String),
    #[error("the tag {0:?} is given twice")]
    Twice(String),
    #[error("GameType {0:?} is another game; only English draughts (21) is written")]
    GameType(String),
    #[error("a game has at most {MAX_TAGS} tags")]
    TooMany,
}

/// The text of a file: UTF-8, UTF-16, or an older encoding such as Latin-1, which is guessed.
pub fn decode(file: &[u8]) -> Cow<'_, str> {
    pdn::decode(file).text
}

/// The games of `text`, one at a time. A bad game carries its own problem and does not stop the rest.
pub fn read(text: &str) -> impl Iterator<Item = Record> {
    pdn::read_only(text, &Variant::English).map(|record| Record {
        tags: record.tags,
        game: record.game.map(Game::wrapping),
        outcome: Outcome::new(record.outcome),
        problem: record.problem.map(Problem::new),
    })
}

/// Appends one game to `file`. The `Result`, `GameType` and `FEN` tags are taken from `game` and `outcome`.
/// A tag cannot hold a line break, so control characters become spaces.
///
/// # Errors
///
/// A tag is badly named or repeated, there are too many, or one names another game. Nothing is written.
pub fn write(
    file: &mut String,
    tags: &[(&str, &str)],
    game: &Game,
    outcome: Outcome,
) -> Result<(), TagError> {
    match draughts::pdn::write(
        file,
        tags,
        &game.inner,
        outcome.general(),
        &pdn::Annotations::default(),
    ) {
        Ok(_) => Ok(()),
        Err(pdn::TagError::Name(name)) => Err(TagError::Name(name)),
        Err(pdn::TagError::Twice(name)) => Err(TagError::Twice(name)),
        Err(pdn::TagError::GameType(value, _)) => Err(TagError::GameType(value)),
        Err(pdn::TagError::TooMany) => Err(TagError::TooMany),
    }
}
