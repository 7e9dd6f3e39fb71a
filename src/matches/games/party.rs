//! Datos Party as a hosted game: the server throws the dice, and a minigame's answers come in any order.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::hosted::raw_json;
use super::{
    ActionKind, Effect, Hosted, Kind, Lateness, Leaving, NewGame, Schemas, Showing, Start, When,
    needed,
};
use crate::draughts::Knowledge;
use crate::matches::clock::Timing;
use crate::matches::name::default_name;
use crate::matches::requests::{Allowed, BotDelay};
use crate::matches::table::MatchResult;
use crate::matches::{BotTurn, GameAction, Millis, Parts, Seat};
use crate::ops::lenient::Object;
use crate::ops::party::{
    AnswerValue, CellNumber, LayoutInput, PartyGame, Rounds, RulesInput, last_walk, refusal, set_up,
};
use crate::ops::{ApiError, Code, json};
use crate::party::{ActionError, Event, Game, Pending, Prompt, Setup};
use crate::{Budget, Rng};

pub(super) static KIND: Kind = Kind {
    name: "party",
    seats: 2..=4,
    start: Start::WhenFull,
    leaving: Leaving::BotTakesOver,
    lateness: Lateness::BotDecides,
    seats_may_abort: false,
    bots_search: false,
    actions: &[ROLL, MOVE, ANSWER],
    replays_log: false,
    create,
    open,
    schemas: Schemas::of::<Settings, ActionFields, PartyGame>,
};

const ROLL: ActionKind = ActionKind::new("roll", When::Due, &[]);
const MOVE: ActionKind = ActionKind::new("move", When::Due, &["to"]);
const ANSWER: ActionKind = ActionKind::new("answer", When::Due, &["value"]);

const QUICK_TURN_MS: Millis = 60_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Settings {
    /// For the party. The default is 10.
    #[schema(inline)]
    rounds: Option<Rounds>,
    #[schema(value_type = Option<LayoutInput>, nullable = false)]
    layout: Option<Object<LayoutInput>>,
    #[schema(value_type = Option<RulesInput>, nullable = false)]
    rules: Option<Object<RulesInput>>,
    /// For the party, as for `/party/new`.
    #[schema(min_items = 1, max_items = 100)]
    phrases: Option<Vec<String>>,
    #[schema(inline)]
    turn_ms: Option<Allowed>,
    #[schema(inline)]
    bot_delay_ms: Option<BotDelay>,
}

#[derive(Deserialize, ToSchema)]
struct ActionFields {
    /// With `move`, in the party: the `to` of one of the options.
    #[schema(inline)]
    to: Option<CellNumber>,
    /// With `answer`.
    #[schema(inline)]
    value: Option<AnswerValue>,
}

/// What is stored in each version.
#[derive(Serialize, Deserialize)]
struct State {
    /// If the match has a setup, this leaves out the layout and the phrases.
    state: String,
    answers: Vec<(Seat, u32)>,
}

#[derive(Clone)]
struct Party {
    game: Game,
    /// The answers to the current minigame, as they came. The game gets them once all are in.
    answers: Vec<(Seat, u32)>,
}

fn create(new: NewGame<'_>) -> Result<(Box<dyn Hosted>, Timing), ApiError> {
    let settings: Settings = json::parse(new.settings)?;
    let usual = Setup {
        phrases: settings.phrases,
        ..Setup::new((0..new.seats).map(default_name), new.chance)
    };
    let game = set_up(usual, settings.rounds, settings.layout, settings.rules)?;
    let timing = Timing {
        turn_ms: settings
            .turn_ms
            .map(Allowed::get)
            .or(new.is_quick.then_some(QUICK_TURN_MS)),
        bot_delay_ms: settings.bot_delay_ms.map_or(0, BotDelay::get),
        ..Timing::default()
    };
    Ok((
        Box::new(Party {
            game,
            answers: Vec::new(),
        }),
        timing,
    ))
}

fn open(state: &str, parts: &Parts<'_>) -> Option<Box<dyn Hosted>> {
    let State { state, answers } = serde_json::from_str(state).ok()?;
    let game = match (parts.earlier_game::<Party>(), parts.setup) {
        (Some(earlier), _) => earlier.game.load_progress(&state),
        (None, Some(setup)) => Game::load(setup).ok()?.load_progress(&state),
        (None, None) => Game::load(&state),
    };
    let party = Party {
        game: game.ok()?,
        answers,
    };
    party
        .has_possible_answers()
        .then(|| Box::new(party) as Box<dyn Hosted>)
}

impl Party {
    /// Whether play could have given `answers`: they are all allowed, and at least one is still to come.
    fn has_possible_answers(&self) -> bool {
        let Pending::Minigame {
            player,
            participants,
            ..
        } = self.game.pending()
        else {
            return self.answers.is_empty();
        };
        if player != participants[0] || self.answers.len() >= participants.len() {
            return false;
        }
        let mut replay = Self {
            game: self.game.clone(),
            answers: Vec::new(),
        };
        self.answers.iter().all(|&(seat, value)| {
            replay.waiting_for().contains(&seat) && replay.answer(seat, value).is_ok()
        })
    }

    fn unanswered(&self, participants: &[Seat]) -> Vec<Seat> {
        let is_unanswered = |seat: &Seat| self.answers.iter().all(|(answerer, _)| answerer != seat);
        participants.iter().copied().filter(is_unanswered).collect()
    }

