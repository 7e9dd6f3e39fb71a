//! Prints puzzles as JSON, as PDN or as a worksheet.

use clap::ValueEnum;
use serde::Serialize;

use super::Item;
use super::worksheet::Worksheet;
use crate::cli::{Failure, stdio};
use crate::draughts::Game;
use crate::draughts::pdn::{self, Annotations, Outcome};
use crate::ops::checkers::{CheckersGamePuzzle, CheckersPuzzle};
use crate::ops::json;

/// The tags of a game that its puzzles keep.
const KEPT_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    /// One object on each line
    Json,
    /// One game for each puzzle, whose moves are the solution
    Pdn,
    /// A worksheet to print, with the answers on a page of their own
    Html,
}

pub(super) struct Printer {
    format: Format,
    printed: usize,
    worksheet: Worksheet,
}

impl Printer {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            printed: 0,
            worksheet: Worksheet::default(),
        }
    }

    pub fn print(&mut self, item: &Item<'_>) -> Result<(), Failure> {
        self.printed += 1;
        let bytes = match self.format {
            Format::Json => json_line(item),
            Format::Pdn => pdn_game(item, self.printed).into_bytes(),
            Format::Html => self.worksheet.add(item).into_bytes(),
        };
        stdio::print(&bytes)
    }

    pub fn finish(self) -> Result<(), Failure> {
        stdio::print(self.worksheet.finish().as_bytes())
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonLine {
    New {
        #[serde(flatten)]
        puzzle: CheckersPuzzle,
        seed: u64,
    },
    FromGame {
        #[serde(flatten)]
        puzzle: CheckersGamePuzzle,
        game: usize,
    },
}

fn json_line(item: &Item<'_>) -> Vec<u8> {
    let mut line = json::write(&match *item {
        Item::New { puzzle, seed } => JsonLine::New {
            puzzle: puzzle.into(),
            seed,
        },
        Item::FromGame {
            found, game_number, ..
        } => JsonLine::FromGame {
            puzzle: found.into(),
            game: game_number,
        },
    });
    line.push(b'\n');
    line
}

fn pdn_game(item: &Item<'_>, number: usize) -> String {
    let puzzle = item.puzzle();
    let mut tags: Vec<(&str, String)> = match *item {
        Item::New { seed, .. } => vec![
            ("Event", format!("Puzzle {number}")),
            ("Seed", seed.to_string()),
        ],
        Item::FromGame { game, .. } => {
            let kept = KEPT_TAGS
                .into_iter()
                .filter_map(|name| Some((name, game.tag(name)?.to_owned())));
            kept.collect()
        }
    };
    let themes: Vec<&str> = puzzle.themes.iter().map(|theme| theme.as_str()).collect();
    tags.extend([
        ("Difficulty", puzzle.difficulty.to_string()),
        ("Themes", themes.join(" ")),
    ]);
    let tags: Vec<(&str, &str)> = tags
        .iter()
        .map(|(name, value)| (*name, value.as_str()))
        .collect();

    let mut game = Game::new(puzzle.start);
    for played in &puzzle.solution {
        game.play_move(played)
            .expect("a solution has been played before");
    }
    let mut text = String::new();
    pdn::write(
        &mut text,
        &tags,
        &game,
        Outcome::Unknown,
        &Annotations::default(),
    )
    .expect("these tags are sound");
    if number > 1 {
        format!("\n{text}")
    } else {
        text
    }
}
