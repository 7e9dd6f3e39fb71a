//! The public routes of matches.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::caller::{Caller, NoFields};
use super::commands::Sameness;
use super::follow::{self, Known};
use super::parameters::{MAX_WAIT_MS, MatchId, number_in_query, whole_number};
use super::statistics::storage_unavailable;
use super::{moment, secrets};
use crate::matches::{
    ActionReply, ActionRequest, CreateReply, CreateRequest, Credential, InviteRequest, JoinReply,
    JoinRequest, MatchPdnReply, MatchProgramsReply, MatchReply, QuickRequest, RematchReply,
    WithSettings, unknown_invite,
};
use crate::ops::wire::Success;
use crate::ops::{ApiError, Code, Query, json};
use crate::server::AppState;
use crate::store::{Key, Row};

const MAX_VERSION: u32 = i32::MAX as u32;

pub(super) fn router() -> OpenApiRouter<Arc<AppState>> {
    OpenApiRouter::default()
        .routes(routes!(create))
        .routes(routes!(invite))
        .routes(routes!(join))
        .routes(routes!(quick))
        .routes(routes!(read))
        .routes(routes!(act))
        .routes(routes!(events))
        .routes(routes!(rematch))
        .routes(routes!(pdn))
        .routes(routes!(programs))
        .routes(routes!(ready))
}

/// Reads `after` and `history`.
fn known_in_query(uri: &Uri) -> Result<Option<Known>, ApiError> {
    let history = Query(uri.query().unwrap_or_default()).parameter("history")?;
    let tag = history
        .map(|text| u64::from_str_radix(text.trim(), 16))
        .transpose()
        .map_err(|_| {
            ApiError::at(
                "history",
                Code::InvalidValue,
                "history is the `history` of a reply",
            )
        })?;
    let tag = tag.map(u64::cast_signed);
    match number_in_query(uri, "after", MAX_VERSION)? {
        Some(version) => Ok(Some(Known { version, tag })),
        None if tag.is_some() => Err(ApiError::missing("after", "history needs after")),
        None => Ok(None),
    }
}

/// Create a match
///
/// Returns the creator's seat and token, and the invite with which others join. If the server has a
/// match key, send that as the bearer token.
#[utoipa::path(post, path = "/matches", operation_id = "matchCreate", tag = "matches", security((), ("token" = [])),
    request_body(content = CreateRequest, example = json!({
        "game": "checkers", "variant": "russian", "seats": [{"name": "Ana"}, {}],
        "clock": {"initial_ms": 300000, "increment_ms": 2000}
    })),
    responses((status = OK, body = CreateReply)))]
async fn create(caller: Caller, body: Body) -> Result<Response, ApiError> {
    let hosting = &caller.state.hosting;
    caller.check_match_key()?;
    let body = caller.receive(body).await?;
    let text = json::text(&body)?;
    let request = WithSettings::<CreateRequest>::read(&text)?;
    let sameness = request.token()?.map_or(Sameness::Never, |_| {
        Sameness::Request(secrets::request_hash(&text))
    });
    let token = request
        .token()?
        .map_or_else(secrets::new_secret, str::to_owned);
    let new = request.into_match(secrets::hash(&token), moment(0))?;
    let (stored, invite) = hosting.create(new, sameness, caller.limited()).await?;
    let role = stored
        .current
        .role_of(Credential::Token(secrets::hash(&token)));
    let invite = invite.as_deref().map(secrets::shown_invite);
    let context = caller.view_context(&stored);
    caller.reply(json::write(&CreateReply::new(
        &stored.current,
        role,
        &token,
        invite,
        context,
    )))
}

/// The match that has `invite`. A wrong one uses up some of the address's allowance, so that invites cannot be guessed.
async fn find_invited(caller: &Caller, invite: &str) -> Result<Row, ApiError> {
    let hosting = &caller.state.hosting;
    hosting.limits.attempt(caller.limited())?;
    let found = match secrets::read_invite(invite) {
        Some(invite) => hosting.find(Key::Invite(&invite)).await.transpose(),
        None => None,
    };
    let found = found.ok_or_else(unknown_invite)?;
    hosting.limits.forgive(caller.limited());
    found
}

/// Read an invite
///
/// Returns the match that an invite is for, with no entries, and takes no seat. So a page can say who is asking, and
/// what the game is, before its user joins.
#[utoipa::path(post, path = "/matches/invite", operation_id = "matchInvite", tag = "matches",
    request_body(content = InviteRequest, example = json!({"invite": "7KQ2-M9XD"})),
    responses((status = OK, body = MatchReply)))]
