//! The learned evaluation of English checkers: material, corrected by a small neural network in integer arithmetic.
//!
//! The 128 inputs say which kind of piece stands on which square, as the side to move sees the board.
//! They feed 256 sums, which are clipped and multiplied in pairs, so that one unit can stand for a pattern
//! of several pieces. A head of 16 units, one head for each phase of the game, turns those into a score.
//!
//! `tools/trainer` fits the weights. Any change here changes what it produces.

#![allow(missing_docs)]

use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use crate::draughts::{Position, Side};

pub const INPUTS: usize = 128;
pub const SUMS: usize = 256;
pub const PRODUCTS: usize = SUMS / 2;
pub const HIDDEN: usize = 16;
pub const PHASES: usize = 4;

/// What 1.0 is stored as in the first layer.
pub const SUM_SCALE: i32 = 255;
/// What 1.0 is stored as in a head.
pub const HEAD_SCALE: i32 = 1024;
/// A product of two sums loses this many bits, which brings it close to [`HEAD_SCALE`].
pub const PRODUCT_SHIFT: u32 = 6;
/// Hundredths of a man for 1.0 of output.
pub const OUTPUT_SCALE: i32 = 64;

const MAN: i32 = 100;
const KING: i32 = 130;

pub(super) static TRAINED: LazyLock<Box<Network>> = LazyLock::new(|| {
    let (pairs, _) = include_bytes!("weights/english.bin").as_chunks();
    Network::from_values(pairs.iter().map(|&pair| i16::from_le_bytes(pair)))
});

pub(super) type Products = [i16; PRODUCTS];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sums([i16; SUMS]);

#[repr(align(64))]
struct Head {
    weights: [Products; HIDDEN],
    biases: [i16; HIDDEN],
    outputs: [i16; HIDDEN],
}

pub struct Network {
    inputs: [Sums; INPUTS],
    biases: Sums,
    heads: [Head; PHASES],
}

impl Network {
    /// Takes the weights in the order of the fields. Missing ones are zero.
    pub fn from_values(mut values: impl Iterator<Item = i16>) -> Box<Self> {
        fn row<const N: usize>(values: &mut impl Iterator<Item = i16>) -> [i16; N] {
            std::array::from_fn(|_| values.next().unwrap_or(0))
        }
        let values = &mut values;
        Box::new(Self {
            inputs: std::array::from_fn(|_| Sums(row(values))),
            biases: Sums(row(values)),
            heads: std::array::from_fn(|_| Head {
                weights: std::array::from_fn(|_| row(values)),
                biases: row(values),
                outputs: row(values),
            }),
        })
    }
}

/// A set without its unused slots: square `n` is bit `n - 1`.
#[inline]
pub(in crate::draughts) fn packed(set: u64) -> u32 {
    (set & 0xff | set >> 1 & 0xff00 | set >> 2 & 0xff_0000 | set >> 3 & 0xff00_0000) as u32
}

/// One bit for each input, as Black sees the board. Reversing the bits gives White's view.
#[inline]
fn inputs_for_black(position: &Position) -> u128 {
    let [black, white, kings] = [
        position.pieces(Side::Black),
        position.pieces(Side::White),
        position.kings,
    ]
    .map(packed);
    let planes = [white & !kings, white & kings, black & kings, black & !kings];
    planes
        .into_iter()
        .fold(0, |all, plane| all << 32 | u128::from(plane))
}

/// One bit for each input, as the side to move sees the board.
pub fn inputs(position: &Position) -> u128 {
    match position.turn {
        Side::Black => inputs_for_black(position),
        Side::White => inputs_for_black(position).reverse_bits(),
    }
}

/// The lead in material of the side whose view `inputs` is.
#[inline]
pub fn material(inputs: u128) -> i32 {
    let count = |plane: u32| ((inputs >> (32 * plane)) as u32).count_ones() as i32;
    MAN * (count(0) - count(3)) + KING * (count(1) - count(2))
}

