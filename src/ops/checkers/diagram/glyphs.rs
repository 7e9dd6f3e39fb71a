//! The digits and the letters a to j as pen strokes, so that a diagram needs no font.

use super::shape::{Shape, Spot};

/// A glyph's height. It is 5 wide, and stands on this line.
pub(super) const HEIGHT: f32 = 9.0;
const WIDTH: f32 = 5.0;
const ADVANCE: f32 = 7.0;

/// Strokes with `|` between them. In each, a point `x,y` is a line to there, and `x,y>x,y` a bend
/// past the first point to the second.
fn strokes(letter: char) -> &'static str {
    match letter {
        '0' => "2.5,0 5,0>5,4.5 5,9>2.5,9 0,9>0,4.5 0,0>2.5,0",
        '1' => "0.8,1.8 3,0 3,9",
        '2' => "0.2,1.8 0.6,0>2.5,0 4.8,0>4.8,2.3 4.8,3.6>3.2,5.2 0,9 5,9",
        '3' => "0.3,1.2 1,0>2.5,0 4.7,0>4.7,2.1 4.7,4.2>2.2,4.2 5,4.2>5,6.6 5,9>2.4,9 0.7,9>0,7.7",
        '4' => "3.9,9 3.9,0 -0.2,6.4 5.3,6.4",
        '5' => "4.6,0 0.8,0 0.4,4.1 1.3,3.4>2.5,3.4 5,3.4>5,6.2 5,9>2.4,9 0.8,9>0.1,7.8",
        '6' => "4.4,0.6 3.8,0>2.9,0 0,0>0,5.4 0,9>2.6,9 5,9>5,6.3 5,3.6>2.7,3.6 0.6,3.6>0,5.6",
        '7' => "0,0 5,0 1.8,9",
        '8' => {
            "2.5,4.2 0.4,3.9>0.4,2.1 0.4,0>2.5,0 4.6,0>4.6,2.1 4.6,3.9>2.5,4.2 0,4.5>0,6.6 0,9>2.5,9 5,9>5,6.6 5,4.5>2.5,4.2"
        }
        '9' => "0.6,8.4 1.2,9>2.1,9 5,9>5,3.6 5,0>2.4,0 0,0>0,2.7 0,5.4>2.3,5.4 4.4,5.4>5,3.4",
        'a' => "0.6,3.6 1.4,3>2.6,3 4.6,3>4.6,5 4.6,9|4.6,5.6 0,5.4>0,7.4 0,9>1.9,9 3.7,9>4.6,7.6",
        'b' => "0.2,0 0.2,9|0.2,6 0.4,3>2.7,3 5,3>5,6 5,9>2.7,9 0.4,9>0.2,6",
        'c' => "4.7,3.9 4,3>2.8,3 0.2,3>0.2,6 0.2,9>2.8,9 4,9>4.7,8.1",
        'd' => "4.8,0 4.8,9|4.8,6 4.6,3>2.3,3 0,3>0,6 0,9>2.3,9 4.6,9>4.8,6",
        'e' => "0.1,5.9 5,5.9 5,3>2.6,3 0,3>0,6 0,9>2.7,9 3.9,9>4.7,8.2",
        'f' => "4.4,0.1 2.1,-0.3>2.1,2 2.1,9|0.6,3.2 4.2,3.2",
        'g' => {
            "4.8,3 4.8,9 4.8,11.5>2.4,11.5 1.2,11.5>0.5,10.8|4.8,5.9 4.6,3>2.3,3 0,3>0,5.9 0,8.8>2.3,8.8 4.6,8.8>4.8,5.9"
        }
        'h' => "0.2,0 0.2,9|0.2,5.4 0.8,3>2.8,3 4.8,3>4.8,5.2 4.8,9",
        'i' => "2.5,3.2 2.5,9|2.5,0.5 2.5,0.8",
        'j' => "3,3.2 3,10 3,11.7>1.2,11.4|3,0.5 3,0.8",
        _ => "",
    }
}

pub(super) fn width(text: &str, height: f32) -> f32 {
    (ADVANCE * (text.len() - 1) as f32 + WIDTH) * height / HEIGHT
}

/// The strokes of `text`, whose top left is at `corner`.
pub(super) fn write(text: &str, corner: Spot, height: f32) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (index, letter) in text.chars().enumerate() {
        let place = |point: &str| {
            let (x, y) = point.split_once(',')?;
            let (x, y) = (
                x.parse::<f32>().ok()? + ADVANCE * index as f32,
                y.parse::<f32>().ok()?,
            );
            Some((
                corner.0 + x * height / HEIGHT,
                corner.1 + y * height / HEIGHT,
            ))
        };
        for stroke in strokes(letter).split('|') {
            // A straight line is a bend whose control point is its end.
            let points = stroke
                .split(' ')
                .flat_map(|part| <[&str; 2]>::from(part.split_once('>').unwrap_or((part, part))));
            shapes.push(Shape::Curve(points.skip(1).filter_map(place).collect()));
        }
    }
    shapes
}
