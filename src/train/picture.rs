//! A board as it is drawn, which does not always show the order of the wagons.

use std::str::FromStr;

use serde::Serialize;

use super::Terrain;
use crate::{Heading, MAX_SEED, Point, Rng};

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Empty,
    Fruit,
    /// The engine or a wagon.
    Train,
    Wall,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema), schema(as = TrainResult))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It met the edge, a wall or a wagon, the last one included, and nothing changed.
    Crash,
    /// It ate a fruit and gained a wagon.
    Eat,
    /// It moved onto an empty cell.
    None,
}

/// One step of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The cell that it made for, which after a crash may be off the board.
    pub to: Point,
    /// What happened there.
    pub outcome: Outcome,
    /// Where a new fruit appeared.
    pub fruit: Option<Point>,
}

/// Why a text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PictureError {
    #[error("board is too large; it may have at most {MAX_SIDE} rows and {MAX_SIDE} columns")]
    TooLarge,
    #[error("a new board needs at least 2 cells, for the engine and a fruit")]
    TooSmall,
    #[error("board row {row} has {length} cells, but row 0 has {expected}")]
    Ragged {
        row: usize,
        length: usize,
        expected: usize,
    },
    #[error(
        "board has {found:?} at {at}; a cell is @ (engine), o (wagon), * (fruit), # (wall), or · or . (empty)"
    )]
    Character { found: char, at: Point },
    #[error("board has no engine (@)")]
    NoEngine,
    #[error("board has engines at {0} and {1}; it needs exactly one")]
    TwoEngines(Point, Point),
    #[error("the wall at {0} is off the board")]
    WallOffBoard(Point),
    #[error("the walls cut the board in two: no route leads from {0} to {1}")]
    Divided(Point, Point),
}

/// A rectangular board with exactly one engine. It is read from rows with line breaks between them.
///
/// ```
/// use tablero::Point;
/// use tablero::train::Picture;
///
/// let picture: Picture = "..*\no@.".parse()?;
/// assert_eq!((picture.width(), picture.engine()), (3, Point::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(super) terrain: Terrain,
    pub(super) tiles: Vec<Tile>,
    pub(super) engine: usize,
    seed: Option<u64>,
}

impl FromStr for Picture {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Self, PictureError> {
        let lines = || text.trim_matches(['\r', '\n']).lines();
        let cols = lines().next().map_or(0, |line| line.chars().count());
        let terrain = Terrain::new(lines().count(), cols)?;
        let size = terrain.size;
        let (mut tiles, mut engine) = (Vec::with_capacity(size.area()), None);
        let mut walls = Vec::new();
        for (row, line) in lines().enumerate() {
            let length = line.chars().count();
            if length != cols {
                return Err(PictureError::Ragged {
                    row,
                    length,
                    expected: cols,
                });
            }
            for letter in line.chars() {
                let index = tiles.len();
                tiles.push(match letter {
                    '·' | '.' => Tile::Empty,
                    '*' => Tile::Fruit,
                    'o' | '@' => Tile::Train,
                    '#' => {
                        walls.push(size.point(index));
                        Tile::Wall
                    }
                    found => {
                        return Err(PictureError::Character {
                            found,
                            at: size.point(index),
                        });
                    }
                });
                if letter == '@'
                    && let Some(first) = engine.replace(index)
                {
                    return Err(PictureError::TwoEngines(
                        size.point(first),
                        size.point(index),
                    ));
                }
            }
        }
        Ok(Self {
            terrain: terrain.with_walls(&walls)?,
            tiles,
            engine: engine.ok_or(PictureError::NoEngine)?,
            seed: None,
        })
    }
}

impl Picture {
    /// A board with an engine and one fruit, placed by `seed`, on which eaten fruit grows again.
    pub(super) fn random(terrain: Terrain, seed: u64) -> Result<Self, PictureError> {
        if terrain.room < 2 {
            return Err(PictureError::TooSmall);
        }
        if let Some((one, other)) = terrain.separated_cells() {
            return Err(PictureError::Divided(one, other));
        }
        let mut rng = Rng::new(seed);
        let cells: Vec<usize> = terrain.cells().collect();
        let mut tiles = vec![Tile::Wall; terrain.size.area()];
        for &cell in &cells {
            tiles[cell] = Tile::Empty;
        }
        let engine = cells[rng.below(cells.len())];
        tiles[engine] = Tile::Train;
        let mut picture = Self {
            terrain,
            tiles,
            engine,
            seed: Some(rng.next_u64() & MAX_SEED),
        };
        picture.grow_fruit();
        Ok(picture)
    }

