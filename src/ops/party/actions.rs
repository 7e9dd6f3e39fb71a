//! The operations that act on a game in progress, other than the roll.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::events::Events;
use super::layout::CellNumber;
use super::view::{PartyReply, play};
use super::{Examples, load, refusal};
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::{Int, Keyword, List};
use crate::ops::wire::Play;
use crate::ops::{ApiError, Code, Context, Cost};
use crate::party::{Event, Game, Policy, Seat};

/// Bots take time in proportion to rounds times cells: this long for each, on the costliest board.
const TIME_PER_CELL_ROUND: Duration = Duration::from_nanos(750);
/// Work that is no slower than the costliest plain request is done at once.
const MAX_TIME_WITHOUT_JOB: Duration = Duration::from_millis(6);

pub(crate) type AnswerValue = Int<0, 1_000_000>;
type SeatNumber = Int<0, 3>;

/// `play` and `play2d` are those of the last walk in `events`.
#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct PartyEventsReply {
    /// Everything that happened, in order.
    #[schema(value_type = Vec<Event>)]
    events: Events,
    #[serde(flatten)]
    reply: PartyReply,
}

pub(crate) fn last_walk(game: &Game, events: &[Event]) -> Play {
    let walk = events.iter().rev().find_map(|event| match *event {
        Event::Moved { from, to, .. } => Some(play(game.board(), from, to)),
        _ => None,
    });
    walk.unwrap_or_default()
}

fn report(game: &Game, events: Vec<Event>) -> PartyEventsReply {
    PartyEventsReply {
        reply: PartyReply::new(game, last_walk(game, &events)),
        events: Events(events),
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PartyMoveRequest {
    state: String,
    /// The `to` of one of the options.
    #[schema(inline)]
    to: CellNumber,
}

/// Move to a destination
///
/// Walks there, buys the star if it is passed and can be paid for, and plays out the cell.
#[utoipa::path(impl_for = PartyMoveRequest, post, path = "/party/move", operation_id = "partyMove",
    request_body(content = PartyMoveRequest, example = json!({"state": Examples::new().after_rolling_three, "to": 3})),
    responses((status = OK, body = PartyEventsReply)))]
pub(in crate::ops) fn move_to(
    request: PartyMoveRequest,
    _: &dyn Context,
) -> Answer<PartyEventsReply> {
    let mut game = load(&request.state)?;
    let events = game.move_to(request.to.get()).map_err(refusal)?;
    Ok(report(&game, events))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PartyMinigameRequest {
    state: String,
    /// From the pending `min` to its `max`, and not in `taken`.
    #[schema(inline)]
    value: AnswerValue,
}

/// Answer a minigame or a duel
///
/// Gives the pending player's answer. Answers stay hidden until the last one, which scores the game.
#[utoipa::path(impl_for = PartyMinigameRequest, post, path = "/party/minigame", operation_id = "partyMinigame",
    request_body(content = PartyMinigameRequest, example = json!({"state": Examples::new().before_answer, "value": 2})),
    responses((status = OK, body = PartyEventsReply)))]
pub(in crate::ops) fn minigame(
    request: PartyMinigameRequest,
    _: &dyn Context,
) -> Answer<PartyEventsReply> {
    let mut game = load(&request.state)?;
    let events = game.answer(request.value.get()).map_err(refusal)?;
    Ok(report(&game, events))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PartyAutoRequest {
    state: String,
    /// The seats that bots play. The default is all of them.
    #[schema(value_type = Option<Vec<SeatNumber>>, inline, max_items = 4)]
    seats: Option<List<SeatNumber, 4>>,
    /// The default is `smart`.
    #[schema(value_type = Option<Policy>, nullable = false)]
    policy: Option<Keyword<Policy>>,
}

/// Let bots play
///
/// Plays for `seats` until another seat must act or the game is over. With nothing to do, it changes nothing.
#[utoipa::path(impl_for = PartyAutoRequest, post, path = "/party/auto", operation_id = "partyAuto",
    request_body(content = PartyAutoRequest, example = json!({"state": Examples::new().before_roll, "seats": [0]})),
    responses((status = OK, body = PartyEventsReply)))]
pub(in crate::ops) fn auto(
    request: PartyAutoRequest,
    _: &dyn Context,
) -> Answer<PreparedJson<PartyEventsReply>> {
    let mut game = load(&request.state)?;
    let count = game.players().len();
    let seats: Vec<Seat> = match request.seats {
        Some(List(seats)) => seats.into_iter().map(SeatNumber::get).collect(),
        None => (0..count).collect(),
    };
    if let Some(index) = seats.iter().position(|&seat| seat >= count) {
        let message = format!(
            "there is no seat {}; this game has seats 0 to {}",
            seats[index],
            count - 1
        );
        return Err(ApiError::at(
            format!("seats[{index}]"),
            Code::InvalidValue,
            message,
        ));
    }
    let policy = request
        .policy
        .map(|Keyword(policy)| policy)
        .unwrap_or_default();
    let rounds = if (0..count).all(|seat| seats.contains(&seat)) {
        game.rounds() - game.round() + 1
    } else {
        1
    };
    let time = TIME_PER_CELL_ROUND * rounds * game.board().cells().len() as u32;
    let mut play = move || {
        let events = game.play_bots(&seats, policy);
        report(&game, events)
    };
    Ok(if time <= MAX_TIME_WITHOUT_JOB {
        PreparedJson::reply(&play())
    } else {
        PreparedJson::job(Cost::Fixed(time), move |_| Ok(play()))
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PartyViewRequest {
    state: String,
}

/// Open a saved game
///
/// Returns the `game` that a `state` holds, and changes nothing.
#[utoipa::path(impl_for = PartyViewRequest, post, path = "/party/view", operation_id = "partyView",
    request_body(content = PartyViewRequest, example = json!({"state": Examples::new().before_roll})),
    responses((status = OK, body = PartyReply)))]
pub(in crate::ops) fn view(request: PartyViewRequest, _: &dyn Context) -> Answer<PartyReply> {
    Ok(PartyReply::new(&load(&request.state)?, Play::default()))
}
