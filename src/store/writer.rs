//! Commits changes to matches. Those that arrive during one commit share the next, and its flush to disk.

use std::sync::Arc;
use std::time::Instant;

use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use sqlx::QueryBuilder;
use tokio::sync::{mpsc, oneshot};

use super::health::Health;
use super::pools::DatabasePool;
use super::postgres::CHANNEL;
use super::{Error, Store, timed};
use crate::matches::{Entry, Millis};

/// A notification of this many still fits PostgreSQL's 8,000 bytes.
pub(super) const MAX_BATCH: usize = 128;
const MAX_WAITING: usize = 8 * MAX_BATCH;
/// What PostgreSQL calls a deadlock, which two replicas can make by changing two matches at once.
const DEADLOCK: &str = "40P01";

/// A match's next entry, and its row after that.
pub struct Write {
    pub number: i64,
    pub id: Arc<str>,
    pub entry: Arc<Entry>,
    pub state: String,
    pub due_at: Option<Millis>,
    pub is_over: bool,
    pub now: Millis,
}

pub(super) struct PendingWrite {
    write: Write,
    done: oneshot::Sender<Result<bool, Error>>,
}

/// How long each commit of changes takes, and how many it holds.
#[derive(Clone)]
pub struct CommitMetrics {
    pub seconds: Histogram,
    pub sizes: Histogram,
}

impl CommitMetrics {
    pub(super) fn new() -> Self {
        Self {
            seconds: Histogram::new(exponential_buckets(0.0005, 3.0, 9)),
            sizes: Histogram::new(exponential_buckets(1.0, 2.0, 8)),
        }
    }
}

impl Store {
    /// Returns once `write` is on disk, or with false if the match has changed or gone meanwhile.
    /// After an error it may or may not have been stored. A caller has one write of a match at a time.
    pub async fn commit(&self, write: Write) -> Result<bool, Error> {
        let session = self.session().await?;
        timed(async {
            let (done, outcome) = oneshot::channel();
            session
                .writes
                .send(PendingWrite { write, done })
                .await
                .map_err(Error::new)?;
            outcome.await.map_err(Error::new)?
        })
        .await
    }
}

pub(super) fn start(
    pool: DatabasePool,
    health: Health,
    metrics: CommitMetrics,
) -> mpsc::Sender<PendingWrite> {
    let (sender, mut waiting) = mpsc::channel::<PendingWrite>(MAX_WAITING);
    tokio::spawn(async move {
        let mut batch = Vec::new();
        while waiting.recv_many(&mut batch, MAX_BATCH).await > 0 {
            batch.retain(|pending| !pending.done.is_closed());
            if batch.is_empty() {
                continue;
            }
            let began = Instant::now();
            let outcome = health.watch(commit_or_yield(&pool, &batch)).await;
            metrics.seconds.observe(began.elapsed().as_secs_f64());
            metrics.sizes.observe(batch.len() as f64);
            for PendingWrite { write, done } in batch.drain(..) {
                let _ = done.send(
                    outcome
                        .as_ref()
                        .map(|stored| stored.contains(&write.number))
                        .map_err(Error::clone),
                );
            }
        }
    });
    sender
}

/// In a deadlock nothing is stored, so every caller looks at its match again.
async fn commit_or_yield(
    pool: &DatabasePool,
    batch: &[PendingWrite],
) -> Result<Vec<i64>, sqlx::Error> {
    match commit(pool, batch).await {
        Err(sqlx::Error::Database(error)) if error.code().is_some_and(|code| code == DEADLOCK) => {
            Ok(Vec::new())
        }
        outcome => outcome,
    }
}

/// Returns the numbers of the matches that were still at the version before their write.
async fn commit(either: &DatabasePool, batch: &[PendingWrite]) -> Result<Vec<i64>, sqlx::Error> {
    macro_rules! commit_on {
        ($pool:ident) => {{
            let mut transaction = $pool.begin_with(either.begin_statement()).await?;
            let mut update =
                QueryBuilder::new("WITH changes (number, version, state, due_at, touched_at) AS (");
            update.push_values(batch, |mut row, PendingWrite { write, .. }| {
                row.push_bind(write.number)
                    .push_bind(i64::from(write.entry.version))
                    .push_bind(&write.state);
                row.push_bind(write.due_at).push_bind(write.now);
            });
            update.push(
                ") UPDATE matches
            SET version = changes.version, state = changes.state,
                due_at = changes.due_at, touched_at = changes.touched_at
            FROM changes WHERE matches.number = changes.number
                AND matches.version = changes.version - 1
            RETURNING matches.number",
            );
            let numbers: Vec<i64> = update
                .build_query_scalar()
                .fetch_all(&mut *transaction)
                .await?;
            if numbers.is_empty() {
                return Ok(numbers);
            }

            let stored = || {
                batch
                    .iter()
                    .map(|pending| &pending.write)
                    .filter(|write| numbers.contains(&write.number))
            };
            let mut insert = QueryBuilder::new(
                "INSERT INTO entries
            (match_number, version, turn, seat, action, choice, by_bot, events) ",
            );
            insert.push_values(stored(), |mut row, Write { number, entry, .. }| {
                row.push_bind(number)
                    .push_bind(i64::from(entry.version))
                    .push_bind(i64::from(entry.turn));
                row.push_bind(entry.seat as i64)
                    .push_bind(&entry.action)
                    .push_bind(&entry.choice);
                row.push_bind(entry.by_bot).push_bind(entry.events.get());
            });
            insert.build().execute(&mut *transaction).await?;
            for finished in stored().filter(|write| write.is_over) {
                let forget_creator =
                    sqlx::query("UPDATE matches SET creator = NULL WHERE number = $1");
                forget_creator
                    .bind(finished.number)
                    .execute(&mut *transaction)
                    .await?;
            }
            if matches!(either, DatabasePool::Postgres(_)) {
                let notify = sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL);
                notify
                    .bind(
                        stored()
                            .map(|write| format!("{}:{} ", write.id, write.entry.version))
                            .collect::<String>(),
                    )
                    .execute(&mut *transaction)
                    .await?;
            }
            transaction.commit().await?;
            Ok(numbers)
        }};
    }
    match either {
        DatabasePool::Sqlite(pool) => commit_on!(pool),
        DatabasePool::Postgres(pool) => commit_on!(pool),
    }
}
