//! The network's inner loop for processors with AVX2, which the compiler does not vectorise well unaided.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_hadd_epi32, _mm256_madd_epi16, _mm256_permute2x128_si256,
    _mm256_setzero_si256,
};

use bytemuck::cast;

use super::dimensions::{HIDDEN, PRODUCTS, Products};

const LANES: usize = 16;

/// The same result as `layers::weigh`.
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
