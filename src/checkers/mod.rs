//! English draughts: the rules, their notations, and an opponent.
//!
//! ```
//! use tablero::Budget;
//! use tablero::checkers::{Game, Position, Strength, best_move};
//!
//! let mut game = Game::new(Position::OPENING);
//! game.play("11-15")?;
//! let reply = best_move(&game, Strength::FULL, 7, Budget::unlimited().at_most(10_000)).unwrap();
//! game.play_move(reply.best)?;
//! assert_eq!(game.moves().len(), 2);
//! # Ok::<(), tablero::checkers::MoveError>(())
//! ```

mod diagram;
#[path = "../draughts/search/mod.rs"]
mod engine;
mod fen;
mod game;
mod moves;
mod notation;
pub mod pdn;
mod position;
mod square;
pub mod tapsi;
#[cfg(test)]
mod tests;

pub use diagram::DiagramError;
pub use engine::{Analysis, Strength, best_move};
pub use fen::FenError;
pub use game::{Draw, Game, MAX_PLIES, Status};
pub use moves::Move;
pub use notation::{Fault, MoveError};
pub use position::{Piece, Position, Side};
pub use square::Square;

// For `tools/trainer`, and no part of the stable interface.
#[doc(hidden)]
pub use {engine::network, moves::MoveList};
