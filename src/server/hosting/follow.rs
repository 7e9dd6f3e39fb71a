//! Following a match: by a request that waits for a change, or by a stream of server-sent events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::caller::Caller;
use super::limits::StreamPermit;
use super::repository::Stored;
use super::rooms::Room;
use super::{Hosting, now};
use crate::matches::MatchReply;
use crate::ops::{ApiError, json};
use crate::server::reply::PIECE_BYTES;

/// Proxies close a connection that is silent for much longer.
const HEARTBEAT: Duration = Duration::from_secs(15);
const RETRY_AFTER_FAILURE: Duration = Duration::from_millis(500);

/// One client's wait for the changes of one match.
struct Follower {
    hosting: Arc<Hosting>,
    room: Arc<Room>,
    news: watch::Receiver<u32>,
    _permit: StreamPermit,
}

impl Follower {
    fn new(caller: &Caller, id: &Arc<str>) -> Result<Self, ApiError> {
        let hosting = caller.state.hosting.clone();
        let room = hosting.rooms.enter(id);
        Ok(Self {
            _permit: hosting.limits.open_stream(caller.client)?,
            news: room.version.subscribe(),
            room,
            hosting,
        })
    }

    /// A version after `seen` once there is one, or `None` if the server stops first.
    async fn news_after(&mut self, seen: u32) -> Option<u32> {
        let news = async {
            self.news
                .wait_for(|&version| version > seen)
                .await
                .map(|version| *version)
        };
        self.hosting.stopping.run_until_cancelled(news).await?.ok()
    }
}

/// The JSON of a match, with the entries after `after`.
async fn report(
    hosting: &Hosting,
    stored: &Stored,
    after: Option<u32>,
) -> Result<Vec<u8>, ApiError> {
    let entries = hosting
        .entries_after(stored, after.unwrap_or(u32::MAX))
        .await?;
    Ok(json::write(&MatchReply::new(
        &stored.id,
        &stored.current,
        &entries,
        now(),
    )))
}

/// Answers as soon as there is an entry after `after`, or `wait` has passed.
pub(super) async fn get(
    caller: &Caller,
    id: &Arc<str>,
    after: Option<u32>,
    wait: Duration,
) -> Result<Response, ApiError> {
    let hosting = &caller.state.hosting;
    // It listens before it reads, so that no change falls between the two.
    let follower = (!wait.is_zero())
        .then(|| Follower::new(caller, id))
        .transpose()?;
    let mut stored = hosting.fresh(id).await?;
    let version = stored.current.version();
    let Some(mut follower) = follower
        .filter(|_| after.is_none_or(|after| after >= version) && !stored.current.is_over())
    else {
        return caller.reply(report(hosting, &stored, after).await?);
    };

    caller.slot.release();
    let news = timeout(wait, follower.news_after(version)).await;
    let keeps_alive = caller.slot.try_reacquire();
    let reply = async {
        if let Ok(Some(news)) = news {
            stored = hosting.at_least(&follower.room, news).await?;
        }
        caller.reply(report(hosting, &stored, after.or(Some(version))).await?)
    };
    let mut response = reply.await.into_response();
    if !keeps_alive {
        response
            .headers_mut()
            .insert(CONNECTION, HeaderValue::from_static("close"));
    }
    Ok(response)
}

pub(super) async fn events(
    caller: Caller,
    id: &Arc<str>,
    after: Option<u32>,
) -> Result<Response, ApiError> {
    let follower = Follower::new(&caller, id)?;
    let stored = follower.hosting.fresh(id).await?;
    if stored.current.is_over() && after.is_some_and(|after| after >= stored.current.version()) {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    caller.slot.release();
    let mut stream = Stream {
        caller,
        follower,
        seen: 0,
        is_over: false,
        unsent: Bytes::new(),
    };
    stream.prepare(&stored, after).await?;
    let pieces = futures_util::stream::unfold(stream, |mut stream| async move {
        let piece = stream.next_piece().await?;
        Some((Ok::<_, Infallible>(piece), stream))
    });
    let headers = [
        (CONTENT_TYPE, "text/event-stream"),
        // A proxy that compressed the stream would hold its messages back.
        (CACHE_CONTROL, "no-store, no-transform"),
        (CONNECTION, "close"),
        // nginx would otherwise hold messages back until its buffer is full.
        (HeaderName::from_static("x-accel-buffering"), "no"),
    ];
    Ok((headers, Body::from_stream(pieces)).into_response())
}

/// A message is only made when the connection has taken the last, so a client that stops reading
/// holds one at most. If it reads on, the next has every entry since.
///
/// axum's `Sse` gives the connection a whole message at once. The connection would copy that into a buffer that no
/// quota counts, so messages are framed here and sent in pieces.
struct Stream {
    caller: Caller,
    follower: Follower,
    /// The version of the last message.
    seen: u32,
    is_over: bool,
    unsent: Bytes,
}

impl Stream {
    async fn prepare(&mut self, stored: &Stored, after: Option<u32>) -> Result<(), ApiError> {
        let (version, report) = (
            stored.current.version(),
            report(&self.follower.hosting, stored, after).await?,
        );
        let message = [
            format!("id: {version}\ndata: ").as_bytes(),
            &report,
            b"\n\n",
        ]
        .concat();
        self.unsent = self
            .caller
            .state
            .replies
            .hold(self.caller.client, message.into())?;
        (self.seen, self.is_over) = (version, stored.current.is_over());
        Ok(())
    }

    /// `None` ends the stream. A client then asks again, with the id of the last message that it has.
    async fn next_piece(&mut self) -> Option<Bytes> {
        if self.unsent.is_empty() {
            if self.is_over {
                return None;
            }
            match timeout(HEARTBEAT, self.prepare_next()).await {
                Ok(prepared) => prepared?,
                Err(_) => return Some(Bytes::from_static(b":\n\n")),
            }
        }
        // An empty remainder would keep the whole message in memory.
        if self.unsent.len() <= PIECE_BYTES {
            return Some(std::mem::take(&mut self.unsent));
        }
        Some(self.unsent.split_to(PIECE_BYTES))
    }

    async fn prepare_next(&mut self) -> Option<()> {
        loop {
            let news = self.follower.news_after(self.seen).await?;
            // Boxed, so that a stream that is only waiting stays small.
            let prepared = Box::pin(async {
                let stored = self
                    .follower
                    .hosting
                    .at_least(&self.follower.room, news)
                    .await?;
                if stored.current.version() <= self.seen {
                    return Ok(false);
                }
                self.prepare(&stored, Some(self.seen)).await.map(|()| true)
            });
            match prepared.await {
                Ok(true) => return Some(()),
                // `EventSource` gives up for good if it gets a 503, so the stream outlasts an outage.
                Err(error) if error.status() == 503 => sleep(RETRY_AFTER_FAILURE).await,
                Ok(false) | Err(_) => return None,
            }
        }
    }
}
