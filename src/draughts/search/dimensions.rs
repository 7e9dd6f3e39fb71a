//! The sizes of the network's layers, and the scales of its fixed-point numbers.

/// Units in the first layer.
pub const SUMS: usize = 256;
/// Pairs of those.
pub const PRODUCTS: usize = SUMS / 2;
/// Units in a head.
pub const HIDDEN: usize = 16;

/// What 1.0 is stored as in the first layer.
pub const SUM_SCALE: i32 = 255;
/// What 1.0 is stored as in a head.
pub const HEAD_SCALE: i32 = 1024;
/// A product of two sums loses this many bits, which brings it close to [`HEAD_SCALE`].
pub const PRODUCT_SHIFT: u32 = 6;
/// Hundredths of a man for 1.0 of output.
pub const OUTPUT_SCALE: i32 = 64;

pub(super) type Products = [i16; PRODUCTS];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sums(pub [i16; SUMS]);
