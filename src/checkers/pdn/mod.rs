//! Portable Draughts Notation: files are read as people really have them, and written as PDN 3.0.

mod lexer;
mod read;
mod write;

#[cfg(test)]
mod tests;

use super::notation::is_dash;
pub use read::{Problem, ProblemKind, Record, decode, read};
pub use write::{TagError, write};

/// The most tags that one game may have, besides `Result`, `GameType` and `FEN`.
pub const MAX_TAGS: usize = 100;
/// The deepest that variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 64;

/// The `GameType` of English draughts.
const GAME_TYPE: &str = "21";

/// The tags that say what the game itself does.
const DERIVED_TAGS: [&str; 3] = ["Result", "GameType", "FEN"];

fn is_derived(name: &str) -> bool {
    DERIVED_TAGS
        .iter()
        .any(|derived| derived.eq_ignore_ascii_case(name))
}

/// Whether a `GameType` value names English draughts. A blank one says nothing, so it passes.
fn is_english(game_type: &str) -> bool {
    matches!(
        game_type.split(',').next().map(str::trim),
        Some(GAME_TYPE | "" | "?")
    )
}

/// How a game ended, as its file says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// `1-0`: in English draughts the first figure is Black's.
    BlackWon,
    /// `0-1`
    WhiteWon,
    /// `1/2-1/2`
    Drawn,
    /// `0-0`
    BothLost,
    /// `*`
    #[default]
    Unknown,
}

impl Outcome {
    /// Reads a result, also in the two-point scoring (`2-0`, `1-1`) that some programs write.
    pub fn parse(text: &str) -> Option<Self> {
        match text.replace(' ', "").replace(is_dash, "-").as_str() {
            "1-0" | "2-0" => Some(Self::BlackWon),
            "0-1" | "0-2" => Some(Self::WhiteWon),
            "1/2-1/2" | "½-½" | "1-1" | "1/2" => Some(Self::Drawn),
            "0-0" => Some(Self::BothLost),
            "*" | "" => Some(Self::Unknown),
            _ => None,
        }
    }

    /// As PDN writes it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::BlackWon => "1-0",
            Self::WhiteWon => "0-1",
            Self::Drawn => "1/2-1/2",
            Self::BothLost => "0-0",
            Self::Unknown => "*",
        }
    }
}
