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

use super::{Level, Program, ProgramError};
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
    if level.unreachable_star().is_some() {
        return Ok(Solution::Unsolvable);
    }
    let mut explorer = Explorer::new(level, given, budget);
    // No program shorter than this clears the level.
    let mut floor = given.length();
    while floor < explorer.ceiling() && !explorer.budget.is_exhausted() {
        floor = explorer.exhaust(floor).unwrap_or(floor);
    }
    let is_proved = floor >= explorer.ceiling();
    Ok(match explorer.into_best() {
        Some((program, steps)) => Solution::Solved {
            program,
            steps,
            shortest: is_proved,
        },
        None if is_proved => Solution::Unsolvable,
        None => Solution::Unknown,
    })
}
