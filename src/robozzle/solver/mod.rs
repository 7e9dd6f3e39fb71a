//! Finds programs.
//!
//! Two searches take turns. The [`explorer`] grows a program while it runs, choosing an instruction only at a
//! moment when it would act. It deepens on length and leaves nothing out, which is what proves `shortest` and
//! `unsolvable`. The [`evolution`] changes whole programs at random, and finds those too long for the first.
//! If neither finds one soon, [`compression`] of a route is tried too.

mod body;
mod colors;
mod compression;
mod draft;
mod evolution;
mod explorer;
mod genome;
mod mutation;
mod node;
mod redundancy;
mod route;

use super::{Concept, Level, Program, ProgramError};
use crate::Budget;
#[cfg(test)]
pub(super) use compression::compress;
use explorer::Explorer;

/// What a search established.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A program that the interpreter has run, and that clears the level.
    Solved {
        /// The shortest one found.
        program: Program,
        /// The steps that it takes.
        steps: u32,
        /// Whether it is proved that none is shorter.
        shortest: bool,
    },
    /// It is proved that no program clears the level.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

/// Looks for the shortest program that clears `level` and whose functions start with those of `given`.
/// Empty slots in `given` are dropped. A unit of `budget` is one slot run.
///
/// # Errors
///
/// The level does not admit `given`: see [`Level::admits`].
pub fn solve(level: &Level, given: &Program, budget: Budget<'_>) -> Result<Solution, ProgramError> {
    level.admits(given)?;
    Ok(search(level, given, budget).solution)
}

/// A search's result, and the work that it took.
pub(super) struct Search {
    pub solution: Solution,
    /// Until the first program was found, if one was.
    pub work_to_find: Option<u64>,
    /// In all.
    pub work: u64,
}

/// As [`solve`], for a `given` program that the level admits.
pub(super) fn search(level: &Level, given: &Program, budget: Budget<'_>) -> Search {
    let mut explorer = Explorer::new(level, given, budget);
    let is_proved = level.unreachable_star().is_some() || explorer.deepen(given.length());
    Search {
        work_to_find: explorer.first_found_at,
        work: explorer.budget.spent(),
        solution: match explorer.into_best() {
            Some((program, steps)) => Solution::Solved {
                program,
                steps,
                shortest: is_proved,
            },
            None if is_proved => Solution::Unsolvable,
            None => Solution::Unknown,
        },
    }
}

/// Whether `work` is enough to prove that no program clears `level`, apart from any that use `banned`.
pub(super) fn rules_out(
    level: &Level,
    banned: Option<Concept>,
    work: u64,
    budget: &mut Budget<'_>,
) -> bool {
    let mut explorer = Explorer::exhaustive(level, &Program::default(), banned, budget.part(work));
    let is_complete = explorer.exhaust(level.slots.iter().sum()).is_some();
    budget.spend(explorer.budget.spent());
    is_complete && explorer.into_best().is_none()
}
