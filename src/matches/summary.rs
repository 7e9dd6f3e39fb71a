//! What the service is told of a match. It has the app's own ids, which no public route shows.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::table::{MatchResult, Metadata, Table};
use super::view::{MatchGame, Timestamp};
use super::{Match, Millis, Saved, Seat, Status};
use crate::ops::wire::Success;

/// What a summary needs from the game. It is stored with the match, so that a list opens no game.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Outline {
    variant: Option<String>,
    waiting_for: Vec<Seat>,
    time_allowed: Option<Millis>,
}

/// What a summary needs from the columns of a match's row.
#[derive(Clone, Copy)]
pub struct RowFacts<'a> {
    pub id: &'a str,
    pub version: u32,
    pub updated: Millis,
    /// In real time.
    pub turn_began: Millis,
}

#[derive(Serialize, ToSchema)]
struct SummarySeat {
    /// Null while the seat is open.
    #[schema(required)]
    name: Option<String>,
    #[schema(required)]
    bot: Option<u8>,
    /// The app's own id for the user.
    #[schema(required)]
    player: Option<String>,
}

/// Its fields mean what those of a `Match` do.
#[derive(Serialize, ToSchema)]
#[schema(as = MatchSummary)]
pub struct Summary {
    id: String,
    game: MatchGame,
    /// Null unless the game is checkers.
    #[schema(required)]
    variant: Option<String>,
    status: Status,
    version: u32,
    #[schema(value_type = String)]
    created_at: Timestamp,
    #[schema(value_type = String)]
    updated_at: Timestamp,
    #[schema(required, value_type = Option<String>)]
    deadline: Option<Timestamp>,
    seats: Vec<SummarySeat>,
    waiting_for: Vec<usize>,
    #[schema(required)]
    result: Option<MatchResult>,
    #[schema(value_type = BTreeMap<String, String>)]
    metadata: Metadata,
}

impl Summary {
    fn new(game: &str, table: &Table, outline: Outline, row: RowFacts<'_>) -> Self {
        let seat = |seat| {
            let occupant = table.occupant(seat);
            SummarySeat {
                name: occupant.map(|occupant| occupant.name.clone()),
                bot: table.bot_level(seat),
                player: occupant.and_then(|occupant| occupant.player.clone()),
            }
        };
        Self {
            id: row.id.to_owned(),
            game: MatchGame(game.to_owned()),
            variant: outline.variant,
            status: table.status(),
            version: row.version,
            created_at: Timestamp(table.created),
            updated_at: Timestamp(row.updated),
            deadline: outline
                .time_allowed
                .map(|allowed| Timestamp(row.turn_began.saturating_add(allowed))),
            seats: (0..table.seats.len()).map(seat).collect(),
            waiting_for: outline.waiting_for,
            result: table.result().cloned(),
            metadata: table.metadata.clone(),
        }
    }

    pub fn has_player(&self, player: &str) -> bool {
        self.seats
            .iter()
            .any(|seat| seat.player.as_deref() == Some(player))
    }
}

impl Match {
    pub(super) fn outline(&self) -> Outline {
        Outline {
            variant: self.game.variant().map(str::to_owned),
            waiting_for: self.waiting_for(),
            time_allowed: self.time_allowed(),
        }
    }

    /// `wall_offset` is how far the real time is ahead of match time.
    pub fn summary(&self, id: &str, wall_offset: Millis) -> Summary {
        let row = RowFacts {
            id,
            version: self.version,
            updated: self.updated,
            turn_began: self.turn_began + wall_offset,
        };
        Summary::new(self.game_name(), &self.table, self.outline(), row)
    }
}

impl Saved<'_> {
    /// `None` if it has an earlier format, and so must be opened.
    pub fn summary(&self, row: RowFacts<'_>) -> Option<Summary> {
        Some(Summary::new(
            &self.game,
            &self.table,
            self.outline.clone()?,
            row,
        ))
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = ServiceListReply)]
pub struct ListReply {
    /// The newest first.
    pub matches: Vec<Summary>,
    /// The `cursor` of the next page, or null at the end.
    #[schema(required)]
    pub next: Option<String>,
    #[serde(flatten)]
    pub(crate) success: Success,
}

#[derive(Serialize, ToSchema)]
pub struct ServiceMatchReply {
    pub summary: Summary,
    /// Null if the match never had one, or was called off.
    #[schema(required)]
    pub invite: Option<String>,
    #[serde(flatten)]
    pub(crate) success: Success,
}
