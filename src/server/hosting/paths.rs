//! The router of matches, its description, and the names of its paths in logs and metrics.

use std::sync::{Arc, LazyLock};

use axum::Router;
use utoipa::openapi::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};

use super::{routes, service_routes};
use crate::matches::add_games_to;
use crate::server::AppState;

/// utoipa-axum makes the two together, from each handler's `utoipa::path`.
static ROUTES: LazyLock<(Router<Arc<AppState>>, OpenApi)> = LazyLock::new(|| {
    let (router, mut document) = routes::router()
        .merge(service_routes::router())
        .split_for_parts();
    let components = document.components.get_or_insert_default();
    for name in ["token", "serviceKey"] {
        components.add_security_scheme(
            name,
            SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)),
        );
    }
    add_games_to(&mut components.schemas);
    (router, document)
});

pub(in crate::server) fn router() -> Router<Arc<AppState>> {
    ROUTES.0.clone()
}

pub(in crate::server) fn document() -> OpenApi {
    ROUTES.1.clone()
}

pub(in crate::server) fn paths() -> impl Iterator<Item = &'static str> {
    ROUTES.1.paths.paths.keys().map(String::as_str)
}

/// What to call a path that may hold the id of a match or of a player, which are secrets.
pub(in crate::server) fn route_of(path: &str) -> Option<&'static str> {
    let mistyped = if path.contains("service/") || path.contains("players/") {
        "/service/{other}"
    } else if path.contains("matches/") {
        "/matches/{other}"
    } else {
        return None;
    };
    // A route with no parameter, such as `/matches/join`, is listed before one that it would fit.
    Some(paths().find(|route| fits(route, path)).unwrap_or(mistyped))
}

fn fits(route: &str, path: &str) -> bool {
    let mut segments = path.split('/');
    let is_next = |part: &str| {
        segments
            .next()
            .is_some_and(|segment| part == segment || part.starts_with('{'))
    };
    route.split('/').all(is_next) && segments.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_is_logged_with_its_id() {
        for (path, route) in [
            ("/matches", None),
            ("/matches/join", Some("/matches/join")),
            ("/matches/quick", Some("/matches/quick")),
            ("/matches/SECRET", Some("/matches/{id}")),
            ("/matches/SECRET/events", Some("/matches/{id}/events")),
            ("/matches/SECRET/", Some("/matches/{other}")),
            ("/api//matches/SECRET/pdn", Some("/matches/{other}")),
            (
                "/service/matches/SECRET/seats/1/name",
                Some("/service/matches/{id}/seats/{seat}/name"),
            ),
            ("/service/players/bo", Some("/service/players/{player}")),
            ("/service/player/bo", Some("/service/{other}")),
            ("/players/bo", Some("/service/{other}")),
        ] {
            assert_eq!(route_of(path), route);
        }
    }
}
