//! The RoboZZle routes.

mod level;
mod program;
mod run;
mod solve;

use utoipa_axum::routes;

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(run::run)).routes(routes!(solve::solve)).routes(routes!(level::levels))
}
