//! The service's work, for the operator's commands. To running servers, such a command is one more replica.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::Hosting;
use crate::draughts::Knowledge;
use crate::matches::{Action, Filter, ListReply, MatchReply, ServiceMatchReply, ViewContext};
use crate::ops::{ApiError, json};
use crate::server::MatchSettings;
use crate::store::Store;

/// It starts no bot and watches no clock. The servers find what has become due.
pub(crate) struct Operator(Arc<Hosting>);

impl Operator {
    pub fn new(store: Store) -> Self {
        let settings = MatchSettings {
            database: store.location().clone(),
            lifetime: Duration::MAX,
            max_matches: 0,
            matches_per_minute: 0,
            max_streams: 0,
            match_key: None,
            service_keys: Vec::new(),
            webhook: None,
        };
        Self(Hosting::new(
            store,
            &settings,
            1,
            Knowledge::default(),
            CancellationToken::new(),
        ))
    }

    pub async fn list(
        &self,
        filter: &Filter,
        cursor: Option<&str>,
        limit: u32,
    ) -> Result<ListReply, ApiError> {
        self.0.list(filter, cursor, limit).await
    }

    pub async fn describe(&self, id: &str) -> Result<ServiceMatchReply, ApiError> {
        self.0.describe(id).await
    }

    /// The JSON of the match as a watcher sees it, with its whole log.
    pub async fn view(&self, id: &str) -> Result<Vec<u8>, ApiError> {
        let (stored, clock) = (self.0.fresh(id).await?, &self.0.clock);
        let log = self
            .0
            .entries_after(&stored, 0, None)
            .await?
            .unwrap_or_default();
        let context = ViewContext {
            id,
            history: stored.head().tag,
            now: clock.now(),
            wall_offset: clock.wall_offset(),
            has_cells: false,
        };
        Ok(json::write(&MatchReply::new(
            &stored.current,
            &log,
            context,
        )))
    }

    pub async fn manage(&self, id: &str, action: Action) -> Result<(), ApiError> {
        self.0.manage(&id.into(), action).await.map(drop)
    }

    pub async fn delete(&self, id: &str) -> Result<(), ApiError> {
        self.0.delete(id).await
    }

    pub async fn erase(&self, player: &str) -> Result<u32, ApiError> {
        self.0.erase(player).await
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
