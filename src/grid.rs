//! Squares and headings on a rectangular board.

use serde::Serialize;

/// A square, counted from 0 at the top left. It may lie off a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// Counted downwards.
    pub row: i32,
    /// Counted to the right.
    pub col: i32,
}

impl Point {
    /// The square at `row` and `col`.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The next square towards `heading`.
    #[must_use]
    pub fn step(self, heading: Heading) -> Self {
        match heading {
            Heading::Up => Self::new(self.row - 1, self.col),
            Heading::Right => Self::new(self.row, self.col + 1),
            Heading::Down => Self::new(self.row + 1, self.col),
            Heading::Left => Self::new(self.row, self.col - 1),
        }
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[{}, {}]", self.row, self.col)
    }
}

/// One of the four ways to face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Heading {
    Up,
    Right,
    Down,
    Left,
}

impl Heading {
    /// Clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// A quarter turn clockwise.
    #[must_use]
    pub fn turned_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// A quarter turn anticlockwise.
    #[must_use]
    pub fn turned_left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }
}

/// The extent of a board, whose cells are indexed row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    pub fn index(self, point: Point) -> Option<usize> {
        let (row, col) = (
            usize::try_from(point.row).ok()?,
            usize::try_from(point.col).ok()?,
        );
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    pub fn point(self, index: usize) -> Point {
        Point::new((index / self.cols) as i32, (index % self.cols) as i32)
    }

    pub fn neighbour(self, index: usize, heading: Heading) -> Option<usize> {
        self.index(self.point(index).step(heading))
    }

    pub fn neighbours(self, index: usize) -> impl Iterator<Item = usize> {
        let point = self.point(index);
        Heading::ALL
            .into_iter()
            .filter_map(move |heading| self.index(point.step(heading)))
    }
}