async fn invite(caller: Caller, body: Body) -> Result<Response, ApiError> {
    let request: InviteRequest = caller.parse(body).await?;
    let found = find_invited(&caller, &request.invite).await?;
    let stored = caller.state.hosting.open(found).await?;
    if stored.current.is_called_off() {
        return Err(unknown_invite());
    }
    let context = caller.view_context(&stored);
    caller.reply(json::write(&MatchReply::new(&stored.current, &[], context)))
}

/// Join a match
///
/// Takes the first open seat. The match starts when none is left.
#[utoipa::path(post, path = "/matches/join", operation_id = "matchJoin", tag = "matches",
    request_body(content = JoinRequest, example = json!({"invite": "7KQ2-M9XD", "name": "Bo"})),
    responses((status = OK, body = JoinReply)))]
async fn join(caller: Caller, body: Body) -> Result<Response, ApiError> {
    let hosting = &caller.state.hosting;
    let request: JoinRequest = caller.parse(body).await?;
    let name = request.name()?.map(str::to_owned);
    let token = request
        .token()?
        .map_or_else(secrets::new_secret, str::to_owned);
    let found = find_invited(&caller, &request.invite).await?;

    let hash = secrets::hash(&token);
    let (stored, joined) = hosting
        .change(&found.id.into(), None, move |current, now| {
            current.join(name.as_deref(), hash, now)
        })
        .await?;
    joined?;
    let seat = stored
        .current
        .seat_of(&hash)
        .ok_or_else(ApiError::internal)?;
    let context = caller.view_context(&stored);
    caller.reply(json::write(&JoinReply::new(
        &stored.current,
        seat,
        &token,
        context,
    )))
}

/// Play a stranger
///
/// Takes a seat in a waiting match with the same settings, or makes one. Send the same request at least every 30 seconds
/// until the match starts. If the server has a match key, send that as the bearer token.
#[utoipa::path(post, path = "/matches/quick", operation_id = "matchQuick", tag = "matches", security((), ("token" = [])),
    request_body(content = QuickRequest, example = json!({
        "game": "checkers", "name": "Ana", "token": "make-a-new-random-token", "bot_after_ms": 20000
    })),
    responses((status = OK, body = JoinReply)))]
async fn quick(caller: Caller, body: Body) -> Result<Response, ApiError> {
    caller.check_match_key()?;
    let request = WithSettings::<QuickRequest>::read(&json::text(&caller.receive(body).await?)?)?;
    let (token, stranger, pool) = (
        request.token()?,
        request.stranger()?,
        request.pool(moment(0))?,
    );
    let (stored, seat) = caller
        .state
        .hosting
        .pair(pool, stranger, secrets::hash(token), caller.limited())
        .await?;
    caller.reply(json::write(&JoinReply::new(
        &stored.current,
        seat,
        token,
        caller.view_context(&stored),
    )))
}

/// Act in a match
///
/// A 200 means that the action is on disk. Sending it again changes nothing, so it is always safe to retry.
#[utoipa::path(post, path = "/matches/{id}/actions", operation_id = "matchAct", tag = "matches", security(("token" = [])),
    params(
        ("id" = String, Path, description = "The match's `id`"),
        ("cells" = Option<bool>, Query, description = "False leaves `party.cells` empty, for a client that has them"),
    ),
    request_body(content = ActionRequest, example = json!({"turn": 0, "action": "move", "move": "c3-d4"})),
    responses((status = OK, body = ActionReply)))]
async fn act(caller: Caller, MatchId(id): MatchId, body: Body) -> Result<Response, ApiError> {
    let hosting = &caller.state.hosting;
    let body = caller.receive(body).await?;
    let arrived = hosting.clock.try_now();
    let stored = hosting.match_for(&id, caller.credential).await?;
    let action = ActionRequest::read(&json::text(&body)?, &stored.current)?;
    let (stored, change) = hosting.act(&id, caller.credential, action, arrived).await?;
    let context = caller.view_context(&stored);
    caller.reply(json::write(&ActionReply::new(
        &stored.current,
        change.as_ref(),
        context,
    )))
}

/// Ask for a rematch, or accept one
///
/// Once a match is over, the first call makes a new one with the same settings. It starts when every person has called.
#[utoipa::path(post, path = "/matches/{id}/rematch", operation_id = "matchRematch", tag = "matches", security(("token" = [])),
    params(("id" = String, Path, description = "The finished match's `id`")),
    responses((status = OK, body = RematchReply)))]
async fn rematch(caller: Caller, MatchId(id): MatchId, body: Body) -> Result<Response, ApiError> {
    caller.parse::<NoFields>(body).await?;
    let (new, seat) = caller
        .state
        .hosting
        .rematch(&id, caller.credential, caller.limited())
        .await?;
    caller.reply(json::write(&RematchReply::new(
        &new.current,
        seat,
        caller.view_context(&new),
    )))
}

