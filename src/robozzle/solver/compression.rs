//! A person's way to solve a roomy level: find a [`route`], and then compress it into functions.
//!
//! Each of F2 to F5 may stand for one *phrase*, which is a stretch of the route. Simulated annealing chooses the
//! phrases. The route and each phrase are then written in the fewest slots, with calls to shorter phrases.

use std::ops::Range;

use super::route::route;
use crate::robozzle::{Action, FUNCTIONS, Function, Instruction, Level, Program};
use crate::{Budget, Rng};

/// The changes of a phrase that are tried on one route.
const CHANGES_PER_ROUTE: usize = 1500;
/// What a slot beyond a function's room costs, where any other costs 1.
const OVERFLOW_COST: usize = 3;
/// A change that adds to the cost is kept with odds of one in this many, for each unit that it adds.
const WORSENING_ODDS: usize = 3;
/// A new phrase has up to this many steps. It may grow later.
const NEW_PHRASE_STEPS: usize = 16;
/// The work of trying a change, for each step of the route, in slots run.
const STEP_WORK: u64 = 2;

#[derive(Clone)]
struct Phrase {
    steps: Range<usize>,
    /// Whether the route goes on like it from each step, as far as the route lasts.
    starts_at: Vec<bool>,
}

/// By function. F1 has none, as it holds the whole route.
type Phrases = [Option<Phrase>; FUNCTIONS];

/// Tries one route, and returns a program for it that fits the level's slots.
pub(in crate::robozzle) fn compress(
    level: &Level,
    rng: &mut Rng,
    budget: &mut Budget<'_>,
) -> Option<Program> {
    let callable: Vec<usize> = (1..FUNCTIONS)
        .filter(|&index| level.slots[index] > 1)
        .collect();
    if level.slots[0] == 0 {
        return None;
    }
    let route = route(level, rng, budget)?;
    let mut writer = Writer {
        route: &route,
        slots: level.slots,
        fewest: Vec::new(),
    };
    let mut phrases = Phrases::default();
    let (mut overflow, mut cost) = writer.cost(&phrases);
    for _ in 0..CHANGES_PER_ROUTE {
        if overflow == 0 || !budget.spend(STEP_WORK * route.len() as u64) {
            break;
        }
        let (function, other) = (rng.pick(&callable)?, rng.pick(&callable)?);
        let mut changed = phrases.clone();
        changed[function] = vary(phrases[function].as_ref(), &route, rng);
        if rng.below(8) == 0 {
            changed.swap(function, other);
        }
        let (new_overflow, new_cost) = writer.cost(&changed);
        if new_overflow == 0 || (cost..new_cost).all(|_| rng.below(WORSENING_ODDS) == 0) {
            (phrases, overflow, cost) = (changed, new_overflow, new_cost);
        }
    }
    (overflow == 0).then(|| writer.program(&phrases))
}

/// No phrase, a new one, or the old one with an end moved.
fn vary(old: Option<&Phrase>, route: &[Action], rng: &mut Rng) -> Option<Phrase> {
    let (start, end) = match (old, rng.below(8)) {
        (_, 0) => return None,
        (Some(old), 1..5) => {
            // It may grow differently at another place where it occurs.
            let from = rng.below(route.len());
            let start = (from..route.len())
                .find(|&at| old.starts_at[at])
                .unwrap_or(old.steps.start);
            let [start, end] =
                [start, start + old.steps.len()].map(|at| (at + rng.below(5)).saturating_sub(2));
            (start, end)
        }
        _ => {
            let start = rng.below(route.len());
            (start, start + 2 + rng.below(NEW_PHRASE_STEPS - 1))
        }
    };
    let steps = start..end.min(route.len());
    let actions = route
        .get(steps.clone())
        .filter(|actions| actions.len() > 1)?;
    let starts_at = (0..route.len()).map(|at| {
        route[at..]
            .iter()
            .zip(actions)
            .all(|(one, other)| one == other)
    });
    Some(Phrase {
        steps,
        starts_at: starts_at.collect(),
    })
}

