//! A match, and how an action becomes its next version.

use std::sync::{Arc, OnceLock};

use serde_json::value::{RawValue, to_raw_value};

use super::action::GameAction;
use super::games::{Effect, Hosted, Kind, Start};
use super::table::{MatchResult, Phase, Table};
use super::{Action, BotTurn, By, Credential, Entry, Millis, Moment, Role, Seat, Status};
use crate::ops::party::Events;
use crate::ops::wire::Play;
use crate::ops::{ApiError, Code};

/// How many of its last entries a match carries, so that a follower who keeps up needs no other.
pub const RECENT_ENTRIES: usize = 4;
/// Only a party whose duels are tied on purpose can last this long.
pub(super) const MAX_TURNS: u32 = 10_000;
/// Only people who join and leave on purpose can make a log this long.
pub(super) const MAX_ENTRIES: u32 = 100_000;

#[derive(Clone)]
pub struct Match {
    pub(super) table: Table,
    pub(super) game: Box<dyn Hosted>,
    /// Whether the game has one. It is kept here, because a setup is slow to write.
    pub(super) has_setup: bool,
    /// The number of entries in the log.
    pub(super) version: u32,
    /// In match time.
    pub(super) turn_began: Millis,
    pub(super) updated: Millis,
    /// Some of the log's last entries, in order.
    pub(super) recent: Vec<Arc<Entry>>,
    /// The JSON of the game in its short and its full form, each once it has been shown.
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

/// What the rules made of a request: a change, no change, or a refusal.
pub type Decision = Result<Option<Change>, ApiError>;

/// What was done to a copy of a match, for its log.
pub(super) struct Step {
    pub seat: Seat,
    pub action: &'static str,
    pub by: By,
    /// Whether it is the decision that was due.
    pub is_move: bool,
    pub effect: Effect,
}

impl Step {
    pub fn new(seat: Seat, action: &'static str, by: By, ending: Option<MatchResult>) -> Self {
        Self {
            seat,
            action,
            by,
            is_move: false,
            effect: Effect {
                ending,
                ..Effect::default()
            },
        }
    }
}

impl Match {
    pub(super) fn new(table: Table, game: Box<dyn Hosted>) -> Self {
        let mut new = Self {
            updated: table.created,
            has_setup: game.setup().is_some(),
            table,
            game,
            version: 0,
            turn_began: 0,
            recent: Vec::new(),
            shown: Default::default(),
        };
        for (seat, occupant) in new.table.taken() {
            new.game.seat_changed(seat, Some(&occupant.name));
        }
        new.start_if_ready();
        new
    }

    pub(super) fn kind(&self) -> &'static Kind {
        self.game.kind()
    }

    pub fn game_name(&self) -> &'static str {
        self.kind().name
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn status(&self) -> Status {
        self.table.status()
    }

    pub fn is_over(&self) -> bool {
        self.status() == Status::Over
    }

    pub(super) fn has_open_seat(&self) -> bool {
        !self.table.open_seats().is_empty()
    }

    pub fn updated(&self) -> Millis {
        self.updated
    }

    /// In match time.
    pub fn turn_began(&self) -> Millis {
        self.turn_began
    }

    /// Starts the clock of the current turn at `time`, which is when the change that began it was stored.
    pub fn begin_turn_at(&mut self, time: Millis) {
        self.turn_began = time;
    }

    /// The entries after `version`, if the match carries them all.
    pub fn entries_after(&self, version: u32) -> Option<&[Arc<Entry>]> {
        let wanted = self.version.saturating_sub(version) as usize;
        Some(&self.recent[self.recent.len().checked_sub(wanted)?..])
    }

    /// About how much memory it holds.
    pub fn weight_in_bytes(&self) -> usize {
        const FIXED: usize = 8 * 1024;
        FIXED + self.game.weight_in_bytes()
    }

    pub(super) fn waiting_for(&self) -> Vec<Seat> {
        match self.table.phase {
            Phase::Playing => self.game.waiting_for(),
            _ => Vec::new(),
        }
    }

    /// Does what a caller asks, if they may. A host looks for a [fallen flag](Self::flag) first.
    pub fn act(&self, credential: Credential, action: &Action, now: Moment) -> Decision {
        let role = self.role_of(credential).check(action.right())?;
        let mut next = self.clone();
        let step = match action {
            Action::InGame { turn, action } => {
                next.play(role.player()?, *turn, action, By::Seat, now.chance)?
            }
            Action::Abort => Some(self.abort(role)?),
            Action::Leave => Some(next.leave(role.player()?)?),
            &Action::Remove { seat, version } => next.remove(seat, version, now.time)?,
            &Action::Start { level } => Some(next.start(level, By::Host)?),
            Action::Finish => Some(self.finish()?),
            Action::Rename { seat, name } => next.rename(*seat, name)?,
            &Action::AddToken { seat, token } => Some(next.add_token(seat, token)?),
            Action::End { winners } => Some(self.adjudicate(winners)?),
            Action::Erase { player } => next.erase(player),
        };
        Ok(step.map(|step| self.record(next, step, now)))
    }

