//! The one way that a request body is read and parsed.

use std::borrow::Cow;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use encoding_rs::Encoding;
use futures_util::FutureExt;
use http_body_util::BodyExt;
use hyper::body::Frame;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;

use super::lenient::Object;
use super::{ApiError, Code};
use crate::server::{Allowance, MIB, Reservation, Shared};
use crate::text::excerpt;

const MAX_MESSAGE_CHARS: usize = 400;

/// A JSON body, whatever its `Content-Type`.
pub(super) struct Json<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Shared>> for Json<T> {
    type Rejection = ApiError;

    // Not an `async fn`, which would hold the whole request in its future.
    fn from_request(request: Request, shared: &Arc<Shared>) -> impl Future<Output = Result<Self, ApiError>> {
        let mut body = request.into_body();
        async move {
            // A small body has nearly always come with its headers, and then needs no timer or allowance.
            let declared = body.size_hint().exact().map(|bytes| check_size(bytes, MIB)).transpose()?;
            let arrived = body.frame().now_or_never().flatten().map(data).transpose()?.unwrap_or_default();
            if declared == Some(arrived.len()) {
                return parse(&text(&arrived)?).map(Self);
            }
            let (bytes, _room) = Box::pin(read(arrived, body, MIB, &shared.bodies, shared)).await?;
            parse(&text(&bytes)?).map(Self)
        }
    }
}

/// Reads a file of up to `limit` bytes once the search pool has room, and runs `job` on it there.
pub(super) async fn process_file<T: Send + 'static>(
    body: Body,
    limit: usize,
    shared: &Shared,
    job: impl FnOnce(&[u8], &dyn Fn() -> bool) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    check_size(body.size_hint().lower(), limit)?;
    // The place is not held during the upload, so that a slow client cannot keep a thread idle.
    shared.pool.wait_for_room().await?;
    let (bytes, room) = read(Bytes::new(), body, limit, &shared.files, shared).await?;
    let job = move |is_cancelled: &dyn Fn() -> bool| {
        let _held_until_done = room;
        job(&bytes, is_cancelled)
    };
    shared.pool.run(None, job).await?
}

fn check_size(bytes: u64, limit: usize) -> Result<usize, ApiError> {
    let too_large =
        || ApiError::new(Code::BodyTooLarge, format!("the body is over this route's {} MiB", limit / MIB));
    usize::try_from(bytes).ok().filter(|&bytes| bytes <= limit).ok_or_else(too_large)
}

fn incomplete(cause: &str) -> ApiError {
    ApiError::new(Code::IncompleteBody, format!("the body {cause}"))
}

/// The bytes of a frame. Trailers have none.
fn data(frame: Result<Frame<Bytes>, axum::Error>) -> Result<Bytes, ApiError> {
    Ok(frame.map_err(|_| incomplete("broke off"))?.into_data().unwrap_or_default())
}

/// Reads the rest of a body, of which `start` has already come.
async fn read(
    start: Bytes,
    mut rest: Body,
    limit: usize,
    allowance: &Allowance,
    shared: &Shared,
) -> Result<(Vec<u8>, Reservation), ApiError> {
    let declared = check_size(rest.size_hint().lower().saturating_add(start.len() as u64), limit)?;
    let mut room = allowance.reserve(declared).await?;
    let mut whole = Vec::with_capacity(declared);
    whole.extend_from_slice(&start);
    let collect = async {
        while let Some(frame) = rest.frame().await {
            let chunk = data(frame)?;
            // Only a chunked body, whose length is not declared, can outgrow its room.
            if !room.covers(check_size((whole.len() + chunk.len()) as u64, limit)?) {
                room = allowance.reserve(limit).await?;
            }
            whole.extend_from_slice(&chunk);
        }
        Ok(())
    };
    // A file is given longer, in proportion to its limit.
    let patience = shared.client_timeout * (1 + limit / (8 * MIB)) as u32;
    tokio::time::timeout(patience, collect)
        .await
        .unwrap_or_else(|_| Err(incomplete("took too long to arrive")))?;
    Ok((whole, room))
}

/// The body as text: UTF-8, or UTF-16 with a byte order mark, as PowerShell writes files.
pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ApiError> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    text.ok_or_else(|| {
        ApiError::new(Code::InvalidJson, format!("the body is not valid {} text", encoding.name()))
    })
}

/// Parses a JSON object. Nothing at all is read as `{}`.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ApiError> {
    let text = if text.trim_ascii().is_empty() { "{}" } else { text };
    serde_json::from_str(text).map(|Object(value)| value).map_err(|error| {
        // Tracking the path is slow, so it is done on a second pass, for failures only.
        let tracked =
            serde_path_to_error::deserialize::<_, Object<T>>(&mut serde_json::Deserializer::from_str(text));
        let path = tracked.err().map(|error| error.path().to_string()).filter(|path| path != ".");
        explain(&error, path.as_deref().map(excerpt_of_path))
    })
}

fn excerpt_of_path(path: &str) -> String {
    path.split('.').take(8).map(excerpt).collect::<Vec<_>>().join(".")
}

/// Serde tells its kinds of error apart only in their messages, so those are what is matched.
fn explain(error: &serde_json::Error, path: Option<String>) -> ApiError {
    if error.classify() != Category::Data {
        return ApiError::new(Code::InvalidJson, format!("the body is not valid JSON: {error}"));
    }
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let named = |prefix: &str| {
        let name = message.strip_prefix(prefix)?.strip_suffix('`')?;
        Some(path.as_ref().map_or_else(|| name.to_owned(), |path| format!("{path}.{name}")))
    };
    if let Some(field) = named("missing field `") {
        return ApiError::missing(&field, format!("{field} is required"));
    }
    if let Some(field) = named("duplicate field `") {
        return ApiError::at(&field, Code::ConflictingFields, format!("{field} is given twice"));
    }
    let Some(path) = path else { return ApiError::new(Code::InvalidJson, "the body must be a JSON object") };
    let code = match message {
        _ if message.starts_with("unknown field") => Code::UnknownField,
        _ if message.starts_with(super::lenient::TOO_MANY) => Code::LimitExceeded,
        _ => Code::InvalidValue,
    };
    let message: String = message.chars().take(MAX_MESSAGE_CHARS).collect();
    ApiError::at(&path, code, format!("{path}: {message}"))
}
