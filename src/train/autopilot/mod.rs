//! Plans the train's route from the position alone.
//!
//! On a board with an even side the train keeps to one-way [`streets`], under a rule that always leaves a
//! tour of the whole board open to it. That is the guarantee behind `safe`, and [`cruise`] looks for a quick
//! route within it. Where the train is not on such a tour and cannot join one, [`survival`] takes over.

mod cruise;
mod driver;
mod streets;
mod survival;
mod trail;

use super::Game;
use crate::{Budget, Heading};
use streets::Streets;

/// What the autopilot would do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Steps that do not crash, ending at the first fruit if they reach one. Empty if every step is a crash.
    pub route: Vec<Heading>,
    /// Whether following this route to its end, and every later plan in turn, can never crash.
    pub safe: bool,
}

/// The route to the next fruit, or the safest steps where none can be reached safely.
///
/// The work has a fixed bound, so the same game gives the same plan unless `budget` runs out first.
pub fn plan(game: &Game, mut budget: Budget<'_>) -> Plan {
    if game.is_won() {
        return Plan {
            route: Vec::new(),
            safe: true,
        };
    }
    let size = game.picture.size;
    let cruised = Streets::new(size).and_then(|streets| cruise::route(game, &streets, &mut budget));
    let (cells, safe) =
        cruised.map_or_else(|| survival::route(game, &mut budget), |cells| (cells, true));
    let points: Vec<_> = [game.picture.engine]
        .into_iter()
        .chain(cells)
        .map(|cell| size.point(cell))
        .collect();
    Plan {
        route: points
            .windows(2)
            .filter_map(|pair| pair[0].heading_to(pair[1]))
            .collect(),
        safe,
    }
}
