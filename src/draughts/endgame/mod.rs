//! Endgame tables: the exact result of every position with few pieces, ignoring claims of a draw.
//!
//! There is a table for each [`Slice`] of material. A *small* table gives the plies to the end of the game. A *large*
//! one, with one piece more, gives the result and enough to make progress. The [`Solver`] works them out, and
//! [`EndgameTables`] reads them. Nothing here is part of the stable interface.

mod entry;
mod file;
mod group;
mod index;
mod lookup;
mod slice;
mod solver;
mod tables;
#[cfg(test)]
pub(super) mod tests;

pub use entry::TooLong;
pub use file::{BLOCK_ENTRIES, Source, Table, pack_block, table_file};
pub use index::table_length;
pub use slice::{Slice, Unsupported, max_pieces, max_pieces_with_plies};
pub use solver::{Finished, Solver};
pub use tables::{BUILT_IN_PIECES, BUILT_IN_VARIANTS, EndgameTables, Exact};

pub(super) use tables::TableMove;
