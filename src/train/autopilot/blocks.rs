//! Cuts a board into blocks, each of which is a small loop of cells.
//!
//! A block is 2 x 2 cells (3 x 2 along an odd side), and is driven round clockwise. They are counted from the
//! corner of the cells that are not walls.
//!
//! A board with two odd sides has no tour, unless it wraps. Its last block is 3 x 3, and the tour leaves out that
//! block's middle. The middle and the board's corner have the same two neighbours on the tour, so either can be
//! used. If it wraps, its last column is a block by itself, which leaves an even number of columns for the rest.

use std::ops::Range;

use crate::train::Terrain;
use crate::{Heading, Point};

/// A cell's part in its block.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The block, named by its first cell.
    pub block: usize,
    /// The way round it, and the next cell that way.
    pub heading: Heading,
    pub next: usize,
}

/// The cell that the tour leaves out, and the one that it can take the place of.
#[derive(Clone, Copy)]
pub(super) struct Spare {
    pub middle: usize,
    pub corner: usize,
}

pub(super) struct Blocks {
    /// By cell. A wall and the spare middle have none.
    pub places: Vec<Option<Place>>,
    pub spare: Option<Spare>,
}

impl Blocks {
    /// `None` if the board is a single line, or its walls are not whole blocks.
    pub fn new(terrain: &Terrain) -> Option<Self> {
        let size = terrain.size;
        let rows = extent(terrain.cells().map(|cell| cell / size.cols))?;
        let mut cols = extent(terrain.cells().map(|cell| cell % size.cols))?;
        if rows.len().min(cols.len()) < 2 {
            return None;
        }
        let mut spare = None;
        if rows.len() * cols.len() % 2 == 1 {
            let corner = (rows.end - 1) * size.cols + cols.end - 1;
            let middle = corner - size.cols - 1;
            if terrain.wraps && terrain.room == size.area() {
                cols.end -= 1;
            } else if !terrain.is_wall(middle) {
                spare = Some(Spare { middle, corner });
            }
        }
        if spare.is_some_and(|spare| terrain.is_wall(spare.corner)) {
            return None;
        }

        let mut places = vec![None; size.area()];
        let is_toured = |&cell: &usize| spare.is_none_or(|spare| spare.middle != cell);
        for cell in terrain.cells().filter(is_toured) {
            let (row, col) = (cell / size.cols, cell % size.cols);
            let (heading, first) = if cols.contains(&col) {
                place_in_block((row, &rows), (col, &cols))
            } else {
                (Heading::Up, Point::new(0, col as i32))
            };
            places[cell] = Some(Place {
                block: size.index(first)?,
                heading,
                next: terrain.neighbour(cell, heading)?,
            });
        }
        Some(Self { places, spare })
    }
}

fn extent(numbers: impl Iterator<Item = usize>) -> Option<Range<usize>> {
    numbers
        .map(|number| number..number + 1)
        .reduce(|all, one| all.start.min(one.start)..all.end.max(one.end))
}

/// The clockwise heading at a row and a column, and the first cell of their block.
fn place_in_block(
    (row, rows): (usize, &Range<usize>),
    (col, cols): (usize, &Range<usize>),
) -> (Heading, Point) {
    let span = |at: usize, all: &Range<usize>| {
        let first = all.start + ((at - all.start) / 2).min(all.len() / 2 - 1) * 2;
        let is_wide = first + 3 == all.end;
        (first, first + 1 + usize::from(is_wide))
    };
    let ((top, bottom), (left, right)) = (span(row, rows), span(col, cols));
    let heading = if row == top && col < right {
        Heading::Right
    } else if col == right && row < bottom {
        Heading::Down
    } else if row == bottom && col > left {
        Heading::Left
    } else {
        Heading::Up
    };
    (heading, Point::new(top as i32, left as i32))
}
