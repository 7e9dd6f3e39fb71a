//! The figures that an estimate is made from, and their weights.
//!
//! The weights were fitted to the votes of robozzle.com's users, by `benches/robozzle_levels.rs`. Fit them again
//! after a change to the solver or to a feature.

use crate::robozzle::solver::Search;
use crate::robozzle::{Action, Color, Concept, Concepts, Level, Program, Solution};

/// How many there are.
pub const FEATURES: usize = 13;
/// In the order of [`features`].
pub(super) const WEIGHTS: [f64; FEATURES] = [
    -0.072, 0.060, -0.501, 0.237, 0.032, 0.119, 0.184, -0.579, -0.262, 0.200, 0.060, 0.252, 0.673,
];

/// Up to about this much work, what is hard for the solver is hard for people too.
const LITTLE_WORK: u64 = 100_000;

pub(super) fn features(level: &Level, search: &Search) -> [f64; FEATURES] {
    let tiles = || level.tiles.iter().flatten();
    let by_color = Color::ALL.map(|color| tiles().filter(|tile| tile.color == color).count());
    let commonest_color = share(by_color.into_iter().fold(0, usize::max), tiles().count());
    // Paint is then the robot's memory.
    let may_paint_spare_color = !level.paints.is_empty() && by_color.contains(&0);
    let slots: usize = level.slots.iter().sum();
    let work = search
        .work_to_find
        .unwrap_or(search.work)
        .min(super::search_share(super::RATING_WORK));
    let (solution, unsolved_slots) = match &search.solution {
        Solution::Solved { program, .. } => (SolutionFeatures::of(program, level), 0),
        _ => (SolutionFeatures::default(), slots),
    };
    [
        1.0,
        bits(slots as u64),
        commonest_color,
        may_paint_spare_color.into(),
        bits(work),
        bits(work.min(LITTLE_WORK)),
        bits(unsolved_slots as u64),
        solution.spare_slots,
        solution.uses.contains(Concept::Functions).into(),
        solution.uses.contains(Concept::Stack).into(),
        bits(solution.returns as u64),
        solution.has_conditional_move.into(),
        solution.steps_in_place,
    ]
}

#[derive(Default)]
struct SolutionFeatures {
    /// As a share of the level's.
    spare_slots: f64,
    uses: Concepts,
    /// How often the run goes on after a call.
    returns: usize,
    has_conditional_move: bool,
    /// The share of the steps that are turns or paints.
    steps_in_place: f64,
}

impl SolutionFeatures {
    fn of(program: &Program, level: &Level) -> Self {
        let trace = level
            .run_traced(program)
            .map(|run| run.trace)
            .unwrap_or_default();
        let steps = || {
            trace
                .iter()
                .filter(|entry| !matches!(entry.action, Action::Call(_)))
        };
        let in_place = steps().filter(|entry| entry.action != Action::Forward);
        Self {
            spare_slots: 1.0 - share(program.length(), level.slots.iter().sum()),
            uses: Concepts::used_in(program, &trace),
            returns: trace
                .windows(2)
                .filter(|pair| pair[1].depth < pair[0].depth)
                .count(),
            has_conditional_move: program
                .instructions()
                .any(|held| held.action == Action::Forward && held.condition.is_some()),
            steps_in_place: share(in_place.count(), steps().count()),
        }
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// A logarithmic scale that starts at 0.
fn bits(count: u64) -> f64 {
    (count as f64 + 1.0).log2()
}
