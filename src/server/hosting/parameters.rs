//! Reads the path and the query of a request about matches.

use std::sync::Arc;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::Uri;
use axum::http::request::Parts;

use super::repository::unknown_match;
use super::secrets;
use crate::matches::{Seat, checked_player};
use crate::ops::{ApiError, Code, Query};

pub(super) const MAX_WAIT_MS: u32 = 25_000;

/// The segment of the path that the route calls `name`, decoded.
async fn segment(parts: &mut Parts, name: &str) -> Option<String> {
    let segments = RawPathParams::from_request_parts(parts, &()).await.ok()?;
    let found = segments.iter().find(|&(key, _)| key == name);
    found.map(|(_, value)| value.to_owned())
}

pub(super) struct MatchId(pub Arc<str>);

impl<S: Sync> FromRequestParts<S> for MatchId {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let id = segment(parts, "id")
            .await
            .filter(|id| secrets::may_be_id(id));
        Ok(Self(id.ok_or_else(unknown_match)?.into()))
    }
}

pub(super) struct SeatNumber(pub Seat);

impl<S: Sync> FromRequestParts<S> for SeatNumber {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let seat = segment(parts, "seat")
            .await
            .and_then(|seat| seat.parse().ok());
        seat.map(Self).ok_or_else(|| {
            ApiError::at(
                "seat",
                Code::InvalidValue,
                "a seat is a whole number, from 0",
            )
        })
    }
}

pub(super) struct PlayerId(pub String);

impl<S: Sync> FromRequestParts<S> for PlayerId {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let player = segment(parts, "player").await.unwrap_or_default();
        checked_player(&player, "player")?;
        Ok(Self(player))
    }
}

pub(super) fn whole_number(
    field: &str,
    text: Option<&str>,
    max: u32,
) -> Result<Option<u32>, ApiError> {
    let Some(text) = text.map(str::trim).filter(|text| !text.is_empty()) else {
        return Ok(None);
    };
    match text.parse() {
        Ok(number) if number <= max => Ok(Some(number)),
        _ => Err(ApiError::at(
            field,
            Code::InvalidValue,
            format!("{field} is a whole number from 0 to {max}"),
        )),
    }
}

pub(super) fn number_in_query(uri: &Uri, key: &str, max: u32) -> Result<Option<u32>, ApiError> {
    let query = Query(uri.query().unwrap_or_default());
    whole_number(key, query.parameter(key)?.as_deref(), max)
}
