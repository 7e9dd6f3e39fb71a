//! Tries every way to change a given number of slots.
//!
//! Each slot holds the set of instructions that it might still be. When a run first reaches it on a colour,
//! the search chooses only what it does on that colour. It counts as changed once the player's own
//! instruction has left the set.

use super::{Grid, clears};
use crate::Budget;
use crate::robozzle::machine::{Code, Fetched, Halt, Machine, Place, State, place_of, slot_at};
use crate::robozzle::{Action, Color, FUNCTIONS, Instruction, Level, Program};

/// Four bits for each action, for its three colours and then for no condition, and a last for an empty slot.
type Candidates = u64;

const NO_CONDITION: usize = 3;
const EMPTY: Candidates = 1 << 44;

fn only(slot: Option<Instruction>) -> Candidates {
    slot.map_or(EMPTY, |held| {
        1 << (4 * held.action.number()
            + held.condition.map_or(NO_CONDITION, |color| color as usize))
    })
}

/// Those that take `action` on `color`.
fn acting(action: Action, color: Color) -> Candidates {
    (1 << color as usize | 1 << NO_CONDITION) << (4 * action.number())
}

#[derive(Clone, Copy)]
struct Slot {
    original: Option<Instruction>,
    candidates: Candidates,
    /// For each colour, what it has been chosen to do there.
    chosen: [Option<Option<Action>>; 3],
}

impl Slot {
    fn is_changed(&self) -> bool {
        self.candidates & only(self.original) == 0
    }

    /// The plainest candidate: the player's own, or nothing, or one with no condition.
    fn settled(&self) -> Option<Instruction> {
        if !self.is_changed() {
            return self.original;
        }
        let highest = self.candidates.ilog2() as usize;
        let action = Action::from_number(highest / 4)?;
        Some(Instruction {
            action,
            condition: Color::ALL.get(highest % 4).copied(),
        })
    }
}

struct Patched {
    slots: [Vec<Slot>; FUNCTIONS],
    /// How many slots of each function the player wrote, empty ones included.
    written: [usize; FUNCTIONS],
    changes_left: usize,
}

impl Code for Patched {
    type Question = (Place, Color);

    #[inline(always)]
    fn fetch(&mut self, at: Place, color: Color) -> Fetched<(Place, Color)> {
        let (function, first) = slot_at(at);
        for (index, slot) in self.slots[function].iter().enumerate().skip(first) {
            let action = match slot.chosen[color as usize] {
                Some(action) => action,
                None if self.changes_left == 0 && !slot.is_changed() => slot
                    .original
                    .filter(|held| held.runs_on(color))
                    .map(|held| held.action),
                None => return Fetched::Undecided((place_of(function, index), color)),
            };
            // A slot past the end of what was written may stay unwritten, and then no limit counts it.
            if action.is_some() || index < self.written[function] {
                return Fetched::Slot(place_of(function, index + 1), action);
            }
        }
        Fetched::EndOfFunction
    }
}

pub(super) struct Nearest<'a> {
    level: &'a Level,
    grid: &'a Grid<'a>,
    machine: Machine,
    code: Patched,
    /// Those that the level allows.
    actions: Vec<Action>,
}

impl<'a> Nearest<'a> {
    pub fn new(level: &'a Level, grid: &'a Grid<'a>) -> Self {
        let is_allowed = |action: &Action| match action {
            Action::Paint(color) => level.paints.contains(color),
            Action::Call(callee) => level.slots[callee.index()] > 0,
            _ => true,
        };
        let actions: Vec<Action> = (0..)
            .map_while(Action::from_number)
            .filter(is_allowed)
            .collect();
        let anything = actions
            .iter()
            .fold(EMPTY, |all, action| all | 0b1111 << (4 * action.number()));
        let slot = |&original| Slot {
            original,
            candidates: anything | only(original),
            chosen: [None; 3],
        };
        let code = Patched {
            slots: grid
                .slots
                .each_ref()
                .map(|slots| slots.iter().map(slot).collect()),
            written: grid.program.0.each_ref().map(Vec::len),
            changes_left: 0,
        };
        Self {
            level,
            grid,
            machine: Machine::new(level),
            code,
            actions,
        }
    }

    /// A solution with at most `changes` changed slots. If there is none, that is proved unless the budget ran out.
    pub fn within(&mut self, changes: usize, budget: &mut Budget<'_>) -> Option<Program> {
        self.code.changes_left = changes;
        self.resume(self.machine.start, budget)
    }

    fn resume(&mut self, mut state: State, budget: &mut Budget<'_>) -> Option<Program> {
        let mark = self.machine.mark();
        let found = match self.machine.run(&mut self.code, &mut state, budget) {
            Halt::Failed => None,
            Halt::Cleared => {
                let slots = self
                    .code
                    .slots
                    .each_ref()
                    .map(|slots| slots.iter().map(Slot::settled).collect());
                Some(self.grid.trimmed(slots)).filter(|program| clears(self.level, program, budget))
            }
            Halt::Undecided((place, color)) => self.choose(place, color, &state, budget),
        };
        self.machine.rewind(mark);
        found
    }

    fn choose(
        &mut self,
        place: Place,
        color: Color,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Option<Program> {
        let (function, index) = slot_at(place);
        let (before, changes_left) = (self.code.slots[function][index], self.code.changes_left);
        let mut silent = before.candidates;
        // Doing nothing comes last, so that a new instruction goes in the first slot that will take it.
        for option in 0..=self.actions.len() {
            let action = self.actions.get(option).copied();
            let mut slot = before;
            slot.candidates &= action.map_or(silent, |action| acting(action, color));
            slot.chosen[color as usize] = Some(action);
            silent &= !slot.candidates;
            if slot.candidates == 0 {
                continue;
            }
            self.code.changes_left -= usize::from(slot.is_changed() && !before.is_changed());
            self.code.slots[function][index] = slot;
            let found = self.resume(*state, budget);
            (self.code.slots[function][index], self.code.changes_left) = (before, changes_left);
            if found.is_some() {
                return found;
            }
        }
        None
    }
}
