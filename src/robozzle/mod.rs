//! RoboZZle: a robot runs a small program, and must collect every star without leaving the tiles.
//!
//! ```
//! use tablero::Budget;
//! use tablero::robozzle::{Program, Solution, Verdict, campaign, solve};
//!
//! let level = &campaign()[0].level;
//! assert_eq!(level.run(&"_FrRrR_1".parse()?)?.verdict, Verdict::Clear);
//! let solution = solve(level, &Program::default(), Budget::unlimited())?;
//! assert!(matches!(solution, Solution::Solved { shortest: true, .. }));
//! # Ok::<(), tablero::robozzle::ProgramError>(())
//! ```

mod campaign;
mod concepts;
mod generator;
mod hint;
mod idle;
mod level;
mod link;
mod machine;
mod program;
mod puzzle;
mod rating;
mod run;
mod solver;
#[cfg(test)]
mod tests;

pub use campaign::{Stage, campaign};
pub use concepts::Concept;
use concepts::Concepts;
pub use generator::{Generated, MAX_DIFFICULTY, generate};
pub use hint::{Edit, Hint, hint};
pub use level::{Color, Level, LevelError, Limit, MAX_LIMIT, MAX_SIDE, Robot, Setup, Tile};
pub use link::{Link, LinkError};
pub use program::{Action, FUNCTIONS, Function, Instruction, MAX_SLOTS, Program, ProgramError};
pub use puzzle::Puzzle;
pub use rating::{RATING_WORK, Rating, rate, rating_features};
pub use run::{MAX_TRACE, Run, TraceEntry, Verdict};
pub use solver::{Solution, solve};
#[cfg(feature = "ops")]
pub(crate) use {
    generator::generating_work, hint::changes_for, program::slot_text, puzzle::from_board,
};