/// Read a match
///
/// Returns the match, and the entries of its log after a version. It can wait until there is one.
#[utoipa::path(get, path = "/matches/{id}", operation_id = "matchGet", tag = "matches",
    params(
        ("id" = String, Path, description = "The match's `id`"),
        ("after" = Option<u32>, Query, description = "A version. Without it there are no entries"),
        ("wait_ms" = Option<u32>, Query, maximum = 25000, description = "How long to wait for an entry"),
        ("history" = Option<String>, Query, description = "The match's `history` at version `after`"),
        ("linger" = Option<bool>, Query, description = "True goes on waiting when the match is over, as for a rematch"),
        ("cells" = Option<bool>, Query, description = "False leaves `party.cells` empty, for a client that has them"),
    ),
    responses((status = OK, body = MatchReply)))]
async fn read(caller: Caller, MatchId(id): MatchId, uri: Uri) -> Result<Response, ApiError> {
    let known = known_in_query(&uri)?;
    let wait_ms = number_in_query(&uri, "wait_ms", MAX_WAIT_MS)?.unwrap_or(0);
    follow::get(&caller, &id, known, Duration::from_millis(wait_ms.into())).await
}

/// Follow a match
///
/// Server-sent events for `EventSource`: one message at once, and one for each change. Its `data` is
/// a `MatchReply`, and its `id` the match's version. No entry is skipped or repeated on reconnecting.
#[utoipa::path(get, path = "/matches/{id}/events", operation_id = "matchEvents", tag = "matches",
    params(
        ("id" = String, Path, description = "The match's `id`"),
        ("after" = Option<u32>, Query, description = "The last version that the client has"),
        ("history" = Option<String>, Query, description = "The match's `history` at version `after`"),
        ("linger" = Option<bool>, Query, description = "True goes on waiting when the match is over, as for a rematch"),
        ("cells" = Option<bool>, Query, description = "False leaves `party.cells` empty, for a client that has them"),
        ("Last-Event-ID" = Option<u32>, Header, nullable = false, description = "Takes the place of `after` and `history`"),
    ),
    responses(
        (status = OK, body = String, content_type = "text/event-stream"),
        (status = NO_CONTENT, description = "The match is over, and the client has every entry"),
    ))]
async fn events(
    caller: Caller,
    MatchId(id): MatchId,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    let last_id = headers
        .get("last-event-id")
        .map(|value| value.to_str().unwrap_or("not text"));
    let known = match whole_number("Last-Event-ID", last_id, MAX_VERSION)? {
        Some(version) => Some(Known { version, tag: None }),
        None => known_in_query(&uri)?,
    };
    follow::events(caller, &id, known).await
}

/// Get a match's PDN
///
/// The game of checkers so far, with the seats' names as `White` and `Black`.
#[utoipa::path(get, path = "/matches/{id}/pdn", operation_id = "matchPdn", tag = "matches",
    params(("id" = String, Path, description = "The match's `id`")),
    responses((status = OK, body = MatchPdnReply)))]
async fn pdn(caller: Caller, MatchId(id): MatchId) -> Result<Response, ApiError> {
    let hosting = &caller.state.hosting;
    let stored = hosting.fresh(&id).await?;
    let log = hosting
        .entries_after(&stored, 0, None)
        .await?
        .unwrap_or_default();
    caller.reply(json::write(&MatchPdnReply::new(&stored.current, &log)?))
}

/// Get a race's programs
///
/// The latest for each seat and level: a seat's own with its token, and everyone's with the host's.
#[utoipa::path(get, path = "/matches/{id}/programs", operation_id = "matchPrograms", tag = "matches", security(("token" = [])),
    params(("id" = String, Path, description = "The match's `id`")),
    responses((status = OK, body = MatchProgramsReply)))]
async fn programs(caller: Caller, MatchId(id): MatchId) -> Result<Response, ApiError> {
    let stored = caller.state.hosting.fresh(&id).await?;
    caller.reply(json::write(&MatchProgramsReply::new(
        &stored.current,
        caller.credential,
    )?))
}

/// Check the database
///
/// It is 200 if the database of matches can be written, and otherwise 503. It is for monitoring. A balancer should probe
/// `/health`, as the other routes need no database.
#[utoipa::path(get, path = "/ready", operation_id = "ready", tag = "service", responses((status = OK, body = Success)))]
async fn ready(caller: Caller) -> Result<Response, ApiError> {
    if !caller.state.hosting.is_ready().await {
        return Err(storage_unavailable());
    }
    caller.reply(json::write(&Success::default()))
}
