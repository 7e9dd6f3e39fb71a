//! A whole program as the evolution holds it, and a trial run of it.

use std::convert::Infallible;

use arrayvec::ArrayVec;

use crate::robozzle::machine::{Code, Fetched, Place, place_of, slot_at};
use crate::robozzle::{Color, FUNCTIONS, Function, Instruction, MAX_SLOTS, Program};

/// Sites past this many are not recorded. Programs of the site's size have fewer.
const MAX_SITES: usize = 96;

/// A program with no empty slots.
#[derive(Clone)]
pub(super) struct Genome(pub [ArrayVec<Instruction, MAX_SLOTS>; FUNCTIONS]);

/// The places that a run reached, each with the colour underfoot, in the order that it first did.
/// A change anywhere else would make no difference.
pub(super) type Sites = ArrayVec<(Place, Color), MAX_SITES>;

impl Genome {
    pub fn new(program: &Program) -> Self {
        Self(
            Function::ALL
                .map(|function| program.slots(function).iter().flatten().copied().collect()),
        )
    }

    pub fn length(&self) -> usize {
        self.0.iter().map(ArrayVec::len).sum()
    }

    pub fn program(&self) -> Program {
        Program(
            self.0
                .each_ref()
                .map(|body| body.iter().copied().map(Some).collect()),
        )
    }
}

/// A genome being run, and what the run has met.
pub(super) struct Trial {
    pub genome: Genome,
    pub sites: Sites,
    /// For each place, a bit for each colour that it was reached on.
    reached: [u8; 256],
}

impl Trial {
    /// Set in `reached` once the slot after the place has acted.
    const ACTED: u8 = 1 << Color::ALL.len();

    pub fn new(genome: Genome) -> Self {
        Self {
            genome,
            sites: Sites::new(),
            reached: [0; 256],
        }
    }

    /// Drops the instructions that never acted, but for the first `kept` of each function.
    pub fn prune(&mut self, kept: [usize; FUNCTIONS]) {
        for (function, body) in self.genome.0.iter_mut().enumerate() {
            for slot in (kept[function]..body.len()).rev() {
                if self.reached[usize::from(place_of(function, slot))] & Self::ACTED != 0 {
                    continue;
                }
                body.remove(slot);
                for (place, _) in &mut self.sites {
                    let (holder, later) = slot_at(*place);
                    if holder == function && later > slot {
                        *place = place_of(function, later - 1);
                    }
                }
            }
        }
    }
}

impl Code for Trial {
    type Question = Infallible;

    #[inline(always)]
    fn fetch(&mut self, at: Place, color: Color) -> Fetched<Infallible> {
        let (function, slot) = slot_at(at);
        let held = self.genome.0[function].get(slot);
        let action = held
            .filter(|held| held.runs_on(color))
            .map(|held| held.action);
        let reached = &mut self.reached[usize::from(at)];
        if *reached >> color as u8 & 1 == 0 {
            *reached |= 1 << color as u8 | if action.is_some() { Self::ACTED } else { 0 };
            let _ = self.sites.try_push((at, color));
        }
        match held {
            Some(_) => Fetched::Slot(place_of(function, slot + 1), action),
            None => Fetched::EndOfFunction,
        }
    }
}
