//! Brings a database's tables up to date.

use std::time::Duration;

use sqlx::SqlSafeStr;
use sqlx::migrate::{AppliedMigration, Migrate, MigrateError, Migration, MigrationType, Migrator};

use super::Error;

/// A database's scripts by version, from 1. One that has been released never changes.
type Scripts = &'static [&'static str];

pub(super) const SQLITE: Scripts = &[
    include_str!("migrations/sqlite/0001_matches.sql"),
    include_str!("migrations/sqlite/0002_history_and_clock.sql"),
    include_str!("migrations/sqlite/0003_life_of_a_match.sql"),
    include_str!("migrations/sqlite/0004_quick_play.sql"),
    include_str!("migrations/sqlite/0005_players.sql"),
    include_str!("migrations/sqlite/0006_events.sql"),
];
pub(super) const POSTGRES: Scripts = &[
    include_str!("migrations/postgres/0001_matches.sql"),
    include_str!("migrations/postgres/0002_history_and_clock.sql"),
    include_str!("migrations/postgres/0003_life_of_a_match.sql"),
    include_str!("migrations/postgres/0004_quick_play.sql"),
    include_str!("migrations/postgres/0005_players.sql"),
    include_str!("migrations/postgres/0006_events.sql"),
];

const TABLE: &str = "tablero_migrations";
/// Where the first format recorded its migration. Every other program that uses sqlx records its own there too.
const SHARED_TABLE: &str = "_sqlx_migrations";
const NO_CHANGE: &str = "SELECT 1";
/// This only ends the wait on a connection that has died.
const TIMEOUT: Duration = Duration::from_mins(10);

fn migration(version: i64, script: &'static str) -> Migration {
    Migration::new(
        version,
        "matches".into(),
        MigrationType::Simple,
        script.into_sql_str(),
        false,
    )
}

fn migrator(scripts: Scripts) -> Migrator {
    let migrations = (1..)
        .zip(scripts)
        .map(|(version, script)| migration(version, script));
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.dangerous_set_table_name(TABLE);
    // `run` holds the lock itself. A replica may start beside the tables of a later release.
    migrator.set_locking(false).set_ignore_missing(true);
    migrator
}

fn is_applied(migration: &Migration, applied: &[AppliedMigration]) -> bool {
    applied
        .iter()
        .any(|other| other.version == migration.version && other.checksum == migration.checksum)
}

/// The migrations that `table` records. It has none if the database refuses to read it, as it does a missing one.
async fn applied(
    connection: &mut impl Migrate,
    table: &str,
) -> Result<Vec<AppliedMigration>, MigrateError> {
    match connection.list_applied_migrations(table).await {
        Err(MigrateError::Execute(sqlx::Error::Database(_))) => Ok(Vec::new()),
        outcome => outcome,
    }
}

/// Whether there is nothing to migrate. This only reads, so a role that cannot change tables may serve.
pub(super) async fn is_current(
    connection: &mut impl Migrate,
    scripts: Scripts,
) -> Result<bool, Error> {
    let applied = applied(connection, TABLE).await.map_err(Error::new)?;
    Ok(migrator(scripts)
        .iter()
        .all(|migration| is_applied(migration, &applied)))
}

/// Applies what is missing, after creating `schema` if one is given.
pub(super) async fn run(
    connection: &mut impl Migrate,
    scripts: Scripts,
    schema: Option<String>,
) -> Result<(), Error> {
    let mut migrator = migrator(scripts);
    if let Some(schema) = schema {
        migrator.create_schema(schema);
    }
    let migrate = async {
        // After an error the caller closes the connection, which releases the lock.
        connection.lock().await?;
        let shared = applied(connection, SHARED_TABLE).await?;
        if is_applied(&migrator.migrations[0], &shared) {
            // Move the record of the first migration to our own table, without running it again.
            migrator.run_direct(Some(1), connection, true).await?;
            connection
                .revert(SHARED_TABLE, &migration(1, NO_CHANGE))
                .await?;
        }
        migrator.run_direct(None, connection, false).await?;
        connection.unlock().await
    };
    let migrated = tokio::time::timeout(TIMEOUT, migrate)
        .await
        .or(Err(Error::timeout()))?;
    migrated.map_err(|error| {
        Error::new(format!(
            "cannot create or update the tables ({error}); if this role may not, run `tablero migrate` as one that may"
        ))
    })
}
