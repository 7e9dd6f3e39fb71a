//! Where and how to connect to PostgreSQL.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::parameters;
use super::url::Parameters;

const DEFAULT_CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// PostgreSQL cuts a longer name short.
const MAX_NAME_BYTES: usize = 63;

#[derive(Clone)]
pub struct Target {
    /// One for each host, in the order to prefer them.
    pub(super) servers: Vec<PgConnectOptions>,
    pub(super) connect_timeout: Duration,
    /// A checked name, which needs no escaping.
    pub(super) schema: Option<String>,
    /// The file that holds the only authorities to trust, if there is one.
    pub root_certificate: Option<PathBuf>,
    /// The names of parameters that libpq does not have, such as those that some hosts add for other drivers.
    pub ignored: Vec<String>,
}

impl Target {
    /// `address` is what follows `postgres://`, and `variable` reads the environment. An error quotes no secret.
    pub fn read(
        address: &str,
        schema: Option<&str>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, String> {
        let mut parameters = parameters::read(address, variable)?;
        let tls = Tls::take(&mut parameters)?;
        let connect_timeout = match parameters
            .remove("connect_timeout")
            .map(|text| text.parse())
        {
            None | Some(Ok(..=0_i32)) => DEFAULT_CONNECT_TIMEOUT,
            Some(Ok(seconds)) => Duration::from_secs(seconds as u64),
            Some(Err(_)) => return Err("connect_timeout is a number of seconds".into()),
        };
        let hosts = take_hosts(&mut parameters)?;
        let login = take_login(&mut parameters);
        // A mistyped parameter for TLS must not leave the connection open to anyone.
        if let Some(key) = parameters
            .keys()
            .find(|key| key.to_lowercase().contains("ssl"))
        {
            return Err(format!("there is no parameter {key}"));
        }
        let servers = hosts
            .iter()
            .map(|host| Ok(tls.apply(options(host.iter().chain(&login))?)));
        Ok(Self {
            servers: servers.collect::<Result<_, String>>()?,
            connect_timeout,
            schema: schema.map(checked_schema).transpose()?,
            root_certificate: tls.root_file().map(Path::to_owned),
            ignored: parameters.into_keys().collect(),
        })
    }
}

/// With no user or password.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hosts: Vec<String> = self.servers.iter().map(host_and_port).collect();
        let database = self.servers[0].get_database().unwrap_or_default();
        write!(f, "postgres://{}/{database}", hosts.join(","))
    }
}

pub(super) fn host_and_port(server: &PgConnectOptions) -> String {
    match server.get_socket() {
        Some(folder) => format!("{}:{}", folder.display(), server.get_port()),
        None => format!("{}:{}", server.get_host(), server.get_port()),
    }
}

fn checked_schema(name: &str) -> Result<String, String> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_';
    if (1..=MAX_NAME_BYTES).contains(&name.len()) && name.bytes().all(is_plain) {
        Ok(name.to_owned())
    } else {
        Err("a schema's name may have only lower-case letters, digits and _".into())
    }
}

/// The `host`, `hostaddr` and `port` of each server. One port may serve for all the hosts.
fn take_hosts(parameters: &mut Parameters) -> Result<Vec<Parameters>, String> {
    let lists = ["host", "hostaddr", "port"].map(|key| (key, parameters.remove(key)));
    let count_of = |list: &Option<String>| list.as_ref().map_or(1, |list| list.split(',').count());
    let count = count_of(&lists[0].1).max(count_of(&lists[1].1));
    let mut hosts = vec![Parameters::new(); count];
    for (key, list) in lists {
        let Some(list) = list else { continue };
        let items: Vec<&str> = list.split(',').collect();
        if items.len() != count && (key, items.len()) != ("port", 1) {
            return Err(format!(
                "there are {count} hosts, but {key} has {} items",
                items.len()
            ));
        }
        for (host, item) in hosts.iter_mut().zip(items.iter().cycle()) {
            if !item.is_empty() {
                host.insert(key.to_owned(), (*item).to_owned());
            }
        }
    }
    Ok(hosts)
}

/// The parameters that sqlx understands as libpq does.
fn take_login(parameters: &mut Parameters) -> Parameters {
    const KEYS: [&str; 5] = ["application_name", "dbname", "options", "password", "user"];
    let is_for_sqlx = |key: &str| KEYS.contains(&key) || key.starts_with("options[");
    let mut login: Parameters = parameters
        .extract_if(.., |key, _| is_for_sqlx(key))
        .collect();
    // Earlier releases read `+` as a space. PostgreSQL would refuse `-c+name=value`, so it can mean nothing else.
    if let Some(options) = login.get_mut("options") {
        *options = options.replace("+-c+", " -c ").replace("-c+", "-c ");
    }
    login
}

/// sqlx looks for a password in `~/.pgpass` only when it reads a URL, so it is given a plain one.
fn options<'a>(
    parameters: impl Iterator<Item = (&'a String, &'a String)>,
) -> Result<PgConnectOptions, String> {
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(parameters)
        .finish();
    let options: PgConnectOptions = format!("postgres://?{query}").parse().or(Err(
        "port is not a number, or hostaddr is not an IP address",
    ))?;
    // PgBouncer refuses `extra_float_digits`, and no column here needs it.
    Ok(options.extra_float_digits(None).disable_statement_logging())
}

struct Tls {
    mode: PgSslMode,
    roots: Roots,
    client_certificate: Option<String>,
    client_key: Option<String>,
}

enum Roots {
    Public,
    File(PathBuf),
}

