//! What the service routes and the operator's commands do.

use std::sync::Arc;

use super::cache::Stored;
use super::repository::unknown_match;
use super::{Hosting, secrets};
use crate::matches::{
    Action, Credential, Filter, ListReply, RowFacts, Saved, ServiceMatchReply, Summary,
    without_player,
};
use crate::ops::wire::Success;
use crate::ops::{ApiError, Code};
use crate::store::{Head, Key, Row};

const ERASED_AT_ONCE: u32 = 100;

impl Hosting {
    pub(super) async fn list(
        &self,
        filter: &Filter,
        cursor: Option<&str>,
        limit: u32,
    ) -> Result<ListReply, ApiError> {
        let before = cursor.map_or(Ok(i64::MAX), |cursor| cursor.trim().parse());
        let before = before.map_err(|_| {
            ApiError::at(
                "cursor",
                Code::InvalidValue,
                "cursor is the `next` of an earlier page",
            )
        })?;
        // The row after the page says whether there is another.
        let mut rows = self
            .store
            .list(filter, before, limit + 1)
            .await
            .map_err(|error| self.unavailable(error))?;
        let has_more = rows.len() > limit as usize;
        rows.truncate(limit as usize);
        let next = rows
            .last()
            .filter(|_| has_more)
            .map(|row| row.number.to_string());
        if !rows.is_empty() && self.clock.try_now().is_none() {
            self.read_clock()
                .await
                .map_err(|error| self.unavailable(error))?;
        }
        let mut matches = Vec::new();
        for row in rows {
            let summary = self.summary(row).await?;
            matches.extend(summary.filter(|summary| {
                filter
                    .player
                    .as_ref()
                    .is_none_or(|player| summary.has_player(player))
            }));
        }
        Ok(ListReply {
            matches,
            next,
            success: Success::default(),
        })
    }

    /// `None` if the match cannot be read, or has just been deleted. That must not spoil a whole page.
    async fn summary(&self, row: Row) -> Result<Option<Summary>, ApiError> {
        let facts = RowFacts {
            id: &row.id,
            version: row.head.version,
            updated: row.updated_at,
            turn_began: row
                .turn_began
                .unwrap_or(0)
                .saturating_add(self.clock.wall_offset()),
        };
        if let Some(summary) = Saved::parse(&row.state)
            .ok()
            .and_then(|saved| saved.summary(facts))
        {
            return Ok(Some(summary));
        }
        match self.open(row).await {
            Ok(stored) => Ok(Some(self.summary_of(&stored))),
            Err(error) if error.status() == 503 => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn summary_of(&self, stored: &Stored) -> Summary {
        stored.current.summary(&stored.id, self.clock.wall_offset())
    }

    pub(super) async fn describe(&self, id: &str) -> Result<ServiceMatchReply, ApiError> {
        let mut row = self.find(Key::Id(id)).await?.ok_or_else(unknown_match)?;
        let invite = row.invite.take();
        let stored = self.open(row).await?;
        Ok(ServiceMatchReply {
            summary: self.summary_of(&stored),
            invite: invite
                .filter(|_| !stored.current.is_called_off())
                .as_deref()
                .map(secrets::shown_invite),
            success: Success::default(),
        })
    }

    /// Says whether the action changed anything.
    pub(super) async fn manage(
        self: &Arc<Self>,
        id: &Arc<str>,
        action: Action,
    ) -> Result<bool, ApiError> {
        let (_, change) = self.act(id, Credential::Service, action, None).await?;
        Ok(change.is_some())
    }

    /// It works on a match that cannot be read too.
    pub(super) async fn delete(&self, id: &str) -> Result<(), ApiError> {
        let row = self.find(Key::Id(id)).await?.ok_or_else(unknown_match)?;
        self.store
            .delete(row.number, id)
            .await
            .map_err(|error| self.unavailable(error))?;
        self.cache.remove(id);
        if let Some(room) = self.rooms.find(id) {
            room.announce(Head::DELETED);
        }
        Ok(())
    }

    /// Returns the number of matches that had the player. If it fails, doing it again finishes the work.
    pub(super) async fn erase(self: &Arc<Self>, player: &str) -> Result<u32, ApiError> {
        let unavailable = |error| self.unavailable(error);
        let (filter, mut count) = (Filter::new(Some(player.to_owned()), None, None)?, 0);
        loop {
            let rows = self
                .store
                .list(&filter, i64::MAX, ERASED_AT_ONCE)
                .await
                .map_err(unavailable)?;
            if rows.is_empty() {
                break;
            }
            for row in rows {
                match self
                    .manage(
                        &row.id.into(),
                        Action::Erase {
                            player: player.to_owned(),
                        },
                    )
                    .await
                {
                    Ok(is_changed) => count += u32::from(is_changed),
                    Err(error) if error.status() == 404 => {}
                    Err(error) => return Err(error),
                }
                self.store
                    .forget_player(player, row.number)
                    .await
                    .map_err(unavailable)?;
            }
        }
        if !self.store.is_unmade() {
            let as_json = serde_json::Value::from(player).to_string();
            self.store
                .rewrite_events(&as_json, |event| without_player(event, player))
                .await
                .map_err(unavailable)?;
        }
        Ok(count)
    }
}
