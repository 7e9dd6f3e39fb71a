//! The work that happens without a request: bots' turns, clocks that run out, missed notifications, and old matches.
//!
//! The replica that stores a change does what follows from it. Every replica also asks the database
//! what is due, in case that one has died. If two do the same thing, only one of them can store it.

use std::collections::{HashMap, HashSet};
use std::net::Ipv6Addr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::repository::Stored;
use super::secrets::chance;
use super::timers::{HORIZON_MS, Timer};
use super::{Hosting, now};
use crate::Budget;
use crate::matches::{BotTurn, Millis};
use crate::ops::checkers::time_at_level;
use crate::ops::{ApiError, Cost};
use crate::server::client::Client;
use crate::server::lock;
use crate::store::{self, Notice};

const POLL_INTERVAL: Duration = Duration::from_millis(500);
const MAX_DUE_AT_ONCE: u32 = 1000;
/// How often followed matches are checked for changes that no notification told of.
const RECHECK_INTERVAL: Duration = Duration::from_secs(2);
const RECHECK_AT_ONCE: usize = 500;
const SWEEP_INTERVAL: Duration = Duration::from_mins(10);

#[derive(Default)]
pub(super) struct Scheduler {
    /// The matches that have a task, each at the version that the task is for.
    planned: Mutex<HashSet<(Arc<str>, u32)>>,
    recheck: Notify,
}

impl Hosting {
    /// Runs until the server stops.
    pub async fn run(self: Arc<Self>) {
        let listen = self.store.listen(|notice| match notice {
            Notice::Changed { id, version } => self.rooms.announce(id, version),
            Notice::Connected => self.scheduler.recheck.notify_one(),
        });
        let timers = self.start_timers();
        let work =
            async { tokio::join!(listen, timers, self.poll(), self.recheck(), self.sweep()) };
        self.stopping.run_until_cancelled(work).await;
    }

    async fn start_timers(self: &Arc<Self>) {
        while let Some(timer) = self.timers.next().await {
            self.start_timer(timer);
        }
    }

    fn start_timer(self: &Arc<Self>, Timer { id, version, time }: Timer) {
        if !lock(&self.scheduler.planned).insert((id.clone(), version)) {
            return;
        }
        let planned = Planned {
            hosting: self.clone(),
            key: (id, version),
        };
        tokio::spawn(async move {
            let Planned {
                hosting,
                key: (id, version),
            } = &planned;
            sleep_until(time).await;
            // After a failure the match is still due, so a later poll finds it.
            hosting
                .stopping
                .run_until_cancelled(hosting.attend(id, *version))
                .await;
        });
    }

    async fn attend(self: &Arc<Self>, id: &Arc<str>, version: u32) -> Result<(), ApiError> {
        let stored = self.at_least(&self.rooms.enter(id), version).await?;
        if stored.current.version() > version {
            return Ok(());
        }
        let bot = stored.current.bot_turn().filter(|bot| bot.from <= now());
        let flag_falls_at = stored.current.flag_falls_at();
        let play = async {
            match bot {
                Some(bot) => self.play_bot(stored, bot).await,
                None => Ok(()),
            }
        };
        // A bot's own flag can fall while it waits for a thread.
        tokio::select! {
            biased;
            () = sleep_until(flag_falls_at.unwrap_or_default()), if flag_falls_at.is_some() => {}
            played = play => return played,
        }
        self.change(id, |_, _| Ok(None)).await.map(drop)
    }

    async fn play_bot(self: &Arc<Self>, stored: Stored, bot: BotTurn) -> Result<(), ApiError> {
        // Creators take turns in the bots' queue, as clients do in that of requests.
        let creator =
            Client::at(Ipv6Addr::from_bits((stored.creator.unwrap_or(0) as u128) << 64).into());
        let level = if stored.current.bots_search() {
            bot.level
        } else {
            1
        };
        let current = stored.current;
        let think =
            move |stop: &dyn Fn() -> bool| current.bot_action(bot, chance(), Budget::until(stop));
        let action = self
            .bots
            .run(creator, Cost::Fixed(time_at_level(level)), think)
            .await?;
        // If this is refused, the match has gone on, and whatever changed it has planned what is next.
        self.change(&stored.id, move |current, now| {
            current.act_for_bot(bot, &action, now, chance())
        })
        .await
        .map(drop)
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
        for (id, version, time) in self.store.due(now() + HORIZON_MS, MAX_DUE_AT_ONCE).await? {
            self.start_timer(Timer {
                id: id.into(),
                version: version as u32,
                time,
            });
        }
        self.statistics.stored.set(self.store.count().await?);
        Ok(())
    }

    /// Notifications are lost while a listener reconnects, and SQLite has none, so the log is the truth.
    async fn recheck(&self) {
        loop {
            let _ = timeout(RECHECK_INTERVAL, self.scheduler.recheck.notified()).await;
            self.limits.forget_old_attempts();
            for ids in self.rooms.followed().chunks(RECHECK_AT_ONCE) {
                let Ok(versions) = self.store.versions(ids).await else {
                    break;
                };
                let versions: HashMap<String, i64> = versions.into_iter().collect();
                for id in ids {
                    // The followers of a deleted match look for a version that it cannot have, and so find out.
                    self.rooms.announce(
                        id,
                        versions
                            .get(id.as_ref())
                            .map_or(u32::MAX, |&version| version as u32),
                    );
                }
            }
        }
    }

    async fn sweep(&self) {
        loop {
            if !self.store.is_unmade()
                && let Err(error) = self
                    .store
                    .delete_older_than(now() - self.lifetime.as_millis() as Millis)
                    .await
            {
                self.unavailable(error);
            }
            sleep(SWEEP_INTERVAL).await;
        }
    }
}

async fn sleep_until(time: Millis) {
    while let wait @ 1.. = time - now() {
        sleep(Duration::from_millis(wait as u64)).await;
    }
}

/// An entry of `planned`, which is removed however its task ends.
struct Planned {
    hosting: Arc<Hosting>,
    key: (Arc<str>, u32),
}

impl Drop for Planned {
    fn drop(&mut self) {
        lock(&self.hosting.scheduler.planned).remove(&self.key);
    }
}
