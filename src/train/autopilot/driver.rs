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

    /// A train that takes to the lanes from where `trail` has brought it.
    pub fn joining(trail: Trail, streets: &'a Streets) -> Self {
        let mut touched = vec![LONG_AGO; streets.areas];
        for area in streets.junctions[trail.engine].areas {
            touched[area] = trail.time();
        }
        Self {
            streets,
            trail,
            touched,
            overwritten: Vec::new(),
        }
    }

    /// The time from which `lane` would close no loop, as the train now lies.
    ///
    /// The areas that the train touches are all joined up by it. So a lane closes a loop just when it leads to
    /// one of them, unless that is the way back through the gate by which the train left it.
    #[inline]
    fn loop_ends_at(&self, lane: &Lane) -> i32 {
        let Some(touched) = lane.joins.map(|area| self.touched[area]) else {
            return LONG_AGO;
        };
        let (from, to) = lane.twin;
        let is_way_back =
            self.trail.entered[from] == touched && self.trail.entered[to] == touched + 1;
        if is_way_back {
            LONG_AGO
        } else {
            touched + self.trail.length
        }
    }

    /// The cells that the engine may enter now. A lane may close a loop, if that will be gone when the steps
    /// that `steps_from` its cell counts have been taken too.
    #[inline]
    pub fn ways(&self, steps_from: impl Fn(usize) -> i32) -> [Option<usize>; 2] {
        let junction = &self.streets.junctions[self.trail.engine];
        let open = |lane: &Lane| {
            let is_open = self.trail.is_free(lane.to)
                && self.loop_ends_at(lane) <= self.trail.time() + steps_from(lane.to);
            is_open.then_some(lane.to)
        };
        match [open(&junction.stay), junction.cross.as_ref().and_then(open)] {
            // Both lanes close a loop. Then the loop of faces runs round the board, and cuts nothing off.
            [None, None] if self.streets.wraps && self.trail.is_free(junction.stay.to) => {
                [Some(junction.stay.to), None]
            }
            ways => ways,
        }
    }

    /// Whether `route` leaves the train on a tour, if it starts with all but its last `strays` wagons on one. This is
    /// quick, but on a board that wraps it misses some tours.
    pub fn ends_on_tour(&mut self, route: &[usize], strays: usize) -> bool {
        self.rewind(0);
        let mut loops_end = strays as i32;
        for &cell in route {
            let lane = self.streets.lane(self.trail.engine, cell);
            loops_end = loops_end.max(lane.map_or(NEVER, |lane| self.loop_ends_at(lane)));
            self.push(cell);
        }
        loops_end < route.len() as i32
    }

    #[inline]
    pub fn push(&mut self, to: usize) {
        self.trail.push(to);
        let (areas, time) = (self.streets.junctions[to].areas, self.trail.time());
        self.overwritten
            .push(areas.map(|area| std::mem::replace(&mut self.touched[area], time)));
    }

    pub fn rewind(&mut self, time: usize) {
        let kept = self.overwritten.len() - (self.trail.time() as usize - time);
        for before in self.overwritten.drain(kept..).rev() {
            let [block, face] = self.streets.junctions[self.trail.engine].areas;
            [self.touched[block], self.touched[face]] = before;
            self.trail.pop();
        }
    }

    /// The steps for which the train will still touch the block and the face of each free cell, in all. Such
    /// a cell can be reached only by going back along the train, so this measures how it hinders later routes.
    pub fn obstruction(&self) -> usize {
        let left_by = self.trail.time() - self.trail.length;
        let mut obstruction = 0;
        for (junction, &entered) in self.streets.junctions.iter().zip(&self.trail.entered) {
            if entered <= left_by {
                let [block, face] = junction
                    .areas
                    .map(|area| (self.touched[area] - left_by).max(0));
                obstruction += (block + face) as usize;
            }
        }
        obstruction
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
                        let deadline = deadline.max(distances[cell] + 1);
                        self.trail.clears_at(lane.to) + distances[cell] < deadline
                            && self.loop_ends_at(lane) < deadline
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
