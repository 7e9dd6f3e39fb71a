//! The playground and the API explorer, whose files are embedded in the program.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use qrcode::QrCode;
use qrcode::render::svg;
use rust_embed::{Embed, EmbeddedFile};
use utoipa_swagger_ui::Config;

use super::reply::response;
use crate::ops::{ApiError, Code, Query};

/// It is room for an invite link, and keeps the work for one code to a few milliseconds.
const MAX_QR_BYTES: usize = 300;

#[derive(Embed)]
#[folder = "web/public"]
struct Playground;

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    // Every address is relative, so the pages also work behind a proxy that adds a prefix.
    let mut router = Router::new()
        .route("/docs", get(async || Redirect::to("docs/")))
        .route("/docs/{*file}", get(explorer))
        .route("/qr.svg", get(qr_code));
    for name in Playground::iter() {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        let handler = async move |uri: Uri, headers: HeaderMap| match Playground::get(&name) {
            Some(file) => Ok(playground_file(file, &headers)),
            None => Err(ApiError::not_found(uri.path())),
        };
        router = router.route(&path, get(handler));
    }
    router
}

fn playground_file(file: EmbeddedFile, request: &HeaderMap) -> Response {
    // The tag is weak because the file may be sent compressed or not.
    let tag = format!(
        "\"{}\"",
        URL_SAFE_NO_PAD.encode(file.metadata.sha256_hash())
    );
    let headers = [
        (ETAG, format!("W/{tag}")),
        (CACHE_CONTROL, "no-cache".to_owned()),
        // Swagger UI's style sheet has its icons inline, and it shows a picture in a reply from a blob.
        (
            CONTENT_SECURITY_POLICY,
            "default-src 'self'; img-src 'self' data: blob:".to_owned(),
        ),
    ];
    let mut cached = request
        .get_all(IF_NONE_MATCH)
        .iter()
        .filter_map(|tags| tags.to_str().ok());
    if cached.any(|tags| tags == "*" || tags.contains(&tag)) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, file_response(file.metadata.mimetype(), file.data)).into_response()
}

/// Swagger UI's own files. The page around them is ours.
async fn explorer(uri: Uri) -> Result<Response, ApiError> {
    let config = Config::new(["../openapi.json"])
        .validator_url("none")
        .use_base_layout()
        .try_it_out_enabled(true);
    match utoipa_swagger_ui::serve(uri.path().trim_start_matches("/docs/"), Arc::new(config)) {
        Ok(Some(file)) => Ok(file_response(&file.content_type, file.bytes)),
        Ok(None) => Err(ApiError::not_found(uri.path())),
        Err(_) => Err(ApiError::internal()),
    }
}

/// The QR code of `?text=`, with which a phone opens an invite link.
async fn qr_code(uri: Uri) -> Result<Response, ApiError> {
    let text = Query(uri.query().unwrap_or_default())
        .parameter("text")?
        .ok_or_else(|| ApiError::missing("text", "a QR code needs text"))?;
    if text.len() > MAX_QR_BYTES {
        let message = format!("a QR code holds at most {MAX_QR_BYTES} bytes");
        return Err(ApiError::at("text", Code::LimitExceeded, message));
    }
    let code = QrCode::new(text).map_err(|_| ApiError::internal())?;
    let picture = code.render::<svg::Color>().build().into_bytes();
    Ok(file_response("image/svg+xml", picture.into()))
}

fn file_response(mime_type: &str, content: Cow<'static, [u8]>) -> Response {
    let charset = if mime_type.starts_with("text/") {
        "; charset=utf-8"
    } else {
        ""
    };
    let content_type =
        HeaderValue::try_from(format!("{mime_type}{charset}")).expect("a MIME type is plain text");
    response(content_type, Bytes::from_owner(content))
}
