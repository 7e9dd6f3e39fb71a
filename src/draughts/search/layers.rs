//! The network's three loops for any processor, written for the compiler to vectorise.

use super::dimensions::{HIDDEN, PRODUCT_SHIFT, PRODUCTS, Products, SUM_SCALE, Sums};

/// The sums are updated this many at a time, so that they stay in the processor's registers.
const BLOCK: usize = 128;

/// Adds each row of weights, times 1 or -1.
#[inline(always)]
pub(super) fn accumulate(Sums(all): &mut Sums, changes: &[(&Sums, i16)]) {
    let (blocks, _) = all.as_chunks_mut::<BLOCK>();
    for (index, block) in blocks.iter_mut().enumerate() {
        let mut sums = *block;
        for &(Sums(weights), sign) in changes {
            for (sum, weight) in sums.iter_mut().zip(&weights.as_chunks::<BLOCK>().0[index]) {
                *sum = sum.wrapping_add(weight.wrapping_mul(sign));
            }
        }
        *block = sums;
    }
}

/// Clips the sums, and multiplies the first half by the second.
#[inline(always)]
pub(super) fn multiply_pairs(Sums(sums): &Sums) -> Products {
    let mut products = [0; PRODUCTS];
    for (index, product) in products.iter_mut().enumerate() {
        let clipped = |sum: i16| sum.clamp(0, SUM_SCALE as i16) as u16;
        *product =
            ((clipped(sums[index]) * clipped(sums[index + PRODUCTS])) >> PRODUCT_SHIFT) as i16;
    }
    products
}

/// The dot product of each unit's weights with `products`.
pub(super) fn weigh(weights: &[Products; HIDDEN], products: &Products) -> [i32; HIDDEN] {
    weights.each_ref().map(|row| {
        row.iter()
            .zip(products)
            .map(|(&a, &b)| i32::from(a) * i32::from(b))
            .sum()
    })
}
