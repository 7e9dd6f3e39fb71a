//! Notices that a session with the database has broken.

use tokio_util::sync::CancellationToken;

use super::{Error, ErrorKind, timed};

/// Whether a session is still usable. One with SQLite always is.
#[derive(Clone)]
pub(super) struct Health(Option<CancellationToken>);

impl Health {
    pub fn new(can_break: bool) -> Self {
        Self(can_break.then(CancellationToken::new))
    }

    /// Runs a query with a time limit, and abandons the session if the query shows it to be broken.
    pub async fn watch<T>(
        &self,
        query: impl Future<Output = Result<T, sqlx::Error>>,
    ) -> Result<T, Error> {
        timed(query).await.inspect_err(|error| {
            if error.kind == ErrorKind::Disconnected {
                self.abandon();
            }
        })
    }

    pub fn abandon(&self) {
        self.0.iter().for_each(CancellationToken::cancel);
    }

    pub fn is_abandoned(&self) -> bool {
        self.0.as_ref().is_some_and(CancellationToken::is_cancelled)
    }

    pub async fn abandoned(&self) {
        match &self.0 {
            Some(token) => token.cancelled().await,
            None => std::future::pending().await,
        }
    }
}
