//! Searches the moves of a game that were not played.

use crate::Budget;
use crate::draughts::draws::{Counts, REPETITIONS};
use crate::draughts::search::{MAX_DEPTH, RootMove, Search, go_on};
use crate::draughts::{Analysis, Game, JumpBudget, Move};

/// One search serves all positions, from the last to the first, so that what it learns of later positions helps with
/// earlier ones.
pub(super) struct Alternatives<'a> {
    search: Search<'a>,
    game: &'a Game,
    /// Those of each position.
    counts: Vec<Counts>,
    /// How many times each position has occurred by then.
    occurrences: Vec<usize>,
    budget: Budget<'a>,
    /// For each position, the best move that was not played, if there is one.
    pub found: Vec<Option<Analysis>>,
    /// This many positions at the start were not searched.
    pub skipped: usize,
}

impl<'a> Alternatives<'a> {
    pub fn new(search: Search<'a>, game: &'a Game, budget: Budget<'a>) -> Self {
        let (positions, counts) = (game.positions(), game.all_counts());
        let occurrences_at = |ply: usize| {
            let recurrable = &positions[ply - usize::from(counts[ply].idle)..=ply];
            recurrable
                .iter()
                .filter(|&&seen| seen == positions[ply])
                .count()
        };
        Self {
            search,
            game,
            occurrences: (0..positions.len()).map(occurrences_at).collect(),
            counts,
            budget,
            found: vec![None; positions.len()],
            skipped: 0,
        }
    }

    pub fn is_late(&self) -> bool {
        self.budget.is_exhausted() || self.budget.is_stopped()
    }

    /// Whether the move at `ply` reaches a limit on the moves, as the search counts that for its alternatives.
    pub fn reaches_limit(&self, ply: usize) -> bool {
        let (positions, draws) = (self.game.positions(), self.game.variant().draws());
        let (before, after) = (&positions[ply], &positions[ply + 1]);
        let counts = self.counts[ply].without_claims(draws).after(
            draws,
            before,
            self.game.moves()[ply].raw,
            after,
        );
        counts.claim(draws).is_some() && after.has_move()
    }

    /// Whether a draw could have been claimed in place of the move at `ply`.
    pub fn passes_over_a_draw(&self, ply: usize) -> bool {
        let draws = self.game.variant().draws();
        let is_repetition = draws.by_repetition && self.occurrences[ply] >= REPETITIONS;
        ply < self.game.moves().len() && (is_repetition || self.counts[ply].claim(draws).is_some())
    }

    /// The first pass. It goes on after the budget has ended, but only for as long as a real game could need.
    pub fn search_all_in_any_case(&mut self, nodes: u64) -> bool {
        let (mut overtime, mut is_unsettled) = (JumpBudget::for_overtime(), false);
        for ply in (0..self.found.len()).rev() {
            let jump_budget = if self.is_late() {
                &mut overtime
            } else {
                &mut JumpBudget::unlimited()
            };
            match self.game.positions()[ply].legal_moves_within(jump_budget) {
                Ok(legal) if jump_budget.spend(self.search.take_jumps()) => {
                    is_unsettled |= self.search_among(legal, ply, nodes);
                }
                _ => {
                    self.skipped = ply + 1;
                    break;
                }
            }
        }
        is_unsettled
    }

    /// Searches each position until the budget ends, and says whether more work could change anything.
    pub fn search_all(&mut self, nodes: u64) -> bool {
        let mut is_unsettled = false;
        for ply in (0..self.found.len()).rev() {
            if self.is_late() {
                break;
            }
            is_unsettled |= self.search_one(ply, nodes);
        }
        is_unsettled
    }

    /// The same for one position.
    pub fn search_one(&mut self, ply: usize, nodes: u64) -> bool {
        let nodes = nodes.min(self.budget.left());
        self.search_among(self.game.positions()[ply].legal_moves(), ply, nodes)
    }

    fn search_among(&mut self, legal: Vec<Move>, ply: usize, nodes: u64) -> bool {
        let played = self.game.moves().get(ply).map(|played| played.raw);
        let others = legal.into_iter().filter(|other| Some(other.raw) != played);
        let mut others: Vec<RootMove> = others.map(RootMove::new).collect();
        if others.is_empty() {
            return false;
        }
        self.set_root(ply);
        self.search.budget = self.budget.part(nodes);
        self.search.make_room(self.budget.spent());
        let depth = self.search.rank(&mut others, 1, MAX_DEPTH, &mut go_on);
        self.budget.spend(self.search.budget.spent());
        if self.found[ply]
            .as_ref()
            .is_none_or(|earlier| earlier.depth <= depth as u32)
        {
            self.found[ply] = Some(self.search.analysis_of_best(&others, depth));
        }
        self.search.budget.is_exhausted()
    }

    /// The search takes any return to an earlier position for a draw, and the move that was played gets no such value. So
    /// the search is told only of the positions whose return would be their third. Where the players play on after such
    /// a return, it is told of none.
    fn set_root(&mut self, ply: usize) {
        let mut near = ply.saturating_sub(1)..self.found.len().min(ply + 2);
        let is_passed_over = near.any(|ply| self.passes_over_a_draw(ply));
        self.search
            .set_root(&self.game.positions()[..=ply], self.counts[ply]);
        let earlier = &self.occurrences[ply - usize::from(self.counts[ply].idle)..ply];
        for (index, &occurrences) in earlier.iter().enumerate() {
            if is_passed_over || occurrences + 1 < REPETITIONS {
                self.search.forget_position(index);
            }
        }
    }
}
