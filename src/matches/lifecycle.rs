//! How people come and go, and how a match starts or is called off. The game's [`Kind`](super::games::Kind) sets the policy.

use super::games::{Leaving, Start};
use super::name::{bot_name, default_name};
use super::referee::Step;
use super::table::{Control, Lobby, MatchResult, Occupant, Phase};
use super::{By, Decision, Match, Millis, Moment, Role, Seat, Status, TokenHash};
use crate::ops::{ApiError, Code};

/// The level of a bot whose level nobody chose.
pub(super) const USUAL_BOT_LEVEL: u8 = 5;
/// Where a bot can take over, the host may remove a seat that has kept the others waiting for this long.
const PATIENCE_MS: Millis = 60_000;

pub fn unknown_invite() -> ApiError {
    ApiError::at("invite", Code::UnknownInvite, "no match has that invite")
}

impl Match {
    /// Gives the first open seat to `token`. Nothing changes if it has a seat already.
    pub fn join(&self, name: Option<&str>, token: TokenHash, now: Moment) -> Decision {
        if self.is_called_off() {
            return Err(unknown_invite());
        }
        if self.seat_of(&token).is_some() {
            return Ok(None);
        }
        let Some(&seat) = self.table.open_seats().first() else {
            return Err(ApiError::new(
                Code::MatchFull,
                "every seat of the match is taken",
            ));
        };
        self.require_not_over()?;
        let mut next = self.clone();
        let name = name.map_or_else(|| default_name(seat), str::to_owned);
        next.take_seat(seat, name, Control::Tokens(vec![token]));
        Ok(Some(self.record(
            next,
            Step::new(seat, "join", By::Seat, None),
            now,
        )))
    }

    /// Whether a new match should be given an invite.
    pub fn takes_invite(&self) -> bool {
        matches!(self.table.phase, Phase::Waiting(Lobby::Invite))
    }

    /// Whether it ended before it was really played. Its invite is then void.
    pub fn is_called_off(&self) -> bool {
        self.table
            .result()
            .is_some_and(|result| result.is_aborted() || !self.table.has_started())
    }

    pub(super) fn start_if_ready(&mut self) {
        let is_ready = match &self.table.phase {
            Phase::Waiting(Lobby::Invite | Lobby::Quick { .. }) => !self.has_open_seat(),
            Phase::Waiting(Lobby::Rematch { awaited }) => awaited
                .iter()
                .all(|&seat| self.table.bot_level(seat).is_some()),
            Phase::Playing | Phase::Over { .. } => false,
        };
        if is_ready && self.kind().start == Start::WhenFull {
            self.table.phase = Phase::Playing;
        }
    }

    pub(super) fn start(&mut self, level: u8, by: By) -> Result<Step, ApiError> {
        self.require_not_over()?;
        if self.table.has_started() {
            return Err(ApiError::new(
                Code::TooLate,
                "the match has already started",
            ));
        }
        if self.kind().start == Start::WhenFull {
            if !self.table.has_people() {
                return Err(ApiError::new(
                    Code::TooSoon,
                    "nobody has joined yet, and at least one seat must not be a bot's",
                ));
            }
            for seat in self.table.open_seats() {
                self.take_seat(
                    seat,
                    bot_name(level, &self.table.seats),
                    Control::Bot(level),
                );
            }
        }
        self.table.phase = Phase::Playing;
        Ok(Step::new(0, "start", by, None))
    }

    pub(super) fn abort(&self, role: Role) -> Result<Step, ApiError> {
        self.require_not_over()?;
        let is_waiting = self.status() == Status::Waiting;
        let seat = role.seat().filter(|_| self.kind().seats_may_abort);
        let refuse = |code, message: &str| Err(ApiError::new(code, message));
        let (seat, by) = match (role, seat) {
            (Role::Host(_), _) if is_waiting => (0, By::Host),
            (_, Some(seat)) if !self.table.has_moved(seat) => (seat, By::Seat),
            (_, Some(_)) => {
                return refuse(
                    Code::TooLate,
                    "a seat that has moved cannot abort; it can resign",
                );
            }
            (Role::Host(_), None) => return refuse(Code::TooLate, "the match has already started"),
            (_, None) => return refuse(Code::NotHost, "in this game only the host may abort"),
        };
        Ok(Step::new(seat, "abort", by, Some(MatchResult::aborted())))
    }

