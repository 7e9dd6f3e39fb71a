//! A match, and every way in which it can change.

use std::sync::{Arc, OnceLock};

use serde_json::value::RawValue;

use super::clock::{Timing, is_first_move};
use super::games::AnyGame;
use super::games::hosted::{Effect, MatchResult};
use super::{Action, Entry, Millis, Seat, TokenHash};
use crate::Budget;
use crate::draughts::Knowledge;
use crate::ops::wire::Play;
use crate::ops::{ApiError, Code};

/// How many of its last entries a match carries, so that a follower who keeps up needs no other.
pub const RECENT_ENTRIES: usize = 4;
/// Only a party whose duels are tied on purpose can last this long.
pub(super) const MAX_TURNS: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Occupant {
    Open,
    Person { name: String, token: TokenHash },
    Bot { name: String, level: u8 },
}

#[derive(Clone)]
pub struct Match {
    pub(super) seats: Vec<Occupant>,
    pub(super) game: AnyGame,
    pub(super) timing: Timing,
    /// The number of entries in the log.
    pub(super) version: u32,
    pub(super) turn: u32,
    pub(super) turn_began: Millis,
    pub(super) created: Millis,
    pub(super) ending: Option<MatchResult>,
    /// Some of the log's last entries, in order.
    pub(super) recent: Vec<Arc<Entry>>,
    /// The JSON of the game without a party's cells and with them, each once it has been shown.
    pub(super) shown: [OnceLock<Arc<RawValue>>; 2],
}

/// A match with one more entry.
pub struct Change {
    pub next: Arc<Match>,
    pub entry: Arc<Entry>,
    /// Whether a new turn begins with it. The host then says when, with [`Match::begin_turn_at`].
    pub begins_turn: bool,
    pub(crate) play: Play,
}

/// What happens next in a match, if no person acts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Bot(BotTurn),
    /// A person's time runs out at this moment.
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
    /// When a person's time has passed. It is `None` for a bot's own seat.
    pub from: Option<Millis>,
}

