//! The loops of `layers.rs` for processors with AVX2, with the same results.
//!
//! They are written by hand because how well the compiler vectorises them depends on the build's profile.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_hadd_epi32, _mm256_madd_epi16,
    _mm256_max_epi16, _mm256_min_epi16, _mm256_mullo_epi16, _mm256_permute2x128_si256,
    _mm256_set1_epi16, _mm256_setzero_si256, _mm256_srli_epi16,
};

use bytemuck::{cast, cast_mut, cast_ref};

use super::dimensions::{HIDDEN, PRODUCT_SHIFT, PRODUCTS, Products, SUM_SCALE, SUMS, Sums};

const LANES: usize = 16;
/// Vectors that are worked on together, and stay in the processor's registers.
const BLOCK: usize = 8;

type Lanes = [i16; LANES];
type Blocks = [[Lanes; BLOCK]; SUMS / LANES / BLOCK];

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn accumulate(Sums(all): &mut Sums, changes: &[(&Sums, i16)]) {
    let blocks: &mut Blocks = cast_mut(all);
    for (index, block) in blocks.iter_mut().enumerate() {
        let mut sums: [__m256i; BLOCK] = cast(*block);
        for &(Sums(weights), sign) in changes {
            let (weights, sign): (&Blocks, _) = (cast_ref(weights), _mm256_set1_epi16(sign));
            for (sum, &weight) in sums.iter_mut().zip(&weights[index]) {
                *sum = _mm256_add_epi16(*sum, _mm256_mullo_epi16(cast(weight), sign));
            }
        }
        *block = cast(sums);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn multiply_pairs(Sums(sums): &Sums) -> Products {
    let (floor, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(SUM_SCALE as i16));
    let clipped = |sums: Lanes| _mm256_min_epi16(_mm256_max_epi16(cast(sums), floor), ceiling);
    let [firsts, seconds]: &Blocks = cast_ref(sums);
    let mut products = [floor; BLOCK];
    for (index, product) in products.iter_mut().enumerate() {
        let full = _mm256_mullo_epi16(clipped(firsts[index]), clipped(seconds[index]));
        *product = _mm256_srli_epi16::<{ PRODUCT_SHIFT as i32 }>(full);
    }
    cast(products)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn weigh(weights: &[Products; HIDDEN], products: &Products) -> [i32; HIDDEN] {
    let (eights, _) = weights.as_chunks();
    cast([
        weigh_eight(&eights[0], products),
        weigh_eight(&eights[1], products),
    ])
}

#[inline]
#[target_feature(enable = "avx2")]
fn weigh_eight(weights: &[Products; 8], products: &Products) -> __m256i {
    let mut totals = [_mm256_setzero_si256(); 8];
    for chunk in 0..PRODUCTS / LANES {
        let load = |row: &Products| cast(row.as_chunks::<LANES>().0[chunk]);
        for (total, row) in totals.iter_mut().zip(weights) {
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(load(row), load(products)));
        }
    }
    // Fold each of the eight vectors into one lane of the result.
    let [a, b, c, d, e, f, g, h] = totals;
    let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
    let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
    _mm256_add_epi32(
        _mm256_permute2x128_si256::<0x20>(low, high),
        _mm256_permute2x128_si256::<0x31>(low, high),
    )
}
