//! robozzle.com's addresses, which hold a level, a program or both.
//!
//! Each is a string of bits, least significant first, six to a character.

use std::str::FromStr;

use super::puzzle::{self, COLS, ROWS};
use super::{
    Action, Color, FUNCTIONS, Function, Instruction, Level, LevelError, Program, Robot, Tile,
};
use crate::Point;

const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
const BITS_PER_LETTER: usize = 6;
/// The site ends a value with this many zeros, and drops a character that they leave unfinished.
const PADDING_BITS: usize = 5;
const VERSION: usize = 0;
/// The most slots that four bits can count.
const MAX_SLOTS: usize = 15;

const EMPTY: usize = 0;
const FORWARD: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;
const CALL: usize = 4;
const PAINT: usize = 5;

/// What an address holds: any of `design`, `puzzle` and `program`, and perhaps words about them.
///
/// ```
/// use tablero::robozzle::Link;
///
/// let link: Link = "index.html?puzzle=27&program=O2nsR6dcaaa".parse()?;
/// assert_eq!(link.program.unwrap().to_string(), "br_FrRrgbR_1|||||");
/// # Ok::<(), tablero::robozzle::LinkError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// A level, which runs as the site's puzzles do.
    pub design: Option<Level>,
    /// The site's number for one of its puzzles.
    pub puzzle: Option<u32>,
    /// A program, with its empty slots.
    pub program: Option<Program>,
    /// The level's title. The site ignores it.
    pub title: Option<String>,
    /// A description of the level. The site ignores it.
    pub about: Option<String>,
}

