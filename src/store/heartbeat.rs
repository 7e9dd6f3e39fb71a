//! The heartbeat, which measures the time in which moves could be accepted. The view `match_clock` defines that.

use super::pools::DatabasePool;
use super::{Error, Store, on_either};
use crate::matches::Millis;

/// A longer gap between heartbeats is left out of match time. `match_clock` has the same number.
pub const MAX_GAP_MS: Millis = 2000;

/// The latest heartbeat of any replica.
#[derive(Clone, Copy)]
pub struct Heartbeat {
    pub match_time: Millis,
    /// By the database's clock.
    pub wall_time: Millis,
    /// How long ago it was, by the database's clock.
    pub age: Millis,
    /// Whether anything is due in any match.
    pub is_needed: bool,
}

/// The time is read after any wait for a lock. A beat that has waited for another one changes nothing.
macro_rules! beat {
    () => {
        "UPDATE heartbeat SET beat_at = clock.wall_time, match_time = clock.match_time
        FROM match_clock AS clock WHERE heartbeat.beat_at = clock.beat_at"
    };
}

/// This also waits for the tables that a move needs, so that a lock on those counts as an outage.
const POSTGRES_BEAT: &str = concat!(
    "WITH wait_for_matches AS (DELETE FROM matches WHERE FALSE),
        wait_for_entries AS (DELETE FROM entries WHERE FALSE) ",
    beat!()
);

impl Store {
    pub async fn heartbeat(&self) -> Result<Heartbeat, Error> {
        let query = "SELECT match_time_at_beat, beat_at, wall_time - beat_at,
                EXISTS (SELECT 1 FROM matches WHERE due_at IS NOT NULL AND NOT is_unreadable)
            FROM match_clock";
        let session = self.session().await?;
        let (match_time, wall_time, age, is_needed) =
            on_either!(session.reader, |pool| sqlx::query_as(query).fetch_one(pool))?;
        Ok(Heartbeat {
            match_time,
            wall_time,
            age,
            is_needed,
        })
    }

    pub async fn beat(&self) -> Result<(), Error> {
        let session = self.session().await?;
        let query = match session.pools.writer {
            DatabasePool::Sqlite(_) => beat!(),
            DatabasePool::Postgres(_) => POSTGRES_BEAT,
        };
        on_either!(session.writer, |pool| async {
            sqlx::query(query).execute(pool).await.map(drop)
        })
    }
}
