//! `GET /checkers/diagram.svg` and `/checkers/diagram.png`: one drawing, and two ways to render it.

mod board;
mod glyphs;
mod png;
mod shape;
mod svg;

use std::time::Duration;

use utoipa::{IntoParams, ToSchema};

use super::setup::Setup;
use super::variants::Variant;
use crate::draughts::{self, MAX_PLIES, Path, read_path};
use crate::ops::job::Answer;
use crate::ops::lenient::List;
use crate::ops::{ApiError, Code, Cost, Job, Prepared, Query};
use crate::text::excerpt;
use shape::Drawing;

const SIZES: std::ops::RangeInclusive<u32> = 64..=2048;
const DEFAULT_SIZE: u32 = 480;
/// Smaller figures could not be read.
const MIN_SIZE_FOR_LABELS: u32 = 240;
/// The most lines that all of a diagram's arrows may have.
const MAX_ARROW_LINES: usize = 64;
const TIME_PER_PIXEL: Duration = Duration::from_nanos(40);

/// Other keys are ignored.
#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
#[allow(dead_code)]
struct DiagramQuery {
    /// The default is `english`.
    variant: Option<String>,
    /// The starting position. The default is the opening.
    fen: Option<String>,
    /// The moves from it, with commas between them. The last is marked.
    moves: Option<String>,
    /// Arrows to draw, written as moves with commas between them. They need not be legal.
    arrows: Option<String>,
    /// Whether Black is at the bottom.
    flip: Option<bool>,
    /// Whether to show numbers or coordinates, as the variant writes them. The default is true from 240 pixels.
    labels: Option<bool>,
    /// The width and the height, in pixels. The default is 480.
    #[param(minimum = 64, maximum = 2048)]
    size: Option<u32>,
}

// It is also described as plain bytes, which is the only way that some client generators can read one.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[allow(dead_code)]
struct Image(Vec<u8>);

pub(in crate::ops) struct SvgDiagram;
pub(in crate::ops) struct PngDiagram;

/// Draw a position as SVG
///
/// For a page or a book. It needs no font, and may be cached for long.
#[utoipa::path(impl_for = SvgDiagram, get, path = "/checkers/diagram.svg", operation_id = "checkersDiagramSvg",
    params(DiagramQuery),
    responses((status = OK, content((inline(Image) = "image/svg+xml"), (inline(Image) = "application/octet-stream")))))]
pub(in crate::ops) fn diagram_svg(query: Query<'_>) -> Answer<Prepared> {
    let (drawing, size) = read(query)?;
    Ok(Prepared::Reply(svg::render(&drawing, size).into_bytes()))
}

/// Draw a position as PNG
///
/// For a chat preview. It may be cached for long.
#[utoipa::path(impl_for = PngDiagram, get, path = "/checkers/diagram.png", operation_id = "checkersDiagramPng",
    params(DiagramQuery),
    responses((status = OK, content((inline(Image) = "image/png"), (inline(Image) = "application/octet-stream")))))]
pub(in crate::ops) fn diagram_png(query: Query<'_>) -> Answer<Prepared> {
    let (drawing, size) = read(query)?;
    let cost = Cost::Fixed(TIME_PER_PIXEL * size * size);
    Ok(Prepared::Job(Job::new(cost, move |_| {
        png::render(&drawing, size).ok_or_else(ApiError::internal)
    })))
}

/// A diagram with labels, and with the side to move at the bottom.
#[cfg(feature = "server")]
pub(crate) fn svg_for_side_to_move(position: draughts::Position) -> String {
    let style = board::Style {
        is_flipped: position.turn() == draughts::Side::Black,
        has_labels: true,
    };
    svg::render(
        &board::draw(&draughts::Game::new(position), &[], style),
        DEFAULT_SIZE,
    )
}

fn read(query: Query<'_>) -> Answer<(Drawing, u32)> {
    let size = match query.parameter("size")? {
        None => DEFAULT_SIZE,
        Some(text) => text
            .trim()
            .parse()
            .ok()
            .filter(|size| SIZES.contains(size))
            .ok_or_else(|| {
                ApiError::at(
                    "size",
                    Code::InvalidValue,
                    format!("size is from {} to {} pixels", SIZES.start(), SIZES.end()),
                )
            })?,
    };
    let moves = query.parameter("moves")?.unwrap_or_default();
    let moves = words(&moves).take(MAX_PLIES + 1).map(str::to_owned);
    let setup = Setup {
        variant: Variant::or_english(Variant::in_query(query)?),
        fen: query.parameter("fen")?,
        board: None,
        player: None,
        moves: Some(List(moves.collect())),
    };
    let style = board::Style {
        is_flipped: query.switch("flip")?.unwrap_or(false),
        has_labels: query
            .switch("labels")?
            .unwrap_or(size >= MIN_SIZE_FOR_LABELS),
    };
    let arrows = read_arrows(
        setup.variant,
        &query.parameter("arrows")?.unwrap_or_default(),
    )?;
    Ok((board::draw(&setup.into_game()?, &arrows, style), size))
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ']).filter(|word| !word.is_empty())
}

fn read_arrows(variant: draughts::Variant, list: &str) -> Answer<Vec<Path>> {
    let (mut arrows, mut lines) = (Vec::new(), 0);
    for word in words(list) {
        let path =
            read_path(variant, word).filter(|path| path.windows(2).all(|pair| pair[0] != pair[1]));
        let Some(path) = path else {
            let message = format!(
                "{:?} is not an arrow, which goes from one square to another, as in {}",
                excerpt(word),
                variant.opening().legal_moves()[0]
            );
            return Err(ApiError::at("arrows", Code::InvalidValue, message));
        };
        lines += path.len() - 1;
        if lines > MAX_ARROW_LINES {
            let message = format!("the arrows may have at most {MAX_ARROW_LINES} lines in all");
            return Err(ApiError::at("arrows", Code::LimitExceeded, message));
        }
        arrows.push(path);
    }
    Ok(arrows)
}
