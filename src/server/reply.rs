//! Replies and failures as HTTP responses.

use std::convert::Infallible;

use axum::body::{Body, Bytes};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::ops::ApiError;

const JSON: HeaderValue = HeaderValue::from_static("application/json");
/// A connection copies what it is given into its buffer, so it gets a large reply in pieces of this size.
pub(super) const PIECE_BYTES: usize = 32 * 1024;

pub(super) fn json_response(body: impl Into<Bytes>) -> Response {
    response(JSON, body.into())
}

pub(super) fn picture_response(media_type: &'static str, body: Bytes) -> Response {
    const FOR_A_MONTH: HeaderValue = HeaderValue::from_static("public, max-age=2592000");
    let mut response = response(HeaderValue::from_static(media_type), body);
    response
        .headers_mut()
        .insert(header::CACHE_CONTROL, FOR_A_MONTH);
    response
}

pub(super) fn response(content_type: HeaderValue, body: Bytes) -> Response {
    let length = body.len();
    let mut response = if length <= PIECE_BYTES {
        Response::new(Body::from(body))
    } else {
        let pieces = (0..length).step_by(PIECE_BYTES).map(move |start| {
            Ok::<_, Infallible>(body.slice(start..length.min(start + PIECE_BYTES)))
        });
        let mut response = Response::new(Body::from_stream(futures_util::stream::iter(pieces)));
        response
            .headers_mut()
            .insert(header::CONTENT_LENGTH, length.into());
        response
    };
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, content_type);
    response
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status =
            StatusCode::from_u16(self.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let retry_after = self.retry_after();
        let mut response = json_response(self.into_json());
        *response.status_mut() = status;
        if let Some(seconds) = retry_after {
            response
                .headers_mut()
                .insert(header::RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
