//! Any request to any operation gets a well-formed reply, and never a 500.
//!
//! The first line of the input is a path with its query. The rest is the body.
#![no_main]

use std::time::Duration;

use tablero::Budget;
use tablero::ops::{ApiError, Context, Input, Operation, Prepared, Query, operations};
use tablero_fuzz::{check_refusal, check_reply};

struct Host;

impl Context for Host {
    fn random(&self) -> u64 {
        1
    }

    fn max_search_time(&self) -> Duration {
        Duration::from_secs(10)
    }
}

fn answer(operation: &Operation, input: Input<'_>) -> Result<Vec<u8>, ApiError> {
    match operation.prepare(input, &Host)? {
        Prepared::Reply(reply) => Ok(reply),
        Prepared::Job(job) => job.run(Budget::unlimited().at_most(2000)),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let address = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let (path, query) = address.split_once('?').unwrap_or((&address, ""));
    let Some(operation) = operations().iter().find(|operation| operation.path == path) else {
        return;
    };
    let input = Input {
        query: Query(query),
        body: parts.next().unwrap_or_default().to_vec().into(),
    };
    match (answer(operation, input), operation.picture_type) {
        (Err(error), _) => check_refusal(error),
        (Ok(json), None) => drop(check_reply(&json)),
        (Ok(png), Some("image/png")) => assert!(png.starts_with(b"\x89PNG")),
        (Ok(svg), Some(_)) => assert!(svg.trim_ascii_end().ends_with(b"</svg>")),
    }
});
