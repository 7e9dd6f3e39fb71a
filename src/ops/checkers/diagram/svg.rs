//! A drawing as SVG.

use super::shape::{Colour, Drawing, Paint, Shape, Spot};

/// The title is made of a variant's name and a FEN that we wrote, so it has nothing to escape.
pub(super) fn render(
    Drawing {
        extent,
        title,
        shapes,
    }: &Drawing,
    size: u32,
) -> String {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="0 0 {extent} {extent}" role="img" fill="none" stroke-linecap="round" stroke-linejoin="round"><title>{title}</title>"#
    );
    for (shape, paint) in shapes {
        let shape = match shape {
            Shape::Square {
                corner: (x, y),
                side,
            } => format!(
                r#"rect x="{x}" y="{y}" width="{side}" height="{side}" shape-rendering="crispEdges""#
            ),
            Shape::Circle {
                centre: (x, y),
                radius,
            } => format!(r#"circle cx="{x}" cy="{y}" r="{radius}""#),
            Shape::Polygon(spots) => format!(r#"polygon points="{}""#, list(spots)),
            Shape::Curve(spots) => {
                format!(r#"path d="M{}Q{}""#, list(&spots[..1]), list(&spots[1..]))
            }
        };
        let paint = match *paint {
            Paint::Fill(colour) => format!(r#"fill="{}""#, hex(colour)),
            Paint::Stroke(colour, width) => {
                format!(r#"stroke="{}" stroke-width="{width:.1}""#, hex(colour))
            }
        };
        svg.extend(["\n<", &shape, " ", &paint, "/>"]);
    }
    svg + "\n</svg>\n"
}

fn list(spots: &[Spot]) -> String {
    spots
        .iter()
        .map(|(x, y)| format!("{x:.1},{y:.1}"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
