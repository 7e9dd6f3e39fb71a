//! Boards as bitboards: which bit is which square, and how a set of squares moves.
//!
//! A square's bit is its *slot*. The boards of dark squares leave some slots unused, so that a step
//! is the same shift everywhere and a step over the side lands on no square.

use super::Side;
use crate::Point;

/// The index of a square's bit.
pub(super) type Slot = u8;

#[inline(always)]
pub(super) const fn bit(slot: Slot) -> u64 {
    1 << slot
}

/// The lowest slot of a set that is not empty.
#[inline(always)]
pub(super) const fn first_slot(set: u64) -> Slot {
    set.trailing_zeros() as Slot
}

/// The slots of a set, ascending.
#[inline(always)]
pub(super) fn slots(set: u64) -> impl Iterator<Item = Slot> {
    Slots(set)
}

/// A type of its own, so that `next` is inlined even in a build for size.
struct Slots(u64);

impl Iterator for Slots {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        if self.0 == 0 {
            return None;
        }
        let slot = first_slot(self.0);
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

/// Up is towards Black's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
    Up,
    Left,
    Right,
    Down,
}

use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

impl Direction {
    pub const DIAGONAL: &[Self] = &[UpLeft, UpRight, DownLeft, DownRight];
    pub const ORTHOGONAL: &[Self] = &[Up, Left, Right, Down];
    pub const ALL: &[Self] = &[UpLeft, UpRight, DownLeft, DownRight, Up, Left, Right, Down];

    /// The change in row and in column.
    #[inline(always)]
    const fn vector(self) -> (i32, i32) {
        match self {
            UpLeft => (-1, -1),
            UpRight => (-1, 1),
            DownLeft => (1, -1),
            DownRight => (1, 1),
            Up => (-1, 0),
            Left => (0, -1),
            Right => (0, 1),
            Down => (1, 0),
        }
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        match self {
            UpLeft => DownRight,
            UpRight => DownLeft,
            DownLeft => UpRight,
            DownRight => UpLeft,
            Up => Down,
            Left => Right,
            Right => Left,
            Down => Up,
        }
    }

    #[inline(always)]
    pub const fn is_backwards_for(self, side: Side) -> bool {
        match side {
            Side::Black => self.vector().0 < 0,
            Side::White => self.vector().0 > 0,
        }
    }
}

/// How a set of squares moves one step: those that would not leave the board are shifted.
#[derive(Clone, Copy)]
struct Step {
    movable: u64,
    up_bits: u32,
    down_bits: u32,
}

/// The shape of a board. Its points have a light square at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// The 32 dark squares of 8 x 8. It has no room for steps along rows.
    Dark8,
    /// The 50 dark squares of 10 x 10.
    Dark10,
    /// All 64 squares, for steps along rows and columns only.
    Full8,
}

impl Layout {
    /// Cells along one side.
    #[inline(always)]
    pub const fn size(self) -> i32 {
        match self {
            Self::Dark8 | Self::Full8 => 8,
            Self::Dark10 => 10,
        }
    }

    /// How many cells there are to each square that is played on.
    #[inline(always)]
    const fn spacing(self) -> i32 {
        match self {
            Self::Dark8 | Self::Dark10 => 2,
            Self::Full8 => 1,
        }
    }

    /// Cells from one row to the next, the unused ones included.
    #[inline(always)]
    const fn stride(self) -> i32 {
        match self {
            Self::Dark8 => 9,
            Self::Dark10 => 13,
            Self::Full8 => 8,
        }
    }

    const fn squares_in_row(self) -> i32 {
        self.size() / self.spacing()
    }

    /// The squares of one row.
    #[inline(always)]
    pub const fn row(self, row: i32) -> u64 {
        let first =
            (row * self.stride() + self.spacing() - 1 - row % self.spacing()) / self.spacing();
        ((1 << self.squares_in_row()) - 1) << first
    }

    /// The squares of the rows from `first` up to, but not including, `end`.
    pub const fn rows(self, first: i32, end: i32) -> u64 {
        if first >= end {
            return 0;
        }
        self.row(first) | self.rows(first + 1, end)
    }

    /// Every square.
    #[inline(always)]
    pub const fn squares(self) -> u64 {
        match self {
            Self::Dark8 => const { Self::Dark8.rows(0, 8) },
            Self::Dark10 => const { Self::Dark10.rows(0, 10) },
            Self::Full8 => u64::MAX,
        }
    }

    #[inline(always)]
    pub const fn crowning_row(self, side: Side) -> u64 {
        match side {
            Side::Black => self.row(self.size() - 1),
            Side::White => self.row(0),
        }
    }

    pub fn is_on_long_diagonal(self, slot: Slot) -> bool {
        let Point { row, col } = self.point(slot);
        row + col == self.size() - 1
    }

    /// Moves every square of `set` one step. The result may hold slots that are no square.
    #[inline(always)]
    pub const fn shift(self, set: u64, direction: Direction) -> u64 {
        // A table, so that this is quick even where the direction is not known when it is compiled.
        let steps = match self {
            Self::Dark8 => const { &Self::Dark8.steps() },
            Self::Dark10 => const { &Self::Dark10.steps() },
            Self::Full8 => const { &Self::Full8.steps() },
        };
        let Step {
            movable,
            up_bits,
            down_bits,
        } = steps[direction as usize];
        (set & movable) >> up_bits << down_bits
    }

