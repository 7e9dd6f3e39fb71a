//! `tablero` with no subcommand: the server, and its flags.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use axum::http::HeaderValue;
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser, PossibleValue};
use clap::{Args, ValueEnum, value_parser};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

use super::Failure;
use super::database::Database;
use super::table_flag::TableFlag;
use super::values::{self, List, on_all_interfaces};
use crate::engine::cores;
use crate::ops::{MAX_TIME_MS, RAISED_MAX_TIME_MS};
use crate::server::{self, LogFormat, MatchSettings, Settings, Webhook};
use crate::store::Location;

const DEFAULT_PORT: u16 = 7100;

#[derive(Args)]
pub(super) struct Serve {
    #[command(flatten, next_help_heading = "Network")]
    network: Network,

    #[command(flatten, next_help_heading = "Limits")]
    limits: Limits,

    #[command(flatten, next_help_heading = "Draughts engine")]
    pub tables: TableFlag,

    #[command(flatten, next_help_heading = "Logs and metrics")]
    monitoring: Monitoring,

    #[command(flatten, next_help_heading = "Hosted matches")]
    matches: Matches,
}

#[derive(Args)]
struct Network {
    /// Where to listen: HOST:PORT, or a bare PORT for all interfaces [default: 127.0.0.1:7100]
    #[arg(long, env = "TABLERO_LISTEN", value_name = "ADDR", global = true)]
    #[arg(value_parser = values::address)]
    listen: Option<SocketAddr>,

    /// A port on all interfaces, as hosting platforms set it. It is used if --listen is not set
    #[arg(long, env = "PORT", global = true)]
    port: Option<u16>,

    /// The origins that browsers may call from, with commas between them
    #[arg(long, env = "TABLERO_ALLOWED_ORIGINS", value_name = "ORIGINS")]
    #[arg(default_value = "*", value_parser = values::origins)]
    allowed_origins: Vec<List<HeaderValue>>,

    /// The proxies whose X-Forwarded-For names the client: addresses or CIDR ranges, with commas between them
    #[arg(long, env = "TABLERO_TRUSTED_PROXIES", value_name = "CIDRS")]
    #[arg(value_parser = values::networks)]
    trusted_proxies: Vec<List<IpNet>>,
}

#[derive(Args)]
struct Limits {
    /// How many searches of similar length may run at once [default: one for each core]
    #[arg(long, env = "TABLERO_SEARCH_THREADS", value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    search_threads: Option<u16>,

    /// The highest time_ms that a request may ask for. It may be raised to an hour
    #[arg(long, env = "TABLERO_MAX_TIME_MS", value_name = "MS")]
    #[arg(default_value_t = MAX_TIME_MS, value_parser = value_parser!(u64).range(1..=RAISED_MAX_TIME_MS))]
    max_time_ms: u64,

    /// How many connections may be open. Further ones wait, and idle ones are closed to make room
    #[arg(long, env = "TABLERO_MAX_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    max_connections: u32,

    /// How long a client may stay idle, or take to send headers, send a body or read a reply
    #[arg(long, env = "TABLERO_CLIENT_TIMEOUT_MS", value_name = "MS")]
    #[arg(default_value_t = 10_000, value_parser = value_parser!(u64).range(10..=3_600_000))]
    client_timeout_ms: u64,
}

#[derive(Args)]
struct Monitoring {
    /// How log lines are written
    #[arg(long, env = "TABLERO_LOG_FORMAT", value_name = "FORMAT")]
    #[arg(default_value = "text", ignore_case = true)]
    log_format: LogFormat,

    /// The least severe lines to log: info (every request), warn, error or off [default: RUST_LOG, or info]
    #[arg(long, env = "TABLERO_LOG_LEVEL", value_name = "LEVEL")]
    #[arg(value_parser = values::level)]
    log_level: Option<LevelFilter>,

    /// Turn /metrics off
    #[arg(long, env = "TABLERO_NO_METRICS", value_parser = BoolishValueParser::new())]
    no_metrics: bool,
}

