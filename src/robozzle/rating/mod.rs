//! Estimates how hard people find a level, with a linear model that was fitted to robozzle.com's votes.

mod features;
#[cfg(test)]
mod tests;

use super::solver::{Search, search};
use super::{Concept, Concepts, Level, Program, Solution};
use crate::Budget;
use features::{FEATURES, WEIGHTS, features};

/// The work that the model was fitted with. It takes about a second.
pub const RATING_WORK: u64 = 125_000_000;
const EASIEST: f64 = 1.0;
const HARDEST: f64 = 5.0;

/// What [`rate`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// From 1 to 5, on the scale of robozzle.com's votes. A level with no solution gets 5.
    pub difficulty: f64,
    /// What the solver established.
    pub solution: Solution,
    /// The concepts that every solution is proved to use.
    pub needs: Vec<Concept>,
}

/// Solves `level`, and estimates its difficulty from that and from its tiles.
///
/// ```
/// use tablero::Budget;
/// use tablero::robozzle::{Concept, RATING_WORK, campaign, rate};
///
/// let rating = rate(&campaign()[3].level, Budget::unlimited().at_most(RATING_WORK));
/// assert!(rating.difficulty < 2.0);
/// assert_eq!(rating.needs, [Concept::Loop, Concept::Conditions]);
/// ```
pub fn rate(level: &Level, mut budget: Budget<'_>) -> Rating {
    let work = budget.left();
    let search = search(level, &Program::default(), budget.part(search_share(work)));
    let needs = needs(level, &search, work, &mut budget);
    Rating {
        difficulty: difficulty(level, &search),
        solution: search.solution,
        needs: needs.iter().collect(),
    }
}

/// The part of a rating's work that the solver may use.
fn search_share(work: u64) -> u64 {
    work / 5 * 4
}

/// The proofs share what `search` has left of `work`.
pub(super) fn needs(
    level: &Level,
    search: &Search,
    work: u64,
    budget: &mut Budget<'_>,
) -> Concepts {
    let candidates = match &search.solution {
        Solution::Solved { program, .. } => Concepts::used_by(program, level),
        Solution::Unsolvable => Concepts::default(),
        // Ruling out every program without a stack is as hard as the search that has just failed.
        Solution::Unknown => Concept::ALL
            .into_iter()
            .filter(|&concept| concept != Concept::Stack)
            .collect(),
    };
    let share = work.saturating_sub(search.work) / Concept::ALL.len() as u64;
    candidates.needed_by(level, share, budget)
}

/// To two decimal places.
pub(super) fn difficulty(level: &Level, search: &Search) -> f64 {
    if search.solution == Solution::Unsolvable {
        return HARDEST;
    }
    let terms = features(level, search).into_iter().zip(WEIGHTS);
    let estimate: f64 = terms.map(|(feature, weight)| feature * weight).sum();
    (estimate.clamp(EASIEST, HARDEST) * 100.0).round() / 100.0
}

/// For the tool that fits the weights. It is not part of the stable interface.
#[doc(hidden)]
pub fn rating_features(level: &Level) -> [f64; FEATURES] {
    let budget = Budget::unlimited().at_most(search_share(RATING_WORK));
    features(level, &search(level, &Program::default(), budget))
}
