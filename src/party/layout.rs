//! The description of a board, not yet checked.

use serde::{Deserialize, Serialize};

use super::{CellId, Kind, MAX_NAME_CHARS};

/// The most cells on a board.
pub const MAX_CELLS: usize = 1000;
pub(super) const MAX_WAYS_OUT: usize = 4;

/// The phases of a board. [`Board::new`](super::Board::new) checks them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The first is a ring, and everyone starts on its first cell.
    pub phases: Vec<Phase>,
}

/// One path of a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phase {
    /// Shown on its cells.
    pub name: String,
    /// A ring or a line.
    pub shape: Shape,
    /// Whether it can also be walked backwards.
    pub two_way: bool,
    /// The row and column of each cell, in walking order.
    pub positions: Vec<[u16; 2]>,
    /// How its cells get their colours.
    pub colors: Colors,
}

/// How a phase is joined up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Its last cell leads to its first.
    Ring,
    /// It leaves the first phase at `entry` and joins it again at `exit`.
    #[allow(missing_docs)]
    Line { entry: CellId, exit: CellId },
}

/// How the cells of a phase get their colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colors {
    /// A random colour for each.
    Random,
    /// This many green, red, yellow and white cells, shuffled.
    Counts([u16; 4]),
    /// One for each cell, in order.
    Listed(Vec<Kind>),
}

/// Why a layout is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LayoutError {
    #[error("a layout needs at least one phase")]
    NoPhases,
    #[error("the layout has {0} cells; at most {MAX_CELLS} are allowed")]
    TooManyCells(usize),
    #[error("phase {index} ({name:?}): {fault}")]
    Phase {
        index: usize,
        name: String,
        fault: PhaseFault,
    },
}

/// What is wrong with one phase.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PhaseFault {
    #[error("its name needs 1 to {MAX_NAME_CHARS} characters, and no other phase may have it")]
    Name,
    #[error("the first phase must be a ring (circular)")]
    FirstIsLine,
    #[error("a ring needs at least 3 cells, and a line at least 1")]
    TooShort,
    #[error("another cell is already at {0:?}")]
    Overlap([u16; 2]),
    #[error("its entry and exit must be cells of the first phase, from 0 to {last}")]
    JoinOffRing { last: CellId },
    #[error("its entry and exit must differ")]
    SameJoin,
    #[error("it gives cell {0} more than {MAX_WAYS_OUT} ways out")]
    TooManyWays(CellId),
    #[error("it has {given} colours for {needed} cells")]
    ColorCount { given: usize, needed: usize },
    #[error("cell {0} is listed as an intersection, but no line enters there")]
    FalseIntersection(CellId),
}

impl Layout {
    /// The default board: a main ring of 36 cells, three lines off it, and an island.
    pub fn classic() -> Self {
        let phase = |name: &str, shape, two_way, corners: &[[u16; 2]], colors| Phase {
            name: name.to_owned(),
            shape,
            two_way,
            positions: through(corners),
            colors,
        };
        let line = |entry, exit| Shape::Line { entry, exit };
        let phases = vec![
            phase(
                "main",
                Shape::Ring,
                false,
                &[[3, 0], [3, 9], [12, 9], [12, 0], [4, 0]],
                Colors::Random,
            ),
            phase(
                "A",
                line(2, 7),
                false,
                &[[2, 2], [0, 2], [0, 7], [2, 7]],
                Colors::Counts([3, 3, 1, 3]),
            ),
            phase(
                "B",
                line(11, 16),
                false,
                &[[5, 10], [5, 12], [10, 12], [10, 10]],
                Colors::Counts([0, 0, 10, 0]),
            ),
            phase(
                "C",
                line(20, 25),
                true,
                &[[13, 7], [15, 7], [15, 2], [13, 2]],
                Colors::Counts([3, 3, 3, 1]),
            ),
            phase(
                "D",
                Shape::Ring,
                true,
                &[[6, 3], [6, 6], [9, 6], [9, 3], [7, 3]],
                Colors::Counts([0, 0, 12, 0]),
            ),
        ];
        Self { phases }
    }
}

/// Every position on the straight runs from one corner to the next.
fn through(corners: &[[u16; 2]]) -> Vec<[u16; 2]> {
    let mut at = corners[0];
    let mut positions = vec![at];
    for &corner in corners {
        while at != corner {
            at = [0, 1]
                .map(|axis| at[axis].saturating_add_signed(corner[axis].cmp(&at[axis]) as i16));
            positions.push(at);
        }
    }
    positions
}
