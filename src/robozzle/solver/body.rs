//! One function of a genome, at a byte for each instruction, so that a child is cheap to make and to run.

use super::colors::{Colors, bit, colors_of, condition_of};
use crate::robozzle::{Action, Color, Instruction, MAX_SLOTS};

/// An instruction: its action's number, and above that a bit for each colour that it acts on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gene(u8);

impl Gene {
    /// What follows the last instruction.
    pub const END: Self = Self(0);
    const ACTION_BITS: u8 = 4;

    pub fn new(Instruction { action, condition }: Instruction) -> Self {
        Self(colors_of(condition) << Self::ACTION_BITS | action.number() as u8)
    }

    pub fn instruction(self) -> Option<Instruction> {
        Some(Instruction {
            action: self.action().filter(|_| self != Self::END)?,
            condition: condition_of(self.colors()),
        })
    }

    #[inline(always)]
    pub fn action(self) -> Option<Action> {
        Action::from_number(self.number().into())
    }

    #[inline(always)]
    pub fn runs_on(self, color: Color) -> bool {
        self.colors() & bit(color) != 0
    }

    #[inline(always)]
    fn number(self) -> u8 {
        self.0 % (1 << Self::ACTION_BITS)
    }

    #[inline(always)]
    fn colors(self) -> Colors {
        self.0 >> Self::ACTION_BITS
    }

    /// Whether the two could be dropped, shortened, or written as two lefts.
    fn is_wasted_with(self, next: Self) -> bool {
        // With plain numbers and no short cuts, the compiler tests many pairs at once.
        let is = |gene: Self, action: Action| gene.number() == action.number() as u8;
        let is_paint = |gene: Self| {
            let [red, green, blue] = Color::ALL.map(|color| is(gene, Action::Paint(color)));
            red | green | blue
        };
        let (left, right) = (Action::Left, Action::Right);
        let are_turns =
            is(self, right) & (is(next, left) | is(next, right)) | is(self, left) & is(next, right);
        (self.colors() == next.colors()) & (are_turns | is_paint(self) & is_paint(next))
    }
}

/// A body is hashed a word at a time, and always ends in a [`Gene::END`].
const CAPACITY: usize = (MAX_SLOTS + 1).next_multiple_of(size_of::<u64>());

/// Up to [`MAX_SLOTS`] instructions, with no empty slots.
#[derive(Clone, Copy, Default)]
pub(super) struct Body {
    genes: [Gene; CAPACITY],
    len: u8,
}

impl Body {
    pub fn len(&self) -> usize {
        self.len.into()
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn gene(&self, slot: usize) -> Gene {
        self.genes[slot]
    }

    pub fn instructions(&self) -> impl Iterator<Item = Instruction> {
        self.genes.iter().map_while(|gene| gene.instruction())
    }

    pub fn insert(&mut self, slot: usize, instruction: Instruction) {
        self.genes.copy_within(slot..CAPACITY - 1, slot + 1);
        self.genes[slot] = Gene::new(instruction);
        self.len += 1;
    }

    pub fn replace(&mut self, slot: usize, instruction: Instruction) {
        self.genes[slot] = Gene::new(instruction);
    }

    pub fn remove(&mut self, slot: usize) {
        self.genes.copy_within(slot + 1.., slot);
        self.len -= 1;
    }

    /// Takes out `count` instructions, from `slot` on.
    pub fn take(&mut self, slot: usize, count: usize) -> Self {
        let taken = self.instructions().skip(slot).take(count).collect();
        for _ in 0..count {
            self.remove(slot);
        }
        taken
    }

    /// How many pairs of neighbours a shortest program would not need. It is only a guide, so it looks at no more
    /// than the processor can at once.
    pub fn waste(&self) -> u8 {
        const VECTOR: usize = 16;
        let pairs = self.genes[..VECTOR].iter().zip(&self.genes[1..]);
        pairs
            .map(|(gene, &next)| u8::from(gene.is_wasted_with(next)))
            .sum()
    }

    /// Equal for equal bodies alone.
    pub fn words(&self) -> [u64; CAPACITY / size_of::<u64>()] {
        bytemuck::cast(self.genes.map(|gene| gene.0))
    }
}

impl FromIterator<Instruction> for Body {
    fn from_iter<I: IntoIterator<Item = Instruction>>(instructions: I) -> Self {
        let mut body = Self::default();
        for instruction in instructions {
            body.insert(body.len(), instruction);
        }
        body
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::robozzle::{Function, Program};

    fn body(text: &str) -> Body {
        let program: Program = text.parse().unwrap();
        let slots = program.slots(Function::ALL[0]);
        slots.iter().flatten().copied().collect()
    }

    #[test]
    fn a_gene_holds_any_instruction() {
        for action in (0..).map_while(Action::from_number) {
            for condition in Color::ALL.map(Some).into_iter().chain([None]) {
                let instruction = Instruction { action, condition };
                let gene = Gene::new(instruction);
                assert_eq!(gene.instruction(), Some(instruction));
                for color in Color::ALL {
                    assert_eq!(gene.runs_on(color), instruction.runs_on(color));
                }
            }
        }
        assert_eq!(Gene::END.instruction(), None);
    }

    #[test]
    fn a_full_body_leaves_nothing_behind_when_it_shrinks() {
        let mut full = body(&format!("rLg2{}", "_F".repeat(MAX_SLOTS - 2)));
        assert_eq!(full.gene(MAX_SLOTS).instruction(), None);
        assert_eq!(full.take(1, 2).words(), body("g2_F").words());
        full.take(1, MAX_SLOTS - 3);
        assert_eq!((full.len(), full.words()), (1, body("rL").words()));
    }

    #[test]
    fn waste_is_turns_or_paints_in_a_row_on_one_condition() {
        assert_eq!(body("_L_R_FrRrR_F_g_b").waste(), 3);
        assert_eq!(body("_L_LrR_F_Frg_b").waste(), 0);
    }
}
