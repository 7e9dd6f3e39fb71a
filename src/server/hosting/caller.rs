//! Who sent a request about a match.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::FromRequestParts;
use axum::http::HeaderValue;
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL};
use axum::http::request::Parts;
use axum::response::Response;
use serde::de::DeserializeOwned;

use super::cache::Stored;
use super::secrets;
use crate::matches::{Credential, Right, Role, TokenHash, ViewContext};
use crate::ops::{ApiError, Code, MIB, Query, json};
use crate::server::client::{Client, Peer};
use crate::server::reply::json_response;
use crate::server::slots::ConnectionSlot;
use crate::server::{AppState, body};

pub(super) struct Caller {
    pub state: Arc<AppState>,
    pub client: Client,
    pub slot: Arc<ConnectionSlot>,
    pub credential: Credential,
    /// The hash of its bearer token, whatever that is.
    bearer: Option<TokenHash>,
    /// False if it already has the cells of a party's board.
    wants_cells: bool,
    /// Whether it goes on following a match that is over.
    lingers: bool,
}

/// The body of a request that needs none.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoFields {}

impl FromRequestParts<Arc<AppState>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        state: &Arc<AppState>,
    ) -> Result<Self, ApiError> {
        body::check_coding(&parts.headers)?;
        let Peer { address, slot } = parts.extensions.remove().ok_or_else(ApiError::internal)?;
        let credentials = parts
            .headers
            .get(AUTHORIZATION)
            .and_then(|value| value.to_str().ok()?.split_once(' '));
        let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Bearer"));
        let bearer = token.map(|(_, token)| secrets::hash(token.trim()));
        let query = Query(parts.uri.query().unwrap_or_default());
        Ok(Self {
            wants_cells: query.switch("cells")?.unwrap_or(true),
            lingers: query.switch("linger")?.unwrap_or(false),
            state: state.clone(),
            client: Client::of(address, &parts.headers, &state.trusted_proxies),
            slot,
            credential: match bearer {
                Some(key) if secrets::is_among(key, &state.hosting.service_keys) => {
                    Credential::Service
                }
                Some(token) => Credential::Token(token),
                None => Credential::Nothing,
            },
            bearer,
        })
    }
}

/// A caller who has a service key.
pub(super) struct Service(pub Caller);

impl FromRequestParts<Arc<AppState>> for Service {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        state: &Arc<AppState>,
    ) -> Result<Self, ApiError> {
        let caller = Caller::from_request_parts(parts, state).await?;
        let role = match caller.credential {
            Credential::Service => Role::Service,
            Credential::Nothing => Role::Watcher,
            Credential::Token(_) => {
                // A wrong key counts as a guess.
                state.hosting.limits.attempt(caller.limited())?;
                Role::Watcher
            }
        };
        role.check(Right::Manage).map(|_| Self(caller))
    }
}

impl Caller {
    /// Its address, unless it is exempt from the limits on one.
    pub fn limited(&self) -> Option<Client> {
        (self.credential != Credential::Service).then_some(self.client)
    }

    /// Refuses a caller who may not create a match.
    pub fn check_match_key(&self) -> Result<(), ApiError> {
        let hosting = &self.state.hosting;
        let Some(key) = hosting.match_key else {
            return Ok(());
        };
        // A wrong key counts as a guess.
        hosting.limits.attempt(self.limited())?;
        if !self
            .bearer
            .is_some_and(|bearer| secrets::is_among(bearer, &[key]))
        {
            return Err(ApiError::new(
                Code::Unauthorized,
                "creating a match here needs this server's match key, as a bearer token",
            ));
        }
        hosting.limits.forgive(self.limited());
        Ok(())
    }

    pub async fn receive(&self, body: Body) -> Result<Bytes, ApiError> {
        Ok(body::read(body, MIB, self.client, &self.state).await?.0)
    }

    pub async fn parse<T: DeserializeOwned>(&self, body: Body) -> Result<T, ApiError> {
        json::parse(&json::text(&self.receive(body).await?)?)
    }

    /// Whether it waits for no more news of `stored`.
    pub fn is_done_with(&self, stored: &Stored) -> bool {
        stored.current.is_over() && !self.lingers
    }

    pub fn view_context<'a>(&self, stored: &'a Stored) -> ViewContext<'a> {
        ViewContext {
            id: &stored.id,
            history: stored.head().tag,
            now: self.state.hosting.clock.now(),
            wall_offset: self.state.hosting.clock.wall_offset(),
            has_cells: self.wants_cells,
        }
    }

    pub fn reply(&self, json: Vec<u8>) -> Result<Response, ApiError> {
        let mut response = json_response(self.state.replies.hold(self.client, json.into())?);
        response
            .headers_mut()
            .insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        Ok(response)
    }
}
