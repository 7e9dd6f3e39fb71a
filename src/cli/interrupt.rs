//! Ctrl-C, for commands that have something to finish when they are stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::Failure;

pub(super) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on, Ctrl-C is only recorded. A second one still ends the program.
    pub fn watch() -> Result<Self, Failure> {
        let has_come = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, has_come.clone())
            .and_then(|_| flag::register(SIGINT, has_come.clone()))
            .map_err(|error| Failure::Failed(format!("cannot watch for Ctrl-C: {error}")))?;
        Ok(Self(has_come))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Relaxed)
    }
}
