//! Checkers as a hosted game, with resignation, offers of a draw, takebacks and PDN.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::hosted::raw_json;
use super::{
    ActionKind, Effect, Hosted, Kind, Lateness, Leaving, NewGame, Schemas, Showing, Start, When,
    needed,
};
use crate::Budget;
use crate::draughts::pdn::{self, Annotations, Note, Outcome};
use crate::draughts::{
    Engine, Fault, Game, JumpBudget, Knowledge, MAX_PLIES, Move, MoveError, Position, Side, Status,
    Strength,
};
use crate::matches::clock::{Clock, Timing};
use crate::matches::requests::{Allowed, BotDelay, TimeSpan};
use crate::matches::table::{MatchResult, Table};
use crate::matches::view::Timestamp;
use crate::matches::{BotTurn, Entry, GameAction, Millis, Parts, Seat};
use crate::ops::checkers::{
    CheckersPosition, Moves, Variant, from_fen, play_of, reason_of, refusal, replay,
};
use crate::ops::lenient::Object;
use crate::ops::{ApiError, Code, json};

pub(super) static KIND: Kind = Kind {
    name: "checkers",
    seats: 2..=2,
    start: Start::WhenFull,
    leaving: Leaving::Resigns,
    lateness: Lateness::Loses,
    seats_may_abort: true,
    bots_search: true,
    actions: &[
        MOVE,
        RESIGN,
        OFFER_DRAW,
        ACCEPT_DRAW,
        DECLINE_DRAW,
        OFFER_TAKEBACK,
        ACCEPT_TAKEBACK,
        DECLINE_TAKEBACK,
    ],
    replays_log: true,
    create,
    open,
    schemas: Schemas::of::<Settings, ActionFields, MatchCheckers<'_>>,
};

const MOVE: ActionKind = ActionKind::new("move", When::Due, &["move"]);
// A player who resigns means it whatever has just been played.
const RESIGN: ActionKind = ActionKind::new("resign", When::AnyTime, &[]);
const OFFER_DRAW: ActionKind = ActionKind::new("offer_draw", When::InTurn, &[]);
const ACCEPT_DRAW: ActionKind = ActionKind::new("accept_draw", When::InTurn, &[]);
const DECLINE_DRAW: ActionKind = ActionKind::new("decline_draw", When::InTurn, &[]);
const OFFER_TAKEBACK: ActionKind = ActionKind::new("offer_takeback", When::InTurn, &[]);
/// Its choice in the log is the number of plies that were taken back.
const ACCEPT_TAKEBACK: ActionKind = ActionKind::new("accept_takeback", When::InTurn, &[]);
const DECLINE_TAKEBACK: ActionKind = ActionKind::new("decline_takeback", When::InTurn, &[]);

const QUICK_FIRST_MOVE_MS: Millis = 30_000;
/// Of each kind, for one seat in a match.
const MAX_OFFERS: u8 = 10;
const MAX_TAGS: usize = 20;
const MAX_TAG_CHARS: usize = 255;
/// The tags that a match decides for itself.
const OWN_TAGS: [&str; 11] = [
    "Black",
    "Date",
    "FEN",
    "GameType",
    "PlyCount",
    "Result",
    "SetUp",
    "Termination",
    "TimeControl",
    "Variant",
    "White",
];

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Settings {
    #[schema(nullable = false)]
    variant: Option<Variant>,
    /// For checkers. The default is the opening.
    fen: Option<String>,
    /// For checkers: moves that have already been played from `fen`. They cannot be taken back.
    #[schema(value_type = Option<Vec<String>>, max_items = 2000)]
    moves: Option<Moves>,
    #[schema(value_type = Option<ClockRequest>, nullable = false)]
    clock: Option<Object<ClockRequest>>,
    /// The most for one decision. After that, a seat of checkers loses on time, and in the party a bot decides.
    #[schema(inline)]
    turn_ms: Option<Allowed>,
    /// For checkers: the match is aborted if a side's first move takes longer. The default is `turn_ms`, or else ten minutes
    /// with a `clock`.
    #[schema(inline)]
    first_move_ms: Option<Allowed>,
    /// For checkers. The default is true.
    takebacks: Option<bool>,
    /// The least time that a bot takes over a decision, unless its clock is short. The default is 0.
    #[schema(inline)]
    bot_delay_ms: Option<BotDelay>,
    /// For checkers: up to 20 tags for the PDN, such as `Event`.
    #[schema(value_type = Option<HashMap<String, String>>)]
    tags: Option<IndexMap<String, String>>,
}

