//! The connection parameters that `psql` would use, and the refusal of those that Tablero cannot honour.

use std::path::PathBuf;

use super::url::{self, Parameters};

/// Parameters that the environment gives if the URL does not. sqlx itself reads the variables for the user, the
/// password, the database, the application's name and `options`.
const VARIABLES: [(&str, &str); 18] = [
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("sslmode", "PGSSLMODE"),
    ("requiressl", "PGREQUIRESSL"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("gssencmode", "PGGSSENCMODE"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("service", "PGSERVICE"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
];

/// Files in `~/.postgresql` that libpq uses if they exist.
const DEFAULT_FILES: [(&str, &str); 4] = [
    ("sslrootcert", "root.crt"),
    ("sslcrl", "root.crl"),
    ("sslcert", "postgresql.crt"),
    ("sslkey", "postgresql.key"),
];

/// sqlx's own spellings, which earlier releases accepted.
const ALIASES: [(&str, &str); 5] = [
    ("ssl-mode", "sslmode"),
    ("ssl-root-cert", "sslrootcert"),
    ("ssl-ca", "sslrootcert"),
    ("ssl-cert", "sslcert"),
    ("ssl-key", "sslkey"),
];

/// Parameters that Tablero does not implement: the values that ask for nothing, and what to do about any other.
const UNSUPPORTED: [(&str, &[&str], &str); 17] = [
    (
        "channel_binding",
        &["disable", "prefer"],
        "use sslmode=verify-full, which also proves who the server is",
    ),
    ("gssencmode", &["disable", "prefer"], "use TLS"),
    ("passfile", &[], "name the file in PGPASSFILE"),
    ("replication", &["0", "false", "no", "off"], "remove it"),
    (
        "require_auth",
        &[],
        "use sslmode=verify-full, which also proves who the server is",
    ),
    ("requirepeer", &[], "protect the socket's folder instead"),
    ("service", &[], "write the service's settings in the URL"),
    ("ssl_max_protocol_version", &["TLSv1.3"], "remove it"),
    (
        "ssl_min_protocol_version",
        &["TLSv1", "TLSv1.1", "TLSv1.2"],
        "set it on the server",
    ),
    ("sslcertmode", &["allow"], "remove it"),
    ("sslcompression", &["0", "1"], "remove it"),
    ("sslcrl", &[], "revocation lists are not checked"),
    ("sslcrldir", &[], "revocation lists are not checked"),
    ("sslnegotiation", &["postgres"], "remove it"),
    (
        "sslpassword",
        &[],
        "give sslkey a key that is not encrypted",
    ),
    ("sslsni", &["1"], "remove it"),
    (
        "target_session_attrs",
        &["any", "primary", "read-write"],
        "Tablero must write to its database",
    ),
];

/// Parameters that change nothing here. Tablero always uses UTF-8, finds dead connections by itself, and takes the
/// first host that can be written.
const WITHOUT_EFFECT: [&str; 10] = [
    "client_encoding",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "krbsrvname",
    "load_balance_hosts",
    "statement-cache-capacity",
    "tcp_user_timeout",
];

/// The parameters that still need a meaning. `variable` reads the environment.
pub fn read(
    address: &str,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Parameters, String> {
    let mut parameters = url::parse(address)?;
    for (alias, key) in ALIASES {
        if let Some(value) = parameters.remove(alias) {
            parameters.insert(key.to_owned(), value);
        }
    }
    // libpq reads JDBC's spelling as `sslmode=require`.
    match parameters.remove("ssl").as_deref() {
        None => {}
        Some("true")
            if parameters
                .get("sslmode")
                .is_some_and(|mode| mode.starts_with("verify")) => {}
        Some("true") => drop(parameters.insert("sslmode".into(), "require".into())),
        Some(_) => return Err("ssl may only be true; use sslmode".into()),
    }
    // The URL's own `requiressl` is read first, so that it overrides `PGSSLMODE`.
    apply_requiressl(&mut parameters);
    add_defaults(&mut parameters, variable);
    apply_requiressl(&mut parameters);
    parameters.remove("requiressl");

    parameters.retain(|key, value| !value.is_empty() && !WITHOUT_EFFECT.contains(&key.as_str()));
    for (key, harmless, advice) in UNSUPPORTED {
        if parameters
            .remove(key)
            .is_some_and(|value| !harmless.contains(&value.as_str()))
        {
            return Err(format!("Tablero cannot honour the setting {key}; {advice}"));
        }
    }
    Ok(parameters)
}

/// `requiressl=1` is the old spelling of `sslmode=require`.
fn apply_requiressl(parameters: &mut Parameters) {
    if parameters
        .get("requiressl")
        .is_some_and(|value| value == "1")
    {
        parameters
            .entry("sslmode".into())
            .or_insert("require".into());
    }
}

fn add_defaults(parameters: &mut Parameters, variable: impl Fn(&str) -> Option<String>) {
    for (key, name) in VARIABLES {
        if let Some(value) = variable(name) {
            parameters.entry(key.to_owned()).or_insert(value);
        }
    }
    let folder = if cfg!(windows) {
        variable("APPDATA").map(|data| PathBuf::from(data).join("postgresql"))
    } else {
        variable("HOME").map(|home| PathBuf::from(home).join(".postgresql"))
    };
    for (key, name) in DEFAULT_FILES {
        if let Some(file) = folder.as_ref().map(|folder| folder.join(name))
            && file.exists()
        {
            parameters
                .entry(key.to_owned())
                .or_insert(file.display().to_string());
        }
    }
}
