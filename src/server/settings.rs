//! The command line and its environment variables.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZero;

use axum::http::HeaderValue;
use clap::builder::BoolishValueParser;
use clap::{Parser, Subcommand, ValueEnum, value_parser};
use tracing::level_filters::LevelFilter;

use crate::ops::MAX_TIME_MS;

const DEFAULT_PORT: u16 = 7100;

/// A referee and opponent for checkers, the magic train, RoboZZle and Datos Party, over HTTP.
#[derive(Parser)]
#[command(name = "tablero", version)]
pub(super) struct Settings {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Where to listen: HOST:PORT, or a bare PORT for all interfaces [default: 127.0.0.1:7100]
    #[arg(long, env = "TABLERO_LISTEN", value_name = "ADDR", value_parser = address, global = true)]
    listen: Option<SocketAddr>,

    /// Where to listen if --listen is not set, as hosting platforms give it: on all interfaces
    #[arg(long, env = "PORT", global = true)]
    port: Option<u16>,

    /// The origins that browsers may call from, with commas between them
    #[arg(long, env = "TABLERO_ALLOWED_ORIGINS", value_name = "ORIGINS", default_value = "*")]
    #[arg(value_delimiter = ',', value_parser = origin)]
    pub allowed_origins: Vec<HeaderValue>,

    /// How many searches may run at once [default: one for each core]
    #[arg(long, env = "TABLERO_SEARCH_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    search_threads: Option<u16>,

    /// The highest time_ms that a request may ask for
    #[arg(long, env = "TABLERO_MAX_TIME_MS", value_name = "MS", default_value_t = MAX_TIME_MS)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_TIME_MS))]
    pub max_time_ms: u64,

    /// How many connections may be open. Further ones wait
    #[arg(long, env = "TABLERO_MAX_CONNECTIONS", value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_connections: u32,

    /// How long a client may stay idle, or take to send headers, send a body or read a reply
    #[arg(long, env = "TABLERO_CLIENT_TIMEOUT_MS", value_name = "MS", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u64).range(10..=3_600_000))]
    pub client_timeout_ms: u64,

    /// How log lines are written
    #[arg(
        long,
        env = "TABLERO_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    pub log_format: LogFormat,

    /// The least severe lines to log: info (every request), warn, error or off [default: RUST_LOG, or info]
    #[arg(long, env = "TABLERO_LOG_LEVEL", value_name = "LEVEL")]
    pub log_level: Option<LevelFilter>,

    /// Turn /metrics off
    #[arg(long, env = "TABLERO_NO_METRICS", value_parser = BoolishValueParser::new())]
    pub no_metrics: bool,
}

#[derive(Clone, Copy, Subcommand)]
pub(super) enum Command {
    /// Exit with 0 if the server at the listening address is healthy
    Health,
    /// Print the OpenAPI document as YAML
    Openapi,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

impl Settings {
    pub fn address(&self) -> SocketAddr {
        self.listen.or(self.port.map(on_all_interfaces)).unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into())
    }

    pub fn search_threads(&self) -> usize {
        self.search_threads.map_or_else(cores, usize::from)
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

fn on_all_interfaces(port: u16) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, port).into()
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim();
    let resolved = || text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    let bare_port = text.strip_prefix(':').unwrap_or(text).parse().ok().map(on_all_interfaces);
    bare_port.or_else(resolved).ok_or("expected HOST:PORT, such as 127.0.0.1:7100, or a bare PORT")
}

/// A browser sends its origin in lower case and with no path, and it is compared byte for byte.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_origin =
        text.split_once("://").is_some_and(|(_, host)| !host.is_empty() && !host.contains(['/', '*']));
    let value = HeaderValue::from_str(&text).ok().filter(|_| is_origin || text == "*");
    value.ok_or("expected *, or a scheme and a host such as https://games.example.com")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_port_means_all_interfaces() {
        for (text, wanted) in [("8080", "0.0.0.0:8080"), (":80", "0.0.0.0:80"), ("[::1]:9", "[::1]:9")] {
            assert_eq!(address(text).unwrap().to_string(), wanted);
        }
        assert!(address("99999").is_err());
    }

    #[test]
    fn origins_are_written_as_browsers_send_them() {
        assert_eq!(origin(" https://Games.Example.com/ ").unwrap(), "https://games.example.com");
        assert!(origin("games.example.com").is_err());
        assert!(origin("https://*.example.com").is_err());
    }
}
