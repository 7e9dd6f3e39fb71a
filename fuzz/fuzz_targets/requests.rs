//! Any body, sent to any operation, gets a JSON object in reply.
#![no_main]

use std::time::Duration;

use tablero::Budget;
use tablero::ops::{ApiError, Context, Input, Prepared, Query, operations};

struct Host;

impl Context for Host {
    fn random(&self) -> u64 {
        1
    }

    fn max_search_time(&self) -> Duration {
        Duration::from_secs(1)
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, body)) = input.split_first() else {
        return;
    };
    let operation = &operations()[usize::from(choice) % operations().len()];
    let input = Input {
        query: Query(str::from_utf8(body).unwrap_or_default()),
        body: body.to_vec().into(),
    };
    let reply = match operation.prepare(input, &Host) {
        Ok(Prepared::Reply(reply)) => Ok(reply),
        Ok(Prepared::Job(job)) => job.run(Budget::unlimited().at_most(2000)),
        Err(error) => Err(error),
    };
    let reply = reply.unwrap_or_else(ApiError::into_json);
    assert!(operation.picture_type.is_some() || (reply.starts_with(b"{") && reply.ends_with(b"}")));
});
