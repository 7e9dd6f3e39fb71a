//! A session: all the connections that were opened to one database server.
//!
//! When any connection to PostgreSQL turns out to be dead or read-only, the others probably are too. So the whole
//! session is abandoned, and the store starts a new one, which looks for the writable host again.

use std::sync::Arc;

use sqlx::postgres::PgListener;
use tokio::sync::{Mutex, mpsc};

use super::health::Health;
use super::pools::Pools;
use super::writer::{self, CommitMetrics, PendingWrite};
use super::{Error, Location, Recording, TIMEOUT, postgres, sqlite};

pub(super) struct Session {
    pub pools: Pools,
    pub health: Health,
    pub writes: mpsc::Sender<PendingWrite>,
    /// Until the store starts to listen.
    pub listener: Mutex<Option<PgListener>>,
}

impl Session {
    pub async fn open(
        location: Location,
        recording: Option<Recording>,
        metrics: CommitMetrics,
    ) -> Result<Arc<Self>, Error> {
        let (pools, listener) = match &location {
            Location::Default(Some(path)) | Location::Sqlite(path) => {
                (sqlite::connect(path).await?, None)
            }
            Location::Default(None) => return Err(Error::new("this user has no data folder")),
            Location::Postgres(target) => {
                let (pools, listener) = postgres::connect(target).await?;
                (pools, Some(listener))
            }
        };
        let health = Health::new(listener.is_some());
        if listener.is_some() {
            tokio::spawn(close_when_abandoned(pools.clone(), health.clone()));
        }
        let session = Self {
            writes: writer::start(pools.writer.clone(), health.clone(), metrics),
            pools,
            health,
            listener: Mutex::new(listener),
        };
        if let Some(wanted) = recording {
            session
                .set_recording(|_| wanted)
                .await
                .inspect_err(|_| session.health.abandon())?;
        }
        Ok(Arc::new(session))
    }
}

/// Work that has begun gets its time first, as its own connection may be sound.
async fn close_when_abandoned(pools: Pools, health: Health) {
    health.abandoned().await;
    tokio::time::sleep(TIMEOUT).await;
    let _ = tokio::time::timeout(TIMEOUT, pools.close()).await;
}
