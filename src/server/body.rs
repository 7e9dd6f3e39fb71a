//! Reads a request's body, within its limits.

use axum::body::{Body, Bytes, HttpBody};
use futures_util::FutureExt;
use http_body_util::BodyExt;
use hyper::body::Frame;

use super::client::Client;
use super::pool::overloaded;
use super::{Allowance, Reservation, Shared};
use crate::ops::{ApiError, Code, MIB, Method, Operation, Work};

pub(super) async fn read(
    mut body: Body,
    operation: &Operation,
    client: Client,
    shared: &Shared,
) -> Result<(Bytes, Option<Reservation>), ApiError> {
    if operation.method == Method::Get {
        return Ok((Bytes::new(), None));
    }
    let limit = operation.max_body_bytes;
    let declared = body.size_hint().exact().map(|bytes| check_size(bytes, limit)).transpose()?;
    let allowance = if limit > MIB {
        if !shared.pool.has_room(client, Work::File { bytes: declared.unwrap_or(0) }) {
            return Err(overloaded());
        }
        &shared.files
    } else {
        &shared.bodies
    };
    // A small body has nearly always come with its headers, and then needs no timer or allowance.
    let arrived = body.frame().now_or_never().flatten().map(data).transpose()?.unwrap_or_default();
    if declared == Some(arrived.len()) {
        return Ok((arrived, None));
    }
    let (bytes, room) = Box::pin(read_rest(arrived, body, limit, allowance, shared)).await?;
    Ok((bytes.into(), Some(room)))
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
async fn read_rest(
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
