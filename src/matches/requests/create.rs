//! The requests that create a match.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::fields::Fields;
use super::{Level, checked_token};
use crate::matches::games::{self, GAMES, Kind, NewGame, Start, field_names};
use crate::matches::name::{bot_name, checked_name};
use crate::matches::table::{Control, Lobby, Occupant, Table};
use crate::matches::view::MatchGame;
use crate::matches::{Match, Moment, TokenHash};
use crate::ops::lenient::{Int, Keyword, List, Object};
use crate::ops::{ApiError, Code, json};

const MAX_SEATS: usize = 40;

pub(super) type Seats<Seat> = List<Object<Seat>, MAX_SEATS>;
pub(super) type SeatCount = Int<1, { MAX_SEATS as i64 }>;

/// A request whose other fields are the settings of its game.
pub struct WithSettings<Request> {
    pub request: Request,
    /// A JSON object.
    pub(super) settings: String,
}

impl<Request: DeserializeOwned + ToSchema> WithSettings<Request> {
    pub fn read(body: &str) -> Result<Self, ApiError> {
        let mut fields: Fields = json::parse(body)?;
        Ok(Self {
            request: json::parse(&fields.take(&field_names::<Request>()))?,
            settings: fields.into_json(),
        })
    }
}

/// `{"name": …}` is the creator's seat, `{"bot": …}` a bot's, and `{}` is open.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatRequest {
    #[schema(max_length = 40)]
    pub name: Option<String>,
    /// A level. The party's bots are the same at each.
    #[schema(inline)]
    pub bot: Option<Level>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchCreateRequest)]
pub struct CreateRequest {
    #[schema(value_type = MatchGame)]
    game: Keyword<MatchGame>,
    /// Two for checkers, where seat 0 moves first, and two to four for the party.
    #[schema(value_type = Option<Vec<SeatRequest>>, min_items = 2, max_items = 4)]
    seats: Option<Seats<SeatRequest>>,
    /// For a race, in place of `seats`.
    #[schema(inline)]
    open_seats: Option<SeatCount>,
    /// One of the client's own making, of 22 to 128 URL-safe characters. With it, the request may be sent again.
    token: Option<String>,
}

impl WithSettings<CreateRequest> {
    pub fn token(&self) -> Result<Option<&str>, ApiError> {
        checked_token(self.request.token.as_deref())
    }

    /// The match, with `token` for its host, and for the creator's seat if there is one.
    pub fn into_match(self, token: TokenHash, now: Moment) -> Result<Match, ApiError> {
        let CreateRequest {
            game,
            seats,
            open_seats,
            ..
        } = self.request;
        let kind = find_game(&game.0)?;
        if kind.start == Start::ByHost && seats.is_some() {
            return Err(ApiError::at(
                "seats",
                Code::UnknownField,
                "this game takes open_seats, and no seats",
            ));
        }
        let seats = occupants(kind, seat_requests(kind, seats, open_seats)?, || token)?;
        if seats
            .iter()
            .flatten()
            .filter(|occupant| occupant.bot_level().is_none())
            .count()
            > 1
        {
            let message = "only the creator's seat has a name; leave the others open, as {}";
            return Err(ApiError::at("seats", Code::InvalidValue, message));
        }
        let new = NewGame {
            settings: &self.settings,
            seats: seats.len(),
            chance: now.chance,
            is_quick: false,
        };
        let (game, timing) = (kind.create)(new)?;
        let table = Table {
            host: vec![token],
            ..Table::new(seats, Lobby::Invite, timing, now.wall_time)
        };
        Ok(Match::new(table, game))
    }
}

pub(super) fn find_game(MatchGame(name): &MatchGame) -> Result<&'static Kind, ApiError> {
    games::find(name).ok_or_else(|| {
        let names: Vec<&str> = GAMES.iter().map(|kind| kind.name).collect();
        ApiError::at(
            "game",
            Code::InvalidValue,
            format!("game is one of {}", names.join(", ")),
        )
    })
}

/// The seats from whichever field the game takes.
pub(super) fn seat_requests<Seat: Default>(
    kind: &Kind,
    seats: Option<Seats<Seat>>,
    open_seats: Option<SeatCount>,
) -> Result<Vec<Seat>, ApiError> {
    match (seats, open_seats, kind.start) {
        (_, Some(_), Start::WhenFull) => Err(ApiError::at(
            "open_seats",
            Code::UnknownField,
            "this game takes seats, and no open_seats",
        )),
        (Some(_), Some(_), _) => Err(ApiError::conflict("open_seats", "seats")),
        (Some(List(seats)), None, _) => Ok(seats.into_iter().map(|Object(seat)| seat).collect()),
        (None, Some(count), _) => Ok(std::iter::repeat_with(Seat::default)
            .take(count.get())
            .collect()),
        (None, None, Start::WhenFull) => Err(ApiError::missing("seats", "seats is required")),
        (None, None, Start::ByHost) => {
            Err(ApiError::missing("open_seats", "open_seats is required"))
        }
    }
}

pub(super) fn check_seat_count(kind: &Kind, count: usize, field: &str) -> Result<(), ApiError> {
    let (least, most) = (*kind.seats.start(), *kind.seats.end());
    if kind.seats.contains(&count) {
        return Ok(());
    }
    let message = if least == most {
        format!("this game has {most} seats")
    } else {
        format!("this game has {least} to {most} seats")
    };
    Err(ApiError::at(field, Code::InvalidValue, message))
}

/// `token` gives that of each person in turn.
pub(super) fn occupants(
    kind: &Kind,
    requests: Vec<SeatRequest>,
    mut token: impl FnMut() -> TokenHash,
) -> Result<Vec<Option<Occupant>>, ApiError> {
    check_seat_count(kind, requests.len(), "seats")?;
    let bots = requests.iter().filter(|seat| seat.bot.is_some()).count();
    if bots == requests.len() || (bots > 0 && kind.start == Start::ByHost) {
        let message = if kind.start == Start::ByHost {
            "this game has no bots"
        } else {
            "at least one seat must not be a bot's"
        };
        return Err(ApiError::at("seats", Code::InvalidValue, message));
    }
    let mut seats = Vec::new();
    for (index, SeatRequest { name, bot }) in requests.into_iter().enumerate() {
        checked_name(name.as_deref(), &format!("seats[{index}].name"))?;
        let occupant = match (name, bot.map(Level::get)) {
            (name, Some(level)) => Some((
                name.unwrap_or_else(|| bot_name(level, &seats)),
                Control::Bot(level),
            )),
            (name, None) => name.map(|name| (name, Control::Tokens(vec![token()]))),
        };
        seats.push(occupant.map(|(name, control)| Occupant::new(name, control, 0)));
    }
    Ok(seats)
}
