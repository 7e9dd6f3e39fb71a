//! Standard input and output, as every subcommand uses them.

use std::io::{self, Write};

use super::Failure;

/// Writes a result to standard output.
pub(super) fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(|error| Failure::Failed(format!("cannot write the output: {error}")))
}