/// Each seat's time. Its first move is off the clock.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ClockRequest {
    #[schema(inline)]
    initial_ms: Allowed,
    /// Added after each move on the clock. The default is 0.
    #[schema(inline)]
    increment_ms: Option<TimeSpan>,
}

#[derive(Deserialize, ToSchema)]
struct ActionFields {
    /// With `move`, in checkers.
    #[serde(rename = "move")]
    notation: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct MatchCheckers<'a> {
    variant: Variant,
    /// The starting position. Seat 0 has the side that moves first in it.
    fen: &'a str,
    moves: Vec<&'a str>,
    position: CheckersPosition,
    /// The seat whose offer of a draw stands.
    #[schema(required)]
    draw_offer: Option<usize>,
    /// The seat whose request to take its last move back stands.
    #[schema(required)]
    takeback_offer: Option<usize>,
}

/// What is stored in each version. The moves are in the log.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    variant: String,
    fen: String,
    draw: Offers,
    /// `None` if takebacks are turned off.
    takeback: Option<Offers>,
}

/// What is stored once.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Setup {
    moves: Vec<String>,
    tags: IndexMap<String, String>,
}

/// The offers of one kind.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Offers {
    /// The seat whose offer stands.
    standing: Option<Seat>,
    made_in_turn: [bool; 2],
    made_in_match: [u8; 2],
}

/// Seat 0 has the side that moves first from the start.
#[derive(Clone)]
struct Checkers {
    state: State,
    setup: Arc<Setup>,
    game: Game,
    /// Its moves with a space after each. Every reply has them, so each is written only once.
    written: String,
    /// The position of each turn that is over. After a takeback, these are not the game's.
    turns: Vec<Position>,
}

fn create(new: NewGame<'_>) -> Result<(Box<dyn Hosted>, Timing), ApiError> {
    let settings: Settings = json::parse(new.settings)?;
    let timing = settings.timing(new.is_quick);
    let (variant, jump_budget) = (
        Variant::or_english(settings.variant),
        &mut JumpBudget::for_game(),
    );
    let start = match &settings.fen {
        Some(fen) => from_fen(variant, fen, jump_budget)?,
        None => variant.opening(),
    };
    let game = replay(start, settings.moves, jump_budget)?;
    let field = if game.moves().is_empty() {
        "fen"
    } else {
        "moves"
    };
    if game.status() != Status::Playing || game.moves().len() >= MAX_PLIES {
        return Err(ApiError::at(
            field,
            Code::GameOver,
            "that position is already won or drawn",
        ));
    }
    let state = State {
        variant: variant.id().to_owned(),
        fen: format!("{start:#}"),
        draw: Offers::default(),
        takeback: settings.takebacks.unwrap_or(true).then(Offers::default),
    };
    let setup = Setup {
        moves: game.moves().iter().map(Move::to_string).collect(),
        tags: checked_tags(settings.tags.unwrap_or_default(), &game)?,
    };
    let checkers = Checkers::new(state, Arc::new(setup), game);
    if checkers.first_playable_move().is_none() {
        let message = "every move from that position leads to one with too many ways to capture";
        return Err(ApiError::at(field, Code::LimitExceeded, message));
    }
    Ok((Box::new(checkers), timing))
}

impl Settings {
    fn timing(&self, is_quick: bool) -> Timing {
        let clock = self.clock.as_ref().map(|Object(clock)| {
            Clock::new(
                clock.initial_ms.get(),
                clock.increment_ms.map_or(0, TimeSpan::get),
            )
        });
        let turn_ms = self.turn_ms.map(Allowed::get);
        let usual_first_move_ms = if is_quick {
            Some(QUICK_FIRST_MOVE_MS)
        } else {
            turn_ms.or(clock.and(Some(Timing::USUAL_FIRST_MOVE_MS)))
        };
        Timing {
            clock,
            turn_ms,
            first_move_ms: self.first_move_ms.map(Allowed::get).or(usual_first_move_ms),
            bot_delay_ms: self.bot_delay_ms.map_or(0, BotDelay::get),
        }
    }
}

