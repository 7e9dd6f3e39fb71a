//! The shortened ways in which books and files write a move.

use crate::draughts::notation::{Path, is_separator, read_path, read_squares};
use crate::draughts::{Move, Position, Square, Variant};

/// The moves among `legal` that `text` could mean, one for each position that they give.
pub(super) fn meanings(position: &Position, text: &str, legal: &[Move]) -> Vec<Move> {
    let paths = paths(position.variant(), text);
    paths
        .iter()
        .flat_map(|path| along(position, path, legal))
        .collect()
}

/// Whether a game of `variant` can start with `text`.
pub(super) fn is_first_move(variant: Variant, text: &str) -> bool {
    let paths = paths(variant, text);
    paths
        .iter()
        .any(|path| variant.opening().step_along(path).is_some())
}

/// The short notation of Russian books gives only the file of the first square, as in `cd4` or `c:e5`. That stands for
/// a path from each square of the file.
fn paths(variant: Variant, text: &str) -> Vec<Path> {
    if let Some(path) = read_path(variant, text) {
        return vec![path];
    }
    let [file @ b'a'..=b'h', ..] = *text.as_bytes() else {
        return Vec::new();
    };
    let rest = text[1..].trim_start_matches(is_separator);
    let Some(landings) =
        read_squares(variant, rest).filter(|_| rest.starts_with(char::is_alphabetic))
    else {
        return Vec::new();
    };
    let path_from = |rank| {
        let mut path = landings.clone();
        path.try_insert(0, Square::named(variant, file, rank)?)
            .ok()?;
        Some(path)
    };
    (1..=variant.size() as u8).filter_map(path_from).collect()
}

fn along(position: &Position, path: &[Square], legal: &[Move]) -> Vec<Move> {
    let mut fitting = position.moves_fitting(path, legal);
    if !fitting.is_empty() {
        return fitting;
    }
    // A capture may list only some of its landing squares.
    let (ends, listed) = ((path[0], path[path.len() - 1]), &path[1..path.len() - 1]);
    for capture in legal {
        if (capture.from(), capture.to()) == ends
            && lands_on(capture, listed)
            && fitting.iter().all(|other| other.raw != capture.raw)
        {
            fitting.push(*capture);
        }
    }
    fitting
}

/// Whether `capture` can land on each of `listed` on its way, in that order. One that ends where it starts may go
/// round either way.
fn lands_on(capture: &Move, listed: &[Square]) -> bool {
    let stops = stops(capture);
    are_among(listed, stops.iter())
        || (capture.from() == capture.to() && are_among(listed, stops.iter().rev()))
}

fn are_among<'a>(listed: &[Square], mut stops: impl Iterator<Item = &'a u64>) -> bool {
    listed
        .iter()
        .all(|square| stops.any(|stop| stop & square.bit() != 0))
}

/// For each landing but the last, the squares where it can be. A king that flies straight on has a choice of them.
fn stops(capture: &Move) -> Vec<u64> {
    let layout = capture.variant.grid().layout;
    let taken: Vec<Square> = capture.captures().collect();
    let landings = capture.path().skip(1);
    let stop = |(pair, landing): (&[Square], Square)| {
        let (first, second) = (pair[0].slot, pair[1].slot);
        let between = layout
            .direction(first, second)
            .map_or(0, |direction| layout.between(first, second, direction));
        if between & landing.bit() != 0 {
            between
        } else {
            landing.bit()
        }
    };
    taken.windows(2).zip(landings).map(stop).collect()
}