struct Writer<'a> {
    route: &'a [Action],
    slots: [usize; FUNCTIONS],
    /// From each step of what was last measured: the fewest slots to its end, and the function to call for that.
    fewest: Vec<(usize, Option<usize>)>,
}

impl Writer<'_> {
    /// The fewest slots for the whole route, or for one phrase.
    fn measure(&mut self, own: Option<&Phrase>, phrases: &Phrases) -> usize {
        let steps = own.map_or(0..self.route.len(), |own| own.steps.clone());
        self.fewest.resize(self.route.len() + 1, (0, None));
        self.fewest[steps.end] = (0, None);
        for at in steps.clone().rev() {
            let mut best = (self.fewest[at + 1].0, None);
            for (function, phrase) in phrases.iter().enumerate() {
                let Some(phrase) = phrase.as_ref().filter(|phrase| phrase.starts_at[at]) else {
                    continue;
                };
                // The last call may run on past the route, as the level is cleared by then.
                let end = at + phrase.steps.len();
                let fits = own.is_none() || (end <= steps.end && phrase.steps.len() < steps.len());
                if fits && self.fewest[end.min(steps.end)].0 < best.0 {
                    best = (self.fewest[end.min(steps.end)].0, Some(function));
                }
            }
            self.fewest[at] = (best.0 + 1, best.1);
        }
        self.fewest[steps.start].0
    }

    /// The functions with no phrase, in which F1 can go on.
    fn spare(&self, phrases: &Phrases) -> impl Iterator<Item = usize> {
        (1..FUNCTIONS).filter(|&function| phrases[function].is_none() && self.slots[function] > 1)
    }

    /// The slots that do not fit, and the cost to make small.
    fn cost(&mut self, phrases: &Phrases) -> (usize, usize) {
        let spare_room: usize = self
            .spare(phrases)
            .map(|function| self.slots[function] - 1)
            .sum();
        let mut length = self.measure(None, phrases);
        let mut overflow = length.saturating_sub(self.slots[0] + spare_room);
        for (phrase, room) in phrases
            .iter()
            .zip(self.slots)
            .filter(|(phrase, _)| phrase.is_some())
        {
            let body = self.measure(phrase.as_ref(), phrases);
            length += body;
            overflow += body.saturating_sub(room);
        }
        (overflow, OVERFLOW_COST * overflow + length)
    }

    fn body(&mut self, own: Option<&Phrase>, phrases: &Phrases) -> Vec<Action> {
        let mut at = own.map_or(0, |own| own.steps.start);
        let mut body = Vec::new();
        for _ in 0..self.measure(own, phrases) {
            let callee = self.fewest[at].1;
            body.push(callee.map_or(self.route[at], call));
            at += callee
                .and_then(|callee| phrases[callee].as_ref())
                .map_or(1, |phrase| phrase.steps.len());
        }
        body
    }

    /// For phrases that leave no overflow.
    fn program(&mut self, phrases: &Phrases) -> Program {
        let mut bodies = phrases.each_ref().map(|own| {
            own.as_ref()
                .map_or_else(Vec::new, |own| self.body(Some(own), phrases))
        });
        bodies[0] = self.body(None, phrases);
        let mut last = 0;
        for spare in self.spare(phrases) {
            if bodies[last].len() > self.slots[last] {
                bodies[spare] = bodies[last].split_off(self.slots[last].saturating_sub(1));
                bodies[last].push(call(spare));
                last = spare;
            }
        }
        let slot = |action| {
            Some(Instruction {
                action,
                condition: None,
            })
        };
        Program(bodies.map(|body| body.into_iter().map(slot).collect()))
    }
}

fn call(function: usize) -> Action {
    Action::Call(Function::ALL[function])
}
