//! Reads a PostgreSQL URL as libpq does, which is how `psql` reads it.
//!
//! A general URL parser does not accept all that libpq does: several hosts, or a user with no host.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

/// The URL's parameters by their libpq keywords. `host` and `port` are lists, with commas between the items.
pub type Parameters = BTreeMap<String, String>;

/// `address` is what follows `postgres://`. An error quotes none of it, as it may hold a password.
pub fn parse(address: &str) -> Result<Parameters, &'static str> {
    let (credentials, rest) = split_credentials(address);
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (servers, database) = rest.split_once('/').unwrap_or((rest, ""));
    let servers: Result<Vec<_>, _> = servers.split(',').map(split_port).collect();
    let (hosts, ports): (Vec<_>, Vec<_>) = servers?.into_iter().unzip();

    let mut parameters = Parameters::new();
    for (key, value) in [
        ("user", user),
        ("password", password),
        ("host", &hosts.join(",")),
        ("port", &ports.join(",")),
        ("dbname", database),
    ] {
        if !value.is_empty() {
            parameters.insert(key.to_owned(), decode(value)?);
        }
    }
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (key, value) = pair
            .split_once('=')
            .ok_or("a parameter has no = and value")?;
        parameters.insert(decode(key)?, decode(value)?);
    }
    Ok(parameters)
}

/// A password may hold `?`, and also `@` if the last one ends it.
fn split_credentials(address: &str) -> (&str, &str) {
    let before_path = address.split('/').next().unwrap_or_default();
    let Some(first) = before_path.find('@') else {
        return ("", address);
    };
    let before_query = before_path[first..].split('?').next().unwrap_or_default();
    let last = first + before_query.rfind('@').unwrap_or(0);
    (&address[..last], &address[last + 1..])
}

fn split_port(server: &str) -> Result<(&str, &str), &'static str> {
    let Some(ipv6) = server.strip_prefix('[') else {
        return Ok(server.split_once(':').unwrap_or((server, "")));
    };
    let (host, after) = ipv6
        .split_once(']')
        .ok_or("an IPv6 address has no closing ]")?;
    match after.strip_prefix(':') {
        Some(port) => Ok((host, port)),
        None if after.is_empty() => Ok((host, "")),
        None => Err("only a port may follow an IPv6 address"),
    }
}

/// Unlike in a web form, `+` is not a space.
fn decode(text: &str) -> Result<String, &'static str> {
    match percent_decode_str(text).decode_utf8() {
        Ok(decoded) if !decoded.contains('\0') => Ok(decoded.into_owned()),
        _ => Err("a % code is not UTF-8 text"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_are_split_as_libpq_splits_them() {
        for (address, wanted) in [
            ("", ""),
            (
                "ana:pw@/db?host=/run/sql:1",
                "dbname=db host=/run/sql:1 password=pw user=ana",
            ),
            ("a:1,[::1],b/d%20b", "dbname=d b host=a,::1,b port=1,,"),
            ("%2Fvar%2Frun:6432", "host=/var/run port=6432"),
            (
                "ana:p?#@w@db?x=a+b@c&",
                "host=db password=p?#@w user=ana x=a+b@c",
            ),
            ("a/one?dbname=two&host=b", "dbname=two host=b"),
        ] {
            let pairs = parse(address).unwrap().into_iter();
            let pairs: Vec<String> = pairs.map(|(key, value)| format!("{key}={value}")).collect();
            assert_eq!(pairs.join(" "), wanted);
        }
        for bad in ["[::1", "[::1]x", "db?sslmode", "db/%00", "db/%ff"] {
            assert!(parse(bad).is_err(), "{bad}");
        }
    }
}
