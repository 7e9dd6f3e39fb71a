//! Quick play: strangers who want the same game take the seats of one match.

use super::name::default_name;
use super::referee::Step;
use super::table::{Control, LateBots, Lobby, Phase};
use super::{By, Change, Match, Moment, TokenHash};
use crate::Rng;

/// The callers who may be paired with each other.
pub struct Pool {
    /// It is the same for all requests that mean the same game, however they spell it.
    pub description: String,
    /// A match for them, with every seat open.
    pub empty_match: Match,
}

/// One caller.
#[derive(Clone)]
pub struct Stranger {
    pub(super) name: Option<String>,
    pub(super) bots: Option<LateBots>,
}

impl Match {
    /// Gives `token` one of the open seats, at random. Nothing changes if it has one, or the match is no longer waiting.
    pub fn seat_stranger(
        &self,
        stranger: &Stranger,
        token: TokenHash,
        now: Moment,
    ) -> Option<Change> {
        let mut next = self.clone();
        let Phase::Waiting(Lobby::Quick { bots }) = &mut next.table.phase else {
            return None;
        };
        let seat = Rng::new(now.chance)
            .pick(&self.table.open_seats())
            .filter(|_| self.seat_of(&token).is_none())?;
        let is_first = !self.table.has_people();
        if is_first {
            *bots = stranger.bots;
        }
        let name = stranger.name.clone().unwrap_or_else(|| default_name(seat));
        next.take_seat(seat, name, Control::Tokens(vec![token]));
        let change = self.record(next, Step::new(seat, "join", By::Seat, None), now);
        // The wait for bots counts from the first caller.
        Some(Change {
            begins_turn: change.begins_turn || is_first,
            ..change
        })
    }

    /// Opens the seat of a waiting stranger who has stopped asking.
    pub fn unseat_stranger(&self, token: TokenHash, now: Moment) -> Option<Change> {
        let Phase::Waiting(Lobby::Quick { .. }) = self.table.phase else {
            return None;
        };
        let (seat, mut next) = (self.seat_of(&token)?, self.clone());
        let step = Step::new(seat, "leave", By::Clock, next.unseat(seat));
        Some(self.record(next, step, now))
    }
}
