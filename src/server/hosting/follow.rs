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

use super::Hosting;
use super::cache::Stored;
use super::caller::Caller;
use super::limits::StreamPermit;
use super::rooms::Room;
use crate::matches::MatchReply;
use crate::ops::{ApiError, json};
use crate::server::reply::PIECE_BYTES;
use crate::store::Head;

/// Proxies close a connection that is silent for much longer.
const HEARTBEAT: Duration = Duration::from_secs(15);
const RETRY_AFTER_FAILURE: Duration = Duration::from_millis(500);

/// How much of a match's log a client has.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub version: u32,
    /// That version's tag, if the client has said.
    pub tag: Option<i64>,
}

impl From<Head> for Known {
    fn from(head: Head) -> Self {
        Self {
            version: head.version,
            tag: Some(head.tag),
        }
    }
}

impl Known {
    fn is(self, head: Head) -> bool {
        self.version == head.version && self.tag.is_none_or(|tag| tag == head.tag)
    }
}

/// One client's wait for the changes of one match.
struct Follower {
    hosting: Arc<Hosting>,
    room: Arc<Room>,
    news: watch::Receiver<Option<Head>>,
    /// The last news that turned out to be none.
    dismissed: Option<Head>,
    _permit: StreamPermit,
}

impl Follower {
    fn new(caller: &Caller, id: &Arc<str>) -> Result<Self, ApiError> {
        let hosting = caller.state.hosting.clone();
        let room = hosting.rooms.enter(id);
        Ok(Self {
            _permit: hosting.limits.open_stream(caller.limited())?,
            news: room.head.subscribe(),
            dismissed: None,
            room,
            hosting,
        })
    }

    /// The match once it is no longer at `seen`, or `None` if the server stops first.
    async fn next_after(&mut self, seen: Head) -> Option<Result<Stored, ApiError>> {
        loop {
            let dismissed = self.dismissed;
            let is_news =
                |head: &Option<Head>| head.is_some_and(|head| head != seen) && *head != dismissed;
            let news = async { *self.news.wait_for(is_news).await.ok()? };
            let head = self.hosting.stopping.run_until_cancelled(news).await??;
            // Boxed, so that a follower that is only waiting stays small.
            match Box::pin(self.read(head, seen)).await {
                Ok(stored) if stored.head() == seen => self.dismissed = Some(head),
                outcome => return Some(outcome),
            }
        }
    }

    async fn read(&self, head: Head, seen: Head) -> Result<Stored, ApiError> {
        // An earlier version may only be late news. Only the database can say that the history has changed.
        if head.version <= seen.version {
            return self.hosting.fresh(&self.room.id).await;
        }
        self.hosting.at_or_after(&self.room, head).await
    }
}

/// The JSON of a match, with the entries after those that are `known`.
async fn report(
    caller: &Caller,
    stored: &Stored,
    known: Option<Known>,
) -> Result<Vec<u8>, ApiError> {
    let hosting = &caller.state.hosting;
    let entries = match known {
        Some(Known { version, tag }) => hosting.entries_after(stored, version, tag).await?,
        None => Some(Vec::new()),
    };
    let context = caller.view_context(stored);
    Ok(json::write(&match &entries {
        Some(entries) => MatchReply::new(&stored.current, entries, context),
        None => MatchReply::reload(&stored.current, context),
    }))
}

/// Answers as soon as there is an entry after those that are `known`, or `wait` has passed.
pub(super) async fn get(
    caller: &Caller,
    id: &Arc<str>,
    known: Option<Known>,
    wait: Duration,
) -> Result<Response, ApiError> {
    // It listens before it reads, so that no change falls between the two.
    let follower = (!wait.is_zero())
        .then(|| Follower::new(caller, id))
        .transpose()?;
    let mut stored = caller.state.hosting.fresh(id).await?;
    let head = stored.head();
    // A client that gives no `history` may wait for a version that is still to come.
    let has_everything = known.is_none_or(|known| {
        known.is(head) || (known.tag.is_none() && known.version > head.version)
    });
    let Some(mut follower) = follower.filter(|_| has_everything && !caller.is_done_with(&stored))
    else {
        return caller.reply(report(caller, &stored, known).await?);
    };

    caller.slot.release();
    let news = timeout(wait, follower.next_after(head)).await;
    let keeps_alive = caller.slot.try_reacquire();
    let reply = async {
        if let Ok(Some(news)) = news {
            stored = news?;
        }
        let known = known.filter(|known| !known.is(head)).unwrap_or(head.into());
        caller.reply(report(caller, &stored, Some(known)).await?)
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
    known: Option<Known>,
) -> Result<Response, ApiError> {
    let follower = Follower::new(&caller, id)?;
    let stored = follower.hosting.fresh(id).await?;
    if caller.is_done_with(&stored) && known.is_some_and(|known| known.is(stored.head())) {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    caller.slot.release();
    let mut stream = Stream {
        caller,
        follower,
        seen: stored.head(),
        is_done: false,
        unsent: Bytes::new(),
    };
    stream.prepare(&stored, known).await?;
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
    /// The head of the last message.
    seen: Head,
    is_done: bool,
    unsent: Bytes,
}

impl Stream {
    async fn prepare(&mut self, stored: &Stored, known: Option<Known>) -> Result<(), ApiError> {
        let (head, report) = (stored.head(), report(&self.caller, stored, known).await?);
        let message = [
            format!("id: {}\ndata: ", head.version).as_bytes(),
            &report,
            b"\n\n",
        ]
        .concat();
        self.unsent = self
            .caller
            .state
            .replies
            .hold(self.caller.client, message.into())?;
        (self.seen, self.is_done) = (head, self.caller.is_done_with(stored));
        Ok(())
    }

    /// `None` ends the stream. A client then asks again, with the id of the last message that it has.
    async fn next_piece(&mut self) -> Option<Bytes> {
        if self.unsent.is_empty() {
            if self.is_done {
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
            let prepared = match self.follower.next_after(self.seen).await? {
                // Boxed, so that a stream that is only waiting stays small.
                Ok(stored) => Box::pin(self.prepare(&stored, Some(self.seen.into()))).await,
                Err(error) => Err(error),
            };
            match prepared {
                Ok(()) => return Some(()),
                // `EventSource` gives up for good if it gets a 503, so the stream outlasts an outage.
                Err(error) if error.status() == 503 => sleep(RETRY_AFTER_FAILURE).await,
                Err(_) => return None,
            }
        }
    }
}
