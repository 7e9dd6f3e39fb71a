//! How the search uses the endgame tables: below the root, and when the root itself is in them.
//!
//! The tables ignore claims of a draw, but the choice of a move and its score must not. So before a win is trusted at
//! the root, the best play of both sides is followed to see that it ends before the loser can claim.

use std::cmp::Reverse;

use super::principal_variation::{Node, Search};
use super::root::RootMove;
use super::score::{Proof, exact_score};
use super::transposition;
use crate::draughts::draws::REPETITIONS;
use crate::draughts::endgame::{EndgameTables, Exact, TableMove};
use crate::draughts::{Position, Side};

/// A probe may have to unpack a block, which takes as long as hundreds of positions.
const PROBES_BETWEEN_POLLS: u32 = 32;
/// The most positions that are visited to find a win in time after one move.
const MAX_WALK_POSITIONS: u32 = 1000;

/// The tables that a search may use.
#[derive(Clone, Copy)]
pub(super) struct Endings<'a> {
    tables: Option<&'a EndgameTables>,
    /// It is 0 with no tables.
    max_pieces: u32,
    probes: u32,
}

impl<'a> Endings<'a> {
    pub fn new(tables: Option<&'a EndgameTables>) -> Self {
        Self {
            tables,
            max_pieces: tables.map_or(0, EndgameTables::pieces),
            probes: 0,
        }
    }

    #[must_use]
    pub fn up_to(self, pieces: u32) -> Self {
        Self {
            max_pieces: self.max_pieces.min(pieces),
            ..self
        }
    }

    /// Only the tables that know how long a win takes.
    #[must_use]
    pub fn with_plies(self) -> Self {
        self.up_to(self.tables.map_or(0, EndgameTables::pieces_with_plies))
    }

    #[inline(always)]
    fn for_position(&self, position: &Position) -> Option<&'a EndgameTables> {
        self.tables
            .filter(|_| position.piece_count() <= self.max_pieces)
    }

    /// The result of a position that has ended or is in the tables.
    pub fn exact(&self, position: &Position) -> Option<Exact> {
        if position.has_move() {
            return self.for_position(position)?.probe(position);
        }
        let is_winner = position.ending().0 == position.turn;
        Some(Exact {
            proof: if is_winner { Proof::Win } else { Proof::Loss },
            plies: Some(0),
        })
    }

    /// The moves of a position that is in the tables, best first.
    pub fn moves(&self, position: &Position) -> Option<Vec<TableMove>> {
        self.for_position(position)?.moves(position)
    }
}

/// One attempt to follow a win to its end.
struct Walk {
    winner: Side,
    positions_left: u32,
    has_met_claim: bool,
}

impl Search<'_> {
    /// The score of `node`, if it is in the tables.
    #[inline(always)]
    pub(super) fn probe(&mut self, node: &Node) -> Option<i32> {
        let tables = self.endings.for_position(&node.position)?;
        self.probe_tables(tables, node)
    }

    fn probe_tables(&mut self, tables: &EndgameTables, node: &Node) -> Option<i32> {
        self.endings.probes = (self.endings.probes + 1) % PROBES_BETWEEN_POLLS;
        if self.endings.probes == 0 {
            self.budget.spend_and_poll(0);
        }
        let exact = tables.probe(&node.position)?;
        // Following each win would cost too much here. The commonest slow win is the hunt for a lone king.
        let plies_left = node.counts.plies_to_catch(self.draws, &node.position);
        let is_too_slow = exact
            .plies
            .zip(plies_left)
            .is_some_and(|(plies, left)| u16::from(plies) > left);
        Some(if is_too_slow {
            0
        } else {
            exact_score(exact, node.ply)
        })
    }

    /// If the root is in the tables, gives each of `moves` its result, puts the `count` best first, and returns true.
    pub(super) fn rank_by_tables(&mut self, moves: &mut [RootMove], count: usize) -> bool {
        let Some(table_moves) = self.endings.moves(&self.root.position) else {
            return false;
        };
        for root_move in moves.iter_mut() {
            let is_same = |table_move: &&TableMove| table_move.played == root_move.played.raw;
            root_move.in_tables = table_moves.iter().find(is_same).copied();
            root_move.score = root_move.in_tables.map_or(0, |it| exact_score(it.exact, 0));
        }
        let worth = |root_move: &RootMove| root_move.in_tables.map(|it| it.worth);
        moves.sort_by_key(|root_move| Reverse((worth(root_move), root_move.noise)));

        let mut settled = 0;
        for root_move in moves.iter_mut() {
            if root_move.score != 0 && !self.ends_in_time(root_move) {
                root_move.score = 0;
            }
            // No later move can pass a win that comes in time, a draw, or a loss that a claim saves.
            let is_slow_win = root_move.proof() == Some(Proof::Win) && root_move.score == 0;
            settled += usize::from(root_move.score >= 0 && !is_slow_win);
            if settled == count {
                break;
            }
        }
        moves.sort_by_key(|root_move| Reverse((root_move.proof(), root_move.score)));
        true
    }

    /// Whether the win or the loss after `root_move` comes before the loser can claim a draw.
    fn ends_in_time(&mut self, root_move: &RootMove) -> bool {
        let mover = self.root.position.turn;
        let mut walk = Walk {
            winner: if root_move.score > 0 {
                mover
            } else {
                mover.opponent()
            },
            positions_left: MAX_WALK_POSITIONS,
            has_met_claim: false,
        };
        self.wins_from(&self.child(&self.root, root_move.played.raw), &mut walk)
    }

    /// The loser plays the slowest move. The winner plays the quickest, or else any that restarts a count.
    fn wins_from(&mut self, node: &Node, walk: &mut Walk) -> bool {
        let (position, key) = (&node.position, transposition::key(&node.position));
        if !position.has_move() {
            return true;
        }
        let occurrences = 1 + self.path.iter().filter(|&&seen| seen == key).count();
        if node.counts.claim(self.draws).is_some()
            || (self.draws.by_repetition && occurrences >= REPETITIONS)
        {
            walk.has_met_claim = true;
            return false;
        }
        if walk.positions_left == 0 || self.budget.is_exhausted() {
            return !walk.has_met_claim;
        }
        // In a large table the best moves lead to each conversion as soon as can be, so later ones need no check.
        if node.counts.idle == 0 && self.endings.with_plies().for_position(position).is_none() {
            return true;
        }
        let Some(moves) = self.endings.moves(position) else {
            return true;
        };
        walk.positions_left -= 1;
        self.budget.spend_and_poll(moves.len() as u64);

        let is_winner = position.turn == walk.winner;
        let alternatives = moves[1..].iter().filter(|other| {
            is_winner && other.exact.proof == Proof::Win && !position.is_idle(other.played)
        });
        self.path.push(key);
        let mut choices = moves[..1].iter().chain(alternatives);
        let wins = choices.any(|choice| self.wins_from(&self.child(node, choice.played), walk));
        self.path.pop();
        wins
    }
}