impl Match {
    pub(super) fn new(seats: Vec<Occupant>, game: AnyGame, timing: Timing, now: Millis) -> Self {
        Self {
            seats,
            game,
            timing,
            version: 0,
            turn: 0,
            turn_began: now,
            created: now,
            ending: None,
            recent: Vec::new(),
            shown: Default::default(),
        }
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn created(&self) -> Millis {
        self.created
    }

    /// In match time, which is the time that clocks run on. Every `now` that a match is given is in it too.
    pub fn turn_began(&self) -> Millis {
        self.turn_began
    }

    /// Starts the clock of the current turn at `time`, which is when the change that began it was stored.
    pub fn begin_turn_at(&mut self, time: Millis) {
        self.turn_began = time;
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub fn has_open_seat(&self) -> bool {
        self.seats.contains(&Occupant::Open)
    }

    pub fn seat_of(&self, wanted: &TokenHash) -> Option<Seat> {
        self.seats
            .iter()
            .position(|seat| matches!(seat, Occupant::Person { token, .. } if token == wanted))
    }

    /// The entries after `version`, if the match carries them all.
    pub fn entries_after(&self, version: u32) -> Option<&[Arc<Entry>]> {
        let wanted = self.version.saturating_sub(version) as usize;
        Some(&self.recent[self.recent.len().checked_sub(wanted)?..])
    }

    /// About how much memory it holds.
    pub fn weight_in_bytes(&self) -> usize {
        const FIXED: usize = 8 * 1024;
        const PER_PLY: usize = 256;
        const PER_CELL: usize = 256;
        match &self.game {
            AnyGame::Checkers(checkers) => FIXED + PER_PLY * checkers.game.moves().len(),
            AnyGame::Party(party) => FIXED + PER_CELL * party.game.board().cells().len(),
        }
    }

    pub(super) fn waiting_for(&self) -> Vec<Seat> {
        if self.is_over() || self.has_open_seat() {
            return Vec::new();
        }
        self.game.hosted().waiting_for()
    }

    /// Gives the first open seat to `token`. `None` if it has a seat already.
    pub fn join(
        &self,
        name: Option<&str>,
        token: TokenHash,
        now: Millis,
    ) -> Result<Option<Change>, ApiError> {
        if self.seat_of(&token).is_some() {
            return Ok(None);
        }
        let Some(seat) = self.seats.iter().position(|seat| *seat == Occupant::Open) else {
            return Err(ApiError::new(
                Code::MatchFull,
                "every seat of the match is taken",
            ));
        };
        let name = name.map_or_else(|| default_name(seat), str::to_owned);
        let mut next = self.clone();
        next.game.hosted_mut().name_seat(seat, &name);
        next.seats[seat] = Occupant::Person { name, token };
        next.turn_began = now;
        Ok(Some(Change {
            begins_turn: true,
            ..next.record(seat, "join", false, Effect::default(), now)
        }))
    }

    /// Does what a person asks. `turn` is `None` for an action that needs none. The result is `None`
    /// if nothing changes. A caller looks for a [fallen flag](Self::flag) first.
    pub fn act(
        &self,
        seat: Seat,
        turn: Option<u32>,
        action: &Action,
        now: Millis,
        chance: u64,
    ) -> Result<Option<Change>, ApiError> {
        self.apply(seat, turn, action, false, now, chance)
    }

    /// The same for what [`Self::bot_action`] chose.
    pub fn act_for_bot(
        &self,
        bot: BotTurn,
        action: &Action,
        now: Millis,
        chance: u64,
    ) -> Result<Option<Change>, ApiError> {
        self.apply(bot.seat, Some(bot.turn), action, true, now, chance)
    }

    fn apply(
        &self,
        seat: Seat,
        turn: Option<u32>,
        action: &Action,
        by_bot: bool,
        now: Millis,
        chance: u64,
    ) -> Result<Option<Change>, ApiError> {
        if self.has_open_seat() {
            return Err(ApiError::new(
                Code::NotStarted,
                "the match starts when every seat is taken",
            ));
        }
        if self.is_over() {
            return Err(ApiError::new(Code::GameOver, "the match is over").with_status(409));
        }
        if let Some(turn) = turn.filter(|&turn| turn != self.turn) {
            return Err(ApiError::at(
                "turn",
                Code::StaleTurn,
                format!("the match is at turn {}, not {turn}", self.turn),
            ));
        }
        if action.is_decision() && !self.waiting_for().contains(&seat) {
            let message = format!(
                "the match is waiting for seats {:?}, and this is seat {seat}",
                self.waiting_for()
            );
            return Err(ApiError::new(Code::NotYourTurn, message));
        }
        let mut next = self.clone();
        let effect = next.game.hosted_mut().act(seat, action, chance)?;
        Ok(effect.map(|effect| next.record(seat, action.name(), by_bot, effect, now)))
    }

    /// Whether `entry` is of this same action, so that asking for it again is only a retry.
    pub fn is_record_of(
        &self,
        entry: &Entry,
        seat: Seat,
        turn: Option<u32>,
        action: &Action,
    ) -> bool {
        (entry.seat, entry.action.as_str()) == (seat, action.name())
            && turn.is_none_or(|turn| turn == entry.turn)
            && entry.choice == self.game.hosted().choice(action, entry.turn)
    }

    /// The turn in which an action would have been logged. One with no turn ends the match.
    pub fn turn_or_last(&self, turn: Option<u32>) -> u32 {
        turn.unwrap_or(self.turn)
    }

    /// When a flag falls, and whose. A bot's never does: see [`Self::elapsed`].
    fn deadline(&self) -> Option<(Millis, Seat)> {
        let seat = *self
            .waiting_for()
            .first()
            .filter(|&&seat| !self.is_bot(seat))?;
        Some((
            self.turn_began + self.timing.allowed(seat, self.turn)?,
            seat,
        ))
    }

    pub fn due(&self) -> Option<Due> {
        let flag = || self.deadline().map(|(time, _)| Due::Flag(time));
        self.bot_turn().map(Due::Bot).or_else(flag)
    }

    fn is_bot(&self, seat: Seat) -> bool {
        matches!(self.seats[seat], Occupant::Bot { .. })
    }

    /// How much of the turn is charged to the seat on the clock. A bot stops thinking in time, so if it is later
    /// than that, the server was slow. It is not charged for that.
    pub(super) fn elapsed(&self, now: Millis) -> Millis {
        let elapsed = (now - self.turn_began).max(0);
        let seat = self.seat_on_the_clock();
        match self.timing.bot_thinking_time(seat, self.turn) {
            Some(limit) if self.is_bot(seat) => elapsed.min(limit),
            _ => elapsed,
        }
    }

    /// The end of the match, if a seat's time has run out.
    pub fn flag(&self, now: Millis) -> Option<Change> {
        let (_, seat) = self.deadline().filter(|&(time, _)| time <= now)?;
        let ending = if is_first_move(self.turn) {
            MatchResult::new([], "aborted")
        } else {
            MatchResult::new([1 - seat], "time")
        };
        let effect = Effect {
            ending: Some(ending),
            ..Effect::default()
        };
        Some(self.clone().record(seat, "time", false, effect, now))
    }

    /// The next decision that a bot will make, unless a person makes it first.
    fn bot_turn(&self) -> Option<BotTurn> {
        let turn_of = |seat: Seat| {
            let (level, from) = match (&self.seats[seat], self.timing) {
                (&Occupant::Bot { level, .. }, _) => (level, None),
                (_, Timing::TurnLimit(limit)) => (1, Some(self.turn_began + limit)),
                _ => return None,
            };
            Some(BotTurn {
                seat,
                turn: self.turn,
                level,
                from,
            })
        };
        self.waiting_for()
            .into_iter()
            .filter_map(turn_of)
            .min_by_key(|bot| bot.from)
    }

    /// Whether a bot's level says how long it thinks.
    pub fn bots_search(&self) -> bool {
        matches!(self.game, AnyGame::Checkers(_))
    }

    /// When a bot on a clock must stop thinking. Any time that it waits for a thread counts.
    pub fn bot_deadline(&self, bot: BotTurn) -> Option<Millis> {
        Some(self.turn_began + self.timing.bot_thinking_time(bot.seat, bot.turn)?)
    }

    pub fn bot_action(
        &self,
        bot: BotTurn,
        chance: u64,
        knowledge: &Knowledge,
        budget: Budget<'_>,
    ) -> Action {
        self.game
            .hosted()
            .bot_action(bot.seat, bot.level, chance, knowledge, budget)
    }

    /// Logs an action that has been done in the game, and moves the turn and the clock on.
    fn record(
        mut self,
        seat: Seat,
        action: &str,
        by_bot: bool,
        effect: Effect,
        now: Millis,
    ) -> Change {
        let Effect {
            choice,
            events,
            play,
            ends_turn,
            ending,
        } = effect;
        self.version += 1;
        self.shown = Default::default();
        let entry = Arc::new(Entry {
            version: self.version,
            turn: self.turn,
            seat,
            action: action.to_owned(),
            choice,
            by_bot,
            events: serde_json::value::to_raw_value(&events).expect("events are plain data"),
        });
        if ends_turn || ending.is_some() {
            self.timing = self.timing.after(
                self.seat_on_the_clock(),
                self.turn,
                self.elapsed(now),
                ends_turn,
            );
            self.turn += u32::from(ends_turn);
            self.turn_began = now;
        }
        self.ending =
            ending.or_else(|| (self.turn >= MAX_TURNS).then(|| MatchResult::new([], "move_limit")));
        if self.recent.len() == RECENT_ENTRIES {
            self.recent.remove(0);
        }
        self.recent.push(entry.clone());
        Change {
            next: Arc::new(self),
            entry,
            begins_turn: ends_turn,
            play,
        }
    }

    /// Only games in which two seats take turns have a clock.
    pub(super) fn seat_on_the_clock(&self) -> Seat {
        self.turn as usize % 2
    }
}

pub(super) fn default_name(seat: Seat) -> String {
    format!("Player {}", seat + 1)
}
