//! What the draughts engine needs from a host: threads, the real clock, and table files.

pub mod hub;
mod table_builder;
mod table_check;
mod table_folder;
mod threads;
mod time;

pub use table_builder::{BuildError, BuildPlan};
pub use table_check::Coverage;
pub use table_folder::{BadFile, MAX_OPEN_TABLES, TableFolder};
pub use threads::{ScopedThreads, cores};
pub use time::{TimeLimit, TimeManager};