    /// The cards or sticks that are gone. Other answers stay hidden.
    fn taken(&self, prompt: &Prompt) -> Vec<u32> {
        if prompt.game.is_picking() {
            self.answers.iter().map(|&(_, value)| value).collect()
        } else {
            Vec::new()
        }
    }

    fn answer(&mut self, seat: Seat, value: u32) -> Result<Vec<Event>, ActionError> {
        let Pending::Minigame {
            participants,
            mut prompt,
            ..
        } = self.game.pending()
        else {
            return self.game.answer(value);
        };
        prompt.taken = self.taken(&prompt);
        prompt.check(value)?;
        self.answers.push((seat, value));
        let mut events = vec![Event::Answered {
            player: seat,
            taken: prompt.game.is_picking().then_some(value),
        }];
        if self.answers.len() == participants.len() {
            self.answers.sort_unstable();
            for (_, value) in std::mem::take(&mut self.answers) {
                let told = self.game.answer(value)?.into_iter();
                events.extend(told.filter(|event| !matches!(event, Event::Answered { .. })));
            }
        }
        Ok(events)
    }
}

impl Hosted for Party {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn boxed_clone(&self) -> Box<dyn Hosted> {
        Box::new(self.clone())
    }

    fn read_action(&self, kind: ActionKind, fields: &str) -> Result<GameAction, ApiError> {
        let ActionFields { to, value } = json::parse(fields)?;
        Ok(match kind {
            MOVE => MOVE.with(needed("to", to)?.get::<u32>()),
            ANSWER => ANSWER.with(needed("value", value)?.get::<u32>()),
            _ => kind.alone(),
        })
    }

    fn waiting_for(&self) -> Vec<Seat> {
        self.unanswered(&self.game.deciders())
    }

    fn act(
        &mut self,
        seat: Seat,
        action: &GameAction,
        chance: u64,
    ) -> Result<Option<Effect>, ApiError> {
        // Nothing is drawn before it is shown, so with a fresh seed for each action there is nothing to foresee.
        self.game.reseed(chance);
        let number = action
            .choice
            .as_ref()
            .and_then(|choice| choice.parse::<u32>().ok());
        let events = match (action.kind, number) {
            (MOVE, Some(cell)) => self.game.move_to(cell as usize),
            (ANSWER, Some(value)) => self.answer(seat, value),
            _ => self.game.roll(None),
        };
        let events = events.map_err(|error| match error {
            ActionError::NotPending { .. } => ApiError::at("action", Code::WrongAction, error),
            _ => refusal(error),
        })?;
        let ending = match events.last() {
            Some(Event::GameOver { winners, .. }) => {
                Some(MatchResult::new(winners.clone(), "finished"))
            }
            _ => None,
        };
        Ok(Some(Effect {
            choice: action.choice.clone(),
            play: last_walk(&self.game, &events),
            events,
            ends_turn: self.answers.is_empty(),
            ending,
        }))
    }

    fn view(&self, showing: Showing) -> Option<Box<RawValue>> {
        if !showing.has_started {
            return None;
        }
        let mut pending = self.game.pending();
        if let Pending::Minigame {
            player,
            prompt,
            participants,
        } = &mut pending
        {
            *player = self.unanswered(participants)[0];
            prompt.taken = self.taken(prompt);
        }
        Some(raw_json(&if showing.has_cells {
            PartyGame::new(&self.game, pending)
        } else {
            PartyGame::without_cells(&self.game, pending)
        }))
    }

    fn save(&self) -> Box<RawValue> {
        raw_json(&State {
            state: self.game.save_progress(),
            answers: self.answers.clone(),
        })
    }

    fn weight_in_bytes(&self) -> usize {
        const PER_CELL: usize = 256;
        let phrases = self.game.phrases().unwrap_or_default();
        PER_CELL * self.game.board().cells().len() + phrases.iter().map(String::len).sum::<usize>()
    }

    fn setup(&self) -> Option<String> {
        let has_setup = self.game.has_own_layout() || self.game.phrases().is_some();
        let mut nameless = has_setup.then(|| self.game.clone())?;
        (0..nameless.players().len()).for_each(|seat| nameless.rename(seat, &default_name(seat)));
        Some(nameless.save())
    }

    fn seat_count(&self) -> Option<usize> {
        Some(self.game.players().len())
    }

    fn seat_changed(&mut self, seat: Seat, name: Option<&str>) {
        self.game.rename(seat, name.unwrap_or(&default_name(seat)));
    }

    fn rematch(&self, chance: u64) -> Option<Box<dyn Hosted>> {
        let setup = Setup {
            rounds: self.game.rounds(),
            layout: self.game.board().layout().clone(),
            rules: self.game.rules(),
            phrases: self.game.phrases().map(<[String]>::to_vec),
            ..Setup::new((0..self.game.players().len()).map(default_name), chance)
        };
        Some(Box::new(Self {
            game: Game::new(setup).ok()?,
            answers: Vec::new(),
        }))
    }

    fn bot_action(
        &self,
        bot: BotTurn,
        chance: u64,
        _: &Knowledge,
        _: Budget<'_>,
    ) -> Option<GameAction> {
        Some(match self.game.pending() {
            Pending::Move { options, .. } => {
                MOVE.with(self.game.smart_destination(bot.seat, &options))
            }
            Pending::Minigame { mut prompt, .. } => {
                prompt.taken = self.taken(&prompt);
                ANSWER.with(prompt.smart_answer(&mut Rng::new(chance)))
            }
            Pending::Roll { .. } | Pending::Over { .. } => ROLL.alone(),
        })
    }
}
