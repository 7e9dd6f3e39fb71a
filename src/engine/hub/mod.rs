//! The text of the Hub protocol, version 2, through which GUIs and bots talk to a draughts engine.
//!
//! This module only reads and writes. `cli::hub` holds the conversation.

mod command;
mod line;
mod notation;

pub use command::{Command, Limits, Mode};
pub use notation::{Notation, Numbering};

/// What is wrong with a line from the GUI.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("{0}")]
pub struct HubError(pub String);
