//! Posts a message to the operator's address, signed as the Standard Webhooks specification says.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::body::Bytes;
use axum::http::header::{CONTENT_TYPE, USER_AGENT};
use axum::http::{Request, Uri};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use http_body_util::{BodyExt, Full, Limited};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use rustls::{ClientConfig, RootCertStore};
use sha2::Sha256;
use tokio::time::timeout;

/// A receiver that has not sent its status by now has failed.
pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
/// A reply's body is read only so that its connection can be used again.
const MAX_REPLY_BYTES: usize = 16 * 1024;
const MAX_REPLY_TIME: Duration = Duration::from_secs(1);
const MAX_IDLE_CONNECTIONS: usize = 64;
const MIN_SECRET_BYTES: usize = 16;

/// Where events go. It has no `Debug`, because both parts can be secrets.
#[derive(Clone)]
pub(crate) struct Webhook {
    url: Uri,
    secret: Vec<u8>,
}

impl Webhook {
    /// An error quotes neither value.
    pub fn new(url: &str, secret: &str) -> Result<Self, String> {
        let is_sound = |url: &Uri| {
            let has_host = url.authority().is_some_and(|authority| {
                !authority.host().is_empty() && !authority.as_str().contains('@')
            });
            has_host && matches!(url.scheme_str(), Some("http" | "https"))
        };
        let url = url.trim().parse().ok().filter(is_sound);
        let url = url.ok_or(
            "--webhook-url must be an http:// or https:// address, with no user name or password",
        )?;
        let secret = secret.trim();
        let secret = STANDARD_NO_PAD.decode(
            secret
                .strip_prefix("whsec_")
                .unwrap_or(secret)
                .trim_end_matches('='),
        );
        let secret = secret.ok().filter(|secret| secret.len() >= MIN_SECRET_BYTES).ok_or_else(|| {
            format!("--webhook-secret must be whsec_ and then {MIN_SECRET_BYTES} or more bytes in base64; `openssl rand -base64 32` makes those")
        })?;
        Ok(Self { url, secret })
    }

    fn signature(&self, id: &str, timestamp: u64, body: &str) -> String {
        let mut mac =
            Hmac::<Sha256>::new_from_slice(&self.secret).expect("HMAC takes a key of any length");
        mac.update(format!("{id}.{timestamp}.{body}").as_bytes());
        format!("v1,{}", STANDARD.encode(mac.finalize().into_bytes()))
    }
}

/// A webhook, and the connections to it. It follows no redirect.
pub(super) struct Sender {
    webhook: Webhook,
    client: Client<HttpsConnector<HttpConnector>, Full<Bytes>>,
}

impl Sender {
    pub fn new(webhook: Webhook) -> Self {
        // The image has no certificates of its own.
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().cloned());
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        // ring is already in the build for PostgreSQL. rustls deprecates it only for its lack of post-quantum algorithms.
        #[allow(deprecated)]
        let provider = rustls::crypto::ring::default_provider();
        let tls = ClientConfig::builder_with_provider(Arc::new(provider))
            .with_safe_default_protocol_versions()
            .expect("ring has the default versions")
            .with_root_certificates(roots)
            .with_no_client_auth();
        let connector = HttpsConnectorBuilder::new()
            .with_tls_config(tls)
            .https_or_http()
            .enable_http1()
            .build();
        let client = Client::builder(TokioExecutor::new())
            .pool_max_idle_per_host(MAX_IDLE_CONNECTIONS)
            .build(connector);
        Self { webhook, client }
    }

    /// Only a status from 200 to 299 is a success. An error says why it was not, and holds no part of the address.
    pub async fn send(&self, id: &str, body: String) -> Result<(), String> {
        let timestamp = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_secs();
        let request = Request::post(&self.webhook.url)
            .header(CONTENT_TYPE, "application/json")
            .header(USER_AGENT, concat!("Tablero/", env!("CARGO_PKG_VERSION")))
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp)
            .header(
                "webhook-signature",
                self.webhook.signature(id, timestamp, &body),
            )
            .body(Full::from(body))
            .map_err(|error| error.to_string())?;
        let response = timeout(TIMEOUT, self.client.request(request))
            .await
            .map_err(|_| "it did not answer in time")?;
        let (head, body) = response.map_err(|error| first_cause(&error))?.into_parts();
        let _ = timeout(
            MAX_REPLY_TIME,
            Limited::new(body, MAX_REPLY_BYTES).collect(),
        )
        .await;
        if head.status.is_success() {
            Ok(())
        } else {
            Err(format!("it answered {}", head.status))
        }
    }
}

fn first_cause(error: &dyn Error) -> String {
    error
        .source()
        .map_or_else(|| error.to_string(), first_cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example that the specification's libraries test against.
    #[test]
    fn the_signature_is_that_of_standard_webhooks() {
        let webhook = Webhook::new(
            "https://app.example/hook",
            "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw",
        )
        .unwrap();
        let signature = webhook.signature(
            "msg_p5jXN8AQM9LWM0D4loKWxJek",
            1_614_265_330,
            r#"{"test": 2432232314}"#,
        );
        assert_eq!(signature, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    }

    #[test]
    fn a_setting_that_cannot_work_is_refused() {
        let secret = "A".repeat(32);
        for (url, secret) in [
            ("app.example/hook", &*secret),
            ("ftp://app.example", &secret),
            ("https://me:pw@app.example", &secret),
            ("http://app", "not base64!"),
            ("http://app", "AAAA"),
        ] {
            assert!(Webhook::new(url, secret).is_err(), "{url} {secret}");
        }
    }
}
