//! Cross-origin headers. With no cookies or credentials to guard they are all but constant, so they are set
//! directly, which keeps a general CORS layer off the path of every request.

use axum::http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_MAX_AGE, ORIGIN, VARY,
};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};

const ANY: HeaderValue = HeaderValue::from_static("*");

pub(super) enum Cors {
    AnyOrigin,
    Listed(Vec<HeaderValue>),
}

/// What one request's origin may do.
pub(super) struct Permission {
    origin: Option<HeaderValue>,
    is_from_browser: bool,
}

impl Cors {
    pub fn new(origins: &[HeaderValue]) -> Self {
        if origins.contains(&ANY) { Self::AnyOrigin } else { Self::Listed(origins.to_vec()) }
    }

    pub fn permission(&self, request: &HeaderMap) -> Permission {
        let asking = request.get(ORIGIN);
        let origin = match self {
            Self::AnyOrigin => Some(ANY),
            Self::Listed(origins) => asking.filter(|&asking| origins.contains(asking)).cloned(),
        };
        Permission { origin, is_from_browser: asking.is_some() }
    }

    pub fn grant(&self, permission: Permission, reply: &mut HeaderMap) {
        if let Some(origin) = permission.origin {
            reply.insert(ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        }
        if permission.is_from_browser {
            reply.insert(
                ACCESS_CONTROL_EXPOSE_HEADERS,
                const { HeaderValue::from_static("retry-after, x-request-id") },
            );
        }
        if matches!(self, Self::Listed(_)) {
            reply.append(VARY, ORIGIN.into());
        }
    }
}

/// The answer to any `OPTIONS` request. The wildcard does not cover `Authorization`, which a proxy may want.
pub(super) fn preflight() -> Response {
    let headers = [
        (ACCESS_CONTROL_ALLOW_METHODS, "GET, POST"),
        (ACCESS_CONTROL_ALLOW_HEADERS, "*, authorization"),
        (ACCESS_CONTROL_MAX_AGE, "7200"),
    ];
    headers.into_response()
}