impl Tls {
    fn take(parameters: &mut Parameters) -> Result<Self, String> {
        let (mode, roots) = (
            parameters.remove("sslmode"),
            parameters.remove("sslrootcert"),
        );
        let mode = mode.map(|mode| mode.parse()).transpose().or(Err(
            "sslmode is disable, allow, prefer, require, verify-ca or verify-full",
        ))?;
        let (mode, roots) = match (mode, roots.as_deref()) {
            (None | Some(PgSslMode::VerifyFull), Some("system")) => {
                (PgSslMode::VerifyFull, Roots::Public)
            }
            (_, Some("system")) => {
                return Err("sslrootcert=system needs sslmode=verify-full".into());
            }
            // With a root certificate, libpq verifies in this mode too.
            (Some(PgSslMode::Require), Some(file)) => {
                (PgSslMode::VerifyCa, Roots::File(file.into()))
            }
            (mode, Some(file)) => (mode.unwrap_or_default(), Roots::File(file.into())),
            (mode, None) => (mode.unwrap_or_default(), Roots::Public),
        };
        Ok(Self {
            // libpq's `allow` tries TLS if the server insists on it, but sqlx's never does.
            mode: if matches!(mode, PgSslMode::Allow) {
                PgSslMode::Prefer
            } else {
                mode
            },
            roots,
            client_certificate: parameters.remove("sslcert"),
            client_key: parameters.remove("sslkey"),
        })
    }

    fn root_file(&self) -> Option<&Path> {
        match &self.roots {
            Roots::File(file) => Some(file),
            Roots::Public => None,
        }
    }

    fn apply(&self, mut options: PgConnectOptions) -> PgConnectOptions {
        // libpq uses no TLS on a Unix socket, whatever the mode.
        if options.get_socket().is_some() || options.get_host().starts_with('/') {
            return options.ssl_mode(PgSslMode::Disable);
        }
        if let Some(file) = &self.client_certificate {
            options = options.ssl_client_cert(file);
        }
        if let Some(file) = &self.client_key {
            options = options.ssl_client_key(file);
        }
        match self.root_file() {
            Some(file) => options.ssl_root_cert(file),
            None => options.ssl_root_cert_from_pem(bundled_roots()),
        }
        .ssl_mode(self.mode)
    }
}

/// Mozilla's authorities, as PEM. They are trusted beside the system's, because the container image has none.
fn bundled_roots() -> Vec<u8> {
    let pem = |der| {
        let base64 = STANDARD.encode(der);
        format!("-----BEGIN CERTIFICATE-----\n{base64}\n-----END CERTIFICATE-----\n").into_bytes()
    };
    webpki_root_certs::TLS_SERVER_ROOT_CERTS
        .iter()
        .flat_map(pem)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(address: &str, environment: &[(&str, &str)]) -> Result<Target, String> {
        let variable = |name: &str| {
            let found = environment.iter().find(|&&(key, _)| key == name);
            found.map(|&(_, value)| value.to_owned())
        };
        Target::read(address, None, variable)
    }

    #[test]
    fn tls_is_as_strict_as_in_psql() {
        for (query, environment, mode) in [
            ("", [].as_slice(), "Prefer"),
            ("ssl=true", &[], "Require"),
            ("ssl=true&sslmode=verify-full", &[], "VerifyFull"),
            ("requiressl=1", &[("PGSSLMODE", "disable")], "Require"),
            ("", &[("PGREQUIRESSL", "1")], "Require"),
            ("sslmode=require&sslrootcert=ca.pem", &[], "VerifyCa"),
            (
                "sslmode=require",
                &[("PGSSLROOTCERT", "ca.pem")],
                "VerifyCa",
            ),
            ("sslrootcert=system", &[], "VerifyFull"),
            (
                "ssl-mode=verify-full&channel_binding=prefer",
                &[],
                "VerifyFull",
            ),
            ("sslmode=require&host=/cloudsql/a:b:c", &[], "Disable"),
        ] {
            let target = read(&format!("db/games?{query}"), environment).unwrap();
            assert_eq!(
                format!("{:?}", target.servers[0].get_ssl_mode()),
                mode,
                "{query}"
            );
        }
    }

    #[test]
    fn what_cannot_be_honoured_is_refused_by_name_and_with_no_secret() {
        for (query, environment, named) in [
            ("channel_binding=require", [].as_slice(), "channel_binding"),
            ("", &[("PGCHANNELBINDING", "require")], "channel_binding"),
            ("sslpassword=hunter2", &[], "sslpassword"),
            ("sslrootcert=system&sslmode=require", &[], "verify-full"),
            ("sslmod=require", &[], "sslmod"),
            ("", &[("PGSSLMODE", "required")], "sslmode"),
            ("target_session_attrs=standby", &[], "target_session_attrs"),
            ("host=a,b&port=1,2,3", &[], "port"),
            ("port=hunter2", &[], "port"),
        ] {
            let error = read(&format!("ana:hunter2@db?{query}"), environment)
                .err()
                .unwrap();
            assert!(
                error.contains(named) && !error.contains("hunter2"),
                "{error}"
            );
        }
    }

    #[test]
    fn hosts_and_sockets_are_all_kept() {
        for (address, shown) in [
            ("a:1,b:2/db", "postgres://a:1,b:2/db"),
            ("/db?host=a,b&port=7", "postgres://a:7,b:7/db"),
            ("ana:pw@/db?host=/socket&port=5", "postgres:///socket:5/db"),
        ] {
            assert_eq!(read(address, &[]).unwrap().to_string(), shown);
        }
        assert_eq!(
            read("db?pgbouncer=true&keepalives=1", &[]).unwrap().ignored,
            ["pgbouncer"]
        );
    }
}