    const fn steps(self) -> [Step; Direction::ALL.len()] {
        let mut steps = [self.step(UpLeft); Direction::ALL.len()];
        let mut index = 0;
        while index < steps.len() {
            steps[Direction::ALL[index] as usize] = self.step(Direction::ALL[index]);
            index += 1;
        }
        steps
    }

    const fn step(self, direction: Direction) -> Step {
        const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
        let movable = match (self, direction) {
            (Self::Full8, Left) => !LEFT_COLUMN,
            (Self::Full8, Right) => !(LEFT_COLUMN << 7),
            _ => u64::MAX,
        };
        let (down, right) = direction.vector();
        let cells = down * self.stride() + right;
        // Along a row or a column the next dark square is two cells away, which is one whole slot.
        let offset = if down != 0 && right != 0 {
            cells / 2
        } else {
            cells
        };
        let bits = offset.unsigned_abs();
        let (up_bits, down_bits) = if offset < 0 { (bits, 0) } else { (0, bits) };
        Step {
            movable,
            up_bits,
            down_bits,
        }
    }

    /// The direction from one square to another, if they share a line.
    pub fn direction(self, from: Slot, to: Slot) -> Option<Direction> {
        let (from, to) = (self.point(from), self.point(to));
        let (down, right) = (to.row - from.row, to.col - from.col);
        if down != 0 && right != 0 && down.abs() != right.abs() {
            return None;
        }
        let vector = (down.signum(), right.signum());
        Direction::ALL
            .iter()
            .copied()
            .find(|direction| direction.vector() == vector)
    }

    /// The squares passed over from `from` to `to`, which must lie in `direction` from it.
    pub fn between(self, from: Slot, to: Slot, direction: Direction) -> u64 {
        let mut passed = 0;
        let mut at = self.shift(bit(from), direction);
        while at != bit(to) && at != 0 {
            passed |= at;
            at = self.shift(at, direction);
        }
        passed
    }

    #[inline]
    pub const fn point(self, slot: Slot) -> Point {
        let cell = slot as i32 * self.spacing() + self.spacing() - 1;
        Point::new(cell / self.stride(), cell % self.stride())
    }

    #[inline]
    fn slot(self, Point { row, col }: Point) -> Option<Slot> {
        let inside = 0..self.size();
        let is_played = self == Self::Full8 || (row ^ col) & 1 == 1;
        if inside.contains(&row) && inside.contains(&col) && is_played {
            Some(((row * self.stride() + col) / self.spacing()) as Slot)
        } else {
            None
        }
    }
}

/// A layout as players see it, with White at the bottom, and the order in which they number it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub layout: Layout,
    /// Whether the top left corner is dark, which is the layout seen in a mirror.
    pub is_mirrored: bool,
    /// Whether square 1 is at the bottom right, and not at the top left.
    pub counts_from_bottom: bool,
}

impl Grid {
    pub const fn new(layout: Layout) -> Self {
        Self {
            layout,
            is_mirrored: false,
            counts_from_bottom: false,
        }
    }

    pub const fn mirrored(self) -> Self {
        Self {
            is_mirrored: true,
            ..self
        }
    }

    pub const fn counted_from_bottom(self) -> Self {
        Self {
            counts_from_bottom: true,
            ..self
        }
    }

    pub const fn square_count(self) -> u8 {
        (self.layout.size() * self.layout.squares_in_row()) as u8
    }

    #[inline]
    pub fn point(self, slot: Slot) -> Point {
        self.reflected(self.layout.point(slot))
    }

    #[inline]
    pub fn slot_at(self, point: Point) -> Option<Slot> {
        self.layout.slot(self.reflected(point))
    }

    #[inline]
    pub fn number(self, slot: Slot) -> u8 {
        let Point { row, col } = self.point(slot);
        let index = ((row * self.layout.size() + col) / self.layout.spacing()) as u8;
        if self.counts_from_bottom {
            self.square_count() - index
        } else {
            index + 1
        }
    }

    #[inline]
    pub fn slot_numbered(self, number: u32) -> Option<Slot> {
        let count = u32::from(self.square_count());
        if !(1..=count).contains(&number) {
            return None;
        }
        let index = if self.counts_from_bottom {
            count - number
        } else {
            number - 1
        };
        let cell = index as i32 * self.layout.spacing();
        let (row, col) = (cell / self.layout.size(), cell % self.layout.size());
        // On a board of dark squares, one of each two cells is dark.
        self.slot_at(Point::new(row, col))
            .or_else(|| self.slot_at(Point::new(row, col + 1)))
    }

    #[inline]
    fn reflected(self, point: Point) -> Point {
        if self.is_mirrored {
            Point::new(
                point.row,
                (self.layout.size() - 1).saturating_sub(point.col),
            )
        } else {
            point
        }
    }
}
