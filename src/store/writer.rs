//! Commits changes to matches. Those that arrive during one commit share the next, and its flush to disk.

use std::time::Instant;

use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use tokio::sync::{mpsc, oneshot};

use super::health::Health;
use super::pools::DatabasePool;
use super::write::{self, Write};
use super::{Error, Store, timed};
use crate::matches::Millis;

pub(super) const MAX_BATCH: usize = 128;
const MAX_WAITING: usize = 8 * MAX_BATCH;

pub(super) struct PendingWrite {
    write: Write,
    done: oneshot::Sender<Result<Option<Millis>, Error>>,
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
    /// Returns the start of the match's turn once `write` is on disk. `None` means that nothing was stored: the match
    /// has changed or gone, or another transaction has locked it.
    ///
    /// After an error it may or may not have been stored. A caller has one write of a match at a time.
    pub async fn commit(&self, write: Write) -> Result<Option<Millis>, Error> {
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
            let writes: Vec<&Write> = batch.iter().map(|pending| &pending.write).collect();
            let outcome = health.watch(write::commit(&pool, &writes)).await;
            metrics.seconds.observe(began.elapsed().as_secs_f64());
            metrics.sizes.observe(batch.len() as f64);
            for PendingWrite { write, done } in batch.drain(..) {
                let _ = done.send(match &outcome {
                    Ok(stored) => Ok(stored.get(&write.number).copied()),
                    Err(error) => Err(error.clone()),
                });
            }
        }
    });
    sender
}
