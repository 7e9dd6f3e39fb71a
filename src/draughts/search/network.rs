//! The learned evaluation: material, corrected by a small neural network in integer arithmetic.
//!
//! The inputs say which kind of piece stands on which square, as the side to move sees the board.
//! They feed 256 sums, which are clipped and multiplied in pairs, so that one unit can stand for a pattern
//! of several pieces. A head of 16 units, one head for each phase of the game, turns those into a score.
//!
//! `tools/trainer` fits the weights. Any change here changes what it produces.

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::dimensions::{HEAD_SCALE, HIDDEN, OUTPUT_SCALE, PRODUCTS, Products, SUMS, Sums};
use super::features::{Features, PHASES, PLANES, planes};
use super::layers;
use crate::draughts::geometry::slots;
use crate::draughts::{Position, Variant};

/// Each of 64 squares can lose one piece and gain another.
const MAX_CHANGES: usize = 128;

#[repr(align(64))]
struct Head {
    weights: [Products; HIDDEN],
    biases: [i16; HIDDEN],
    outputs: [i16; HIDDEN],
}

/// One variant's weights.
pub struct Network {
    features: Features,
    inputs: Vec<Sums>,
    biases: Sums,
    heads: Vec<Head>,
}

impl Network {
    /// How many weights the network of `variant` has.
    pub fn weight_count(variant: Variant) -> usize {
        (Features::new(variant).count() + 1) * SUMS + PHASES * HIDDEN * (PRODUCTS + 2)
    }

    pub(super) fn features(&self) -> &Features {
        &self.features
    }

    /// A network that counts material alone.
    pub fn untrained(variant: Variant) -> Self {
        Self::new(variant, &vec![0; Self::weight_count(variant)])
    }

    /// `weights` are in the order of the fields.
    ///
    /// # Panics
    ///
    /// There are not [`Self::weight_count`] of them.
    pub fn new(variant: Variant, weights: &[i16]) -> Self {
        fn row<const N: usize>(values: &mut &[i16]) -> [i16; N] {
            let (row, rest) = values
                .split_first_chunk()
                .expect("the weights were counted");
            *values = rest;
            *row
        }
        assert_eq!(weights.len(), Self::weight_count(variant));
        let values = &mut &weights[..];
        let features = Features::new(variant);
        Self {
            inputs: (0..features.count()).map(|_| Sums(row(values))).collect(),
            biases: Sums(row(values)),
            heads: (0..PHASES)
                .map(|_| Head {
                    weights: std::array::from_fn(|_| row(values)),
                    biases: row(values),
                    outputs: row(values),
                })
                .collect(),
            features,
        }
    }
}

/// Scores positions. It keeps the last sums for each side to move, because the next position that a search
/// asks about differs by only a few pieces.
pub(super) struct Evaluator<'a> {
    network: &'a Network,
    last_planes: [[u64; PLANES]; 2],
    last_sums: [Sums; 2],
    /// Room for the inputs that have changed, each with 1 or -1.
    changes: [(&'a Sums, i16); MAX_CHANGES],
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            last_planes: [[0; PLANES]; 2],
            last_sums: [network.biases; 2],
            changes: [(&network.biases, 0); MAX_CHANGES],
        }
    }

    /// Hundredths of a man, for the side to move, which must have no capture.
    #[inline]
    #[allow(unsafe_code)]
    pub fn score(&mut self, position: &Position) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has both features that the function is compiled for.
            return unsafe { self.score_with_avx2(position) };
        }
        self.score_portably(position)
    }

    fn score_portably(&mut self, position: &Position) -> i32 {
        self.score_with(position, |sums, changes, weights| {
            layers::accumulate(sums, changes);
            layers::weigh(weights, &layers::multiply_pairs(sums))
        })
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,popcnt")]
    fn score_with_avx2(&mut self, position: &Position) -> i32 {
        self.score_with(position, |sums, changes, weights| {
            avx2::accumulate(sums, changes);
            avx2::weigh(weights, &avx2::multiply_pairs(sums))
        })
    }

    /// Fills `changes` with the inputs that differ from the last position of the side to move, and counts them.
    #[inline(always)]
    fn find_changes(&mut self, position: &Position) -> usize {
        let (
            Network {
                features, inputs, ..
            },
            side,
        ) = (self.network, position.turn as usize);
        let now = planes(position);
        let before = std::mem::replace(&mut self.last_planes[side], now);
        let mut count = 0;
        for plane in 0..PLANES {
            for slot in slots(now[plane] ^ before[plane]) {
                let sign = 2 * (now[plane] >> slot & 1) as i16 - 1;
                self.changes[count] = (&inputs[features.input(position.turn, plane, slot)], sign);
                count += 1;
            }
        }
        count
    }

    /// `forward` applies the changes to the sums, and returns the totals of a head's units.
    ///
    /// This is inlined so that it is compiled for the instructions that its caller may use.
    #[inline(always)]
    fn score_with(
        &mut self,
        position: &Position,
        forward: impl FnOnce(&mut Sums, &[(&Sums, i16)], &[Products; HIDDEN]) -> [i32; HIDDEN],
    ) -> i32 {
        let count = self.find_changes(position);
        let Network {
            features, heads, ..
        } = self.network;
        let head = &heads[features.phase(position)];
        let sums = &mut self.last_sums[position.turn as usize];
        let totals = forward(sums, &self.changes[..count], &head.weights);
        let mut output = 0;
        for (unit, total) in totals.into_iter().enumerate() {
            let activation = (total >> HEAD_SCALE.ilog2()) + i32::from(head.biases[unit]);
            output += activation.clamp(0, 4 * HEAD_SCALE) * i32::from(head.outputs[unit]);
        }
        features.material(position) + output / (HEAD_SCALE * HEAD_SCALE / OUTPUT_SCALE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::draughts::search::weights::built_in;
    use crate::draughts::tests::position;

    #[test]
    fn the_fast_running_score_equals_a_plain_fresh_one() {
        let mut rng = Rng::new(3);
        for &variant in Variant::ALL {
            let mut running = Evaluator::new(built_in(variant));
            for _ in 0..3 {
                let mut position = variant.opening();
                for _ in 0..100 {
                    let fresh = Evaluator::new(built_in(variant)).score_portably(&position);
                    assert_eq!(running.score(&position), fresh);
                    position = rng
                        .pick(&position.legal_moves())
                        .map_or(position, |played| position.after(&played));
                }
            }
        }
    }

    #[test]
    fn both_sides_see_the_same_board_alike() {
        for (variant, blacks, whites) in [
            (
                Variant::English,
                "B:W21,K30,32:B1,K6,7,12",
                "W:B12,K3,1:W32,K27,26,21",
            ),
            (
                Variant::International,
                "B:W31,K40,50:B1,K6,7,12",
                "W:B20,K11,1:W50,K45,44,39",
            ),
            (Variant::Turkish, "B:Wa2,Kb3:Bc7,h6", "W:Bh7,Kg6:Wf2,a3"),
        ] {
            let score = |fen| Evaluator::new(built_in(variant)).score(&position(variant, fen));
            assert_eq!(score(blacks), score(whites), "{variant}");
        }
    }
}
