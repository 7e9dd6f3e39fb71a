//! The ideas that a program can use, and proofs that a level needs them.

use serde::{Deserialize, Serialize};

use super::solver::rules_out;
use super::{Action, Color, FUNCTIONS, Level, MAX_SLOTS, Program, TraceEntry};
use crate::Budget;

/// An idea that a level can teach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Concept {
    /// A function is called while an earlier call of it is still open.
    Loop,
    /// A slot acts only on one colour.
    Conditions,
    /// More than one function is used.
    Functions,
    /// A tile is painted.
    Paint,
    /// One slot makes nested calls, and the run goes on after more than one of them.
    Stack,
}

impl Concept {
    pub(crate) const ALL: [Self; 5] = [
        Self::Loop,
        Self::Conditions,
        Self::Functions,
        Self::Paint,
        Self::Stack,
    ];
}

/// A set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Concepts(u8);

impl FromIterator<Concept> for Concepts {
    fn from_iter<I: IntoIterator<Item = Concept>>(concepts: I) -> Self {
        Self(
            concepts
                .into_iter()
                .fold(0, |bits, concept| bits | 1 << concept as u8),
        )
    }
}

impl Concepts {
    pub fn contains(self, concept: Concept) -> bool {
        self.0 >> concept as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Concept> {
        Concept::ALL
            .into_iter()
            .filter(move |&concept| self.contains(concept))
    }

    /// How many of `wanted` are not here.
    pub fn lacks(self, wanted: Self) -> u32 {
        (wanted.0 & !self.0).count_ones()
    }

    /// With those that they cannot work without. Paint matters only to a condition, and only a condition lets a
    /// recursive call return.
    pub fn with_implied(mut self) -> Self {
        if self.contains(Concept::Stack) {
            self.insert(Concept::Loop);
        }
        if self.contains(Concept::Stack) || self.contains(Concept::Paint) {
            self.insert(Concept::Conditions);
        }
        self
    }

    fn insert(&mut self, concept: Concept) {
        self.0 |= 1 << concept as u8;
    }

    /// What `program` does on `level`. It is nothing if the level does not admit it.
    pub fn used_by(program: &Program, level: &Level) -> Self {
        let run = level.run_traced(program);
        run.map_or(Self::default(), |run| Self::used_in(program, &run.trace))
    }

    /// What `program` does in the run that left `trace`.
    pub fn used_in(program: &Program, trace: &[TraceEntry]) -> Self {
        let mut used = Self::default();
        // The open calls, each with its place in the trace.
        let mut calls: Vec<(usize, &TraceEntry)> = Vec::new();
        let mut open_calls_of = [1, 0, 0, 0, 0];
        // When the run last went on after the call in each slot.
        let mut resumed_at = [[0; MAX_SLOTS]; FUNCTIONS];
        for (time, entry) in trace.iter().enumerate() {
            if let Some(&(called_at, call)) = calls.get(entry.depth) {
                let resumed = &mut resumed_at[call.function.index()][call.slot];
                if std::mem::replace(resumed, time) > called_at {
                    used.insert(Concept::Stack);
                }
            }
            for (_, call) in calls.drain(entry.depth..) {
                if let Action::Call(callee) = call.action {
                    open_calls_of[callee.index()] -= 1;
                }
            }

            if entry.function.index() > 0 {
                used.insert(Concept::Functions);
            }
            if program.slots(entry.function)[entry.slot]
                .is_some_and(|held| held.condition.is_some())
            {
                used.insert(Concept::Conditions);
            }
            match entry.action {
                Action::Paint(_) => used.insert(Concept::Paint),
                Action::Call(callee) => {
                    if open_calls_of[callee.index()] > 0 {
                        used.insert(Concept::Loop);
                    }
                    open_calls_of[callee.index()] += 1;
                    calls.push((time, entry));
                }
                _ => {}
            }
        }
        used
    }

    /// Those of `self` that every solution of `level` is proved to use. Each proof may take `work`.
    pub fn needed_by(self, level: &Level, work: u64, budget: &mut Budget<'_>) -> Self {
        let is_needed = |&concept: &Concept| is_proved_needed(level, concept, work, budget);
        self.iter()
            .filter(is_needed)
            .collect::<Self>()
            .with_implied()
    }
}

fn is_proved_needed(level: &Level, concept: Concept, work: u64, budget: &mut Budget<'_>) -> bool {
    // Where it can be, the concept is taken out of the level. That leaves far fewer programs to try.
    let mut without = level.clone();
    match concept {
        Concept::Conditions => {
            without.paints.clear();
            for tile in without.tiles.iter_mut().flatten() {
                tile.color = Color::Blue;
            }
        }
        Concept::Functions => without.slots[1..].fill(0),
        Concept::Paint => without.paints.clear(),
        Concept::Loop if most_moves_without_loop(level) < fewest_moves(level) => return true,
        Concept::Loop | Concept::Stack => return rules_out(level, Some(concept), work, budget),
    }
    rules_out(&without, None, work, budget)
}

/// At best, each function is full of calls to the next, and the last is full of moves.
fn most_moves_without_loop(level: &Level) -> usize {
    level.slots.iter().map(|&slots| slots.max(1)).product()
}

fn fewest_moves(level: &Level) -> usize {
    let start = level.start.point;
    let stars =
        (0..level.tiles.len()).filter(|&cell| level.tiles[cell].is_some_and(|tile| tile.star));
    let distances = stars.map(|cell| {
        let star = level.size.point(cell);
        (star.row.abs_diff(start.row) + star.col.abs_diff(start.col)) as usize
    });
    distances.fold(level.stars(), usize::max)
}
