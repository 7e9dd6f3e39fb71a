//! `tablero puzzles`: the puzzles in the games of a file, or new ones.

mod formats;
mod worksheet;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use indicatif::ProgressBar;

use super::games::{EncodingFlag, FileGame, GameFile};
use super::jobs::{Jobs, Stop};
use super::progress::{file_progress, progress_bar};
use super::{Failure, stdio};
use crate::draughts::puzzles::{GamePuzzle, MAX_DIFFICULTY, Puzzle, new_puzzle, puzzles_in};
use crate::draughts::{Engine, Knowledge, Position, Variant};
use crate::ops::checkers::{CheckedGame, DEFAULT_DIFFICULTY, check_has_puzzles};
use crate::{Budget, MAX_SEED};
use formats::{Format, Printer};

/// Two pages of a worksheet.
const DEFAULT_NEW_PUZZLES: u64 = 12;
const EXAMPLES: &str = "Examples:
  tablero puzzles club.pdn --format html > worksheet.html
  tablero puzzles --variant international --difficulty 3 --count 6 --format pdn";

/// Find the puzzles in the games of a PDN file, or make new ones
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Puzzles {
    /// The PDN file, or - for standard input [default: make new puzzles]
    file: Option<PathBuf>,

    /// The variant of new puzzles [default: english], or of the games whose tags name none [default: a guess]
    #[arg(long)]
    variant: Option<Variant>,

    /// How many puzzles to give [default: all those of a file, or 12 new ones]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: Option<u64>,

    /// From 1 to 5 [default: any in a file, or 2 for new puzzles]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MAX_DIFFICULTY)))]
    difficulty: Option<u8>,

    /// The seed of the first new puzzle. Each further one has the next seed [default: a random one]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: Option<u64>,

    /// How to write the puzzles
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    encoding: EncodingFlag,
}

/// A puzzle, and where it comes from.
enum Item<'a> {
    New {
        puzzle: &'a Puzzle,
        seed: u64,
    },
    FromGame {
        found: &'a GamePuzzle,
        game: &'a CheckedGame,
        game_number: usize,
    },
}

impl Item<'_> {
    fn puzzle(&self) -> &Puzzle {
        match self {
            Self::New { puzzle, .. } => puzzle,
            Self::FromGame { found, .. } => &found.puzzle,
        }
    }
}

/// Prints each position once, until there are enough.
struct Collection {
    printer: Printer,
    bar: ProgressBar,
    seen: HashSet<Position>,
    wanted: u64,
}

impl Collection {
    fn add(&mut self, item: &Item<'_>) -> Result<(), Stop> {
        if !self.seen.insert(item.puzzle().start) {
            return Ok(());
        }
        self.bar.suspend(|| self.printer.print(item))?;
        self.bar.set_message(format!("{} puzzles", self.seen.len()));
        if self.seen.len() as u64 == self.wanted {
            Err(Stop::Enough)
        } else {
            Ok(())
        }
    }

    /// After Ctrl-C, the puzzles so far still make a whole worksheet.
    fn finish(self, ending: Result<(), Failure>) -> Result<(), Failure> {
        drop(self.bar);
        self.printer.finish()?;
        ending
    }
}

impl Puzzles {
    pub fn run(self, knowledge: &Knowledge) -> Result<(), Failure> {
        match &self.file {
            Some(path) => self.find_in_file(path, knowledge),
            None => self.make_new(),
        }
    }

    fn collection(&self, bar: ProgressBar, wanted: u64) -> Collection {
        Collection {
            printer: Printer::new(self.format),
            bar,
            seen: HashSet::new(),
            wanted,
        }
    }

    fn make_new(&self) -> Result<(), Failure> {
        let variant = self.variant.unwrap_or(Variant::English);
        check_has_puzzles(variant)?;
        let difficulty = self.difficulty.unwrap_or(DEFAULT_DIFFICULTY);
        let first_seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let count = self.count.unwrap_or(DEFAULT_NEW_PUZZLES);
        let mut collection = self.collection(progress_bar(count as usize), count);
        // A variant with short games may have only so many puzzles.
        let mut misses_left = count.saturating_add(DEFAULT_NEW_PUZZLES);
        let ending = self.jobs.run(
            |submit| {
                (first_seed..)
                    .map(|seed| seed & MAX_SEED)
                    .try_for_each(submit)
            },
            |seed, must_stop| {
                (
                    seed,
                    new_puzzle(variant, difficulty, seed, Budget::until(must_stop)),
                )
            },
            |(seed, puzzle)| {
                let before = collection.seen.len();
                if let Some(puzzle) = &puzzle {
                    collection.add(&Item::New { puzzle, seed })?;
                }
                collection.bar.set_position(collection.seen.len() as u64);
                misses_left -= u64::from(collection.seen.len() == before);
                if misses_left == 0 {
                    return Err(Failure::Failed(format!(
                        "only {before} different puzzles were found"
                    ))
                    .into());
                }
                Ok(())
            },
        );
        collection.finish(ending)
    }

    fn find_in_file(&self, path: &Path, knowledge: &Knowledge) -> Result<(), Failure> {
        let input = GameFile::open(path, self.variant, &self.encoding)?;
        let mut collection =
            self.collection(file_progress(input.length), self.count.unwrap_or(u64::MAX));
        let (mut games, mut skipped) = (0, 0);
        let ending = self.jobs.run(
            |submit| input.for_each(submit),
            |game, must_stop| search_game(game, knowledge, must_stop),
            |(file_game, puzzles)| {
                collection.bar.suspend(|| file_game.report("was skipped"));
                collection.bar.inc(file_game.source.len() as u64);
                games += 1;
                let Ok(game) = &file_game.game else {
                    skipped += 1;
                    return Ok(());
                };
                let is_wanted = |found: &&GamePuzzle| {
                    self.difficulty
                        .is_none_or(|wanted| wanted == found.puzzle.difficulty)
                };
                for found in puzzles.iter().filter(is_wanted) {
                    collection.add(&Item::FromGame {
                        found,
                        game,
                        game_number: file_game.number,
                    })?;
                }
                Ok(())
            },
        );
        let count = collection.seen.len();
        collection.finish(ending)?;
        stdio::warn(format_args!(
            "puzzles found: {count}; games searched: {}",
            games - skipped
        ));
        if skipped > 0 {
            return Err(Failure::Failed(format!(
                "{skipped} of {games} games were skipped"
            )));
        }
        Ok(())
    }
}

fn search_game(
    mut file_game: FileGame,
    knowledge: &Knowledge,
    must_stop: &dyn Fn() -> bool,
) -> (FileGame, Vec<GamePuzzle>) {
    if let Ok(checked) = &file_game.game
        && let Err(refusal) = check_has_puzzles(checked.game.variant())
    {
        file_game.game = Err(refusal.message().to_owned());
    }
    let search = |checked: &CheckedGame| {
        let engine = Engine::with_knowledge(knowledge.clone());
        puzzles_in(&checked.game, engine, Budget::until(must_stop)).puzzles
    };
    let puzzles = file_game.game.as_ref().map(search).unwrap_or_default();
    (file_game, puzzles)
}
