//! What the operator chooses. `cli` reads it from flags and the environment.

use std::net::SocketAddr;
use std::time::Duration;

use axum::http::HeaderValue;
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

use super::Webhook;
use crate::engine::TableFolder;
use crate::store::{Location, Recording};

pub(crate) struct Settings {
    pub address: SocketAddr,
    pub allowed_origins: Vec<HeaderValue>,
    pub trusted_proxies: Vec<IpNet>,
    /// For each lane of the pool.
    pub search_threads: usize,
    pub max_search_time: Duration,
    pub tables: Option<TableFolder>,
    pub max_connections: u32,
    pub client_timeout: Duration,
    pub log_format: LogFormat,
    /// With none, `RUST_LOG` decides.
    pub log_level: Option<LevelFilter>,
    pub has_metrics: bool,
    pub matches: MatchSettings,
}

pub(crate) struct MatchSettings {
    pub database: Location,
    /// How long after its last action a match is deleted.
    pub lifetime: Duration,
    pub max_matches: u32,
    /// For one address. 0 turns off every limit on an address.
    pub matches_per_minute: u32,
    pub max_streams: u32,
    pub match_key: Option<String>,
    pub service_keys: Vec<String>,
    pub webhook: Option<Webhook>,
}

impl MatchSettings {
    pub(super) fn recording(&self) -> Recording {
        Recording {
            feed: !self.service_keys.is_empty() || self.webhook.is_some(),
            webhook: self.webhook.is_some(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LogFormat {
    Text,
    Json,
}