fn checked_tags(
    tags: IndexMap<String, String>,
    game: &Game,
) -> Result<IndexMap<String, String>, ApiError> {
    let pairs: Vec<(&str, &str)> = tags
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
        .collect();
    let is_too_long = |text: &str| text.chars().count() > MAX_TAG_CHARS;
    if pairs.len() > MAX_TAGS
        || pairs
            .iter()
            .any(|(name, value)| is_too_long(name) || is_too_long(value))
    {
        let message =
            format!("a match has at most {MAX_TAGS} tags, of {MAX_TAG_CHARS} characters each");
        return Err(ApiError::at("tags", Code::LimitExceeded, message));
    }
    if let Some(own) = OWN_TAGS
        .iter()
        .find(|own| tags.keys().any(|name| name.eq_ignore_ascii_case(own)))
    {
        return Err(ApiError::at(
            "tags",
            Code::InvalidValue,
            format!("the match itself decides the tag {own}"),
        ));
    }
    pdn::write(
        &mut String::new(),
        &pairs,
        game,
        Outcome::Unknown,
        &Annotations::default(),
    )
    .map_err(|error| ApiError::at("tags", Code::InvalidValue, error))?;
    Ok(tags)
}

fn open(state: &str, parts: &Parts<'_>) -> Option<Box<dyn Hosted>> {
    let state: State = serde_json::from_str(state).ok()?;
    let mut checkers = match parts.earlier_game::<Checkers>() {
        Some(earlier) => Checkers {
            state,
            ..earlier.clone()
        },
        None => {
            let setup = parts
                .setup
                .map_or(Ok(Setup::default()), serde_json::from_str)
                .ok()?;
            Checkers::at_start(state, Arc::new(setup))?
        }
    };
    for entry in parts.entries {
        if entry.action == MOVE.name
            && let Some(text) = &entry.choice
        {
            checkers.push(text).ok()?;
        } else if entry.action == ACCEPT_TAKEBACK.name {
            checkers.take_back(entry.choice.as_ref()?.parse().ok()?)?;
        }
    }
    let State { draw, takeback, .. } = checkers.state;
    let mut offerers = takeback
        .iter()
        .chain([&draw])
        .filter_map(|offers| offers.standing);
    let is_possible = offerers.all(|seat| seat < 2)
        && checkers
            .takeback_offer()
            .is_none_or(|seat| checkers.plies_to_take_back(seat).is_some());
    is_possible.then(|| Box::new(checkers) as Box<dyn Hosted>)
}

impl Offers {
    /// Makes an offer, and says whether the limits allowed it.
    fn make(&mut self, seat: Seat) -> bool {
        let is_allowed = !self.made_in_turn[seat] && self.made_in_match[seat] < MAX_OFFERS;
        if is_allowed {
            (self.standing, self.made_in_turn[seat]) = (Some(seat), true);
            self.made_in_match[seat] += 1;
        }
        is_allowed
    }

    /// Takes away the offer that has been made to `seat`, and says whether there was one.
    fn answer(&mut self, seat: Seat) -> bool {
        self.standing.take_if(|offerer| *offerer != seat).is_some()
    }

    /// Only an offer of `kept` goes on standing.
    fn end_turn(&mut self, kept: Option<Seat>) {
        self.standing.take_if(|offerer| Some(*offerer) != kept);
        self.made_in_turn = [false; 2];
    }
}

impl Checkers {
    fn new(state: State, setup: Arc<Setup>, game: Game) -> Self {
        Self {
            state,
            setup,
            written: write_moves(&game),
            game,
            turns: Vec::new(),
        }
    }

    /// Before any move of the seats.
    fn at_start(state: State, setup: Arc<Setup>) -> Option<Self> {
        let mut game = Game::new(Position::from_fen(state.variant.parse().ok()?, &state.fen).ok()?);
        for text in &setup.moves {
            game.play(text).ok()?;
        }
        Some(Self::new(state, setup, game))
    }

