//! The router: one route for each operation, and the pages.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, Uri};
use axum::routing::{MethodFilter, on};
use tracing::level_filters::LevelFilter;

use super::body::check_coding;
use super::client::{Client, Peer};
use super::layers::traced;
use super::{AppState, dispatch, documents, hosting, pages};
use crate::ops::{self, ApiError};

pub(super) fn router(state: Arc<AppState>) -> Router {
    let mut router = Router::new();
    for operation in ops::operations() {
        let method = match operation.method {
            ops::Method::Get => MethodFilter::GET,
            ops::Method::Post => MethodFilter::POST,
        };
        let handler = move |State(state): State<Arc<AppState>>, request: Request| {
            let peer = request
                .extensions()
                .get::<Peer>()
                .expect("the listener adds it");
            let client = Client::of(peer.address, request.headers(), &state.trusted_proxies);
            let query = request.uri().query().unwrap_or_default().to_owned();
            let body = check_coding(request.headers()).map(|()| request.into_body());
            async move { dispatch::answer(operation, query, body?, client, state).await }
        };
        router = router.route(&operation.path, on(method, handler));
    }
    let stateless = router.merge(documents::routes()).merge(pages::routes());
    // Only matches log anything during a request, unless the level is `debug`.
    let all = if LevelFilter::current() >= LevelFilter::DEBUG {
        traced(stateless.merge(hosting::router()))
    } else {
        stateless.merge(traced(hosting::router()))
    };
    all.fallback(async |uri: Uri| ApiError::not_found(uri.path()))
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            ApiError::wrong_method(method.as_str(), uri.path())
        })
        .with_state(state)
}
