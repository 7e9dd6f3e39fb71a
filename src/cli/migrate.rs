//! `tablero migrate`

use clap::Args;

use super::database::block_on;
use super::{Failure, stdio};
use crate::store::{Location, Store};

/// Create or update the database's tables, for a server whose role may not
#[derive(Args)]
#[command(
    after_help = "Example:\n  tablero migrate --database postgres://owner@db/games --database-schema tablero"
)]
pub(super) struct Migrate;

impl Migrate {
    pub fn run(self, database: Location) -> Result<(), Failure> {
        let done = format!("{database} is up to date\n");
        block_on(async {
            let store = Store::new(database);
            let migrated = store.migrate().await;
            store.close().await;
            migrated.map_err(|error| format!("cannot migrate {}: {error}", store.location()))
        })?;
        stdio::print(done.as_bytes())
    }
}
