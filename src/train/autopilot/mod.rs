//! Plans the train's route from the position alone.
//!
//! The train keeps to one-way [`streets`], under a rule that always leaves a tour of the board open to it.
//! That is the guarantee behind `safe`, and [`cruise`] looks for a quick route within it. A train that is on
//! no tour tries to [`rejoin`] one. Failing that, a small board is solved by [`exact`] search, and on any other
//! [`survival`] takes over.
//!
//! Every plan eats a fruit, ends on a tour or ends in a dead end, so following them cannot go on for ever.

mod blocks;
mod cruise;
mod driver;
mod exact;
mod rejoin;
mod rover;
mod streets;
mod survival;
mod trail;

use super::{Game, MAX_ROUTE};
use crate::{Budget, Heading};
use streets::Streets;

/// What the autopilot would do next.
///
/// ```
/// use tablero::Budget;
/// use tablero::train::{Game, plan};
///
/// let mut game = Game::new(4, 4, 1)?;
/// while !game.is_won() {
///     let next = plan(&game, Budget::unlimited());
///     assert!(next.safe);
///     game.follow(&next.route);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Steps that do not crash, ending at the first fruit if they reach one. Empty if every step is a crash, or
    /// the train is stuck.
    pub route: Vec<Heading>,
    /// Whether following this route to its end, and every later plan in turn, can never crash.
    pub safe: bool,
    /// Whether the train could only circle: it can go on for ever, but sees no fruit that it could survive.
    pub stuck: bool,
}

/// The route to the next fruit, or the longest way to a crash that cannot be avoided.
///
/// The work has a fixed bound, so the same game gives the same plan unless `budget` runs out first.
pub fn plan(game: &Game, mut budget: Budget<'_>) -> Plan {
    let (terrain, budget) = (&game.picture.terrain, &mut budget);
    let streets = Streets::new(terrain);
    // A tour that misses one cell proves nothing, so a certain win is better.
    let (on_tour, cells) = match &streets {
        _ if game.is_won() => (true, Some(Vec::new())),
        Some(streets) if streets.spare.is_none() => {
            let toured = by_streets(game, streets, budget);
            (
                toured.is_some(),
                toured.or_else(|| exact::route(game, budget)),
            )
        }
        Some(streets) => (
            false,
            exact::route(game, budget).or_else(|| by_streets(game, streets, budget)),
        ),
        None => (false, exact::route(game, budget)),
    };
    let Some(cells) = cells.or_else(|| survival::route(game, budget)) else {
        return Plan {
            route: Vec::new(),
            safe: false,
            stuck: true,
        };
    };
    let fills_board =
        !cells.is_empty() && game.cells.len() + 1 == terrain.room && game.picture.has_fruit();
    Plan {
        route: headings(game, &cells),
        safe: on_tour || fills_board,
        stuck: false,
    }
}

/// A route to a fruit that leaves the train on a tour.
fn by_streets(game: &Game, streets: &Streets, budget: &mut Budget<'_>) -> Option<Vec<usize>> {
    let fills_tour = streets.spare.is_some() && game.cells.len() + 1 == game.picture.terrain.room;
    if fills_tour || !game.picture.has_fruit() {
        return None;
    }
    cruise::route(game, streets, budget).or_else(|| {
        let mut route = rejoin::route(game, streets, budget)?;
        let mut joined = game.clone();
        joined.follow(&headings(game, &route));
        let onward = cruise::route(&joined, streets, budget)?;
        if route.len() + onward.len() <= MAX_ROUTE {
            route.extend(onward);
        }
        Some(route)
    })
}

fn headings(game: &Game, cells: &[usize]) -> Vec<Heading> {
    let terrain = &game.picture.terrain;
    let from = [&game.picture.engine].into_iter().chain(cells);
    from.zip(cells)
        .filter_map(|(&from, &to)| terrain.heading_between(from, to))
        .collect()
}
