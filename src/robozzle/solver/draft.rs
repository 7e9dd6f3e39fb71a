//! A program that is still being written.
//!
//! Each function is a linked list, and after every node is a gap. A gap remembers the colours on which the
//! run has passed it doing nothing. When it is reached on a new colour, an instruction for that colour may be
//! inserted there without changing anything that has already run.

use super::colors::{Colors, EVERY_COLOR, bit, colors_of, condition_of};
use super::node::{END, Node, NodeId};
use super::redundancy::is_redundant;
use crate::robozzle::machine::{Code, Fetched};
use crate::robozzle::{Action, Color, FUNCTIONS, Function, Instruction, Level, MAX_SLOTS, Program};

/// The counts that decide whether a draft can still be finished.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    /// For each function, the fewest slots that it can end up with: those filled, and one for each gap that
    /// must be filled.
    needed: [u8; FUNCTIONS],
    /// The functions that are in use, a bit for each.
    used: u8,
}

impl Tally {
    pub fn length(&self) -> usize {
        self.needed.iter().map(|&count| usize::from(count)).sum()
    }
}

pub(super) struct Draft {
    /// Sized so that any `NodeId` is in bounds.
    pub nodes: [Node; 256],
    count: NodeId,
    pub tally: Tally,
    slots: [usize; FUNCTIONS],
    /// F1 and the functions that the player used. The others are interchangeable, so they get their numbers
    /// only when the program is written out.
    pinned: u8,
    /// For each length, how many of the interchangeable functions have room for it.
    roomy: [u8; MAX_SLOTS + 4],
}

impl Draft {
    pub fn new(level: &Level, given: &Program) -> Self {
        let head = |function: usize| Node {
            action: Action::Forward,
            acts_on: 0,
            is_open: false,
            passed: 0,
            next: END,
            previous: END,
            function: function as u8,
            is_given: true,
        };
        let mut draft = Self {
            nodes: std::array::from_fn(head),
            count: FUNCTIONS as NodeId,
            tally: Tally {
                needed: [0; FUNCTIONS],
                used: 1,
            },
            slots: level.slots,
            pinned: 0,
            roomy: [0; MAX_SLOTS + 4],
        };
        for function in Function::ALL {
            let mut last = function.index() as NodeId;
            for &Instruction { action, condition } in given.slots(function).iter().flatten() {
                draft.nodes[usize::from(last)].passed = EVERY_COLOR;
                last = draft.link(last, action, colors_of(condition), false);
                draft.nodes[usize::from(last)].is_given = true;
                draft.tally.needed[function.index()] += 1;
                draft.tally.used |= 1 << function.index();
                if let Action::Call(callee) = action {
                    draft.tally.used |= 1 << callee.index();
                }
            }
        }
        draft.pinned = draft.tally.used;
        draft.roomy = std::array::from_fn(|length| {
            draft
                .unpinned()
                .filter(|&index| level.slots[index] >= length)
                .count() as u8
        });
        draft
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[usize::from(id)]
    }