    fn seat_of(&self, side: Side) -> Seat {
        usize::from(side != self.game.positions()[0].turn())
    }

    fn seat_to_move(&self) -> Seat {
        self.seat_of(self.game.position().turn())
    }

    fn takeback_offer(&self) -> Option<Seat> {
        self.state.takeback?.standing
    }

    fn push(&mut self, text: &str) -> Result<Move, MoveError> {
        let before = self.game.position();
        let played = self.game.play(text)?;
        self.written.extend([&played.to_string(), " "]);
        self.turns.push(before);
        Ok(played)
    }

    /// How far back the last move of `seat` is, if it has made one.
    fn plies_to_take_back(&self, seat: Seat) -> Option<usize> {
        let plies = if self.seat_to_move() == seat { 2 } else { 1 };
        (self.game.moves().len() >= self.setup.moves.len() + plies).then_some(plies)
    }

    fn take_back(&mut self, plies: usize) -> Option<()> {
        self.turns.push(self.game.position());
        self.game
            .truncate(self.game.moves().len().checked_sub(plies)?);
        self.written = write_moves(&self.game);
        Some(())
    }

    /// The first legal move that can be refereed. In a composed position, a move can lead to one that is too complex.
    fn first_playable_move(&self) -> Option<Move> {
        let jump_budget = &mut JumpBudget::for_game();
        let mut moves = self.game.position().legal_moves().into_iter();
        moves.find(|played| self.is_playable(played, jump_budget))
    }

    fn is_playable(&self, played: &Move, jump_budget: &mut JumpBudget) -> bool {
        let after = self.game.position().after(played);
        after.check_complexity(jump_budget).is_ok()
    }

    fn play(&mut self, seat: Seat, text: &str) -> Result<Effect, ApiError> {
        let played = match self.push(text) {
            Ok(played) => played,
            // An earlier release could store a match in such a position.
            Err(error)
                if error.fault == Fault::TooComplex && self.first_playable_move().is_none() =>
            {
                return Ok(Effect::ending(MatchResult::aborted()));
            }
            Err(error) => return Err(refusal("move".into(), &error)),
        };
        self.end_turn(Some(seat));
        let status = self.game.status();
        let ending = match (status, reason_of(status, self.game.variant())) {
            (Status::Won(side, _), Some(reason)) => {
                Some(MatchResult::new([self.seat_of(side)], &reason))
            }
            (_, Some(reason)) => Some(MatchResult::new([], &reason)),
            _ if self.game.moves().len() >= MAX_PLIES => Some(MatchResult::new([], "move_limit")),
            _ if self.first_playable_move().is_none() => Some(MatchResult::aborted()),
            _ => None,
        };
        Ok(Effect {
            choice: Some(played.to_string()),
            play: play_of(&played, self.game.variant()),
            ends_turn: true,
            ending,
            ..Effect::default()
        })
    }

    /// An offer of a draw outlasts its maker's own move. Every other offer lapses.
    fn end_turn(&mut self, mover: Option<Seat>) {
        self.state.draw.end_turn(mover);
        if let Some(takeback) = &mut self.state.takeback {
            takeback.end_turn(None);
        }
    }

    fn act_on_draw(&mut self, seat: Seat, kind: ActionKind) -> Result<Option<Effect>, ApiError> {
        match (kind, self.state.draw.answer(seat)) {
            (DECLINE_DRAW, true) => Ok(Some(Effect::default())),
            // Offers that cross are an agreement.
            (_, true) => Ok(Some(Effect::ending(MatchResult::new([], "agreed")))),
            (OFFER_DRAW, false) => Ok(self.state.draw.make(seat).then(Effect::default)),
            (_, false) => Err(ApiError::new(
                Code::NoDrawOffer,
                "the other seat has not offered a draw, or its offer has lapsed",
            )),
        }
    }

