//! The random changes that the evolution makes to a program.

use super::genome::{Genome, Sites};
use crate::Rng;
use crate::robozzle::machine::slot_at;
use crate::robozzle::{Action, Color, FUNCTIONS, Function, Instruction, Level};

/// How often each kind of action is drawn, relative to the others.
const FORWARD_SHARE: usize = 36;
const TURN_SHARE: usize = 48;
const CALL_SHARE: usize = 36;
const PAINT_SHARE: usize = 12;
const CONDITIONAL_PERCENT: usize = 55;
/// How often a change is followed by another.
const ANOTHER_PERCENT: usize = 25;
/// How often the later of two sites is taken. A change there keeps more of the run.
const LATE_PERCENT: usize = 70;
/// The most random instructions that a function gets when it is first called.
const FIRST_BODY: usize = 3;

#[derive(Clone, Copy)]
enum Change {
    Replace,
    SwitchCondition,
    Remove,
    Move,
    /// Two instructions on one condition, such as the turns that face the robot about.
    InsertPair,
    Insert,
}

/// To draw from.
const CHANGES: [Change; 9] = {
    use Change::*;
    [
        Replace,
        Replace,
        SwitchCondition,
        Remove,
        Move,
        InsertPair,
        Insert,
        Insert,
        Insert,
    ]
};

/// A slot that may be changed, and a colour that the robot reaches it on.
#[derive(Clone, Copy)]
struct Target {
    function: usize,
    slot: usize,
    color: Color,
}

pub(super) struct Mutator {
    slots: [usize; FUNCTIONS],
    /// How many instructions at the start of each function are the player's, and stay.
    pub given: [usize; FUNCTIONS],
    /// To draw from.
    actions: Vec<Action>,
    pub rng: Rng,
}

impl Mutator {
    pub fn new(level: &Level, given: &Genome) -> Self {
        let callable = Function::ALL
            .into_iter()
            .filter(|function| level.slots[function.index()] > 0);
        let kinds = [
            (vec![Action::Forward], FORWARD_SHARE),
            (vec![Action::Left, Action::Right], TURN_SHARE),
            (callable.map(Action::Call).collect(), CALL_SHARE),
            (
                level.paints.iter().copied().map(Action::Paint).collect(),
                PAINT_SHARE,
            ),
        ];
        Self {
            slots: level.slots,
            given: given.0.each_ref().map(|body| body.len()),
            actions: kinds
                .into_iter()
                .flat_map(|(kind, share)| kind.into_iter().cycle().take(share))
                .collect(),
            rng: Rng::new(0),
        }
    }

    /// Makes one change or a few, at `sites`.
    pub fn mutate(&mut self, genome: &mut Genome, sites: &Sites) {
        self.change(genome, sites);
        while self.chance(ANOTHER_PERCENT) {
            self.change(genome, sites);
        }
    }

    fn change(&mut self, genome: &mut Genome, sites: &Sites) {
        let target = self.target(genome, sites);
        let Target {
            function,
            slot,
            color,
        } = target;
        let new = self.instruction(color);
        let body = &mut genome.0[function];
        let held = body.gene(slot).instruction();
        match (CHANGES[self.rng.below(CHANGES.len())], held) {
            (Change::Replace, Some(_)) => {
                body.replace(slot, new);
                self.fill_callee(genome, new);
            }
            (Change::SwitchCondition, Some(held)) => {
                let condition = new.condition.filter(|_| new.condition != held.condition);
                body.replace(slot, Instruction { condition, ..held });
            }
            (Change::Remove, Some(_)) => body.remove(slot),
            (Change::Move, Some(held)) => {
                body.remove(slot);
                let destination = self.target(genome, sites);
                self.insert(genome, destination, held);
            }
            (Change::InsertPair, _) => {
                let is_turn = matches!(new.action, Action::Left | Action::Right);
                let action = if is_turn && self.chance(50) {
                    new.action
                } else {
                    self.action()
                };
                self.insert(genome, target, Instruction { action, ..new });
                self.insert(genome, target, new);
            }
            _ => {
                self.make_room(genome, target, new);
                self.insert(genome, target, new);
            }
        }
    }

    fn target(&mut self, genome: &Genome, sites: &Sites) -> Target {
        let mut index = self.rng.below(sites.len());
        if self.chance(LATE_PERCENT) {
            index = index.max(self.rng.below(sites.len()));
        }
        let (place, color) = sites[index];
        let (function, slot) = slot_at(place);
        Target {
            function,
            slot: slot.clamp(self.given[function], genome.0[function].len()),
            color,
        }
    }

    /// A call to an empty function may take the instructions after it along. Else a full function loses one.
    fn make_room(
        &mut self,
        genome: &mut Genome,
        Target { function, slot, .. }: Target,
        new: Instruction,
    ) {
        let (length, given) = (genome.0[function].len(), self.given[function]);
        if let Action::Call(callee) = new.action
            && genome.0[callee.index()].is_empty()
            && slot < length
            && self.chance(50)
        {
            let count = (1 + self.rng.below(length - slot)).min(self.slots[callee.index()]);
            genome.0[callee.index()] = genome.0[function].take(slot, count);
        } else if length == self.slots[function] && length > given {
            genome.0[function].remove(given + self.rng.below(length - given));
        }
    }

    fn insert(
        &mut self,
        genome: &mut Genome,
        Target { function, slot, .. }: Target,
        new: Instruction,
    ) {
        let body = &mut genome.0[function];
        if body.len() < self.slots[function] {
            body.insert(slot.min(body.len()), new);
            self.fill_callee(genome, new);
        }
    }

    /// A call to an empty function would change nothing.
    fn fill_callee(&mut self, genome: &mut Genome, new: Instruction) {
        if let Action::Call(callee) = new.action
            && genome.0[callee.index()].is_empty()
        {
            for _ in 0..(1 + self.rng.below(FIRST_BODY)).min(self.slots[callee.index()]) {
                let color = Color::ALL[self.rng.below(Color::ALL.len())];
                genome.0[callee.index()].insert(0, self.instruction(color));
            }
        }
    }

    /// An instruction that acts on `color`.
    fn instruction(&mut self, color: Color) -> Instruction {
        Instruction {
            action: self.action(),
            condition: self.chance(CONDITIONAL_PERCENT).then_some(color),
        }
    }

    fn action(&mut self) -> Action {
        self.actions[self.rng.below(self.actions.len())]
    }

    fn chance(&mut self, percent: usize) -> bool {
        self.rng.below(100) < percent
    }
}
