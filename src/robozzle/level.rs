//! A level: the tiles, the robot's start, and what a program may use.

use super::{Action, FUNCTIONS, Function, MAX_SLOTS, Program, ProgramError};
use crate::grid::Size;
use crate::{Heading, Point};

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 64;
/// The highest [`Limit`].
pub const MAX_LIMIT: u32 = 10_000;

/// The colour of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Color {
    Red,
    Green,
    Blue,
}

impl Color {
    /// In the order that the tile form numbers them.
    pub const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];
}

impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["red", "green", "blue"][*self as usize])
    }
}

/// A square that the robot can stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Tile {
    pub color: Color,
    pub star: bool,
}

impl Tile {
    /// `r`, `g` or `b`, or its capital for a star.
    pub(super) fn from_letter(letter: char) -> Option<Self> {
        let color = Color::ALL["rgb".find(letter.to_ascii_lowercase())?];
        Some(Self {
            color,
            star: letter.is_ascii_uppercase(),
        })
    }
}

/// Where the robot is, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Robot {
    pub point: Point,
    pub heading: Heading,
}

/// When a run is cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// It may reach this many slots, whether they act, call, are skipped or are written as empty.
    Slots(u32),
    /// It ends after this many moves, turns and paints.
    Steps(u32),
}

/// A level as someone described it, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Row by row, with `None` for a hole.
    pub rows: Vec<Vec<Option<Tile>>>,
    /// The robot before the run.
    pub start: Robot,
    /// The slots of each function, F1 first. Functions left out have none.
    pub slots: Vec<usize>,
    /// The colours that a program may paint.
    pub paints: Vec<Color>,
    /// When a run is cut off.
    pub limit: Limit,
}

/// Why a description is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LevelError {
    #[error("the board is too large; it may have at most {MAX_SIDE} rows and {MAX_SIDE} columns")]
    TooLarge,
    #[error("row {row} has {length} tiles, but row 0 has {expected}")]
    Ragged {
        row: usize,
        length: usize,
        expected: usize,
    },
    #[error("the level has no star to collect")]
    NoStar,
    #[error("the robot starts at {0}, which is not on a tile")]
    StartOffTiles(Point),
    #[error("a level has at most {FUNCTIONS} functions of at most {MAX_SLOTS} slots each")]
    Slots,
    #[error("the limit on a run must be from 1 to {MAX_LIMIT}")]
    Limit,
    #[error("Colors and Items must have as many rows as each other, each of the same length")]
    LayersDiffer,
    #[error("Colors has {found:?} at {at}; a colour is R, G or B")]
    ColorLetter { found: char, at: Point },
    #[error("Items has {found:?} at {at}; an item is # (hole), . (tile) or * (star)")]
    ItemLetter { found: char, at: Point },
    #[error("board has {0} characters; it must have 192, for 12 rows of 16")]
    BoardLength(usize),
    #[error("board has {found:?} at {at}; a cell is a space, r, g or b, or a capital for a star")]
    BoardLetter { found: char, at: Point },
}

/// A checked level: rectangular, within the limits, with a star, and with the robot on a tile.
///
/// ```
/// use tablero::robozzle::{Color, Level, Limit, Robot, Setup, Tile, Verdict};
/// use tablero::{Heading, Point};
///
/// let tile = |star| Some(Tile { color: Color::Blue, star });
/// let level = Level::new(Setup {
///     rows: vec![vec![tile(false), tile(false), tile(true)]],
///     start: Robot { point: Point::new(0, 0), heading: Heading::Right },
///     slots: vec![2],
///     paints: Vec::new(),
///     limit: Limit::Steps(100),
/// })?;
/// assert_eq!(level.run(&"_F_1".parse()?)?.verdict, Verdict::Clear);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(super) size: Size,
    pub(super) tiles: Vec<Option<Tile>>,
    pub(super) start: Robot,
    pub(super) slots: [usize; FUNCTIONS],
    pub(super) paints: Vec<Color>,
    pub(super) limit: Limit,
}

