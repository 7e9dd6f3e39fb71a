//! A train on the streets, which knows which lanes keep a tour open to it.

use super::streets::{Lane, Streets};
use super::trail::{LONG_AGO, Trail};
use crate::train::Game;

/// More than any number of steps.
pub(super) const NEVER: i32 = 1_000_000;

pub(super) struct Driver<'a> {
    streets: &'a Streets,
    pub trail: Trail,
    /// When the engine last touched each block and face.
    touched: Vec<i32>,
    /// What each step overwrote in `touched`.
    overwritten: Vec<[i32; 2]>,
}

impl<'a> Driver<'a> {
    pub fn new(game: &Game, streets: &'a Streets) -> Self {
        let trail = Trail::new(game);
        let mut touched = vec![LONG_AGO; streets.areas];
        for &cell in game.cells.iter().rev() {
            for area in streets.junctions[cell].areas {
                touched[area] = trail.entered[cell];
            }
        }
        Self {
            streets,
            trail,
            touched,
            overwritten: Vec::new(),
        }
    }

    /// The earliest time at which `lane` can be taken, as the train now lies.
    ///
    /// The areas that the train touches are all joined up by it. So a lane closes a loop just when it leads to
    /// one of them through a gate that the train is not already using.
    #[inline]
    fn opens_at(&self, lane: &Lane) -> i32 {
        let trail = &self.trail;
        let (from, to) = lane.twin;
        let uses_gate = trail.entered[to] == trail.entered[from] + 1 && !trail.is_free(from);
        let area_clears = lane
            .joins
            .filter(|_| !uses_gate)
            .map_or(LONG_AGO, |area| self.touched[area] + trail.length);
        trail.clears_at(lane.to).max(area_clears)
    }

    /// The cells that the engine may enter now. A train that is on a tour always has one.
    #[inline]
    pub fn ways(&self) -> [Option<usize>; 2] {
        let junction = &self.streets.junctions[self.trail.engine];
        let open = |lane: &Lane| (self.opens_at(lane) <= self.trail.time()).then_some(lane.to);
        [open(&junction.stay), junction.cross.as_ref().and_then(open)]
    }

    #[inline]
    pub fn push(&mut self, to: usize) {
        self.trail.push(to);
        let (areas, time) = (self.streets.junctions[to].areas, self.trail.time());
        self.overwritten
            .push(areas.map(|area| std::mem::replace(&mut self.touched[area], time)));
    }

    pub fn rewind(&mut self, time: usize) {
        for before in self.overwritten.drain(time..).rev() {
            let [block, face] = self.streets.junctions[self.trail.engine].areas;
            [self.touched[block], self.touched[face]] = before;
            self.trail.pop();
        }
    }

    /// How many steps each cell is from a fruit, by lanes that open in time to arrive by `deadline`.
    /// Cells with no such way get a higher figure than any that have one.
    pub fn distances_to_fruit(&self, deadline: i32) -> Vec<i32> {
        let fruit = &self.trail.fruit;
        let mut distances: Vec<i32> = fruit
            .iter()
            .map(|&is_fruit| if is_fruit { 0 } else { NEVER })
            .collect();
        let mut queue: Vec<usize> = (0..fruit.len()).filter(|&cell| fruit[cell]).collect();
        for (deadline, floor) in [(deadline, 0), (NEVER, fruit.len() as i32)] {
            let mut done = 0;
            while let Some(&cell) = queue.get(done) {
                done += 1;
                for &source in self.streets.sources[cell].iter().flatten() {
                    let in_time = |lane: &Lane| {
                        self.opens_at(lane).max(0) + distances[cell]
                            < deadline.max(distances[cell] + 1)
                    };
                    if distances[source] == NEVER
                        && self.streets.lane(source, cell).is_some_and(in_time)
                    {
                        distances[source] =
                            distances[cell] + 1 + if distances[cell] < floor { floor } else { 0 };
                        queue.push(source);
                    }
                }
            }
        }
        distances
    }
}
