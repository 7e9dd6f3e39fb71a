//! The playground's files, embedded in the program.

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::routing::get;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        [$((concat!("/", $path), include_str!(concat!("../../web/public/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = &embed![
    "index.html",
    "icon.svg",
    "style.css",
    "boards.css",
    "main.js",
    "games/checkers.js",
    "games/party.js",
    "games/party-board.js",
    "games/party-log.js",
    "games/party-minigames.js",
    "games/robozzle.js",
    "games/robozzle-editor.js",
    "games/train.js",
    "shared/api.js",
    "shared/dom.js",
    "shared/errors.js",
    "shared/inspector.js",
    "shared/storage.js",
    "shared/tasks.js",
];

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(path, content)| {
        let content_type = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let headers = [
            (CONTENT_TYPE, content_type),
            (CACHE_CONTROL, "no-cache"),
            (CONTENT_SECURITY_POLICY, "default-src 'self'"),
        ];
        router.route(path.trim_end_matches("index.html"), get(async move || (headers, content)))
    })
}
