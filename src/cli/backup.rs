//! `tablero backup`

use std::path::PathBuf;

use clap::Args;
use tokio::runtime::Builder;

use super::Failure;
use crate::store::{Location, Store};

/// Copy the SQLite database of matches to a new file. A server may be using it
#[derive(Args)]
#[command(after_help = "Example:\n  tablero backup copy.db --database sqlite:matches.db")]
pub(super) struct Backup {
    /// The file to make
    file: PathBuf,
}

impl Backup {
    pub fn run(self, database: Location) -> Result<(), Failure> {
        let store = Store::new(database);
        let runtime = Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(|error| Failure::Failed(format!("cannot start: {error}")))?;
        runtime
            .block_on(store.back_up(&self.file))
            .map_err(|error| {
                let (source, target) = (store.location(), self.file.display());
                Failure::Failed(format!("cannot copy {source} to {target}: {error}"))
            })
    }
}