#[inline]
pub fn phase(inputs: u128) -> usize {
    let pieces = inputs.count_ones();
    usize::from(pieces > 6) + usize::from(pieces > 10) + usize::from(pieces > 15)
}

/// The indexes of the set bits.
#[inline]
pub fn active(mut inputs: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (inputs != 0).then(|| inputs.trailing_zeros() as usize)?;
        inputs &= inputs - 1;
        Some(index)
    })
}

/// Scores positions. It keeps the last sums for each side to move, because the next position that a search
/// asks about differs by only a few pieces.
pub struct Evaluator<'a> {
    network: &'a Network,
    last_inputs: [u128; 2],
    last_sums: [Sums; 2],
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            last_inputs: [0; 2],
            last_sums: [network.biases; 2],
        }
    }

    /// Hundredths of a man, for the side to move, which must have no capture.
    pub fn score(&mut self, position: &Position) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(score) = avx2::score(self, position) {
            return score;
        }
        self.score_with(position, weigh)
    }

    /// Inlined so that it is compiled for the instructions that its caller may use.
    #[inline(always)]
    pub(super) fn score_with(
        &mut self,
        position: &Position,
        weigh: impl Fn(&[Products; HIDDEN], &Products) -> [i32; HIDDEN],
    ) -> i32 {
        let side = position.turn as usize;
        let (mirror, sign) = if position.turn == Side::Black {
            (0, 1)
        } else {
            (INPUTS - 1, -1)
        };
        let inputs = inputs_for_black(position);
        let previous = std::mem::replace(&mut self.last_inputs[side], inputs);
        let Sums(sums) = &mut self.last_sums[side];

        for input in active(inputs ^ previous) {
            let change = 2 * (inputs >> input & 1) as i16 - 1;
            for (sum, &weight) in sums
                .iter_mut()
                .zip(&self.network.inputs[(input ^ mirror) % INPUTS].0)
            {
                *sum = sum.wrapping_add(weight.wrapping_mul(change));
            }
        }

        let mut products = [0; PRODUCTS];
        for (index, product) in products.iter_mut().enumerate() {
            let clipped = |sum: i16| sum.clamp(0, SUM_SCALE as i16) as u16;
            *product =
                ((clipped(sums[index]) * clipped(sums[index + PRODUCTS])) >> PRODUCT_SHIFT) as i16;
        }

        let head = &self.network.heads[phase(inputs)];
        let mut output = 0;
        for (unit, total) in weigh(&head.weights, &products).into_iter().enumerate() {
            let activation = (total >> HEAD_SCALE.ilog2()) + i32::from(head.biases[unit]);
            output += activation.clamp(0, 4 * HEAD_SCALE) * i32::from(head.outputs[unit]);
        }
        sign * material(inputs) + output / (HEAD_SCALE * HEAD_SCALE / OUTPUT_SCALE)
    }
}

/// The dot product of each unit's weights with `products`.
fn weigh(weights: &[Products; HIDDEN], products: &Products) -> [i32; HIDDEN] {
    weights.each_ref().map(|row| {
        row.iter()
            .zip(products)
            .map(|(&a, &b)| i32::from(a) * i32::from(b))
            .sum()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::draughts::Variant;
    use crate::draughts::tests::position;

    #[test]
    fn the_fast_running_score_equals_a_plain_fresh_one() {
        let mut rng = Rng::new(3);
        let mut running = Evaluator::new(&TRAINED);
        for _ in 0..20 {
            let mut position = Variant::English.opening();
            for _ in 0..100 {
                assert_eq!(
                    running.score(&position),
                    Evaluator::new(&TRAINED).score_with(&position, weigh)
                );
                position = rng
                    .pick(&position.legal_moves())
                    .map_or(position, |played| position.after(&played));
            }
        }
    }

    #[test]
    fn both_sides_see_the_same_board_alike() {
        let score = |fen: &str| Evaluator::new(&TRAINED).score(&position(Variant::English, fen));
        assert_eq!(
            score("B:W21,K30,32:B1,K6,7,12"),
            score("W:B12,K3,1:W32,K27,26,21")
        );
    }
}
