//! What a game must do to be hosted.

use std::any::Any;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::Schemas;
use crate::Budget;
use crate::draughts::Knowledge;
use crate::matches::clock::Timing;
use crate::matches::replies::MatchProgram;
use crate::matches::table::{MatchResult, Table};
use crate::matches::{BotTurn, Entry, GameAction, Parts, Seat};
use crate::ops::wire::Play;
use crate::ops::{ApiError, Code};
use crate::party::Event;

/// What is the same in every match of a game.
pub(in crate::matches) struct Kind {
    /// The value of `game`, and the key of its part of the view.
    pub name: &'static str,
    pub seats: RangeInclusive<usize>,
    pub start: Start,
    pub leaving: Leaving,
    pub lateness: Lateness,
    /// Whether a seat that has not moved yet may abort.
    pub seats_may_abort: bool,
    /// Whether a bot's level says how long it thinks.
    pub bots_search: bool,
    pub actions: &'static [ActionKind],
    /// Whether it is opened by playing its log again. Any other game gets only the last few entries.
    pub replays_log: bool,
    pub create: Create,
    /// Reads what [`Hosted::save`] wrote. It gives `None` for anything that play could not have made.
    pub open: fn(&str, &Parts<'_>) -> Option<Box<dyn Hosted>>,
    pub schemas: fn() -> Schemas,
}

type Create = fn(NewGame<'_>) -> Result<(Box<dyn Hosted>, Timing), ApiError>;

/// What a game is made from.
#[derive(Clone, Copy)]
pub(in crate::matches) struct NewGame<'a> {
    /// A JSON object, with the fields of the request that are the game's own.
    pub settings: &'a str,
    pub seats: usize,
    pub chance: u64,
    /// Strangers do not wait long for each other, so a quick match has shorter limits by default.
    pub is_quick: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::matches) enum Start {
    /// Once every seat is taken. The host may fill the open ones with bots.
    WhenFull,
    /// Only when the host says so. There are no bots, people may join until it ends, and the host may finish it.
    ByHost,
}

/// What happens when a person leaves after the start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::matches) enum Leaving {
    /// For two seats.
    Resigns,
    BotTakesOver,
    /// The seat opens again.
    DropsOut,
}

/// What happens when the time for a turn has passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::matches) enum Lateness {
    /// For two seats that take turns. Only such a game may have a clock.
    Loses,
    BotDecides,
    /// The match ends with [`Hosted::result_so_far`].
    EndsMatch,
}

/// One of a game's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::matches) struct ActionKind {
    pub name: &'static str,
    pub when: When,
    /// The fields of the request that it takes.
    pub fields: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::matches) enum When {
    /// Only a seat that is waited for may do it, and it needs `turn`.
    Due,
    /// Any seat may do it, and it needs `turn`.
    InTurn,
    AnyTime,
}

impl ActionKind {
    pub const fn new(name: &'static str, when: When, fields: &'static [&'static str]) -> Self {
        Self { name, when, fields }
    }

    pub fn with(self, choice: impl ToString) -> GameAction {
        GameAction {
            kind: self,
            choice: Some(choice.to_string()),
        }
    }

    pub fn alone(self) -> GameAction {
        GameAction {
            kind: self,
            choice: None,
        }
    }
}

/// The state of the game in one match.
pub(in crate::matches) trait Hosted: Any + Send + Sync {
    fn kind(&self) -> &'static Kind;

    fn boxed_clone(&self) -> Box<dyn Hosted>;

    /// Reads one of [`Kind::actions`]. `fields` is a JSON object that has only those that the action takes.
    fn read_action(&self, kind: ActionKind, fields: &str) -> Result<GameAction, ApiError>;

    /// The seats whose decision is due, ascending.
    fn waiting_for(&self) -> Vec<Seat>;

