//! Finds the variant of a game whose tags name none.

use super::parser::trees;
use super::repair::Warnings;
use super::replay::{Replay, TRIAL_PLY_COST, replay};
use super::tree::{Kind, Tree};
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
/// This many untagged games decide the variant of a file.
const DECIDING_GAMES: usize = 200;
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

fn is_whole(line: &MainLine) -> bool {
    line.as_ref().is_ok_and(|replay| replay.problem.is_none())
}

fn plies(line: &MainLine) -> usize {
    line.as_ref().map_or(0, |replay| replay.game.moves().len())
}

/// Whether `tree` can help to decide the variant of its file.
fn is_deciding(tree: &Tree<'_>) -> bool {
    tree.move_count > 0 && tree.declared_variant() == Ok(None)
}

/// The variant of a file's untagged games, as the first of them show it. A short game fits many variants, and a forfeit
/// fits all, so one game alone is often misread.
pub(super) fn variant_of_file(text: &str) -> Option<Variant> {
    let deciding = || trees(text, None).filter(is_deciding).take(DECIDING_GAMES);
    let jump_budget = &mut JumpBudget::for_file(text.len());
    let mut games = deciding().peekable();
    games.peek()?;
    if games.all(|tree| guess_alone(&tree, jump_budget).0 == Variant::English) {
        return Some(Variant::English);
    }
    let mut whole_games = [0; GUESSES.len()];
    for tree in deciding() {
        for (count, variant) in whole_games.iter_mut().zip(GUESSES) {
            *count += usize::from(is_whole(&main_line(&tree, variant, jump_budget)));
        }
    }
    // Of equal counts, `max_by_key` takes the last.
    let (variant, count) = GUESSES
        .into_iter()
        .zip(whole_games)
        .rev()
        .max_by_key(|&(_, count)| count)?;
    (count > 0).then_some(variant)
}

/// The variant of an untagged game, and its main line in that variant.
pub(super) fn guess(
    tree: &Tree<'_>,
    of_file: Option<Variant>,
    warnings: &mut Warnings,
    jump_budget: &mut JumpBudget,
) -> (Variant, MainLine) {
    let (variant, line) =
        match of_file.map(|variant| (variant, main_line(tree, variant, jump_budget))) {
            None => guess_alone(tree, jump_budget),
            Some(usual) if is_whole(&usual.1) => usual,
            Some(usual) => {
                let alone = guess_alone(tree, jump_budget);
                // A game that fails in every variant is most likely of its file's.
                let is_better = is_whole(&alone.1) || plies(&alone.1) > plies(&usual.1);
                if is_better { alone } else { usual }
            }
        };
    let is_expected =
        variant == Variant::English && of_file.is_none_or(|of_file| of_file == variant);
    if !is_expected {
        let first_move = tree.nodes.iter().find(|node| node.is_move());
        let place = tree
            .fen()
            .map(|(_, line)| line)
            .or(first_move.map(|first| first.line));
        warnings.add_always(
            place.unwrap_or(tree.first_line),
            Repair::VariantAssumed(variant),
        );
    }
    (variant, line)
}

/// The same from the game alone.
fn guess_alone(tree: &Tree<'_>, jump_budget: &mut JumpBudget) -> (Variant, MainLine) {
    let has_moves = tree.move_count > 0;
    let has_name = |text: &str| text.starts_with(char::is_alphabetic);
    let is_in_names = match tree.fen() {
        Some((fen, _)) if !has_moves => fen
            .split(',')
            .skip(1)
            .any(|square| has_name(square.trim_start_matches([' ', 'K', 'k']))),
        _ => has_name(tree.first_move),
    };
    let english = main_line(tree, Variant::English, jump_budget);
    let fits =
        |replay| (!is_in_names && starts_soundly(replay)) || starts_with_a_slip(tree, replay);
    if english.as_ref().is_ok_and(fits) {
        return (Variant::English, english);
    }

    let is_off_the_board =
        english.is_err() || (has_moves && read_path(Variant::English, tree.first_move).is_none());
    let convincing = if is_in_names || is_off_the_board {
        1
    } else {
        CONVINCING_PLIES
    };
    let mut chosen: Option<(Variant, MainLine)> = None;
    for variant in GUESSES {
        // Names fit the smaller board far more often, and a bare position cannot tell.
        if is_in_names && !has_moves && variant == Variant::International {
            continue;
        }
        let line = main_line(tree, variant, jump_budget);
        if is_whole(&line) {
            return (variant, line);
        }
        // If no variant replays it whole, the one that gets furthest names the true fault.
        let played = plies(&line);
        if played >= convincing && chosen.as_ref().is_none_or(|(_, best)| plies(best) < played) {
            chosen = Some((variant, line));
        }
        if !jump_budget.spend(TRIAL_PLY_COST * (played as u64 + 1)) {
            break;
        }
    }
    chosen.unwrap_or((Variant::English, english))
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

/// Whether the game starts with a word that is a legal move but for one character. Another variant would skip the word,
/// and might then fit with the sides exchanged.
fn starts_with_a_slip(tree: &Tree<'_>, replay: &Replay) -> bool {
    let failed = tree.nodes.get(replay.plies.len());
    replay.game.moves().is_empty() && failed.is_some_and(|node| matches!(node.kind, Kind::Suspect))
}
