//! The games of a PDN file, one at a time, for the commands that work through a file of any size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use clap::Args;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Failure, stdio};
use crate::draughts::Variant;
use crate::draughts::pdn::{Record, Repair, Stream, encoding_named};
use crate::ops::checkers::CheckedGame;

/// A piece has far more than the 200 games that decide a file's variant.
const PIECE_BYTES: usize = 1 << 20;

#[derive(Args)]
pub(super) struct EncodingFlag {
    /// The file's encoding, such as windows-1250 [default: UTF-8 or UTF-16, or else a guess]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    encoding_named(label).ok_or("it is not an encoding, such as utf-8, latin1 or windows-1251")
}

pub(super) struct GameFile {
    /// What a message calls it.
    pub name: String,
    /// Its size in bytes, if that is known.
    pub length: Option<u64>,
    input: BufReader<Box<dyn Read>>,
    stream: Stream,
}

/// One game of a file.
pub(super) struct FileGame {
    /// Counted from 1.
    pub number: usize,
    /// As it stands in the file.
    pub source: String,
    /// The game, or what is wrong with it.
    pub game: Result<CheckedGame, String>,
    /// What was guessed or passed over.
    pub warnings: Vec<String>,
}

impl GameFile {
    pub fn open(
        path: &Path,
        variant: Option<Variant>,
        flag: &EncodingFlag,
    ) -> Result<Self, Failure> {
        let (name, length, input): (_, _, Box<dyn Read>) = if path == stdio::STDIN {
            ("standard input".to_owned(), None, Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
            let metadata = file.metadata().ok().filter(|metadata| metadata.is_file());
            (
                name,
                metadata.map(|metadata| metadata.len()),
                Box::new(file),
            )
        };
        // Text in no known encoding passes through as it is, for the stream to guess.
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(flag.encoding)
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        Ok(Self {
            name,
            length,
            input: BufReader::new(Box::new(decoded)),
            stream: Stream::new(variant),
        })
    }

    /// Gives `take` each game in turn, until that fails.
    pub fn for_each<E: From<Failure>>(
        mut self,
        mut take: impl FnMut(FileGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut count, mut assumed) = (0, None);
        loop {
            let piece = self
                .read_piece()
                .map_err(|error| unreadable(&self.name, &error))?;
            let had_guess = self.stream.guessed_encoding().is_some();
            self.stream.push(&piece);
            if let Some(encoding) = self.stream.guessed_encoding().filter(|_| !had_guess) {
                stdio::warn(format_args!(
                    "text that is not UTF-8 is read as {encoding}; --encoding names another"
                ));
            }
            self.stream.take_games(piece.is_empty(), |record, source| {
                count += 1;
                take(FileGame::new(count, record, source, &mut assumed))
            })?;
            if piece.is_empty() {
                break;
            }
        }
        if count == 0 {
            return Err(Failure::Failed(format!("{} holds no game in PDN", self.name)).into());
        }
        Ok(())
    }

    /// It ends with a line, so that no character is cut in two. It is empty at the end of the file.
    fn read_piece(&mut self) -> io::Result<Vec<u8>> {
        // What waits is read again with each piece, so the pieces must grow with a huge game.
        let length = PIECE_BYTES.max(self.stream.waiting());
        let mut piece = Vec::new();
        self.input
            .by_ref()
            .take(length as u64)
            .read_to_end(&mut piece)?;
        // Old Mac files end their lines with a carriage return alone, and some files have no lines at all.
        let line_end = [b'\n', b'\r'].into_iter().find(|end| piece.contains(end));
        if piece.len() == length {
            self.input
                .read_until(line_end.unwrap_or(b' '), &mut piece)?;
        }
        Ok(piece)
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::Failed(format!("cannot read {name}: {error}"))
}

impl FileGame {
    /// `assumed` is the variant that was last guessed, which is not reported again.
    fn new(number: usize, record: Record, source: &str, assumed: &mut Option<Variant>) -> Self {
        let warnings = record
            .warnings
            .iter()
            .filter_map(|warning| match warning.repair {
                Repair::VariantAssumed(variant) if assumed.replace(variant) == Some(variant) => {
                    None
                }
                Repair::VariantAssumed(_) => Some(format!("{warning}; --variant names another")),
                _ => Some(warning.to_string()),
            });
        let warnings = warnings.collect();
        let game = match (record.problem, record.game) {
            (None, Some(game)) => Ok(CheckedGame {
                tags: record.tags,
                game,
                outcome: record.outcome,
                annotations: record.annotations,
                has_misplaced_comments: false,
            }),
            (problem, _) => Err(problem
                .map(|problem| problem.to_string())
                .unwrap_or_default()),
        };
        Self {
            number,
            source: source.to_owned(),
            game,
            warnings,
        }
    }

    /// Prints its warnings. If it could not be read, it prints why, and then `consequence`.
    pub fn report(&self, consequence: &str) {
        for warning in &self.warnings {
            stdio::warn(format_args!("game {}, {warning}", self.number));
        }
        if let Err(problem) = &self.game {
            stdio::warn(format_args!(
                "game {} {consequence}: {problem}",
                self.number
            ));
        }
    }
}
