//! The metrics of matches, and the log's warning when the database fails.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::{Registry, Unit};

use super::Hosting;
use crate::ops::{ApiError, Code};
use crate::server::lock;
use crate::store;

/// An outage fails every request, and the log need not say so each time.
const WARNING_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Statistics {
    pub created: Counter,
    pub entries: Counter,
    pub stored: Gauge,
    pub unreadable: Gauge,
    streams: Gauge,
    bots_running: Gauge,
    bots_waiting: Gauge,
    database_errors: Counter,
    database_warning: Warning,
    pub webhooks_delivered: Counter,
    pub webhook_failures: Counter,
    pub webhook_warning: Warning,
}

/// When a warning that may come very often was last logged.
#[derive(Default)]
pub(super) struct Warning(Mutex<Option<Instant>>);

impl Warning {
    /// Whether to log it now.
    pub fn is_due(&self) -> bool {
        let mut last = lock(&self.0);
        last.take_if(|last| last.elapsed() >= WARNING_INTERVAL);
        let is_due = last.is_none();
        last.get_or_insert_with(Instant::now);
        is_due
    }
}

impl Hosting {
    pub fn register_metrics(&self, registry: &mut Registry) {
        let Statistics {
            created,
            entries,
            stored,
            unreadable,
            streams,
            bots_running,
            bots_waiting,
            database_errors,
            webhooks_delivered,
            webhook_failures,
            ..
        } = &self.statistics;
        registry.register("matches_created", "Matches created here", created.clone());
        registry.register(
            "match_entries",
            "Log entries committed here",
            entries.clone(),
        );
        registry.register("matches_stored", "Matches in the database", stored.clone());
        registry.register(
            "matches_unreadable",
            "Matches that are set aside",
            unreadable.clone(),
        );
        registry.register(
            "streams_open",
            "Streams and waiting requests",
            streams.clone(),
        );
        registry.register(
            "bot_searches_running",
            "Bots that have a thread",
            bots_running.clone(),
        );
        registry.register(
            "bot_searches_waiting",
            "Bots that wait for one",
            bots_waiting.clone(),
        );
        registry.register(
            "database_errors",
            "Queries that failed",
            database_errors.clone(),
        );
        registry.register(
            "webhooks_delivered",
            "Webhooks that were accepted",
            webhooks_delivered.clone(),
        );
        registry.register(
            "webhook_failures",
            "Attempts at a webhook that failed",
            webhook_failures.clone(),
        );
        registry.register_with_unit(
            "database_commit",
            "Time to commit",
            Unit::Seconds,
            self.store.metrics.seconds.clone(),
        );
        registry.register(
            "database_commit_entries",
            "Entries that share a commit",
            self.store.metrics.sizes.clone(),
        );
    }

    pub fn update_metrics(&self) {
        self.statistics
            .streams
            .set(self.limits.open_streams().into());
        let bots = self.bots.load();
        self.statistics.bots_running.set(bots.running as i64);
        self.statistics.bots_waiting.set(bots.waiting as i64);
    }

    /// Counts and logs a failure of the database, and gives what a client is told of it.
    pub(super) fn unavailable(&self, error: store::Error) -> ApiError {
        self.statistics.database_errors.inc();
        if self.statistics.database_warning.is_due() {
            tracing::warn!(
                database = %self.store.location(),
                %error,
                "matches cannot be stored; set --database or TABLERO_DATABASE to a database that can be written"
            );
        }
        storage_unavailable()
    }
}

pub(super) fn storage_unavailable() -> ApiError {
    ApiError::new(
        Code::StorageUnavailable,
        "the server cannot use its database of matches; send the same request again",
    )
}
