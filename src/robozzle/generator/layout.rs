//! Turns a drawing into a level.

use super::drawing::Drawing;
use super::looks::Picture;
use crate::robozzle::puzzle::{self, COLS, ROWS, direction_of};
use crate::robozzle::{Action, Color, Level, Program, Tile};
use crate::{Heading, Point, Rng};

/// The level that `program` clears by making `drawing`. It is turned at random, and lies in the middle of the site's board.
pub(super) fn level(drawing: &Drawing, program: &Program, rng: &mut Rng) -> Option<Level> {
    let picture = Picture::of(drawing);
    let fits = |&turns: &usize| [picture.rows, picture.cols][turns % 2] <= ROWS;
    let turns = rng.pick(&Vec::from_iter((0..Heading::ALL.len()).filter(fits)))?;
    let place = |point: Point| {
        let (mut row, mut col) = (
            (point.row - picture.corner.row) as usize,
            (point.col - picture.corner.col) as usize,
        );
        let (mut rows, mut cols) = (picture.rows, picture.cols);
        for _ in 0..turns {
            (row, col, rows, cols) = (col, rows - 1 - row, cols, rows);
        }
        (row + (ROWS - rows) / 2, col + (COLS - cols) / 2)
    };

    let is_all_stars = rng.below(2) == 0;
    let corners = corners(&drawing.moves);
    let mut rows = vec![vec![None; COLS]; ROWS];
    for (index, tile) in drawing.tiles.iter().enumerate() {
        let (row, col) = place(tile.point);
        rows[row][col] = Some(Tile {
            color: tile.shown_color(),
            star: index > 0 && (is_all_stars || corners.contains(&tile.point)),
        });
    }
    let (row, col) = place(drawing.tiles[0].point);
    let heading = (0..turns).fold(Heading::Right, |heading, _| heading.turned_right());
    let mut level = puzzle::level(
        rows,
        Point::new(row as i32, col as i32),
        direction_of(heading),
        &[],
        0,
    )
    .ok()?;
    fit_slots(&mut level, program);
    Some(level)
}

/// The end of each straight run, counted from the start.
fn corners(moves: &[Heading]) -> Vec<Point> {
    let mut at = Point::new(0, 0);
    let end_of = |run: &[Heading]| {
        at = run.iter().fold(at, |at, &heading| at.step(heading));
        at
    };
    moves.chunk_by(Heading::eq).map(end_of).collect()
}

/// Gives `level` just the slots and the paints of `program`.
pub(super) fn fit_slots(level: &mut Level, program: &Program) {
    let paints = |color| {
        program
            .instructions()
            .any(|held| held.action == Action::Paint(color))
    };
    level.slots = program.0.each_ref().map(Vec::len);
    level.paints = Color::ALL
        .into_iter()
        .filter(|&color| paints(color))
        .collect();
}

/// Whether `program` clears `level` by way of every tile, tells all of its colours apart, and skips no function.
pub(super) fn is_all_used(level: &Level, program: &Program) -> bool {
    let Ok(run) = level.run_traced(program) else {
        return false;
    };
    let mut unvisited = level.tiles.clone();
    for robot in run
        .trace
        .iter()
        .map(|entry| entry.robot)
        .chain([level.start])
    {
        if let Some(cell) = level.size.index(robot.point) {
            unvisited[cell] = None;
        }
    }
    let is_ignored = |&color: &Color| {
        level.tiles.iter().flatten().any(|tile| tile.color == color)
            && program
                .instructions()
                .all(|held| held.condition != Some(color))
    };
    let skips_function = level
        .slots
        .windows(2)
        .any(|pair| pair[0] == 0 && pair[1] > 0);
    run.stars_left == 0
        && !skips_function
        && unvisited.iter().all(Option::is_none)
        && Color::ALL.into_iter().filter(is_ignored).count() <= 1
}
