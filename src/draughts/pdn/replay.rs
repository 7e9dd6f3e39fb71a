//! Plays the written moves of one line.

use super::repair::Warnings;
use super::spelling::meanings;
use super::tree::{Kind, Node};
use super::{Problem, ProblemKind, Repair};
use crate::draughts::generate::JumpBudget;
use crate::draughts::notation::{Path, is_separator, read_path};
use crate::draughts::{Fault, Game, Move, MoveError, Position, Square};
use crate::text::excerpt;

/// What a ply that is played only to test a guess costs, in the jumps of an [`JumpBudget`].
pub(super) const TRIAL_PLY_COST: u64 = 8;
/// The same for comparing a stray word with one legal move.
const COMPARISON_COST: u64 = 30;

/// A line, as far as it could be played.
pub(super) struct Replay {
    pub game: Game,
    /// For each node that was read, how many moves had been played by its end.
    pub plies: Vec<usize>,
    pub warnings: Warnings,
    pub problem: Option<Problem>,
}

pub(super) fn replay(start: Position, nodes: &[Node<'_>], jump_budget: &mut JumpBudget) -> Replay {
    let mut replay = Replay {
        game: Game::new(start),
        plies: Vec::with_capacity(nodes.len()),
        warnings: Warnings::default(),
        problem: None,
    };
    while let rest @ [node, ..] = &nodes[replay.plies.len()..] {
        let position = replay.game.position();
        let read = match node.kind {
            Kind::Move { word } => replay.play(rest, jump_budget).map_err(|error| MoveError {
                text: excerpt(word),
                ..error
            }),
            Kind::Suspect => check_suspect(&position, node.text, jump_budget).map(|()| 1),
            Kind::Gap { is_certain } => {
                check_gap(&position, is_certain, rest, jump_budget).map(|()| 1)
            }
            _ => Ok(1),
        };
        match read {
            Ok(count) => replay
                .plies
                .extend(std::iter::repeat_n(replay.game.moves().len(), count)),
            Err(error) => {
                replay.problem = Some(Problem {
                    line: node.line,
                    kind: ProblemKind::Move(error),
                });
                break;
            }
        }
    }
    replay
}

impl Replay {
    /// Plays the move that `nodes` starts with, and returns how many nodes it took.
    fn play(
        &mut self,
        nodes: &[Node<'_>],
        jump_budget: &mut JumpBudget,
    ) -> Result<usize, MoveError> {
        let Node { line, text, .. } = nodes[0];
        let refusal = match self.game.play_within(text, jump_budget) {
            Ok(_) => return Ok(1),
            Err(refusal) => refusal,
        };
        let position = self.game.position();
        let (meant, count) = match meanings(&position, text, &refusal.legal)[..] {
            [only] => (only, 1),
            [] => {
                let Some((meant, count)) = join_hops(&position, &refusal.legal, nodes) else {
                    return Err(refusal);
                };
                self.warnings
                    .add(line, || Repair::HopsJoined(meant.to_string()));
                (meant, count)
            }
            ref several => {
                let Some(meant) = infer_move(&position, several, &nodes[1..], jump_budget) else {
                    return Err(MoveError {
                        fault: Fault::Ambiguous,
                        ..refusal
                    });
                };
                self.warnings.add(line, || Repair::CaptureInferred {
                    written: excerpt(text),
                    meant: meant.to_string(),
                });
                (meant, 1)
            }
        };
        self.game
            .push_within(meant, jump_budget)
            .map_err(|fault| MoveError { fault, ..refusal })?;
        Ok(count)
    }
}

/// Reads `1x10 10x19` as one capture. Returns it, and how many nodes it took.
fn join_hops(position: &Position, legal: &[Move], nodes: &[Node<'_>]) -> Option<(Move, usize)> {
    let mut path = Path::new();
    for (index, node) in nodes
        .iter()
        .enumerate()
        .take_while(|(_, node)| node.is_move())
    {
        let hop = read_path(position.variant(), node.text)?;
        if path.pop().is_some_and(|last| last != hop[0]) {
            return None;
        }
        path.try_extend_from_slice(&hop).ok()?;
        if index > 0
            && let [only] = position.moves_fitting(&path, legal)[..]
        {
            return Some((only, index + 1));
        }
    }
    None
}

/// Of the moves that an ambiguous text fits, the one after which the most of `rest` can be played.
fn infer_move(
    position: &Position,
    candidates: &[Move],
    rest: &[Node<'_>],
    jump_budget: &mut JumpBudget,
) -> Option<Move> {
    let mut reaches = Vec::new();
    for &candidate in candidates {
        reaches.push((
            reach(position.after(&candidate), rest, jump_budget)?,
            candidate,
        ));
    }
    reaches.sort_by_key(|&(reach, _)| reach);
    match reaches[..] {
        [.., (second, _), (furthest, meant)] if furthest > second => Some(meant),
        _ => None,
    }
}

/// How many of `nodes` can be played from `position`. `None` if the jump budget ends first.
fn reach(
    mut position: Position,
    nodes: &[Node<'_>],
    jump_budget: &mut JumpBudget,
) -> Option<usize> {
    let mut index = 0;
    while let Some(node) = nodes.get(index) {
        if !jump_budget.spend(TRIAL_PLY_COST) {
            return None;
        }
        if !node.is_move() {
            index += 1;
            continue;
        }
        let (played, count) = match position.read_move_within(node.text, jump_budget) {
            Ok(played) => (played, 1),
            Err(MoveError { legal, .. }) => match meanings(&position, node.text, &legal)[..] {
                [only] => (only, 1),
                [] => match join_hops(&position, &legal, &nodes[index..]) {
                    Some(joined) => joined,
                    None => break,
                },
                ref several => {
                    let mut furthest = 0;
                    for candidate in several {
                        let rest = &nodes[index + 1..];
                        furthest =
                            furthest.max(reach(position.after(candidate), rest, jump_budget)?);
                    }
                    return Some(index + 1 + furthest);
                }
            },
        };
        position = position.after(&played);
        index += count;
    }
    Some(index)
}

/// Refuses the word that `nodes` starts with, unless the game can go on without a move in its place.
fn check_gap(
    position: &Position,
    is_certain: bool,
    nodes: &[Node<'_>],
    jump_budget: &mut JumpBudget,
) -> Result<(), MoveError> {
    let legal = position.legal_moves_within(jump_budget).unwrap_or_default();
    let next = nodes[1..]
        .iter()
        .find(|node| matches!(node.kind, Kind::Move { .. } | Kind::Gap { .. }));
    let goes_on =
        |next: &Node<'_>| next.is_move() && !meanings(position, next.text, &legal).is_empty();
    // Words after the end of a game stand for no move.
    if legal.is_empty() || (!is_certain && next.is_some_and(goes_on)) {
        return Ok(());
    }
    Err(MoveError::new(
        position.variant(),
        nodes[0].text,
        Fault::Unreadable,
        legal,
    ))
}

/// Refuses a word that is a legal move but for one character. Skipping it would blame the next move.
fn check_suspect(
    position: &Position,
    word: &str,
    jump_budget: &mut JumpBudget,
) -> Result<(), MoveError> {
    if !jump_budget.spend(COMPARISON_COST) {
        return Ok(());
    }
    let legal = position.legal_moves_within(jump_budget).unwrap_or_default();
    jump_budget.spend(COMPARISON_COST * legal.len() as u64);
    let plain = |letter: char| {
        if is_separator(letter) {
            '-'
        } else {
            letter.to_ascii_lowercase()
        }
    };
    let letters: Vec<char> = word.chars().map(plain).collect();
    // A number such as a year is too often near a move that has nothing between its squares.
    let is_number = letters.iter().all(char::is_ascii_digit);
    let is_near = |squares: &[Square]| {
        let spellings = spellings(squares).into_iter();
        spellings
            .filter(|spelling| !is_number || spelling.contains(&'-'))
            .any(|spelling| is_within_one_edit(&letters, &spelling))
    };
    let is_meant = |legal: &Move| {
        let path: Path = legal.path().collect();
        is_near(&path) || (path.len() > 2 && is_near(&[legal.from(), legal.to()]))
    };
    if legal.iter().any(is_meant) {
        return Err(MoveError::new(
            position.variant(),
            word,
            Fault::Unreadable,
            legal,
        ));
    }
    Ok(())
}

/// A path in numbers and in names, with and without separators.
fn spellings(squares: &[Square]) -> [Vec<char>; 4] {
    let each = |spell: fn(&Square) -> String| squares.iter().map(spell).collect::<Vec<_>>();
    let numbers = each(|square| square.number().to_string());
    let padded = each(|square| format!("{:02}", square.number()));
    let names = each(|square| square.name().to_string());
    [
        numbers.join("-"),
        padded.concat(),
        names.join("-"),
        names.concat(),
    ]
    .map(|text| text.chars().collect())
}

/// Whether one character more, fewer or different, at most, turns one text into the other.
fn is_within_one_edit(first: &[char], second: &[char]) -> bool {
    let same = |(a, b): &(&char, &char)| a == b;
    let start = first.iter().zip(second).take_while(same).count();
    let end = first[start..]
        .iter()
        .rev()
        .zip(second[start..].iter().rev())
        .take_while(same)
        .count();
    first.len().max(second.len()) <= start + end + 1
}
