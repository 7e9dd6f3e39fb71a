//! Gives every request one line in the log and one count in the metrics, however it ends.

use std::borrow::Cow;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, Method, Response, Uri};
use futures_util::TryFutureExt;
use tower::Service;

use super::hosting::{route_of, without_ids};
use super::metrics::Metrics;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// The status of a request whose client left before the answer, as nginx logs it.
const CLIENT_CLOSED_REQUEST: u16 = 499;
const MAX_LOGGED_PATH_BYTES: usize = 200;

pub(super) fn recorded<S, B>(
    mut inner: S,
    metrics: Option<Arc<Metrics>>,
) -> impl Service<Request, Response = Response<B>, Error = Infallible, Future: Send> + Clone
where
    S: Service<Request, Response = Response<B>, Error = Infallible, Future: Send> + Clone,
{
    tower::service_fn(move |request: Request| {
        let record = AccessRecord {
            method: request.method().clone(),
            uri: request.uri().clone(),
            status: CLIENT_CLOSED_REQUEST,
            began: Instant::now(),
            id: request.headers().get(REQUEST_ID).cloned(),
            metrics: metrics.clone(),
        };
        inner
            .call(request)
            .inspect_ok(|response| record.answered(response.status().as_u16()))
    })
}

/// It is recorded when it is dropped, which also happens if the request's future is.
struct AccessRecord {
    method: Method,
    uri: Uri,
    status: u16,
    began: Instant,
    id: Option<HeaderValue>,
    metrics: Option<Arc<Metrics>>,
}

impl AccessRecord {
    fn answered(mut self, status: u16) {
        self.status = status;
    }
}

impl Drop for AccessRecord {
    fn drop(&mut self) {
        let (path, took) = (self.uri.path(), self.began.elapsed());
        let route = route_of(path);
        if let Some(metrics) = &self.metrics {
            metrics.record(route.unwrap_or(path), self.status, took);
        }
        let path = match route {
            Some(route) => route.into(),
            None if self.status < 400 => path.into(),
            None => Cow::Owned(without_ids(path)),
        };
        tracing::info!(
            parent: None,
            message = "request",
            method = self.method.as_str(),
            path = &path[..path.floor_char_boundary(MAX_LOGGED_PATH_BYTES)],
            status = self.status,
            micros = took.as_micros() as u64,
            id = self.id.as_ref().and_then(|id| id.to_str().ok()),
        );
    }
}
