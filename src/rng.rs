//! The seeded random source of every game.

/// SplitMix64 with sampling of our own.
///
/// Users store seeds, so every method must give the same values on every platform and in every release.
/// That is why no general-purpose crate is used: their ranges and shuffles may change between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(u64);

/// The largest seed that a JSON number carries exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

impl Rng {
    /// The sequence that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The value from which [`Rng::new`] resumes this sequence.
    pub(crate) fn state(&self) -> u64 {
        self.0
    }

    /// 64 uniform bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..bound`, or 0 if `bound` is 0. The bias is under `bound / 2^64`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from `low` to `high`, both included.
    pub(crate) fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.below((high - low) as usize + 1) as u32
    }

    /// One of `items`, unless there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_splitmix64_sequence() {
        let mut rng = Rng::new(1_234_567);
        let drawn = [rng.next_u64(), rng.next_u64(), rng.next_u64()];
        assert_eq!(
            drawn,
            [
                6_457_827_717_110_365_317,
                3_203_168_211_198_807_973,
                9_817_491_932_198_370_423
            ]
        );
    }

    #[test]
    fn sampling_is_pinned() {
        let mut rng = Rng::new(1_234_567);
        assert_eq!(
            [rng.below(100), rng.below(100), rng.below(100)],
            [35, 17, 53]
        );
        let mut items = [0, 1, 2, 3];
        Rng::new(1_234_567).shuffle(&mut items);
        assert_eq!(items, [2, 3, 0, 1]);
    }
}
