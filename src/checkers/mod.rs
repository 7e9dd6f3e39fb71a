//! English draughts alone: a thin face over [`draughts`](crate::draughts), which has every variant.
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

mod engine;
mod errors;
mod game;
mod moves;
pub mod pdn;
mod position;
mod square;
pub mod tapsi;
#[cfg(test)]
mod tests;

pub use crate::draughts::{Piece, Side, Strength};
pub use engine::{Analysis, best_move};
pub use errors::{DiagramError, Fault, FenError, MoveError};
pub use game::{Draw, Game, MAX_PLIES, Status};
pub use moves::Move;
pub use position::Position;
pub use square::Square;
