//! The part of a board that never changes: its size, its walls, and whether it wraps.

use std::sync::Arc;

use super::{MAX_SIDE, PictureError};
use crate::grid::Size;
use crate::{Heading, Point};

/// On a side shorter than this, wrapping leads to no cell that is not a neighbour already.
const MIN_SIDE_TO_WRAP: usize = 3;

/// A board with nothing on it yet.
///
/// ```
/// use tablero::Point;
/// use tablero::train::{Game, Terrain};
///
/// let terrain = Terrain::new(2, 3)?.with_walls(&[Point::new(0, 1)])?.with_wrap(true);
/// assert_eq!(Game::on(terrain, 1)?.picture().rows()[0].chars().nth(1), Some('#'));
/// # Ok::<(), tablero::train::PictureError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    pub(super) size: Size,
    pub(super) wraps: bool,
    /// By cell. Copies of a game share it.
    walls: Arc<[bool]>,
    /// The cells that are not walls.
    pub(super) room: usize,
}

impl Terrain {
    /// A board with no walls, which does not wrap.
    ///
    /// # Errors
    ///
    /// A side is too long.
    pub fn new(rows: usize, cols: usize) -> Result<Self, PictureError> {
        if rows.max(cols) > MAX_SIDE {
            return Err(PictureError::TooLarge);
        }
        Ok(Self {
            size: Size { rows, cols },
            wraps: false,
            walls: vec![false; rows * cols].into(),
            room: rows * cols,
        })
    }

    /// The same board with further walls.
    ///
    /// # Errors
    ///
    /// One of them is off the board.
    pub fn with_walls(mut self, points: &[Point]) -> Result<Self, PictureError> {
        let walls = Arc::make_mut(&mut self.walls);
        for &point in points {
            let cell = self.size.index(point);
            let was_wall = &mut walls[cell.ok_or(PictureError::WallOffBoard(point))?];
            self.room -= usize::from(!std::mem::replace(was_wall, true));
        }
        Ok(self)
    }

    /// On a board that wraps, a train that leaves by one edge enters at the opposite one.
    #[must_use]
    pub fn with_wrap(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// Where a step from `point` leads. That may be a wall, or off a board that does not wrap.
    pub(crate) fn step(&self, point: Point, heading: Heading) -> Point {
        let to = point.step(heading);
        if !self.wraps {
            return to;
        }
        Point::new(
            to.row.rem_euclid(self.size.rows as i32),
            to.col.rem_euclid(self.size.cols as i32),
        )
    }

    pub(super) fn is_wall(&self, cell: usize) -> bool {
        self.walls[cell]
    }

    /// The cells that are not walls.
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.size.area()).filter(|&cell| !self.walls[cell])
    }

    /// The next cell that is not a wall. No two headings give the same one.
    #[inline]
    pub(super) fn neighbour(&self, cell: usize, heading: Heading) -> Option<usize> {
        let side = match heading {
            Heading::Up | Heading::Down => self.size.rows,
            Heading::Left | Heading::Right => self.size.cols,
        };
        let next = if self.wraps && side >= MIN_SIDE_TO_WRAP {
            self.size.index(self.step(self.size.point(cell), heading))
        } else {
            self.size.neighbour(cell, heading)
        };
        next.filter(|&next| !self.walls[next])
    }

    #[inline]
    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        Heading::ALL
            .into_iter()
            .filter_map(move |heading| self.neighbour(cell, heading))
    }

    pub(super) fn heading_between(&self, from: usize, to: usize) -> Option<Heading> {
        Heading::ALL
            .into_iter()
            .find(|&heading| self.neighbour(from, heading) == Some(to))
    }

    /// Two cells with no route between them.
    pub(super) fn separated_cells(&self) -> Option<(Point, Point)> {
        let first = self.cells().next()?;
        let mut reached = vec![false; self.size.area()];
        let mut open = vec![first];
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut reached[cell], true) {
                open.extend(self.neighbours(cell));
            }
        }
        let other = self.cells().find(|&cell| !reached[cell])?;
        Some((self.size.point(first), self.size.point(other)))
    }
}
