//! Portable Draughts Notation: files are read as people really have them, and written as PDN 3.0.
//!
//! Reading goes from bytes to text ([`decode`]), to tokens, to a tree for each game, and then
//! replays that tree in a variant. Whatever had to be guessed or passed over is a [`Repair`].
//!
//! ```
//! use tablero::draughts::{Variant, pdn};
//!
//! let text = "[GameType \"25\"] 1. c3-d4 {The usual start.} (1. c3-b4) f6-g5 *";
//! let record = pdn::read(text, None).next().unwrap();
//! assert_eq!(record.variant, Some(Variant::Russian));
//! assert_eq!(record.annotations.variations[0].moves, ["c3-b4"]);
//! ```

mod annotate;
mod annotations;
mod encoding;
mod guess;
mod lexer;
mod numbering;
mod outcome;
mod parser;
mod read;
mod repair;
mod replay;
mod spelling;
#[cfg(feature = "server")]
mod stream;
mod tags;
#[cfg(test)]
mod tests;
mod tree;
mod write;

pub use annotations::{Annotations, Note, Variation};
pub use encoding::{Decoded, decode, decode_as};
pub use outcome::Outcome;
pub(crate) use read::read_only;
pub use read::{Record, read};
pub use repair::{Problem, ProblemKind, Repair, Warning};
pub use tags::TagError;
pub use write::{LeftOut, write};
#[cfg(feature = "server")]
pub(crate) use {encoding::encoding_named, stream::Stream};
#[cfg(feature = "ops")]
pub(crate) use {tags::check as check_tags, tags::declared_variant, write::write_within};

/// The most tags that one game may have, besides `Result`, `GameType`, `Variant` and `FEN`.
pub const MAX_TAGS: usize = 100;
/// The deepest that variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 64;
/// The most comments, marks, variations and moves in variations that one game keeps.
pub const MAX_ANNOTATIONS: usize = 20_000;
