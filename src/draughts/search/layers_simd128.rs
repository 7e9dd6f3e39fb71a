//! The loops of `layers.rs` for WebAssembly with SIMD, with the same results.
//!
//! That target is compiled for size, which vectorises little and unrolls nothing, so both are done by hand here.

use std::arch::wasm32::{
    i16x8_add, i16x8_max, i16x8_min, i16x8_mul, i16x8_splat, i32x4_add, i32x4_dot_i16x8,
    i32x4_shuffle, u16x8_shr, v128,
};

use bytemuck::cast;

use super::dimensions::{HIDDEN, PRODUCT_SHIFT, PRODUCTS, Products, SUM_SCALE, SUMS, Sums};

const LANES: usize = 8;
/// Vectors that are worked on together, and stay in the processor's registers.
const BLOCK: usize = 8;

type Lanes = [i16; LANES];
type Block = [Lanes; BLOCK];

/// `[f(0), …, f(7)]`, with no loop.
macro_rules! unrolled {
    (|$index:ident| $value:expr) => {
        unrolled!($index, $value, 0 1 2 3 4 5 6 7)
    };
    ($index:ident, $value:expr, $($each:literal)*) => {
        [$({ let $index: usize = $each; $value }),*]
    };
}

#[inline(always)]
fn block_of(values: &[i16], index: usize) -> &Block {
    &values.as_chunks().0.as_chunks().0[index]
}

#[inline(always)]
fn load(lanes: &Lanes) -> v128 {
    cast(*lanes)
}

#[inline(always)]
pub(super) fn accumulate(Sums(all): &mut Sums, changes: &[(&Sums, i16)]) {
    let blocks: &mut [Block; SUMS / LANES / BLOCK] = bytemuck::cast_mut(all);
    for (index, block) in blocks.iter_mut().enumerate() {
        let mut sums = unrolled!(|i| load(&block[i]));
        for &(Sums(weights), sign) in changes {
            let (weights, sign) = (block_of(weights, index), i16x8_splat(sign));
            sums = unrolled!(|i| i16x8_add(sums[i], i16x8_mul(load(&weights[i]), sign)));
        }
        *block = unrolled!(|i| cast(sums[i]));
    }
}

#[inline(always)]
pub(super) fn multiply_pairs(Sums(sums): &Sums) -> Products {
    #[inline(always)]
    fn multiply(firsts: &Block, seconds: &Block) -> [v128; BLOCK] {
        unrolled!(|i| u16x8_shr(
            i16x8_mul(clipped(&firsts[i]), clipped(&seconds[i])),
            PRODUCT_SHIFT
        ))
    }
    #[inline(always)]
    fn clipped(sums: &Lanes) -> v128 {
        i16x8_min(
            i16x8_max(load(sums), i16x8_splat(0)),
            i16x8_splat(SUM_SCALE as i16),
        )
    }
    cast([
        multiply(block_of(sums, 0), block_of(sums, 2)),
        multiply(block_of(sums, 1), block_of(sums, 3)),
    ])
}

#[inline(always)]
pub(super) fn weigh(weights: &[Products; HIDDEN], products: &Products) -> [i32; HIDDEN] {
    let (eights, _) = weights.as_chunks();
    cast([
        weigh_eight(&eights[0], products),
        weigh_eight(&eights[1], products),
    ])
}

#[inline(always)]
fn weigh_eight(weights: &[Products; BLOCK], products: &Products) -> [v128; 2] {
    let mut totals = [i16x8_splat(0); BLOCK];
    for chunk in 0..PRODUCTS / LANES {
        let products = load(&products.as_chunks().0[chunk]);
        totals = unrolled!(|i| i32x4_add(
            totals[i],
            i32x4_dot_i16x8(load(&weights[i].as_chunks().0[chunk]), products)
        ));
    }
    // Fold each of the eight vectors into one lane of the result.
    let [a, b, c, d, e, f, g, h] = totals;
    [
        add_pairs(add_pairs(a, b), add_pairs(c, d)),
        add_pairs(add_pairs(e, f), add_pairs(g, h)),
    ]
}

#[inline(always)]
fn add_pairs(a: v128, b: v128) -> v128 {
    i32x4_add(
        i32x4_shuffle::<0, 2, 4, 6>(a, b),
        i32x4_shuffle::<1, 3, 5, 7>(a, b),
    )
}
