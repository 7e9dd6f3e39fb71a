//! The HTTP routes. A request goes one way: bytes, wire type, checked value, rule, reply.

mod body;
mod checkers;
mod error;
mod lenient;
mod openapi;
mod party;
mod playground;
mod robozzle;
mod service;
mod train;
mod wire;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, Uri};
use utoipa_axum::router::OpenApiRouter;

pub(crate) use error::{ApiError, Code};
pub(crate) use openapi::yaml as openapi_yaml;

use crate::server::Shared;
use crate::text::excerpt;

type Routes = OpenApiRouter<Arc<Shared>>;

fn documented_routes() -> Routes {
    let games = [checkers::routes(), train::routes(), robozzle::routes(), party::routes(), service::routes()];
    games.into_iter().fold(Routes::default(), Routes::merge)
}

/// Every route, and the paths of the documented ones.
pub(crate) fn router(shared: Arc<Shared>) -> (Router, Vec<String>) {
    let (router, document) = documented_routes().split_for_parts();
    let router = router
        .merge(service::pages())
        .merge(playground::routes())
        .fallback(not_found)
        .method_not_allowed_fallback(wrong_method);
    (router.with_state(shared), document.paths.paths.into_keys().collect())
}

async fn not_found(uri: Uri) -> ApiError {
    ApiError::new(Code::NotFound, format!("there is no route {}; /docs lists them", excerpt(uri.path())))
}

async fn wrong_method(method: Method, uri: Uri) -> ApiError {
    let (path, cure) =
        (excerpt(uri.path()), if method == Method::GET { "POST it a body" } else { "see Allow" });
    ApiError::new(
        Code::MethodNotAllowed,
        format!("{path} does not take {}; {cure}", excerpt(method.as_str())),
    )
}
