//! Reads a request's body, within its limits.

use std::io::Write;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use flate2::write::MultiGzDecoder;
use futures_util::FutureExt;
use http_body_util::BodyExt;
use hyper::body::Frame;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::AppState;
use super::client::Client;
use super::pool::overloaded;
use super::quota::Reservation;
use crate::ops::{self, ApiError, Code, Cost, GZIP_MAGIC, MIB, check_size};

/// How much is decompressed before other requests get a turn.
const GZIP_STEP_BYTES: usize = 8 * 1024;
/// A body gets the client timeout once more for each of these in its route's limit.
const BYTES_PER_TIMEOUT: usize = 8 * MIB;

pub(super) fn check_coding(headers: &HeaderMap) -> Result<(), ApiError> {
    let codings = headers
        .get(CONTENT_ENCODING)
        .and_then(|codings| codings.to_str().ok());
    codings.map_or(Ok(()), ops::check_coding)
}

/// The whole body, decompressed, and the room that it is charged to. With a `limit` of 0 none is read.
pub(super) async fn read(
    mut body: Body,
    limit: usize,
    client: Client,
    state: &AppState,
) -> Result<(Bytes, Option<Reservation>), ApiError> {
    if limit == 0 {
        return Ok((Bytes::new(), None));
    }
    let declared = body
        .size_hint()
        .exact()
        .map(|bytes| check_size(bytes, limit))
        .transpose()?;
    if limit > MIB
        && !state.pool.has_room(
            client,
            Cost::File {
                bytes: declared.unwrap_or(0),
            },
        )
    {
        return Err(overloaded());
    }
    // A small body has nearly always come with its headers, and then needs no timer or quota.
    let arrived = body
        .frame()
        .now_or_never()
        .flatten()
        .map(data)
        .transpose()?
        .unwrap_or_default();
    if declared == Some(arrived.len()) && !arrived.starts_with(&GZIP_MAGIC) {
        return Ok((arrived, None));
    }
    Box::pin(read_slowly(arrived, body, declared, limit, client, state)).await
}

async fn read_slowly(
    arrived: Bytes,
    rest: Body,
    declared: Option<usize>,
    limit: usize,
    client: Client,
    state: &AppState,
) -> Result<(Bytes, Option<Reservation>), ApiError> {
    let evict = CancellationToken::new();
    let new_buffer = |expected_bytes| Buffer {
        bytes: Vec::new(),
        limit,
        room: state
            .uploads
            .begin_upload(client, expected_bytes, evict.clone()),
    };
    let receive = async {
        let mut buffer = new_buffer(declared.unwrap_or(limit));
        buffer.receive(&arrived, rest).await?;
        if buffer.bytes.starts_with(&GZIP_MAGIC) {
            let mut plain = new_buffer(limit);
            plain.decompress(&buffer.bytes).await?;
            return Ok(plain);
        }
        Ok(buffer)
    };
    let timeout = state.client_timeout * (1 + limit / BYTES_PER_TIMEOUT) as u32;
    let Buffer { bytes, room, .. } = tokio::select! {
        biased;
        () = evict.cancelled() => Err(overloaded()),
        () = sleep(timeout) => Err(incomplete("took too long to arrive")),
        received = receive => received,
    }?;
    room.finish_upload();
    Ok((bytes.into(), Some(room)))
}

/// Bytes that are counted as they come, so that a declared length costs nothing.
struct Buffer {
    bytes: Vec<u8>,
    limit: usize,
    room: Reservation,
}

impl Buffer {
    async fn push(&mut self, more: &[u8]) -> Result<(), ApiError> {
        let length = check_size((self.bytes.len() + more.len()) as u64, self.limit)?;
        self.room.grow_to(length).await?;
        self.bytes.extend_from_slice(more);
        Ok(())
    }

    async fn receive(&mut self, arrived: &[u8], mut rest: Body) -> Result<(), ApiError> {
        self.push(arrived).await?;
        while let Some(frame) = rest.frame().await {
            self.push(&data(frame)?).await?;
        }
        Ok(())
    }

    /// Both sides are taken in steps, as a little input can give much output, and much input none.
    async fn decompress(&mut self, gzip: &[u8]) -> Result<(), ApiError> {
        let mut decoder = MultiGzDecoder::new(Vec::new());
        for mut step in gzip.chunks(GZIP_STEP_BYTES) {
            while !step.is_empty() {
                let taken = decoder.write(step).map_err(ApiError::damaged_gzip)?;
                step = &step[taken..];
                self.push(&std::mem::take(decoder.get_mut())).await?;
                tokio::task::yield_now().await;
            }
        }
        self.push(&decoder.finish().map_err(ApiError::damaged_gzip)?)
            .await
    }
}

fn incomplete(cause: &str) -> ApiError {
    ApiError::new(Code::IncompleteBody, format!("the body {cause}"))
}

/// The bytes of a frame. Trailers have none.
fn data(frame: Result<Frame<Bytes>, axum::Error>) -> Result<Bytes, ApiError> {
    Ok(frame
        .map_err(|_| incomplete("broke off"))?
        .into_data()
        .unwrap_or_default())
}
