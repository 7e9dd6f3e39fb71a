//! A system of one-way streets in which tours of the whole board are easy to recognise.
//!
//! The board is cut into [`Blocks`]. From a cell the train may stay in its block, or turn left across into the
//! next one. Where two blocks touch, both lanes either stay or cross, so each such place is a gate that is shut or
//! open. The streets form one tour of every cell exactly when the open gates are a spanning tree of the blocks.
//!
//! The gaps between blocks are faces, and so is each wall and the outside of the board. Crossing joins two blocks;
//! staying joins two faces. A path that closes no loop of blocks and no loop of faces is part of a tour. On a board
//! that does not wrap, no other path is. On one that does, a loop of faces may run round the board without cutting
//! any blocks off.

use super::blocks::{Blocks, Place, Spare};
use crate::train::Terrain;

/// A way out of a cell.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub to: usize,
    /// The block or face that it leads to, unless it runs along a wall or the edge, and joins nothing.
    pub joins: Option<usize>,
    /// The ends of the lane that runs the other way through the same gate.
    pub twin: (usize, usize),
}

#[derive(Clone, Copy)]
pub(super) struct Junction {
    pub stay: Lane,
    pub cross: Option<Lane>,
    /// The block and the face that the cell touches. The two kinds are numbered together.
    pub areas: [usize; 2],
}

impl Junction {
    #[inline]
    pub fn lanes(&self) -> impl Iterator<Item = &Lane> {
        std::iter::once(&self.stay).chain(&self.cross)
    }
}

pub(super) struct Streets {
    /// By cell.
    pub junctions: Vec<Junction>,
    /// The cells with a lane into each cell.
    pub sources: Vec<[Option<usize>; 2]>,
    /// More than the number of any block or face.
    pub areas: usize,
    /// On a board with two odd sides.
    pub spare: Option<Spare>,
    pub wraps: bool,
    blocks: usize,
}

impl Streets {
    /// `None` if the board cannot be cut into blocks that gates join up.
    pub fn new(terrain: &Terrain) -> Option<Self> {
        let Blocks { places, spare } = Blocks::new(terrain)?;
        // For each cell with a gate: the cell across it, and the one from which both twin lanes start.
        let gate = |place: Place, cell: usize| {
            let across = terrain.neighbour(cell, place.heading.turned_left())?;
            let opposite = terrain.neighbour(place.next, place.heading.turned_left())?;
            (places[opposite]?.next == across).then_some((across, opposite))
        };
        let cells = 0..places.len();
        let gates: Vec<_> = cells
            .clone()
            .map(|cell| gate(places[cell]?, cell))
            .collect();
        let stay = |cell: usize| places[cell].map_or(cell, |place| place.next);
        let block = |cell: usize| places[cell].map_or(cell, |place| place.block);
        // Crossing at every gate circles a face.
        let faces = name_cycles(places.len(), |cell| {
            gates[cell].map_or(stay(cell), |(across, _)| across)
        });
        let face = |cell: usize| places.len() + faces[cell];

        let junction = |cell: usize| {
            let (ahead, gate) = (stay(cell), gates[cell]);
            Junction {
                stay: Lane {
                    to: ahead,
                    joins: gate.map(|_| face(ahead)),
                    twin: gate.map_or((cell, cell), |(across, opposite)| (opposite, across)),
                },
                cross: gate.map(|(to, opposite)| Lane {
                    to,
                    joins: Some(block(to)),
                    twin: (opposite, ahead),
                }),
                areas: [block(cell), face(cell)],
            }
        };
        let junctions: Vec<Junction> = cells.clone().map(junction).collect();
        let mut sources = vec![[None; 2]; places.len()];
        for (cell, junction) in junctions.iter().enumerate() {
            for (kind, lane) in junction.lanes().enumerate() {
                sources[lane.to][kind] = Some(cell);
            }
        }
        let is_first = |&cell: &usize| places[cell].is_some_and(|place| place.block == cell);
        let streets = Self {
            junctions,
            sources,
            areas: 2 * places.len(),
            spare,
            wraps: terrain.wraps,
            blocks: cells.filter(is_first).count(),
        };
        let has_walls = terrain.room < places.len();
        (!has_walls || streets.tour_through(&[]).is_some()).then_some(streets)
    }

    pub fn lane(&self, from: usize, to: usize) -> Option<&Lane> {
        self.junctions[from].lanes().find(|lane| lane.to == to)
    }

    /// For each cell, the next one on a tour that includes `path`. `None` if there is no such tour.
    pub fn tour_through(&self, path: &[usize]) -> Option<Vec<usize>> {
        let mut next = vec![None; self.junctions.len()];
        let mut groups = Groups((0..self.junctions.len()).collect());
        let mut open_gates = 0;
        let mut take = |from: usize, lane: &Lane, next: &mut [Option<usize>]| {
            let Junction { stay, areas, .. } = &self.junctions[from];
            if let Some(block) = lane.joins.filter(|_| lane.to != stay.to) {
                if !groups.join(areas[0], block) {
                    return false;
                }
                open_gates += 1;
            }
            next[lane.twin.0] = Some(lane.twin.1);
            next[from] = Some(lane.to);
            true
        };
        for pair in path.windows(2) {
            let is_set = next[pair[0]] == Some(pair[1]);
            if !is_set
                && (next[pair[0]].is_some()
                    || !take(pair[0], self.lane(pair[0], pair[1])?, &mut next))
            {
                return None;
            }
        }
        // Open every undecided gate that closes no loop, and shut the rest.
        for (cell, junction) in self.junctions.iter().enumerate() {
            if let (None, Some(cross)) = (next[cell], &junction.cross) {
                take(cell, cross, &mut next);
            }
        }
        if open_gates + 1 < self.blocks {
            return None;
        }
        Some(
            next.iter()
                .zip(&self.junctions)
                .map(|(next, junction)| next.unwrap_or(junction.stay.to))
                .collect(),
        )
    }
}

/// For each number below `count`, the least one in its cycle of the permutation `next`.
fn name_cycles(count: usize, next: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut names = vec![count; count];
    for first in 0..count {
        let mut at = first;
        while names[at] == count {
            names[at] = first;
            at = next(at);
        }
    }
    names
}

/// Disjoint sets, by each member's parent.
struct Groups(Vec<usize>);

impl Groups {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Says whether the two were apart.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one] = other;
        one != other
    }
}
