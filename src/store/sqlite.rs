//! Opens an SQLite file.

use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::pools::{ACQUIRE_TIMEOUT, DatabasePool, Pools};
use super::writer::MAX_BATCH;
use super::{Error, migrate};

const READERS: u32 = 2;
/// Each size of batch has four statements of its own.
const CACHED_STATEMENTS: usize = 4 * MAX_BATCH + 64;
/// sqlx locks PostgreSQL while it migrates, but not SQLite. There, the slower of two servers tries again.
const ATTEMPTS: usize = 20;
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// Creates and migrates the database if it needs that.
pub(super) async fn connect(path: &Path) -> Result<Pools, Error> {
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
    for attempt in 1..=ATTEMPTS {
        let migrated = match options.connect().await {
            Ok(connection) => migrate_and_close(connection).await,
            Err(error) if is_busy(&error) => Err(error.into()),
            Err(error) => return Err(error.into()),
        };
        if migrated.is_ok() || attempt == ATTEMPTS {
            migrated?;
            break;
        }
        tokio::time::sleep(RETRY_INTERVAL).await;
    }
    let pool = |connections| {
        let pool = SqlitePoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false);
        DatabasePool::Sqlite(pool.connect_lazy_with(options.clone()))
    };
    // SQLite has one writer at a time.
    let writer = pool(1);
    Ok(Pools {
        reader: pool(READERS),
        creator: writer.clone(),
        background: writer.clone(),
        writer,
    })
}

async fn migrate_and_close(mut connection: SqliteConnection) -> Result<(), Error> {
    if !migrate::is_current(&mut connection, migrate::SQLITE).await? {
        migrate::run(&mut connection, migrate::SQLITE, None).await?;
    }
    Ok(connection.close().await?)
}

fn is_busy(error: &sqlx::Error) -> bool {
    const SQLITE_BUSY: u32 = 5;
    let code = error
        .as_database_error()
        .and_then(|error| error.code()?.parse::<u32>().ok());
    // The higher bits only say what it was busy with.
    code.is_some_and(|code| code & 0xff == SQLITE_BUSY)
}

/// The source is not migrated, so that a copy can be made before an upgrade.
pub(super) async fn back_up(source: &Path, target: &Path) -> Result<(), Error> {
    if !source.exists() {
        return Err(Error::new("there is no such file"));
    }
    let options = SqliteConnectOptions::new()
        .filename(source)
        .pragma("temp_store", "MEMORY");
    let mut connection = options.busy_timeout(ACQUIRE_TIMEOUT).connect().await?;
    sqlx::query("VACUUM INTO $1")
        .bind(target.to_string_lossy().as_ref())
        .execute(&mut connection)
        .await?;
    Ok(connection.close().await?)
}
