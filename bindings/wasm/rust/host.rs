//! What the module asks of the JavaScript that runs it: its inputs, chance and the time.

use std::time::Duration;

use tablero::Budget;
use tablero::ops::{Context, Cost, MAX_TIME_MS};

mod imports {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// The length of the input with this name, or -1 if the host does not have it.
        pub safe fn input_length(name: *const u8, name_length: usize) -> isize;
        /// Writes that input at `target`.
        pub fn copy_input(name: *const u8, name_length: usize, target: *mut u8);
        pub safe fn random() -> u64;
        /// Starts the clock of a job. It returns false if this worker may not run jobs.
        pub safe fn begin_work(milliseconds: f64) -> bool;
        pub safe fn must_stop() -> bool;
        pub safe fn reply(
            status: u32,
            media_type: *const u8,
            media_type_length: usize,
            body: *const u8,
            body_length: usize,
        );
    }
}

pub fn input_length(name: &str) -> Option<usize> {
    imports::input_length(name.as_ptr(), name.len())
        .try_into()
        .ok()
}

/// A part of the request, or one of the engine's files.
pub fn input(name: &str) -> Option<Vec<u8>> {
    let mut bytes = vec![0; input_length(name)?];
    // SAFETY: the host writes as many bytes as it has just said.
    unsafe { imports::copy_input(name.as_ptr(), name.len(), bytes.as_mut_ptr()) };
    Some(bytes)
}

pub fn text(name: &str) -> String {
    String::from_utf8_lossy(&input(name).unwrap_or_default()).into_owned()
}

pub fn reply(status: u16, media_type: &str, body: &[u8]) {
    imports::reply(
        status.into(),
        media_type.as_ptr(),
        media_type.len(),
        body.as_ptr(),
        body.len(),
    );
}

pub struct Host;

impl Context for Host {
    fn random(&self) -> u64 {
        imports::random()
    }

    fn max_search_time(&self) -> Duration {
        Duration::from_millis(MAX_TIME_MS)
    }
}

/// The budget for a job, or `None` if this worker must stay free for quick requests.
pub fn begin_job(cost: Cost) -> Option<Budget<'static>> {
    let milliseconds = cost
        .time_limit()
        .map_or(f64::INFINITY, |time| time.as_millis() as f64);
    imports::begin_work(milliseconds).then(|| Budget::until(&|| imports::must_stop()))
}
