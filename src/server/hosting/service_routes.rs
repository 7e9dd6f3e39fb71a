//! The routes for an app's own server. Each needs a service key.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::Uri;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::caller::{Caller, NoFields, Service};
use super::commands::Sameness;
use super::feed::{ServiceEventsReply, read_cursor};
use super::parameters::{MAX_WAIT_MS, MatchId, PlayerId, SeatNumber, number_in_query};
use super::{moment, secrets};
use crate::matches::{
    Action, EndRequest, Filter, ListReply, RenameRequest, Seat, ServiceCreateReply,
    ServiceCreateRequest, ServiceMatchReply, WithSettings,
};
use crate::ops::wire::Success;
use crate::ops::{ApiError, Code, Query, json};
use crate::server::AppState;

const USUAL_PAGE: u32 = 50;
const MAX_PAGE: u32 = 500;

pub(super) fn router() -> OpenApiRouter<Arc<AppState>> {
    OpenApiRouter::default()
        .routes(routes!(create, list))
        .routes(routes!(read, delete))
        .routes(routes!(seat_token))
        .routes(routes!(host_token))
        .routes(routes!(rename))
        .routes(routes!(end))
        .routes(routes!(erase))
        .routes(routes!(events))
}

#[derive(Serialize, ToSchema)]
struct ServiceTokenReply {
    token: String,
    #[serde(flatten)]
    success: Success,
}

#[derive(Serialize, ToSchema)]
struct ServiceEraseReply {
    /// How many matches had the player, finished ones included.
    matches: u32,
    #[serde(flatten)]
    success: Success,
}

fn page_size(uri: &Uri) -> Result<u32, ApiError> {
    match number_in_query(uri, "limit", MAX_PAGE) {
        Ok(None) => Ok(USUAL_PAGE),
        Ok(Some(limit @ 1..)) => Ok(limit),
        _ => Err(ApiError::at(
            "limit",
            Code::InvalidValue,
            format!("limit is a whole number from 1 to {MAX_PAGE}"),
        )),
    }
}

/// Create a match for your users
///
/// As `POST /matches`, but any number of seats may be people's, each with your own id for them.
#[utoipa::path(post, path = "/service/matches", operation_id = "serviceCreate", tag = "management", security(("serviceKey" = [])),
    request_body(content = ServiceCreateRequest, example = json!({
        "game": "checkers", "seats": [{"name": "Ana", "player": "u17"}, {"name": "Bo", "player": "u42"}],
        "turn_ms": 259200000, "metadata": {"league": "spring"}, "key": "spring-round-1-board-1"
    })),
    responses((status = OK, body = ServiceCreateReply)))]
async fn create(Service(caller): Service, body: Body) -> Result<Response, ApiError> {
    let body = caller.receive(body).await?;
    let text = json::text(&body)?;
    let (request, request_hash) = (
        WithSettings::<ServiceCreateRequest>::read(&text)?,
        secrets::request_hash(&text),
    );
    let key_hash = request
        .key()?
        .map(|key| secrets::hash(&format!("key {key}")));
    let mut issued = Vec::new();
    let mut issue = |token: String| {
        let hash = secrets::hash(&token);
        issued.push((token, hash));
        hash
    };
    let host = issue(
        request
            .token()?
            .map_or_else(secrets::new_secret, str::to_owned),
    );
    let new = request.into_match(
        request_hash,
        host,
        || issue(secrets::new_secret()),
        moment(0),
    )?;
    let (stored, invite) = caller
        .state
        .hosting
        .create(
            new,
            key_hash.map_or(Sameness::Never, Sameness::Request),
            None,
        )
        .await?;
    if key_hash.is_some() && stored.current.request_hash() != Some(request_hash) {
        return Err(ApiError::at(
            "key",
            Code::KeyReused,
            "that key has made a match from another request",
        ));
    }
    let invite = invite.as_deref().map(secrets::shown_invite);
    caller.reply(json::write(&ServiceCreateReply::new(
        &stored.current,
        &issued,
        invite,
        caller.view_context(&stored),
    )))
}

