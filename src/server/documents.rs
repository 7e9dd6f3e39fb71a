//! What the server says about itself: the OpenAPI document and the metrics.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::State;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use utoipa::OpenApi;

use super::reply::{json_response, response};
use super::{AppState, hosting};
use crate::ops::{ApiError, Code, openapi};

/// The routes that the server adds to the operations.
#[derive(OpenApi)]
#[openapi(paths(metrics))]
struct ServerRoutes;

fn document() -> utoipa::openapi::OpenApi {
    openapi::document(hosting::document().merge_from(ServerRoutes::openapi()))
}

fn openapi_json() -> &'static str {
    static JSON: LazyLock<String> =
        LazyLock::new(|| document().to_json().expect("the document is plain data"));
    &JSON
}

pub(crate) fn openapi_yaml() -> &'static str {
    static YAML: LazyLock<String> =
        LazyLock::new(|| document().to_yaml().expect("the document is plain data"));
    &YAML
}

pub(super) fn routes() -> Router<Arc<AppState>> {
    const YAML: HeaderValue = HeaderValue::from_static("application/yaml");
    Router::new()
        .route("/metrics", get(metrics))
        .route("/openapi.json", get(async || json_response(openapi_json())))
        .route(
            "/openapi.yaml",
            get(async || response(YAML, openapi_yaml().into())),
        )
}

/// Read the metrics
///
/// Requests and their durations by route, in the OpenMetrics text format that Prometheus reads. With
/// `Accept: text/plain` the same text is labelled so. It is a 404 when metrics are turned off.
#[utoipa::path(get, path = "/metrics", tag = "service",
    responses((status = OK, content((String = "text/plain"), (String = "application/openmetrics-text")))))]
async fn metrics(
    State(state): State<Arc<AppState>>,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let metrics = state
        .metrics
        .as_ref()
        .ok_or_else(|| ApiError::new(Code::NotFound, "metrics are turned off"))?;
    state.hosting.update_metrics();
    let wants_plain_text = request
        .get(ACCEPT)
        .is_some_and(|accepted| accepted == "text/plain");
    let content_type = if wants_plain_text {
        "text/plain; charset=utf-8"
    } else {
        "application/openmetrics-text; version=1.0.0; charset=utf-8"
    };
    Ok((
        [(CONTENT_TYPE, content_type)],
        metrics.render(&state.pool.load()),
    )
        .into_response())
}
