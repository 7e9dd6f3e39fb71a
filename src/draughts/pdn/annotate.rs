//! Collects the comments, marks and variations around a line that has been replayed.

use super::annotations::tidy_comment;
use super::repair::Warnings;
use super::replay::{Replay, replay};
use super::spelling::meanings;
use super::tree::{Kind, Node};
use super::{Annotations, Note, Repair, Variation};
use crate::draughts::generate::JumpBudget;
use crate::draughts::notation::read_path;
use crate::draughts::{Game, Position};
use crate::text::excerpt;

pub(super) struct Annotator<'a> {
    pub annotations: Annotations,
    pub warnings: &'a mut Warnings,
    pub jump_budget: &'a mut JumpBudget,
}

impl Annotator<'_> {
    /// Adds what `nodes` hold, as line number `line`. `plies` and `game` come from their replay.
    pub fn add_line(&mut self, line: usize, nodes: &[Node<'_>], plies: &[usize], game: &Game) {
        let mut branches = Vec::new();
        for (node, &ply) in nodes.iter().zip(plies) {
            match &node.kind {
                Kind::Move { .. } | Kind::Gap { .. } => {}
                Kind::Suspect | Kind::Prose => self
                    .warnings
                    .add(node.line, || Repair::TextSkipped(excerpt(node.text))),
                Kind::Comment => self.add_comment(line, ply, node.text),
                Kind::Mark => self.note(line, ply).marks.push(node.text.to_owned()),
                Kind::Variation(inner) => match branch(game, ply, inner, self.jump_budget) {
                    Ok((from_ply, replay)) => branches.push((from_ply, inner, replay)),
                    Err(reason) => {
                        self.warnings
                            .add(node.line, || Repair::VariationAsComment(reason));
                        self.add_comment(line, ply, &node.text.replace('{', "("));
                    }
                },
            }
        }
        // This is the order in which they are written, so they keep their numbers on a round trip.
        branches.sort_by_key(|&(ply, ..)| ply);
        for (
            ply,
            nodes,
            Replay {
                game,
                plies,
                warnings,
                ..
            },
        ) in branches
        {
            let moves = game.moves().iter().map(ToString::to_string).collect();
            self.annotations.variations.push(Variation {
                parent: line,
                ply,
                moves,
            });
            self.warnings.append(warnings);
            self.add_line(self.annotations.variations.len(), nodes, &plies, &game);
        }
    }

    fn add_comment(&mut self, line: usize, ply: usize, text: &str) {
        let text = tidy_comment(text);
        if text.is_empty() {
            return;
        }
        match &mut self.note(line, ply).comment {
            Some(earlier) => earlier.extend([" ", &text]),
            none => *none = Some(text),
        }
    }

    /// The one note of a point in a line. Notes are made in order, so it can only be the last.
    fn note(&mut self, line: usize, ply: usize) -> &mut Note {
        let notes = &mut self.annotations.notes;
        if notes
            .last()
            .is_none_or(|last| (last.line, last.ply) != (line, ply))
        {
            notes.push(Note {
                line,
                ply,
                comment: None,
                marks: Vec::new(),
            });
        }
        let last = notes.len() - 1;
        &mut notes[last]
    }
}

/// Replays a variation that stands after `ply` moves of `game`, and says which ply it starts from.
///
/// It replaces the last move, as the standard has it, unless its first move is by the side that is
/// now to play. Then it says how the game could go on.
fn branch(
    game: &Game,
    ply: usize,
    nodes: &[Node<'_>],
    jump_budget: &mut JumpBudget,
) -> Result<(usize, Replay), String> {
    let first = nodes
        .iter()
        .find(|node| node.is_move())
        .ok_or("it has no move")?;
    let now = game.positions()[ply];
    let is_by_side_to_move = match read_path(game.variant(), first.text) {
        Some(path) => now
            .piece_at(path[0])
            .is_some_and(|piece| piece.side == now.turn()),
        // The short notation does not name the first square, so the standard reading is tried first.
        None => ply > 0 && !can_be_played(&game.positions()[ply - 1], first.text, jump_budget),
    };
    let goes_on = ply == 0 || is_by_side_to_move;
    let from_ply = if goes_on { ply } else { ply - 1 };
    let replay = replay(game.positions()[from_ply], nodes, jump_budget);
    match replay.problem {
        Some(problem) => Err(problem.kind.to_string()),
        None => Ok((from_ply, replay)),
    }
}

fn can_be_played(position: &Position, text: &str, jump_budget: &mut JumpBudget) -> bool {
    let legal = position.legal_moves_within(jump_budget).unwrap_or_default();
    !meanings(position, text, &legal).is_empty()
}
