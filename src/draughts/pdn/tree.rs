//! One game as it is written, before any move is checked.

use super::lexer::unescaped;
use super::repair::Warnings;
use super::tags::{capitalised, declared_variant, is_counted, is_derived};
use super::{MAX_ANNOTATIONS, MAX_TAGS, Outcome, Problem, ProblemKind, Repair};
use crate::draughts::moves::MAX_JUMPS;
use crate::draughts::{MAX_PLIES, UnknownVariant, Variant};
use crate::text::excerpt;

/// Enough to find a game too long, even if each of its jumps is written as a move.
const MAX_WRITTEN_MOVES: usize = MAX_PLIES + MAX_JUMPS + 1;

pub(super) struct Tag {
    pub name: String,
    pub value: String,
    pub line: usize,
}

pub(super) struct Node<'a> {
    pub line: usize,
    /// As it is written, but for the signs around a comment.
    pub text: &'a str,
    pub kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    /// `word` is the move with any single letter that is joined to it, which may be a slip in it.
    Move {
        word: &'a str,
    },
    /// A stray word that may be a mistyped move.
    Suspect,
    /// Stray words that are not.
    Prose,
    /// It comes before a stray word that the move numbers show in the place of a move.
    Gap {
        is_certain: bool,
    },
    Comment,
    Mark,
    Variation(Vec<Node<'a>>),
}

impl Node<'_> {
    pub fn is_move(&self) -> bool {
        matches!(self.kind, Kind::Move { .. })
    }
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    /// Where its text starts, in bytes.
    pub offset: usize,
    pub first_line: usize,
    pub tags: Vec<Tag>,
    /// The FEN of a set-up command, and its line.
    pub setup: Option<(&'a str, usize)>,
    /// The main line, up to `problem`.
    pub nodes: Vec<Node<'a>>,
    /// The result after the moves, and its line.
    pub ending: Option<(Outcome, usize)>,
    pub warnings: Warnings,
    /// The first thing that is wrong in any variant.
    pub problem: Option<Problem>,
    /// The moves of the main line.
    pub move_count: usize,
    /// The text of the first of them. It is empty if there is none.
    pub first_move: &'a str,
    annotation_count: usize,
}

impl Tree<'_> {
    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags
            .iter()
            .find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// The variant that the tags name, if they name one.
    pub fn declared_variant(&self) -> Result<Option<Variant>, UnknownVariant> {
        let value = |name| self.tag(name).map(|tag| tag.value.as_str());
        declared_variant(value("GameType"), value("Variant"))
    }

    /// The FEN that the game starts from, and its line.
    pub fn fen(&self) -> Option<(&str, usize)> {
        let tag = self.tag("FEN").filter(|tag| !tag.value.trim().is_empty());
        self.setup.or(tag.map(|tag| (tag.value.as_str(), tag.line)))
    }

    /// The values of a name that occurs twice are joined, unless they must be read.
    pub fn add_tag(&mut self, name: &str, value: &str, line: usize) {
        let value = unescaped(value);
        if let Some(tag) = self
            .tags
            .iter_mut()
            .find(|tag| tag.name.eq_ignore_ascii_case(name))
        {
            self.warnings
                .add(line, || Repair::TagRepeated(excerpt(name)));
            if is_derived(name) {
                (tag.value, tag.line) = (value, line);
            } else {
                tag.value.extend(["; ", &value]);
            }
        } else if self.tags.len() >= MAX_TAGS
            && is_counted(name)
            && self.tags.iter().filter(|tag| is_counted(&tag.name)).count() >= MAX_TAGS
        {
            self.report(line, ProblemKind::TooManyTags);
        } else {
            self.tags.push(Tag {
                name: capitalised(name),
                value,
                line,
            });
        }
    }

    /// Counts a move of the main line, and says whether to keep it.
    pub fn admits_move(&mut self) -> bool {
        self.move_count += 1;
        self.problem.is_none() && self.move_count <= MAX_WRITTEN_MOVES
    }

    /// Counts any other node, and says whether to keep it.
    pub fn admits_annotation(&mut self, line: usize) -> bool {
        if self.problem.is_some() {
            return false;
        }
        if self.annotation_count == MAX_ANNOTATIONS {
            self.warnings.add_always(line, Repair::AnnotationsDropped);
        }
        self.annotation_count += 1;
        self.annotation_count <= MAX_ANNOTATIONS
    }

    pub fn report(&mut self, line: usize, kind: ProblemKind) {
        self.problem.get_or_insert(Problem { line, kind });
    }
}
