//! Levels in the form that robozzle.com uses.

use super::{Color, Level, LevelError, Limit, Robot, Setup, Tile};
use crate::{Heading, Point};

/// The site ends a run after this many steps.
const STEP_LIMIT: u32 = 1000;

/// The size of the site's boards.
pub(super) const ROWS: usize = 12;
pub(super) const COLS: usize = 16;

/// The fields of a robozzle.com puzzle that matter to a run.
///
/// ```
/// use tablero::Point;
/// use tablero::robozzle::{Puzzle, Verdict};
///
/// let puzzle = Puzzle {
///     colors: &["BBB"],
///     items: &["..*"],
///     start: Point::new(0, 0),
///     direction: 0,
///     sub_lengths: &[2, 0, 0, 0, 0],
///     allowed_commands: 0,
/// };
/// assert_eq!(puzzle.level()?.run(&"_F_F".parse()?)?.verdict, Verdict::Clear);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        level(
            rows.collect::<Result<_, _>>()?,
            self.start,
            self.direction,
            self.sub_lengths,
            self.allowed_commands,
        )
    }
}

/// The site's other form, in which one string has a letter for each cell. The rest is as in a [`Puzzle`].
#[cfg(feature = "ops")]
pub(crate) fn from_board(board: &str, rest: &Puzzle<'_>) -> Result<Level, LevelError> {
    let length = board.chars().count();
    if length != ROWS * COLS {
        return Err(LevelError::BoardLength(length));
    }
    let mut rows = vec![Vec::new(); ROWS];
    for (cell, found) in board.chars().enumerate() {
        let at = Point::new((cell / COLS) as i32, (cell % COLS) as i32);
        let tile = Tile::from_letter(found);
        if tile.is_none() && found != ' ' {
            return Err(LevelError::BoardLetter { found, at });
        }
        rows[cell / COLS].push(tile);
    }
    level(
        rows,
        rest.start,
        rest.direction,
        rest.sub_lengths,
        rest.allowed_commands,
    )
}

/// A level from its tiles, and the other fields of a [`Puzzle`].
pub(super) fn level(
    rows: Vec<Vec<Option<Tile>>>,
    start: Point,
    direction: u8,
    sub_lengths: &[usize],
    allowed_commands: u8,
) -> Result<Level, LevelError> {
    Level::new(Setup {
        rows,
        start: Robot {
            point: start,
            heading: Heading::ALL[(usize::from(direction) + 1) % 4],
        },
        slots: sub_lengths.to_vec(),
        paints: Color::ALL
            .into_iter()
            .filter(|&color| allowed_commands >> color as u8 & 1 == 1)
            .collect(),
        limit: Limit::Steps(STEP_LIMIT),
    })
}

/// Quarter turns clockwise from facing right.
pub(super) fn direction_of(heading: Heading) -> u8 {
    (heading as u8 + 3) % 4
}

fn tile(color: char, item: char, at: Point) -> Result<Option<Tile>, LevelError> {
    let star = match item {
        '#' => return Ok(None),
        '.' => false,
        '*' => true,
        found => return Err(LevelError::ItemLetter { found, at }),
    };
    let tile = Tile::from_letter(color).ok_or(LevelError::ColorLetter { found: color, at })?;
    Ok(Some(Tile { star, ..tile }))
}
