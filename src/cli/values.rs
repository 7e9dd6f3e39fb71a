//! Parsers for the values of flags.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use axum::http::HeaderValue;
use axum::http::uri::Authority;
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

/// The items of one flag, which may itself be repeated.
pub(super) type List<T> = Vec<T>;

pub(super) fn on_all_interfaces(port: u16) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, port).into()
}

pub(super) fn address(text: &str) -> Result<SocketAddr, &'static str> {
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
pub(super) fn level(text: &str) -> Result<LevelFilter, &'static str> {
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

pub(super) fn networks(text: &str) -> Result<List<IpNet>, &'static str> {
    let network = |item: &str| {
        item.parse()
            .or_else(|_| item.parse::<IpAddr>().map(IpNet::from))
    };
    items(text)
        .map(network)
        .collect::<Result<_, _>>()
        .or(Err("expected addresses, or ranges such as 10.0.0.0/8"))
}

/// This is not one of clap's parsers, because clap would print a value that it refuses.
pub(super) fn service_keys(values: &[String]) -> Result<Vec<String>, String> {
    const MIN_CHARS: usize = 22;
    let keys: Vec<String> = values
        .iter()
        .flat_map(|value| items(value))
        .map(str::to_owned)
        .collect();
    let is_sound =
        |key: &String| key.len() >= MIN_CHARS && key.bytes().all(|byte| byte.is_ascii_graphic());
    if keys.len() < values.len() || !keys.iter().all(is_sound) {
        return Err(format!(
            "each key of --service-key needs at least {MIN_CHARS} ASCII characters, and no space"
        ));
    }
    Ok(keys)
}

pub(super) fn origins(text: &str) -> Result<List<HeaderValue>, &'static str> {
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
