//! What every request passes through on its way to a route and back.

use std::any::Any;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::{ACCEPT_ENCODING, AUTHORIZATION, RETRY_AFTER};
use axum::http::{HeaderName, HeaderValue, Method, Response};
use axum::response::IntoResponse;
use axum::{BoxError, Router};
use tower::{Service, ServiceBuilder};
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{NotForContentType, Predicate, SizeAbove};
use tower_http::cors::{AllowOrigin, CorsLayer};
use tower_http::request_id::{
    MakeRequestId, PropagateRequestIdLayer, RequestId, SetRequestIdLayer,
};
use tower_http::trace::TraceLayer;

use super::access::{self, REQUEST_ID};
use super::metrics::Metrics;
use crate::ops::ApiError;

const MAX_REQUEST_ID_BYTES: usize = 64;
/// Smaller replies take longer to compress than to send.
const GZIP_FROM_BYTES: u16 = 16 * 1024;
/// The longest that Chromium keeps the answer to a preflight.
const PREFLIGHT_MAX_AGE: Duration = Duration::from_hours(2);

/// The whole service. It is always ready, so a connection may call it without asking.
pub(super) trait App:
    Service<Request, Response = Response<Self::Body>, Error = Infallible, Future: Send>
    + Clone
    + Send
    + 'static
{
    type Body: HttpBody<Data = Bytes, Error: Into<BoxError>> + Send + 'static;
}

impl<S, B> App for S
where
    S: Service<Request, Response = Response<B>, Error = Infallible, Future: Send>
        + Clone
        + Send
        + 'static,
    B: HttpBody<Data = Bytes, Error: Into<BoxError>> + Send + 'static,
{
    type Body = B;
}

/// The layers, outermost first. They wrap the router as a whole, which spares a box for each on every request.
pub(super) fn app(
    router: Router,
    origins: &[HeaderValue],
    metrics: Option<Arc<Metrics>>,
) -> impl App + use<> {
    ServiceBuilder::new()
        .map_request(forget_odd_request_id)
        .layer(SetRequestIdLayer::new(REQUEST_ID, RandomId))
        .layer(PropagateRequestIdLayer::new(REQUEST_ID))
        .layer_fn(|inner| access::recorded(inner, metrics.clone()))
        // This is outside all that can refuse, or a browser could not read the refusal.
        .layer(cors(origins))
        .map_request(|request| always_accept_identity(head_as_get(request)))
        .layer(
            CompressionLayer::new()
                .quality(CompressionLevel::Fastest)
                .compress_when(
                    SizeAbove::new(GZIP_FROM_BYTES.into())
                        .and(NotForContentType::SSE)
                        .and(NotForContentType::IMAGES),
                ),
        )
        .layer(CatchPanicLayer::custom(|_: Box<dyn Any + Send>| {
            ApiError::internal().into_response()
        }))
        .service(router)
}

/// A proxy's id is kept only if it is short and plain.
fn forget_odd_request_id(mut request: Request) -> Request {
    let is_plain = |id: &HeaderValue| {
        (1..=MAX_REQUEST_ID_BYTES).contains(&id.len())
            && id
                .as_bytes()
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_.:=".contains(byte))
    };
    if request
        .headers()
        .get(REQUEST_ID)
        .is_some_and(|id| !is_plain(id))
    {
        request.headers_mut().remove(REQUEST_ID);
    }
    request
}

#[derive(Clone)]
struct RandomId;

impl MakeRequestId for RandomId {
    fn make_request_id<B>(&mut self, _: &Request<B>) -> Option<RequestId> {
        Some(RequestId::new(fastrand::u64(..).into()))
    }
}

/// Gives each request to `router` a span, so that whatever is logged during the request carries its id.
///
/// A span costs more than all the work of `/move`, so only the routes that can log something get one.
pub(super) fn traced<S: Clone + Send + Sync + 'static>(router: Router<S>) -> Router<S> {
    let span = |request: &Request| {
        let id = request.headers().get(REQUEST_ID);
        tracing::info_span!("request", id = id.and_then(|id| id.to_str().ok()))
    };
    // A 503 is not a failure of the server, and the access log has it already.
    let layer = TraceLayer::new_for_http()
        .make_span_with(span)
        .on_failure(())
        .on_body_chunk(())
        .on_eos(());
    router.layer(layer)
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let is_open = origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if is_open {
            AllowOrigin::any()
        } else {
            AllowOrigin::list(origins.to_vec())
        })
        .allow_methods([Method::GET, Method::POST])
        // The wildcard does not cover `Authorization`, which matches need.
        .allow_headers([HeaderName::from_static("*"), AUTHORIZATION])
        .expose_headers([RETRY_AFTER, REQUEST_ID])
        .max_age(PREFLIGHT_MAX_AGE)
}

/// The router would empty the reply to a HEAD before compression saw it. This way hyper leaves the body out
/// last, so the headers are those of a GET.
fn head_as_get(mut request: Request) -> Request {
    if request.method() == Method::HEAD {
        *request.method_mut() = Method::GET;
    }
    request
}

/// Where a client refuses every coding on offer, the compression layer turns the status of a finished reply
/// into 406. RFC 9110, section 12.1, lets a server answer uncompressed instead.
fn always_accept_identity(mut request: Request) -> Request {
    let headers = request.headers_mut();
    let lists = || {
        headers
            .get_all(ACCEPT_ENCODING)
            .iter()
            .filter_map(|list| list.to_str().ok())
    };
    if lists().any(|list| list.contains(';')) {
        let mut codings = lists().flat_map(|list| list.split(','));
        let gzip = codings.find(|coding| coding.to_ascii_lowercase().contains("gzip"));
        match gzip.and_then(|gzip| HeaderValue::from_str(gzip.trim()).ok()) {
            Some(gzip) => headers.insert(ACCEPT_ENCODING, gzip),
            None => headers.remove(ACCEPT_ENCODING),
        };
    }
    request
}

#[cfg(test)]
mod tests {
    use axum::body::Body;
    use axum::routing::get;

    use super::*;

    #[tokio::test]
    async fn a_panic_is_a_500_in_the_usual_shape() {
        async fn broken() -> &'static str {
            panic!("a fault in a handler")
        }
        let mut app = app(
            Router::new().route("/", get(broken)),
            &[HeaderValue::from_static("*")],
            None,
        );
        let response = app.call(Request::new(Body::empty())).await.unwrap();
        assert_eq!(response.status(), 500);
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
        let body = axum::body::to_bytes(Body::new(response.into_body()), 1000)
            .await
            .unwrap();
        let failure: serde_json::Value = serde_json::from_slice(&body).unwrap();
        assert_eq!([&failure["code"], &failure["play"]], ["internal", ""]);
    }
}
