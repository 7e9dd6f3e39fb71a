//! `tablero call`: answers one stateless request, with no server.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;

use super::{Failure, stdio};
use crate::Budget;
use crate::draughts::Knowledge;
use crate::engine::{ScopedThreads, cores};
use crate::ops::{self, ApiError, Context, Input, Job, Operation, Prepared, Query};

const EXAMPLES: &str = r#"Examples:
  tablero call /checkers/best '{"moves": ["11-15"], "time_ms": 500}'
  tablero call /checkers/pdn/import @games.pdn
  tablero call '/checkers/diagram.png?variant=russian' > board.png"#;

/// Answer one request to a stateless route, with no server
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Call {
    /// A route such as /move, with its query if it takes one
    route: String,

    /// The body. @FILE reads it from a file, and - from standard input [default: {}]
    #[arg(value_name = "JSON")]
    body: Option<OsString>,
}

impl Call {
    /// Prints the reply. A refusal is printed too, so that a script can read its `code`.
    pub fn run(self, knowledge: Knowledge) -> Result<(), Failure> {
        let (path, query) = self.route.split_once('?').unwrap_or((&self.route, ""));
        let operation = find_operation(path)?;
        if operation.method == ops::Method::Get && self.body.is_some() {
            return Err(Failure::WrongCall(format!(
                "{} takes no body; put any parameters in its query, after ?",
                operation.path
            )));
        }
        if operation.picture_type == Some("image/png") && io::stdout().is_terminal() {
            return Err(Failure::WrongCall(
                "the reply is a PNG picture; send it to a file, as with > board.png".into(),
            ));
        }
        match answer(
            operation,
            Query(query),
            self.read_body()?,
            &Shell(knowledge),
        ) {
            Ok(picture) if operation.picture_type.is_some() => stdio::print(&picture),
            Ok(json) => print_line(json),
            Err(refusal) => {
                let message = refusal.message().to_owned();
                // The refusal decides the exit status, even if nobody reads the output.
                let _ = print_line(refusal.into_json());
                Err(Failure::Failed(message))
            }
        }
    }

    fn read_body(&self) -> Result<Vec<u8>, Failure> {
        let Some(body) = &self.body else {
            return Ok(Vec::new());
        };
        if body == stdio::STDIN {
            return stdio::read(Path::new(body));
        }
        match body.to_str().and_then(|text| text.strip_prefix('@')) {
            Some(file) => stdio::read(Path::new(file)),
            None => Ok(body.as_encoded_bytes().to_vec()),
        }
    }
}

/// The first slash is optional, because Git Bash turns an argument that starts with one into a file's path.
fn find_operation(path: &str) -> Result<&'static Operation, Failure> {
    let path = format!("/{}", path.trim_start_matches('/'));
    let operations = ops::operations();
    if let Some(operation) = operations.iter().find(|operation| operation.path == path) {
        return Ok(operation);
    }
    if ops::is_match_path(&path) {
        return Err(Failure::WrongCall(
            "hosted matches need a server; run tablero with no subcommand to start one".into(),
        ));
    }
    let routes: Vec<&str> = operations
        .iter()
        .map(|operation| operation.path.as_str())
        .collect();
    Err(Failure::WrongCall(format!(
        "{path} is not a stateless route. The routes are:\n  {}",
        routes.join("\n  ")
    )))
}

fn answer(
    operation: &Operation,
    query: Query<'_>,
    body: Vec<u8>,
    shell: &Shell,
) -> Result<Vec<u8>, ApiError> {
    let body = ops::decompress(body, usize::MAX)?.into();
    match operation.prepare(Input { query, body }, shell)? {
        Prepared::Reply(reply) => Ok(reply),
        Prepared::Job(job) => run_job(job),
    }
}

fn run_job(job: Job) -> Result<Vec<u8>, ApiError> {
    let (began, time_limit) = (Instant::now(), job.cost().time_limit());
    let is_time_up = || time_limit.is_some_and(|limit| began.elapsed() >= limit);
    let threads = ScopedThreads(job.threads().min(cores()));
    job.run_on(&threads, Budget::until(&is_time_up))
}

fn print_line(mut json: Vec<u8>) -> Result<(), Failure> {
    json.push(b'\n');
    stdio::print(&json)
}

/// The user's own machine, where a long search or a large file hurts nobody else.
struct Shell(Knowledge);

impl Context for Shell {
    fn random(&self) -> u64 {
        fastrand::u64(..)
    }

    fn max_search_time(&self) -> Duration {
        Duration::MAX
    }

    fn knowledge(&self) -> Knowledge {
        self.0.clone()
    }

    fn limits_files(&self) -> bool {
        false
    }
}
