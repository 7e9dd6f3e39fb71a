//! The command line. To add a subcommand, give it a file here and a line in [`Command`].
//!
//! Results go to standard output, and messages to standard error. [`Failure`] has the exit statuses.

mod backup;
mod call;
mod failure;
mod health;
mod openapi;
mod serve;
mod stdio;
mod values;

use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use failure::Failure;
use serve::Serve;

/// A referee and opponent for checkers, the magic train, RoboZZle and Datos Party, over HTTP.
#[derive(Parser)]
#[command(name = "tablero", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    server: Serve,
}

#[derive(Subcommand)]
enum Command {
    Call(call::Call),
    Health(health::Health),
    Openapi(openapi::Openapi),
    Backup(backup::Backup),
}

/// The whole of the `tablero` program. It runs the subcommand, or with none, serves until it is told to stop.
pub fn main() -> ExitCode {
    match run(Cli::read()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(Cli { command, server }: Cli) -> Result<(), Failure> {
    match command {
        None => server.run(),
        Some(Command::Call(call)) => call.run(),
        Some(Command::Health(health)) => health.run(server.address()),
        Some(Command::Openapi(openapi)) => openapi.run(),
        Some(Command::Backup(backup)) => backup.run(server.database()?),
    }
}

impl Cli {
    /// Reads the arguments and the environment, or exits with a message.
    fn read() -> Self {
        let arguments = Self::command()
            .mut_args(without_blank_variable)
            .get_matches();
        Self::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit())
    }
}

/// Compose files and hosting platforms set a variable to nothing to mean that it is not set.
fn without_blank_variable(argument: Arg) -> Arg {
    let value = argument.get_env().and_then(|name| std::env::var(name).ok());
    if value.is_some_and(|value| value.trim().is_empty()) {
        argument.env(None)
    } else {
        argument
    }
}
