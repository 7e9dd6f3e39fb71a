//! The feed of events, for an app's own server.

use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep, timeout_at};
use utoipa::ToSchema;

use super::{Hosting, secrets};
use crate::matches::{FeedEvent, Match};
use crate::ops::wire::Success;
use crate::ops::{ApiError, Code};
use crate::store::{Cursor, NewEvent};

/// No notification tells of a creation at another replica, or of an operator's command on SQLite.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// Most changes make no event, so a reader that waits does not look after each one.
const MIN_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Serialize, ToSchema)]
pub(super) struct ServiceEventsReply {
    #[schema(value_type = Vec<FeedEvent>)]
    events: Vec<Box<RawValue>>,
    /// The `cursor` for the next request.
    next: String,
    #[serde(flatten)]
    success: Success,
}

/// The events to store with the change from `before` to `after`.
pub(super) fn new_events(after: &Match, before: Option<&Match>, id: &str) -> Vec<NewEvent> {
    let stored = |event: FeedEvent| NewEvent {
        body: serde_json::to_string(&event).expect("an event is plain data"),
        id: event.id,
    };
    after
        .events(before, id, secrets::new_secret)
        .into_iter()
        .map(stored)
        .collect()
}

/// A cursor is written as `POSITION-ID`.
pub(super) fn read_cursor(text: &str) -> Result<Cursor, ApiError> {
    let read = || {
        let (position, id) = text.trim().split_once('-')?;
        Some(Cursor {
            position: position.parse().ok()?,
            id: id.to_owned(),
        })
    };
    read().ok_or_else(|| {
        ApiError::at(
            "cursor",
            Code::InvalidValue,
            "cursor is the `next` of an earlier reply",
        )
    })
}

impl Hosting {
    /// Answers as soon as there is an event after `cursor`, or `wait` has passed.
    pub(super) async fn read_feed(
        &self,
        cursor: Option<Cursor>,
        limit: u32,
        wait: Duration,
    ) -> Result<ServiceEventsReply, ApiError> {
        // It listens before it reads, so that no event falls between the two.
        let (mut news, end) = (self.news.subscribe(), Instant::now() + wait);
        loop {
            let page = self
                .store
                .events(cursor.as_ref(), limit)
                .await
                .map_err(|error| self.unavailable(error))?;
            let page = page.ok_or_else(|| {
                let message = "the feed no longer has that place; list the matches to catch up, and read on with no cursor";
                ApiError::at("cursor", Code::CursorExpired, message)
            })?;
            if !page.events.is_empty() || Instant::now() >= end || self.stopping.is_cancelled() {
                let events: Result<_, _> =
                    page.events.into_iter().map(RawValue::from_string).collect();
                return Ok(ServiceEventsReply {
                    events: events.map_err(|_| ApiError::internal())?,
                    next: format!("{}-{}", page.next.position, page.next.id),
                    success: Success::default(),
                });
            }
            sleep(MIN_INTERVAL).await;
            let _ = timeout_at(end.min(Instant::now() + POLL_INTERVAL), news.changed()).await;
        }
    }
}
