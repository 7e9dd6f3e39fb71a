//! `tablero annotate`: reviews every game of a PDN file, and writes the file again with the reviews in it.

mod players;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};

use super::games::{EncodingFlag, FileGame, GameFile};
use super::jobs::Jobs;
use super::progress::file_progress;
use super::{Failure, stdio};
use crate::Budget;
use crate::draughts::{JumpBudget, Knowledge, Review, Variant};
use crate::ops::checkers::default_review_nodes;
use players::Players;

const EXAMPLES: &str = "Examples:
  tablero annotate club.pdn --output club-reviewed.pdn
  tablero annotate - --variant russian --time-ms 10000 < games.pdn";

/// Review every game of a PDN file, and add marks, comments and better lines to it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Annotate {
    /// The PDN file, or - for standard input
    file: PathBuf,

    /// Where to write the annotated games [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The variant of the games whose tags name none [default: a guess]
    #[arg(long)]
    variant: Option<Variant>,

    /// The time for each game [default: a fixed amount of work, of about two seconds]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    time_ms: Option<u64>,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    encoding: EncodingFlag,
}

struct Annotated {
    game: FileGame,
    /// `None` if the game could not be read.
    review: Option<Review>,
    /// What is written for it.
    text: String,
}

impl Annotate {
    pub fn run(self, knowledge: &Knowledge) -> Result<(), Failure> {
        let input = GameFile::open(&self.file, self.variant, &self.encoding)?;
        let mut output = self.open_output()?;
        let bar = file_progress(input.length);
        let (mut players, mut written, mut unread) = (Players::default(), 0, 0);
        let ending = self.jobs.run(
            |submit| input.for_each(submit),
            |game, must_stop| self.annotate(game, knowledge, must_stop),
            |Annotated { game, review, text }| {
                let gap = if written > 0 { "\n" } else { "" };
                bar.suspend(|| {
                    game.report("was copied as it is");
                    output.write(&format!("{gap}{text}"))
                })?;
                match game.game.as_ref().ok().zip(review) {
                    Some((checked, review)) => players.add(checked, &review),
                    None => unread += 1,
                }
                written += 1;
                bar.set_message(format!("{written} games"));
                bar.inc(game.source.len() as u64);
                Ok(())
            },
        );
        drop(bar);
        if matches!(ending, Ok(()) | Err(Failure::Interrupted)) {
            output.show_beside(&players.to_string())?;
        }
        ending?;
        if unread > 0 {
            return Err(Failure::Failed(format!(
                "{unread} of {written} games could not be read"
            )));
        }
        Ok(())
    }

    fn annotate(
        &self,
        mut game: FileGame,
        knowledge: &Knowledge,
        must_stop: &dyn Fn() -> bool,
    ) -> Annotated {
        let Ok(checked) = &mut game.game else {
            let text = format!("{}\n", game.source.trim_end());
            return Annotated {
                game,
                review: None,
                text,
            };
        };
        let (began, limit) = (Instant::now(), self.time_ms.map(Duration::from_millis));
        let is_over = || must_stop() || limit.is_some_and(|limit| began.elapsed() >= limit);
        let nodes = limit.map_or_else(|| default_review_nodes(&checked.game), |_| u64::MAX);
        let review = checked.annotate(knowledge.clone(), Budget::until(&is_over).at_most(nodes));
        let mut text = String::new();
        game.warnings
            .extend(checked.write(&mut text, &mut JumpBudget::unlimited()));
        Annotated {
            game,
            review: Some(review),
            text,
        }
    }

    fn open_output(&self) -> Result<Output<'_>, Failure> {
        let Some(path) = self.output.as_deref().filter(|&path| path != stdio::STDIN) else {
            return Ok(Output::Standard);
        };
        let input = if self.file == Path::new(stdio::STDIN) {
            same_file::Handle::stdin()
        } else {
            same_file::Handle::from_path(&self.file)
        };
        // Opening a named pipe to compare it would wait for a writer.
        if path.is_file()
            && input.is_ok_and(|input| {
                same_file::Handle::from_path(path).is_ok_and(|output| input == output)
            })
        {
            return Err(Failure::WrongCall(
                "--output would overwrite the file that is being read; name another".into(),
            ));
        }
        let file = File::create(path).map_err(|error| unwritable(path, &error))?;
        Ok(Output::File(file, path))
    }
}

enum Output<'a> {
    Standard,
    File(File, &'a Path),
}

impl Output<'_> {
    fn write(&mut self, text: &str) -> Result<(), Failure> {
        match self {
            Self::Standard => stdio::print(text.as_bytes()),
            Self::File(file, path) => file
                .write_all(text.as_bytes())
                .map_err(|error| unwritable(path, &error)),
        }
    }

    /// Shows `text` where the games are not.
    fn show_beside(&self, text: &str) -> Result<(), Failure> {
        match self {
            Self::Standard => {
                let _ = io::stderr().write_all(text.as_bytes());
                Ok(())
            }
            Self::File(..) => stdio::print(text.as_bytes()),
        }
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Failed(format!("cannot write {}: {error}", path.display()))
}
