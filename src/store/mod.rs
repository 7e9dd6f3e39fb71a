//! Where matches are kept: SQLite or PostgreSQL, behind one set of queries.
//!
//! A match is a row and a log. A change adds one entry and replaces the row, on condition that the
//! row's version is the one that the change was made from. That is all that replicas need to agree.

mod connect;
mod listen;
mod location;
mod queries;
mod writer;

use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use sqlx::{PgPool, SqlitePool};
use tokio::sync::{OnceCell, mpsc};

pub use listen::Notice;
pub use location::Location;
pub use queries::{Insertion, Key, NewMatch, Row};
pub use writer::Write;

/// A database that does not answer in this long counts as away.
pub const TIMEOUT: Duration = Duration::from_secs(5);

/// Why the database could not be used. The text holds no value of any row.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(Arc<str>);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string().into())
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::new(error)
    }
}

#[derive(Clone)]
enum DatabasePool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

/// Runs the same code on either kind of pool. sqlx's types differ for each, so it is compiled twice.
///
/// The code is written as a closure, because rustfmt skips a macro call that does not look like Rust.
macro_rules! on_either {
    ($either:expr, |$pool:ident| $body:expr) => {
        match $either {
            $crate::store::DatabasePool::Sqlite($pool) => $body,
            $crate::store::DatabasePool::Postgres($pool) => $body,
        }
    };
}
use on_either;

impl DatabasePool {
    /// Starts a transaction that will write. SQLite cannot wait for its lock later on.
    fn begin_statement(&self) -> &'static str {
        match self {
            Self::Sqlite(_) => "BEGIN IMMEDIATE",
            Self::Postgres(_) => "BEGIN",
        }
    }
}

/// A database that has been reached and migrated. Its pools reconnect by themselves.
struct Open {
    reader: DatabasePool,
    writer: DatabasePool,
    writes: mpsc::Sender<writer::PendingWrite>,
}

pub struct Store {
    location: Location,
    open: OnceCell<Open>,
    /// How long each commit of changes takes, and how many it holds.
    pub commit_seconds: Histogram,
    pub commit_sizes: Histogram,
}

impl Store {
    /// Nothing is opened until it is needed, and opening is tried again until it works.
    pub fn new(location: Location) -> Self {
        Self {
            location,
            open: OnceCell::new(),
            commit_seconds: Histogram::new(exponential_buckets(0.0005, 3.0, 9)),
            commit_sizes: Histogram::new(exponential_buckets(1.0, 2.0, 8)),
        }
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Whether there is nothing to read, as the default file is only made by the first match.
    pub fn is_unmade(&self) -> bool {
        !self.open.initialized() && self.location.is_unmade()
    }

    async fn reader(&self) -> Result<&DatabasePool, Error> {
        Ok(&self.opened().await?.reader)
    }

    async fn writer(&self) -> Result<&DatabasePool, Error> {
        Ok(&self.opened().await?.writer)
    }

    async fn opened(&self) -> Result<&Open, Error> {
        if let Some(open) = self.open.get() {
            return Ok(open);
        }
        let open = || async {
            let (reader, writer) = connect::open(&self.location).await?;
            let writes = writer::start(
                writer.clone(),
                self.commit_seconds.clone(),
                self.commit_sizes.clone(),
            );
            Ok::<_, Error>(Open {
                reader,
                writer,
                writes,
            })
        };
        timed(self.open.get_or_try_init(open)).await
    }

    /// Leaves SQLite as one file, with nothing in its write-ahead log.
    pub async fn close(&self) {
        if let Some(Open {
            reader: DatabasePool::Sqlite(reader),
            writer: DatabasePool::Sqlite(writer),
            ..
        }) = self.open.get()
        {
            let close = async {
                reader.close().await;
                writer.close().await;
            };
            let _ = tokio::time::timeout(Duration::from_secs(1), close).await;
        }
    }
}

/// Gives up on `work` after [`TIMEOUT`]. It is boxed, so that a caller's future stays small.
fn timed<T, E: Into<Error>>(
    work: impl Future<Output = Result<T, E>>,
) -> impl Future<Output = Result<T, Error>> {
    let work = Box::pin(tokio::time::timeout(TIMEOUT, work));
    async {
        match work.await {
            Ok(outcome) => outcome.map_err(Into::into),
            Err(_) => Err(Error::new("the database did not answer in time")),
        }
    }
}
