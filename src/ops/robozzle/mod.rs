//! The RoboZZle operations.

mod generate;
mod grade;
mod hint;
mod level;
mod program;
mod rate;
mod run;
mod solve;
mod task;

pub(super) use generate::generate;
pub(super) use grade::grade;
pub(super) use hint::hint;
pub(super) use level::levels;
pub(super) use rate::rate;
pub(super) use run::run;
pub(super) use solve::solve;

#[cfg(feature = "matches")]
pub(crate) use {
    level::{LevelId, LevelInput, SitePuzzle, TileLevel},
    program::{FunctionSchema, ProgramForm, read_program},
    task::{TaskFields, missing_program, read_link},
};
