//! The guided search: whole programs are changed at random, and the best of each kind are kept.
//!
//! This is MAP-Elites. Runs that end alike share a *niche*, which holds one program, its *elite*. Keeping
//! every niche, and not only the best programs, leaves stepping stones for changes that first make things worse.

use std::collections::{BinaryHeap, HashMap};

use super::genome::{Genome, Sites, Trial};
use super::mutation::Mutator;
use crate::Budget;
use crate::robozzle::machine::{Halt, Machine, State};
use crate::robozzle::{Level, Program};

// The elite with the highest priority is the next parent. These are the terms of a priority.
const ALL_STARS: i32 = 800;
const ALL_TILES: i32 = 400;
const PER_INSTRUCTION: i32 = -8;
/// For each quarter of a doubling of the broods that the niche has had.
const PER_WEARINESS: i32 = -25;

/// Children of one parent at a time.
const BROOD: usize = 16;
/// The work of making a child, in slots run.
const CHILD_WORK: u64 = 20;
/// A population tends to settle on one idea, so it is replaced after this much work. Each lives longer.
const FIRST_LIFETIME: u64 = 2_000_000;
const LIFETIME_PERCENT: u64 = 130;
/// Bounds memory.
const MAX_ELITES: usize = 1 << 15;

struct Elite {
    genome: Genome,
    sites: Sites,
    /// The terms of its priority that never change.
    merit: i32,
    broods: u32,
}

pub(super) struct Evolution {
    machine: Machine,
    mutator: Mutator,
    tiles: i32,
    /// The player's instructions, which every population starts from.
    founder: Genome,
    elites: Vec<Elite>,
    /// The index of each niche's elite.
    niches: HashMap<u64, usize>,
    /// A priority, a random tie-break and an index, for each elite.
    queue: BinaryHeap<(i32, u16, usize)>,
    age: u64,
    lifetime: u64,
}

impl Evolution {
    pub fn new(level: &Level, given: &Program) -> Self {
        let founder = Genome::new(given);
        Self {
            machine: Machine::new(level),
            mutator: Mutator::new(level, &founder),
            tiles: level.tiles.iter().flatten().count() as i32,
            founder,
            elites: Vec::new(),
            niches: HashMap::new(),
            queue: BinaryHeap::new(),
            age: 0,
            lifetime: FIRST_LIFETIME,
        }
    }

    /// Tries one brood. Returns a child that seems to clear the level with fewer slots than `ceiling`.
    pub fn breed(&mut self, ceiling: usize, budget: &mut Budget<'_>) -> Option<Program> {
        if self.age > self.lifetime || self.elites.len() > MAX_ELITES {
            self.elites.clear();
            self.niches.clear();
            self.queue.clear();
            (self.age, self.lifetime) = (0, self.lifetime * LIFETIME_PERCENT / 100);
        }
        let Some((_, _, parent)) = self.queue.pop() else {
            return self.try_out(self.founder.clone(), ceiling, budget);
        };
        self.elites[parent].broods += 1;
        self.enqueue(parent);
        for _ in 0..BROOD {
            let Elite { genome, sites, .. } = &self.elites[parent];
            let mut child = genome.clone();
            self.mutator.mutate(&mut child, sites);
            if let Some(program) = self.try_out(child, ceiling, budget) {
                // A population that is winning is given the time to shorten its programs.
                self.age = 0;
                return Some(program);
            }
        }
        None
    }

    #[inline(always)]
    fn try_out(
        &mut self,
        genome: Genome,
        ceiling: usize,
        budget: &mut Budget<'_>,
    ) -> Option<Program> {
        let (mut trial, mut state) = (Trial::new(genome), self.machine.start);
        let (mark, began) = (self.machine.mark(), budget.spent());
        let halt = self.machine.run(&mut trial, &mut state, budget);
        self.machine.rewind(mark);
        if !budget.spend(CHILD_WORK) {
            return None;
        }
        self.age += budget.spent() - began;

        trial.prune(self.mutator.given);
        let Trial { genome, sites, .. } = trial;
        let length = genome.length();
        let winner = (matches!(halt, Halt::Cleared) && length < ceiling).then(|| genome.program());
        let index = *self
            .niches
            .entry(niche(&state, length))
            .or_insert(self.elites.len());
        if let Some(elite) = self.elites.get_mut(index) {
            // The newcomer always wins, so that a niche drifts among programs that do equally well.
            (elite.genome, elite.sites) = (genome, sites);
        } else {
            let stars = i32::from(self.machine.start.stars_left);
            let merit = ALL_STARS * (stars - i32::from(state.stars_left)) / stars
                + ALL_TILES * i32::from(state.visited) / self.tiles
                + PER_INSTRUCTION * length as i32;
            self.elites.push(Elite {
                genome,
                sites,
                merit,
                broods: 0,
            });
            self.enqueue(index);
        }
        winner
    }

    fn enqueue(&mut self, index: usize) {
        let Elite { merit, broods, .. } = self.elites[index];
        let weariness = u128::from(broods + 1).pow(4).ilog2() as i32;
        let tie_break = self.mutator.rng.next_u64() as u16;
        self.queue
            .push((merit + PER_WEARINESS * weariness, tie_break, index));
    }
}

/// Equal for runs that end in one pose with the same stars, and about as many tiles seen and slots filled.
fn niche(end: &State, length: usize) -> u64 {
    let parts = [
        end.pose(),
        end.stars_left,
        end.visited / 2,
        length as u16 / 2,
    ];
    parts
        .into_iter()
        .fold(0, |key, part| key << u16::BITS | u64::from(part))
}
