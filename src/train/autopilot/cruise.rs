//! Finds a quick route to a fruit that leaves the train on a tour.
//!
//! It climbs from a first route by changing one turn and driving on from there towards the fruit. A route is
//! judged by its steps and by how much the train will then hinder later routes.
//!
//! No fruit appears on the way, so the train need be on a tour only when it eats. Until then it may close
//! loops that its tail will have left.

use super::blocks::Spare;
use super::driver::{Driver, NEVER};
use super::streets::Streets;
use crate::train::picture::Tile;
use crate::train::{Game, MAX_ROUTE};
use crate::{Budget, Rng};

/// Each round steers by the lanes that open in time for a different arrival: this many quarters of the way
/// from the best route's time to that of a clear run.
const ROUNDS: [i32; 8] = [4, 0, 2, 1, 4, 0, 2, 1];
/// Routes tried in a round, unless they first use up its steps.
const ATTEMPTS: usize = 70;
const STEPS_PER_ROUND: usize = 150_000;
/// Attempts in each round that start from the engine, not from part of the best route.
const FRESH_ATTEMPTS: usize = 4;
/// One free choice in this many ignores the way to the fruit.
const RANDOM_STEP_ODDS: usize = 10;
/// Costs are in hundredths of a step.
const STEP_COST: usize = 100;
/// For each step of obstruction on an average cell.
const OBSTRUCTION_COST: usize = 115;
/// How many steps more than the best route another may take, and still be judged.
const SLACK: usize = 10;

/// The cells to enter, on a board with fruit. `None` if the train is on no tour, and no quick route
/// puts it on one.
pub(super) fn route(game: &Game, streets: &Streets, budget: &mut Budget<'_>) -> Option<Vec<usize>> {
    let Some(Spare { middle, corner }) = streets.spare else {
        return climb(game, streets, budget);
    };
    // The route is planned as if whatever is in the middle were in the corner.
    let mut folded = game.clone();
    let fold = |cell: usize| if cell == middle { corner } else { cell };
    folded.cells = game.cells.iter().copied().map(fold).collect();
    folded.picture.engine = fold(game.picture.engine);
    if std::mem::replace(&mut folded.picture.tiles[middle], Tile::Empty) == Tile::Fruit {
        folded.picture.tiles[corner] = Tile::Fruit;
    }
    let mut route = climb(&folded, streets, budget)?;
    if game.picture.tiles[corner] != Tile::Fruit && route.pop_if(|last| *last == corner).is_some() {
        route.push(middle);
    }
    Some(route)
}

fn climb(game: &Game, streets: &Streets, budget: &mut Budget<'_>) -> Option<Vec<usize>> {
    let body: Vec<usize> = game.cells.iter().rev().copied().collect();
    let tour = streets.tour_through(&body);
    let strays = match tour {
        Some(_) => 0,
        None => Vec::from_iter(0..body.len())
            .partition_point(|&first| streets.tour_through(&body[first..]).is_none()),
    };
    let driver = Driver::new(game, streets);
    let clear_run = driver.distances_to_fruit(NEVER);
    let direct = clear_run[game.picture.engine];
    let mut climb = Climb {
        streets,
        body,
        driver,
        rng: Rng::new(0),
        clear_run,
        strays,
        best: Vec::new(),
        cost: usize::MAX,
    };
    if let Some(tour) = tour {
        climb.follow(&tour);
    }
    for quarters in ROUNDS.into_iter().filter(|_| direct != NEVER) {
        climb.driver.rewind(0);
        let latest = climb.steps_to_beat() as i32;
        let guide = climb
            .driver
            .distances_to_fruit(latest - (latest - direct) * quarters / 4);
        let mut steps = 0;
        for attempt in 0..ATTEMPTS {
            let taken = climb.vary(&guide, attempt < FRESH_ATTEMPTS);
            steps += taken;
            if steps > STEPS_PER_ROUND || !budget.spend(taken as u64) {
                break;
            }
        }
    }
    Some(climb.best).filter(|route| !route.is_empty())
}

