//! The magic train: an engine draws wagons round a grid and grows by one for each fruit it eats.
//!
//! ```
//! use tablero::Heading;
//! use tablero::train::{Game, Outcome, Picture};
//!
//! let picture: Picture = "*·\n@o".parse()?;
//! let mut game = Game::infer(&picture).unwrap();
//! assert_eq!(game.step(Heading::Up).outcome, Outcome::Eat);
//! assert_eq!(game.picture().rows(), ["@·", "oo"]);
//! # Ok::<(), tablero::train::PictureError>(())
//! ```

mod autopilot;
mod game;
mod order;
mod picture;
mod terrain;
#[cfg(test)]
mod tests;

pub use autopilot::{Plan, plan};
pub use game::{Game, OrderError};
pub use order::UnknownOrder;
pub use picture::{MAX_SIDE, Outcome, Picture, PictureError, Step};
pub use terrain::Terrain;

/// The most steps in a planned route.
pub const MAX_ROUTE: usize = 10_000;
