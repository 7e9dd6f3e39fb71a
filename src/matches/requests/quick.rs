//! The body of `POST /matches/quick`.

use serde::Deserialize;
use utoipa::ToSchema;

use super::create::{SeatCount, check_seat_count, find_game};
use super::{Level, TimeSpan, WithSettings, checked_token};
use crate::matches::games::{NewGame, Start};
use crate::matches::lifecycle::USUAL_BOT_LEVEL;
use crate::matches::name::checked_name;
use crate::matches::table::{LateBots, Lobby, Table};
use crate::matches::view::MatchGame;
use crate::matches::{Match, Moment, Pool, Stranger};
use crate::ops::lenient::Keyword;
use crate::ops::{ApiError, Code};

const MAX_POOL_CHARS: usize = 128;

/// Callers are paired if they send the same game, settings, `players` and `pool`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchQuickRequest)]
pub struct QuickRequest {
    #[schema(value_type = MatchGame)]
    game: Keyword<MatchGame>,
    /// The default is such as `Player 2`.
    #[schema(max_length = 40)]
    name: Option<String>,
    /// One of the client's own making, of 22 to 128 URL-safe characters.
    token: String,
    /// For the party. The default is 4.
    #[schema(inline)]
    players: Option<SeatCount>,
    /// Any text, to keep skills or regions apart.
    #[schema(max_length = 128)]
    pool: Option<String>,
    /// If this caller is the first, bots take the seats that are still open after this long.
    #[schema(inline)]
    bot_after_ms: Option<TimeSpan>,
    /// Their level. The default is 5.
    #[schema(inline)]
    bot: Option<Level>,
}

impl WithSettings<QuickRequest> {
    pub fn token(&self) -> Result<&str, ApiError> {
        checked_token(Some(&self.request.token)).map(Option::unwrap_or_default)
    }

    pub fn stranger(&self) -> Result<Stranger, ApiError> {
        let QuickRequest {
            name,
            bot_after_ms,
            bot,
            ..
        } = &self.request;
        Ok(Stranger {
            name: checked_name(name.as_deref(), "name")?.map(str::to_owned),
            bots: bot_after_ms.map(|after_ms| LateBots {
                after_ms: after_ms.get(),
                level: bot.map_or(USUAL_BOT_LEVEL, Level::get),
            }),
        })
    }

    pub fn pool(&self, now: Moment) -> Result<Pool, ApiError> {
        let name = self.request.pool.as_deref().unwrap_or_default();
        if name.chars().count() > MAX_POOL_CHARS {
            return Err(ApiError::at(
                "pool",
                Code::InvalidValue,
                format!("pool has at most {MAX_POOL_CHARS} characters"),
            ));
        }
        // With no chance and no date in it, a saved match says what the settings mean.
        let model = self.empty_match(Moment {
            time: 0,
            wall_time: 0,
            chance: 0,
        })?;
        Ok(Pool {
            description: format!("{name:?} {} {:?}", model.save(), model.setup()),
            empty_match: self.empty_match(now)?,
        })
    }

    fn empty_match(&self, now: Moment) -> Result<Match, ApiError> {
        let kind = find_game(&self.request.game.0)?;
        if kind.start == Start::ByHost {
            return Err(ApiError::at(
                "game",
                Code::InvalidValue,
                "this game needs a host, so it has no quick play",
            ));
        }
        let seats = self
            .request
            .players
            .map_or(*kind.seats.end(), SeatCount::get);
        check_seat_count(kind, seats, "players")?;
        let (game, timing) = (kind.create)(NewGame {
            settings: &self.settings,
            seats,
            chance: now.chance,
            is_quick: true,
        })?;
        Ok(Match::new(
            Table::new(
                vec![None; seats],
                Lobby::Quick { bots: None },
                timing,
                now.wall_time,
            ),
            game,
        ))
    }
}
