//! Brings a train that a person has driven onto a tour of the streets.
//!
//! Once the engine has kept to the lanes for the length of the train, all of it is on a tour. The wagons
//! are in the way at first, so each attempt starts by wandering off to somewhere with more room. Nothing is
//! eaten meanwhile, since a new fruit could appear anywhere.

use super::driver::Driver;
use super::rover::{Next, Rover};
use super::streets::Streets;
use crate::train::{Game, MAX_ROUTE};
use crate::{Budget, Heading, Rng};

/// Steps that may be tried in all, counting a flood of the board as one for each cell.
const WORK: usize = 400_000;
/// Steps that one attempt may try on the lanes, for each wagon.
const WORK_PER_WAGON: usize = 6;
/// The first attempts take to the lanes at once.
const DIRECT_ATTEMPTS: usize = 3;
const MAX_ATTEMPTS: usize = 1500;
/// The most straight runs in the wandering.
const MAX_LEGS: usize = 3;

/// The cells to enter, after which the train is on a tour.
pub(super) fn route(game: &Game, streets: &Streets, budget: &mut Budget<'_>) -> Option<Vec<usize>> {
    let mut rover = Rover::new(game, budget);
    let mut rng = Rng::new(0);
    let length = game.cells.len();
    for attempt in 0..MAX_ATTEMPTS {
        if rover.work > WORK || rover.budget.is_exhausted() {
            break;
        }
        if attempt >= DIRECT_ATTEMPTS {
            wander(&mut rover, &mut rng);
        }
        let mut driver = Driver::joining(rover.trail.clone(), streets);
        let (is_on_lanes, steps) = drive(&mut driver, length, &mut rng);
        rover.work += steps + rover.terrain.room;
        rover.budget.spend(steps as u64);
        rover.trail.rewind(0);

        let path: Vec<usize> = [game.picture.engine]
            .into_iter()
            .chain(driver.trail.route())
            .collect();
        if is_on_lanes
            && path.len() <= MAX_ROUTE
            && streets.tour_through(&path[path.len() - length..]).is_some()
        {
            return Some(path[1..].to_vec());
        }
    }
    None
}

/// Perhaps coils up for a while, which lets the tail move on, and then goes to a few places at random.
fn wander(rover: &mut Rover<'_, '_>, rng: &mut Rng) {
    let length = rover.trail.length as usize;
    if rng.below(2) == 0 {
        let until = 1 + rng.below(length) as i32;
        rover.roam(WORK_PER_WAGON * length, |rover| match rover.trail.time() {
            _ if rover.trail.just_ate() => Next::TurnBack,
            time if time < until => Next::GoOn,
            _ => Next::Stop,
        });
    }
    for _ in 0..rng.below(MAX_LEGS + 1) {
        let mut headings = Heading::ALL;
        rng.shuffle(&mut headings);
        // Near places are likelier, as a train that is hemmed in can reach no others.
        let most = 1 + rng.below(rover.terrain.room);
        let mut to_pass = rng.below(most) as i32;
        let leg = rover.flood(headings, |trail, cell| {
            to_pass -= 1;
            to_pass < 0 && !trail.fruit[cell]
        });
        leg.into_iter()
            .flatten()
            .for_each(|cell| rover.trail.push(cell));
    }
}

/// Keeps to the lanes, backing out of dead ends. Says whether it got `length` cells onto them, and the steps tried.
fn drive(driver: &mut Driver<'_>, length: usize, rng: &mut Rng) -> (bool, usize) {
    let end = driver.trail.time() as usize + length - 1;
    // Some attempts keep to their blocks, and some cross whenever they can.
    let stays_in_4 = rng.below(4);
    // Each lane that was open and not taken, and when.
    let mut untried: Vec<(usize, usize)> = Vec::new();
    for steps in 0..WORK_PER_WAGON * length {
        let time = driver.trail.time() as usize;
        if time == end {
            return (true, steps);
        }
        let mut ways = driver
            .ways(|_| 0)
            .map(|way| way.filter(|&cell| !driver.trail.fruit[cell]));
        if rng.below(4) < stays_in_4 {
            ways.reverse();
        }
        untried.extend(ways.into_iter().flatten().map(|cell| (time, cell)));
        let Some((time, cell)) = untried.pop() else {
            return (false, steps);
        };
        driver.rewind(time);
        driver.push(cell);
    }
    (false, WORK_PER_WAGON * length)
}