    pub(super) fn finish(&self) -> Result<Step, ApiError> {
        self.require_playing()?;
        Ok(Step::new(
            0,
            "finish",
            By::Host,
            Some(self.game.result_so_far()),
        ))
    }

    pub(super) fn leave(&mut self, seat: Seat) -> Result<Step, ApiError> {
        self.require_not_over()?;
        Ok(Step::new(seat, "leave", By::Seat, self.unseat(seat)))
    }

    pub(super) fn remove(
        &mut self,
        seat: Seat,
        version: Option<u32>,
        time: Millis,
    ) -> Result<Option<Step>, ApiError> {
        if seat >= self.table.seats.len() {
            let message = format!("the match has seats 0 to {}", self.table.seats.len() - 1);
            return Err(ApiError::at("seat", Code::InvalidValue, message));
        }
        self.require_not_over()?;
        let is_meant = |occupant: &Occupant| {
            !occupant.has_left && version.is_none_or(|version| occupant.taken_at <= version)
        };
        if !self.table.occupant(seat).is_some_and(is_meant) {
            return Ok(None);
        }
        let is_absent = self.waiting_for().contains(&seat) && time - self.turn_began >= PATIENCE_MS;
        match (self.status(), self.kind().leaving) {
            (Status::Playing, Leaving::Resigns) => Err(ApiError::new(
                Code::TooLate,
                "in this game nobody can be removed after the start",
            )),
            (Status::Playing, Leaving::BotTakesOver) if !is_absent => {
                let message = format!(
                    "a seat can be removed once its decision has been due for {} seconds",
                    PATIENCE_MS / 1000
                );
                Err(ApiError::new(Code::TooSoon, message))
            }
            _ => Ok(Some(Step::new(seat, "remove", By::Host, self.unseat(seat)))),
        }
    }

    /// Takes a seat's occupant out of a match that is not over, and returns the result if that ends it.
    pub(super) fn unseat(&mut self, seat: Seat) -> Option<MatchResult> {
        let tokens = self.table.occupant(seat)?.tokens().to_vec();
        let is_host = tokens.iter().any(|token| self.table.host.contains(token));
        match (&self.table.phase, self.kind().leaving) {
            (Phase::Waiting(Lobby::Invite), _) if is_host => Some(MatchResult::aborted()),
            (Phase::Waiting(Lobby::Quick { .. }), _) => {
                self.open_seat(seat);
                (!self.table.has_people()).then(MatchResult::aborted)
            }
            (Phase::Waiting(Lobby::Invite), _) | (_, Leaving::DropsOut) => {
                self.open_seat(seat);
                None
            }
            (Phase::Waiting(Lobby::Rematch { .. }), Leaving::Resigns) => {
                Some(MatchResult::aborted())
            }
            (_, Leaving::Resigns) => {
                self.table.seats[seat].as_mut()?.has_left = true;
                Some(MatchResult::new([1 - seat], "resigned"))
            }
            (_, Leaving::BotTakesOver) => {
                let occupant = self.table.seats[seat].as_mut()?;
                (occupant.control, occupant.has_left) = (Control::Bot(USUAL_BOT_LEVEL), true);
                if is_host {
                    self.table.host.clear();
                }
                (!self.table.has_people()).then(MatchResult::aborted)
            }
        }
    }

    pub(super) fn take_seat(&mut self, seat: Seat, name: String, control: Control) {
        self.game.seat_changed(seat, Some(&name));
        self.table.seats[seat] = Some(Occupant::new(name, control, self.version + 1));
    }

    fn open_seat(&mut self, seat: Seat) {
        self.game.seat_changed(seat, None);
        self.table.seats[seat] = None;
    }
}
