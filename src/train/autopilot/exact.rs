//! Solves small boards outright: finds a meal after which the train wins wherever fruit appears.

use std::collections::{HashMap, HashSet};

use crate::train::picture::Tile;
use crate::train::{Game, Terrain};
use crate::{Budget, Heading};

/// A whole position then fits 64 bits.
const MAX_CELLS: usize = 20;
/// Bounds the time of a plan. Only boards strewn with fruit come near it.
const MAX_WORK: u64 = 1_500_000;

/// A set of cells, a bit for each.
type Cells = u32;

/// The cells to enter, up to the next fruit. `None` if the board is too large or a win is not certain.
pub(super) fn route(game: &Game, budget: &Budget<'_>) -> Option<Vec<usize>> {
    let terrain = &game.picture.terrain;
    if terrain.room > MAX_CELLS {
        return None;
    }
    // The solver numbers the cells without the walls.
    let cells: Vec<usize> = terrain.cells().collect();
    let number = |cell: usize| cells.binary_search(&cell).ok();
    let body: Vec<usize> = game.cells.iter().rev().copied().collect();
    let mut train = Train::at(number(body[0])?);
    for pair in body.windows(2) {
        train = train.grown(terrain.heading_between(pair[0], pair[1])?, number(pair[1])?);
    }
    let fruit = (0..cells.len())
        .filter(|&number| game.picture.tiles[cells[number]] == Tile::Fruit)
        .map(|number| 1 << number)
        .sum();
    let route = Solver::new(terrain, number, budget.part(MAX_WORK)).winning_route(train, fruit)?;
    Some(route.into_iter().map(|number| cells[number]).collect())
}

#[derive(Clone, Copy)]
struct Train {
    engine: usize,
    last_wagon: usize,
    cells: Cells,
    /// Two bits for the heading of each step that the train still covers, the latest lowest, under a leading 1.
    steps: u64,
}

impl Train {
    fn at(cell: usize) -> Self {
        Self {
            engine: cell,
            last_wagon: cell,
            cells: 1 << cell,
            steps: 1,
        }
    }

    fn grown(self, heading: Heading, engine: usize) -> Self {
        Self {
            engine,
            cells: self.cells | 1 << engine,
            steps: self.steps << 2 | heading as u64,
            ..self
        }
    }

    fn without_last_wagon(self, neighbours: &[[Option<usize>; 4]]) -> Self {
        let oldest = self.steps.ilog2() - 2;
        let next = neighbours[self.last_wagon][(self.steps >> oldest & 3) as usize];
        Self {
            last_wagon: next.unwrap_or(self.engine),
            cells: self.cells & !(1 << self.last_wagon),
            steps: self.steps & ((1 << oldest) - 1) | 1 << oldest,
            ..self
        }
    }

    fn key(self, fruit: Cells) -> u64 {
        (self.steps << 5 | self.engine as u64) << MAX_CELLS | u64::from(fruit)
    }
}

struct Solver<'a> {
    /// By cell and heading.
    neighbours: Vec<[Option<usize>; 4]>,
    board: Cells,
    may_have_tour: bool,
    /// Whether a position is a certain win.
    results: HashMap<u64, bool>,
    /// Whether free cells can all be toured, from one cell to another.
    tours: HashMap<(Cells, u8, u8), bool>,
    budget: Budget<'a>,
}

impl<'a> Solver<'a> {
    fn new(terrain: &Terrain, number: impl Fn(usize) -> Option<usize>, budget: Budget<'a>) -> Self {
        let around = |cell| Heading::ALL.map(|heading| number(terrain.neighbour(cell, heading)?));
        Self {
            neighbours: terrain.cells().map(around).collect(),
            board: (1 << terrain.room) - 1,
            may_have_tour: terrain.wraps || terrain.room.is_multiple_of(2),
            results: HashMap::new(),
            tours: HashMap::new(),
            budget,
        }
    }

    /// Tries every way to reach a fruit, the shortest first.
    fn winning_route(&mut self, start: Train, fruit: Cells) -> Option<Vec<usize>> {
        // Each position reached without eating, and the index of the one before it.
        let mut reached = vec![(start, 0)];
        let mut seen = HashSet::from([start.key(fruit)]);
        let mut meals = Vec::new();
        let mut index = 0;
        while let Some(&(train, _)) = reached.get(index)
            && self.budget.spend(1)
        {
            for (heading, cell) in Heading::ALL.into_iter().zip(self.neighbours[train.engine]) {
                let Some(cell) = cell.filter(|cell| train.cells >> cell & 1 == 0) else {
                    continue;
                };
                let grown = train.grown(heading, cell);
                if fruit >> cell & 1 == 0 {
                    let moved = grown.without_last_wagon(&self.neighbours);
                    if self.results.get(&moved.key(fruit)) != Some(&false)
                        && seen.insert(moved.key(fruit))
                    {
                        reached.push((moved, index));
                    }
                } else if grown.cells == self.board || self.is_on_tour(grown) {
                    return Some(trace(&reached, index, cell));
                } else {
                    meals.push((grown, index));
                }
            }
            index += 1;
        }
        // A meal that leaves no tour takes far longer to judge, so those come last.
        for (grown, index) in meals {
            if self.wins_wherever_fruit_appears(grown, fruit & !grown.cells) {
                return Some(trace(&reached, index, grown.engine));
            }
        }
        self.results
            .extend(seen.into_iter().map(|key| (key, false)));
        None
    }

    fn wins_wherever_fruit_appears(&mut self, train: Train, fruit: Cells) -> bool {
        let empty = self.board & !(train.cells | fruit);
        if empty == 0 {
            return self.wins(train, fruit);
        }
        (0..MAX_CELLS)
            .filter(|cell| empty >> cell & 1 == 1)
            .all(|cell| self.wins(train, fruit | 1 << cell))
    }

    fn wins(&mut self, train: Train, fruit: Cells) -> bool {
        if let Some(&known) = self.results.get(&train.key(fruit)) {
            return known;
        }
        let wins = self.winning_route(train, fruit).is_some();
        self.results.insert(train.key(fruit), wins);
        wins
    }

    /// Whether some loop through every cell includes the train. Keeping to it wins.
    fn is_on_tour(&mut self, train: Train) -> bool {
        self.may_have_tour
            && self.can_tour(self.board & !train.cells, train.engine, train.last_wagon)
    }

    fn can_tour(&mut self, free: Cells, from: usize, to: usize) -> bool {
        let neighbours = self.neighbours[from];
        if free == 0 {
            return neighbours.contains(&Some(to));
        }
        let key = (free, from as u8, to as u8);
        if let Some(&known) = self.tours.get(&key) {
            return known;
        }
        let mut onward = neighbours
            .into_iter()
            .flatten()
            .filter(|next| free >> next & 1 == 1);
        let can =
            self.budget.spend(1) && onward.any(|next| self.can_tour(free & !(1 << next), next, to));
        self.tours.insert(key, can);
        can
    }
}

/// The cells entered on the way to `reached[index]`, and then `last`.
fn trace(reached: &[(Train, usize)], mut index: usize, last: usize) -> Vec<usize> {
    let mut route = vec![last];
    while index != 0 {
        route.push(reached[index].0.engine);
        index = reached[index].1;
    }
    route.reverse();
    route
}
