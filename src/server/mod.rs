//! The HTTP server: the listener, the layers, the routes, and the limits on their work.

mod access;
mod body;
mod client;
mod connection;
mod dispatch;
mod documents;
mod hosting;
mod layers;
mod listener;
mod log;
mod metrics;
mod pages;
mod pool;
mod quota;
mod reply;
mod routes;
mod settings;
mod single_flight;
mod slots;
mod socket;
mod webhook;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Bytes;
use ipnet::IpNet;
use tokio::runtime::Builder;
use tokio_util::sync::CancellationToken;

use dispatch::SearchKey;
use hosting::Hosting;
use log::Log;
use metrics::Metrics;
use pool::Pool;
use quota::MemoryQuota;
use single_flight::SingleFlight;

use crate::draughts::{Knowledge, Variant};
use crate::engine::{MAX_OPEN_TABLES, TableFolder, cores};
use crate::ops::ApiError;
use crate::store::Store;

pub(crate) use documents::openapi_yaml;
pub(crate) use hosting::Operator;
pub(crate) use settings::{LogFormat, MatchSettings, Settings};
pub(crate) use webhook::Webhook;

// The program's entry point was released under this path. Nothing in `server` calls it.
pub use crate::cli::main;

/// Descriptors for waiting connections, the database and the log, besides those of connections and streams.
const SPARE_DESCRIPTORS: u64 = 2048;

/// More than can be served within the time that a request may wait, except in the quickest lanes.
const WAITING_PER_THREAD: usize = 64;

/// What all requests share. Only the matches outlive a request in any way that a reply could show.
struct AppState {
    pub hosting: Arc<Hosting>,
    pub pool: Pool,
    pub searches: SingleFlight<SearchKey, Result<Bytes, ApiError>>,
    /// For bodies being read or worked on.
    pub uploads: MemoryQuota,
    /// For replies being sent.
    pub replies: MemoryQuota,
    pub knowledge: Knowledge,
    pub max_search_time: Duration,
    pub client_timeout: Duration,
    pub trusted_proxies: Vec<IpNet>,
    pub metrics: Option<Arc<Metrics>>,
    pub stopping: CancellationToken,
}

impl AppState {
    fn new(settings: &Settings, stopping: CancellationToken) -> Self {
        let knowledge = open_tables(settings.tables.clone());
        let hosting = Hosting::new(
            Store::new(settings.matches.database.clone())
                .with_recording(settings.matches.recording()),
            &settings.matches,
            settings.search_threads,
            knowledge.clone(),
            stopping.clone(),
        );
        Self {
            pool: Pool::new(
                settings.search_threads,
                WAITING_PER_THREAD,
                stopping.clone(),
            ),
            searches: SingleFlight::new(),
            uploads: MemoryQuota::default(),
            replies: MemoryQuota::default(),
            knowledge,
            max_search_time: settings.max_search_time,
            client_timeout: settings.client_timeout,
            trusted_proxies: settings.trusted_proxies.clone(),
            metrics: settings
                .has_metrics
                .then(|| Arc::new(Metrics::new(&hosting))),
            hosting,
            stopping,
        }
    }
}

/// No lock here is held across code that can leave its data half changed, so poisoning means nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads every variant's tables now, so that no request waits for them.
fn open_tables(folder: Option<TableFolder>) -> Knowledge {
    let Some(folder) = folder else {
        return Knowledge::default();
    };
    let knowledge =
        folder.into_knowledge(|error| tracing::warn!(%error, "an endgame table is left unused"));
    for &variant in Variant::ALL {
        let pieces = knowledge.exact_pieces(variant);
        if pieces > Knowledge::default().exact_pieces(variant) {
            tracing::info!(variant = variant.id(), pieces, "opened endgame tables");
        }
    }
    knowledge
}

/// Serves until the process is told to stop.
pub(crate) fn serve(settings: &Settings) -> Result<(), String> {
    let log = Log::start(settings.log_format, settings.log_level);
    let stopping = CancellationToken::new();
    // Many systems allow only 1,024 unless they are asked. If they refuse, accepting pauses at their limit.
    let wanted = u64::from(settings.max_connections) + u64::from(settings.matches.max_streams);
    let _ = rlimit::increase_nofile_limit(wanted + MAX_OPEN_TABLES + SPARE_DESCRIPTORS);
    let state = Arc::new(AppState::new(settings, stopping.clone()));
    // On one core there is nobody to share work with, and the simpler scheduler is faster.
    let mut builder = if cores() == 1 {
        Builder::new_current_thread()
    } else {
        Builder::new_multi_thread()
    };
    let runtime = builder
        .enable_all()
        // A few more than the pool uses, so that a search never queues behind a thread that is just finishing.
        .max_blocking_threads(state.pool.threads() + state.hosting.bot_threads() + 2)
        .build()
        .map_err(|error| format!("cannot start threads: {error}"))?;
    let router = routes::router(state.clone());
    let app = layers::app(router, &settings.allowed_origins, state.metrics.clone());
    runtime.spawn(log.report_dropped_lines());
    let outcome = runtime.block_on(listener::serve(
        settings,
        app,
        stopping,
        state.hosting.clone().run(),
    ));
    // The state moves into the runtime, because sqlx panics if a connection is dropped outside one.
    runtime.block_on(async move { state.hosting.close().await });
    runtime.shutdown_timeout(Duration::from_millis(500));
    log.finish();
    outcome
}
