//! Levels in the form that robozzle.com uses.

use super::{Color, Level, LevelError, Limit, Robot, Setup, Tile};
use crate::{Heading, Point};

/// The site ends a run after this many steps.
const STEP_LIMIT: u32 = 1000;

/// The fields of a robozzle.com puzzle that matter to a run.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    /// Rows of `R`, `G` and `B`.
    pub colors: &'a [&'a str],
    /// Rows of `#` for a hole, `.` for a tile and `*` for a star.
    pub items: &'a [&'a str],
    /// Where the robot starts.
    pub start: Point,
    /// Quarter turns clockwise from facing right.
    pub direction: u8,
    /// The slots of each function.
    pub sub_lengths: &'a [usize],
    /// The paints allowed, as bits: 1 red, 2 green, 4 blue.
    pub allowed_commands: u8,
}

impl Puzzle<'_> {
    /// Checks the puzzle.
    ///
    /// # Errors
    ///
    /// The layers differ in size or hold an unknown letter, or [`Level::new`] refuses the result.
    pub fn level(&self) -> Result<Level, LevelError> {
        let widths = |rows: &[&str]| {
            rows.iter()
                .map(|row| row.chars().count())
                .collect::<Vec<_>>()
        };
        if widths(self.colors) != widths(self.items) {
            return Err(LevelError::LayersDiffer);
        }
        let rows = (0..)
            .zip(self.colors.iter().zip(self.items))
            .map(|(row, (colors, items))| {
                let letters = (0..).zip(colors.chars().zip(items.chars()));
                letters
                    .map(|(col, (color, item))| tile(color, item, Point::new(row, col)))
                    .collect()
            });
        Level::new(Setup {
            rows: rows.collect::<Result<_, _>>()?,
            start: Robot {
                point: self.start,
                heading: Heading::ALL[(usize::from(self.direction) + 1) % 4],
            },
            slots: self.sub_lengths.to_vec(),
            paints: Color::ALL
                .into_iter()
                .filter(|&color| self.allowed_commands >> color as u8 & 1 == 1)
                .collect(),
            limit: Limit::Steps(STEP_LIMIT),
        })
    }
}

fn tile(color: char, item: char, at: Point) -> Result<Option<Tile>, LevelError> {
    let star = match item {
        '#' => return Ok(None),
        '.' => false,
        '*' => true,
        found => return Err(LevelError::ItemLetter { found, at }),
    };
    match color.to_ascii_uppercase() {
        'R' => Ok(Some(Tile {
            color: Color::Red,
            star,
        })),
        'G' => Ok(Some(Tile {
            color: Color::Green,
            star,
        })),
        'B' => Ok(Some(Tile {
            color: Color::Blue,
            star,
        })),
        _ => Err(LevelError::ColorLetter { found: color, at }),
    }
}
