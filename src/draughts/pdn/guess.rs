//! Finds the variant of a game whose tags name none.

use super::repair::Warnings;
use super::replay::{Replay, TRIAL_PLY_COST, replay};
use super::tree::Tree;
use super::{Problem, ProblemKind, Repair};
use crate::draughts::generate::JumpBudget;
use crate::draughts::notation::read_path;
use crate::draughts::{Fault, Position, Variant};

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

/// The main line as far as it replays, or why there is no position to start it from.
pub(super) type MainLine = Result<Replay, Problem>;

pub(super) fn main_line(
    tree: &Tree<'_>,
    variant: Variant,
    jump_budget: &mut JumpBudget,
) -> MainLine {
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

pub(super) fn guess(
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
