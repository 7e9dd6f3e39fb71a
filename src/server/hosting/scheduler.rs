//! The work that happens without a request: bots' turns, clocks that run out, missed notifications, and old matches.
//!
//! The replica that stores a change does what follows from it. Every replica also asks the database
//! what is due, in case that one has died. If two do the same thing, only one of them can store it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::timers::{HORIZON_MS, Timer};
use super::{Hosting, wall_time};
use crate::matches::{Due, Millis};
use crate::ops::ApiError;
use crate::server::lock;
use crate::store::{self, Head, Notice};

const POLL_INTERVAL: Duration = Duration::from_millis(500);
const MAX_DUE_AT_ONCE: u32 = 1000;
/// How often followed matches are checked for changes that no notification told of.
const RECHECK_INTERVAL: Duration = Duration::from_secs(2);
const RECHECK_AT_ONCE: usize = 500;
const EVENT_LIFETIME: Duration = Duration::from_hours(7 * 24);
const SWEEP_INTERVAL: Duration = Duration::from_mins(10);

#[derive(Default)]
pub(super) struct Scheduler {
    /// The matches that have a task, each at the head that the task is for.
    planned: Mutex<HashSet<(Arc<str>, Head)>>,
    recheck: Notify,
}

impl Hosting {
    /// Runs until the server stops.
    pub async fn run(self: Arc<Self>) {
        let listen = self.store.listen(|notice| match notice {
            Notice::Changed { id, head } => {
                self.news.send_replace(());
                if let Some(room) = self.rooms.find(id) {
                    room.announce(head);
                }
            }
            Notice::Connected => self.scheduler.recheck.notify_one(),
        });
        let work = async {
            tokio::join!(
                listen,
                self.keep_time(),
                self.start_timers(),
                self.poll(),
                self.recheck(),
                self.expire_tickets(),
                self.deliver_events(),
                self.sweep()
            )
        };
        self.stopping.run_until_cancelled(work).await;
    }

    async fn start_timers(self: &Arc<Self>) {
        while let Some(timer) = self.timers.next().await {
            self.start_timer(timer);
        }
    }

    fn start_timer(self: &Arc<Self>, Timer { id, head, time }: Timer) {
        if !lock(&self.scheduler.planned).insert((id.clone(), head)) {
            return;
        }
        let planned = Planned {
            hosting: self.clone(),
            key: (id, head),
        };
        tokio::spawn(async move {
            let Planned {
                hosting,
                key: (id, head),
            } = &planned;
            let attend = async {
                if let Some(time) = time {
                    hosting.clock.sleep_until(time).await;
                }
                // After a failure the match is still due, so a later poll finds it.
                let _ = hosting.attend(id, *head).await;
            };
            hosting.stopping.run_until_cancelled(attend).await;
        });
    }

    async fn attend(self: &Arc<Self>, id: &Arc<str>, head: Head) -> Result<(), ApiError> {
        let stored = self.at_or_after(&self.rooms.enter(id), head).await?;
        if stored.head() != head {
            return Ok(());
        }
        let unavailable = |error| self.unavailable(error);
        match stored.current.due() {
            Some(Due::Flag(_)) => self.change(id, None, |_, _| Ok(None)).await.map(drop),
            Some(Due::Bot(bot)) => match bot.from {
                Some(time) if self.confirm_time(time).await.map_err(unavailable)? < time => Ok(()),
                _ => self.play_bot(stored, bot).await,
            },
            None => self
                .store
                .clear_due_time(stored.number, head)
                .await
                .map_err(unavailable),
        }
    }

    async fn poll(self: &Arc<Self>) {
        let mut ticks = interval(POLL_INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            ticks.tick().await;
            if !self.store.is_unmade()
                && let Err(error) = self.poll_once().await
            {
                self.unavailable(error);
            }
        }
    }

    async fn poll_once(self: &Arc<Self>) -> Result<(), store::Error> {
        let horizon = self.clock.now() + HORIZON_MS;
        for due in self.store.due(horizon, MAX_DUE_AT_ONCE).await? {
            self.start_timer(Timer {
                id: due.id.into(),
                head: due.head,
                time: Some(due.time),
            });
        }
        let counts = self.store.counts().await?;
        self.statistics.stored.set(counts.stored);
        self.statistics.unreadable.set(counts.unreadable);
        self.store.keep_recording().await
    }

    /// Notifications are lost while a listener reconnects, and SQLite has none, so the log is the truth.
    async fn recheck(&self) {
        loop {
            let _ = timeout(RECHECK_INTERVAL, self.scheduler.recheck.notified()).await;
            self.limits.forget_old_attempts();
            for ids in self.rooms.followed().chunks(RECHECK_AT_ONCE) {
                let Ok(heads) = self.store.heads(ids).await else {
                    break;
                };
                for room in ids.iter().filter_map(|id| self.rooms.find(id)) {
                    room.correct(
                        heads
                            .get(room.id.as_ref())
                            .copied()
                            .unwrap_or(Head::DELETED),
                    );
                }
            }
        }
    }

    async fn sweep(&self) {
        loop {
            if !self.store.is_unmade()
                && let Err(error) = self.sweep_once().await
            {
                self.unavailable(error);
            }
            sleep(SWEEP_INTERVAL).await;
        }
    }

    async fn sweep_once(&self) -> Result<(), store::Error> {
        let ago = |time: Duration| wall_time() - time.as_millis() as Millis;
        self.store.delete_older_than(ago(self.lifetime)).await?;
        self.store.trim_events(ago(EVENT_LIFETIME)).await
    }
}

/// An entry of `planned`, which is removed however its task ends.
struct Planned {
    hosting: Arc<Hosting>,
    key: (Arc<str>, Head),
}

impl Drop for Planned {
    fn drop(&mut self) {
        lock(&self.hosting.scheduler.planned).remove(&self.key);
    }
}
