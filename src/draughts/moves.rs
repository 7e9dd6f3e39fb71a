//! A move, in the small form that searches use and in the full one that people read.

use std::fmt;

use super::geometry::{Slot, first_slot};
use super::{Square, Variant};

/// Every piece of a full board but the one that moves.
pub(super) const MAX_JUMPS: usize = 63;

/// What a move changes, without its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawMove {
    pub(super) captured: u64,
    pub(super) from: Slot,
    pub(super) to: Slot,
    pub(super) crowns_in_passing: bool,
}

impl RawMove {
    #[inline(always)]
    pub(super) fn step(from: Slot, to: Slot) -> Self {
        Self {
            captured: 0,
            from,
            to,
            crowns_in_passing: false,
        }
    }

    /// Whether it jumps.
    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.captured != 0
    }

    /// Where it starts and ends, as numbers under 64.
    #[inline(always)]
    pub fn slots(self) -> (usize, usize) {
        (usize::from(self.from % 64), usize::from(self.to % 64))
    }
}

/// The squares that a capture lands on, first to last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Route {
    length: u8,
    landings: [Slot; MAX_JUMPS],
}

impl Route {
    pub fn new(slots: &[Slot]) -> Self {
        let mut landings = [0; MAX_JUMPS];
        landings[..slots.len()].copy_from_slice(slots);
        Self {
            length: slots.len() as u8,
            landings,
        }
    }

    pub fn slots(&self) -> &[Slot] {
        &self.landings[..self.length.into()]
    }
}

/// A step, or a whole series of jumps. It is displayed as its full path: `32-28` or `c3xe5xc7`.
///
/// Where a flying king goes straight on from one jump to the next, the path has the square just
/// behind the first piece.
///
/// ```
/// use tablero::draughts::{Position, Variant};
///
/// let jump = Position::from_fen(Variant::English, "B:W15,23:B11")?.read_move("11x27")?;
/// assert_eq!(jump.to_string(), "11x18x27");
/// let taken: Vec<u8> = jump.captures().map(|square| square.number()).collect();
/// assert_eq!(taken, [15, 23]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub(super) raw: RawMove,
    pub(super) variant: Variant,
    pub(super) route: Route,
}

impl Move {
    pub(super) fn step(variant: Variant, raw: RawMove) -> Self {
        Self {
            raw,
            variant,
            route: Route::new(&[raw.to]),
        }
    }

    /// Where the piece starts.
    pub fn from(&self) -> Square {
        self.square(self.raw.from)
    }

    /// Where the piece ends.
    pub fn to(&self) -> Square {
        self.square(self.raw.to)
    }

    /// Whether it jumps.
    pub fn is_capture(&self) -> bool {
        self.raw.is_capture()
    }

    /// The squares that the piece stands on, first to last.
    pub fn path(&self) -> impl Iterator<Item = Square> {
        let landings = self.route.slots().iter().map(|&slot| self.square(slot));
        std::iter::once(self.from()).chain(landings)
    }

    /// The squares of the pieces taken, in the order they are jumped.
    pub fn captures(&self) -> impl Iterator<Item = Square> {
        let layout = self.variant.grid().layout;
        let mut standing = self.raw.captured;
        self.path()
            .zip(self.path().skip(1))
            .filter_map(move |(from, to)| {
                let direction = layout.direction(from.slot, to.slot)?;
                let taken = layout.between(from.slot, to.slot, direction) & standing;
                standing &= !taken;
                (taken != 0).then(|| self.square(first_slot(taken)))
            })
    }

    fn square(&self, slot: Slot) -> Square {
        Square {
            variant: self.variant,
            slot,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_capture() { "x" } else { "-" };
        self.from().fmt(f)?;
        for square in self.path().skip(1) {
            f.write_str(separator)?;
            square.fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}
