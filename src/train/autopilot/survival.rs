//! For a train that is on no tour: take a fruit if there is a way out afterwards, and with no way out
//! at all, last as long as possible.
//!
//! A way out is a route into a cell that the train itself has just left. From there it can follow its own
//! track for ever.

use super::rover::{Next, Rover};
use super::trail::Trail;
use crate::train::{Game, MAX_ROUTE};
use crate::{Budget, Heading};

// These bound the time of a plan. They are round figures that keep the slowest plan of the `strewn` run in
// `benches/autopilot.rs` near 60 ms.

/// Steps that each stage may try, counting a flood of the board as one for each cell.
const STAGE_WORK: usize = 300_000;
/// Steps that may be tried in looking for a way out after one fruit.
const WAY_OUT_WORK: usize = 4000;
/// Shortest routes differ by which heading is tried first: each of the four, clockwise and then anticlockwise.
const HEADING_ORDERS: usize = 8;
/// How many of the nearest fruit may be passed over, as each may be the bait in a dead end.
const MAX_FRUIT_PASSED: usize = 4;
/// Winding routes are tried up to this length, then up to lengths that grow by the factor.
const FIRST_HORIZON: i32 = 8;
const HORIZON_GROWTH: i32 = 4;
const WORK_PER_HORIZON: usize = STAGE_WORK / 4;

/// The cells to enter, or `None` if the train could only circle.
pub(super) fn route(game: &Game, budget: &mut Budget<'_>) -> Option<Vec<usize>> {
    let mut rover = Rover::new(game, budget);
    let has_fruit = rover.trail.fruit.contains(&true);
    if has_fruit && (rover.dash_for_fruit() || rover.roam_for_fruit()) {
        return Some(rover.trail.route().collect());
    }
    let (mut route, has_way_out) = rover.longest_route();
    match route.iter().position(|&cell| rover.trail.fruit[cell]) {
        // A new fruit may appear anywhere, so nothing after a meal can be counted on.
        Some(meal) => route.truncate(meal + 1),
        None if has_way_out => return None,
        None => {}
    }
    Some(route)
}

impl Rover<'_, '_> {
    /// Tries shortest routes. On success the trail is left at the fruit.
    fn dash_for_fruit(&mut self) -> bool {
        let mut headings = Heading::ALL;
        for attempt in 0..HEADING_ORDERS + MAX_FRUIT_PASSED {
            headings.rotate_left(1);
            if attempt == Heading::ALL.len() {
                headings.reverse();
            }
            let to_pass = (attempt + 1).saturating_sub(HEADING_ORDERS);
            let mut met = 0;
            let is_goal = |trail: &Trail, cell: usize| {
                met += usize::from(trail.fruit[cell]);
                met > to_pass
            };
            for cell in self.flood(headings, is_goal).unwrap_or_default() {
                self.trail.push(cell);
            }
            if self.trail.just_ate() && self.has_way_out() {
                return true;
            }
            self.trail.rewind(0);
        }
        false
    }

    /// Tries winding routes, which give the tail time to move. On success the trail is left at the fruit.
    fn roam_for_fruit(&mut self) -> bool {
        // Depth first, a route that is too long to be of use would take all the work.
        let mut horizon = FIRST_HORIZON;
        let longest = MAX_ROUTE.min(2 * self.terrain.room) as i32;
        while horizon < HORIZON_GROWTH * longest {
            let limit = horizon.min(longest);
            let found = self.roam(WORK_PER_HORIZON, |rover| {
                if rover.trail.just_ate() {
                    if rover.has_way_out() {
                        Next::Stop
                    } else {
                        Next::TurnBack
                    }
                } else if rover.trail.time() < limit {
                    Next::GoOn
                } else {
                    Next::TurnBack
                }
            });
            if found {
                return true;
            }
            horizon *= HORIZON_GROWTH;
        }
        false
    }

    fn has_way_out(&mut self) -> bool {
        let time = self.trail.time();
        let found = self.trail.is_full() || self.find_way_out(WAY_OUT_WORK, |_| {});
        self.trail.rewind(time);
        found
    }

    /// A way out if one is found, or else the longest route to a dead end.
    fn longest_route(&mut self) -> (Vec<usize>, bool) {
        let (mut longest, mut shared, terrain) = (Vec::new(), 0, self.terrain);
        let has_way_out = self.find_way_out(STAGE_WORK, |trail| {
            // Only the part that differs is copied, or a long route would take quadratic time.
            let time = trail.time() as usize;
            shared = (time - 1).min(shared);
            // Only a dead end counts, so that following these routes cannot go on for ever.
            if time > longest.len()
                && !terrain
                    .neighbours(trail.engine)
                    .any(|cell| trail.is_free(cell))
            {
                longest.truncate(shared);
                longest.extend(trail.route_from(shared));
                shared = time;
            }
        });
        let route = if has_way_out {
            self.trail.route().collect()
        } else {
            longest
        };
        self.trail.rewind(0);
        (route, has_way_out)
    }

    /// On success the trail is left at the end of the way out, or filling the board.
    fn find_way_out(&mut self, work: usize, mut on_step: impl FnMut(&Trail)) -> bool {
        if let Some(route) = self.flood(Heading::ALL, |trail, cell| !trail.is_free(cell)) {
            route.into_iter().for_each(|cell| self.trail.push(cell));
            return true;
        }
        let was_train: Vec<bool> = (0..self.terrain.size.area())
            .map(|cell| !self.trail.is_free(cell))
            .collect();
        self.roam(work, |rover| {
            on_step(&rover.trail);
            if was_train[rover.trail.engine] || rover.trail.is_full() {
                Next::Stop
            } else {
                Next::GoOn
            }
        })
    }
}
