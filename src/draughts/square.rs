//! A square of one variant's board, with its number and its name.

use std::fmt;

use super::geometry::{Slot, bit};
use super::{Side, Variant};
use crate::Point;

/// How a variant writes its squares. Both ways are read in every variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// As in `32-28`.
    Numbers,
    /// As in `c3-d4`.
    Names,
}

/// A square that is played on. It is displayed in its variant's [`Notation`].
///
/// ```
/// use tablero::draughts::{Square, Variant};
///
/// let corner = Square::parse(Variant::Russian, "a1").unwrap();
/// assert_eq!((corner.number(), corner.to_string()), (29, "a1".to_owned()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    pub(super) variant: Variant,
    pub(super) slot: Slot,
}

impl Square {
    /// The square with this number, if there is one.
    pub fn new(variant: Variant, number: u32) -> Option<Self> {
        let slot = variant.grid().slot_numbered(number)?;
        Some(Self { variant, slot })
    }

    /// The square at `point`, unless that is off the board or is not played on.
    pub fn at(variant: Variant, point: Point) -> Option<Self> {
        let slot = variant.grid().slot_at(point)?;
        Some(Self { variant, slot })
    }

    /// Reads a number, or a name in either letter case.
    pub fn parse(variant: Variant, text: &str) -> Option<Self> {
        let Some(rank) = text.strip_prefix(|letter: char| letter.is_ascii_alphabetic()) else {
            return Self::new(variant, text.parse().ok()?);
        };
        Self::named(
            variant,
            text.as_bytes()[0].to_ascii_lowercase(),
            rank.parse().ok()?,
        )
    }

    /// `file` is a letter in lower case.
    pub(super) fn named(variant: Variant, file: u8, rank: u8) -> Option<Self> {
        let seen = Point::new(
            variant.size() as i32 - i32::from(rank),
            i32::from(file - b'a'),
        );
        Self::at(variant, as_first_player_sees(variant, seen))
    }

    /// Its number, from 1.
    pub fn number(self) -> u8 {
        self.variant.grid().number(self.slot)
    }

    /// Its name, where `a1` is the bottom left corner as the side that moves first sees it.
    pub fn name(self) -> impl fmt::Display {
        let seen = as_first_player_sees(self.variant, self.point());
        let file = char::from(b'a' + seen.col as u8);
        let rank = self.variant.size() as i32 - seen.row;
        fmt::from_fn(move |f| write!(f, "{file}{rank}"))
    }

    /// Its row and column, with White at the bottom.
    pub fn point(self) -> Point {
        self.variant.grid().point(self.slot)
    }

    pub(super) fn bit(self) -> u64 {
        bit(self.slot)
    }
}

/// Turns the board round if Black moves first. Doing so twice changes nothing.
fn as_first_player_sees(variant: Variant, point: Point) -> Point {
    let last = variant.size() as i32 - 1;
    match variant.first_player() {
        Side::White => point,
        Side::Black => Point::new(last - point.row, last - point.col),
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.variant.notation() {
            Notation::Numbers => self.number().fmt(f),
            Notation::Names => self.name().fmt(f),
        }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Square({self})")
    }
}
