//! Judges how good a drawing is to look at: large, made of thin lines, and regular.

use std::ops::Range;

use super::drawing::Drawing;
use crate::robozzle::puzzle::{COLS, ROWS};
use crate::{Heading, Point, Rng};

const MIN_TILES: usize = 14;
/// The numbers of tiles that are aimed at.
const SIZES: Range<usize> = 30..76;
/// A drawing is no better for having a longer short side than this.
const AMPLE_SIDE: usize = 7;
const MIN_SIDE: usize = 3;
/// The longest motif that is looked for, in straight runs.
const MAX_PERIOD: usize = 12;
const MIN_COMPARED: usize = 4;
/// A plain rectangle is dull.
const MIN_RUNS: usize = 7;
/// The dead ends of a comb or a tree.
const MIN_TIPS: usize = 4;
/// Lost by a drawing that is not in the style that was wanted.
const FOR_STYLE: usize = 25;
/// The terms of a score, as percentages.
const FOR_TILES: usize = 20;
const FOR_SIDE: usize = 20;
const FOR_REGULARITY: usize = 60;
/// Lost when every tile is the corner of a filled square.
const FOR_BLOTS: usize = 60;

/// The shape that one seed aims at. Without this, a few shapes that are easy to draw would come again and again.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    style: Style,
    tiles: usize,
}

#[derive(Clone, Copy)]
enum Style {
    /// It always turns the same way, and its runs grow or shrink.
    Spiral,
    /// It repeats a motif from one end to the other, as a staircase does.
    Frieze,
    /// It has many dead ends, as a comb or a tree does.
    Branching,
    /// It is its own mirror image, or the same after a half turn.
    Symmetric,
}

impl Aim {
    pub fn random(rng: &mut Rng) -> Self {
        use Style::*;
        // Spirals look more alike than the other styles do.
        let styles = [
            Spiral, Frieze, Frieze, Branching, Branching, Symmetric, Symmetric,
        ];
        Self {
            style: styles[rng.below(styles.len())],
            tiles: SIZES.start + rng.below(SIZES.len()),
        }
    }
}

/// A drawing's tiles on a square grid, from its top left.
pub(super) struct Picture {
    pub rows: usize,
    pub cols: usize,
    /// Where the top left is, counted from the start.
    pub corner: Point,
    cells: [[bool; COLS]; COLS],
}

impl Picture {
    pub fn of(drawing: &Drawing) -> Self {
        let points = || drawing.tiles.iter().map(|tile| tile.point);
        let corner = points().fold(Point::new(0, 0), |least, at| {
            Point::new(least.row.min(at.row), least.col.min(at.col))
        });
        let mut picture = Self {
            rows: 0,
            cols: 0,
            corner,
            cells: [[false; COLS]; COLS],
        };
        for tile in &drawing.tiles {
            let (row, col) = (
                (tile.point.row - corner.row) as usize,
                (tile.point.col - corner.col) as usize,
            );
            picture.cells[row][col] = true;
            (picture.rows, picture.cols) = (picture.rows.max(row + 1), picture.cols.max(col + 1));
        }
        picture
    }

    fn has_tile(&self, row: usize, col: usize) -> bool {
        row < self.rows && col < self.cols && self.cells[row][col]
    }

    fn count(&self, holds: impl Fn(usize, usize) -> bool) -> usize {
        let squares = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        squares
            .filter(|&(row, col)| self.has_tile(row, col) && holds(row, col))
            .count()
    }

    /// The most tiles that one mirror or half turn lays on other tiles.
    fn symmetric_tiles(&self) -> usize {
        let (bottom, right) = (self.rows - 1, self.cols - 1);
        let counts = [
            self.count(|row, col| self.has_tile(bottom - row, col)),
            self.count(|row, col| self.has_tile(row, right - col)),
            self.count(|row, col| self.has_tile(bottom - row, right - col)),
        ];
        counts.into_iter().fold(0, usize::max)
    }

    fn tips(&self) -> usize {
        self.count(|row, col| {
            let around = [
                (row.wrapping_sub(1), col),
                (row + 1, col),
                (row, col.wrapping_sub(1)),
                (row, col + 1),
            ];
            around
                .into_iter()
                .filter(|&(row, col)| self.has_tile(row, col))
                .count()
                == 1
        })
    }

    fn blots(&self) -> usize {
        self.count(|row, col| {
            self.has_tile(row + 1, col)
                && self.has_tile(row, col + 1)
                && self.has_tile(row + 1, col + 1)
        })
    }
}

/// A straight part of the route.
#[derive(Clone, Copy)]
struct Run {
    /// In quarter turns.
    heading: i32,
    length: i32,
}

/// From 0 to 100.
pub(super) fn score(drawing: &Drawing, aim: Aim) -> usize {
    let tiles = drawing.tiles.len();
    if tiles < MIN_TILES {
        return 0;
    }
    let picture = Picture::of(drawing);
    let side = picture.rows.min(picture.cols);
    let as_run = |moves: &[Heading]| Run {
        heading: moves[0] as i32,
        length: moves.len() as i32,
    };
    let runs: Vec<Run> = drawing.moves.chunk_by(Heading::eq).map(as_run).collect();
    if side < MIN_SIDE || runs.len() < MIN_RUNS {
        return 0;
    }
    let (repeating, symmetric) = (repetition(&runs), 100 * picture.symmetric_tiles() / tiles);
    let is_in_style = match aim.style {
        Style::Spiral => is_spiral(&runs),
        Style::Frieze => repeating == 100 && ends_far_away(drawing),
        Style::Branching => picture.tips() >= MIN_TIPS,
        Style::Symmetric => symmetric == 100,
    };
    // Half of any drawing matches by chance.
    let gains = FOR_REGULARITY * (2 * repeating.max(symmetric)).saturating_sub(100) / 100
        + FOR_TILES * tiles.min(aim.tiles) / tiles.max(aim.tiles)
        + FOR_SIDE * side.min(AMPLE_SIDE) / AMPLE_SIDE;
    gains.saturating_sub(
        FOR_BLOTS * picture.blots() / tiles + if is_in_style { 0 } else { FOR_STYLE },
    )
}

fn is_spiral(runs: &[Run]) -> bool {
    let turn = |at: usize| (runs[at].heading - runs[at - 1].heading).rem_euclid(4);
    let change = |at: usize| runs[at].length - runs[at - 4].length;
    // The first run and the last may be cut short.
    (1..runs.len()).all(|at| turn(at) == turn(1))
        && (5..runs.len() - 1).all(|at| change(at) * change(5) > 0)
}

fn ends_far_away(drawing: &Drawing) -> bool {
    let distance = |point: Point| (point.row.abs() + point.col.abs()) as usize;
    drawing
        .tiles
        .last()
        .is_some_and(|last| distance(last.point) >= ROWS)
}

/// The percentage of the runs that repeat a motif, in which each run may grow or shrink steadily.
fn repetition(runs: &[Run]) -> usize {
    let percent = |period: usize| {
        let follows = |at: &usize| {
            let [first, second, third] = [0, 1, 2].map(|round| runs[at + round * period]);
            (first.heading + third.heading - 2 * second.heading) % 4 == 0
                && first.length + third.length == 2 * second.length
        };
        let compared = runs.len() - 2 * period;
        100 * (0..compared).filter(follows).count() / compared.max(MIN_COMPARED)
    };
    (1..=MAX_PERIOD.min(runs.len() * 2 / 5))
        .map(percent)
        .fold(0, usize::max)
}