/// List matches
///
/// Summaries, the newest first.
#[utoipa::path(get, path = "/service/matches", operation_id = "serviceList", tag = "management", security(("serviceKey" = [])),
    params(
        ("player" = Option<String>, Query, description = "Only the matches of this user"),
        ("status" = Option<String>, Query, description = "`waiting`, `playing` or `over`"),
        ("game" = Option<String>, Query, description = "Only the matches of this game"),
        ("limit" = Option<u32>, Query, minimum = 1, maximum = 500, description = "The default is 50"),
        ("cursor" = Option<String>, Query, description = "The `next` of the page before"),
    ),
    responses((status = OK, body = ListReply)))]
async fn list(Service(caller): Service, uri: Uri) -> Result<Response, ApiError> {
    let query = Query(uri.query().unwrap_or_default());
    let [player, status, game, cursor] =
        ["player", "status", "game", "cursor"].map(|key| query.parameter(key));
    // A blank player is refused. Without the filter, the list would show everybody's matches to one user.
    let player = player?.or_else(|| query.has("player").then(String::new));
    let filter = Filter::new(player, status?.as_deref(), game?.as_deref())?;
    let page = caller
        .state
        .hosting
        .list(&filter, cursor?.as_deref(), page_size(&uri)?)
        .await?;
    caller.reply(json::write(&page))
}

/// Read a match's summary
///
/// It has your own ids and metadata, and the invite.
#[utoipa::path(get, path = "/service/matches/{id}", operation_id = "serviceGet", tag = "management", security(("serviceKey" = [])),
    params(("id" = String, Path, description = "The match's `id`")),
    responses((status = OK, body = ServiceMatchReply)))]
async fn read(Service(caller): Service, MatchId(id): MatchId) -> Result<Response, ApiError> {
    caller.reply(json::write(&caller.state.hosting.describe(&id).await?))
}

/// Delete a match
///
/// Its streams end. Its events stay in the feed.
#[utoipa::path(delete, path = "/service/matches/{id}", operation_id = "serviceDelete", tag = "management", security(("serviceKey" = [])),
    params(("id" = String, Path, description = "The match's `id`")),
    responses((status = OK, body = Success)))]
async fn delete(Service(caller): Service, MatchId(id): MatchId) -> Result<Response, ApiError> {
    caller.state.hosting.delete(&id).await?;
    caller.reply(json::write(&Success::default()))
}

async fn add_token(
    caller: Caller,
    id: Arc<str>,
    seat: Option<Seat>,
    body: Body,
) -> Result<Response, ApiError> {
    caller.parse::<NoFields>(body).await?;
    let token = secrets::new_secret();
    caller
        .state
        .hosting
        .manage(
            &id,
            Action::AddToken {
                seat,
                token: secrets::hash(&token),
            },
        )
        .await?;
    caller.reply(json::write(&ServiceTokenReply {
        token,
        success: Success::default(),
    }))
}

/// Make another token for a seat
///
/// As for a user's new phone. A seat's latest five tokens work.
#[utoipa::path(post, path = "/service/matches/{id}/seats/{seat}/token", operation_id = "serviceSeatToken", tag = "management",
    security(("serviceKey" = [])),
    params(("id" = String, Path, description = "The match's `id`"), ("seat" = u32, Path, description = "From 0")),
    responses((status = OK, body = ServiceTokenReply)))]
async fn seat_token(
    Service(caller): Service,
    MatchId(id): MatchId,
    SeatNumber(seat): SeatNumber,
    body: Body,
) -> Result<Response, ApiError> {
    add_token(caller, id, Some(seat), body).await
}

/// Make another token for the host
///
/// The latest five work.
#[utoipa::path(post, path = "/service/matches/{id}/host/token", operation_id = "serviceHostToken", tag = "management",
    security(("serviceKey" = [])),
    params(("id" = String, Path, description = "The match's `id`")),
    responses((status = OK, body = ServiceTokenReply)))]
