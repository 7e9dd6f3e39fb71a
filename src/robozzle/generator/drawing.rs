//! Runs a program on an empty plane, and lays a tile wherever the robot goes.

use super::pattern::{Numbering, PLAIN, Pattern};
use crate::robozzle::puzzle::{COLS, ROWS};
use crate::robozzle::{Action, Color, FUNCTIONS, Function, Instruction, MAX_SLOTS, Program};
use crate::{Budget, Heading, Point};

/// The robot starts in the middle of a square plane, so that any drawing of the site's size fits.
const PLANE: usize = 2 * COLS + 1;
const START: Point = Point::new(COLS as i32, COLS as i32);
/// A run is over when it has reached this many slots with no new tile, and a few more for each tile that it has.
const PATIENCE: usize = 24;
const PATIENCE_PER_TILE: usize = 4;
/// Well inside the site's limit, so that a solution is not tedious to watch.
const MAX_STEPS: usize = 400;
/// The work of starting a drawing and of reaching a slot, in the solver's units.
const START_WORK: u64 = 30;
const SLOT_WORK: u64 = 2;

#[derive(Clone, Copy)]
pub(super) struct Laid {
    /// Counted from the start.
    pub point: Point,
    /// `None` until the program asks.
    pub color: Option<Color>,
    painted: Option<Color>,
    distance: usize,
    /// How many moves came before it was laid.
    moves: usize,
}

/// What a run left.
pub(super) struct Drawing {
    /// In the order that they were laid, the start first.
    pub tiles: Vec<Laid>,
    /// The heading of each move, up to the one onto the last tile.
    pub moves: Vec<Heading>,
}

/// The robot starts out heading right. `None` if a slot of `program` never acts.
pub(super) fn draw(
    program: &Program,
    pattern: Pattern,
    budget: &mut Budget<'_>,
) -> Option<Drawing> {
    let start = Laid {
        point: Point::new(0, 0),
        color: None,
        painted: None,
        distance: 0,
        moves: 0,
    };
    let mut pen = Pen {
        pattern,
        drawing: Drawing {
            tiles: vec![start],
            moves: Vec::new(),
        },
        plane: [[None; PLANE]; PLANE],
        extent: [start.point; 2],
        at: 0,
        heading: Heading::Right,
        asked: 0,
    };
    pen.plane[START.row as usize][START.col as usize] = Some(0);
    let mut acted = [[false; MAX_SLOTS]; FUNCTIONS];
    let (mut calls, mut idle, mut steps) = (vec![(Function::ALL[0], 0)], 0, 0);
    budget.spend(START_WORK);
    while let Some((function, slot)) = calls.pop()
        && idle < PATIENCE + PATIENCE_PER_TILE * pen.drawing.tiles.len()
        && steps < MAX_STEPS
    {
        let Some(&Some(instruction)) = program.slots(function).get(slot) else {
            continue;
        };
        budget.spend(SLOT_WORK);
        calls.push((function, slot + 1));
        let laid = pen.drawing.tiles.len();
        match pen.obey(instruction) {
            Did::Nothing => {}
            Did::Act => {
                acted[function.index()][slot] = true;
                match instruction.action {
                    Action::Call(callee) => calls.push((callee, 0)),
                    _ => steps += 1,
                }
            }
            Did::Finish => break,
        }
        idle = if pen.drawing.tiles.len() > laid {
            0
        } else {
            idle + 1
        };
    }
    let mut drawing = pen.drawing;
    drawing.moves.truncate(drawing.tiles.last()?.moves);
    (acted.as_flattened().iter().filter(|&&acted| acted).count() == program.length())
        .then_some(drawing)
}

enum Did {
    Nothing,
    Act,
    Finish,
}

struct Pen {
    pattern: Pattern,
    drawing: Drawing,
    /// The index of the tile on each square.
    plane: [[Option<u8>; PLANE]; PLANE],
    /// The top left and the bottom right.
    extent: [Point; 2],
    /// The index of the robot's tile.
    at: usize,
    heading: Heading,
    /// How many tiles have been asked for their colour.
    asked: usize,
}

impl Pen {
    fn obey(&mut self, Instruction { action, condition }: Instruction) -> Did {
        if condition.is_some() {
            match self.color_underfoot() {
                None => return Did::Finish,
                color if color != condition => return Did::Nothing,
                _ => {}
            }
        }
        match action {
            Action::Forward => return self.advance(),
            Action::Left => self.heading = self.heading.turned_left(),
            Action::Right => self.heading = self.heading.turned_right(),
            Action::Paint(color) => self.drawing.tiles[self.at].painted = Some(color),
            Action::Call(_) => {}
        }
        Did::Act
    }

    fn color_underfoot(&mut self) -> Option<Color> {
        let tile = &mut self.drawing.tiles[self.at];
        if tile.painted.or(tile.color).is_none() {
            tile.color = self.pattern.color(match self.pattern.numbering {
                Numbering::Visits => self.asked,
                Numbering::Distance => tile.distance,
            });
            self.asked += 1;
        }
        tile.painted.or(tile.color)
    }

    fn advance(&mut self) -> Did {
        let from = self.drawing.tiles[self.at];
        let point = from.point.step(self.heading);
        let [least, most] = self.extent;
        let least = Point::new(least.row.min(point.row), least.col.min(point.col));
        let most = Point::new(most.row.max(point.row), most.col.max(point.col));
        let sides = [most.row - least.row, most.col - least.col].map(|span| span as usize + 1);
        // The drawing may be turned afterwards.
        if sides[0].min(sides[1]) > ROWS || sides[0].max(sides[1]) > COLS {
            self.rub_out_last_run();
            return Did::Finish;
        }
        self.extent = [least, most];
        let Drawing { tiles, moves } = &mut self.drawing;
        moves.push(self.heading);
        let square =
            &mut self.plane[(START.row + point.row) as usize][(START.col + point.col) as usize];
        self.at = usize::from(*square.get_or_insert(tiles.len() as u8));
        if self.at == tiles.len() {
            tiles.push(Laid {
                point,
                color: None,
                painted: None,
                distance: from.distance + 1,
                moves: moves.len(),
            });
        }
        Did::Act
    }

    /// A straight run that the edge cuts short would spoil the shape.
    fn rub_out_last_run(&mut self) {
        let Drawing { tiles, moves } = &mut self.drawing;
        while moves.pop_if(|heading| *heading == self.heading).is_some() {}
        tiles.retain(|tile| tile.moves <= moves.len());
    }
}

impl Laid {
    pub fn shown_color(&self) -> Color {
        self.color.unwrap_or(PLAIN)
    }
}
