//! Datos Party: two to four players circle a board, collecting coins and stars.
//!
//! ```
//! use tablero::party::{Game, Pending, Policy, Setup};
//!
//! let mut game = Game::new(Setup::new(["Ana", "Bo"], 7))?;
//! game.roll(None)?;
//! let Pending::Move { options, .. } = game.pending() else { unreachable!() };
//! game.move_to(options[0].to)?;
//!
//! let mut resumed = Game::load(&game.save())?;
//! resumed.play_bots(&[0, 1], Policy::Smart);
//! assert!(matches!(resumed.pending(), Pending::Over { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A seed must give the same game in every release, so the order of draws from the random source is part of
//! the format. The files in `tests/fixtures` pin it.

mod actions;
mod board;
mod bot;
mod contest;
mod deck;
mod event;
mod game;
#[cfg(feature = "matches")]
mod hosting;
mod layout;
mod minigame;
mod phrases;
mod routes;
mod rules;
mod save;
mod scoring;
#[cfg(test)]
mod tests;
mod turn;

pub use actions::ActionError;
pub use board::{Board, Cell, Kind};
pub use bot::Policy;
pub use deck::Card;
pub use event::Event;
pub use game::{Game, MAX_NAME_CHARS, MAX_ROUNDS, Pending, Player, Setup, SetupError, Standing};
pub use layout::{Colors, Layout, LayoutError, MAX_CELLS, Phase, PhaseFault, Shape};
pub use minigame::{Minigame, Prompt, Secret};
pub use phrases::{MAX_PHRASE_CHARS, MAX_PHRASES};
pub use routes::{Destination, Dice};
pub use rules::Rules;
pub use save::LoadError;

/// A player's place in the turn order, from 0.
pub type Seat = usize;
/// A cell's number, from 0 across the phases in order.
pub type CellId = usize;
