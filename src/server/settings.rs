//! The command line and its environment variables.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZero;
use std::path::PathBuf;

use axum::http::HeaderValue;
use axum::http::uri::Authority;
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use clap::{
    Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser,
};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

use crate::ops::MAX_TIME_MS;

/// The items of one flag, which may itself be repeated.
type List<T> = Vec<T>;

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
    #[arg(
        long,
        env = "TABLERO_ALLOWED_ORIGINS",
        value_name = "ORIGINS",
        default_value = "*"
    )]
    #[arg(value_parser = origins)]
    allowed_origins: Vec<List<HeaderValue>>,

    /// The proxies whose X-Forwarded-For names the client: addresses or CIDR ranges, with commas between them
    #[arg(long, env = "TABLERO_TRUSTED_PROXIES", value_name = "CIDRS", value_parser = networks)]
    trusted_proxies: Vec<List<IpNet>>,

    /// How many searches of like length may run at once [default: one for each core]
    #[arg(long, env = "TABLERO_SEARCH_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    search_threads: Option<u16>,

    /// The highest time_ms that a request may ask for
    #[arg(long, env = "TABLERO_MAX_TIME_MS", value_name = "MS", default_value_t = MAX_TIME_MS)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_TIME_MS))]
    pub max_time_ms: u64,

    /// How many connections may be open. Further ones wait, and idle ones make way for them
    #[arg(
        long,
        env = "TABLERO_MAX_CONNECTIONS",
        value_name = "N",
        default_value_t = 1000
    )]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_connections: u32,

    /// How long a client may stay idle, or take to send headers, send a body or read a reply
    #[arg(
        long,
        env = "TABLERO_CLIENT_TIMEOUT_MS",
        value_name = "MS",
        default_value_t = 10_000
    )]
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
    #[arg(long, env = "TABLERO_LOG_LEVEL", value_name = "LEVEL", value_parser = level)]
    pub log_level: Option<LevelFilter>,

    /// Turn /metrics off
    #[arg(long, env = "TABLERO_NO_METRICS", value_parser = BoolishValueParser::new())]
    pub no_metrics: bool,

    #[command(flatten, next_help_heading = "Hosted matches")]
    pub matches: MatchSettings,
}

#[derive(Args)]
pub(super) struct MatchSettings {
    /// Where matches are kept: sqlite:PATH, or postgres://… for any number of replicas [default: an SQLite file in the user's data folder]
    #[arg(
        long,
        env = "TABLERO_DATABASE",
        value_name = "URL",
        hide_env_values = true,
        global = true
    )]
    pub database: Option<String>,

    /// How many days after its last action a match is deleted
    #[arg(
        long,
        env = "TABLERO_MATCH_DAYS",
        value_name = "N",
        default_value_t = 30
    )]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    pub match_days: u32,

    /// How many matches may be stored. Past it, none can be created
    #[arg(
        long,
        env = "TABLERO_MAX_MATCHES",
        value_name = "N",
        default_value_t = 100_000
    )]
    pub max_matches: u32,

    /// Creations and wrong invites for one address. 0 turns off every limit on an address
    #[arg(
        long,
        env = "TABLERO_MATCHES_PER_MINUTE",
        value_name = "N",
        default_value_t = 60
    )]
    pub matches_per_minute: u32,

    /// How many streams and waiting requests may be open, besides --max-connections
    #[arg(
        long,
        env = "TABLERO_MAX_STREAMS",
        value_name = "N",
        default_value_t = 10_000
    )]
    pub max_streams: u32,

    /// A key that creating a match needs as its bearer token
    #[arg(
        long,
        env = "TABLERO_MATCH_KEY",
        value_name = "KEY",
        hide_env_values = true
    )]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub match_key: Option<String>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Exit with 0 if the server at the listening address is healthy
    Health,
    /// Print the OpenAPI document as YAML
    Openapi,
    /// Copy the SQLite database of matches to a new file. A server may be using it
    Backup {
        /// The file to make
        file: PathBuf,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

impl Settings {
    /// Reads the command line and the environment, or exits with a message.
    pub fn read() -> Self {
        let arguments = Self::command()
            .mut_args(without_blank_variable)
            .get_matches();
        Self::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit())
    }

    pub fn address(&self) -> SocketAddr {
        self.listen
            .or(self.port.map(on_all_interfaces))
            .unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into())
    }

    pub fn allowed_origins(&self) -> Vec<HeaderValue> {
        self.allowed_origins.concat()
    }

    pub fn trusted_proxies(&self) -> Vec<IpNet> {
        self.trusted_proxies.concat()
    }

    pub fn search_threads(&self) -> usize {
        self.search_threads.map_or_else(cores, usize::from)
    }
}

