//! The command line. To add a subcommand, give it a file here and a line in [`Command`].
//!
//! Results go to standard output, and messages to standard error. [`Failure`] has the exit statuses.

mod analyse;
mod annotate;
mod backup;
mod bench;
mod call;
mod completions;
mod database;
mod failure;
mod games;
mod health;
mod hub;
mod interrupt;
mod jobs;
mod matches;
mod migrate;
mod openapi;
mod progress;
mod puzzles;
mod serve;
mod stdio;
mod table_flag;
mod tables;
mod values;

use std::process::ExitCode;

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use failure::Failure;
use serve::Serve;

const EXAMPLES: &str = r#"Examples:
  tablero --listen 8080
  tablero call /party/roll '{"from": 0}'

The exit status is 0 on success, 1 for bad input, and 2 for a wrong call."#;

/// A referee and opponent for checkers, the magic train, RoboZZle and Datos Party. With no command, it serves HTTP.
#[derive(Parser)]
#[command(name = "tablero", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    server: Serve,
}

#[derive(Subcommand)]
enum Command {
    Call(call::Call),
    Analyse(analyse::Analyse),
    Annotate(annotate::Annotate),
    Puzzles(puzzles::Puzzles),
    Hub(hub::Hub),
    Tables(tables::Tables),
    Bench(bench::Bench),
    Health(health::Health),
    Openapi(openapi::Openapi),
    Matches(matches::Matches),
    Backup(backup::Backup),
    Migrate(migrate::Migrate),
    Completions(completions::Completions),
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
        Some(Command::Call(call)) => call.run(server.tables.knowledge()),
        Some(Command::Analyse(analyse)) => analyse.run(server.tables.knowledge()),
        Some(Command::Annotate(annotate)) => annotate.run(&server.tables.knowledge()),
        Some(Command::Puzzles(puzzles)) => puzzles.run(&server.tables.knowledge()),
        Some(Command::Hub(hub)) => hub.run(&server.tables),
        Some(Command::Tables(tables)) => tables.run(&server.tables.folder()?),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Health(health)) => health.run(server.address()),
        Some(Command::Openapi(openapi)) => openapi.run(),
        Some(Command::Matches(matches)) => matches.run(server.database()?),
        Some(Command::Backup(backup)) => backup.run(server.database()?),
        Some(Command::Migrate(migrate)) => migrate.run(server.database()?),
        Some(Command::Completions(completions)) => completions.run(with_own_help(Cli::command())),
    }
}

impl Cli {
    /// Reads the arguments and the environment, or exits with a message.
    fn read() -> Self {
        let mut arguments = std::env::args_os().collect();
        hub::drop_foreign_arguments(&mut arguments);
        let without_variables = Self::command().mut_args(|flag| flag.env(None));
        let first_reading = without_variables.try_get_matches_from(&arguments).ok();
        let subcommand = first_reading.as_ref().and_then(ArgMatches::subcommand_name);
        // A mistake in one of the server's variables, such as PORT, must not stop a command that has no use for it.
        let program = Self::command().mut_args(|flag| match subcommand {
            Some(name) if !server_flags_of(name).contains(&flag.get_id().as_str()) => {
                flag.env(None)
            }
            _ => without_blank_variable(flag),
        });
        Self::from_arg_matches(&with_own_help(program).get_matches_from(arguments))
            .unwrap_or_else(|error| error.exit())
    }
}

/// Every subcommand accepts the server's global flags, but its help shows only those that it uses.
fn with_own_help(mut program: clap::Command) -> clap::Command {
    fn show_only(used: &[&str], command: clap::Command) -> clap::Command {
        let command = command.mut_args(|flag| {
            let is_unused = flag.is_global_set() && !used.contains(&flag.get_id().as_str());
            flag.hide(is_unused)
        });
        command.mut_subcommands(|nested| show_only(used, nested))
    }
    // This copies the global flags to the subcommands.
    program.build();
    program
        .mut_subcommands(|subcommand| show_only(server_flags_of(subcommand.get_name()), subcommand))
}

/// The server's flags that a subcommand uses.
fn server_flags_of(subcommand: &str) -> &'static [&'static str] {
    match subcommand {
        "call" | "analyse" | "annotate" | "puzzles" | "hub" | "tables" => &["tables"],
        "health" => &["listen", "port"],
        "backup" => &["database"],
        "matches" | "migrate" => &["database", "database_schema"],
        _ => &[],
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
