//! The checkers operations.

mod best;
mod pdn;
mod play;
mod setup;
mod tapsi;

pub(super) use best::best;
pub(super) use pdn::{MAX_EXPORT_BYTES, MAX_IMPORT_BYTES, export, import};
pub(super) use play::play;
pub(super) use tapsi::first_move;

use super::wire::Play;
use crate::checkers::Square;

fn play_between(from: Square, to: Square) -> Play {
    Play::on_grid(from.point(), to.point(), Square::BOARD_WIDTH)
}
