//! A system of one-way streets in which tours of the whole board are easy to recognise.
//!
//! The board is cut into blocks of 2 x 2 cells (3 x 2 along an odd side), each driven round clockwise. From
//! a cell the train may stay in its block, or turn left across into the next one. Where two blocks touch,
//! both lanes either stay or cross, so each such place is a gate that is shut or open.
//!
//! The gaps between blocks are faces, and everything outside the board is one face. Crossing joins two blocks;
//! staying joins two faces. The streets form one tour of every cell exactly when the open gates are a spanning
//! tree of the blocks, and a path is part of such a tour exactly when it closes no loop of blocks and no loop
//! of faces.
//!
//! A board with two odd sides has no tour. Its last block is 3 x 3, and the tour leaves out that block's
//! middle. The middle and the board's corner have the same two neighbours on the tour, so either can be used.

use crate::Heading;
use crate::grid::Size;

/// A way out of a cell.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub to: usize,
    /// The block or face that it leads to, unless it runs along the edge of the board and joins nothing.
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
}

/// The cell that the tour leaves out, and the one that it can take the place of.
#[derive(Clone, Copy)]
pub(super) struct Spare {
    pub middle: usize,
    pub corner: usize,
}

impl Streets {
    /// `None` for a board of one row or column.
    pub fn new(size: Size) -> Option<Self> {
        if size.rows.min(size.cols) < 2 {
            return None;
        }
        let corner = size.area() - 1;
        let spare = (size.area() % 2 == 1).then(|| Spare {
            middle: corner - size.cols - 1,
            corner,
        });
        let cells = 0..size.area();
        let (headings, blocks): (Vec<Heading>, Vec<usize>) =
            cells.clone().map(|cell| place_in_block(size, cell)).unzip();
        let stays: Vec<usize> = cells
            .clone()
            .map(|cell| size.neighbour(cell, headings[cell]))
            .collect::<Option<_>>()?;
        let crossings: Vec<_> = cells
            .clone()
            .map(|cell| size.neighbour(cell, headings[cell].turned_left()))
            .collect();
        // Crossing over and over circles a face in at most four steps, or runs into the edge of the board.
        let face = |cell: usize| {
            let circle = (0..4).try_fold((cell, cell), |(at, least), _| {
                crossings[at].map(|next| (next, least.min(next)))
            });
            size.area() + circle.map_or(size.area(), |(_, least)| least)
        };
        let faces: Vec<usize> = cells.clone().map(face).collect();

        let junction = |cell: usize| {
            if spare.is_some_and(|spare| spare.middle == cell) {
                let stay = Lane {
                    to: cell,
                    joins: None,
                    twin: (cell, cell),
                };
                return Junction {
                    stay,
                    cross: None,
                    areas: [blocks[cell], faces[cell]],
                };
            }
            let ahead = stays[cell];
            // The cell across the gate from the one ahead, from which both twin lanes start.
            let gate = crossings[cell].zip(size.neighbour(ahead, headings[cell].turned_left()));
            let twin = gate.map_or((cell, cell), |(across, opposite)| (opposite, across));
            Junction {
                stay: Lane {
                    to: ahead,
                    joins: gate.map(|_| faces[ahead]),
                    twin,
                },
                cross: gate.map(|(to, opposite)| Lane {
                    to,
                    joins: Some(blocks[to]),
                    twin: (opposite, ahead),
                }),
                areas: [blocks[cell], faces[cell]],
            }
        };
        let junctions: Vec<Junction> = cells.map(junction).collect();
        let mut sources = vec![[None; 2]; size.area()];
        for (cell, junction) in junctions.iter().enumerate() {
            for (kind, lane) in junction.lanes().enumerate() {
                sources[lane.to][kind] = Some(cell);
            }
        }
        Some(Self {
            junctions,
            sources,
            areas: 2 * size.area() + 1,
            spare,
        })
    }

    pub fn lane(&self, from: usize, to: usize) -> Option<&Lane> {
        self.junctions[from].lanes().find(|lane| lane.to == to)
    }

    /// For each cell, the next one on a tour that includes `path`. `None` if there is no such tour.
    pub fn tour_through(&self, path: &[usize]) -> Option<Vec<usize>> {
        let mut next = vec![None; self.junctions.len()];
        let mut groups = Groups((0..self.areas).collect());
        let mut take = |from: usize, lane: &Lane, next: &mut [Option<usize>]| {
            let kind = usize::from(lane.to == self.junctions[from].stay.to);
            let closes_no_loop = lane
                .joins
                .is_none_or(|area| groups.join(self.junctions[from].areas[kind], area));
            if closes_no_loop {
                next[lane.twin.0] = Some(lane.twin.1);
                next[from] = Some(lane.to);
            }
            closes_no_loop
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
        Some(
            next.iter()
                .zip(&self.junctions)
                .map(|(next, junction)| next.unwrap_or(junction.stay.to))
                .collect(),
        )
    }
}

/// The clockwise heading at `cell`, and its block, named by that block's first cell.
fn place_in_block(size: Size, cell: usize) -> (Heading, usize) {
    let span = |at: usize, length: usize| {
        let first = (at / 2).min(length / 2 - 1) * 2;
        (
            first,
            if first + 3 == length {
                first + 2
            } else {
                first + 1
            },
        )
    };
    let (row, col) = (cell / size.cols, cell % size.cols);
    let ((top, bottom), (left, right)) = (span(row, size.rows), span(col, size.cols));
    let heading = if row == top && col < right {
        Heading::Right
    } else if col == right && row < bottom {
        Heading::Down
    } else if row == bottom && col > left {
        Heading::Left
    } else {
        Heading::Up
    };
    (heading, top * size.cols + left)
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
