//! Opens a database, and brings its tables up to date.

use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqlSafeStr};

use super::writer::MAX_BATCH;
use super::{DatabasePool, Error, Location};

/// By version, from 1. One that has been released never changes.
const SQLITE_MIGRATIONS: [&str; 1] = [include_str!("migrations/sqlite/0001_matches.sql")];
const POSTGRES_MIGRATIONS: [&str; 1] = [include_str!("migrations/postgres/0001_matches.sql")];

const SQLITE_READERS: u32 = 2;
const POSTGRES_READERS: u32 = 6;
/// One for changes, and one for creating and deleting matches.
const POSTGRES_WRITERS: u32 = 2;
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// Each size of batch has two statements of its own.
const CACHED_STATEMENTS: usize = 2 * MAX_BATCH + 32;
/// sqlx locks PostgreSQL while it migrates, but not SQLite. There, the slower of two tries again.
const SQLITE_ATTEMPTS: usize = 20;
const SQLITE_RETRY: Duration = Duration::from_millis(50);

/// Pools for reading and for writing, so that neither can use up the other's connections.
pub(super) async fn open(location: &Location) -> Result<(DatabasePool, DatabasePool), Error> {
    match location {
        Location::Default(Some(path)) | Location::Sqlite(path) => sqlite(path).await,
        Location::Default(None) => Err(Error::new("this user has no data folder")),
        Location::Postgres(options) => postgres(options).await,
    }
}

fn migrator(scripts: &[&'static str]) -> Migrator {
    let migrations = (1..).zip(scripts).map(|(version, &script)| {
        Migration::new(
            version,
            "matches".into(),
            MigrationType::Simple,
            script.into_sql_str(),
            false,
        )
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    // In a rolling upgrade, an older replica may start beside newer tables.
    migrator.set_ignore_missing(true);
    migrator
}

async fn sqlite(path: &Path) -> Result<(DatabasePool, DatabasePool), Error> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(Error::new)?;
    }
    let options = SqliteConnectOptions::new()
        .filename(path)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        // A commit has then reached the disk, and not only the operating system.
        .synchronous(SqliteSynchronous::Full)
        .pragma("fullfsync", "ON")
        // The image has no folder for temporary files.
        .pragma("temp_store", "MEMORY")
        .busy_timeout(ACQUIRE_TIMEOUT)
        .statement_cache_capacity(CACHED_STATEMENTS)
        .disable_statement_logging();
    for attempt in 1.. {
        let mut is_contended = false;
        let migrate = async {
            let mut connection = options
                .connect()
                .await
                .inspect_err(|error| is_contended = is_busy(error))?;
            is_contended = true;
            migrator(&SQLITE_MIGRATIONS)
                .run_direct(None, &mut connection, false)
                .await?;
            connection.close().await
        };
        match migrate.await {
            Ok(()) => break,
            Err(_) if is_contended && attempt < SQLITE_ATTEMPTS => {
                tokio::time::sleep(SQLITE_RETRY).await
            }
            Err(error) => return Err(error.into()),
        }
    }
    let pool = |connections| {
        let pool = SqlitePoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false);
        DatabasePool::Sqlite(pool.connect_lazy_with(options.clone()))
    };
    Ok((pool(SQLITE_READERS), pool(1)))
}

fn is_busy(error: &sqlx::Error) -> bool {
    const SQLITE_BUSY: u32 = 5;
    let code = error
        .as_database_error()
        .and_then(|error| error.code()?.parse::<u32>().ok());
    // The higher bits only say what it was busy with.
    code.is_some_and(|code| code & 0xff == SQLITE_BUSY)
}

async fn postgres(options: &PgConnectOptions) -> Result<(DatabasePool, DatabasePool), Error> {
    let options = options
        .clone()
        .statement_cache_capacity(CACHED_STATEMENTS)
        .disable_statement_logging();
    // A pool would report only that it timed out, where a lone connection says why.
    let mut connection = options.connect().await?;
    migrator(&POSTGRES_MIGRATIONS)
        .run_direct(None, &mut connection, false)
        .await
        .map_err(Error::new)?;
    connection.close().await?;
    let pool = |connections| {
        let pool = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT);
        DatabasePool::Postgres(pool.connect_lazy_with(options.clone()))
    };
    Ok((pool(POSTGRES_READERS), pool(POSTGRES_WRITERS)))
}
