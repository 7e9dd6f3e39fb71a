//! A second match for the same players. Each accepts in the new match, and then the old one is told.

use super::access::add_token;
use super::clock::Clock;
use super::games::Leaving;
use super::lifecycle::USUAL_BOT_LEVEL;
use super::referee::Step;
use super::table::{Control, Lobby, MatchRematch, Occupant, Phase, Table};
use super::{By, Credential, Decision, Match, Millis, Moment, Seat};
use crate::ops::{ApiError, Code};

/// A rematch is aborted if it has not started in this long.
pub(super) const REMATCH_WAIT_MS: Millis = 10 * 60 * 1000;

fn not_allowed(reason: &str) -> ApiError {
    ApiError::new(
        Code::RematchNotAllowed,
        format!("there can be no rematch, because {reason}"),
    )
}

impl Match {
    /// The id of the follow-up match, once there is one.
    pub fn rematch_id(&self) -> Option<&str> {
        self.table
            .rematch
            .as_ref()
            .map(|rematch| rematch.id.as_str())
    }

    /// The seat in the rematch of whoever has `seat` here. In a game for two, they change places.
    pub fn seat_in_rematch(&self, seat: Seat) -> Seat {
        if self.kind().seats == (2..=2) {
            1 - seat
        } else {
            seat
        }
    }

    /// A new match with the same settings and players, which nobody has accepted yet.
    pub fn new_rematch(&self, now: Moment) -> Result<Self, ApiError> {
        if !self.is_over() {
            return Err(ApiError::new(
                Code::NotOver,
                "a rematch can be asked for once the match is over",
            ));
        }
        if !self.table.has_started() {
            return Err(not_allowed("the match never started"));
        }
        let game = self
            .game
            .rematch(now.chance)
            .ok_or_else(|| not_allowed("this game has none"))?;
        let mut timing = self.table.timing;
        if let Some(clock) = &mut timing.clock {
            let initial_ms = clock
                .initial_ms
                .ok_or_else(|| not_allowed("an earlier release did not store the match's time"))?;
            *clock = Clock::new(initial_ms, clock.increment_ms);
        }
        let mut seats = vec![None; self.table.seats.len()];
        for (seat, occupant) in self.table.taken() {
            let control = match (occupant.has_left, self.kind().leaving) {
                (false, _) => occupant.control.clone(),
                (true, Leaving::BotTakesOver) => Control::Bot(USUAL_BOT_LEVEL),
                (true, _) => return Err(not_allowed("a player has left")),
            };
            seats[self.seat_in_rematch(seat)] = Some(Occupant {
                control,
                taken_at: 0,
                has_moved: false,
                ..occupant.clone()
            });
        }
        let is_person = |&seat: &Seat| {
            seats[seat]
                .as_ref()
                .is_some_and(|occupant| occupant.bot_level().is_none())
        };
        let awaited = (0..seats.len()).filter(is_person).collect();
        let table = Table {
            metadata: self.table.metadata.clone(),
            ..Table::new(seats, Lobby::Rematch { awaited }, timing, now.wall_time)
        };
        Ok(Self::new(table, game))
    }

    /// In the new match: the person in `seat` accepts. `credential` is one that works in the old match.
    pub fn accept_rematch(&self, seat: Seat, credential: Credential, now: Moment) -> Decision {
        let mut next = self.clone();
        let Phase::Waiting(Lobby::Rematch { awaited }) = &mut next.table.phase else {
            return if self.table.has_started() {
                Ok(None)
            } else {
                Err(not_allowed("it has been aborted"))
            };
        };
        if !awaited.contains(&seat) {
            return Ok(None);
        }
        awaited.retain(|&other| other != seat);
        // The token may be newer than the rematch.
        if let (
            Credential::Token(token),
            Some(Occupant {
                control: Control::Tokens(tokens),
                ..
            }),
        ) = (credential, &mut next.table.seats[seat])
        {
            add_token(tokens, token);
        }
        Ok(Some(self.record(
            next,
            Step::new(seat, "join", By::Seat, None),
            now,
        )))
    }

    /// In the old match: `seat` has accepted the rematch `id`.
    pub fn note_rematch(&self, seat: Seat, id: &str, now: Moment) -> Decision {
        let mut next = self.clone();
        let rematch = next.table.rematch.get_or_insert_with(|| MatchRematch {
            id: id.to_owned(),
            seats: Vec::new(),
        });
        let Err(place) = rematch.seats.binary_search(&seat) else {
            return Ok(None);
        };
        rematch.seats.insert(place, seat);
        Ok(Some(self.record(
            next,
            Step::new(seat, "rematch", By::Seat, None),
            now,
        )))
    }
}