struct Climb<'a> {
    streets: &'a Streets,
    /// The train's cells at the start, engine last.
    body: Vec<usize>,
    driver: Driver<'a>,
    rng: Rng,
    /// The steps from each cell to a fruit, were the train not in the way.
    clear_run: Vec<i32>,
    /// How many wagons at the tail keep the train from being on a tour.
    strays: usize,
    /// The best route, and its cost.
    best: Vec<usize>,
    cost: usize,
}

impl Climb<'_> {
    /// Keeping to the tour reaches every cell, so there is always this route to fall back on.
    fn follow(&mut self, tour: &[usize]) {
        while !self.driver.trail.just_ate() {
            self.driver.push(tour[self.driver.trail.engine]);
        }
        self.judge();
        self.driver.rewind(0);
    }

    fn steps_to_beat(&self) -> usize {
        if self.best.is_empty() {
            self.clear_run.len()
        } else {
            self.best.len()
        }
    }

    /// Tries one route, and returns the steps that it took.
    fn vary(&mut self, guide: &[i32], afresh: bool) -> usize {
        let kept = if afresh {
            0
        } else {
            self.rng.below(self.best.len())
        };
        // The driver was left on the best route, so only the difference is driven.
        self.driver
            .rewind(kept.min(self.driver.trail.time() as usize));
        for &cell in &self.best[self.driver.trail.time() as usize..kept] {
            self.driver.push(cell);
        }
        let mut must_differ = !afresh;
        // Between equally good ways, some attempts keep to their blocks and some cross whenever they can.
        let stays_in_16 = [0, 2, 8, 14, 16][self.rng.below(5)];
        let limit = MAX_ROUTE.min(self.steps_to_beat() + SLACK) as i32;
        let steps_from = |cell: usize| {
            let is_in_time = guide[cell] < guide.len() as i32;
            if is_in_time {
                guide[cell]
            } else {
                self.clear_run[cell]
            }
        };
        while !self.driver.trail.just_ate() && self.driver.trail.time() < limit {
            let next = match self.driver.ways(steps_from) {
                [None, None] => break,
                [Some(only), None] | [None, Some(only)] => only,
                [Some(stay), Some(cross)] => {
                    let stays = if std::mem::take(&mut must_differ) {
                        self.best.get(self.driver.trail.time() as usize) != Some(&stay)
                    } else if self.rng.below(RANDOM_STEP_ODDS) == 0 {
                        self.rng.below(2) == 0
                    } else if guide[stay] == guide[cross] {
                        self.rng.below(16) < stays_in_16
                    } else {
                        guide[stay] < guide[cross]
                    };
                    if stays { stay } else { cross }
                }
            };
            self.driver.push(next);
        }
        if self.driver.trail.just_ate() {
            self.judge();
        }
        let steps = self.driver.trail.time() as usize;
        self.driver.rewind(kept);
        steps
    }

    fn judge(&mut self) {
        let trail = &self.driver.trail;
        // Later fruit is spread over fewer cells as the train grows, but each route then outlasts more obstruction.
        let spread = trail.room - trail.length as usize / 2;
        let cost = STEP_COST * trail.time() as usize
            + OBSTRUCTION_COST * self.driver.obstruction() / spread;
        if cost <= self.cost {
            let route: Vec<usize> = trail.route().collect();
            if route != self.best && self.ends_on_tour(&route) {
                (self.best, self.cost) = (route, cost);
            }
        }
    }

    fn ends_on_tour(&mut self, route: &[usize]) -> bool {
        if !self.streets.wraps {
            return self.driver.ends_on_tour(route, self.strays);
        }
        // The last step eats, so the tail moves on one cell fewer than the engine.
        let path = [&self.body, route].concat();
        self.streets
            .tour_through(&path[route.len() - 1..])
            .is_some()
    }
}