    /// With a seed, each fruit that is eaten is replaced on a random empty cell.
    #[must_use]
    pub fn with_seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    /// On a board that wraps, a train that leaves by one edge enters at the opposite one.
    #[must_use]
    pub fn with_wrap(self, wraps: bool) -> Self {
        let terrain = self.terrain.with_wrap(wraps);
        Self { terrain, ..self }
    }

    #[cfg(feature = "ops")]
    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The seed that will place the next fruit.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The board, row by row.
    pub fn rows(&self) -> Vec<String> {
        let letter = |index: usize| match self.tiles[index] {
            Tile::Empty => '·',
            Tile::Fruit => '*',
            Tile::Train if index == self.engine => '@',
            Tile::Train => 'o',
            Tile::Wall => '#',
        };
        let row = |start: usize| {
            let mut row = String::with_capacity('·'.len_utf8() * self.terrain.size.cols);
            row.extend((start..start + self.terrain.size.cols).map(letter));
            row
        };
        (0..self.terrain.size.area())
            .step_by(self.terrain.size.cols)
            .map(row)
            .collect()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.terrain.size.cols
    }

    /// Where the engine is.
    pub fn engine(&self) -> Point {
        self.terrain.size.point(self.engine)
    }

    /// Whether the train fills every cell that is not a wall.
    pub fn is_full(&self) -> bool {
        let is_taken = |tile: &Tile| matches!(tile, Tile::Train | Tile::Wall);
        self.tiles.iter().all(is_taken)
    }

    /// One step without knowing the order of the wagons, and the board after it. That is unknown when the
    /// last wagon moves, as nothing says which one it is.
    pub fn step_unordered(mut self, heading: Heading) -> (Step, Option<Self>) {
        let step = self.advance_engine(heading);
        (step, (step.outcome != Outcome::None).then_some(self))
    }

    /// Moves the engine and leaves a wagon behind it. Removing the last wagon is the caller's job.
    pub(super) fn advance_engine(&mut self, heading: Heading) -> Step {
        let to = self.terrain.step(self.engine(), heading);
        let Some(target) = self
            .terrain
            .size
            .index(to)
            .filter(|&target| matches!(self.tiles[target], Tile::Empty | Tile::Fruit))
        else {
            return Step {
                to,
                outcome: Outcome::Crash,
                fruit: None,
            };
        };
        self.engine = target;
        match std::mem::replace(&mut self.tiles[target], Tile::Train) {
            Tile::Fruit => Step {
                to,
                outcome: Outcome::Eat,
                fruit: self.grow_fruit(),
            },
            _ => Step {
                to,
                outcome: Outcome::None,
                fruit: None,
            },
        }
    }

    pub(super) fn has_fruit(&self) -> bool {
        self.tiles.contains(&Tile::Fruit)
    }

    /// The seed moves on only here, so a route gives the same fruit as its steps sent one by one.
    fn grow_fruit(&mut self) -> Option<Point> {
        let mut rng = Rng::new(self.seed?);
        let count = |row: &[Tile]| {
            usize::from(
                row.iter()
                    .map(|&tile| u8::from(tile == Tile::Empty))
                    .sum::<u8>(),
            )
        };
        let mut wanted = rng.below(self.tiles.chunks(self.terrain.size.cols).map(count).sum());
        self.seed = Some(rng.next_u64() & MAX_SEED);
        // Whole rows are counted first because that vectorises, and one route can eat thousands of fruit.
        for (row, tiles) in self.tiles.chunks_mut(self.terrain.size.cols).enumerate() {
            if let Some(rest) = wanted.checked_sub(count(tiles)) {
                wanted = rest;
                continue;
            }
            let (col, tile) = tiles
                .iter_mut()
                .enumerate()
                .filter(|(_, tile)| **tile == Tile::Empty)
                .nth(wanted)?;
            *tile = Tile::Fruit;
            return Some(Point::new(row as i32, col as i32));
        }
        None
    }
}