    /// Does `action`, whose seat and turn have been checked. `None` if it changes nothing.
    fn act(
        &mut self,
        seat: Seat,
        action: &GameAction,
        chance: u64,
    ) -> Result<Option<Effect>, ApiError>;

    /// The game's part of the view, or `None` while it has nothing to show.
    fn view(&self, showing: Showing) -> Option<Box<RawValue>>;

    /// Its state, as JSON that does not grow with the length of the match.
    fn save(&self) -> Box<RawValue>;

    /// About how much memory it holds.
    fn weight_in_bytes(&self) -> usize;

    /// What is large and never changes, and so is stored once and not in [`Self::save`]. It must hold no name.
    fn setup(&self) -> Option<String> {
        None
    }

    /// For a summary.
    fn variant(&self) -> Option<&str> {
        None
    }

    /// How many seats it was made for, if that is fixed in its state.
    fn seat_count(&self) -> Option<usize> {
        None
    }

    /// Tells the game who is in a seat now, or that it is open.
    fn seat_changed(&mut self, _seat: Seat, _name: Option<&str>) {}

    /// Whether `entry`, which has the name, the seat and the turn of `action`, has its choice too.
    fn is_record_of(&self, entry: &Entry, action: &GameAction) -> bool {
        entry.choice == action.choice
    }

    /// What everyone may see of an entry's choice.
    fn shown_choice<'a>(&self, _entry: &'a Entry) -> Option<&'a str> {
        None
    }

    /// What a bot does. A game that starts [`Start::WhenFull`] must have an answer.
    fn bot_action(
        &self,
        _bot: BotTurn,
        _chance: u64,
        _knowledge: &Knowledge,
        _budget: Budget<'_>,
    ) -> Option<GameAction> {
        None
    }

    /// A seat that has been asked something, which a bot there answers at once, whoever is to move.
    fn bot_must_answer(&self) -> Option<Seat> {
        None
    }

    /// A new game with the same settings, if this game has rematches.
    fn rematch(&self, _chance: u64) -> Option<Box<dyn Hosted>> {
        None
    }

    /// The result if the match is ended now.
    fn result_so_far(&self) -> MatchResult {
        MatchResult::new([], "finished")
    }

    /// Everyone's latest programs, in a game that has any.
    fn programs(&self) -> Option<Vec<MatchProgram<'_>>> {
        None
    }

    /// `log` is whole.
    fn pdn(&self, _table: &Table, _log: &[Arc<Entry>]) -> Result<String, ApiError> {
        Err(ApiError::new(
            Code::NotFound,
            "only a match of checkers has PDN",
        ))
    }
}

impl Clone for Box<dyn Hosted> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// What a game's view depends on, besides the game.
#[derive(Clone, Copy)]
pub(in crate::matches) struct Showing {
    pub has_started: bool,
    pub is_over: bool,
    /// False if the client already has the cells of the board.
    pub has_cells: bool,
}

/// What an action did.
#[derive(Default)]
pub(in crate::matches) struct Effect {
    /// For the log.
    pub choice: Option<String>,
    pub events: Vec<Event>,
    pub play: Play,
    /// Whether the turn is over, and the next one begins.
    pub ends_turn: bool,
    pub ending: Option<MatchResult>,
}

impl Effect {
    pub fn ending(result: MatchResult) -> Self {
        Self {
            ending: Some(result),
            ..Self::default()
        }
    }
}

impl Parts<'_> {
    /// The same game at an earlier version, if the host has one.
    pub(super) fn earlier_game<Game: Hosted>(&self) -> Option<&Game> {
        let earlier: &dyn Any = self.earlier?.game.as_ref();
        earlier.downcast_ref()
    }
}

/// The value of a field that the action needs.
pub(in crate::matches) fn needed<T>(field: &str, value: Option<T>) -> Result<T, ApiError> {
    value.ok_or_else(|| ApiError::missing(field, format!("this action needs {field}")))
}

pub(super) fn raw_json(value: &impl serde::Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("a game is plain data")
}
