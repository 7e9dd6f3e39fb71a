//! The requests about matches, and their checks.

mod action;
mod create;
mod fields;
mod quick;
mod service;

pub use action::ActionRequest;
pub(super) use action::{MATCH_ACTIONS, MatchActionFields};
pub use create::{CreateRequest, WithSettings};
pub use quick::QuickRequest;
use serde::Deserialize;
pub use service::{EndRequest, Filter, RenameRequest, ServiceCreateRequest, checked_player};
use utoipa::ToSchema;

use super::name::checked_name;
use crate::ops::lenient::Int;
use crate::ops::{ApiError, Code};

const MONTH_MS: i64 = 31 * 24 * 60 * 60 * 1000;

/// A limit on a person's time.
pub(super) type Allowed = Int<1000, MONTH_MS>;
pub(super) type TimeSpan = Int<0, MONTH_MS>;
pub(super) type BotDelay = Int<0, 10_000>;
type Level = Int<1, 10>;

/// The message does not quote it, as it is a secret.
fn checked_token(token: Option<&str>) -> Result<Option<&str>, ApiError> {
    let is_sound = |token: &str| {
        (22..=128).contains(&token.len())
            && token
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
    };
    if token.is_some_and(|token| !is_sound(token)) {
        return Err(ApiError::at(
            "token",
            Code::InvalidValue,
            "a token is 22 to 128 letters, digits, or any of - . _ ~",
        ));
    }
    Ok(token)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchInviteRequest)]
pub struct InviteRequest {
    /// In any letter case, with or without its dash.
    pub invite: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchJoinRequest)]
pub struct JoinRequest {
    /// In any letter case, with or without its dash.
    pub invite: String,
    /// The default is such as `Player 2`.
    #[schema(max_length = 40)]
    name: Option<String>,
    /// One of the client's own making, of 22 to 128 URL-safe characters. With it, the request may be sent again.
    token: Option<String>,
}

impl JoinRequest {
    pub fn name(&self) -> Result<Option<&str>, ApiError> {
        checked_name(self.name.as_deref(), "name")
    }

    pub fn token(&self) -> Result<Option<&str>, ApiError> {
        checked_token(self.token.as_deref())
    }
}
