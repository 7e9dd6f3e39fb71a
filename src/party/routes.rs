//! Dice, and where they can lead.

use serde::{Deserialize, Serialize};

use super::layout::MAX_WAYS_OUT;
use super::{Board, CellId};
use crate::Rng;

/// Two dice, each from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u8; 2]")]
pub struct Dice([u8; 2]);

impl TryFrom<[u8; 2]> for Dice {
    type Error = &'static str;

    fn try_from(faces: [u8; 2]) -> Result<Self, Self::Error> {
        if faces.iter().all(|face| (1..=6).contains(face)) {
            Ok(Self(faces))
        } else {
            Err("a die shows 1 to 6")
        }
    }
}

impl Dice {
    /// A fair throw.
    pub fn throw(rng: &mut Rng) -> Self {
        Self([(); 2].map(|()| rng.between(1, 6) as u8))
    }

    /// What each die shows.
    pub fn faces(self) -> [u8; 2] {
        self.0
    }

    /// The steps to take.
    pub fn total(self) -> usize {
        usize::from(self.0[0] + self.0[1])
    }
}

/// A cell that a throw can reach, and the route taken to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Destination {
    /// Where the move ends.
    pub to: CellId,
    /// The cells entered, `to` last.
    pub path: Vec<CellId>,
}

/// The end of a partial route.
#[derive(Clone, Copy)]
struct Visit {
    cell: CellId,
    /// The index of the visit before it. The start is its own.
    previous: usize,
    passed_star: bool,
}

impl Board {
    /// Every cell that `dice` can reach from `from`, ascending, by a route over `star` where there is one.
    /// There are none only if `from` is not a cell.
    ///
    /// Routes that take the same link on the same step have the same future, so only one of them is kept.
    /// The work is therefore bounded by links times steps, however many routes there are.
    pub fn destinations(&self, from: CellId, dice: Dice, star: Option<CellId>) -> Vec<Destination> {
        let cells = self.cells();
        if from >= cells.len() {
            return Vec::new();
        }
        let mut visits = vec![Visit {
            cell: from,
            previous: 0,
            passed_star: false,
        }];
        let mut latest_by_link = vec![0; cells.len() * MAX_WAYS_OUT];
        let mut layer = 0..1;
        for _ in 0..dice.total() {
            for index in layer.clone() {
                let Visit {
                    cell,
                    previous,
                    passed_star,
                } = visits[index];
                let just_left = visits[previous].cell;
                for (way, &next) in cells[cell]
                    .next()
                    .iter()
                    .enumerate()
                    .filter(|&(_, &next)| next != just_left)
                {
                    let visit = Visit {
                        cell: next,
                        previous: index,
                        passed_star: passed_star || star == Some(next),
                    };
                    let twin = &mut latest_by_link[cell * MAX_WAYS_OUT + way];
                    if *twin < layer.end {
                        *twin = visits.len();
                        visits.push(visit);
                    } else if visit.passed_star && !visits[*twin].passed_star {
                        visits[*twin] = visit;
                    }
                }
            }
            layer = layer.end..visits.len();
        }

        let mut ends = visits[layer].to_vec();
        ends.sort_by_key(|end| (end.cell, !end.passed_star));
        ends.dedup_by_key(|end| end.cell);
        let route_to = |end: Visit| {
            let backwards = std::iter::successors(Some(end), |visit| Some(visits[visit.previous]));
            let mut path: Vec<CellId> = backwards
                .take(dice.total())
                .map(|visit| visit.cell)
                .collect();
            path.reverse();
            Destination { to: end.cell, path }
        };
        ends.into_iter().map(route_to).collect()
    }
}
