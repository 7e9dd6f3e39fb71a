//! What can be amiss in a game: the repairs that let reading go on, and the problems that end it.

use super::{MAX_ANNOTATIONS, MAX_TAGS, MAX_VARIATION_DEPTH};
use crate::draughts::{FenError, MoveError, Variant};

/// A game lists this many repairs, and counts the rest.
const MAX_WARNINGS: usize = 50;

/// Every guess that the reader makes, and everything that it passes over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Repair {
    #[error("no tag names the variant, so the game was read as {}", .0.name())]
    VariantAssumed(Variant),
    #[error(
        "the {0} tag was not written as [Name \"value\"], and was read as far as it seemed to go"
    )]
    TagRepaired(String),
    #[error("{0:?} was kept as a comment, since a tag's name is one word of letters, digits or _")]
    TagAsComment(String),
    #[error("the Variant tag names {}, and was ignored for the GameType", .0.name())]
    VariantTagIgnored(Variant),
    #[error("a result stands before the moves, which were read as the same game")]
    ResultBeforeMoves,
    #[error("the {0} tag is given again")]
    TagRepeated(String),
    #[error("GameType has the other side move first, which was ignored")]
    FirstPlayerIgnored,
    #[error("move 1 comes again, so a new game starts here")]
    GameSplit,
    #[error("{0:?} is not a move, a comment or a mark, and was skipped")]
    TextSkipped(String),
    #[error("jumps that were written one by one were read as {0}")]
    HopsJoined(String),
    #[error("{written:?} fits several moves; only {meant} lets the game go on")]
    CaptureInferred { written: String, meant: String },
    #[error("a variation was kept as a comment, since {0}")]
    VariationAsComment(String),
    #[error("the Result tag {0:?} is not a result")]
    ResultUnreadable(String),
    #[error("the moves end in another result than the Result tag, which was kept")]
    ResultsDiffer,
    #[error(
        "a game keeps {MAX_ANNOTATIONS} comments, marks and moves in variations; the rest were dropped"
    )]
    AnnotationsDropped,
    #[error("{0} more repairs are not listed")]
    More(usize),
}

/// A repair, and where it was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {repair}")]
#[non_exhaustive]
pub struct Warning {
    /// Counted from 1.
    pub line: usize,
    /// What was done there.
    pub repair: Repair,
}

/// The warnings of one game.
#[derive(Default)]
pub(super) struct Warnings {
    listed: Vec<Warning>,
    unlisted: usize,
}

impl Warnings {
    /// `repair` is only made if there is room to list it.
    pub fn add(&mut self, line: usize, repair: impl FnOnce() -> Repair) {
        if self.listed.len() < MAX_WARNINGS {
            self.add_always(line, repair());
        } else {
            self.unlisted += 1;
        }
    }

    /// For what happens once in a game, and matters too much to be only counted.
    pub fn add_always(&mut self, line: usize, repair: Repair) {
        self.listed.push(Warning { line, repair });
    }

    pub fn append(&mut self, other: Self) {
        self.unlisted += other.unlisted;
        for Warning { line, repair } in other.listed {
            self.add(line, || repair);
        }
    }

    pub fn into_list(mut self) -> Vec<Warning> {
        self.listed.sort_by_key(|warning| warning.line);
        if let Some(last) = self.listed.last().filter(|_| self.unlisted > 0) {
            self.add_always(last.line, Repair::More(self.unlisted));
        }
        self.listed
    }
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
    #[error("GameType {0:?} is another game than the variants that are read")]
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
