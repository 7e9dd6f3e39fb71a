//! A drawing as PNG.

use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::shape::{Drawing, Paint, Shape};

pub(super) fn render(drawing: &Drawing, size: u32) -> Option<Vec<u8>> {
    let mut pixmap = Pixmap::new(size, size)?;
    let scale = size as f32 / drawing.extent;
    let transform = Transform::from_scale(scale, scale);
    for (shape, paint) in &drawing.shapes {
        let (Paint::Fill([red, green, blue]) | Paint::Stroke([red, green, blue], _)) = *paint;
        // Cells with soft edges would show seams between them.
        let anti_alias = !matches!(shape, Shape::Square { .. });
        let mut brush = tiny_skia::Paint {
            anti_alias,
            ..Default::default()
        };
        brush.set_color_rgba8(red, green, blue, u8::MAX);
        match *paint {
            Paint::Fill(_) => {
                pixmap.fill_path(&outline(shape)?, &brush, FillRule::Winding, transform, None)
            }
            Paint::Stroke(_, width) => {
                let pen = Stroke {
                    width,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                pixmap.stroke_path(&outline(shape)?, &brush, &pen, transform, None);
            }
        }
    }
    pixmap.encode_png().ok()
}

fn outline(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    match shape {
        &Shape::Square {
            corner: (x, y),
            side,
        } => path.push_rect(Rect::from_xywh(x, y, side, side)?),
        &Shape::Circle {
            centre: (x, y),
            radius,
        } => path.push_circle(x, y, radius),
        Shape::Polygon(spots) => {
            path.move_to(spots[0].0, spots[0].1);
            for &(x, y) in &spots[1..] {
                path.line_to(x, y);
            }
        }
        Shape::Curve(spots) => {
            path.move_to(spots[0].0, spots[0].1);
            for &[control, end] in spots[1..].as_chunks().0 {
                path.quad_to(control.0, control.1, end.0, end.1);
            }
        }
    }
    path.finish()
}
