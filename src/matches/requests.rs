//! The requests about matches, and their checks.

use serde::Deserialize;
use utoipa::ToSchema;

use super::clock::Timing;
use super::games::AnyGame;
use super::games::checkers::{self, Checkers};
use super::games::hosted::not_of_this_game;
use super::games::party::{self, Party};
use super::name::checked_name;
use super::referee::{Occupant, default_name};
use super::view::MatchGame;
use super::{Action, Match, Millis, TokenHash};
use crate::draughts::{JumpBudget, Status};
use crate::ops::checkers::{Variant, from_fen};
use crate::ops::lenient::{Int, Keyword, List, Object};
use crate::ops::party::{AnswerValue, CellNumber, LayoutInput, Rounds, RulesInput, set_up};
use crate::ops::{ApiError, Code};
use crate::party::Setup;

const MONTH_MS: i64 = 31 * 24 * 60 * 60 * 1000;

type Allowed = Int<1000, MONTH_MS>;
type Increment = Int<0, MONTH_MS>;
type Level = Int<1, 10>;
type Turn = Int<0, { i32::MAX as i64 }>;

/// `{"name": …}` is the creator's seat, `{"bot": …}` a bot's, and `{}` is open.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatRequest {
    #[schema(max_length = 40)]
    name: Option<String>,
    /// A level. The party's bots are the same at each.
    #[schema(inline)]
    bot: Option<Level>,
}

/// Each seat's time. Its first move is off the clock.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ClockRequest {
    #[schema(inline)]
    initial_ms: Allowed,
    /// Added after each move on the clock. The default is 0.
    #[schema(inline)]
    increment_ms: Option<Increment>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchCreateRequest)]
pub struct CreateRequest {
    #[schema(value_type = MatchGame)]
    game: Keyword<MatchGame>,
    /// Two for checkers, where seat 0 moves first, and two to four for the party.
    #[schema(value_type = Vec<SeatRequest>, min_items = 2, max_items = 4)]
    seats: List<Object<SeatRequest>, 4>,
    /// One of the client's own making, of 22 to 128 URL-safe characters. With it, the request may be sent again.
    token: Option<String>,
    #[schema(nullable = false)]
    variant: Option<Variant>,
    /// For checkers. The default is the opening.
    fen: Option<String>,
    #[schema(value_type = Option<ClockRequest>, nullable = false)]
    clock: Option<Object<ClockRequest>>,
    /// For the party. The default is 10.
    #[schema(inline)]
    rounds: Option<Rounds>,
    #[schema(value_type = Option<LayoutInput>, nullable = false)]
    layout: Option<Object<LayoutInput>>,
    #[schema(value_type = Option<RulesInput>, nullable = false)]
    rules: Option<Object<RulesInput>>,
    /// For the party: a bot makes the decision of a seat that lets this long pass.
    #[schema(inline)]
    turn_ms: Option<Allowed>,
}

impl CreateRequest {
    pub fn token(&self) -> Result<Option<&str>, ApiError> {
        checked_token(self.token.as_deref())
    }

    /// The match, with `token` in the creator's seat if there is one. `chance` lays out a party's board.
    pub fn into_match(self, token: TokenHash, now: Millis, chance: u64) -> Result<Match, ApiError> {
        let seats = occupants(&self.seats.0, token)?;
        let (game, timing) = match self.game.0 {
            MatchGame::Checkers => self.checkers()?,
            MatchGame::Party => self.party(&seats, chance)?,
        };
        Ok(Match::new(seats, game, timing, now))
    }

    fn checkers(self) -> Result<(AnyGame, Timing), ApiError> {
        let of_party = [
            ("rounds", self.rounds.is_some()),
            ("layout", self.layout.is_some()),
            ("rules", self.rules.is_some()),
            ("turn_ms", self.turn_ms.is_some()),
        ];
        refuse_any(&of_party, "checkers")?;
        if self.seats.0.len() != 2 {
            return Err(ApiError::at(
                "seats",
                Code::InvalidValue,
                "checkers has two seats",
            ));
        }
        let variant = Variant::or_english(self.variant);
        let start = match &self.fen {
            Some(fen) => from_fen(variant, fen, &mut JumpBudget::for_game())?,
            None => variant.opening(),
        };
        let checkers = Checkers::new(start);
        if checkers.game.status() != Status::Playing {
            return Err(ApiError::at(
                "fen",
                Code::GameOver,
                "that position is already won or drawn",
            ));
        }
        if checkers.first_playable_move().is_none() {
            let message =
                "every move from that position leads to one with too many ways to capture";
            return Err(ApiError::at("fen", Code::LimitExceeded, message));
        }
        let timing = self
            .clock
            .map_or(Timing::Unlimited, |Object(clock)| Timing::Clock {
                remaining_ms: [clock.initial_ms.get(); 2],
                increment_ms: clock.increment_ms.map_or(0, Increment::get),
            });
        Ok((AnyGame::Checkers(checkers), timing))
    }

    fn party(self, seats: &[Occupant], chance: u64) -> Result<(AnyGame, Timing), ApiError> {
        let of_checkers = [
            ("variant", self.variant.is_some()),
            ("fen", self.fen.is_some()),
            ("clock", self.clock.is_some()),
        ];
        refuse_any(&of_checkers, "the party")?;
        let names = seats
            .iter()
            .enumerate()
            .map(|(seat, occupant)| match occupant {
                Occupant::Open => default_name(seat),
                Occupant::Person { name, .. } | Occupant::Bot { name, .. } => name.clone(),
            });
        let game = set_up(
            Setup::new(names, chance),
            self.rounds,
            self.layout,
            self.rules,
        )?;
        let timing = self
            .turn_ms
            .map_or(Timing::Unlimited, |limit| Timing::TurnLimit(limit.get()));
        Ok((
            AnyGame::Party(Box::new(Party {
                game,
                answers: Vec::new(),
            })),
            timing,
        ))
    }
}

