//! Hosted matches over HTTP: the routes, the streams, and the work that happens without a request.

mod bots;
mod cache;
mod caller;
mod changes;
mod clock;
mod commands;
mod deliveries;
mod feed;
mod follow;
mod limits;
mod management;
mod operator;
mod parameters;
mod paths;
mod quick;
mod rematch;
mod repository;
mod rooms;
mod routes;
mod scheduler;
mod secrets;
mod service_routes;
mod statistics;
mod timers;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::Webhook;
use super::pool::Pool;
use super::settings::MatchSettings;
use crate::draughts::Knowledge;
use crate::matches::{Millis, Moment, TokenHash};
use crate::store::Store;
use cache::Cache;
use clock::MatchClock;
use limits::Limits;
pub(crate) use operator::Operator;
pub(super) use paths::{document, paths, route_of, router};
use rooms::Rooms;
use scheduler::Scheduler;
pub(super) use secrets::without_ids;
use statistics::Statistics;
use timers::Timers;

/// A bot that finds its queue full plays only after the next poll, so the queue is long.
const BOTS_WAITING_PER_THREAD: usize = 1024;

/// All that this replica holds for its matches. Only `store` outlives it, and the rest is rebuilt from that.
pub(super) struct Hosting {
    store: Store,
    /// It is sent whenever there may be a new event.
    news: watch::Sender<()>,
    cache: Cache,
    clock: MatchClock,
    rooms: Rooms,
    timers: Timers,
    scheduler: Scheduler,
    limits: Limits,
    /// Bots have threads of their own, so that they and requests never wait for each other.
    bots: Pool,
    knowledge: Knowledge,
    statistics: Statistics,
    match_key: Option<TokenHash>,
    service_keys: Vec<TokenHash>,
    webhook: Option<Webhook>,
    lifetime: Duration,
    stopping: CancellationToken,
}

impl Hosting {
    pub fn new(
        store: Store,
        settings: &MatchSettings,
        search_threads: usize,
        knowledge: Knowledge,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        Arc::new(Self {
            store,
            news: watch::Sender::new(()),
            cache: cache::new_cache(),
            clock: MatchClock::default(),
            rooms: Rooms::default(),
            timers: Timers::new(),
            scheduler: Scheduler::default(),
            limits: Limits::new(
                settings.matches_per_minute,
                settings.max_matches,
                settings.max_streams,
            ),
            bots: Pool::new(
                search_threads.div_ceil(2),
                BOTS_WAITING_PER_THREAD,
                stopping.clone(),
            ),
            knowledge,
            statistics: Statistics::default(),
            match_key: settings
                .match_key
                .as_deref()
                .map(|key| secrets::hash(key.trim())),
            service_keys: settings
                .service_keys
                .iter()
                .map(|key| secrets::hash(key))
                .collect(),
            webhook: settings.webhook.clone(),
            lifetime: settings.lifetime,
            stopping,
        })
    }

    pub fn bot_threads(&self) -> usize {
        self.bots.threads()
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}

/// The real time, for dates. Clocks run on match time instead.
fn wall_time() -> Millis {
    let since_1970 = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
    since_1970.unwrap_or_default().as_millis() as Millis
}

/// `time` is in match time.
fn moment(time: Millis) -> Moment {
    Moment {
        time,
        wall_time: wall_time(),
        chance: secrets::chance(),
    }
}
