//! A checked board, with its colours drawn.

use std::collections::BTreeSet;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::layout::{MAX_CELLS, MAX_WAYS_OUT};
use super::{CellId, Colors, Layout, LayoutError, MAX_NAME_CHARS, Phase, PhaseFault, Shape};
use crate::text::excerpt;
use crate::{Point, Rng};

/// What landing on a cell does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema), schema(as = CellKind))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Pays coins.
    Green,
    /// Takes coins.
    Red,
    /// Draws a card.
    Yellow,
    /// Nothing.
    White,
    /// A line leaves from here. It plays as white.
    Intersection,
}

/// In the order of [`Colors::Counts`].
const COLORS: [Kind; 4] = [Kind::Green, Kind::Red, Kind::Yellow, Kind::White];

/// One cell of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// The index of its phase in the layout.
    pub phase: usize,
    /// What landing on it does.
    pub kind: Kind,
    /// Where to draw it.
    pub position: Point,
    next: ArrayVec<CellId, MAX_WAYS_OUT>,
}

impl Cell {
    /// The cells one step away.
    pub fn next(&self) -> &[CellId] {
        &self.next
    }
}

/// A board on which a move of any length is possible from every cell.
///
/// ```
/// use tablero::Rng;
/// use tablero::party::{Board, Dice, Layout};
///
/// let board = Board::new(Layout::classic(), &mut Rng::new(7))?;
/// let destinations = board.destinations(0, Dice::try_from([1, 2])?, None);
/// assert_eq!(destinations[0].path, [1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    layout: Layout,
    cells: Vec<Cell>,
}

impl Board {
    /// Checks `layout`, joins its phases, and draws its colours from `rng`.
    ///
    /// # Errors
    ///
    /// The layout is empty or too large, or the phase that the error names is unsound.
    pub fn new(layout: Layout, rng: &mut Rng) -> Result<Self, LayoutError> {
        let phases = &layout.phases;
        let total = phases.iter().map(|phase| phase.positions.len()).sum();
        if phases.is_empty() {
            return Err(LayoutError::NoPhases);
        }
        if total > MAX_CELLS {
            return Err(LayoutError::TooManyCells(total));
        }
        let blame = |index: usize| {
            move |fault| LayoutError::Phase {
                index,
                name: excerpt(&phases[index].name),
                fault,
            }
        };
        let mut cells = Vec::new();
        let (mut names, mut positions) = (BTreeSet::new(), BTreeSet::new());
        for (index, phase) in phases.iter().enumerate() {
            if !(1..=MAX_NAME_CHARS).contains(&phase.name.chars().count())
                || !names.insert(&phase.name)
            {
                return Err(blame(index)(PhaseFault::Name));
            }
            if let Some(&taken) = phase
                .positions
                .iter()
                .find(|&position| !positions.insert(position))
            {
                return Err(blame(index)(PhaseFault::Overlap(taken)));
            }
            add_phase(&mut cells, index, phase, phases[0].positions.len()).map_err(blame(index))?;
        }
        let mut first = 0;
        for (index, phase) in phases.iter().enumerate() {
            paint(
                &mut cells[first..][..phase.positions.len()],
                first,
                &phase.colors,
                rng,
            )
            .map_err(blame(index))?;
            first += phase.positions.len();
        }
        Ok(Self { layout, cells })
    }

    /// The cells, by id.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What it was built from.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The star keeps off the start, and off rings that cannot be walked to.
    pub(super) fn can_hold_star(&self, id: CellId) -> bool {
        let is_joined =
            |cell: &Cell| cell.phase == 0 || self.layout.phases[cell.phase].shape != Shape::Ring;
        id != 0 && self.cells.get(id).is_some_and(is_joined)
    }

    /// A random cell for the star, other than `previous`.
    pub(super) fn place_star(&self, previous: CellId, rng: &mut Rng) -> CellId {
        let mut sites =
            (0..self.cells.len()).filter(|&id| id != previous && self.can_hold_star(id));
        let count = sites.clone().count();
        sites.nth(rng.below(count)).unwrap_or(previous)
    }
}

fn add_phase(
    cells: &mut Vec<Cell>,
    index: usize,
    phase: &Phase,
    ring_length: usize,
) -> Result<(), PhaseFault> {
    let own = cells.len()..cells.len() + phase.positions.len();
    cells.extend(phase.positions.iter().map(|&[row, col]| Cell {
        phase: index,
        kind: Kind::White,
        position: Point::new(row.into(), col.into()),
        next: ArrayVec::new(),
    }));
    let walk: Vec<CellId> = match phase.shape {
        Shape::Ring if own.len() >= 3 => own.clone().chain([own.start]).collect(),
        Shape::Line { .. } if index == 0 => return Err(PhaseFault::FirstIsLine),
        Shape::Line { entry, exit } if entry.max(exit) >= ring_length => {
            return Err(PhaseFault::JoinOffRing {
                last: ring_length - 1,
            });
        }
        Shape::Line { entry, exit } if entry == exit => return Err(PhaseFault::SameJoin),
        Shape::Line { entry, exit } if !own.is_empty() => {
            cells[entry].kind = Kind::Intersection;
            [entry].into_iter().chain(own).chain([exit]).collect()
        }
        _ => return Err(PhaseFault::TooShort),
    };
    let forwards = walk.windows(2).map(|pair| (pair[0], pair[1]));
    let backwards = forwards
        .clone()
        .filter(|_| phase.two_way)
        .map(|(from, to)| (to, from));
    forwards.chain(backwards).try_for_each(|(from, to)| {
        cells[from]
            .next
            .try_push(to)
            .or(Err(PhaseFault::TooManyWays(from)))
    })
}

/// Colours the cells of one phase, whose ids start at `first`. Intersections are already marked.
fn paint(
    cells: &mut [Cell],
    first: CellId,
    colors: &Colors,
    rng: &mut Rng,
) -> Result<(), PhaseFault> {
    let is_plain = |cell: &Cell| cell.kind != Kind::Intersection;
    let plain = cells.iter().filter(|cell| is_plain(cell)).count();
    let kinds: Vec<Kind> = match colors {
        Colors::Random => (0..plain)
            .map(|_| COLORS[rng.below(COLORS.len())])
            .collect(),
        Colors::Counts(counts) => {
            let given = counts.iter().map(|&count| usize::from(count)).sum();
            if given != plain && given != cells.len() {
                return Err(PhaseFault::ColorCount {
                    given,
                    needed: plain,
                });
            }
            let repeated = COLORS
                .into_iter()
                .zip(counts)
                .map(|(kind, &count)| std::iter::repeat_n(kind, count.into()));
            let mut kinds: Vec<Kind> = repeated.flatten().collect();
            rng.shuffle(&mut kinds);
            kinds
        }
        Colors::Listed(kinds) if kinds.len() == cells.len() => kinds.clone(),
        Colors::Listed(kinds) => {
            return Err(PhaseFault::ColorCount {
                given: kinds.len(),
                needed: cells.len(),
            });
        }
    };
    let covers_entries = kinds.len() == cells.len();
    let targets = (first..)
        .zip(cells)
        .filter(|(_, cell)| covers_entries || is_plain(cell));
    for ((id, cell), kind) in targets.zip(kinds) {
        if kind == Kind::Intersection && is_plain(cell) {
            return Err(PhaseFault::FalseIntersection(id));
        }
        cell.kind = kind;
    }
    Ok(())
}
