//! Searches the moves of a game that were not played.

use crate::Budget;
use crate::draughts::search::{MAX_DEPTH, RootMove, Search, go_on};
use crate::draughts::{Analysis, Game, JumpBudget, Move};

/// Every position of a real game gets this much, however little time there is. Each later pass gets four times more.
const FIRST_PASS_NODES: u64 = 64;
const GROWTH: u64 = 4;
const MAX_NODES_PER_PLY: u64 = 20_000_000;

/// For each position of a game, the best move that was not played, if there is one.
pub(super) struct Alternatives {
    pub found: Vec<Option<Analysis>>,
    /// This many positions at the start were not searched.
    pub skipped: usize,
}

/// One search serves all positions, from the last to the first, so that what it learns of later
/// positions helps with earlier ones. It goes over the game in passes, as it has no clock.
pub(super) fn search_other_moves<'a>(
    mut search: Search<'a>,
    game: &Game,
    mut budget: Budget<'a>,
) -> Alternatives {
    let (positions, counts) = (game.positions(), game.all_counts());
    let mut found: Vec<Option<Analysis>> = vec![None; positions.len()];
    let (mut nodes, mut is_unsettled) = (FIRST_PASS_NODES, true);
    let mut overtime = JumpBudget::for_overtime();
    while is_unsettled && nodes <= MAX_NODES_PER_PLY {
        is_unsettled = false;
        for ply in (0..positions.len()).rev() {
            let is_late = budget.is_exhausted() || budget.is_stopped();
            if is_late && nodes > FIRST_PASS_NODES {
                return Alternatives { found, skipped: 0 };
            }
            let jump_budget = if is_late {
                &mut overtime
            } else {
                &mut JumpBudget::unlimited()
            };
            // The first pass goes on after the budget has ended, but only for as long as a real game could need.
            let legal = positions[ply].legal_moves_within(jump_budget);
            let Some(legal) = legal
                .ok()
                .filter(|_| jump_budget.spend(search.take_jumps()))
            else {
                return Alternatives {
                    found,
                    skipped: ply + 1,
                };
            };
            let is_played = |other: &Move| {
                game.moves()
                    .get(ply)
                    .is_some_and(|played| played.raw == other.raw)
            };
            let others = legal.into_iter().filter(|other| !is_played(other));
            let mut others: Vec<RootMove> = others.map(RootMove::new).collect();
            if others.is_empty() {
                continue;
            }
            search.set_root(&positions[..=ply], counts[ply]);
            search.budget = budget.part(nodes);
            search.make_room(budget.spent());
            let depth = search.rank(&mut others, 1, MAX_DEPTH, &mut go_on);
            is_unsettled |= search.budget.is_exhausted();
            budget.spend(search.budget.spent());
            if found[ply]
                .as_ref()
                .is_none_or(|earlier| earlier.depth <= depth as u32)
            {
                found[ply] = Some(search.analysis_of_best(&others, depth));
            }
        }
        nodes *= GROWTH;
    }
    Alternatives { found, skipped: 0 }
}