    fn act_on_takeback(
        &mut self,
        seat: Seat,
        kind: ActionKind,
    ) -> Result<Option<Effect>, ApiError> {
        let not_allowed = |message: &str| Err(ApiError::new(Code::TakebackNotAllowed, message));
        let offerer = if kind == OFFER_TAKEBACK {
            seat
        } else {
            1 - seat
        };
        let plies = self.plies_to_take_back(offerer);
        let Some(offers) = &mut self.state.takeback else {
            return not_allowed("this match has no takebacks");
        };
        if kind == OFFER_TAKEBACK {
            return match plies {
                Some(_) => Ok(offers.make(seat).then(Effect::default)),
                None => not_allowed("this seat has no move to take back"),
            };
        }
        let (true, Some(plies)) = (offers.answer(seat), plies) else {
            return Err(ApiError::new(
                Code::NoTakebackOffer,
                "the other seat has not asked for a takeback, or its request has lapsed",
            ));
        };
        if kind == DECLINE_TAKEBACK {
            return Ok(Some(Effect::default()));
        }
        self.take_back(plies);
        self.end_turn(None);
        Ok(Some(Effect {
            choice: Some(plies.to_string()),
            ends_turn: true,
            ..Effect::default()
        }))
    }

    fn outcome(&self, result: Option<&MatchResult>) -> Outcome {
        let first_player = self.seat_of(self.game.variant().first_player());
        match result
            .filter(|result| !result.is_aborted())
            .map(|result| &result.winners[..])
        {
            None => Outcome::Unknown,
            Some(&[winner]) if winner == first_player => Outcome::FirstPlayerWon,
            Some([_]) => Outcome::SecondPlayerWon,
            Some(_) => Outcome::Drawn,
        }
    }

    /// A comment with the mover's clock after each move that still stands.
    fn clock_notes(&self, log: &[Arc<Entry>]) -> Vec<Note> {
        let mut readings = vec![None; self.setup.moves.len()];
        for entry in log {
            match entry.choice.as_deref() {
                Some(_) if entry.action == MOVE.name => readings.push(entry.remaining_ms),
                Some(plies) => {
                    readings.truncate(readings.len().saturating_sub(plies.parse().unwrap_or(0)))
                }
                None => {}
            }
        }
        let note = |(ply, reading): (usize, Option<Millis>)| {
            let seconds = reading? / 1000;
            let comment = format!(
                "[%clk {}:{:02}:{:02}]",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            );
            Some(Note {
                line: 0,
                ply,
                comment: Some(comment),
                marks: Vec::new(),
            })
        };
        (1..).zip(readings).filter_map(note).collect()
    }
}

fn write_moves(game: &Game) -> String {
    game.moves()
        .iter()
        .map(|played| format!("{played} "))
        .collect()
}

/// The value of PDN's tag, which counts whole seconds.
fn time_control(timing: &Timing) -> Option<String> {
    let seconds = |time: Millis| (time + 500) / 1000;
    let Some(clock) = timing.clock else {
        return Some(format!("1/{}", seconds(timing.turn_ms?)));
    };
    Some(
        match (seconds(clock.initial_ms?), seconds(clock.increment_ms)) {
            (initial, 0) => initial.to_string(),
            (initial, increment) => format!("{initial}+{increment}"),
        },
    )
}

impl Hosted for Checkers {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn boxed_clone(&self) -> Box<dyn Hosted> {
        Box::new(self.clone())
    }

    fn read_action(&self, kind: ActionKind, fields: &str) -> Result<GameAction, ApiError> {
        let ActionFields { notation } = json::parse(fields)?;
        Ok(match kind {
            MOVE => MOVE.with(needed("move", notation)?),
            _ => kind.alone(),
        })
    }

    fn waiting_for(&self) -> Vec<Seat> {
        vec![self.seat_to_move()]
    }

    fn act(&mut self, seat: Seat, action: &GameAction, _: u64) -> Result<Option<Effect>, ApiError> {
        match action.kind {
            MOVE => self
                .play(seat, action.choice.as_deref().unwrap_or_default())
                .map(Some),
            RESIGN => Ok(Some(Effect::ending(MatchResult::new(
                [1 - seat],
                "resigned",
            )))),
            OFFER_DRAW | ACCEPT_DRAW | DECLINE_DRAW => self.act_on_draw(seat, action.kind),
            _ => self.act_on_takeback(seat, action.kind),
        }
    }

