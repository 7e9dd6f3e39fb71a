//! What every request passes through on its way to a route and back.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::http::{HeaderName, HeaderValue, Method, Request, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tower::{Layer, Service, ServiceExt};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::Shared;
use super::allowance::{FREE_BYTES, Reservation};
use super::metrics::RouteMetrics;
use crate::api::ApiError;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_REQUEST_ID_BYTES: usize = 64;
const MAX_LOGGED_PATH_BYTES: usize = 200;
/// Smaller replies take longer to compress than to send.
const GZIP_FROM_BYTES: u16 = 16 * 1024;
const OTHER_ROUTES: &str = "other";

pub(super) struct Stack {
    router: Router,
    cors: CorsLayer,
    shared: Arc<Shared>,
    /// The documented routes, and last the one that stands for all others. Empty if metrics are off.
    metrics: Vec<(&'static str, RouteMetrics)>,
}

impl Stack {
    pub fn new(router: Router, paths: Vec<String>, shared: Arc<Shared>, origins: &[HeaderValue]) -> Self {
        let routes = paths.into_iter().map(|path| &*path.leak()).chain([OTHER_ROUTES]);
        let metrics =
            routes.filter_map(|route| Some((route, shared.metrics.as_ref()?.for_route(route)))).collect();
        let is_open = origins.iter().any(|origin| origin == "*");
        let cors = CorsLayer::new()
            .allow_origin(if is_open {
                AllowOrigin::any()
            } else {
                AllowOrigin::list(origins.iter().cloned())
            })
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::any())
            .expose_headers([REQUEST_ID, header::RETRY_AFTER])
            .max_age(Duration::from_secs(7200));
        Self { router, cors, shared, metrics }
    }

    /// Answers a request, and gives it an id, a log line and its metrics.
    pub async fn answer(&self, request: Request<Body>) -> Response {
        let began = Instant::now();
        let (id, method, uri) = (request_id(&request), request.method().clone(), request.uri().clone());
        // CORS is outside all that can refuse, or a browser could not read the refusal.
        let Ok(mut response) =
            self.cors.layer(tower::service_fn(|request| self.route(request))).call(request).await;

        let (status, took, path) = (response.status().as_u16(), began.elapsed(), uri.path());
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
        response.headers_mut().insert(REQUEST_ID, id);
        response
    }

    async fn route(&self, request: Request<Body>) -> Result<Response, Infallible> {
        let accepted = request.headers().get(header::ACCEPT_ENCODING).cloned();
        let routed = std::panic::AssertUnwindSafe(self.router.clone().call(request)).catch_unwind().await;
        let Ok(Ok(response)) = routed else { return Ok(ApiError::internal().into_response()) };
        if response.body().size_hint().lower() < GZIP_FROM_BYTES.into() {
            return Ok(response);
        }
        Ok(Box::pin(self.send_large(response, accepted)).await.unwrap_or_else(IntoResponse::into_response))
    }

    /// Charges a large reply to the allowance until it is sent, and compresses it if the client accepts that.
    async fn send_large(
        &self,
        response: Response,
        accepted: Option<HeaderValue>,
    ) -> Result<Response, ApiError> {
        let (parts, body) = response.into_parts();
        let mut bytes = axum::body::to_bytes(body, usize::MAX).await.map_err(|_| ApiError::internal())?;
        if bytes.len() > FREE_BYTES {
            bytes =
                Bytes::from_owner(Charged { _room: self.shared.replies.reserve_now(bytes.len())?, bytes });
        }
        let mut reply = Some(Response::from_parts(parts, Body::from(bytes)));
        let mut asked = Request::new(());
        asked.headers_mut().extend(accepted.map(|value| (header::ACCEPT_ENCODING, value)));
        let gzip =
            CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(SizeAbove::new(0));
        let inner =
            tower::service_fn(move |_| std::future::ready(reply.take().ok_or_else(ApiError::internal)));
        Ok(gzip.layer(inner).oneshot(asked).await?.map(Body::new))
    }
}

struct Charged {
    bytes: Bytes,
    _room: Reservation,
}

impl AsRef<[u8]> for Charged {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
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
        let stack = Stack::new(router, Vec::new(), shared.clone(), &settings.allowed_origins);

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
