//! A whole program as the evolution holds it, and two ways to run it.

use std::convert::Infallible;

use arrayvec::ArrayVec;

use super::body::{Body, Gene};
use super::colors::{Colors, bit};
use crate::robozzle::machine::{Code, Fetched, Place, place_of, slot_at};
use crate::robozzle::{Color, FUNCTIONS, Function, Program};

/// Sites past this many are not recorded. Programs of the site's size have fewer.
const MAX_SITES: usize = 96;

/// A program with no empty slots.
#[derive(Clone, Copy)]
pub(super) struct Genome(pub [Body; FUNCTIONS]);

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

    pub fn waste(&self) -> u8 {
        self.0.iter().map(Body::waste).sum()
    }

    pub fn hash(&self) -> u64 {
        self.0
            .iter()
            .fold(0, |hash, body| body.words().into_iter().fold(hash, mix))
    }

    pub fn length(&self) -> usize {
        self.0.iter().map(Body::len).sum()
    }

    pub fn program(&self) -> Program {
        Program(
            self.0
                .each_ref()
                .map(|body| body.instructions().map(Some).collect()),
        )
    }
}

/// One step of a quick hash that is the same on every platform, so that a search is too.
#[inline(always)]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(27) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A genome being run, and which of its instructions have acted.
pub(super) struct Trial<'a> {
    genome: &'a Genome,
    /// By the place before each.
    acted: [bool; 256],
}

impl<'a> Trial<'a> {
    pub fn new(genome: &'a Genome) -> Self {
        Self {
            genome,
            acted: [false; 256],
        }
    }

    /// How many instructions have acted.
    pub fn length(&self) -> usize {
        let count: u8 = self.acted.iter().map(|&acted| u8::from(acted)).sum();
        count.into()
    }

    /// The genome without the instructions that never acted, but for the first `kept` of each function.
    pub fn pruned(&self, kept: [usize; FUNCTIONS]) -> Genome {
        Genome(std::array::from_fn(|function| {
            let is_needed =
                |slot| slot < kept[function] || self.acted[usize::from(place_of(function, slot))];
            let body = self.genome.0[function].instructions().enumerate();
            body.filter_map(|(slot, held)| is_needed(slot).then_some(held))
                .collect()
        }))
    }
}

impl Code for Trial<'_> {
    type Question = Infallible;

    #[inline(always)]
    fn fetch(&mut self, at: Place, color: Color) -> Fetched<Infallible> {
        let (function, slot) = slot_at(at);
        let (gene, next) = (
            self.genome.0[function].gene(slot),
            place_of(function, slot + 1),
        );
        if gene == Gene::END {
            Fetched::EndOfFunction
        } else if gene.runs_on(color) {
            self.acted[usize::from(at)] = true;
            Fetched::Slot(next, gene.action())
        } else {
            Fetched::Slot(next, None)
        }
    }
}

/// A slower trial that lists the sites. Only a parent needs them.
pub(super) struct Survey<'a> {
    trial: Trial<'a>,
    pub sites: Sites,
    /// For each place, the colours that it was reached on.
    reached: [Colors; 256],
}

impl<'a> Survey<'a> {
    pub fn new(genome: &'a Genome) -> Self {
        Self {
            trial: Trial::new(genome),
            sites: Sites::new(),
            reached: [0; 256],
        }
    }
}

impl Code for Survey<'_> {
    type Question = Infallible;

    #[inline(always)]
    fn fetch(&mut self, at: Place, color: Color) -> Fetched<Infallible> {
        let reached = &mut self.reached[usize::from(at)];
        if *reached & bit(color) == 0 {
            *reached |= bit(color);
            let _ = self.sites.try_push((at, color));
        }
        self.trial.fetch(at, color)
    }
}
