//! What every request passes through on its way to a route and back.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::http::{HeaderName, HeaderValue, Method, Request, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tower::{Layer, Service, ServiceExt};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use super::Shared;
use super::cors::{self, Cors};
use super::metrics::RouteMetrics;
use crate::ops::ApiError;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_REQUEST_ID_BYTES: usize = 64;
const MAX_LOGGED_PATH_BYTES: usize = 200;
/// Smaller replies take longer to compress than to send.
const GZIP_FROM_BYTES: u64 = 16 * 1024;
const PIECE_BYTES: usize = 32 * 1024;
const OTHER_ROUTES: &str = "other";

pub(super) struct Stack {
    router: Router,
    cors: Cors,
    shared: Arc<Shared>,
    /// The documented routes, and last the one that stands for all others. Empty if metrics are off.
    metrics: Vec<(&'static str, RouteMetrics)>,
}

impl Stack {
    pub fn new(router: Router, shared: Arc<Shared>, origins: &[HeaderValue]) -> Self {
        let routes = crate::ops::operations()
            .iter()
            .map(|operation| operation.path.as_str())
            .chain(["/metrics", OTHER_ROUTES]);
        let metrics =
            routes.filter_map(|route| Some((route, shared.metrics.as_ref()?.for_route(route)))).collect();
        Self { router, cors: Cors::new(origins), shared, metrics }
    }

    /// Answers a request, and gives it an id, a log line and its metrics.
    ///
    /// It is not an `async fn`, because that would keep a copy of the request in every future and move it about.
    pub fn answer(&self, request: Request<Body>) -> impl Future<Output = Response> {
        let began = Instant::now();
        let (id, method, uri) = (request_id(&request), request.method().clone(), request.uri().clone());
        let accepted = request.headers().get(header::ACCEPT_ENCODING).cloned();
        let permission = self.cors.permission(request.headers());
        let routed = (method != Method::OPTIONS).then(|| self.router.clone().call(request));
        async move {
            let mut response = match routed {
                Some(routed) => match AssertUnwindSafe(routed).catch_unwind().await {
                    Ok(Ok(response)) => response,
                    Err(_) => ApiError::internal().into_response(),
                },
                None => cors::preflight(),
            };
            if response.body().size_hint().lower() >= GZIP_FROM_BYTES {
                response = Box::pin(self.send_large(response, accepted)).await.into_response();
            }
            self.record(&method, uri.path(), response.status().as_u16(), began.elapsed(), &id);
            // This comes after all that can refuse, or a browser could not read the refusal.
            self.cors.grant(permission, response.headers_mut());
            response.headers_mut().insert(REQUEST_ID, id);
            response
        }
    }

    fn record(&self, method: &Method, path: &str, status: u16, took: Duration, id: &HeaderValue) {
        if let Some((_, metrics)) =
            self.metrics.iter().find(|(route, _)| *route == path).or(self.metrics.last())
        {
            metrics.record(status, took);
        }
        tracing::info!(
            message = "request",
            method = method.as_str(),
            path = &path[..path.floor_char_boundary(MAX_LOGGED_PATH_BYTES)],
            status,
            micros = took.as_micros() as u64,
            id = id.to_str().unwrap_or_default(),
        );
    }

    /// Charges a large reply to the allowance until it is sent, and compresses it if the client accepts that.
    async fn send_large(
        &self,
        response: Response,
        accepted: Option<HeaderValue>,
    ) -> Result<Response, ApiError> {
        let (parts, body) = response.into_parts();
        let bytes = axum::body::to_bytes(body, usize::MAX).await.map_err(|_| ApiError::internal())?;
        let room = self.shared.replies.reserve_now(bytes.len())?;
        // A connection copies each piece into its buffer, so it is never given the whole reply at once.
        let pieces = (0..bytes.len()).step_by(PIECE_BYTES).map(move |start| {
            let _held_until_sent = &room;
            Ok::<_, Infallible>(bytes.slice(start..bytes.len().min(start + PIECE_BYTES)))
        });
        let mut reply =
            Some(Response::from_parts(parts, Body::from_stream(futures_util::stream::iter(pieces))));
        let mut asked = Request::new(());
        asked.headers_mut().extend(accepted.map(|value| (header::ACCEPT_ENCODING, value)));
        let gzip = CompressionLayer::new().quality(CompressionLevel::Fastest);
        let inner =
            tower::service_fn(move |_| std::future::ready(reply.take().ok_or_else(ApiError::internal)));
        Ok(gzip.layer(inner).oneshot(asked).await?.map(Body::new))
    }
}

/// The id that a proxy gave the request, if it is short and plain, or else a new one.
fn request_id(request: &Request<Body>) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=MAX_REQUEST_ID_BYTES).contains(&id.len())
            && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:=".contains(byte))
    };
    request.headers().get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| fastrand::u64(..).into())
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use clap::Parser;

    use super::*;
    use crate::server::Settings;

    #[tokio::test]
    async fn a_panic_is_a_500_in_the_usual_shape() {
        async fn broken() -> &'static str {
            panic!("a fault in a handler")
        }
        let settings = Settings::parse_from(["tablero"]);
        let shared = Arc::new(Shared::new(&settings));
        let for_job = shared.clone();
        let in_pool = async move || for_job.pool.run(None, |_| -> () { panic!("a fault in a search") }).await;
        let router = Router::new().route("/handler", get(broken)).route("/search", get(in_pool));
        let stack = Stack::new(router, shared.clone(), &settings.allowed_origins);

        for path in ["/handler", "/search"] {
            let response = stack.answer(Request::get(path).body(Body::empty()).unwrap()).await;
            assert_eq!(response.status(), 500);
            assert_eq!(response.headers()["access-control-allow-origin"], "*");
            let body = axum::body::to_bytes(response.into_body(), 1000).await.unwrap();
            let failure: serde_json::Value = serde_json::from_slice(&body).unwrap();
            assert_eq!([&failure["code"], &failure["play"]], ["internal", ""]);
        }
        assert_eq!(shared.pool.busy(), 0);
    }
}
