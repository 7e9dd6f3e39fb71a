//! The RoboZZle operations.

mod level;
mod program;
mod run;
mod solve;

pub(super) use level::levels;
pub(super) use run::run;
pub(super) use solve::solve;
