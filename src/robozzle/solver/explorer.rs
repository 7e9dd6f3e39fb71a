//! The exhaustive search: walks the tree of choices depth first, and stops now and then for the evolution.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::colors::bit;
use super::compression::compress;
use super::draft::{Draft, Fork, Growing};
use super::evolution::Evolution;
use super::node::NodeId;
use crate::robozzle::machine::{Halt, Machine, State};
use crate::robozzle::{Action, Color, Concept, Concepts, Level, Program, Verdict};
use crate::{Budget, Rng};

/// The work between two turns of the evolution.
const TURN: u64 = 100_000;
/// The evolution's turn. It is the better at finding a program, and then the work goes to proving one shortest.
const FINDING_TURN: u64 = 10 * TURN;
const SHORTENING_TURN: u64 = TURN / 4;
/// The work of running a slot with the ordinary interpreter twice, and tracing it.
const TRACE_ENTRY_WORK: u64 = 10;
/// A compressed route is long, so one is tried only in the turns of this stretch of work, if nothing has been found.
const COMPRESSING: Range<u64> = 10_000_000..25_000_000;

pub(super) struct Explorer<'a> {
    level: &'a Level,
    draft: Draft,
    machine: Machine,
    evolution: Evolution,
    /// The work spent at which the evolution has its next turn.
    next_turn: u64,
    /// Whether a route may be compressed. That cannot complete a player's program.
    may_compress: bool,
    /// Whether the best program is a compressed route, which the evolution should still try to beat.
    is_compressed: bool,
    max_length: usize,
    /// Whether `max_length` has held anything back.
    was_held_back: bool,
    /// The shortest program so far, and its steps.
    best: Option<(Program, u32)>,
    /// The work spent when the first program was found.
    pub first_found_at: Option<u64>,
    /// A program that uses this does not count as a solution.
    banned: Option<Concept>,
    pub budget: Budget<'a>,
}

impl<'a> Explorer<'a> {
    pub fn new(level: &'a Level, given: &Program, budget: Budget<'a>) -> Self {
        let mut explorer = Self {
            next_turn: TURN,
            ..Self::exhaustive(level, given, None, budget)
        };
        explorer.confirm(explorer.draft.program());
        explorer
    }

