//! `tablero analyse`: searches one position, and shows each depth as it is finished.

mod board;
mod report;

use std::ops::ControlFlow;
use std::time::Duration;

use clap::{Args, value_parser};

use super::interrupt::Interrupt;
use super::{Failure, stdio};
use crate::Budget;
use crate::draughts::{
    Engine, Fault, Findings, Game, Knowledge, Position, Request, Status, Strength, Variant,
};
use crate::engine::{ScopedThreads, TimeLimit, TimeManager, cores};
use crate::ops::checkers::nodes_in;
use report::Format;

const HASH_BYTES: usize = 256 << 20;
const EXAMPLES: &str = r#"Examples:
  tablero analyse --moves "11-15 23-19 8-11" --time-ms 2000
  tablero analyse --variant international --fen "W:W27,28,32,38:B12,13,18,19" --lines 3"#;

/// Search a position of draughts, and show the best line at each depth
#[derive(Args)]
#[command(after_help = EXAMPLES, alias = "analyze")]
pub(super) struct Analyse {
    /// A variant, such as international or russian
    #[arg(long, default_value = "english")]
    variant: Variant,

    /// The position, or - to read it from standard input [default: the opening]
    #[arg(long)]
    fen: Option<String>,

    /// The moves that were played from there, with spaces or commas between them. Move numbers are allowed
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,

    /// How long to search [default: until Ctrl-C, or until the result is proved]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    time_ms: Option<u64>,

    /// How many threads to search with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// How many of the best moves to show
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    lines: Option<u16>,

    /// Print one JSON object for each depth, and one for the result
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub fn run(self, knowledge: Knowledge) -> Result<(), Failure> {
        let game = self.game()?;
        let format = if self.json {
            Format::Json
        } else {
            Format::Text
        };
        let interrupt = Interrupt::watch()?;
        format.print_start(&game.position())?;

        let limit = self.time_ms.map(Duration::from_millis);
        let threads = ScopedThreads(self.threads.map_or_else(cores, usize::from));
        // This opens the tables before the clock starts.
        knowledge.exact_pieces(self.variant);
        let mut engine = Engine::with_knowledge(knowledge);
        engine.set_hash_bytes(HASH_BYTES);
        engine.reserve(limit.map_or(u64::MAX, nodes_in));
        let time = TimeManager::new(limit.map_or(TimeLimit::Infinite, TimeLimit::PerMove));
        time.start_clock();

        let mut printed = Ok(());
        let on_depth = &mut |findings: &Findings| {
            printed = format.print_depth(findings, time.elapsed());
            if printed.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let request = Request {
            lines: self.lines.map(usize::from),
            threads: &threads,
            on_depth: Some(on_depth),
            ..Request::new(Strength::FULL)
        };
        let must_stop = || interrupt.has_come() || time.is_over();
        let findings = engine.search(&game, request, Budget::until(&must_stop));
        printed?;
        match (findings, game.status()) {
            (Some(findings), _) => format.print_result(&findings, time.elapsed()),
            (None, Status::Won(winner, win)) => Err(Failure::Failed(
                Fault::GameOver(winner, win).explain(self.variant),
            )),
            (None, _) => unreachable!("a game with no legal move is won"),
        }
    }

    fn game(&self) -> Result<Game, Failure> {
        let fen = match self.fen.as_deref() {
            Some(stdio::STDIN) => {
                Some(String::from_utf8_lossy(&stdio::read(stdio::STDIN.as_ref())?).into_owned())
            }
            fen => fen.map(str::to_owned),
        };
        let start = fen.map_or(Ok(self.variant.opening()), |fen| {
            Position::from_fen(self.variant, &fen)
        });
        let mut game =
            Game::new(start.map_err(|error| Failure::Failed(format!("--fen: {error}")))?);
        for (number, text) in (1..).zip(move_texts(&self.moves)) {
            game.play(text)
                .map_err(|error| Failure::Failed(format!("ply {number} of --moves: {error}")))?;
        }
        Ok(game)
    }
}

/// The words of a list such as `1. 11-15 23-19 2.8-11`, without the move numbers.
fn move_texts(list: &str) -> impl Iterator<Item = &str> {
    let words = list.split(|letter: char| letter == ',' || letter.is_whitespace());
    words
        .map(without_move_number)
        .filter(|word| !word.is_empty())
}

fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if after_digits.starts_with('.') {
        after_digits.trim_start_matches('.')
    } else {
        word
    }
}
