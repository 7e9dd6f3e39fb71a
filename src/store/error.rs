//! Why the database could not be used.

use std::sync::Arc;

/// Its text holds no value of any row.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: Arc<str>,
    pub kind: ErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The connection is dead, or its server can no longer be written. The store must connect again.
    Disconnected,
    /// A row holds a value that cannot be read.
    DamagedRow,
    Other,
}

/// PostgreSQL's codes for a failed connection, a server that is shutting down, and a read-only server.
const DISCONNECTED_CODES: [&str; 3] = ["08", "57P", "25006"];

impl Error {
    pub(super) fn new(message: impl ToString) -> Self {
        Self::of_kind(ErrorKind::Other, message)
    }

    pub(super) fn of_kind(kind: ErrorKind, message: impl ToString) -> Self {
        Self {
            message: message.to_string().into(),
            kind,
        }
    }

    /// A connection that has died in silence shows itself only in this way.
    pub fn timeout() -> Self {
        Self::of_kind(
            ErrorKind::Disconnected,
            "the database did not answer in time",
        )
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let kind = match &error {
            sqlx::Error::Database(refusal) => {
                let code = refusal.code().unwrap_or_default();
                if DISCONNECTED_CODES
                    .iter()
                    .any(|start| code.starts_with(start))
                {
                    ErrorKind::Disconnected
                } else {
                    ErrorKind::Other
                }
            }
            sqlx::Error::ColumnDecode { .. } => ErrorKind::DamagedRow,
            _ => ErrorKind::Disconnected,
        };
        Self::of_kind(kind, error)
    }
}