    /// One that never stops for the evolution, and looks only for programs that do without `banned`.
    pub fn exhaustive(
        level: &'a Level,
        given: &Program,
        banned: Option<Concept>,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            level,
            draft: Draft::new(level, given),
            machine: Machine::new(level),
            evolution: Evolution::new(level, given),
            next_turn: u64::MAX,
            may_compress: given.length() == 0,
            is_compressed: false,
            max_length: 0,
            was_held_back: false,
            best: None,
            first_found_at: None,
            banned,
            budget,
        }
    }

    /// Only programs shorter than this are of interest.
    pub fn ceiling(&self) -> usize {
        self.best.as_ref().map_or(
            self.level.slots.iter().sum::<usize>() + 1,
            |(program, _)| program.length(),
        )
    }

    pub fn into_best(self) -> Option<(Program, u32)> {
        self.best
    }

    /// Tries ever longer programs, from `floor` slots, and says whether it has ruled out all below the ceiling.
    pub fn deepen(&mut self, mut floor: usize) -> bool {
        while floor < self.ceiling() && !self.budget.is_exhausted() {
            floor = self.exhaust(floor).unwrap_or(floor);
        }
        floor >= self.ceiling()
    }

    /// Tries every program of up to `length` slots. Returns the least length that is still possible, unless
    /// the budget ran out.
    pub fn exhaust(&mut self, length: usize) -> Option<usize> {
        self.was_held_back = false;
        self.max_length = length.min(self.ceiling().saturating_sub(1));
        self.resume(self.machine.start);
        match self.ceiling() {
            ceiling if ceiling <= length => Some(ceiling),
            _ if self.budget.is_exhausted() => None,
            ceiling => Some(if self.was_held_back {
                length + 1
            } else {
                ceiling
            }),
        }
    }

    fn resume(&mut self, mut state: State) {
        if self.budget.spent() >= self.next_turn {
            self.evolve();
        }
        let length = self.draft.tally.length();
        if length > self.max_length {
            self.was_held_back = true;
            return;
        }
        let may_grow = length < self.max_length || self.draft.filled() < length;
        self.was_held_back |= !may_grow;
        let mark = self.machine.mark();
        let mut code = Growing {
            draft: &self.draft,
            may_grow,
        };
        match self.machine.run(&mut code, &mut state, &mut self.budget) {
            Halt::Failed => {}
            Halt::Cleared => self.confirm(self.draft.program()),
            Halt::Undecided(Fork::Gap(color)) => self.fill(state.at, color, &state),
            Halt::Undecided(Fork::Condition(id)) => self.settle(id, &state),
        }
        self.machine.rewind(mark);
    }

    fn fill(&mut self, before: NodeId, color: Color, state: &State) {
        let mut actions = ArrayVec::<Action, 11>::new();
        if self.draft.has_room(before, self.max_length) {
            actions.extend((!self.machine.faces_hole(state)).then_some(Action::Forward));
            actions.extend([Action::Left, Action::Right]);
            // The call would be made now, when F1 and the function that makes it are certainly open.
            let open = [0, usize::from(self.draft.node(before).function)];
            let callable = self.draft.callable().filter(|callee| {
                self.banned != Some(Concept::Loop) || !open.contains(&callee.index())
            });
            actions.extend(callable.map(Action::Call));
            actions.extend(self.level.paints.iter().copied().map(Action::Paint));
        } else {
            self.was_held_back |= self.draft.has_room(before, usize::MAX);
        }
        let tally = self.draft.tally;
        for &action in &actions {
            if self.draft.insert(before, action, color) {
                self.resume(*state);
            }
            self.draft.remove_last(tally);
        }
        self.draft.node_mut(before).passed |= bit(color);
        self.resume(*state);
        self.draft.node_mut(before).passed &= !bit(color);
    }

    fn settle(&mut self, id: NodeId, state: &State) {
        let (node, tally) = (*self.draft.node(id), self.draft.tally);
        for unconditional in [true, false] {
            if self.draft.settle(id, unconditional) {
                self.resume(*state);
            }
            (*self.draft.node_mut(id), self.draft.tally) = (node, tally);
        }
    }

    #[cold]
    fn evolve(&mut self) {
        let spent = self.budget.spent();
        if self.best.is_none()
            && self.may_compress
            && COMPRESSING.contains(&spent)
            && let Some(program) = compress(self.level, &mut Rng::new(spent), &mut self.budget)
        {
            self.confirm(program);
            self.is_compressed = self.best.is_some();
        }
        let turn = if self.best.is_none() || self.is_compressed {
            FINDING_TURN
        } else {
            SHORTENING_TURN
        };
        let end = self.budget.spent() + turn;
        while self.budget.spent() < end && !self.budget.is_exhausted() {
            if let Some(program) = self.evolution.breed(self.ceiling(), &mut self.budget) {
                self.confirm(program);
            }
        }
        self.next_turn = self.budget.spent() + TURN;
    }

    fn uses_banned(&mut self, program: &Program) -> bool {
        let Some(banned) = self.banned else {
            return false;
        };
        let Ok(run) = self.level.run_traced(program) else {
            return false;
        };
        self.budget.spend(TRACE_ENTRY_WORK * run.trace.len() as u64);
        Concepts::used_in(program, &run.trace).contains(banned)
    }

    /// Keeps `program` if the ordinary interpreter agrees that it clears the level.
    #[cold]
    fn confirm(&mut self, program: Program) {
        let cleared = self
            .level
            .run(&program)
            .ok()
            .filter(|run| run.verdict == Verdict::Clear);
        self.budget.spend(self.level.tiles.len() as u64 + 1000);
        if let Some(run) = cleared.filter(|_| program.length() < self.ceiling())
            && !self.uses_banned(&program)
        {
            self.first_found_at.get_or_insert(self.budget.spent());
            self.max_length = self.max_length.min(program.length().saturating_sub(1));
            (self.best, self.is_compressed) = (Some((program, run.steps)), false);
        }
    }
}
