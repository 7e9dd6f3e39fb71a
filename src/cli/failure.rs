//! The ways in which a command can fail, and the exit status of each.

use std::process::ExitCode;

pub(super) enum Failure {
    /// The input is bad, or the work could not be done.
    Failed(String),
}

impl Failure {
    /// Prints the message on standard error, and returns the exit status.
    pub fn report(self) -> ExitCode {
        let Self::Failed(message) = self;
        eprintln!("tablero: {message}");
        ExitCode::FAILURE
    }
}
