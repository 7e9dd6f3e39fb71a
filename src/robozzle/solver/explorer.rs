//! Walks the tree of choices depth first, for both searches.

use arrayvec::ArrayVec;

use super::draft::{Draft, NodeId, bit};
use super::machine::{Halt, Machine, State};
use crate::Budget;
use crate::robozzle::{Action, Color, Level, Program, Verdict};

/// One decision. A list of them, from the start of a run, names a draft.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Insert(Action),
    Pass,
    /// Only at the end of a list: every insertion is to be tried here.
    Grow,
    Settle {
        unconditional: bool,
    },
}

/// Told of each draft that could not grow only because it had reached the length allowed.
pub(super) trait Frontier {
    /// Whether the run must halt at gaps that it has no length left to fill.
    const WANTS_GAPS: bool;

    /// `choices` lead to a gap, where the run stands at `state`.
    fn reached(&mut self, choices: &[Choice], state: &State);
}

impl Frontier for () {
    const WANTS_GAPS: bool = false;

    fn reached(&mut self, _: &[Choice], _: &State) {}
}

pub(super) struct Explorer<'a> {
    level: &'a Level,
    draft: Draft,
    machine: Machine,
    choices: Vec<Choice>,
    max_length: usize,
    /// Whether `max_length` has held anything back.
    was_held_back: bool,
    /// The shortest program so far, and its steps.
    best: Option<(Program, u32)>,
    pub budget: Budget<'a>,
}

impl<'a> Explorer<'a> {
    pub fn new(level: &'a Level, given: &Program, budget: Budget<'a>) -> Self {
        let (draft, machine) = (Draft::new(level, given), Machine::new(level));
        let mut explorer = Self {
            level,
            draft,
            machine,
            choices: Vec::new(),
            max_length: 0,
            was_held_back: false,
            best: None,
            budget,
        };
        explorer.confirm();
        explorer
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

    /// Tries every program of up to `length` slots. Returns the least length that is still possible, unless
    /// the budget ran out.
    pub fn exhaust(&mut self, length: usize) -> Option<usize> {
        self.was_held_back = false;
        self.explore(&[], length, &mut ());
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

    /// Makes the choices in `opening`, and then every choice that keeps within `max_length`.
    pub fn explore(&mut self, opening: &[Choice], max_length: usize, frontier: &mut impl Frontier) {
        self.max_length = max_length.min(self.ceiling().saturating_sub(1));
        self.resume(self.machine.start, opening, frontier);
    }

    fn resume<F: Frontier>(&mut self, mut state: State, opening: &[Choice], frontier: &mut F) {
        let length = self.draft.tally.length();
        if length > self.max_length {
            self.was_held_back = true;
            return;
        }
        let may_grow = F::WANTS_GAPS || length < self.max_length || self.draft.filled() < length;
        self.was_held_back |= !may_grow;
        let mark = self.machine.mark();
        match self
            .machine
            .run(&self.draft, &mut state, may_grow, &mut self.budget)
        {
            Halt::Failed => {}
            Halt::Cleared => self.confirm(),
            Halt::Gap(color) => self.fill(state.at, color, &state, opening, frontier),
            Halt::Condition(id) => self.settle(id, &state, opening, frontier),
        }
        self.machine.rewind(mark);
    }

    fn fill(
        &mut self,
        before: NodeId,
        color: Color,
        state: &State,
        opening: &[Choice],
        frontier: &mut impl Frontier,
    ) {
        let mut actions = ArrayVec::<Action, 11>::new();
        match opening.first() {
            Some(&Choice::Insert(action)) => actions.push(action),
            Some(Choice::Pass | Choice::Settle { .. }) => {}
            _ if self.draft.has_room(before, self.max_length) => {
                actions.extend((!self.machine.faces_hole(state)).then_some(Action::Forward));
                actions.extend([Action::Left, Action::Right]);
                actions.extend(self.draft.callable().map(Action::Call));
                actions.extend(self.level.paints.iter().copied().map(Action::Paint));
            }
            _ if self.draft.has_room(before, usize::MAX) => {
                self.was_held_back = true;
                frontier.reached(&self.choices, state);
            }
            _ => {}
        }
        let tally = self.draft.tally;
        for &action in &actions {
            if self.draft.insert(before, action, color) {
                self.choose(Choice::Insert(action), state, opening, frontier);
            }
            self.draft.remove_last(tally);
        }
        if opening.first().is_none_or(|&choice| choice == Choice::Pass) {
            self.draft.node_mut(before).passed |= bit(color);
            self.choose(Choice::Pass, state, opening, frontier);
            self.draft.node_mut(before).passed &= !bit(color);
        }
    }

    fn settle(
        &mut self,
        id: NodeId,
        state: &State,
        opening: &[Choice],
        frontier: &mut impl Frontier,
    ) {
        let (node, tally) = (*self.draft.node(id), self.draft.tally);
        for unconditional in [true, false] {
            let choice = Choice::Settle { unconditional };
            if opening.first().is_none_or(|&next| next == choice)
                && self.draft.settle(id, unconditional)
            {
                self.choose(choice, state, opening, frontier);
            }
            (*self.draft.node_mut(id), self.draft.tally) = (node, tally);
        }
    }

    #[inline(always)]
    fn choose(
        &mut self,
        choice: Choice,
        state: &State,
        opening: &[Choice],
        frontier: &mut impl Frontier,
    ) {
        self.choices.push(choice);
        self.resume(*state, opening.get(1..).unwrap_or_default(), frontier);
        self.choices.pop();
    }

    /// Keeps the draft if the ordinary interpreter agrees that it clears the level.
    #[cold]
    fn confirm(&mut self) {
        let program = self.draft.program();
        let cleared = self
            .level
            .run(&program)
            .ok()
            .filter(|run| run.verdict == Verdict::Clear);
        self.budget.spend(self.level.tiles.len() as u64 + 1000);
        if let Some(run) = cleared.filter(|_| program.length() < self.ceiling()) {
            self.max_length = program.length().saturating_sub(1);
            self.best = Some((program, run.steps));
        }
    }
}