    /// The same for what [`Self::bot_action`] chose.
    pub fn act_for_bot(&self, bot: BotTurn, action: &GameAction, now: Moment) -> Decision {
        // An offer that came while the bot was thinking gets its answer first.
        if action.is_decision() && self.game.bot_must_answer() == Some(bot.seat) {
            return Ok(None);
        }
        let mut next = self.clone();
        let step = next.play(bot.seat, Some(bot.turn), action, By::Bot, now.chance)?;
        Ok(step.map(|step| self.record(next, step, now)))
    }

    fn play(
        &mut self,
        seat: Seat,
        turn: Option<u32>,
        action: &GameAction,
        by: By,
        chance: u64,
    ) -> Result<Option<Step>, ApiError> {
        self.require_playing()?;
        if let Some(turn) = turn.filter(|&turn| turn != self.table.turn) {
            let message = format!("the match is at turn {}, not {turn}", self.table.turn);
            return Err(ApiError::at("turn", Code::StaleTurn, message));
        }
        if action.is_decision() && !self.waiting_for().contains(&seat) {
            let message = format!(
                "the match is waiting for seats {:?}, and this is seat {seat}",
                self.waiting_for()
            );
            return Err(ApiError::new(Code::NotYourTurn, message));
        }
        let effect = self.game.act(seat, action, chance)?;
        Ok(effect.map(|effect| Step {
            seat,
            action: action.kind.name,
            by,
            is_move: action.is_decision(),
            effect,
        }))
    }

    pub(super) fn require_playing(&self) -> Result<(), ApiError> {
        self.require_not_over()?;
        let message = match (self.status(), self.kind().start) {
            (Status::Waiting, Start::WhenFull) => "the match starts when every seat is taken",
            (Status::Waiting, Start::ByHost) => "the host has not started the match yet",
            _ => return Ok(()),
        };
        Err(ApiError::new(Code::NotStarted, message))
    }

    pub(super) fn require_not_over(&self) -> Result<(), ApiError> {
        if self.is_over() {
            return Err(ApiError::new(Code::GameOver, "the match is over").with_status(409));
        }
        Ok(())
    }

    /// The seat of the entry that `action` would have made. It is `None` for one that a match has only once.
    pub fn seat_in_log(role: Role, action: &Action) -> Option<Seat> {
        match action {
            Action::InGame { .. } | Action::Leave => role.seat(),
            &Action::Remove { seat, .. } => Some(seat),
            _ => None,
        }
    }

    /// Whether `entry`, which has the name, the seat and the turn of `action`, is of that same action. Asking for it again
    /// is then only a retry.
    pub fn is_record_of(&self, entry: &Entry, action: &Action) -> bool {
        match action {
            Action::InGame { action, .. } => self.game.is_record_of(entry, action),
            Action::End { winners } => self
                .table
                .result()
                .is_some_and(|result| result.winners == *winners),
            // The seat may have had another occupant then.
            Action::Leave | Action::Remove { .. } => self
                .table
                .occupant(entry.seat)
                .is_none_or(|occupant| occupant.taken_at <= entry.version),
            _ => true,
        }
    }

    /// Logs a step that has been done in `next`, a copy of this match, and moves its turn and its clock on.
    pub(super) fn record(&self, mut next: Self, step: Step, now: Moment) -> Change {
        let Effect {
            choice,
            events,
            play,
            ends_turn,
            ending,
        } = step.effect;
        next.version += 1;
        next.updated = now.wall_time;
        next.shown = Default::default();
        next.table.turn += u32::from(ends_turn);
        if ends_turn || ending.is_some() {
            next.table.timing.clock = self.clock_at(now.time, step.is_move);
        }
        if step.is_move
            && let Some(mover) = &mut next.table.seats[step.seat]
        {
            mover.has_moved = true;
        }
        let is_too_long =
            !self.is_over() && (next.table.turn >= MAX_TURNS || next.version >= MAX_ENTRIES);
        match ending.or_else(|| is_too_long.then(|| MatchResult::new([], "move_limit"))) {
            Some(result) => {
                let has_started = self.table.has_started();
                next.table.phase = Phase::Over {
                    result,
                    has_started,
                };
            }
            None => next.start_if_ready(),
        }
        let begins_turn = ends_turn || next.table.has_started() != self.table.has_started();
        if begins_turn {
            next.turn_began = now.time;
        }

        let clock = next.table.timing.clock.filter(|_| step.is_move);
        let entry = Arc::new(Entry {
            version: next.version,
            turn: self.table.turn,
            seat: step.seat,
            action: step.action.to_owned(),
            choice,
            by: step.by,
            events: to_raw_value(&Events(events)).expect("events are plain data"),
            at: Some(now.wall_time),
            remaining_ms: clock.map(|clock| clock.remaining_ms[step.seat]),
        });
        if next.recent.len() == RECENT_ENTRIES {
            next.recent.remove(0);
        }
        next.recent.push(entry.clone());
        Change {
            next: Arc::new(next),
            entry,
            begins_turn,
            play,
        }
    }
}
