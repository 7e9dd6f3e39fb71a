//! The guided search: at each length, only the drafts that have collected the most stars are grown.

use std::collections::{BinaryHeap, HashMap};

use super::explorer::{Choice, Explorer, Frontier};
use super::machine::State;
use crate::Rng;

const FIRST_WIDTH: usize = 16;
/// Bounds memory: a draft is at most a kibibyte of choices, and two lengths are held at once.
const MAX_WIDTH: usize = 1 << 14;
/// Every draft with up to this many instructions more than the given ones is looked at.
const UNGUIDED_LENGTH: usize = 3;
/// A star is worth this many drafts in the same situation, which keeps near-copies from filling the beam.
const STAR_COST: usize = 64;

/// Doubles its width after every run.
pub(super) struct Beam {
    width: usize,
    first_length: usize,
}

impl Beam {
    pub fn new(given_length: usize) -> Self {
        Self {
            width: FIRST_WIDTH,
            first_length: given_length + UNGUIDED_LENGTH,
        }
    }

    pub fn can_widen(&self) -> bool {
        self.width <= MAX_WIDTH
    }

    pub fn run(&mut self, explorer: &mut Explorer<'_>) {
        let mut drafts = vec![Vec::new()];
        let mut length = self.first_length;
        while length < explorer.ceiling() && !drafts.is_empty() && !explorer.budget.is_exhausted() {
            let mut shortlist = Shortlist::new(self.width);
            for opening in &drafts {
                explorer.explore(opening, length, &mut shortlist);
            }
            drafts = shortlist.into_best_first();
            length += 1;
        }
        self.width *= 2;
    }
}

struct Shortlist {
    width: usize,
    /// Costs, worst on top, each with its index in `drafts`.
    costs: BinaryHeap<(usize, usize)>,
    drafts: Vec<Vec<Choice>>,
    /// How many drafts have been taken for each situation.
    crowds: HashMap<u64, usize>,
    /// Breaks ties, which would otherwise always favour the first action tried.
    rng: Rng,
}

impl Shortlist {
    fn new(width: usize) -> Self {
        Self {
            width,
            costs: BinaryHeap::new(),
            drafts: Vec::new(),
            crowds: HashMap::new(),
            rng: Rng::new(width as u64),
        }
    }

    fn into_best_first(mut self) -> Vec<Vec<Choice>> {
        self.costs
            .into_sorted_vec()
            .into_iter()
            .map(|(_, index)| std::mem::take(&mut self.drafts[index]))
            .collect()
    }
}

impl Frontier for Shortlist {
    const WANTS_GAPS: bool = true;

    fn reached(&mut self, choices: &[Choice], state: &State) {
        let worst = self
            .costs
            .peek()
            .copied()
            .filter(|_| self.drafts.len() == self.width);
        let qualifies = |cost: usize| worst.is_none_or(|(worst, _)| cost < worst);
        let cost = usize::from(state.stars_left) * STAR_COST + self.rng.below(STAR_COST);
        let Some(crowd) =
            qualifies(cost).then(|| self.crowds.entry(state.situation()).or_default())
        else {
            return;
        };
        if !qualifies(cost + *crowd) {
            return;
        }
        let index = worst.map_or(self.drafts.len(), |(_, index)| index);
        match worst {
            Some(_) => drop(self.costs.pop()),
            None => self.drafts.push(Vec::new()),
        }
        self.drafts[index] = [choices, &[Choice::Grow]].concat();
        self.costs.push((cost + *crowd, index));
        *crowd += 1;
    }
}
