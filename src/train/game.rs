//! A board whose wagons are in a known order, so that it can be played on.

use std::collections::VecDeque;

use super::order::{self, UnknownOrder};
use super::picture::Tile;
use super::{Outcome, Picture, PictureError, Step, Terrain};
use crate::{Heading, Point};

/// How a list of cells disagrees with the picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum OrderError {
    #[error("train has {listed} cells, but the board shows {shown}, the engine included")]
    Length { listed: usize, shown: usize },
    #[error("train must start with the engine, at {0}")]
    NotFromEngine(Point),
    #[error("train lists {0}, where the board shows no wagon")]
    NoWagon(Point),
    #[error("train lists {0} twice")]
    Twice(Point),
    #[error("train goes from {0} to {1}, which are not side by side")]
    Gap(Point, Point),
}

/// A picture, and a chain of neighbouring cells from its engine through every wagon.
///
/// ```
/// use tablero::Heading;
/// use tablero::train::Game;
///
/// let mut game = Game::infer(&"@**".parse()?)?;
/// game.follow(&[Heading::Right, Heading::Right]);
/// assert_eq!(game.picture().rows(), ["oo@"]);
/// assert!(game.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) picture: Picture,
    /// Engine first.
    pub(super) cells: VecDeque<usize>,
}

impl Game {
    /// A lone engine and one fruit, placed by `seed`. Eaten fruit grows again.
    ///
    /// # Errors
    ///
    /// A side is too long, or the board has no room for an engine and a fruit.
    pub fn new(rows: usize, cols: usize, seed: u64) -> Result<Self, PictureError> {
        Self::on(Terrain::new(rows, cols)?, seed)
    }

    /// The same on a board that may have walls, or wrap.
    ///
    /// # Errors
    ///
    /// The walls cut the board in two, or leave no room for an engine and a fruit.
    pub fn on(terrain: Terrain, seed: u64) -> Result<Self, PictureError> {
        let picture = Picture::random(terrain, seed)?;
        Ok(Self {
            cells: [picture.engine].into(),
            picture,
        })
    }

    /// Joins a picture with the train's cells, engine first.
    ///
    /// # Errors
    ///
    /// The cells are not those of the picture, in a chain from the engine.
    pub fn with_order(picture: Picture, train: &[Point]) -> Result<Self, OrderError> {
        let shown = picture
            .tiles
            .iter()
            .filter(|&&tile| tile == Tile::Train)
            .count();
        if train.len() != shown {
            return Err(OrderError::Length {
                listed: train.len(),
                shown,
            });
        }
        if train[0] != picture.engine() {
            return Err(OrderError::NotFromEngine(picture.engine()));
        }
        let mut listed = vec![false; picture.tiles.len()];
        let mut cells = VecDeque::with_capacity(train.len() + 1);
        for &point in train {
            let cell = picture
                .terrain
                .size
                .index(point)
                .filter(|&cell| picture.tiles[cell] == Tile::Train);
            let cell = cell.ok_or(OrderError::NoWagon(point))?;
            if std::mem::replace(&mut listed[cell], true) {
                return Err(OrderError::Twice(point));
            }
            cells.push_back(cell);
        }
        let terrain = &picture.terrain;
        let is_gap = |&at: &usize| terrain.heading_between(cells[at - 1], cells[at]).is_none();
        match (1..cells.len()).find(is_gap) {
            Some(at) => Err(OrderError::Gap(train[at - 1], train[at])),
            None => Ok(Self { picture, cells }),
        }
    }

    /// Works out the order, where a fixed amount of work shows that exactly one is possible.
    ///
    /// # Errors
    ///
    /// The wagons have several orders or none, or it is too hard to tell.
    pub fn infer(picture: &Picture) -> Result<Self, UnknownOrder> {
        Ok(Self {
            cells: order::infer(picture)?.into(),
            picture: picture.clone(),
        })
    }

    /// The board.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The train's cells, engine first.
    pub fn train(&self) -> impl Iterator<Item = Point> {
        self.cells
            .iter()
            .map(|&cell| self.picture.terrain.size.point(cell))
    }

    /// Whether the train fills every cell that is not a wall.
    pub fn is_won(&self) -> bool {
        self.cells.len() == self.picture.terrain.room
    }

    /// Takes one step. A crash changes nothing.
    pub fn step(&mut self, heading: Heading) -> Step {
        let step = self.picture.advance_engine(heading);
        if step.outcome != Outcome::Crash {
            self.cells.push_front(self.picture.engine);
        }
        if step.outcome == Outcome::None
            && let Some(vacated) = self.cells.pop_back()
        {
            self.picture.tiles[vacated] = Tile::Empty;
        }
        step
    }

    /// Takes the steps of `route`, stopping after a crash or a win.
    pub fn follow(&mut self, route: &[Heading]) -> Vec<Step> {
        let mut steps = Vec::with_capacity(route.len());
        for &heading in route {
            let step = self.step(heading);
            steps.push(step);
            if step.outcome == Outcome::Crash || self.is_won() {
                break;
            }
        }
        steps
    }
}
