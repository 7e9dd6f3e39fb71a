//! Sixteen kinds of draughts: their rules, their notations, and an opponent.
//!
//! ```
//! use tablero::draughts::{Game, Variant};
//!
//! let mut game = Game::new(Variant::Russian.opening());
//! game.play("c3-d4")?;
//! game.play("f6-e5")?;
//! let legal = game.position().legal_moves();
//! assert_eq!(legal[0].to_string(), "d4xf6");
//! # Ok::<(), tablero::draughts::MoveError>(())
//! ```

mod diagnosis;
mod diagram;
mod draws;
#[doc(hidden)]
pub mod endgame;
mod envelope;
mod fault;
mod fen;
#[doc(hidden)]
pub mod files;
mod game;
mod generate;
mod geometry;
mod moves;
mod notation;
pub mod pdn;
mod piece;
mod position;
#[cfg(feature = "ops")]
pub(crate) mod puzzles;
mod review;
mod rules;
mod scan;
mod search;
mod square;
#[cfg(test)]
mod tests;
mod variants;

pub use diagram::DiagramError;
pub use draws::Draw;
pub use fault::{Fault, MoveError};
pub use fen::FenError;
pub use game::{Game, MAX_PLIES, Status, Win};
pub use generate::TooComplex;
pub use moves::Move;
pub use piece::{Piece, Side};
pub use position::Position;
pub use review::{Review, ReviewedMove, Verdict, review};
pub use rules::Precedence;
pub use search::{Analysis, Engine, Proof, Strength, best_lines, best_move};
pub use square::{Notation, Square};
pub use variants::{UnknownVariant, Variant};

pub(crate) use generate::JumpBudget;
#[cfg(feature = "ops")]
pub(crate) use notation::{Path, read_path};
// These are for the hosts and tools in this repository. They are not part of the stable interface.
#[doc(hidden)]
pub use {
    envelope::FileError,
    moves::RawMove,
    search::{Findings, Knowledge, OneThread, Request, TableSource, Task, Threads, training},
};
