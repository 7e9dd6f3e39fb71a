//! The guided search: whole programs are changed at random, and the best of each kind are kept.
//!
//! This is MAP-Elites. Runs that go alike share a *niche*, which holds one program, its *elite*. Keeping
//! every niche, and not only the best programs, leaves stepping stones for changes that first make things worse.

use std::collections::{BinaryHeap, HashMap};

use super::genome::{Genome, Survey, Trial, mix};
use super::mutation::Mutator;
use crate::robozzle::machine::{Code, Machine, Mark, State};
use crate::robozzle::{Level, Program};
use crate::{Budget, Rng};

// The elite with the highest priority is the next parent. These are the terms of a priority.
const ALL_STARS: i32 = 800;
const ALL_TILES: i32 = 600;
const PER_INSTRUCTION: i32 = -8;
/// For each halving of the share of elites that have reached its rarest tile.
const PER_RARITY: i32 = 25;
/// For each quarter of a doubling of the batches that the niche has had.
const PER_STAGNATION: i32 = -20;

/// Children of one parent at a time.
const BATCH_SIZE: usize = 32;
/// The work of making a child, and of starting and judging a run, in slots run.
const CHILD_WORK: u64 = 10;
const RUN_WORK: u64 = 20;
/// A population tends to settle on one idea, so it is replaced after this much work. Each lives longer.
const FIRST_LIFETIME: u64 = 1_500_000;
const LIFETIME_PERCENT: u64 = 130;
/// Bounds memory.
const MAX_ELITES: usize = 1 << 16;
/// A child is not run if it is among about this many recent ones.
const RECENT_CHILDREN: usize = 1 << 14;

struct Elite {
    genome: Genome,
    /// The terms of its priority that never change.
    fitness: i32,
    batches: u32,
}

struct Population {
    elites: Vec<Elite>,
    /// The index of each niche's elite.
    niches: HashMap<u64, usize>,
    /// A priority, a random tie-break and an index, for each elite.
    queue: BinaryHeap<(i32, u16, usize)>,
    /// How many elites have reached each square.
    visitors: Vec<u32>,
    /// Half of a recent child's hash, at a place chosen by the other half.
    recent: Vec<u32>,
    /// The work done since it began, or last won.
    age: u64,
}

impl Population {
    fn new(squares: usize) -> Self {
        Self {
            elites: Vec::new(),
            niches: HashMap::new(),
            queue: BinaryHeap::new(),
            visitors: vec![0; squares],
            recent: vec![0; RECENT_CHILDREN],
            age: 0,
        }
    }

    /// Remembers `child`, and says whether it is new.
    fn remember(&mut self, child: &Genome) -> bool {
        let hash = Rng::new(child.hash()).next_u64();
        let known = &mut self.recent[(hash >> u32::BITS) as usize % RECENT_CHILDREN];
        std::mem::replace(known, hash as u32) != hash as u32
    }

    fn enqueue(&mut self, index: usize, rng: &mut Rng) {
        let Elite {
            fitness, batches, ..
        } = self.elites[index];
        let stagnation = u128::from(batches + 1).pow(4).ilog2() as i32;
        let tie_break = rng.next_u64() as u16;
        self.queue
            .push((fitness + PER_STAGNATION * stagnation, tie_break, index));
    }
}

pub(super) struct Evolution {
    machine: Machine,
    untouched: Mark,
    mutator: Mutator,
    tiles: i32,
    /// The player's instructions, which every population starts from.
    founder: Genome,
    population: Population,
    lifetime: u64,
}

impl Evolution {
    pub fn new(level: &Level, given: &Program) -> Self {
        let (machine, founder) = (Machine::new(level), Genome::new(given));
        Self {
            untouched: machine.mark(),
            population: Population::new(machine.square_count()),
            machine,
            mutator: Mutator::new(level, &founder),
            tiles: level.tiles.iter().flatten().count() as i32,
            founder,
            lifetime: FIRST_LIFETIME,
        }
    }

