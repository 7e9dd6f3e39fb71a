//! A train that may go anywhere, and the two ways in which it looks for routes.

use arrayvec::ArrayVec;

use super::trail::Trail;
use crate::train::{Game, Terrain};
use crate::{Budget, Heading};

pub(super) enum Next {
    Stop,
    GoOn,
    TurnBack,
}

pub(super) struct Rover<'a, 'b> {
    pub terrain: &'a Terrain,
    pub trail: Trail,
    /// Steps tried so far, counting a flood of the board as one for each cell.
    pub work: usize,
    pub budget: &'a mut Budget<'b>,
}

impl<'a, 'b> Rover<'a, 'b> {
    pub fn new(game: &'a Game, budget: &'a mut Budget<'b>) -> Self {
        Self {
            terrain: &game.picture.terrain,
            trail: Trail::new(game),
            work: 0,
            budget,
        }
    }

    /// The shortest route to a goal that passes no fruit, by cells that are clear when it gets to them.
    pub fn flood(
        &mut self,
        headings: [Heading; 4],
        mut is_goal: impl FnMut(&Trail, usize) -> bool,
    ) -> Option<Vec<usize>> {
        self.work += self.terrain.size.area();
        let trail = &self.trail;
        let mut seen = vec![false; self.terrain.size.area()];
        // Each cell reached, its time, and the index of the one before it.
        let mut reached = vec![(trail.engine, trail.time(), 0)];
        let mut index = 0;
        while let Some(&(from, time, _)) = reached.get(index) {
            for cell in headings
                .into_iter()
                .filter_map(|heading| self.terrain.neighbour(from, heading))
            {
                if trail.clears_at(cell) > time || std::mem::replace(&mut seen[cell], true) {
                    continue;
                }
                if is_goal(trail, cell) {
                    let before =
                        std::iter::successors(Some(index), |&index| Some(reached[index].2));
                    let mut route: Vec<usize> = before
                        .take_while(|&index| index != 0)
                        .map(|index| reached[index].0)
                        .collect();
                    route.reverse();
                    route.push(cell);
                    return Some(route);
                }
                if !trail.fruit[cell] {
                    reached.push((cell, time + 1, index));
                }
            }
            index += 1;
        }
        None
    }

    /// Tries routes depth first, asking `judge` after each step. If it says to stop, the trail is left there.
    pub fn roam(&mut self, work: usize, mut judge: impl FnMut(&mut Self) -> Next) -> bool {
        let (start, limit) = (self.trail.time(), self.work + work);
        let mut untried = vec![self.ways()];
        while let Some(ways) = untried.last_mut() {
            let Some(cell) = ways.pop() else {
                untried.pop();
                self.trail.rewind((self.trail.time() - 1).max(start));
                continue;
            };
            self.trail.push(cell);
            match judge(self) {
                Next::Stop => return true,
                Next::GoOn => untried.push(self.ways()),
                Next::TurnBack => self.trail.pop(),
            }
            self.work += 1;
            if self.work >= limit || !self.budget.spend(1) {
                break;
            }
        }
        self.trail.rewind(start);
        false
    }

    /// The free neighbours, best last. The most hemmed-in one wastes the least room, unless it is a dead end.
    fn ways(&self) -> ArrayVec<usize, 4> {
        let free_around = |cell: usize| {
            self.terrain
                .neighbours(cell)
                .filter(|&next| self.trail.is_free(next))
        };
        let rank = |cell: usize| (free_around(cell).count().wrapping_sub(1), cell);
        let mut ranked: ArrayVec<_, 4> = free_around(self.trail.engine).map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().rev().map(|(_, cell)| cell).collect()
    }
}
