//! What a search says of its best moves: their scores, their proofs and their lines.

use super::principal_variation::Search;
use super::root::RootMove;
use super::score::{Proof, plies_of};
use super::transposition;
use crate::draughts::endgame::Exact;
use crate::draughts::{JumpBudget, Move};

/// No line is longer. There is room for the deepest search and the longest ending.
const MAX_LINE_PLIES: usize = 400;
/// A line through the tables stops here if its end is not known.
const OPEN_LINE_PLIES: usize = 8;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub best: Move,
    /// Hundredths of a man, for the mover. A forced win is 30,000 less the plies it takes.
    pub score: i32,
    /// The result with best play after this move, where that is proved.
    pub outcome: Option<Proof>,
    /// The plies to that win or loss, where they are known.
    pub plies: Option<u32>,
    /// The depth of the last pass that finished, in plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The moves expected, starting with `best`.
    pub line: Vec<Move>,
}

impl Search<'_> {
    /// What is known of a choice among `moves`, which have been put in order at `depth`. Its outcome is the position's.
    pub fn analysis_of_best(&self, moves: &[RootMove], depth: i32) -> Analysis {
        let mut analysis = self.analysis(&moves[0], depth, true);
        // One move that draws or loses says nothing of the others, unless they are known to be no better.
        let is_known_best = moves.len() == 1
            || moves[0].in_tables.is_some()
            || analysis.outcome == Some(Proof::Win)
            || analysis.outcome == Proof::of(analysis.score, false);
        if !is_known_best {
            (analysis.outcome, analysis.plies) = (None, None);
        }
        analysis
    }

    /// What is known of each of the first `count` of `moves`, which have been put in order at `depth`.
    pub fn analyses(&self, moves: &[RootMove], count: usize, depth: i32) -> Vec<Analysis> {
        let first = moves.iter().take(count).enumerate();
        // Long lines through the tables take some time, so after the stop signal only the best move gets one.
        let analyse =
            |(place, ranked)| self.analysis(ranked, depth, place == 0 || !self.budget.is_stopped());
        first.map(analyse).collect()
    }

    fn analysis(&self, ranked: &RootMove, depth: i32, follows_tables: bool) -> Analysis {
        let from_tables = ranked.in_tables.map(|table_move| table_move.exact);
        let after_move = || {
            let after = self
                .endings
                .exact(&self.root.position.after(&ranked.played))?;
            Some(Exact {
                proof: after.proof.for_opponent(),
                plies: after.plies.and_then(|plies| plies.checked_add(1)),
            })
        };
        let (score, outcome, plies) = match from_tables.or_else(after_move) {
            Some(Exact {
                proof: Proof::Draw, ..
            }) => (0, Some(Proof::Draw), None),
            Some(Exact { proof, plies }) => (ranked.score, Some(proof), plies.map(u32::from)),
            None => {
                // A search may know that a win is forced long before it knows the quickest.
                let plies = plies_of(ranked.score).filter(|&plies| plies <= depth);
                (
                    ranked.score,
                    Proof::of(ranked.score, false),
                    plies.map(|plies| plies as u32),
                )
            }
        };
        Analysis {
            best: ranked.played,
            score,
            outcome,
            plies,
            depth: depth as u32,
            nodes: self.budget.spent(),
            line: self.line(ranked, depth, follows_tables),
        }
    }

    /// The principal variation, and on from its end by the endgame tables or the hash table.
    fn line(&self, ranked: &RootMove, depth: i32, follows_tables: bool) -> Vec<Move> {
        let mut line = vec![ranked.played];
        let mut position = self.root.position.after(&ranked.played);
        let (mut replies, mut jump_budget) = (ranked.replies.iter(), JumpBudget::for_line());
        while line.len() < MAX_LINE_PLIES
            && let Ok(legal) = position.legal_moves_within(&mut jump_budget)
        {
            let in_tables = self.endings.moves(&position);
            let next = match (in_tables.as_deref(), replies.next()) {
                (Some([best, ..]), _) => {
                    let goes_on = line.len() < OPEN_LINE_PLIES
                        || (follows_tables && best.exact.plies.is_some());
                    goes_on.then_some(best.played)
                }
                (_, Some(&reply)) => Some(reply),
                _ if line.len() < depth as usize => {
                    let entry = self.memory.table.get(transposition::key(&position));
                    let index = entry.and_then(|entry| entry.best);
                    index.and_then(|index| Some(legal.get(usize::from(index))?.raw))
                }
                _ => None,
            };
            let Some(played) = legal.iter().find(|played| Some(played.raw) == next) else {
                break;
            };
            line.push(*played);
            position = position.after(played);
        }
        line
    }
}
