//! Which database to use.

use std::fmt;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::postgres::Target;

#[derive(Clone)]
pub enum Location {
    /// The SQLite file in the user's data folder, if the user has one.
    Default(Option<PathBuf>),
    Sqlite(PathBuf),
    Postgres(Target),
}

/// Tablero's folder among the user's data, if the user has a home.
pub fn data_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.data_dir().join("tablero"))
}

impl Location {
    /// Reads the setting. An error does not quote it, as it may hold a password.
    pub fn read(url: Option<&str>, schema: Option<&str>) -> Result<Self, String> {
        let (scheme, rest) = url
            .and_then(|url| url.trim().split_once(':'))
            .unwrap_or_default();
        match (
            scheme.to_ascii_lowercase().as_str(),
            rest.strip_prefix("//"),
        ) {
            ("postgres" | "postgresql", address) => {
                let variable =
                    |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
                let target = Target::read(address.unwrap_or(rest), schema, variable);
                target
                    .map(Self::Postgres)
                    .map_err(|error| format!("--database cannot be used: {error}"))
            }
            _ if schema.is_some() => Err("--database-schema is for PostgreSQL only".into()),
            ("sqlite", path) => {
                let path = path.unwrap_or(rest);
                if path.is_empty() || path.contains('?') || path == ":memory:" {
                    return Err(
                        "--database sqlite:PATH takes the path of a file, and no options".into(),
                    );
                }
                Ok(Self::Sqlite(path.into()))
            }
            _ if url.is_none() => Ok(Self::Default(
                data_folder().map(|folder| folder.join("matches.db")),
            )),
            _ => Err("--database is sqlite:PATH or postgres://USER:PASSWORD@HOST/DATABASE".into()),
        }
    }

    /// Whether it is an SQLite file that is not there.
    pub fn is_missing_file(&self) -> bool {
        self.is_unmade() || matches!(self, Self::Sqlite(path) if !path.exists())
    }

    pub(super) fn is_unmade(&self) -> bool {
        match self {
            Self::Default(path) => !path.as_ref().is_some_and(|path| path.exists()),
            Self::Sqlite(_) | Self::Postgres(_) => false,
        }
    }
}

/// With no user or password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Default(Some(path)) | Self::Sqlite(path) => {
                write!(f, "sqlite:{}", path.display())
            }
            Self::Default(None) => f.write_str("none"),
            Self::Postgres(target) => target.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_in_their_usual_spellings_and_shown_without_secrets() {
        for (url, shown) in [
            ("sqlite:games.db", "sqlite:games.db"),
            (" SQLite:///data/m.db", "sqlite:/data/m.db"),
            (
                "postgresql://ana:hunter2@db.example:6432/games?sslmode=require",
                "postgres://db.example:6432/games",
            ),
        ] {
            assert_eq!(Location::read(Some(url), None).unwrap().to_string(), shown);
        }
        for bad in [
            "games.db",
            "sqlite:",
            "sqlite::memory:",
            "mysql://ana:hunter2@db",
            "postgres://ana:hunter2@db:x/",
        ] {
            assert!(
                !Location::read(Some(bad), None)
                    .err()
                    .unwrap()
                    .contains("hunter2")
            );
        }
    }
}
