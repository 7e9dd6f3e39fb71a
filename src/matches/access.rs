//! Who is calling, and what each kind of caller may do.

use arrayvec::ArrayString;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::{Match, Seat};
use crate::ops::{ApiError, Code};

/// What is kept of a token: its SHA-256, in base64url.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenHash(ArrayString<43>);

impl TokenHash {
    pub fn new(digest: [u8; 32]) -> Self {
        Self(ArrayString::from(&URL_SAFE_NO_PAD.encode(digest)).expect("32 bytes are 43 letters"))
    }

    /// Reads what [`Self::as_str`] gave.
    pub fn parse(text: &str) -> Option<Self> {
        ArrayString::from(text).ok().map(Self)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Adds a token to those of a seat or the host. Only the latest few work.
pub(super) fn add_token(tokens: &mut Vec<TokenHash>, token: TokenHash) {
    const MAX_TOKENS: usize = 5;
    if !tokens.contains(&token) {
        tokens.push(token);
        tokens.drain(..tokens.len().saturating_sub(MAX_TOKENS));
    }
}

/// What a caller has shown. The host decides this once, when a request arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credential {
    Nothing,
    Token(TokenHash),
    /// One of the service keys, or a command of the operator.
    Service,
}

/// What a caller is in one version of a match. A token can stop working, so a role is never kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Watcher,
    Seat(Seat),
    /// The host may have a seat too.
    Host(Option<Seat>),
    /// An app's own server, or the operator.
    Service,
}

/// What an action or a route needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// To act for a seat.
    Play,
    /// To decide who plays, and when the match starts.
    Lead,
    /// Either of those.
    TakePart,
    /// To use the service routes.
    Manage,
}

impl Role {
    /// The table of who may do what. Anyone who has a match's id may watch it.
    pub fn check(self, right: Right) -> Result<Self, ApiError> {
        let refuse = |code, message: &str| Err(ApiError::new(code, message));
        match (right, self) {
            (Right::Play, Self::Seat(_) | Self::Host(Some(_)))
            | (Right::Lead, Self::Host(_))
            | (Right::TakePart, Self::Seat(_) | Self::Host(_))
            | (Right::Manage, Self::Service) => Ok(self),

            (Right::Lead, Self::Seat(_)) => {
                refuse(Code::NotHost, "only the host may do that, with host_token")
            }
            (Right::Lead, _) => refuse(
                Code::Unauthorized,
                "send this match's host_token, as Authorization: Bearer TOKEN",
            ),
            (Right::Manage, _) => refuse(
                Code::Unauthorized,
                "send a key from --service-key, as Authorization: Bearer KEY",
            ),
            (Right::Play | Right::TakePart, _) => refuse(
                Code::Unauthorized,
                "send the token of a seat of this match, as Authorization: Bearer TOKEN",
            ),
        }
    }

    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) | Self::Host(Some(seat)) => Some(seat),
            _ => None,
        }
    }

    /// The seat of a caller who may play.
    pub fn player(self) -> Result<Seat, ApiError> {
        self.check(Right::Play)?
            .seat()
            .ok_or_else(ApiError::internal)
    }
}

impl Match {
    pub fn role_of(&self, credential: Credential) -> Role {
        match credential {
            Credential::Nothing => Role::Watcher,
            Credential::Service => Role::Service,
            Credential::Token(token) if self.table.host.contains(&token) => {
                Role::Host(self.seat_of(&token))
            }
            Credential::Token(token) => self.seat_of(&token).map_or(Role::Watcher, Role::Seat),
        }
    }

    pub fn seat_of(&self, token: &TokenHash) -> Option<Seat> {
        let mut taken = self.table.taken();
        taken.find_map(|(seat, occupant)| occupant.tokens().contains(token).then_some(seat))
    }
}