#[derive(Args)]
struct Matches {
    #[command(flatten)]
    database: Database,

    /// How many days after its last action a match is deleted
    #[arg(long, env = "TABLERO_MATCH_DAYS", value_name = "N")]
    #[arg(default_value_t = 30, value_parser = value_parser!(u32).range(1..=100_000))]
    match_days: u32,

    /// How many matches may be stored. At this limit, no more can be created
    #[arg(long, env = "TABLERO_MAX_MATCHES", value_name = "N")]
    #[arg(default_value_t = 100_000)]
    max_matches: u32,

    /// How many creations and wrong invites one address may send in a minute. 0 turns off every limit on an address
    #[arg(long, env = "TABLERO_MATCHES_PER_MINUTE", value_name = "N")]
    #[arg(default_value_t = 60)]
    matches_per_minute: u32,

    /// How many streams and waiting requests may be open, in addition to --max-connections
    #[arg(long, env = "TABLERO_MAX_STREAMS", value_name = "N")]
    #[arg(default_value_t = 10_000)]
    max_streams: u32,

    /// If set, a client must send this key as its bearer token to create a match
    #[arg(long, env = "TABLERO_MATCH_KEY", value_name = "KEY")]
    #[arg(hide_env_values = true, value_parser = NonEmptyStringValueParser::new())]
    match_key: Option<String>,

    /// The keys of the service routes, each of at least 22 characters, with commas between them
    #[arg(
        long,
        env = "TABLERO_SERVICE_KEY",
        value_name = "KEYS",
        hide_env_values = true
    )]
    service_key: Vec<String>,

    /// The address that each event of a match is posted to
    #[arg(long, env = "TABLERO_WEBHOOK_URL", value_name = "URL")]
    #[arg(hide_env_values = true, requires = "webhook_secret")]
    webhook_url: Option<String>,

    /// The secret that webhooks are signed with: whsec_, and then random bytes in base64
    #[arg(long, env = "TABLERO_WEBHOOK_SECRET", value_name = "SECRET")]
    #[arg(hide_env_values = true, requires = "webhook_url")]
    webhook_secret: Option<String>,
}

impl ValueEnum for LogFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Text, Self::Json]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Text => "text",
            Self::Json => "json",
        }))
    }
}

impl Serve {
    pub fn address(&self) -> SocketAddr {
        self.network
            .listen
            .or(self.network.port.map(on_all_interfaces))
            .unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into())
    }

    pub fn database(&self) -> Result<Location, Failure> {
        self.matches.database.location()
    }

    /// Serves until the process is told to stop.
    pub fn run(self) -> Result<(), Failure> {
        let webhook = self
            .matches
            .webhook_url
            .as_deref()
            .zip(self.matches.webhook_secret.as_deref());
        let webhook = webhook
            .map(|(url, secret)| Webhook::new(url, secret))
            .transpose()
            .map_err(Failure::WrongCall)?;
        let settings = Settings {
            address: self.address(),
            allowed_origins: self.network.allowed_origins.concat(),
            trusted_proxies: self.network.trusted_proxies.concat(),
            search_threads: self.limits.search_threads.map_or_else(cores, usize::from),
            max_search_time: Duration::from_millis(self.limits.max_time_ms),
            tables: self.tables.folder().ok(),
            max_connections: self.limits.max_connections,
            client_timeout: Duration::from_millis(self.limits.client_timeout_ms),
            log_format: self.monitoring.log_format,
            log_level: self.monitoring.log_level,
            has_metrics: !self.monitoring.no_metrics,
            matches: MatchSettings {
                database: self.database()?,
                lifetime: Duration::from_hours(24 * u64::from(self.matches.match_days)),
                max_matches: self.matches.max_matches,
                matches_per_minute: self.matches.matches_per_minute,
                max_streams: self.matches.max_streams,
                match_key: self.matches.match_key,
                webhook,
                service_keys: values::service_keys(&self.matches.service_key)
                    .map_err(Failure::WrongCall)?,
            },
        };
        server::serve(&settings).map_err(Failure::Failed)
    }
}
