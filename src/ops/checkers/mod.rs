//! The checkers routes.

mod best;
mod pdn;
mod play;
mod setup;
mod tapsi;

use utoipa_axum::routes;

use super::Routes;
use super::wire::Play;
use crate::checkers::Square;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(tapsi::first_move))
        .routes(routes!(play::play))
        .routes(routes!(best::best))
        .routes(routes!(pdn::import))
        .routes(routes!(pdn::export))
}

fn play_between(from: Square, to: Square) -> Play {
    Play::on_grid(from.point(), to.point(), Square::BOARD_WIDTH)
}
