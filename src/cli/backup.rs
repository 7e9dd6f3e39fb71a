//! `tablero backup`

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::database::block_on;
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
        block_on(async {
            store.back_up(&self.file).await.map_err(|error| {
                format!(
                    "cannot copy {} to {}: {error}",
                    store.location(),
                    self.file.display()
                )
            })
        })
    }
}
