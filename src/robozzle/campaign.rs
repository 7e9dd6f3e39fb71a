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
    /// Its place when the levels are taught, from 0 for the plainest.
    pub order: usize,
    /// Its one new idea, for a child.
    pub lesson: &'static str,
    /// The level itself.
    pub level: Level,
}

struct Sketch {
    title: &'static str,
    order: usize,
    lesson: &'static str,
    /// `r`, `g` and `b` are tiles, capitals have a star, and `.` is a hole.
    rows: &'static [&'static str],
    start: (i32, i32, Heading),
    slots: &'static [usize],
    paints: &'static [Color],
    timeout: u32,
}

const USUAL: Sketch = Sketch {
    title: "",
    order: 0,
    lesson: "",
    rows: &[],
    start: (0, 0, Heading::Right),
    slots: &[],
    paints: &[],
    timeout: 1000,
};

/// Users store a level's place in this list as its id, so new levels go at the end.
#[rustfmt::skip]
const SKETCHES: [Sketch; 14] = [
    Sketch { title: "There and back", order: 4,
        lesson: "Two turns the same way make the robot face back the way it came.",
        slots: &[4], start: (0, 2, Heading::Right), paints: &Color::ALL, timeout: 50, rows: &[
        "BbbbR",
    ] },
    Sketch { title: "The long straight", order: 0,
        lesson: "The arrow moves the robot one step. Put F1 after it, and the program starts again, over and over.",
        slots: &[2], rows: &[
        "bbBbbBbbB",
    ], ..USUAL },
    Sketch { title: "Downstairs", order: 1,
        lesson: "A turn spins the robot on the spot. Find the moves for one stair, then repeat them with F1.",
        slots: &[5], rows: &[
        "bb....",
        ".Bb...",
        "..Bb..",
        "...Bb.",
        "....Bb",
        ".....B",
    ], ..USUAL },
    Sketch { title: "Turn on red", order: 2,
        lesson: "Give a command a colour, and it happens only when the robot stands on that colour.",
        slots: &[3], rows: &[
        "bbbBbbr",
        "......b",
        "rbbB..B",
        "B.....b",
        "rbbBbbr",
    ], ..USUAL },
    Sketch { title: "Signposts", order: 3,
        lesson: "Each colour can mean something different. Which way should the robot turn on red, and which on green?",
        slots: &[4], rows: &[
        "bbr.....B",
        "..B.....b",
        "..gbr.rBg",
        "....B.b..",
        "....gbg..",
    ], ..USUAL },
    Sketch { title: "The comb", order: 5,
        lesson: "The robot can cross one tile twice. The same turn that sends it up a side path can bring it back to the main one.",
        slots: &[5], start: (3, 0, Heading::Right), rows: &[
        "...R....R",
        "...b.R..b",
        ".R.b.b..b",
        "bgbgbgbbg",
    ], ..USUAL },
    Sketch { title: "Six at a time", order: 6,
        lesson: "F2 is a helper. The robot does everything in F2, then comes back and carries on where it left off.",
        slots: &[4, 3], rows: &[
        "bbbbbbB",
        "......b",
        "......b",
        "......b",
        "......b",
        "......b",
        "BbbbbbB",
    ], ..USUAL },
    Sketch { title: "Four petals", order: 7,
        lesson: "One helper can be used more than once: for the way out, and again for the way back.",
        slots: &[6, 3], start: (3, 3, Heading::Up), rows: &[
        "...B...",
        "...b...",
        "...b...",
        "BbbbbbB",
        "...b...",
        "...b...",
        "...B...",
    ], ..USUAL },
    Sketch { title: "Mowing the lawn", order: 8,
        lesson: "A colour can choose a helper. Give F2 the turn at one end of a row, and F3 the turn at the other.",
        slots: &[4, 3, 3], rows: &[
        "bBBBBr",
        "gBBBBb",
        "bBBBBr",
        "gBBBBb",
        "bBBBBB",
    ], ..USUAL },
    Sketch { title: "Wet paint", order: 9,
        lesson: "The robot can paint the tile under it. Paint over a sign, and next time the robot will go straight past.",
        slots: &[4], start: (0, 3, Heading::Right), paints: &[Color::Blue], rows: &[
        "..rbrbbbB",
        "..b.b....",
        "..rBr....",
    ], ..USUAL },
    Sketch { title: "Breadcrumbs", order: 10,
        lesson: "Paint can be the robot's memory. Mark where it has been, so that it can tell old tiles from new ones.",
        slots: &[5], start: (0, 4, Heading::Right), paints: &[Color::Red], rows: &[
        "GGGGgGGGG",
    ], ..USUAL },
    Sketch { title: "As far again", order: 11,
        lesson: "A helper can call itself. Whatever comes after that call waits, and then happens once for every call.",
        slots: &[5, 4], rows: &[
        "bbbbbbbr",
        ".......b",
        ".......b",
        ".......b",
        ".......b",
        ".......b",
        ".......b",
        ".....Bbb",
    ], ..USUAL },
    Sketch { title: "Corner after corner", order: 12,
        lesson: "A helper that calls itself can measure a path of any length. Use it again for each corner.",
        slots: &[3, 4], rows: &[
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
    Sketch { title: "The way home", order: 13,
        lesson: "Count the steps on the way out with a helper that calls itself, and the same count will bring the robot home.",
        slots: &[3, 5], start: (5, 3, Heading::Right), rows: &[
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

/// The built-in levels. A level's id is its place in the list.
pub fn campaign() -> &'static [Stage] {
    static STAGES: LazyLock<Vec<Stage>> =
        LazyLock::new(|| SKETCHES.iter().map(Sketch::stage).collect());
    &STAGES
}

impl Sketch {
    fn stage(&self) -> Stage {
        let (row, col, heading) = self.start;
        let setup = Setup {
            rows: self
                .rows
                .iter()
                .map(|row| row.chars().map(Tile::from_letter).collect())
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
            order: self.order,
            lesson: self.lesson,
            level: Level::new(setup).expect("a test builds every level"),
        }
    }
}
