//! What a match shows. It is the same for players and watchers, and holds no secret.

use std::borrow::Cow;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::games::{GAMES, Showing};
use super::table::{MatchRematch, MatchResult, Occupant};
use super::{By, Entry, Match, Millis, Status};
use crate::party::Event;

/// A game that can be hosted.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(transparent)]
pub(super) struct MatchGame(pub String);

/// It is written as RFC 3339 in UTC, with milliseconds.
#[derive(Clone, Copy)]
pub(super) struct Timestamp(pub Millis);

impl Timestamp {
    /// The end of the year 9999, after which no date can be written.
    const LAST: Millis = 253_402_300_799_999;

    pub fn text(self) -> humantime::Rfc3339Timestamp {
        humantime::format_rfc3339_millis(
            UNIX_EPOCH + Duration::from_millis(self.0.clamp(0, Self::LAST) as u64),
        )
    }

    pub fn date(self) -> String {
        self.text().to_string()[.."2000-01-01".len()].to_owned()
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.text())
    }
}

/// What a view needs besides the match.
#[derive(Clone, Copy)]
pub struct ViewContext<'a> {
    pub id: &'a str,
    /// The tag that this version was stored with.
    pub history: i64,
    /// In match time.
    pub now: Millis,
    /// How far the real time is ahead of match time.
    pub wall_offset: Millis,
    /// Whether to list the cells of a party's board.
    pub has_cells: bool,
}

#[derive(Serialize, ToSchema)]
pub(super) struct MatchSeat<'a> {
    /// Null while the seat is open. It is text, not markup.
    #[schema(required)]
    name: Option<&'a str>,
    /// A level, or null for a person.
    #[schema(required)]
    bot: Option<u8>,
}

/// It has a field for each game, which is null for all but its own. A party is also null until it starts.
#[derive(Serialize, ToSchema)]
#[schema(as = Match)]
pub(super) struct CommonView<'a> {
    /// Whoever has it may watch.
    id: &'a str,
    game: MatchGame,
    status: Status,
    /// The number of entries in the log.
    version: u32,
    /// Identifies the log up to `version`. Send it with `after`, and the server can tell if a failover changed that log.
    history: String,
    /// Counts decisions, from 0. An action must quote it.
    turn: u32,
    seats: Vec<MatchSeat<'a>>,
    /// The seats whose decision is due, ascending.
    waiting_for: Vec<usize>,
    /// Each seat's time as this was written. Null with no clock.
    #[schema(required)]
    remaining_ms: Option<Vec<i64>>,
    /// What each move on the clock adds. Null with no clock.
    #[schema(required)]
    increment_ms: Option<i64>,
    /// What is left of `turn_ms`, or of a race's `duration_ms`. Null with neither.
    #[schema(required)]
    turn_remaining_ms: Option<i64>,
    #[schema(required)]
    result: Option<MatchResult>,
    /// RFC 3339 in UTC, with milliseconds, as every time of day is.
    #[schema(value_type = String)]
    created_at: Timestamp,
    #[schema(value_type = String)]
    updated_at: Timestamp,
    /// When the time for the decision that is due runs out. After an outage it moves, with no entry.
    #[schema(required, value_type = Option<String>)]
    deadline: Option<Timestamp>,
    #[schema(required)]
    rematch: Option<&'a MatchRematch>,
}

#[derive(Serialize)]
pub(super) struct MatchView<'a> {
    #[serde(flatten)]
    common: CommonView<'a>,
    #[serde(flatten)]
    games: GameViews<'a>,
}

struct GameViews<'a> {
    own_name: &'static str,
    own: Option<Cow<'a, RawValue>>,
}

impl Serialize for GameViews<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let view_of = |name| self.own.as_ref().filter(|_| name == self.own_name);
        serializer.collect_map(GAMES.iter().map(|kind| (kind.name, view_of(kind.name))))
    }
}

/// One line of the log.
#[derive(Serialize, ToSchema)]
pub(super) struct MatchEntry<'a> {
    /// From 1.
    version: u32,
    /// The seat that was affected, or else 0.
    seat: usize,
    /// An action, or `join`, `time`, `rematch`, `rename`, `token`, `end` or `erase`. More may be added.
    action: &'a str,
    /// A move of checkers.
    #[serde(rename = "move")]
    #[schema(required)]
    notation: Option<&'a str>,
    /// `seat`, `bot`, `clock`, `host` or `service`.
    by: &'static str,
    /// Whether a bot decided it, for its own seat or for one that ran out of time.
    by_bot: bool,
    /// What happened in the party.
    #[schema(value_type = Vec<Event>)]
    events: &'a RawValue,
    /// Null if an earlier release stored it.
    #[schema(required, value_type = Option<String>)]
    at: Option<Timestamp>,
    /// The mover's clock after a move.
    #[schema(required)]
    remaining_ms: Option<i64>,
}

impl Match {
    /// The game's part of the view. It is most of the work, and is the same for every follower.
    fn shown_game(&self, has_cells: bool) -> Option<Cow<'_, RawValue>> {
        let kept = &self.shown[usize::from(has_cells)];
        if let Some(shown) = kept.get() {
            return Some(Cow::Borrowed(shown));
        }
        let shown = self.game.view(Showing {
            has_started: self.table.has_started(),
            is_over: self.is_over(),
            has_cells,
        })?;
        // A composed position can have hundreds of moves, which a cache of matches does not allow for.
        if shown.get().len() > self.weight_in_bytes() {
            return Some(Cow::Owned(shown));
        }
        Some(Cow::Borrowed(kept.get_or_init(|| shown.into())))
    }

    pub(super) fn view<'a>(&'a self, context: ViewContext<'a>) -> MatchView<'a> {
        let (table, clock) = (&self.table, self.clock_at(context.now, false));
        let common = CommonView {
            id: context.id,
            game: MatchGame(self.game_name().to_owned()),
            status: self.status(),
            version: self.version,
            history: format!("{:016x}", context.history),
            turn: table.turn,
            seats: table
                .seats
                .iter()
                .map(|seat| MatchSeat::new(seat.as_ref()))
                .collect(),
            waiting_for: self.waiting_for(),
            remaining_ms: clock.map(|clock| clock.remaining_ms.into()),
            increment_ms: clock.map(|clock| clock.increment_ms),
            turn_remaining_ms: table
                .timing
                .turn_ms
                .map(|limit| (limit - self.time_used(context.now)).max(0)),
            result: table.result().cloned(),
            rematch: table.rematch.as_ref(),
            created_at: Timestamp(table.created),
            updated_at: Timestamp(self.updated),
            deadline: self
                .time_allowed()
                .map(|allowed| Timestamp(self.turn_began + allowed + context.wall_offset)),
        };
        let games = GameViews {
            own_name: self.game_name(),
            own: self.shown_game(context.has_cells),
        };
        MatchView { common, games }
    }

    pub(super) fn entry_view<'a>(&self, entry: &'a Entry) -> MatchEntry<'a> {
        MatchEntry {
            version: entry.version,
            seat: entry.seat,
            action: &entry.action,
            notation: self.game.shown_choice(entry),
            by: entry.by.as_str(),
            by_bot: entry.by == By::Bot,
            events: &entry.events,
            at: entry.at.map(Timestamp),
            remaining_ms: entry.remaining_ms,
        }
    }
}

impl<'a> MatchSeat<'a> {
    pub fn new(occupant: Option<&'a Occupant>) -> Self {
        Self {
            name: occupant.map(|occupant| occupant.name.as_str()),
            bot: occupant.and_then(Occupant::bot_level),
        }
    }
}
