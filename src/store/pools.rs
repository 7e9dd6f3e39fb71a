//! The pools of connections to one database, of either kind.

use std::time::Duration;

use sqlx::{PgPool, SqlitePool};

pub(super) const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(super) enum DatabasePool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

/// Each kind of work has its own pool, so that one that is stuck cannot use up the connections of another.
#[derive(Clone)]
pub(super) struct Pools {
    pub reader: DatabasePool,
    /// For changes to matches.
    pub writer: DatabasePool,
    /// For creating and deleting matches, which all wait for one row.
    pub creator: DatabasePool,
    /// For other writes, which must hold up neither of those.
    pub background: DatabasePool,
}

impl DatabasePool {
    /// Starts a transaction that will write. SQLite cannot wait for its lock later on.
    pub fn begin_statement(&self) -> &'static str {
        match self {
            Self::Sqlite(_) => "BEGIN IMMEDIATE",
            Self::Postgres(_) => "BEGIN ISOLATION LEVEL READ COMMITTED",
        }
    }

    async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

impl Pools {
    pub async fn close(&self) {
        // The last connection to SQLite empties its write-ahead log, so the writer closes last.
        self.reader.close().await;
        tokio::join!(
            self.writer.close(),
            self.creator.close(),
            self.background.close()
        );
    }
}
