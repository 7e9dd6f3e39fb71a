//! Answers one request at a time from the table of operations, as the server does.
//!
//! Only bytes and numbers cross to JavaScript, so no generator of bindings is needed. `js/worker.js` is the other side.

mod host;

use std::sync::LazyLock;

use tablero::draughts::files;
use tablero::ops::{
    ApiError, Code, Input, Method, Operation, Prepared, Query, check_coding, check_size,
    decompress, file_operations, game_operations, is_match_path, puzzle_operations,
};

use host::Host;

const JSON: &str = "application/json";

static OPERATIONS: LazyLock<Vec<Operation>> = LazyLock::new(if cfg!(feature = "files") {
    file_operations
} else if cfg!(feature = "puzzles") {
    puzzle_operations
} else {
    game_operations
});

/// Reads a request from the host, and gives it the reply.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    files::supply(|name| Some(host::input(name)?.leak()));
    if let Err(error) = try_answer() {
        host::reply(error.status(), JSON, &error.into_json());
    }
}

fn try_answer() -> Result<(), ApiError> {
    let operation = find(&host::text("method"), &host::text("path"))?;
    check_coding(&host::text("coding"))?;
    let input = Input {
        query: Query(&host::text("query")),
        body: read_body(operation.max_body_bytes)?.into(),
    };
    let body = match operation.prepare(input, &Host)? {
        Prepared::Reply(body) => body,
        Prepared::Job(job) => match host::begin_job(job.cost()) {
            Some(budget) => job.run(budget)?,
            // Workers share no memory, so the host sends the request again, to one that runs jobs.
            None => return Ok(()),
        },
    };
    host::reply(200, operation.picture_type.unwrap_or(JSON), &body);
    Ok(())
}

/// An empty `method` stands for the one that the path takes.
fn find(method: &str, path: &str) -> Result<&'static Operation, ApiError> {
    if is_match_path(path) {
        return Err(ApiError::new(
            Code::NeedsServer,
            "hosted matches are kept on a server, and cannot be played offline",
        ));
    }
    let operation = OPERATIONS
        .iter()
        .find(|operation| operation.path == path)
        .ok_or_else(|| ApiError::not_found(path))?;
    match (method, operation.method) {
        ("", _) | ("GET", Method::Get) | ("POST", Method::Post) => Ok(operation),
        _ => Err(ApiError::wrong_method(method, path)),
    }
}

/// The whole body, decompressed. With a `limit` of 0 none is read.
fn read_body(limit: usize) -> Result<Vec<u8>, ApiError> {
    if limit == 0 {
        return Ok(Vec::new());
    }
    check_size(host::input_length("body").unwrap_or(0) as u64, limit)?;
    decompress(host::input("body").unwrap_or_default(), limit)
}