async fn host_token(
    Service(caller): Service,
    MatchId(id): MatchId,
    body: Body,
) -> Result<Response, ApiError> {
    add_token(caller, id, None, body).await
}

/// Rename a seat
///
/// The old name is then in no row or reply of this match.
#[utoipa::path(post, path = "/service/matches/{id}/seats/{seat}/name", operation_id = "serviceRename", tag = "management",
    security(("serviceKey" = [])),
    params(("id" = String, Path, description = "The match's `id`"), ("seat" = u32, Path, description = "From 0")),
    request_body(content = RenameRequest, example = json!({"name": "Ana María"})),
    responses((status = OK, body = ServiceMatchReply)))]
async fn rename(
    Service(caller): Service,
    MatchId(id): MatchId,
    SeatNumber(seat): SeatNumber,
    body: Body,
) -> Result<Response, ApiError> {
    let action = caller
        .parse::<RenameRequest>(body)
        .await?
        .into_action(seat)?;
    caller.state.hosting.manage(&id, action).await?;
    read(Service(caller), MatchId(id)).await
}

/// End a match
///
/// Its reason is `adjudicated`.
#[utoipa::path(post, path = "/service/matches/{id}/end", operation_id = "serviceEnd", tag = "management", security(("serviceKey" = [])),
    params(("id" = String, Path, description = "The match's `id`")),
    request_body(content = EndRequest, example = json!({"winners": [1]})),
    responses((status = OK, body = ServiceMatchReply)))]
async fn end(
    Service(caller): Service,
    MatchId(id): MatchId,
    body: Body,
) -> Result<Response, ApiError> {
    let action = caller.parse::<EndRequest>(body).await?.into_action();
    caller.state.hosting.manage(&id, action).await?;
    read(Service(caller), MatchId(id)).await
}

/// Erase a user
///
/// They leave their unfinished matches, their name becomes `Deleted player`, and their id goes from every match, event and
/// undelivered webhook. `metadata` and `tags` are not changed. After a failure, send it again.
#[utoipa::path(delete, path = "/service/players/{player}", operation_id = "serviceErase", tag = "management",
    security(("serviceKey" = [])),
    params(("player" = String, Path, description = "Your own id for the user")),
    responses((status = OK, body = ServiceEraseReply)))]
async fn erase(Service(caller): Service, PlayerId(player): PlayerId) -> Result<Response, ApiError> {
    let matches = caller.state.hosting.erase(&player).await?;
    caller.reply(json::write(&ServiceEraseReply {
        matches,
        success: Success::default(),
    }))
}

/// Read the feed of events
///
/// A reader that follows `next` sees every event once, and each match's in order. Events are kept for seven days.
#[utoipa::path(get, path = "/service/events", operation_id = "serviceEvents", tag = "management", security(("serviceKey" = [])),
    params(
        ("cursor" = Option<String>, Query, description = "The last `next`. With none, it starts at the oldest event"),
        ("limit" = Option<u32>, Query, minimum = 1, maximum = 500, description = "The default is 50"),
        ("wait_ms" = Option<u32>, Query, maximum = 25000, description = "How long to wait for an event"),
    ),
    responses((status = OK, body = ServiceEventsReply)))]
async fn events(Service(caller): Service, uri: Uri) -> Result<Response, ApiError> {
    let cursor = Query(uri.query().unwrap_or_default()).parameter("cursor")?;
    let cursor = cursor.as_deref().map(read_cursor).transpose()?;
    let wait = Duration::from_millis(
        number_in_query(&uri, "wait_ms", MAX_WAIT_MS)?
            .unwrap_or(0)
            .into(),
    );
    caller.reply(json::write(
        &caller
            .state
            .hosting
            .read_feed(cursor, page_size(&uri)?, wait)
            .await?,
    ))
}
