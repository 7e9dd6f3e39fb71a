//! The games that can be hosted. To add one, write a file that implements [`Hosted`] and has a [`Kind`], and list it here.

mod checkers;
mod document;
mod hosted;
mod party;
mod race;

pub use document::add_games_to;
pub(super) use document::{Schemas, field_names};
pub(super) use hosted::{
    ActionKind, Effect, Hosted, Kind, Lateness, Leaving, NewGame, Showing, Start, When, needed,
};

pub(super) static GAMES: &[&Kind] = &[&checkers::KIND, &party::KIND, &race::KIND];

pub(super) fn find(name: &str) -> Option<&'static Kind> {
    GAMES.iter().copied().find(|kind| kind.name == name)
}
