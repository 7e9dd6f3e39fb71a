//! The flags that name the database, which the server and several subcommands share.

use std::path::Path;

use clap::Args;

use super::{Failure, stdio};
use crate::store::Location;

#[derive(Args)]
pub(super) struct Database {
    /// Where matches are kept: sqlite:PATH, or postgres://… for any number of replicas [default: an SQLite file in the user's data folder]
    #[arg(long, env = "TABLERO_DATABASE", value_name = "URL", global = true)]
    #[arg(hide_env_values = true)]
    database: Option<String>,

    /// The PostgreSQL schema for Tablero's tables [default: the first in the role's search_path]
    #[arg(
        long,
        env = "TABLERO_DATABASE_SCHEMA",
        value_name = "NAME",
        global = true
    )]
    database_schema: Option<String>,
}

impl Database {
    /// This may change the environment, so it must be called before any thread is started.
    pub fn location(&self) -> Result<Location, Failure> {
        locate(self.database.as_deref(), self.database_schema.as_deref())
    }
}

/// Reads a database's URL and schema. This may change the environment, so it must be called before any thread is started.
pub(super) fn locate(url: Option<&str>, schema: Option<&str>) -> Result<Location, Failure> {
    let location = Location::read(url, schema)?;
    if let Location::Postgres(target) = &location {
        for name in &target.ignored {
            stdio::warn(format_args!(
                "ignoring the unknown parameter {name:?} of --database"
            ));
        }
        if let Some(file) = &target.root_certificate {
            trust_only(file);
        }
    }
    Ok(location)
}

/// libpq trusts only the authorities in `sslrootcert`, but sqlx adds those of the system. With `verify-ca`, a
/// certificate for any web site would then pass. These two variables are the only way to replace the system's.
#[allow(unsafe_code)]
fn trust_only(file: &Path) {
    // SAFETY: the program has not started a thread yet, so nothing else can be reading the environment.
    unsafe {
        std::env::set_var("SSL_CERT_FILE", file);
        std::env::remove_var("SSL_CERT_DIR");
    }
}

/// Runs a subcommand's work on the database.
pub(super) fn block_on(
    work: impl Future<Output = Result<(), impl Into<Failure>>>,
) -> Result<(), Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(|error| Failure::Failed(format!("cannot start: {error}")))?;
    runtime.block_on(work).map_err(Into::into)
}
