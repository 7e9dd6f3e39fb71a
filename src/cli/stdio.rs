//! Input and output, as every subcommand handles them.

use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::Failure;

/// The name that stands for standard input.
pub(super) const STDIN: &str = "-";

/// Reads a whole file, or standard input.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    if path != STDIN {
        return std::fs::read(path)
            .map_err(|error| Failure::Failed(format!("cannot read {}: {error}", path.display())));
    }
    let mut bytes = Vec::new();
    io::stdin()
        .read_to_end(&mut bytes)
        .map_err(|error| Failure::Failed(format!("cannot read standard input: {error}")))?;
    Ok(bytes)
}

/// Writes a result to standard output.
pub(super) fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Failed(format!("cannot write the output: {error}")),
    })
}

/// The same for one line of text.
pub(super) fn print_line(line: impl Display) -> Result<(), Failure> {
    print(format!("{line}\n").as_bytes())
}

/// Writes a message to standard error. `eprintln!` would panic if that were a closed pipe.
pub(super) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "tablero: {message}");
}
