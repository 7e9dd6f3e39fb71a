//! `tablero hub`: the draughts engine, for a GUI or a bot.
//!
//! The main thread reads commands. Each search has a thread of its own, so that `stop` and `ping` are answered meanwhile.

mod output;
mod parameters;
mod search;

use std::ffi::OsString;
use std::io::{self, BufRead};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use clap::Args;

use super::Failure;
use super::table_flag::TableFlag;
use crate::draughts::{Engine, Game, Knowledge};
use crate::engine::hub::{Command, HubError, Limits, Mode};
use output::{send, send_error, send_last};
use parameters::Parameters;
use search::{Order, RunningSearch};

const EXAMPLE: &str = "Any other argument of the form --key=value is ignored.

Example:
  tablero hub --tables /data/tables";

/// Be a draughts engine that speaks the Hub protocol, on standard input and output
#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub(super) struct Hub;

impl Hub {
    pub fn run(self, tables: &TableFlag) -> Result<(), Failure> {
        // Some clients read standard error as part of the protocol.
        let mut session = Session::new(tables.knowledge_with(|bad_file| {
            let _ = send_error(format_args!("{bad_file}; it is left unused"));
        }));
        let ended = session.converse();
        session.end_search();
        ended
    }
}

/// Bots pass every engine the arguments that they pass Scan, such as `--threads=2`.
pub(super) fn drop_foreign_arguments(arguments: &mut Vec<OsString>) {
    let is_foreign =
        |text: &str| text.starts_with("--") && text.contains('=') && !text.starts_with("--tables=");
    if arguments
        .iter()
        .skip(1)
        .find(|argument| !argument.to_str().is_some_and(is_foreign))
        .is_some_and(|first| first == "hub")
    {
        arguments.retain(|argument| !argument.to_str().is_some_and(is_foreign));
    }
}

struct Session {
    knowledge: Knowledge,
    /// A running search holds the lock.
    engine: Arc<Mutex<Engine>>,
    /// The size that the engine's hash table has been given, if it has.
    hash_bytes: Option<usize>,
    parameters: Parameters,
    /// `None` until a `pos` has been read, and after one that could not be.
    game: Option<Game>,
    /// From the `level` lines since the last search.
    new_limits: Option<Limits>,
    /// These apply again if there is no such line.
    last_limits: Limits,
    /// Varies the play from game to game, as there is no opening book.
    seed: u64,
    search: Option<RunningSearch>,
}

impl Session {
    fn new(knowledge: Knowledge) -> Self {
        Self {
            engine: Arc::new(Mutex::new(Engine::with_knowledge(knowledge.clone()))),
            knowledge,
            hash_bytes: None,
            parameters: Parameters::default(),
            game: None,
            new_limits: None,
            last_limits: Limits::default(),
            seed: fastrand::u64(..),
            search: None,
        }
    }

    /// Obeys commands until `quit` or the end of the input.
    fn converse(&mut self) -> Result<(), Failure> {
        for line in io::stdin().lock().split(b'\n') {
            let line = line
                .map_err(|error| Failure::Failed(format!("cannot read standard input: {error}")))?;
            let line = String::from_utf8_lossy(&line);
            if Command::is_pos(&line) {
                self.game = None;
            }
            match Command::parse(&line) {
                Ok(Some(Command::Quit)) => break,
                Ok(Some(command)) => self.obey(command)?,
                Ok(None) => {}
                Err(error) => send_error(error)?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command<'_>) -> Result<(), Failure> {
        // The protocol allows nothing else during a search.
        if !matches!(command, Command::Ping | Command::PonderHit) {
            self.end_search();
        }
        match command {
            Command::Hub => {
                send(concat!(
                    "id name=Tablero version=",
                    env!("CARGO_PKG_VERSION")
                ))?;
                self.parameters.declarations().iter().try_for_each(send)?;
                send_last("wait")?;
            }
            Command::SetParam { name, value } => {
                self.set_parameter(name, value).or_else(send_error)?
            }
            Command::Init => {
                self.prepare();
                send_last("ready")?;
            }
            Command::NewGame => {
                (self.hash_bytes, self.seed) = (None, fastrand::u64(..));
                self.prepare();
            }
            Command::Pos { pos, moves } => match self.parameters.notation.read_game(pos, moves) {
                Ok(game) => self.game = Some(game),
                Err(error) => send_error(error)?,
            },
            Command::Level(limits) => {
                self.new_limits = Some(limits.or(self.new_limits.unwrap_or_default()))
            }
            Command::Go(mode) => self.go(mode)?,
            Command::PonderHit => self.search.iter().for_each(RunningSearch::ponder_hit),
            Command::Ping => send_last("pong")?,
            Command::Stop | Command::Quit => {}
        }
        Ok(())
    }

    fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), HubError> {
        self.parameters.set(name, value)?;
        self.game
            .take_if(|game| game.variant() != self.parameters.notation.variant);
        Ok(())
    }

    /// Opens the tables and makes the hash table, so that this costs no time on the clock.
    fn prepare(&mut self) {
        self.knowledge
            .exact_pieces(self.parameters.notation.variant);
        let bytes = self.parameters.hash_bytes();
        if self.hash_bytes.replace(bytes) != Some(bytes) {
            let mut engine = lock(&self.engine);
            engine.set_hash_bytes(bytes);
            engine.reserve(u64::MAX);
        }
    }

    fn go(&mut self, mode: Mode) -> Result<(), Failure> {
        self.last_limits = self.new_limits.take().unwrap_or(self.last_limits);
        let Some(game) = self.game.clone() else {
            send_error("there is no position to search; send a valid pos first")?;
            return send_last("done");
        };
        self.prepare();
        let order = Order {
            game,
            mode,
            limits: self.last_limits,
            parameters: self.parameters,
            seed: self.seed,
        };
        self.search = Some(RunningSearch::start(order, self.engine.clone())?);
        Ok(())
    }

    /// Stops any search, and waits until it has sent `done`.
    fn end_search(&mut self) {
        if let Some(search) = self.search.take() {
            search.stop();
        }
    }
}

fn lock(engine: &Mutex<Engine>) -> MutexGuard<'_, Engine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}