/// Why an address cannot be read. A `part` is `design`, `puzzle` or `program`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LinkError {
    #[error("the link has none of design=, puzzle= and program=")]
    Empty,
    #[error("the link gives {0} twice")]
    Twice(&'static str),
    #[error("the link's puzzle is not a number")]
    PuzzleNumber,
    #[error("the link's {part} has {found:?}; it may have only letters, digits, _ and -")]
    Letter { part: &'static str, found: char },
    #[error("the link's {0} is cut short; copy the whole address")]
    CutShort(&'static str),
    #[error("the link's {part} is damaged: it has {what}")]
    Damaged {
        part: &'static str,
        what: &'static str,
    },
    #[error("in the link's design, {0}")]
    Level(#[from] LevelError),
}

impl FromStr for Link {
    type Err = LinkError;

    /// Reads a whole address or only its query. Other parameters are ignored.
    fn from_str(text: &str) -> Result<Self, LinkError> {
        let query = text.split_once('?').map_or(text, |(_, query)| query);
        // An address that was copied from a page's source has its ampersands escaped.
        let query = query
            .split('#')
            .next()
            .unwrap_or_default()
            .replace("&amp;", "&");
        let value = |key: &'static str| {
            let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
            let named = pairs.filter(|(name, _)| name.trim().eq_ignore_ascii_case(key));
            let mut values = named
                .map(|(_, value)| value.trim())
                .filter(|value| !value.is_empty());
            let first = values.next();
            if values.any(|other| Some(other) != first) {
                Err(LinkError::Twice(key))
            } else {
                Ok(first)
            }
        };
        let words = |key: &str| {
            let mut pairs = form_urlencoded::parse(query.trim_end().as_bytes());
            let (_, words) = pairs
                .find(|(name, words)| name.trim().eq_ignore_ascii_case(key) && !words.is_empty())?;
            Some(words.into_owned())
        };
        let link = Self {
            title: words("title"),
            about: words("about"),
            design: value("design")?.map(read_design).transpose()?,
            puzzle: value("puzzle")?
                .map(str::parse)
                .transpose()
                .map_err(|_| LinkError::PuzzleNumber)?,
            program: value("program")?.map(read_program).transpose()?,
        };
        if link.design.is_none() && link.puzzle.is_none() && link.program.is_none() {
            Err(LinkError::Empty)
        } else {
            Ok(link)
        }
    }
}

impl Level {
    /// The query `design=…&program=…`, unless the level is beyond 12 x 16 tiles or 15 slots a function, or
    /// does not admit `program`. It keeps no limit on a run, as every design ends after 1,000 steps.
    pub fn link(&self, program: &Program) -> Option<String> {
        self.admits(program).ok()?;
        Some(format!(
            "design={}&program={}",
            self.design()?,
            write_program(self, program)
        ))
    }

    /// The `design` of [`Level::link`].
    pub(crate) fn design(&self) -> Option<String> {
        if self.size.rows > ROWS
            || self.size.cols > COLS
            || self.slots.iter().any(|&slots| slots > MAX_SLOTS)
        {
            return None;
        }
        let mut bits = Writer::new();
        for cell in 0..ROWS * COLS {
            let point = Point::new((cell / COLS) as i32, (cell % COLS) as i32);
            let tile = self.size.index(point).and_then(|index| self.tiles[index]);
            bits.write(
                tile.map_or(0, |tile| {
                    1 + tile.color as usize + 3 * usize::from(tile.star)
                }),
                3,
            );
        }
        let Robot { point, heading } = self.start;
        bits.write(point.row as usize, 4);
        bits.write(point.col as usize, 4);
        bits.write(puzzle::direction_of(heading).into(), 2);
        for slots in self.slots {
            bits.write(slots, 4);
        }
        bits.write(
            self.paints.iter().map(|&color| 1 << color as usize).sum(),
            3,
        );
        Some(bits.finish())
    }
}

fn read_design(text: &str) -> Result<Level, LinkError> {
    let mut bits = Reader::new("design", text)?;
    let mut rows = vec![Vec::new(); ROWS];
    for cell in 0..ROWS * COLS {
        rows[cell / COLS].push(match bits.read(3)? {
            0 => None,
            code @ 1..=6 => Some(Tile {
                color: Color::ALL[(code - 1) % 3],
                star: code > 3,
            }),
            _ => return Err(bits.damaged("an unknown tile")),
        });
    }
    let start = Point::new(bits.read(4)? as i32, bits.read(4)? as i32);
    let direction = bits.read(2)? as u8;
    let slots = (0..FUNCTIONS)
        .map(|_| bits.read(4))
        .collect::<Result<Vec<_>, _>>()?;
    let paints = bits.read(3)? as u8;
    bits.finish()?;
    Ok(puzzle::level(rows, start, direction, &slots, paints)?)
}

fn read_program(text: &str) -> Result<Program, LinkError> {
    let mut bits = Reader::new("program", text)?;
    let mut program = Program::default();
    for function in 0..bits.read(3)? {
        let slots = (0..bits.read(4)?)
            .map(|_| read_slot(&mut bits))
            .collect::<Result<Vec<_>, _>>()?;
        match program.0.get_mut(function) {
            Some(held) => *held = slots,
            None if slots.iter().all(Option::is_none) => {}
            None => return Err(bits.damaged("more than five functions")),
        }
    }
    bits.finish()?;
    Ok(program)
}

fn read_slot(bits: &mut Reader) -> Result<Option<Instruction>, LinkError> {
    let color = |code: usize| code.checked_sub(1).map(|index| Color::ALL[index]);
    let condition = color(bits.read(2)?);
    let action = match bits.read(3)? {
        EMPTY => return Ok(None),
        FORWARD => Some(Action::Forward),
        LEFT => Some(Action::Left),
        RIGHT => Some(Action::Right),
        CALL => Function::ALL.get(bits.read(3)?).copied().map(Action::Call),
        PAINT => color(bits.read(2)?).map(Action::Paint),
        _ => None,
    };
    let action = action.ok_or(bits.damaged("an unknown command"))?;
    Ok(Some(Instruction { action, condition }))
}

fn write_program(level: &Level, program: &Program) -> String {
    let mut bits = Writer::new();
    bits.write(FUNCTIONS, 3);
    for (slots, length) in program.0.iter().zip(level.slots) {
        let mut slots = slots.clone();
        // Empty slots may take a function past its length, and the site would cut off what follows.
        while slots.len() > length
            && let Some(gap) = slots.iter().rposition(Option::is_none)
        {
            slots.remove(gap);
        }
        slots.resize(length, None);
        bits.write(length, 4);
        for slot in slots {
            write_slot(&mut bits, slot);
        }
    }
    bits.finish()
}

fn write_slot(bits: &mut Writer, slot: Option<Instruction>) {
    let code = |color: Color| 1 + color as usize;
    bits.write(slot.and_then(|held| held.condition).map_or(0, code), 2);
    match slot.map(|held| held.action) {
        None => bits.write(EMPTY, 3),
        Some(Action::Forward) => bits.write(FORWARD, 3),
        Some(Action::Left) => bits.write(LEFT, 3),
        Some(Action::Right) => bits.write(RIGHT, 3),
        Some(Action::Call(function)) => {
            bits.write(CALL, 3);
            bits.write(function.index(), 3);
        }
        Some(Action::Paint(color)) => {
            bits.write(PAINT, 3);
            bits.write(code(color), 2);
        }
    }
}

fn number(bits: &[bool]) -> usize {
    bits.iter()
        .rev()
        .fold(0, |number, &bit| number << 1 | usize::from(bit))
}

struct Writer(Vec<bool>);

impl Writer {
    fn new() -> Self {
        let mut writer = Self(Vec::new());
        writer.write(VERSION, 3);
        writer
    }

    fn write(&mut self, value: usize, width: usize) {
        self.0.extend((0..width).map(|bit| value >> bit & 1 == 1));
    }

    fn finish(mut self) -> String {
        self.write(0, PADDING_BITS);
        let letters = self.0.chunks_exact(BITS_PER_LETTER);
        letters
            .map(|bits| char::from(ALPHABET.as_bytes()[number(bits)]))
            .collect()
    }
}

struct Reader {
    part: &'static str,
    bits: Vec<bool>,
    next: usize,
}

impl Reader {
    fn new(part: &'static str, text: &str) -> Result<Self, LinkError> {
        let mut bits = Writer(Vec::new());
        // Mail breaks long lines.
        for found in text.chars().filter(|letter| !letter.is_whitespace()) {
            bits.write(
                ALPHABET
                    .find(found)
                    .ok_or(LinkError::Letter { part, found })?,
                BITS_PER_LETTER,
            );
        }
        let mut reader = Self {
            part,
            bits: bits.0,
            next: 0,
        };
        match reader.read(3)? {
            VERSION => Ok(reader),
            _ => Err(reader.damaged("an unknown version")),
        }
    }

    fn read(&mut self, width: usize) -> Result<usize, LinkError> {
        let bits = self
            .bits
            .get(self.next..self.next + width)
            .ok_or(LinkError::CutShort(self.part))?;
        self.next += width;
        Ok(number(bits))
    }

    fn finish(self) -> Result<(), LinkError> {
        if self.bits[self.next..].contains(&true) {
            Err(self.damaged("more characters than it uses"))
        } else {
            Ok(())
        }
    }

    fn damaged(&self, what: &'static str) -> LinkError {
        LinkError::Damaged {
            part: self.part,
            what,
        }
    }
}
