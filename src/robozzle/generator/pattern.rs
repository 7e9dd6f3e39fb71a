//! Regular rules for colouring the tiles of a drawing.

use arrayvec::ArrayVec;

use crate::Rng;
use crate::robozzle::{Color, Program};

/// The colour of a tile that is no marker.
pub(super) const PLAIN: Color = Color::Blue;
const MAX_PERIOD: usize = 4;
const MAX_GAP: usize = 13;
/// To draw from. Gaps that change make spirals and wedges.
const GROWTHS: [i32; 8] = [0, 0, 0, 0, 1, -1, -1, -2];

/// How the tiles are numbered for a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    /// In the order that the program first asks for their colours. This makes one winding road.
    Visits,
    /// By their distance from the start, along the drawing. This makes all the branches of a tree alike.
    Distance,
}

#[derive(Clone, Copy)]
struct Marker {
    color: Color,
    /// The plain tiles before it, and how many more there are each time that it comes again.
    gap: i32,
    growth: i32,
}

/// A few markers, which repeat.
pub(super) struct Pattern {
    pub numbering: Numbering,
    markers: ArrayVec<Marker, MAX_PERIOD>,
    /// The colours that have been worked out.
    colors: Vec<Color>,
    placed: usize,
}

impl Pattern {
    /// Its markers have the colours that `program` looks for.
    pub fn random(program: &Program, rng: &mut Rng) -> Self {
        let looks_for = |color| {
            program
                .instructions()
                .any(|held| held.condition == Some(color))
        };
        let both = looks_for(Color::Green) && (looks_for(Color::Red) || looks_for(PLAIN));
        let only = if looks_for(Color::Green) {
            Color::Green
        } else {
            Color::Red
        };
        let most = 1 + rng.below(MAX_GAP);
        let growth = GROWTHS[rng.below(GROWTHS.len())];
        let mut gap = rng.below(most + 1) as i32;
        let markers = (0..=rng.below(MAX_PERIOD)).map(|_| {
            if rng.below(2) == 0 {
                gap = rng.below(most + 1) as i32;
            }
            let color = if both && rng.below(2) == 0 {
                Color::Red
            } else {
                only
            };
            Marker {
                color,
                gap,
                growth: if rng.below(5) == 0 { 0 } else { growth },
            }
        });
        Self {
            markers: markers.collect(),
            numbering: if rng.below(3) == 0 {
                Numbering::Distance
            } else {
                Numbering::Visits
            },
            colors: Vec::new(),
            placed: 0,
        }
    }

    /// The colour of the tile with this number. `None` once a gap has shrunk away, as the pattern is then complete.
    pub fn color(&mut self, number: usize) -> Option<Color> {
        while self.colors.len() <= number {
            let (round, place) = (
                self.placed / self.markers.len(),
                self.placed % self.markers.len(),
            );
            let Marker { color, gap, growth } = self.markers[place];
            let gap = usize::try_from(gap + growth * round as i32).ok()?;
            self.colors
                .extend(std::iter::repeat_n(PLAIN, gap).chain([color]));
            self.placed += 1;
        }
        Some(self.colors[number])
    }
}
