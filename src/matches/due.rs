//! What happens in a match with no request: a time that runs out, or a bot's turn. All times here are in match time.

use super::action::GameAction;
use super::clock::Clock;
use super::games::Lateness;
use super::referee::Step;
use super::rematch::REMATCH_WAIT_MS;
use super::table::{Lobby, MatchResult, Phase};
use super::{By, Change, Match, Millis, Moment, Seat};
use crate::Budget;
use crate::draughts::Knowledge;

/// A bot thinks for at most this fraction of the time that it has.
const BOT_MOVES_TO_GO: Millis = 20;

/// What happens next in a match, if no person acts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Bot(BotTurn),
    /// A time runs out at this moment.
    Flag(Millis),
}

impl Due {
    /// `None` if it is due at once.
    pub fn time(self) -> Option<Millis> {
        match self {
            Self::Bot(bot) => bot.from,
            Self::Flag(time) => Some(time),
        }
    }
}

/// A decision that is a bot's to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotTurn {
    pub seat: Seat,
    pub turn: u32,
    pub level: u8,
    /// When a person's time or the bot's delay has passed. It is `None` if the bot need not wait.
    pub from: Option<Millis>,
}

impl Match {
    pub fn due(&self) -> Option<Due> {
        self.bot_turn()
            .map(Due::Bot)
            .or_else(|| self.flag_time().map(Due::Flag))
    }

    /// How long after the start of the turn the people who are waited for run out of time. A bot never does.
    pub(super) fn time_allowed(&self) -> Option<Millis> {
        match self.table.phase {
            Phase::Playing => {}
            Phase::Waiting(Lobby::Rematch { .. }) => return Some(REMATCH_WAIT_MS),
            _ => return None,
        }
        let person = self
            .waiting_for()
            .into_iter()
            .find(|&seat| self.table.bot_level(seat).is_none());
        match self.kind().lateness {
            Lateness::Loses => self.allowed(person?),
            Lateness::BotDecides => person.and(self.table.timing.turn_ms),
            Lateness::EndsMatch => self.table.timing.turn_ms,
        }
    }

    /// When [`Self::flag`] starts to give a change.
    pub fn flag_time(&self) -> Option<Millis> {
        let wait = match (&self.table.phase, self.kind().lateness) {
            (Phase::Playing, Lateness::BotDecides) => None,
            (Phase::Waiting(Lobby::Quick { bots }), _) => bots.map(|bots| bots.after_ms),
            _ => self.time_allowed(),
        };
        Some(self.turn_began + wait?)
    }

    /// What follows if a time has run out.
    pub fn flag(&self, now: Moment) -> Option<Change> {
        self.flag_time().filter(|&time| time <= now.time)?;
        if let Phase::Waiting(Lobby::Quick { bots: Some(bots) }) = self.table.phase {
            let mut next = self.clone();
            let step = next.start(bots.level, By::Clock).ok()?;
            return Some(self.record(next, step, now));
        }
        let (seat, result) = match self.seat_on_the_clock() {
            Some(seat) if self.table.has_moved(seat) => {
                (seat, MatchResult::new([1 - seat], "time"))
            }
            Some(seat) => (seat, MatchResult::aborted()),
            None if !self.table.has_started() => (0, MatchResult::aborted()),
            None => (0, self.game.result_so_far()),
        };
        Some(self.record(
            self.clone(),
            Step::new(seat, "time", By::Clock, Some(result)),
            now,
        ))
    }

    /// The seat that could lose on time.
    fn seat_on_the_clock(&self) -> Option<Seat> {
        let seat = *self.waiting_for().first()?;
        (self.kind().lateness == Lateness::Loses).then_some(seat)
    }

    fn allowed(&self, seat: Seat) -> Option<Millis> {
        self.table.timing.allowed(seat, !self.table.has_moved(seat))
    }

    /// How much of the turn counts against its limits at `time`. A first move is off the clock. A bot stops thinking in
    /// time, so if it is later than that, the server was slow, and it is not charged for that.
    pub(super) fn time_used(&self, time: Millis) -> Millis {
        let elapsed = (time - self.turn_began).max(0);
        match (&self.table.phase, self.seat_on_the_clock()) {
            (Phase::Playing, None) => elapsed,
            (_, Some(seat)) if self.table.has_moved(seat) => {
                elapsed.min(self.bot_time(seat).unwrap_or(elapsed))
            }
            _ => 0,
        }
    }

    /// The clock at `time`, with the increment if a move is made then.
    pub(super) fn clock_at(&self, time: Millis, is_move: bool) -> Option<Clock> {
        let clock = self.table.timing.clock?;
        Some(match self.seat_on_the_clock() {
            Some(seat) if self.table.has_moved(seat) => {
                clock.after(seat, self.time_used(time), is_move)
            }
            _ => clock,
        })
    }

    /// The next decision that a bot will make, unless a person makes it first.
    fn bot_turn(&self) -> Option<BotTurn> {
        let Phase::Playing = self.table.phase else {
            return None;
        };
        let bot = |seat, level, wait: Millis| BotTurn {
            seat,
            turn: self.table.turn,
            level,
            from: (wait > 0).then_some(self.turn_began + wait),
        };
        if let Some(seat) = self.game.bot_must_answer()
            && self.table.bot_level(seat).is_some()
        {
            return Some(bot(seat, 1, 0));
        }
        let turn_of = |seat| match (self.table.bot_level(seat), self.kind().lateness) {
            (Some(level), _) => Some(bot(seat, level, self.bot_delay(seat))),
            (None, Lateness::BotDecides) => Some(bot(seat, 1, self.table.timing.turn_ms?)),
            (None, _) => None,
        };
        self.waiting_for()
            .into_iter()
            .filter_map(turn_of)
            .min_by_key(|bot| bot.from)
    }

    /// `None` unless `seat` is a bot with a limit on its time.
    fn bot_thinking_time(&self, seat: Seat) -> Option<Millis> {
        self.table.bot_level(seat)?;
        Some(
            self.allowed(seat)
                .filter(|_| self.seat_on_the_clock() == Some(seat))?
                / BOT_MOVES_TO_GO,
        )
    }

    fn bot_delay(&self, seat: Seat) -> Millis {
        let delay = self.table.timing.bot_delay_ms;
        self.bot_thinking_time(seat)
            .map_or(delay, |limit| delay.min(limit))
    }

    fn bot_time(&self, seat: Seat) -> Option<Millis> {
        Some(self.bot_delay(seat) + self.bot_thinking_time(seat)?)
    }

    /// When a bot on a clock must stop thinking. Any time that it waits for a thread counts.
    pub fn bot_deadline(&self, bot: BotTurn) -> Option<Millis> {
        Some(self.turn_began + self.bot_time(bot.seat)?)
    }

    /// Whether a bot's level says how long it thinks.
    pub fn bots_search(&self) -> bool {
        self.kind().bots_search
    }

    /// `None` in a game that has no bots.
    pub fn bot_action(
        &self,
        bot: BotTurn,
        chance: u64,
        knowledge: &Knowledge,
        budget: Budget<'_>,
    ) -> Option<GameAction> {
        self.game.bot_action(bot, chance, knowledge, budget)
    }
}
