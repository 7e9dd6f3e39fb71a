//! A position as shapes. Lengths are in hundredths of a cell.

use super::glyphs;
use super::shape::{Colour, Drawing, Paint, Shape, Spot};
use crate::Point;
use crate::draughts::{Game, Notation, Path, Piece, Side, Variant};

const CELL: f32 = 100.0;
const FRAME: f32 = 4.0;
/// The room for coordinates around the board.
const MARGIN: f32 = 44.0;

const PAPER: Colour = [255, 255, 255];
const INK: Colour = [43, 36, 31];
const LIGHT_CELL: Colour = [243, 230, 204];
const DARK_CELL: Colour = [190, 151, 108];
const MARKED_CELL: Colour = [184, 192, 96];
const TAKEN_MARK: Colour = [150, 38, 28];
const ARROW: Colour = [21, 101, 192];
const WHITE_PIECE: Colour = [253, 251, 245];
const BLACK_PIECE: Colour = [48, 43, 42];

const PIECE_RADIUS: f32 = 37.0;
const RIDGE_RADIUS: f32 = 26.0;
/// From the centre of a king.
const CROWN: [Spot; 7] = [
    (-18.0, 15.0),
    (-23.0, -13.0),
    (-10.0, -1.0),
    (0.0, -20.0),
    (10.0, -1.0),
    (23.0, -13.0),
    (18.0, 15.0),
];
const CROSS_REACH: f32 = 14.0;
const ARROW_WIDTH: f32 = 13.0;
const ARROW_HEAD_LENGTH: f32 = 38.0;
const ARROW_HEAD_HALF_WIDTH: f32 = 20.0;
const NUMBER_HEIGHT: f32 = 14.0;
const COORDINATE_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub is_flipped: bool,
    pub has_labels: bool,
}

struct Artist {
    variant: Variant,
    is_flipped: bool,
    /// From the edge of the drawing to the first cell.
    border: f32,
    shapes: Vec<(Shape, Paint)>,
}

pub(super) fn draw(game: &Game, arrows: &[Path], style: Style) -> Drawing {
    let (variant, position) = (game.variant(), game.position());
    let has_coordinates = style.has_labels && variant.notation() == Notation::Names;
    let border = if has_coordinates { MARGIN } else { FRAME };
    let mut artist = Artist {
        variant,
        is_flipped: style.is_flipped,
        border,
        shapes: Vec::new(),
    };
    artist.board();
    if let Some(last) = game.moves().last() {
        for square in last.path() {
            artist.cell(square.point(), MARKED_CELL);
        }
        for square in last.captures() {
            artist.cross(square.point());
        }
    }
    for square in variant.squares() {
        if let Some(piece) = position.piece_at(square) {
            artist.piece(square.point(), piece);
        }
    }
    for path in arrows {
        artist.arrow(path);
    }
    if has_coordinates {
        artist.coordinates();
    } else if style.has_labels {
        artist.numbers();
    }
    Drawing {
        extent: artist.extent(),
        title: format!(
            "{}, {} to move: {position}",
            variant.name(),
            position.turn()
        ),
        shapes: artist.shapes,
    }
}

impl Artist {
    fn extent(&self) -> f32 {
        CELL * self.variant.size() as f32 + 2.0 * self.border
    }

    fn corner(&self, Point { row, col }: Point) -> Spot {
        let last = self.variant.size() as i32 - 1;
        let along = |index: i32| {
            self.border + CELL * (if self.is_flipped { last - index } else { index }) as f32
        };
        (along(col), along(row))
    }

    fn centre(&self, point: Point) -> Spot {
        let (x, y) = self.corner(point);
        (x + CELL / 2.0, y + CELL / 2.0)
    }

    fn square(&mut self, inset: f32, colour: Colour) {
        self.shapes.push((
            Shape::Square {
                corner: (inset, inset),
                side: self.extent() - 2.0 * inset,
            },
            Paint::Fill(colour),
        ));
    }

    fn cell(&mut self, point: Point, colour: Colour) {
        self.shapes.push((
            Shape::Square {
                corner: self.corner(point),
                side: CELL,
            },
            Paint::Fill(colour),
        ));
    }

