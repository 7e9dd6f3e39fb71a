//! Where matches are kept: SQLite or PostgreSQL, behind one set of queries.
//!
//! A match is a row and a log. A change adds one entry and replaces the row, on condition that the
//! row's [`Head`] is the one that the change was made from. That is all that replicas need to agree.

mod copy;
mod creation;
mod deliveries;
mod error;
mod feed;
mod head;
mod health;
mod heartbeat;
mod listing;
mod location;
mod migrate;
mod pools;
mod postgres;
mod queries;
mod session;
mod sqlite;
mod tickets;
mod upkeep;
mod write;
mod writer;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use tokio::sync::Semaphore;

pub use creation::{Capacity, CreatorCapacity, Insertion, NewMatch};
pub use deliveries::Delivery;
pub use error::{Error, ErrorKind};
pub use feed::{Cursor, NewEvent, Recording};
pub use head::Head;
pub use heartbeat::{Heartbeat, MAX_GAP_MS};
pub use location::{Location, data_folder};
pub use postgres::Notice;
pub use queries::{Key, Row, TaggedEntry};
use session::Session;
pub use tickets::Ticket;
pub use write::Write;
pub use writer::CommitMetrics;

/// A database that does not answer in this long counts as unavailable.
pub const TIMEOUT: Duration = Duration::from_secs(5);
const RECONNECT_INTERVAL: Duration = Duration::from_millis(250);

/// Runs the same query on either kind of pool. sqlx's types differ for each, so it is compiled twice.
///
/// The query is written as a closure, because rustfmt skips a macro call that does not look like Rust.
macro_rules! on_either {
    ($session:ident.$kind:ident, |$pool:ident| $query:expr) => {
        match &$session.pools.$kind {
            $crate::store::pools::DatabasePool::Sqlite($pool) => {
                $session.health.watch($query).await
            }
            $crate::store::pools::DatabasePool::Postgres($pool) => {
                $session.health.watch($query).await
            }
        }
    };
}
use on_either;

/// An attempt to connect, which all who need the database share.
type Connecting = Shared<BoxFuture<'static, Result<Arc<Session>, Error>>>;

pub struct Store {
    location: Location,
    /// What a server wants. A command has none, and follows what the servers have set.
    recording: Option<Recording>,
    latest: Mutex<Option<Connecting>>,
    /// Creations and deletions wait here, and not for their pool, where a long wait would mean a dead connection.
    creating: Semaphore,
    pub metrics: CommitMetrics,
}

impl Store {
    /// Nothing is opened until it is needed, and opening is tried again until it works.
    pub fn new(location: Location) -> Self {
        Self {
            location,
            recording: None,
            latest: Mutex::default(),
            creating: Semaphore::new(1),
            metrics: CommitMetrics::new(),
        }
    }

    /// The same for a server, which tells the database what to record whenever it connects.
    #[must_use]
    pub fn with_recording(self, recording: Recording) -> Self {
        Self {
            recording: Some(recording),
            ..self
        }
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Whether there is nothing to read, as the default file is only made by the first match.
    pub fn is_unmade(&self) -> bool {
        self.current_session().is_none() && self.location.is_unmade()
    }

    /// Creates the tables or brings them up to date, however long that takes.
    pub async fn migrate(&self) -> Result<(), Error> {
        self.connecting().await.map(drop)
    }

    async fn session(&self) -> Result<Arc<Session>, Error> {
        match self.current_session() {
            Some(session) => Ok(session),
            None => timed(self.connecting()).await,
        }
    }

    fn current_session(&self) -> Option<Arc<Session>> {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let session = latest.as_ref()?.peek()?.as_ref().ok()?;
        (!session.health.is_abandoned()).then(|| session.clone())
    }

    /// The latest attempt, or a new one if that failed or its session has broken.
    fn connecting(&self) -> Connecting {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let is_usable = |attempt: &Connecting| match attempt.clone().now_or_never() {
            None => true,
            Some(outcome) => outcome.is_ok_and(|session| !session.health.is_abandoned()),
        };
        let attempt = latest.take().filter(is_usable).unwrap_or_else(|| {
            // It is a task of its own, so that a caller who gives up cannot interrupt a migration.
            let task = tokio::spawn(Session::open(
                self.location.clone(),
                self.recording,
                self.metrics.clone(),
            ));
            async { task.await.map_err(Error::new)? }.boxed().shared()
        });
        latest.insert(attempt).clone()
    }

    /// Calls `hear` for ever, unless the database is one that has no notifications.
    pub async fn listen(&self, hear: impl Fn(Notice<'_>)) {
        if !matches!(self.location, Location::Postgres(_)) {
            return;
        }
        loop {
            // An outage is reported by the queries that fail in it.
            if let Ok(session) = self.session().await
                && let Some(listener) = session.listener.lock().await.take()
            {
                tokio::select! {
                    () = postgres::listen(listener, &hear) => session.health.abandon(),
                    () = session.health.abandoned() => {}
                }
            }
            tokio::time::sleep(RECONNECT_INTERVAL).await;
        }
    }

    /// Leaves SQLite as one file, with nothing in its write-ahead log.
    pub async fn close(&self) {
        if let Some(session) = self.current_session()
            && !matches!(self.location, Location::Postgres(_))
        {
            let _ = tokio::time::timeout(Duration::from_secs(1), session.pools.close()).await;
        }
    }
}

/// Limits `work` to [`TIMEOUT`]. It is boxed, because a query's future is large, and callers hold many.
fn timed<T, E: Into<Error>>(
    work: impl Future<Output = Result<T, E>>,
) -> impl Future<Output = Result<T, Error>> {
    let work = Box::pin(tokio::time::timeout(TIMEOUT, work));
    async {
        match work.await {
            Ok(outcome) => outcome.map_err(Into::into),
            Err(_) => Err(Error::timeout()),
        }
    }
}