/// Compose files and hosting platforms set a variable to nothing to mean that it is not set.
fn without_blank_variable(argument: Arg) -> Arg {
    let value = argument.get_env().and_then(|name| std::env::var(name).ok());
    if value.is_some_and(|value| value.trim().is_empty()) {
        argument.env(None)
    } else {
        argument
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
    let bare_port = text
        .strip_prefix(':')
        .unwrap_or(text)
        .parse()
        .ok()
        .map(on_all_interfaces);
    bare_port
        .or_else(resolved)
        .ok_or("expected HOST:PORT, such as 127.0.0.1:7100, or a bare PORT")
}

/// The parser of tracing would read nothing at all as `error`.
fn level(text: &str) -> Result<LevelFilter, &'static str> {
    match text.trim().parse() {
        Ok(level) if !text.trim().is_empty() => Ok(level),
        _ => Err("expected trace, debug, info, warn, error or off"),
    }
}

/// The items between commas. Blank ones, as after a last comma, are no items.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

fn networks(text: &str) -> Result<List<IpNet>, &'static str> {
    let network = |item: &str| {
        item.parse()
            .or_else(|_| item.parse::<IpAddr>().map(IpNet::from))
    };
    items(text)
        .map(network)
        .collect::<Result<_, _>>()
        .or(Err("expected addresses, or ranges such as 10.0.0.0/8"))
}

fn origins(text: &str) -> Result<List<HeaderValue>, &'static str> {
    items(text).map(origin).collect()
}

/// A browser sends its origin in lower case, with no path and no default port, and it is compared byte for byte.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    const EXPECTED: &str = "expected *, or a scheme and a host such as https://games.example.com";
    if text == "*" {
        return Ok(HeaderValue::from_static("*"));
    }
    if !text.is_ascii() {
        return Err("browsers send a host in its ASCII form, such as xn--espaa-rta.example");
    }
    let text = text.trim_end_matches('/').to_ascii_lowercase();
    let (scheme, authority) = text.split_once("://").ok_or(EXPECTED)?;
    if authority.contains(['*', '@']) {
        return Err(EXPECTED);
    }
    let authority: Authority = authority.parse().or(Err(EXPECTED))?;
    let host = authority.host();
    let origin = match (scheme, authority.port_u16()) {
        (_, None) if authority.as_str() != host => return Err(EXPECTED),
        (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
        (_, Some(port)) => format!("{scheme}://{host}:{port}"),
    };
    HeaderValue::try_from(origin).or(Err(EXPECTED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_port_means_all_interfaces() {
        for (text, wanted) in [
            ("8080", "0.0.0.0:8080"),
            (":80", "0.0.0.0:80"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(address(text).unwrap().to_string(), wanted);
        }
        assert!(address("99999").is_err());
    }

    #[test]
    fn origins_are_written_as_browsers_send_them() {
        let given = " https://Games.Example.com/ ,https://a.example:443,, http://a.example:80/,http://a.example:443,http://[::1]:080,capacitor://localhost,";
        let sent = [
            "https://games.example.com",
            "https://a.example",
            "http://a.example",
            "http://a.example:443",
            "http://[::1]",
            "capacitor://localhost",
        ];
        assert_eq!(origins(given).unwrap(), sent);
        for never_sent in [
            "a.example",
            "https://*.example",
            "https://a.example/app",
            "https://a.example?x",
            "https://me@a.example",
            "https://a.example:99999",
            "https://españa.example",
        ] {
            assert!(origins(never_sent).is_err(), "{never_sent}");
        }
    }
}
