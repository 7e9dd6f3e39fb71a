//! Hears of the changes that other replicas make, through PostgreSQL's `LISTEN` and `NOTIFY`.

use std::time::Duration;

use sqlx::postgres::PgListener;

use super::{DatabasePool, Error, Location, Store, Write, timed};

pub(super) const CHANNEL: &str = "tablero_matches";
const RECONNECT_AFTER: Duration = Duration::from_millis(500);
/// A connection that has died in silence is found by asking it something.
const QUIET_TIME: Duration = Duration::from_secs(30);

pub enum Notice<'a> {
    Changed {
        id: &'a str,
        version: u32,
    },
    /// Listening has begun, or begun again. Any change before now may have been missed.
    Connected,
}

/// The text of the notification for one commit.
pub(super) fn payload<'a>(writes: impl Iterator<Item = &'a Write>) -> String {
    writes
        .map(|write| format!("{}:{} ", write.id, write.entry.version))
        .collect()
}

impl Store {
    /// Calls `hear` for ever, unless the database is one that has no notifications.
    pub async fn listen(&self, hear: impl Fn(Notice<'_>)) {
        if !matches!(self.location, Location::Postgres(_)) {
            return;
        }
        loop {
            // An outage is reported by the queries that fail in it.
            let _ = self.listen_once(&hear).await;
            tokio::time::sleep(RECONNECT_AFTER).await;
        }
    }

    async fn listen_once(&self, hear: &impl Fn(Notice<'_>)) -> Result<(), Error> {
        let DatabasePool::Postgres(pool) = self.reader().await? else {
            return Ok(());
        };
        let mut listener = PgListener::connect_with(pool).await?;
        listener.eager_reconnect(false);
        timed(listener.listen(CHANNEL)).await?;
        hear(Notice::Connected);
        loop {
            let Ok(received) = tokio::time::timeout(QUIET_TIME, listener.try_recv()).await else {
                timed(sqlx::query("SELECT 1").execute(&mut listener)).await?;
                continue;
            };
            let Some(notification) = received? else {
                return Ok(());
            };
            for (id, version) in notification
                .payload()
                .split(' ')
                .filter_map(|change| change.split_once(':'))
            {
                if let Ok(version) = version.parse() {
                    hear(Notice::Changed { id, version });
                }
            }
        }
    }
}