    fn view(&self, showing: Showing) -> Option<Box<RawValue>> {
        Some(raw_json(&MatchCheckers {
            variant: Variant(self.game.variant()),
            fen: &self.state.fen,
            moves: self.written.split_ascii_whitespace().collect(),
            position: CheckersPosition::new(&self.game, None),
            draw_offer: self.state.draw.standing.filter(|_| !showing.is_over),
            takeback_offer: self.takeback_offer().filter(|_| !showing.is_over),
        }))
    }

    fn save(&self) -> Box<RawValue> {
        raw_json(&self.state)
    }

    fn weight_in_bytes(&self) -> usize {
        const PER_PLY: usize = 288;
        PER_PLY * self.game.moves().len() + 2 * MAX_TAG_CHARS * self.setup.tags.len()
    }

    fn setup(&self) -> Option<String> {
        (*self.setup != Setup::default()).then(|| raw_json(&*self.setup).to_string())
    }

    fn variant(&self) -> Option<&str> {
        Some(&self.state.variant)
    }

    /// A move is the same in any spelling.
    fn is_record_of(&self, entry: &Entry, action: &GameAction) -> bool {
        let Some(text) = &action.choice else {
            return true;
        };
        let played = self
            .turns
            .get(entry.turn as usize)
            .and_then(|position| position.read_move(text).ok());
        played.map(|played| played.to_string()) == entry.choice
    }

    fn shown_choice<'a>(&self, entry: &'a Entry) -> Option<&'a str> {
        entry
            .choice
            .as_deref()
            .filter(|_| entry.action == MOVE.name)
    }

    fn bot_action(
        &self,
        bot: BotTurn,
        chance: u64,
        knowledge: &Knowledge,
        budget: Budget<'_>,
    ) -> Option<GameAction> {
        if self.bot_must_answer() == Some(bot.seat) {
            return Some(ACCEPT_TAKEBACK.alone());
        }
        let strength = Strength::level(bot.level).unwrap_or(Strength::FULL);
        let analysis = Engine::with_knowledge(knowledge.clone())
            .best_move(&self.game, strength, chance, budget);
        let best = analysis.map(|analysis| analysis.best);
        let played = best
            .filter(|best| self.is_playable(best, &mut JumpBudget::for_game()))
            .or_else(|| self.first_playable_move())
            // Asking for a move that cannot be refereed aborts the match.
            .or(best);
        Some(played.map_or(RESIGN.alone(), |played| MOVE.with(played)))
    }

    fn bot_must_answer(&self) -> Option<Seat> {
        Some(1 - self.takeback_offer()?)
    }

    fn rematch(&self, _: u64) -> Option<Box<dyn Hosted>> {
        let state = State {
            draw: Offers::default(),
            takeback: self.state.takeback.map(|_| Offers::default()),
            ..self.state.clone()
        };
        Some(Box::new(Self::at_start(state, self.setup.clone())?))
    }

    fn pdn(&self, table: &Table, log: &[Arc<Entry>]) -> Result<String, ApiError> {
        let name = |side| {
            table
                .occupant(self.seat_of(side))
                .map_or("?", |occupant| &occupant.name)
        };
        let (date, time_control) = (
            Timestamp(table.created).date().replace('-', "."),
            time_control(&table.timing),
        );
        let mut tags: Vec<(&str, &str)> = self
            .setup
            .tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .collect();
        if !tags
            .iter()
            .any(|(name, _)| name.eq_ignore_ascii_case("Event"))
        {
            tags.insert(0, ("Event", "Tablero match"));
        }
        tags.extend([
            ("Date", date.as_str()),
            ("White", name(Side::White)),
            ("Black", name(Side::Black)),
        ]);
        tags.extend(time_control.as_deref().map(|value| ("TimeControl", value)));
        tags.extend(
            table
                .result()
                .map(|result| ("Termination", result.reason.as_str())),
        );
        // A match from an earlier release has readings for only some of its moves.
        let annotations = Annotations {
            notes: if time_control.is_some() {
                self.clock_notes(log)
            } else {
                Vec::new()
            },
            ..Annotations::default()
        };
        let mut file = String::new();
        pdn::write(
            &mut file,
            &tags,
            &self.game,
            self.outcome(table.result()),
            &annotations,
        )
        .map_err(|_| ApiError::internal())?;
        Ok(file)
    }
}
