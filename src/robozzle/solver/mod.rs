//! Finds programs.
//!
//! A program is grown while it runs: an instruction is chosen only at a moment when it would act, so
//! everything that the search tries makes a difference. Two searches take turns over that tree. One deepens on
//! length and leaves nothing out, which is what proves `shortest` and `unsolvable`. The other follows only the
//! drafts that get furthest, and finds programs too long for the first.

mod beam;
mod draft;
mod explorer;
mod machine;
mod redundancy;

use super::{Level, Program, ProgramError};
use crate::Budget;
use beam::Beam;
use explorer::Explorer;

/// About how much more a pass of the exhaustive search costs than the one before. The beam is given as much
/// before that pass begins.
const PASS_GROWTH: u64 = 10;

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
    if !stars_are_reachable(level) {
        return Ok(Solution::Unsolvable);
    }
    let mut explorer = Explorer::new(level, given, budget);
    let mut beam = Beam::new(given.length());
    // No program shorter than this clears the level.
    let mut floor = given.length();
    let (mut proving, mut guessing) = (0, 0);

    while floor < explorer.ceiling() && !explorer.budget.is_exhausted() {
        let began = explorer.budget.spent();
        if guessing < proving * PASS_GROWTH && beam.can_widen() {
            beam.run(&mut explorer);
            guessing += explorer.budget.spent() - began;
        } else {
            floor = explorer.exhaust(floor).unwrap_or(floor);
            proving += explorer.budget.spent() - began;
        }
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

/// Whether the robot could step onto every star, with no program to hold it back.
fn stars_are_reachable(level: &Level) -> bool {
    let mut entered = vec![false; level.tiles.len()];
    let mut open = Vec::from_iter(level.size.index(level.start.point));
    while let Some(tile) = open.pop() {
        for next in level
            .size
            .neighbours(tile)
            .filter(|&next| level.tiles[next].is_some())
        {
            if !std::mem::replace(&mut entered[next], true) {
                open.push(next);
            }
        }
    }
    level
        .tiles
        .iter()
        .zip(entered)
        .all(|(tile, entered)| entered || !tile.is_some_and(|tile| tile.star))
}
