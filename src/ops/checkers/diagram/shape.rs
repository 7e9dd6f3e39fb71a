//! What a drawing is made of.

/// Red, green and blue.
pub(super) type Colour = [u8; 3];
/// Across and down.
pub(super) type Spot = (f32, f32);

pub(super) enum Shape {
    Square {
        corner: Spot,
        side: f32,
    },
    Circle {
        centre: Spot,
        radius: f32,
    },
    Polygon(Vec<Spot>),
    /// It starts at its first spot. Each two after that are the control point and the end of a parabola.
    Curve(Vec<Spot>),
}

pub(super) enum Paint {
    Fill(Colour),
    /// With this width, and round ends and corners.
    Stroke(Colour, f32),
}

/// Shapes from the bottom up, on a square with sides of `extent`.
pub(super) struct Drawing {
    pub extent: f32,
    /// What it shows, in words.
    pub title: String,
    pub shapes: Vec<(Shape, Paint)>,
}