    /// Tries one batch. Returns a child that seems to clear the level with fewer slots than `ceiling`.
    pub fn breed(&mut self, ceiling: usize, budget: &mut Budget<'_>) -> Option<Program> {
        if self.population.age > self.lifetime || self.population.elites.len() > MAX_ELITES {
            self.population = Population::new(self.machine.square_count());
            self.lifetime = self.lifetime * LIFETIME_PERCENT / 100;
        }
        let began = budget.spent();
        let winner = match self.population.queue.pop() {
            Some((_, _, index)) => self.breed_from(index, ceiling, budget),
            None => self.try_out(self.founder, ceiling, budget),
        };
        // A population that is winning is given the time to shorten its programs.
        self.population.age = match winner {
            Some(_) => 0,
            None => self.population.age + budget.spent() - began,
        };
        winner
    }

    fn breed_from(
        &mut self,
        index: usize,
        ceiling: usize,
        budget: &mut Budget<'_>,
    ) -> Option<Program> {
        self.population.elites[index].batches += 1;
        self.population.enqueue(index, &mut self.mutator.rng);

        let elite = self.population.elites[index].genome;
        let mut trial = Trial::new(&elite);
        self.run(&mut trial, budget);
        let parent = trial.pruned(self.mutator.given);
        let mut survey = Survey::new(&parent);
        self.run(&mut survey, budget);

        let waste = parent.waste();
        for _ in 0..BATCH_SIZE {
            if !budget.spend(CHILD_WORK) {
                break;
            }
            let mut child = parent;
            self.mutator.mutate(&mut child, &survey.sites);
            if self.population.remember(&child)
                && child.waste() <= waste
                && let Some(program) = self.try_out(child, ceiling, budget)
            {
                return Some(program);
            }
        }
        None
    }

    /// The machine is left as the run ended.
    #[inline(always)]
    fn run(&mut self, code: &mut impl Code, budget: &mut Budget<'_>) -> State {
        let mut state = self.machine.start;
        self.machine.rewind(self.untouched);
        self.machine.run(code, &mut state, budget);
        budget.spend(RUN_WORK);
        state
    }

    fn try_out(
        &mut self,
        genome: Genome,
        ceiling: usize,
        budget: &mut Budget<'_>,
    ) -> Option<Program> {
        let mut trial = Trial::new(&genome);
        let end = self.run(&mut trial, budget);
        let length = trial.length();

        let (niche, unused) = (self.niche(&end, length), self.population.elites.len());
        let index = *self.population.niches.entry(niche).or_insert(unused);
        if index == unused {
            let fitness = self.admit(&end, length);
            self.population.elites.push(Elite {
                genome,
                fitness,
                batches: 0,
            });
            self.population.enqueue(index, &mut self.mutator.rng);
        } else {
            // The newcomer always wins, so that a niche drifts among programs that do equally well.
            self.population.elites[index].genome = genome;
        }

        if end.stars_left > 0 || length >= ceiling {
            return None;
        }
        let winner = trial.pruned(self.mutator.given);
        (winner.length() < ceiling).then(|| winner.program())
    }

    /// Equal for runs that reach the same tiles, and end in one pose at one place in their programs, with about as
    /// many calls open and slots used.
    fn niche(&self, end: &State, length: usize) -> u64 {
        let tiles = self
            .machine
            .reached()
            .map(|square| Rng::new(square as u64).next_u64())
            .fold(0, u64::wrapping_add);
        let depth = (end.depth() + 1).ilog2();
        let parts = [
            end.pose().into(),
            end.at.into(),
            depth.into(),
            length as u64 / 2,
        ];
        parts.into_iter().fold(tiles, mix)
    }

    /// Counts the last run as a visitor of its tiles, and returns its fitness.
    fn admit(&mut self, end: &State, length: usize) -> i32 {
        let elites = self.population.elites.len() as u32 + 1;
        let (mut reached, mut fewest_visitors) = (0, elites);
        for square in self.machine.reached() {
            let visitors = &mut self.population.visitors[square];
            *visitors += 1;
            (reached, fewest_visitors) = (reached + 1, fewest_visitors.min(*visitors));
        }
        let stars = i32::from(self.machine.start.stars_left);
        ALL_STARS * (stars - i32::from(end.stars_left)) / stars
            + ALL_TILES * reached.min(self.tiles) / self.tiles
            + PER_INSTRUCTION * length as i32
            + PER_RARITY * (elites.ilog2() - fewest_visitors.ilog2()) as i32
    }
}
