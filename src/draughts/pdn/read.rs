//! From a game's tree to its record: which variant it is of, and what it then holds.

use super::annotate::Annotator;
use super::parser::trees;
use super::repair::Warnings;
use super::replay::{Replay, TRIAL_PLY_COST, replay};
use super::tags::{declared_variant, first_player};
use super::tree::Tree;
use super::{Annotations, Outcome, Problem, ProblemKind, Repair, Warning};
use crate::draughts::generate::JumpBudget;
use crate::draughts::notation::read_path;
use crate::draughts::{Fault, Game, Position, Variant};
use crate::text::excerpt;

/// The variants that are tried, in this order, for a game that does not say and is not English.
const GUESSES: [Variant; 11] = [
    Variant::International,
    Variant::Russian,
    Variant::Brazilian,
    Variant::Pool,
    Variant::Italian,
    Variant::Spanish,
    Variant::Czech,
    Variant::Frisian,
    Variant::Turkish,
    Variant::Thai,
    Variant::English,
];
/// A slip in the first move of an English game seldom gives this many sound plies of another.
const CONVINCING_PLIES: usize = 6;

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
/// A game is of the variant that its tags name, or else of `variant`. Failing both it is English,
/// unless it cannot be; then it is of the first variant in which it replays.
pub fn read(text: &str, variant: Option<Variant>) -> impl Iterator<Item = Record> {
    let mut jump_budget = JumpBudget::for_file(text.len());
    trees(text, variant).map(move |tree| record(tree, variant, Variant::ALL, &mut jump_budget))
}

/// The same for a caller that knows one variant. A game of any other has a problem that says so.
pub(crate) fn read_only(text: &str, variant: Variant) -> impl Iterator<Item = Record> {
    let mut jump_budget = JumpBudget::for_file(text.len());
    trees(text, Some(variant))
        .map(move |tree| record(tree, Some(variant), &[variant], &mut jump_budget))
}

fn record(
    mut tree: Tree<'_>,
    expected: Option<Variant>,
    known: &[Variant],
    jump_budget: &mut JumpBudget,
) -> Record {
    let mut warnings = std::mem::take(&mut tree.warnings);
    let outcome = outcome(&tree, &mut warnings);
    let (variant, replayed) =
        match declared(&tree, known, &mut warnings).map(|declared| declared.or(expected)) {
            Ok(Some(variant)) => (Some(variant), main_line(&tree, variant, jump_budget)),
            Ok(None) => {
                let (variant, replayed) = guess(&tree, &mut warnings, jump_budget);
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
    let declared = match declared_variant(game_type, variant) {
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

/// The main line as far as it replays, or why there is no position to start it from.
type MainLine = Result<Replay, Problem>;

fn main_line(tree: &Tree<'_>, variant: Variant, jump_budget: &mut JumpBudget) -> MainLine {
    let start = match tree.fen() {
        Some((fen, line)) => {
            Position::from_fen_within(variant, fen, jump_budget).map_err(|error| Problem {
                line,
                kind: ProblemKind::Fen(error),
            })?
        }
        None => variant.opening(),
    };
    Ok(replay(start, &tree.nodes, jump_budget))
}

fn guess(
    tree: &Tree<'_>,
    warnings: &mut Warnings,
    jump_budget: &mut JumpBudget,
) -> (Variant, MainLine) {
    let plies = |line: &MainLine| line.as_ref().ok().map(|replay| replay.game.moves().len());
    let is_whole = |line: &MainLine| line.as_ref().is_ok_and(|replay| replay.problem.is_none());
    let first_move = tree.nodes.iter().find(|node| node.is_move());
    let has_name = |text: &str| text.starts_with(char::is_alphabetic);
    let is_in_names = match (first_move, tree.fen()) {
        (Some(first), _) => has_name(first.text),
        (None, fen) => fen.is_some_and(|(fen, _)| {
            fen.split(',')
                .skip(1)
                .any(|square| has_name(square.trim_start_matches([' ', 'K', 'k'])))
        }),
    };
    let english = main_line(tree, Variant::English, jump_budget);
    if !is_in_names && english.as_ref().is_ok_and(starts_soundly) {
        return (Variant::English, english);
    }

    let is_off_the_board = english.is_err()
        || first_move.is_some_and(|first| read_path(Variant::English, first.text).is_none());
    let convincing = if is_in_names || is_off_the_board {
        1
    } else {
        CONVINCING_PLIES
    };
    let mut chosen: Option<(Variant, MainLine)> = None;
    for variant in GUESSES {
        // Names fit the smaller board far more often, and a bare position cannot tell.
        if is_in_names && first_move.is_none() && variant == Variant::International {
            continue;
        }
        let line = main_line(tree, variant, jump_budget);
        if is_whole(&line) {
            chosen = Some((variant, line));
            break;
        }
        // If no variant replays it whole, the one that gets furthest names the true fault.
        let played = plies(&line).unwrap_or(0);
        if played >= convincing
            && chosen
                .as_ref()
                .is_none_or(|(_, best)| plies(best) < Some(played))
        {
            chosen = Some((variant, line));
        }
        if !jump_budget.spend(TRIAL_PLY_COST * (played as u64 + 1)) {
            break;
        }
    }
    let Some((variant, line)) = chosen else {
        return (Variant::English, english);
    };
    let place = tree
        .fen()
        .map(|(_, line)| line)
        .or(first_move.map(|first| first.line));
    warnings.add_always(place.unwrap_or(1), Repair::VariantAssumed(variant));
    (variant, line)
}

/// Whether the first move, if there is one, fits some legal move.
fn starts_soundly(replay: &Replay) -> bool {
    match &replay.problem {
        Some(Problem {
            kind: ProblemKind::Move(error),
            ..
        }) => !replay.game.moves().is_empty() || error.fault == Fault::Ambiguous,
        _ => true,
    }
}
