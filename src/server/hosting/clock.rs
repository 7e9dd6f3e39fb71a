//! Match time, which players' clocks run on. It stands still while no replica can accept a move.
//!
//! The database keeps it, and its heartbeat measures the gaps. A replica counts on from the last heartbeat that it read.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::Hosting;
use crate::matches::Millis;
use crate::server::lock;
use crate::store::{self, Heartbeat, MAX_GAP_MS};

const BEAT_INTERVAL: Duration = Duration::from_millis(500);
const READINESS_INTERVAL: Duration = Duration::from_millis(100);
/// Another replica's heartbeat serves for this one too, unless it is older than this.
const MIN_AGE_MS: Millis = 250;
/// While match time stands still, a sleeper looks at it no more often than this.
const MIN_SLEEP_MS: Millis = 10;

#[derive(Default)]
pub(super) struct MatchClock {
    /// The last heartbeat that was read, and when it was read.
    reading: Mutex<Option<(Heartbeat, Instant)>>,
    /// Held while this replica writes a heartbeat, so that many flags share one.
    beating: tokio::sync::Mutex<()>,
    start: Notify,
    /// When the database was last tried for `/ready`, and whether it could be written.
    readiness: tokio::sync::Mutex<Option<(Instant, bool)>>,
}

impl MatchClock {
    /// `None` until the database has been read.
    pub fn try_now(&self) -> Option<Millis> {
        let (heartbeat, age) = self.last_heartbeat()?;
        Some(heartbeat.match_time + if is_running(age) { age } else { 0 })
    }

    /// Nothing is due at 0, so that is safe until the database has been read.
    pub fn now(&self) -> Millis {
        self.try_now().unwrap_or(0)
    }

    /// How far the real time is ahead of match time. It stays the same between outages.
    pub fn wall_offset(&self) -> Millis {
        self.last_heartbeat().map_or(0, |(heartbeat, age)| {
            let standing_still = if is_running(age) { 0 } else { age };
            heartbeat.wall_time - heartbeat.match_time + standing_still
        })
    }

    /// The match time of the last heartbeat. Unlike [`Self::now`], no outage can take it back.
    fn confirmed(&self) -> Millis {
        self.last_heartbeat()
            .map_or(0, |(heartbeat, _)| heartbeat.match_time)
    }

    fn last_heartbeat(&self) -> Option<(Heartbeat, Millis)> {
        let (heartbeat, read_at) = (*lock(&self.reading))?;
        Some((
            heartbeat,
            heartbeat.age + read_at.elapsed().as_millis() as Millis,
        ))
    }

    /// Starts the heartbeat at once if it has stopped, because something has become due.
    pub fn ensure_running(&self) {
        if self
            .last_heartbeat()
            .is_none_or(|(heartbeat, _)| !heartbeat.is_needed)
        {
            self.start.notify_one();
        }
    }

    pub async fn sleep_until(&self, time: Millis) {
        while let wait @ 1.. = time - self.now() {
            sleep(Duration::from_millis(wait.max(MIN_SLEEP_MS) as u64)).await;
        }
    }
}

/// Whether match time is running, when the last heartbeat has this age.
fn is_running(age: Millis) -> bool {
    (0..=MAX_GAP_MS).contains(&age)
}

impl Hosting {
    /// Writes the heartbeat while anything is due in any match. This never ends.
    pub(super) async fn keep_time(&self) {
        loop {
            if !self.store.is_unmade()
                && let Err(error) = self.beat_if_needed().await
            {
                self.unavailable(error);
            }
            let _ = timeout(BEAT_INTERVAL, self.clock.start.notified()).await;
        }
    }

    async fn beat_if_needed(&self) -> Result<(), store::Error> {
        let heartbeat = self.read_clock().await?;
        if heartbeat.is_needed && !(0..MIN_AGE_MS).contains(&heartbeat.age) {
            self.confirm_time(Millis::MAX).await?;
        }
        Ok(())
    }

    /// Whether the database can be written. Anyone may ask, so those who ask at about the same time share one write.
    pub(super) async fn is_ready(&self) -> bool {
        let asked = Instant::now();
        let mut last = self.clock.readiness.lock().await;
        match *last {
            Some((ended, is_ready)) if asked < ended + READINESS_INTERVAL => is_ready,
            _ => {
                let is_ready = self
                    .store
                    .beat()
                    .await
                    .map_err(|error| self.unavailable(error))
                    .is_ok();
                last.insert((Instant::now(), is_ready)).1
            }
        }
    }

    pub(super) async fn read_clock(&self) -> Result<Heartbeat, store::Error> {
        let heartbeat = self.store.heartbeat().await?;
        *lock(&self.clock.reading) = Some((heartbeat, Instant::now()));
        Ok(heartbeat)
    }

    /// Returns `time` if the database proves that match time has reached it, or else the time that it has reached.
    /// Nobody may lose on time without this proof, as the database may have just come back from an outage.
    pub(super) async fn confirm_time(&self, time: Millis) -> Result<Millis, store::Error> {
        if self.clock.confirmed() < time {
            let beating = timeout(store::TIMEOUT, self.clock.beating.lock()).await;
            let _beating = beating.or(Err(store::Error::timeout()))?;
            if self.clock.confirmed() < time {
                self.store.beat().await?;
                self.read_clock().await?;
            }
        }
        Ok(time.min(self.clock.confirmed()))
    }
}
