//! Finds a quick route to a fruit that leaves the train on a tour.
//!
//! It climbs from a first route by changing one turn and driving on from there towards the fruit. A route is
//! judged by its steps and by how compact it leaves the train, since a ragged one slows every later route.

use super::driver::{Driver, NEVER};
use super::streets::Streets;
use crate::train::{Game, MAX_ROUTE};
use crate::{Budget, Rng};

/// Each round steers by the lanes that open in time for a different arrival: this many quarters of the way
/// from the best route's time to that of a clear run.
const ROUNDS: [i32; 8] = [4, 0, 2, 1, 4, 0, 2, 1];
/// Routes tried in a round, unless they first use up its steps.
const ATTEMPTS: usize = 100;
const STEPS_PER_ROUND: usize = 150_000;
/// Attempts in each round that start from the engine, not from part of the best route.
const FRESH_ATTEMPTS: usize = 4;
/// One free choice in this many ignores the way to the fruit.
const RANDOM_STEP_ODDS: usize = 10;
/// In tenths of a step, for each cell side where the train meets empty board.
const OUTLINE_COST: usize = 4;
/// How many steps more than the best route another may take, and still be judged.
const SLACK: usize = 10;

/// The cells to enter. `None` if the train is on no tour, and no route was found that puts it on one.
pub(super) fn route(game: &Game, streets: &Streets, budget: &mut Budget<'_>) -> Option<Vec<usize>> {
    let body: Vec<usize> = game.cells.iter().rev().copied().collect();
    let tour = streets.tour_through(&body);
    let mut climb = Climb {
        driver: Driver::new(game, streets),
        rng: Rng::new(0),
        cols: game.picture.size.cols,
        fasting: if tour.is_some() { 0 } else { body.len() as i32 },
        best: None,
    };
    let direct = climb.driver.distances_to_fruit(NEVER)[game.picture.engine];
    if let Some(tour) = tour {
        climb.follow(
            &tour,
            if direct == NEVER {
                climb.cols
            } else {
                tour.len()
            },
        );
    }
    for quarters in ROUNDS.into_iter().filter(|_| direct != NEVER) {
        let (soonest, latest) = (direct.max(climb.fasting), climb.steps_to_beat() as i32);
        let guide = climb
            .driver
            .distances_to_fruit(latest - (latest - soonest) * quarters / 4);
        let mut steps = 0;
        for attempt in 0..ATTEMPTS {
            let taken = climb.vary(&guide, attempt < FRESH_ATTEMPTS);
            steps += taken;
            if steps > STEPS_PER_ROUND || !budget.spend(taken as u64) {
                break;
            }
        }
    }
    climb.best.map(|(route, _)| route)
}

struct Climb<'a> {
    driver: Driver<'a>,
    rng: Rng,
    cols: usize,
    /// A train that starts off the streets must not eat before this time, when all of it is on them.
    fasting: i32,
    /// The best route, and its cost.
    best: Option<(Vec<usize>, usize)>,
}

impl Climb<'_> {
    /// Keeping to the tour reaches every cell, so there is always this route to fall back on.
    fn follow(&mut self, tour: &[usize], steps: usize) {
        while !self.driver.trail.just_ate() && self.driver.trail.time() < steps as i32 {
            self.driver.push(tour[self.driver.trail.engine]);
        }
        self.judge();
        self.driver.rewind(0);
    }

    fn steps_to_beat(&self) -> usize {
        self.best.as_ref().map_or(
            self.driver.trail.entered.len() + self.fasting as usize,
            |(route, _)| route.len(),
        )
    }

    /// Tries one route, and returns the steps that it took.
    fn vary(&mut self, guide: &[i32], afresh: bool) -> usize {
        let mut to_avoid = None;
        if let Some((best, _)) = self.best.as_ref().filter(|_| !afresh) {
            let kept = self.rng.below(best.len());
            best[..kept].iter().for_each(|&cell| self.driver.push(cell));
            to_avoid = Some(best);
        }
        // Between equally good ways, some attempts keep to their blocks and some cross whenever they can.
        let stays_in_16 = [0, 2, 8, 14, 16][self.rng.below(5)];
        let limit = MAX_ROUTE.min(self.steps_to_beat() + SLACK) as i32;
        while !self.driver.trail.just_ate() && self.driver.trail.time() < limit {
            let (time, fruit) = (self.driver.trail.time(), &self.driver.trail.fruit);
            let next = match self
                .driver
                .ways()
                .map(|way| way.filter(|&cell| time >= self.fasting || !fruit[cell]))
            {
                [None, None] => break,
                [Some(only), None] | [None, Some(only)] => only,
                [Some(stay), Some(cross)] => {
                    let stays = match to_avoid.take() {
                        Some(best) => best.get(time as usize) != Some(&stay),
                        None if self.rng.below(RANDOM_STEP_ODDS) == 0 => self.rng.below(2) == 0,
                        None if guide[stay] == guide[cross] => self.rng.below(16) < stays_in_16,
                        None => guide[stay] < guide[cross],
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
        self.driver.rewind(0);
        steps
    }

    fn judge(&mut self) {
        let trail = &self.driver.trail;
        let cost = 10 * trail.time() as usize + OUTLINE_COST * trail.outline(self.cols);
        if self.best.as_ref().is_none_or(|&(_, least)| cost <= least) {
            self.best = Some((trail.route().collect(), cost));
        }
    }
}
