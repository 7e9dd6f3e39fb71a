//! Decides whether a position is a puzzle, and finds its solution.

use std::ops::ControlFlow;

use super::themes::{MAN, balance, themes_of};
use super::{MAX_DIFFICULTY, Puzzle};
use crate::Budget;
use crate::draughts::{Analysis, Engine, Findings, Game, Move, Position, Request, Strength};

/// In hundredths of a man, a move wins from the first score, and does not up to the second. The gap between them leaves
/// room for a deeper search to think a little otherwise.
const WINNING: i32 = 85;
const NOT_WINNING: i32 = 30;
const MAX_SOLVER_MOVES: usize = 8;
/// The positions for each move of a sketch, which only says whether a position deserves more work.
const SKETCH_NODES: u64 = 10_000;
/// The same for a puzzle that is given out.
const PROOF_NODES: u64 = 150_000;
/// What starting a search costs, so that many tiny ones are bounded too.
const SEARCH_COST: u64 = 200;
/// A puzzle is one step harder for each further move, and for this many plies of search that are needed to see the first.
/// The search follows captures at no cost, so even a long shot needs few plies.
const PLIES_PER_STEP: usize = 2;
const MAX_STEPS_FOR_DEPTH: usize = 2;

pub(super) struct Finder<'a> {
    pub engine: Engine,
    pub budget: Budget<'a>,
}

impl Finder<'_> {
    /// Whether a search of `nodes` finds a win in `start`. If a capture is due or the side to move is already ahead, the
    /// win was there for the taking, and is no puzzle.
    pub fn may_be_puzzle(&mut self, start: Position, nodes: u64) -> bool {
        if start.can_capture()
            || balance(&start, start.turn) >= MAN
            || start.legal_steps().len() < 2
        {
            return false;
        }
        let best = self.best_lines(&Game::new(start), 1, nodes);
        best.first().is_some_and(|best| best.score >= WINNING)
    }

    /// The puzzle in `start`, as a quick look sees it. It may be wrong.
    pub fn sketch(&mut self, start: Position) -> Option<Puzzle> {
        self.puzzle(start, SKETCH_NODES)
    }

    pub fn prove(&mut self, start: Position) -> Option<Puzzle> {
        // A search that was cut short proves nothing.
        self.puzzle(start, PROOF_NODES).filter(|_| !self.is_late())
    }

    pub fn is_late(&self) -> bool {
        self.budget.is_exhausted() || self.budget.is_stopped()
    }

    fn puzzle(&mut self, start: Position, nodes: u64) -> Option<Puzzle> {
        let line = self.solve(start, nodes)?;
        let (solution, solver_moves) = (line.moves().to_vec(), line.moves().len().div_ceil(2));
        if solver_moves < 2 {
            return None;
        }
        let for_depth = self.depth_to_see(start, solution[0]) / PLIES_PER_STEP;
        let steps = solver_moves - 1 + for_depth.min(MAX_STEPS_FOR_DEPTH);
        Some(Puzzle {
            start,
            solution,
            themes: themes_of(&line),
            difficulty: steps.min(MAX_DIFFICULTY.into()) as u8,
        })
    }

    /// Follows the only winning moves until the gain is plain. If they end sooner, the line ends at the last of them that
    /// leaves the solver ahead.
    fn solve(&mut self, start: Position, nodes: u64) -> Option<Game> {
        let (mut line, mut last_ahead) = (Game::new(start), None);
        let gain = |position: &Position| {
            balance(position, start.turn) - balance(&start, start.turn).max(0)
        };
        for _ in 0..MAX_SOLVER_MOVES {
            let played = match self.winning_moves(&line, nodes)? {
                Winning::Only(played) => played,
                Winning::Several => break,
            };
            line.play_move(&played).ok()?;
            let position = line.position();
            if !position.has_move() || (gain(&position) >= MAN && !position.can_capture()) {
                return Some(line);
            }
            if gain(&position) >= MAN {
                last_ahead = Some(line.clone());
            }
            let defence = self.best_defence(&line, nodes)?;
            line.play_move(&defence).ok()?;
        }
        last_ahead
    }

    /// `None` if no move wins after all.
    fn winning_moves(&mut self, line: &Game, nodes: u64) -> Option<Winning> {
        if let [forced] = line.position().legal_moves()[..] {
            return Some(Winning::Only(forced));
        }
        match &self.best_lines(line, 2, nodes)[..] {
            [best, _] if best.score < WINNING => None,
            [best, second] if second.score <= NOT_WINNING => Some(Winning::Only(best.best)),
            [_, _] => Some(Winning::Several),
            _ => None,
        }
    }

    /// `None` if it holds.
    fn best_defence(&mut self, line: &Game, nodes: u64) -> Option<Move> {
        if let [forced] = line.position().legal_moves()[..] {
            return Some(forced);
        }
        let best = self.best_lines(line, 1, nodes).pop()?;
        (-best.score >= WINNING).then_some(best.best)
    }

    fn best_lines(&mut self, game: &Game, count: usize, nodes: u64) -> Vec<Analysis> {
        if self.is_late() {
            return Vec::new();
        }
        let lines = self
            .engine
            .best_lines(game, Strength::FULL, count, self.budget.part(nodes));
        self.budget
            .spend(SEARCH_COST + lines.first().map_or(0, |best| best.nodes));
        lines
    }

    /// The depth at which an engine that has no memory and no tables first sees that `first` wins.
    fn depth_to_see(&mut self, start: Position, first: Move) -> usize {
        let on_depth = &mut |Findings { best, .. }: &Findings| {
            if best.best == first && best.score > NOT_WINNING {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let request = Request {
            on_depth: Some(on_depth),
            ..Request::new(Strength::FULL.with_tables_up_to(0))
        };
        let findings =
            Engine::new().search(&Game::new(start), request, self.budget.part(PROOF_NODES));
        findings.map_or(0, |Findings { best, .. }| {
            self.budget.spend(SEARCH_COST + best.nodes);
            best.depth as usize
        })
    }
}

enum Winning {
    Only(Move),
    /// Or one, but the next best comes too close.
    Several,
}
