//! The requests of the service routes.

use serde::Deserialize;
use utoipa::ToSchema;

use super::create::{SeatCount, SeatRequest, Seats, find_game, occupants, seat_requests};
use super::{Level, WithSettings, checked_token};
use crate::matches::games::NewGame;
use crate::matches::name::{checked_name, default_name};
use crate::matches::table::{Lobby, Metadata, Table};
use crate::matches::view::MatchGame;
use crate::matches::{Action, Match, Moment, Seat, Status, TokenHash};
use crate::ops::lenient::{Int, Keyword, List};
use crate::ops::{ApiError, Code};

const MAX_PLAYER_CHARS: usize = 128;
const MAX_KEY_CHARS: usize = 256;
const MAX_METADATA_BYTES: usize = 4096;

/// A seat with a `name` or a `player` is a person's, `{"bot": …}` is a bot's, and `{}` is open.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ServiceSeatRequest {
    #[schema(max_length = 40)]
    name: Option<String>,
    /// Your own id for the user. No public route shows it.
    #[schema(max_length = 128)]
    player: Option<String>,
    #[schema(inline)]
    bot: Option<Level>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ServiceCreateRequest {
    #[schema(value_type = MatchGame)]
    game: Keyword<MatchGame>,
    #[schema(value_type = Option<Vec<ServiceSeatRequest>>, max_items = 40)]
    seats: Option<Seats<ServiceSeatRequest>>,
    /// For a race, in place of `seats`.
    #[schema(inline)]
    open_seats: Option<SeatCount>,
    /// Your own notes, of up to 4 KiB in all. No public route shows them, and an erasure leaves them.
    #[schema(value_type = Option<BTreeMap<String, String>>)]
    metadata: Option<Metadata>,
    /// Your own name for this creation. With it, the request may be sent again.
    #[schema(max_length = 256)]
    key: Option<String>,
    /// The host's token, if you want to make it yourself.
    token: Option<String>,
}

impl WithSettings<ServiceCreateRequest> {
    pub fn token(&self) -> Result<Option<&str>, ApiError> {
        checked_token(self.request.token.as_deref())
    }

    pub fn key(&self) -> Result<Option<&str>, ApiError> {
        match self.request.key.as_deref() {
            Some(key) if !(1..=MAX_KEY_CHARS).contains(&key.chars().count()) => Err(ApiError::at(
                "key",
                Code::InvalidValue,
                format!("a key has 1 to {MAX_KEY_CHARS} characters"),
            )),
            key => Ok(key),
        }
    }

    /// `seat_token` makes the token of each person in turn.
    pub fn into_match(
        self,
        request_hash: TokenHash,
        host: TokenHash,
        seat_token: impl FnMut() -> TokenHash,
        now: Moment,
    ) -> Result<Match, ApiError> {
        let ServiceCreateRequest {
            game,
            seats,
            open_seats,
            metadata,
            key,
            ..
        } = self.request;
        let kind = find_game(&game.0)?;
        let split = seat_requests(kind, seats, open_seats)?
            .into_iter()
            .enumerate()
            .map(split_seat);
        let (requests, players): (Vec<_>, Vec<_>) = split.collect::<Result<_, _>>()?;
        let mut seats = occupants(kind, requests, seat_token)?;
        for (occupant, player) in seats.iter_mut().zip(players) {
            if let Some(occupant) = occupant {
                occupant.player = player;
            }
        }
        let (game, timing) = (kind.create)(NewGame {
            settings: &self.settings,
            seats: seats.len(),
            chance: now.chance,
            is_quick: false,
        })?;
        let table = Table {
            host: vec![host],
            metadata: checked_metadata(metadata.unwrap_or_default())?,
            request_hash: key.and(Some(request_hash)),
            ..Table::new(seats, Lobby::Invite, timing, now.wall_time)
        };
        Ok(Match::new(table, game))
    }
}

/// A seat as a public request would have it, and its `player`.
fn split_seat(
    (seat, request): (Seat, ServiceSeatRequest),
) -> Result<(SeatRequest, Option<String>), ApiError> {
    let ServiceSeatRequest {
        mut name,
        player,
        bot,
    } = request;
    if let Some(player) = &player {
        let field = format!("seats[{seat}].player");
        if bot.is_some() {
            return Err(ApiError::conflict(&field, "bot"));
        }
        checked_player(player, &field)?;
        name.get_or_insert_with(|| default_name(seat));
    }
    Ok((SeatRequest { name, bot }, player))
}

/// The message does not quote it, as it may be personal.
pub fn checked_player<'a>(player: &'a str, field: &str) -> Result<&'a str, ApiError> {
    if player.trim().is_empty()
        || player.chars().count() > MAX_PLAYER_CHARS
        || player.contains(char::is_control)
    {
        let message = format!(
            "a player's id has 1 to {MAX_PLAYER_CHARS} characters, and no control character"
        );
        return Err(ApiError::at(field, Code::InvalidValue, message));
    }
    Ok(player)
}

fn checked_metadata(metadata: Metadata) -> Result<Metadata, ApiError> {
    let bytes: usize = metadata
        .iter()
        .map(|(key, value)| key.len() + value.len())
        .sum();
    if bytes > MAX_METADATA_BYTES {
        let message =
            format!("the keys and values of metadata may have {MAX_METADATA_BYTES} bytes in all");
        return Err(ApiError::at("metadata", Code::LimitExceeded, message));
    }
    Ok(metadata)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ServiceRenameRequest)]
pub struct RenameRequest {
    #[schema(max_length = 40)]
    pub name: String,
}

impl RenameRequest {
    pub fn into_action(self, seat: Seat) -> Result<Action, ApiError> {
        checked_name(Some(&self.name), "name")?;
        Ok(Action::Rename {
            seat,
            name: self.name,
        })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ServiceEndRequest)]
pub struct EndRequest {
    /// Seats. An empty list is a draw.
    #[schema(value_type = Vec<usize>)]
    winners: List<Int<0, 39>, 40>,
}

impl EndRequest {
    pub fn into_action(self) -> Action {
        Action::end(self.winners.0.into_iter().map(Int::get).collect())
    }
}

impl Action {
    pub fn end(mut winners: Vec<Seat>) -> Self {
        winners.sort_unstable();
        winners.dedup();
        Self::End { winners }
    }
}

/// Which matches to list.
pub struct Filter {
    pub player: Option<String>,
    pub status: Option<Status>,
    pub game: Option<&'static str>,
}

impl Filter {
    pub fn new(
        player: Option<String>,
        status: Option<&str>,
        game: Option<&str>,
    ) -> Result<Self, ApiError> {
        let status = status.map(|text| {
            let all = [Status::Waiting, Status::Playing, Status::Over];
            let found = all
                .into_iter()
                .find(|status| status.as_str().eq_ignore_ascii_case(text.trim()));
            found.ok_or_else(|| {
                ApiError::at(
                    "status",
                    Code::InvalidValue,
                    "status is waiting, playing or over",
                )
            })
        });
        let game = game.map(|name| find_game(&MatchGame(name.trim().to_ascii_lowercase())));
        if let Some(player) = &player {
            checked_player(player, "player")?;
        }
        Ok(Self {
            player,
            status: status.transpose()?,
            game: game.transpose()?.map(|kind| kind.name),
        })
    }
}
