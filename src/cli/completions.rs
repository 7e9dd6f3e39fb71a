//! `tablero completions`

use clap::{Args, Command};
use clap_complete::Shell;

use super::{Failure, stdio};

const EXAMPLES: &str = "Examples:
  source <(tablero completions bash)
  tablero completions fish > ~/.config/fish/completions/tablero.fish";

/// Print a script that completes subcommands and flags in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> Result<(), Failure> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "tablero", &mut script);
        stdio::print(&script)
    }
}
