//! Reads a request's body, within its limits.

use axum::body::{Body, Bytes, HttpBody};
use futures_util::FutureExt;
use http_body_util::BodyExt;
use hyper::body::Frame;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::Shared;
use super::allowance::Reservation;
use super::client::Client;
use super::pool::overloaded;
use crate::ops::{ApiError, Code, MIB, Method, Operation, Work};

/// A body gets the client timeout once more for each of these in its route's limit.
const BYTES_PER_TIMEOUT: usize = 8 * MIB;

/// The whole body, and the room that it is charged to.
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
    if limit > MIB && !shared.pool.has_room(client, Work::File { bytes: declared.unwrap_or(0) }) {
        return Err(overloaded());
    }
    // A small body has nearly always come with its headers, and then needs no timer or allowance.
    let arrived = body.frame().now_or_never().flatten().map(data).transpose()?.unwrap_or_default();
    if declared == Some(arrived.len()) {
        return Ok((arrived, None));
    }
    Box::pin(read_slowly(arrived, body, limit, client, shared)).await
}

async fn read_slowly(
    arrived: Bytes,
    rest: Body,
    limit: usize,
    client: Client,
    shared: &Shared,
) -> Result<(Bytes, Option<Reservation>), ApiError> {
    let give_way = CancellationToken::new();
    let new_buffer =
        || Buffer { bytes: Vec::new(), limit, room: shared.uploads.begin_upload(client, give_way.clone()) };
    let receive = async {
        let mut buffer = new_buffer();
        buffer.receive(&arrived, rest).await?;
        Ok(buffer)
    };
    let timeout = shared.client_timeout * (1 + limit / BYTES_PER_TIMEOUT) as u32;
    let Buffer { bytes, room, .. } = tokio::select! {
        biased;
        () = give_way.cancelled() => Err(overloaded()),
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
}

fn check_size(bytes: u64, limit: usize) -> Result<usize, ApiError> {
    if bytes > limit as u64 {
        return Err(ApiError::new(
            Code::BodyTooLarge,
            format!("the body is over this route's {} MiB", limit / MIB),
        ));
    }
    Ok(bytes as usize)
}

fn incomplete(cause: &str) -> ApiError {
    ApiError::new(Code::IncompleteBody, format!("the body {cause}"))
}

/// The bytes of a frame. Trailers have none.
fn data(frame: Result<Frame<Bytes>, axum::Error>) -> Result<Bytes, ApiError> {
    Ok(frame.map_err(|_| incomplete("broke off"))?.into_data().unwrap_or_default())
}
