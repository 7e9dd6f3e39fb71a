//! The ways in which a command can end early, and the exit status of each.

use std::fmt::Display;
use std::process::ExitCode;

use super::stdio;
use crate::ops::ApiError;

pub(super) enum Failure {
    /// The input is bad, or the work could not be done.
    Failed(String),
    /// The command was called wrongly.
    WrongCall(String),
    /// The reader of the output has gone, as `head` does when it has read enough.
    ClosedPipe,
    /// Ctrl-C came before the work was done.
    Interrupted,
}

impl Failure {
    pub fn of(error: impl Display) -> Self {
        Self::Failed(error.to_string())
    }

    /// Prints the message on standard error, and returns the exit status.
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Failed(message) => (message, 1),
            // clap gives the same status for the wrong calls that it finds.
            Self::WrongCall(message) => (message, 2),
            // A shell gives this status to a program that Ctrl-C has killed.
            Self::Interrupted => ("stopped; the output has what was finished".into(), 130),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        stdio::warn(message);
        ExitCode::from(status)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Self {
        Self::of(error.message())
    }
}
