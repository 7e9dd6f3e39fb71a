//! The built-in levels.

use std::sync::LazyLock;

use super::{Color, Level, Limit, Robot, Setup, Tile};
use crate::{Heading, Point};

/// A level of the campaign.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// Its name, which hints at its idea.
    pub title: &'static str,
    /// The level itself.
    pub level: Level,
}

struct Sketch {
    title: &'static str,
    /// `r`, `g` and `b` are tiles, capitals have a star, and `.` is a hole.
    rows: &'static [&'static str],
    start: (i32, i32, Heading),
    slots: &'static [usize],
    paints: &'static [Color],
    timeout: u32,
}

const USUAL: Sketch = Sketch {
    title: "",
    rows: &[],
    start: (0, 0, Heading::Right),
    slots: &[],
    paints: &[],
    timeout: 1000,
};

/// Users store a level's place in this list as its id, so new levels go at the end.
#[rustfmt::skip]
const SKETCHES: [Sketch; 14] = [
    Sketch { title: "There and back", slots: &[4], start: (0, 2, Heading::Right), paints: &Color::ALL, timeout: 50, rows: &[
        "BbbbR",
    ] },
    Sketch { title: "The long straight", slots: &[2], rows: &[
        "bbBbbBbbB",
    ], ..USUAL },
    Sketch { title: "Downstairs", slots: &[5], rows: &[
        "bb....",
        ".Bb...",
        "..Bb..",
        "...Bb.",
        "....Bb",
        ".....B",
    ], ..USUAL },
    Sketch { title: "Turn on red", slots: &[3], rows: &[
        "bbbBbbr",
        "......b",
        "rbbB..B",
        "B.....b",
        "rbbBbbr",
    ], ..USUAL },
    Sketch { title: "Signposts", slots: &[4], rows: &[
        "bbr.....B",
        "..B.....b",
        "..gbr.rBg",
        "....B.b..",
        "....gbg..",
    ], ..USUAL },
    Sketch { title: "The comb", slots: &[5], start: (3, 0, Heading::Right), rows: &[
        "...R....R",
        "...b.R..b",
        ".R.b.b..b",
        "bgbgbgbbg",
    ], ..USUAL },
    Sketch { title: "Six at a time", slots: &[4, 3], rows: &[
        "bbbbbbB",
        "......b",
        "......b",
        "......b",
        "......b",
        "......b",
        "BbbbbbB",
    ], ..USUAL },
    Sketch { title: "Four petals", slots: &[6, 3], start: (3, 3, Heading::Up), rows: &[
        "...B...",
        "...b...",
        "...b...",
        "BbbbbbB",
        "...b...",
        "...b...",
        "...B...",
    ], ..USUAL },
    Sketch { title: "Mowing the lawn", slots: &[4, 3, 3], rows: &[
        "bBBBBr",
        "gBBBBb",
        "bBBBBr",
        "gBBBBb",
        "bBBBBB",
    ], ..USUAL },
    Sketch { title: "Wet paint", slots: &[4], start: (0, 3, Heading::Right), paints: &[Color::Blue], rows: &[
        "..rbrbbbB",
        "..b.b....",
        "..rBr....",
    ], ..USUAL },
    Sketch { title: "Breadcrumbs", slots: &[5], start: (0, 4, Heading::Right), paints: &[Color::Red], rows: &[
        "GGGGgGGGG",
    ], ..USUAL },
    Sketch { title: "As far again", slots: &[5, 4], rows: &[
        "bbbbbbbr",
        ".......b",
        ".......b",
        ".......b",
        ".......b",
        ".......b",
        ".......b",
        ".....Bbb",
    ], ..USUAL },
    Sketch { title: "Corner after corner", slots: &[3, 4], rows: &[
        "bbbbr.......",
        "....b.......",
        "....b.......",
        "....b.......",
        "....Bbr.....",
        "......b.....",
        "......Bbbbbr",
        "...........b",
        "...........b",
        "...........b",
        "...........b",
        "...........B",
    ], ..USUAL },
    Sketch { title: "The way home", slots: &[3, 5], start: (5, 3, Heading::Right), rows: &[
        "...R......",
        "...b......",
        "...b......",
        "...b......",
        "...b......",
        "RbbbbbbbbR",
        "...b......",
        "...R......",
    ], ..USUAL },
];

/// The built-in levels, easiest first. A level's id is its place in the list.
pub fn campaign() -> &'static [Stage] {
    static STAGES: LazyLock<Vec<Stage>> =
        LazyLock::new(|| SKETCHES.iter().map(Sketch::stage).collect());
    &STAGES
}

impl Sketch {
    fn stage(&self) -> Stage {
        let tile = |letter: char| {
            let color = Color::ALL["rgb".find(letter.to_ascii_lowercase())?];
            Some(Tile {
                color,
                star: letter.is_ascii_uppercase(),
            })
        };
        let (row, col, heading) = self.start;
        let setup = Setup {
            rows: self
                .rows
                .iter()
                .map(|row| row.chars().map(tile).collect())
                .collect(),
            start: Robot {
                point: Point::new(row, col),
                heading,
            },
            slots: self.slots.to_vec(),
            paints: self.paints.to_vec(),
            limit: Limit::Slots(self.timeout),
        };
        Stage {
            title: self.title,
            level: Level::new(setup).expect("a test builds every level"),
        }
    }
}