impl Level {
    /// Checks `setup`.
    ///
    /// # Errors
    ///
    /// The rows are ragged or too many, there is no star, the start is off the tiles, or a limit is passed.
    pub fn new(setup: Setup) -> Result<Self, LevelError> {
        let Setup {
            rows,
            start,
            slots,
            paints,
            limit,
        } = setup;
        let size = Size {
            rows: rows.len(),
            cols: rows.first().map_or(0, Vec::len),
        };
        if size.rows.max(size.cols) > MAX_SIDE {
            return Err(LevelError::TooLarge);
        }
        if let Some(row) = rows.iter().position(|row| row.len() != size.cols) {
            return Err(LevelError::Ragged {
                row,
                length: rows[row].len(),
                expected: size.cols,
            });
        }
        if slots.len() > FUNCTIONS || slots.iter().any(|&count| count > MAX_SLOTS) {
            return Err(LevelError::Slots);
        }
        if !matches!(
            limit,
            Limit::Slots(1..=MAX_LIMIT) | Limit::Steps(1..=MAX_LIMIT)
        ) {
            return Err(LevelError::Limit);
        }
        let level = Self {
            size,
            tiles: rows.concat(),
            start,
            slots: std::array::from_fn(|index| slots.get(index).copied().unwrap_or(0)),
            paints: Color::ALL
                .into_iter()
                .filter(|color| paints.contains(color))
                .collect(),
            limit,
        };
        if level.stars() == 0 {
            return Err(LevelError::NoStar);
        }
        match size.index(start.point).and_then(|index| level.tiles[index]) {
            Some(_) => Ok(level),
            None => Err(LevelError::StartOffTiles(start.point)),
        }
    }

    /// The tiles, row by row.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Tile>]> {
        self.tiles.chunks(self.size.cols)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.cols
    }

    /// The robot before a run.
    pub fn start(&self) -> Robot {
        self.start
    }

    /// The slots of each function.
    pub fn slots(&self) -> [usize; FUNCTIONS] {
        self.slots
    }

    /// The colours that a program may paint.
    pub fn paints(&self) -> &[Color] {
        &self.paints
    }

    /// When a run is cut off.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// A star that the robot could not step onto, even with no program to hold it back.
    pub fn unreachable_star(&self) -> Option<Point> {
        let mut entered = vec![false; self.tiles.len()];
        let mut open = Vec::from_iter(self.size.index(self.start.point));
        while let Some(tile) = open.pop() {
            for next in self
                .size
                .neighbours(tile)
                .filter(|&next| self.tiles[next].is_some())
            {
                if !std::mem::replace(&mut entered[next], true) {
                    open.push(next);
                }
            }
        }
        let is_lost =
            |&cell: &usize| !entered[cell] && self.tiles[cell].is_some_and(|tile| tile.star);
        (0..self.tiles.len())
            .find(is_lost)
            .map(|cell| self.size.point(cell))
    }

    pub(super) fn stars(&self) -> usize {
        self.tiles.iter().flatten().filter(|tile| tile.star).count()
    }

    /// Checks that `program` fits the slots and uses only the paints allowed.
    ///
    /// # Errors
    ///
    /// A function has too many filled slots, or paints a colour that the level forbids.
    pub fn admits(&self, program: &Program) -> Result<(), ProgramError> {
        for function in Function::ALL {
            let allowed = self.slots[function.index()];
            let filled = program
                .slots(function)
                .iter()
                .enumerate()
                .filter_map(|(slot, held)| Some((slot, (*held)?)));
            for (earlier, (slot, instruction)) in filled.enumerate() {
                match instruction.action {
                    _ if earlier >= allowed => {
                        return Err(ProgramError::Overfull {
                            function,
                            slot,
                            allowed,
                        });
                    }
                    Action::Paint(color) if !self.paints.contains(&color) => {
                        return Err(ProgramError::Paint {
                            function,
                            slot,
                            color,
                        });
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
