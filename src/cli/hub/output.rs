//! Sends lines to the GUI.

use std::fmt::Display;
use std::io;

use crate::cli::Failure;
pub(super) use crate::cli::stdio::print_line as send;

pub(super) fn send_error(message: impl Display) -> Result<(), Failure> {
    // A value has no way to hold a double quote or a line break.
    let message = message
        .to_string()
        .replace('"', "'")
        .replace(char::is_control, " ");
    send(format_args!("error message=\"{message}\""))
}

/// Sends the line that a GUI is waiting for.
///
/// py-draughts reads all that is in the pipe, but takes one line of it, and then waits for the pipe again. It would never
/// see a last line that came together with earlier ones, so this one is held back until those have been read.
pub(super) fn send_last(line: impl Display) -> Result<(), Failure> {
    let stdout = io::stdout().lock();
    wait_until_read(&stdout);
    send(line)
}

#[cfg(unix)]
fn wait_until_read(stdout: &io::StdoutLock<'_>) {
    use std::io::IsTerminal;
    use std::time::{Duration, Instant};

    /// A client that is not reading now is not waiting for the line either.
    const MAX_WAIT: Duration = Duration::from_millis(250);
    const PAUSE: Duration = Duration::from_micros(100);

    let began = Instant::now();
    let has_unread = || rustix::io::ioctl_fionread(stdout).is_ok_and(|bytes| bytes > 0);
    while !stdout.is_terminal() && has_unread() && began.elapsed() < MAX_WAIT {
        std::thread::sleep(PAUSE);
    }
}

/// On Windows, py-draughts does not wait for the pipe.
#[cfg(not(unix))]
fn wait_until_read(_: &io::StdoutLock<'_>) {}