    #[inline(always)]
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[usize::from(id)]
    }

    /// The instructions written so far.
    pub fn filled(&self) -> usize {
        usize::from(self.count) - FUNCTIONS
    }

    /// The functions in use, and the next of those that are not.
    pub fn callable(&self) -> impl Iterator<Item = Function> + use<> {
        let offered = self.tally.used | (self.tally.used + 1);
        Function::ALL
            .into_iter()
            .filter(move |function| offered >> function.index() & 1 == 1)
    }

    /// Whether an instruction could go in the gap after `before`, within the slots and `max_length`.
    #[inline]
    pub fn has_room(&self, before: NodeId, max_length: usize) -> bool {
        let function = usize::from(self.node(before).function);
        self.owes(before) == 1
            || (self.tally.length() < max_length
                && self.fits(function, self.tally.needed[function] + 1))
    }

    /// Inserts an instruction for `color` after `before`, and says whether the slots still suffice.
    /// Either way, [`Draft::remove_last`] undoes it.
    pub fn insert(&mut self, before: NodeId, action: Action, color: Color) -> bool {
        let (function, passed) = (
            usize::from(self.node(before).function),
            self.node(before).passed,
        );
        let was_owed = self.owes(before);
        // Painting a tile its own colour matters only if the slot acts on other colours too.
        let is_idle_here = action == Action::Paint(color);
        let acts_on = if is_idle_here {
            EVERY_COLOR
        } else {
            bit(color)
        };
        let inserted = self.link(before, action, acts_on, passed == 0 && !is_idle_here);
        self.node_mut(inserted).passed = passed;
        self.node_mut(before).passed |= bit(color);
        self.tally.needed[function] += 1 + self.owes(before) + self.owes(inserted) - was_owed;

        let mut callee_fits = true;
        if let Action::Call(callee) = action
            && self.tally.used >> callee.index() & 1 == 0
        {
            self.tally.used |= 1 << callee.index();
            self.tally.needed[callee.index()] = 1;
            callee_fits = self.fits(callee.index(), 1);
        }
        callee_fits
            && self.fits(function, self.tally.needed[function])
            && !(is_idle_here && passed != 0)
    }

    pub fn remove_last(&mut self, tally: Tally) {
        self.count -= 1;
        let Node {
            previous,
            next,
            passed,
            ..
        } = *self.node(self.count);
        (self.node_mut(previous).next, self.node_mut(previous).passed) = (next, passed);
        self.node_mut(next).previous = previous;
        self.tally = tally;
    }

    /// Gives an open node its condition, or none, and says whether the slots still suffice.
    pub fn settle(&mut self, id: NodeId, unconditional: bool) -> bool {
        let Node {
            previous, function, ..
        } = *self.node(id);
        let was_owed = self.owes(previous) + self.owes(id);
        let node = self.node_mut(id);
        (node.is_open, node.acts_on) = (
            false,
            if unconditional {
                EVERY_COLOR
            } else {
                node.acts_on
            },
        );
        let function = usize::from(function);
        self.tally.needed[function] += self.owes(previous) + self.owes(id) - was_owed;
        self.fits(function, self.tally.needed[function])
    }

    /// 1 if a shortest program must have another instruction in the gap after `id`.
    #[inline]
    fn owes(&self, id: NodeId) -> u8 {
        let node = self.node(id);
        u8::from(match node.next {
            END => usize::from(id) < FUNCTIONS && self.pinned >> id & 1 == 0,
            next => !node.is_given && is_redundant(node, self.node(next)),
        })
    }

    #[inline]
    fn fits(&self, function: usize, length: u8) -> bool {
        if self.pinned >> function & 1 == 1 {
            return usize::from(length) <= self.slots[function];
        }
        // A function grows by at most three at once, so these are the lengths that it may have just reached.
        (length.saturating_sub(2).max(1)..=length).all(|reached| {
            let as_long = self
                .unpinned()
                .filter(|&other| other != function && self.tally.needed[other] >= reached);
            as_long.count() < usize::from(self.roomy[usize::from(reached)])
        })
    }

    fn unpinned(&self) -> impl Iterator<Item = usize> + use<> {
        let pinned = self.pinned;
        (0..FUNCTIONS).filter(move |index| pinned >> index & 1 == 0)
    }

    fn link(&mut self, before: NodeId, action: Action, acts_on: Colors, is_open: bool) -> NodeId {
        let (id, Node { next, function, .. }) = (self.count, *self.node(before));
        *self.node_mut(id) = Node {
            action,
            acts_on,
            is_open,
            passed: 0,
            next,
            previous: before,
            function,
            is_given: false,
        };
        (self.node_mut(before).next, self.node_mut(next).previous) = (id, id);
        self.count += 1;
        id
    }

    /// The program as it stands. The longest of the interchangeable functions gets the most slots.
    pub fn program(&self) -> Program {
        let (mut by_need, mut by_room): (Vec<usize>, Vec<usize>) =
            (self.unpinned().collect(), self.unpinned().collect());
        by_need.sort_by_key(|&index| std::cmp::Reverse(self.tally.needed[index]));
        by_room.sort_by_key(|&index| std::cmp::Reverse(self.slots[index]));
        let mut numbers = Function::ALL;
        for (drafted, real) in by_need.into_iter().zip(by_room) {
            numbers[drafted] = Function::ALL[real];
        }
        let instruction = |node: &Node| Instruction {
            action: match node.action {
                Action::Call(callee) => Action::Call(numbers[callee.index()]),
                action => action,
            },
            condition: condition_of(node.acts_on).filter(|_| !node.is_open),
        };
        let mut program = Program::default();
        for (head, number) in self.nodes.iter().zip(numbers) {
            let nodes = std::iter::successors(Some(head), |node| {
                (node.next != END).then(|| self.node(node.next))
            });
            program.0[number.index()] = nodes.skip(1).map(|node| Some(instruction(node))).collect();
        }
        program
    }
}

/// Where a run of a draft stops for a choice.
pub(super) enum Fork {
    /// A gap, on a colour that is new there.
    Gap(Color),
    /// This open node, on a second colour.
    Condition(NodeId),
}

/// A draft to be run. Without `may_grow`, its gaps are passed without a stop.
pub(super) struct Growing<'a> {
    pub draft: &'a Draft,
    pub may_grow: bool,
}

impl Code for Growing<'_> {
    type Question = Fork;

    #[inline(always)]
    fn fetch(&mut self, at: NodeId, color: Color) -> Fetched<Fork> {
        let gap = self.draft.node(at);
        if self.may_grow && gap.passed & bit(color) == 0 {
            return Fetched::Undecided(Fork::Gap(color));
        }
        if gap.next == END {
            return Fetched::EndOfFunction;
        }
        let node = self.draft.node(gap.next);
        if node.acts_on & bit(color) != 0 {
            Fetched::Slot(gap.next, Some(node.action))
        } else if node.is_open {
            Fetched::Undecided(Fork::Condition(gap.next))
        } else {
            Fetched::Slot(gap.next, None)
        }
    }
}
