//! `GET /health`

use serde::Serialize;
use utoipa::ToSchema;

use super::wire::Success;

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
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
#[utoipa::path(impl_for = Health, get, path = "/health", responses((status = OK, body = Health)))]
pub(super) fn health() -> Health {
    Health {
        status: "ok",
        version: env!("CARGO_PKG_VERSION"),
        success: Success::default(),
    }
}
