//! A train that can be driven and backed up cheaply, for trying routes.

use crate::train::Game;
use crate::train::picture::Tile;

/// When an empty cell was last entered: long enough ago for any train to have left it.
pub(super) const LONG_AGO: i32 = -1_000_000;
/// When a wall was entered, so that it is never free.
const FAR_AHEAD: i32 = -LONG_AGO;

/// Keeps the time at which the engine last entered each cell, so nothing need be done about the tail.
/// Time is 0 at the start and counts steps.
#[derive(Clone)]
pub(super) struct Trail {
    pub entered: Vec<i32>,
    pub fruit: Vec<bool>,
    pub length: i32,
    /// The cells that are not walls.
    pub room: usize,
    pub engine: usize,
    steps: Vec<Undo>,
}

#[derive(Clone)]
struct Undo {
    from: usize,
    to: usize,
    entered: i32,
    ate: bool,
}

impl Trail {
    pub fn new(game: &Game) -> Self {
        let last_entered = |&tile: &Tile| {
            if tile == Tile::Wall {
                FAR_AHEAD
            } else {
                LONG_AGO
            }
        };
        let mut entered: Vec<i32> = game.picture.tiles.iter().map(last_entered).collect();
        for (age, &cell) in (0..).zip(&game.cells) {
            entered[cell] = -age;
        }
        let fruit = game
            .picture
            .tiles
            .iter()
            .map(|&tile| tile == Tile::Fruit)
            .collect();
        Self {
            entered,
            fruit,
            length: game.cells.len() as i32,
            room: game.picture.terrain.room,
            engine: game.picture.engine,
            steps: Vec::new(),
        }
    }

    #[inline]
    pub fn time(&self) -> i32 {
        self.steps.len() as i32
    }

    /// The earliest time at which a step into `cell` can begin, if the train does not grow.
    #[inline]
    pub fn clears_at(&self, cell: usize) -> i32 {
        self.entered[cell] + self.length
    }

    #[inline]
    pub fn is_free(&self, cell: usize) -> bool {
        self.clears_at(cell) <= self.time()
    }

    pub fn is_full(&self) -> bool {
        self.length as usize == self.room
    }

    #[inline]
    pub fn just_ate(&self) -> bool {
        self.steps.last().is_some_and(|step| step.ate)
    }

    /// The cells entered so far.
    pub fn route(&self) -> impl Iterator<Item = usize> {
        self.route_from(0)
    }

    pub fn route_from(&self, time: usize) -> impl Iterator<Item = usize> {
        self.steps[time..].iter().map(|step| step.to)
    }

    #[inline]
    pub fn push(&mut self, to: usize) {
        let ate = std::mem::take(&mut self.fruit[to]);
        self.steps.push(Undo {
            from: self.engine,
            to,
            entered: self.entered[to],
            ate,
        });
        (self.engine, self.entered[to]) = (to, self.time());
        self.length += i32::from(ate);
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(Undo {
            from,
            to,
            entered,
            ate,
        }) = self.steps.pop()
        {
            (self.engine, self.entered[to], self.fruit[to]) = (from, entered, ate);
            self.length -= i32::from(ate);
        }
    }

    pub fn rewind(&mut self, time: i32) {
        while self.time() > time {
            self.pop();
        }
    }
}