/// Refuses the first of `fields` that was sent, as one that `owner` does not take.
fn refuse_any(fields: &[(&str, bool)], owner: &str) -> Result<(), ApiError> {
    match fields.iter().find(|&&(_, is_sent)| is_sent) {
        Some(&(field, _)) => Err(ApiError::at(
            field,
            Code::UnknownField,
            format!("{owner} takes no {field}"),
        )),
        None => Ok(()),
    }
}

fn occupants(
    requests: &[Object<SeatRequest>],
    token: TokenHash,
) -> Result<Vec<Occupant>, ApiError> {
    let mut seats = Vec::new();
    for (index, Object(seat)) in requests.iter().enumerate() {
        let name =
            checked_name(seat.name.as_deref(), &format!("seats[{index}].name"))?.map(str::to_owned);
        seats.push(match (name, seat.bot.map(Level::get)) {
            (name, Some(level)) => Occupant::Bot {
                name: name.unwrap_or_else(|| format!("Bot, level {level}")),
                level,
            },
            (Some(name), None) => Occupant::Person { name, token },
            (None, None) => Occupant::Open,
        });
    }
    let refuse = |message| Err(ApiError::at("seats", Code::InvalidValue, message));
    if seats.len() < 2 {
        return refuse("a match has at least two seats");
    }
    if seats
        .iter()
        .all(|seat| matches!(seat, Occupant::Bot { .. }))
    {
        return refuse("at least one seat must not be a bot's");
    }
    if seats
        .iter()
        .filter(|seat| matches!(seat, Occupant::Person { .. }))
        .count()
        > 1
    {
        return refuse("only the creator's seat has a name; leave the others open, as {}");
    }
    Ok(seats)
}

/// The message does not quote it, as it is a secret.
fn checked_token(token: Option<&str>) -> Result<Option<&str>, ApiError> {
    let is_sound = |token: &str| {
        (22..=128).contains(&token.len())
            && token
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
    };
    if token.is_some_and(|token| !is_sound(token)) {
        return Err(ApiError::at(
            "token",
            Code::InvalidValue,
            "a token is 22 to 128 letters, digits, or any of - . _ ~",
        ));
    }
    Ok(token)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchJoinRequest)]
pub struct JoinRequest {
    /// In any letter case, with or without its dash.
    pub invite: String,
    /// The default is such as `Player 2`.
    #[schema(max_length = 40)]
    name: Option<String>,
    /// One of the client's own making, of 22 to 128 URL-safe characters. With it, the request may be sent again.
    token: Option<String>,
}

impl JoinRequest {
    pub fn name(&self) -> Result<Option<&str>, ApiError> {
        checked_name(self.name.as_deref(), "name")
    }

    pub fn token(&self) -> Result<Option<&str>, ApiError> {
        checked_token(self.token.as_deref())
    }
}

/// Checkers has the first five, and the party has `move`, `roll` and `answer`.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum MatchAction {
    Move,
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    Roll,
    Answer,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchActionRequest)]
pub struct ActionRequest {
    /// The match's `turn`. Only `resign` needs none.
    #[schema(inline)]
    turn: Option<Turn>,
    #[schema(value_type = MatchAction)]
    action: Keyword<MatchAction>,
    /// With `move`, in checkers.
    #[serde(rename = "move")]
    notation: Option<String>,
    /// With `move`, in the party: the `to` of one of the options.
    #[schema(inline)]
    to: Option<CellNumber>,
    /// With `answer`.
    #[schema(inline)]
    value: Option<AnswerValue>,
}

impl ActionRequest {
    /// The turn and the action, as the game of `current` has them.
    pub fn read(mut self, current: &Match) -> Result<(Option<u32>, Action), ApiError> {
        let needed = |field: &'static str| {
            move || ApiError::missing(field, format!("this action needs {field}"))
        };
        let action = match (&current.game, self.action.0) {
            (AnyGame::Checkers(_), MatchAction::Move) => {
                Action::Move(self.notation.take().ok_or_else(needed("move"))?)
            }
            (AnyGame::Checkers(_), MatchAction::Resign) => Action::Resign,
            (AnyGame::Checkers(_), MatchAction::OfferDraw) => Action::OfferDraw,
            (AnyGame::Checkers(_), MatchAction::AcceptDraw) => Action::AcceptDraw,
            (AnyGame::Checkers(_), MatchAction::DeclineDraw) => Action::DeclineDraw,
            (AnyGame::Checkers(_), _) => return Err(not_of_this_game(checkers::ACTIONS)),
            (AnyGame::Party(_), MatchAction::Roll) => Action::Roll,
            (AnyGame::Party(_), MatchAction::Move) => {
                Action::MoveTo(self.to.take().ok_or_else(needed("to"))?.get())
            }
            (AnyGame::Party(_), MatchAction::Answer) => {
                Action::Answer(self.value.take().ok_or_else(needed("value"))?.get())
            }
            (AnyGame::Party(_), _) => return Err(not_of_this_game(party::ACTIONS)),
        };
        refuse_any(
            &[
                ("move", self.notation.is_some()),
                ("to", self.to.is_some()),
                ("value", self.value.is_some()),
            ],
            "this action",
        )?;
        // A player who resigns means it whatever has just been played.
        if action == Action::Resign {
            return Ok((None, action));
        }
        Ok((Some(self.turn.ok_or_else(needed("turn"))?.get()), action))
    }
}
