//! From a game's tree to its record: which variant it is of, and what it then holds.

use std::cell::OnceCell;

use super::annotate::Annotator;
use super::guess::{guess, main_line, variant_of_file};
use super::parser::trees;
use super::repair::Warnings;
use super::tags::first_player;
use super::tree::Tree;
use super::{Annotations, Outcome, Problem, ProblemKind, Repair, Warning};
use crate::draughts::generate::JumpBudget;
use crate::draughts::{Game, Variant};
use crate::text::excerpt;

/// One game of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, in the file's order. The values of a name that occurs twice are joined.
    pub tags: Vec<(String, String)>,
    /// `None` if its `GameType` is of no variant.
    pub variant: Option<Variant>,
    /// The main line, up to the problem if there is one. `None` if there is no position to start from.
    pub game: Option<Game>,
    /// The comments, marks and variations of those moves.
    pub annotations: Annotations,
    /// From the `Result` tag, or else from the end of the moves.
    pub outcome: Outcome,
    /// What had to be guessed or passed over.
    pub warnings: Vec<Warning>,
    /// The first thing that was wrong.
    pub problem: Option<Problem>,
}

/// The games of `text`, one at a time. A bad game carries its own problem and does not stop the rest.
///
/// A game is of the variant that its tags name, or else of `variant`. Failing both, the file's first untagged games
/// decide. They are English unless one cannot be, and then they are of the variant in which most of them replay.
pub fn read(text: &str, variant: Option<Variant>) -> impl Iterator<Item = Record> {
    let mut reader = Reader::new(text, variant, Variant::ALL);
    trees(text, variant).map(move |tree| reader.record(tree))
}

/// The same for a caller that knows one variant. A game of any other has a problem that says so.
pub(crate) fn read_only(text: &str, variant: &'static Variant) -> impl Iterator<Item = Record> {
    let mut reader = Reader::new(text, Some(*variant), std::slice::from_ref(variant));
    trees(text, Some(*variant)).map(move |tree| reader.record(tree))
}

/// What the games of one text share.
pub(super) struct Reader<'a> {
    text: &'a str,
    expected: Option<Variant>,
    known: &'static [Variant],
    /// It is found when the first untagged game needs it.
    pub variant_of_file: OnceCell<Option<Variant>>,
    jump_budget: JumpBudget,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, expected: Option<Variant>, known: &'static [Variant]) -> Self {
        Self {
            text,
            expected,
            known,
            variant_of_file: OnceCell::new(),
            jump_budget: JumpBudget::for_file(text.len()),
        }
    }

    pub fn record(&mut self, mut tree: Tree<'_>) -> Record {
        let jump_budget = &mut self.jump_budget;
        let mut warnings = std::mem::take(&mut tree.warnings);
        let outcome = outcome(&tree, &mut warnings);
        let (variant, replayed) = match declared(&tree, self.known, &mut warnings)
            .map(|declared| declared.or(self.expected))
        {
            Ok(Some(variant)) => (Some(variant), main_line(&tree, variant, jump_budget)),
            Ok(None) => {
                let of_file = *self
                    .variant_of_file
                    .get_or_init(|| variant_of_file(self.text));
                let (variant, replayed) = guess(&tree, of_file, &mut warnings, jump_budget);
                (Some(variant), replayed)
            }
            Err(problem) => (None, Err(problem)),
        };
        let (game, annotations, problem) = match replayed {
            Ok(replay) => {
                warnings.append(replay.warnings);
                let mut annotator = Annotator {
                    annotations: Annotations::default(),
                    warnings: &mut warnings,
                    jump_budget,
                };
                annotator.add_line(0, &tree.nodes, &replay.plies, &replay.game);
                (Some(replay.game), annotator.annotations, replay.problem)
            }
            Err(problem) => (None, Annotations::default(), Some(problem)),
        };
        Record {
            tags: tree
                .tags
                .into_iter()
                .map(|tag| (tag.name, tag.value))
                .collect(),
            variant,
            game,
            annotations,
            outcome,
            warnings: warnings.into_list(),
            problem: problem.or(tree.problem),
        }
    }
}

fn outcome(tree: &Tree<'_>, warnings: &mut Warnings) -> Outcome {
    let mut tagged = Outcome::Unknown;
    if let Some(tag) = tree.tag("Result") {
        match Outcome::parse(&tag.value) {
            Some(outcome) => tagged = outcome,
            None if !tag.value.contains(char::is_alphanumeric) => {}
            None => warnings.add_always(tag.line, Repair::ResultUnreadable(excerpt(&tag.value))),
        }
    }
    match tree.ending {
        Some((ending, _)) if tagged == Outcome::Unknown => return ending,
        Some((ending, line)) if ending != tagged => {
            warnings.add_always(line, Repair::ResultsDiffer);
        }
        _ => {}
    }
    tagged
}

fn declared(
    tree: &Tree<'_>,
    known: &[Variant],
    warnings: &mut Warnings,
) -> Result<Option<Variant>, Problem> {
    let tags = [tree.tag("GameType"), tree.tag("Variant")];
    let Some(deciding) = tags[0].or(tags[1]) else {
        return Ok(None);
    };
    let [game_type, variant] = tags.map(|tag| tag.map(|tag| tag.value.as_str()));
    let declared = match tree.declared_variant() {
        Ok(declared) if declared.is_none_or(|variant| known.contains(&variant)) => declared,
        _ => {
            return Err(Problem {
                line: deciding.line,
                kind: ProblemKind::GameType(excerpt(&deciding.value)),
            });
        }
    };
    if let Some((variant, first)) = declared.zip(game_type.and_then(first_player))
        && first != variant.first_player()
    {
        warnings.add_always(deciding.line, Repair::FirstPlayerIgnored);
    }
    if let Some(named) = variant
        .and_then(|name| name.parse().ok())
        .filter(|&named| Some(named) != declared)
    {
        warnings.add_always(deciding.line, Repair::VariantTagIgnored(named));
    }
    Ok(declared)
}
