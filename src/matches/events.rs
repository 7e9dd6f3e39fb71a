//! What an app's server is told of: a match starts, a user has a decision to make, a match ends.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::table::{MatchResult, Metadata};
use super::view::Timestamp;
use super::{Match, Seat};

/// Something that has happened in a match. It is also the body of a webhook.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = ServiceEvent)]
pub struct FeedEvent {
    /// Random, and the same in every delivery.
    pub id: String,
    /// `match.started`, `match.turn` or `match.ended`. More may be added.
    #[serde(rename = "type")]
    kind: String,
    at: String,
    match_id: String,
    /// The match's. Webhooks can arrive out of order, so compare it.
    version: u32,
    /// A list with each seat's `player`, or null.
    #[schema(value_type = Value)]
    seats: Vec<Option<String>>,
    /// The users that it concerns.
    players: Vec<String>,
    #[schema(required)]
    result: Option<MatchResult>,
    #[schema(value_type = BTreeMap<String, String>)]
    metadata: Metadata,
}

impl Match {
    /// The events of the change from `before` to this version, in order. With no `before`, those of its creation.
    pub fn events(
        &self,
        before: Option<&Self>,
        id: &str,
        new_id: impl Fn() -> String,
    ) -> Vec<FeedEvent> {
        let players_among = |is_meant: &dyn Fn(Seat) -> bool| -> Vec<String> {
            let players = self.players().filter(|&(seat, _)| is_meant(seat));
            players.map(|(_, player)| player.to_owned()).collect()
        };
        let event = |kind: &str, players| FeedEvent {
            id: new_id(),
            kind: kind.to_owned(),
            at: Timestamp(self.updated).text().to_string(),
            match_id: id.to_owned(),
            version: self.version,
            seats: self
                .table
                .seats
                .iter()
                .map(|occupant| occupant.as_ref()?.player.clone())
                .collect(),
            players,
            result: self.table.result().cloned(),
            metadata: self.table.metadata.clone(),
        };

        let mut events = Vec::new();
        let started_before = before.filter(|before| before.table.has_started());
        if self.table.has_started() && started_before.is_none() {
            events.push(event("match.started", players_among(&|_| true)));
        }
        if started_before.is_none_or(|before| before.table.turn != self.table.turn) {
            let waited_for = self.waiting_for();
            let players = players_among(&|seat| {
                waited_for.contains(&seat) && self.table.bot_level(seat).is_none()
            });
            if !players.is_empty() {
                events.push(event("match.turn", players));
            }
        }
        if self.is_over() && !before.is_some_and(Self::is_over) {
            events.push(event("match.ended", players_among(&|_| true)));
        }
        events
    }
}

/// The JSON of a stored event, without a player's id. `None` if it does not have that id.
pub fn without_player(json: &str, player: &str) -> Option<String> {
    let mut event: FeedEvent = serde_json::from_str(json).ok()?;
    let seats = event.seats.iter_mut();
    if seats
        .filter_map(|seat| seat.take_if(|id| id == player))
        .count()
        == 0
    {
        return None;
    }
    event.players.retain(|id| id != player);
    serde_json::to_string(&event).ok()
}
