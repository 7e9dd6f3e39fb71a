//! The routes that belong to no game.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::wire::{Reply, Success, json_response};
use super::{ApiError, Code, Routes, openapi};
use crate::server::Shared;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(health)).routes(routes!(metrics))
}

/// What a browser or a code generator reads.
pub(super) fn pages() -> Router<Arc<Shared>> {
    let explorer =
        Config::new(["../openapi.json"]).validator_url("none").use_base_layout().try_it_out_enabled(true);
    Router::new()
        .route("/openapi.json", get(async || json_response(openapi::json())))
        .route("/openapi.yaml", get(async || ([(CONTENT_TYPE, "application/yaml")], openapi::yaml())))
        .merge(SwaggerUi::new("/docs").config(explorer))
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    /// The release that is running.
    version: &'static str,
    #[serde(flatten)]
    success: Success,
}

/// Check that the server is up
///
/// Answers at once, however busy the searches are. Use it for liveness and readiness probes.
#[utoipa::path(get, path = "/health", tag = "service", responses((status = OK, body = Health)))]
async fn health() -> Reply<Health> {
    Reply(Health { status: "ok", version: env!("CARGO_PKG_VERSION"), success: Success::default() })
}

/// Read the metrics
///
/// Requests and their durations by route, in the OpenMetrics text format that Prometheus reads. It is a 404
/// when metrics are turned off.
#[utoipa::path(get, path = "/metrics", tag = "service",
    responses((status = OK, body = String, content_type = "application/openmetrics-text")))]
async fn metrics(State(shared): State<Arc<Shared>>) -> Result<Response, ApiError> {
    let metrics =
        shared.metrics.as_ref().ok_or_else(|| ApiError::new(Code::NotFound, "metrics are turned off"))?;
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(CONTENT_TYPE, content_type)], metrics.render(shared.pool.busy())).into_response())
}