    fn board(&mut self) {
        self.square(0.0, PAPER);
        self.square(self.border - FRAME, INK);
        self.square(self.border, LIGHT_CELL);
        // Where every cell is played on, every other one is still dark.
        let is_all_played = self.variant.squares().count() == self.variant.size().pow(2);
        for point in self.variant.squares().map(|square| square.point()) {
            if !is_all_played || (point.row + point.col) % 2 == 1 {
                self.cell(point, DARK_CELL);
            }
        }
    }

    fn piece(&mut self, point: Point, Piece { side, king }: Piece) {
        let centre = self.centre(point);
        let (body, detail) = if side == Side::White {
            (WHITE_PIECE, INK)
        } else {
            (BLACK_PIECE, WHITE_PIECE)
        };
        let circle = |radius| Shape::Circle { centre, radius };
        self.shapes.extend([
            (circle(PIECE_RADIUS), Paint::Fill(body)),
            (circle(PIECE_RADIUS), Paint::Stroke(INK, 3.0)),
        ]);
        self.shapes.push(if king {
            (
                Shape::Polygon(CROWN.map(|(x, y)| (centre.0 + x, centre.1 + y)).into()),
                Paint::Fill(detail),
            )
        } else {
            (circle(RIDGE_RADIUS), Paint::Stroke(detail, 1.2))
        });
    }

    /// Marks where a piece was taken.
    fn cross(&mut self, point: Point) {
        let (x, y) = self.centre(point);
        for reach in [CROSS_REACH, -CROSS_REACH] {
            let (start, end) = ((x - reach, y - CROSS_REACH), (x + reach, y + CROSS_REACH));
            self.shapes.push((
                Shape::Curve(vec![start, end, end]),
                Paint::Stroke(TAKEN_MARK, 7.0),
            ));
        }
    }

    /// A line through the squares of `path`, with its head on the last. No square may follow itself.
    fn arrow(&mut self, path: &Path) {
        let mut spots: Vec<Spot> = path
            .iter()
            .map(|square| self.centre(square.point()))
            .collect();
        let last = spots.len() - 1;
        let (from, tip) = (spots[last - 1], spots[last]);
        let (across, down) = (tip.0 - from.0, tip.1 - from.1);
        let length = (across * across + down * down).sqrt();
        let (across, down) = (across / length, down / length);
        let neck = (
            tip.0 - ARROW_HEAD_LENGTH * across,
            tip.1 - ARROW_HEAD_LENGTH * down,
        );
        let corner = |reach: f32| (neck.0 - reach * down, neck.1 + reach * across);

        spots[last] = neck;
        let straight_lines = spots.iter().flat_map(|&spot| [spot, spot]).skip(1);
        let head = vec![
            tip,
            corner(ARROW_HEAD_HALF_WIDTH),
            corner(-ARROW_HEAD_HALF_WIDTH),
        ];
        self.shapes.extend([
            (
                Shape::Curve(straight_lines.collect()),
                Paint::Stroke(ARROW, ARROW_WIDTH),
            ),
            (Shape::Polygon(head), Paint::Fill(ARROW)),
        ]);
    }

    fn text(&mut self, text: &str, corner: Spot, height: f32) {
        let pen_width = 1.1 * height / glyphs::HEIGHT;
        let strokes = glyphs::write(text, corner, height);
        self.shapes.extend(
            strokes
                .into_iter()
                .map(|stroke| (stroke, Paint::Stroke(INK, pen_width))),
        );
    }

    fn numbers(&mut self) {
        const INSET: f32 = 4.5;
        for square in self.variant.squares() {
            let (x, y) = self.corner(square.point());
            self.text(
                &square.number().to_string(),
                (x + INSET, y + INSET),
                NUMBER_HEIGHT,
            );
        }
    }

    /// Files along the bottom, and ranks down the left.
    fn coordinates(&mut self) {
        let size = self.variant.size() as i32;
        let middle_of_margin = (self.border - FRAME) / 2.0;
        for index in 0..size {
            let (x, y) = self.centre(Point::new(index, index));
            let file = char::from(b'a' + index as u8).to_string();
            for (text, (x, y)) in [
                (file, (x, self.extent() - middle_of_margin - FRAME / 2.0)),
                ((size - index).to_string(), (middle_of_margin, y)),
            ] {
                let corner = (
                    x - glyphs::width(&text, COORDINATE_HEIGHT) / 2.0,
                    y - COORDINATE_HEIGHT / 2.0,
                );
                self.text(&text, corner, COORDINATE_HEIGHT);
            }
        }
    }
}
