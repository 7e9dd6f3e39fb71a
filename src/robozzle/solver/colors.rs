//! Sets of colours, as both searches hold an instruction's condition.

use crate::robozzle::Color;

/// A bit for each colour.
pub(super) type Colors = u8;
pub(super) const EVERY_COLOR: Colors = 0b111;

#[inline(always)]
pub(super) fn bit(color: Color) -> Colors {
    1 << color as u8
}

/// The colours that an instruction with this condition acts on.
pub(super) fn colors_of(condition: Option<Color>) -> Colors {
    condition.map_or(EVERY_COLOR, bit)
}

/// The inverse of [`colors_of`].
pub(super) fn condition_of(colors: Colors) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| colors == bit(color))
}
