//! The checkers operations.

mod annotations;
mod best;
mod broken_rule;
mod diagram;
mod export;
mod import;
mod play;
mod puzzles;
mod review;
mod sent_game;
mod setup;
mod tapsi;
mod variants;

pub(super) use best::best;
pub(super) use broken_rule::BrokenRule;
pub(super) use diagram::{PngDiagram, SvgDiagram, diagram_png, diagram_svg};
pub(super) use export::{MAX_EXPORT_BYTES, PdnExportReply, export};
pub(super) use import::{MAX_IMPORT_BYTES, PdnImportReply, import};
pub(super) use play::play;
pub(super) use puzzles::{puzzle, puzzles};
pub(super) use review::review;
pub(super) use tapsi::first_move;
pub(super) use variants::variants;

#[cfg(feature = "server")]
pub(crate) use {
    best::{CheckersLine, nodes_in, time_at_level},
    diagram::svg_for_side_to_move,
    puzzles::{CheckersGamePuzzle, CheckersPuzzle, DEFAULT_DIFFICULTY, check_has_puzzles},
    review::default_review_nodes,
    sent_game::CheckedGame,
};
#[cfg(feature = "matches")]
pub(crate) use {
    play::{CheckersPosition, play_of, reason_of},
    setup::{Moves, from_fen, refusal, replay},
    variants::Variant,
};

/// The most games in a file.
const MAX_GAMES: usize = 25_000;
