//! Any body, sent to any operation, gets a JSON object in reply.
#![no_main]

use std::time::Duration;

use tablero::Budget;
use tablero::ops::{ApiError, Context, Work, operations};

struct Host;

impl Context for Host {
    fn random(&self) -> u64 {
        1
    }

    fn max_search_time(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn budget(&self, _: Work) -> Result<Budget<'_>, ApiError> {
        Ok(Budget::unlimited().at_most(2000))
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, body)) = input.split_first() else {
        return;
    };
    let operation = &operations()[usize::from(choice) % operations().len()];
    let reply = operation
        .call(
            tablero::ops::Input {
                query: str::from_utf8(body).unwrap_or_default(),
                body,
            },
            &Host,
        )
        .unwrap_or_else(ApiError::into_json);
    assert!(operation.picture_type.is_some() || (reply.starts_with(b"{") && reply.ends_with(b"}")));
});
