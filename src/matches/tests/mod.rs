mod checkers;
mod lifecycle;
mod party;
mod quick;
mod race;
mod rematch;
mod saved;

use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::ops::ApiError;
use crate::{Budget, Rng};

/// A match, its whole log, and the time. The person in seat N has token N, and the host has token 0.
struct TestMatch {
    current: Match,
    log: Vec<Arc<Entry>>,
    now: Millis,
    rng: Rng,
}

/// Whether a request changed anything, or the code of its refusal.
type Outcome = Result<bool, String>;

fn token(number: usize) -> TokenHash {
    TokenHash::new([number as u8; 32])
}

fn refused(code: &str) -> Outcome {
    Err(code.to_owned())
}

fn code_of(error: ApiError) -> String {
    let failure: Value = serde_json::from_slice(&error.into_json()).unwrap();
    failure["code"].as_str().unwrap().to_owned()
}

fn create(request: &Value) -> Result<Match, ApiError> {
    let now = Moment {
        time: 0,
        wall_time: 0,
        chance: 1,
    };
    WithSettings::<CreateRequest>::read(&request.to_string())?.into_match(token(0), now)
}

impl TestMatch {
    fn waiting(request: Value) -> Self {
        Self::of(create(&request).unwrap())
    }

    fn of(current: Match) -> Self {
        Self {
            current,
            log: Vec::new(),
            now: 0,
            rng: Rng::new(1),
        }
    }

    /// With every seat taken.
    fn new(request: Value) -> Self {
        let mut table = Self::waiting(request);
        for seat in table.current.table.open_seats() {
            table.join(seat).unwrap();
        }
        table
    }

    /// `settings` are added to those of two people.
    fn checkers(mut settings: Value) -> Self {
        (settings["game"], settings["seats"]) = (json!("checkers"), json!([{"name": "Ana"}, {}]));
        Self::new(settings)
    }

    fn moment(&mut self) -> Moment {
        Moment {
            time: self.now,
            wall_time: self.now,
            chance: self.rng.next_u64(),
        }
    }

    fn decide(&mut self, decide: impl FnOnce(&Match, Moment) -> Decision) -> Outcome {
        let now = self.moment();
        let Some(Change { next, entry, .. }) = decide(&self.current, now).map_err(code_of)? else {
            return Ok(false);
        };
        self.current = Arc::unwrap_or_clone(next);
        self.log.push(entry);
        Ok(true)
    }

    fn join(&mut self, number: usize) -> Outcome {
        self.decide(|current, now| current.join(None, token(number), now))
    }

    /// Sends `body` with a token, and with the current turn.
    fn send(&mut self, number: usize, mut body: Value) -> Outcome {
        body["turn"] = self.current.table.turn.into();
        self.decide(|current, now| {
            let action = ActionRequest::read(&body.to_string(), current)?;
            current.act(Credential::Token(token(number)), &action, now)
        })
    }

    fn act(&mut self, number: usize, action: &str) -> Outcome {
        self.send(number, json!({"action": action}))
    }

    fn play(&mut self, after_ms: Millis, text: &str) {
        self.now += after_ms;
        let seat = self.current.waiting_for()[0];
        let action = ActionRequest::read(
            &json!({"turn": 0, "action": "move", "move": text}).to_string(),
            &self.current,
        );
        let Ok(Action::InGame { action, .. }) = action else {
            unreachable!()
        };
        match self.current.table.bot_level(seat) {
            Some(_) => {
                self.decide(|current, now| current.act_for_bot(bot_turn(current), &action, now))
            }
            None => self.send(seat, json!({"action": "move", "move": text})),
        }
        .unwrap();
    }

    /// Whether a time had run out.
    fn flag(&mut self, after_ms: Millis) -> bool {
        self.now += after_ms;
        self.decide(|current, now| Ok(current.flag(now))).unwrap()
    }

    fn bot_action(&mut self, bot: BotTurn) -> GameAction {
        let chance = self.rng.next_u64();
        self.current
            .bot_action(bot, chance, &Default::default(), Budget::unlimited())
            .unwrap()
    }

    fn let_bot_act(&mut self, bot: BotTurn) -> Outcome {
        let action = self.bot_action(bot);
        self.decide(|current, now| current.act_for_bot(bot, &action, now))
    }

    fn shown(&self, current: &Match) -> Value {
        let context = ViewContext {
            id: "id",
            history: 0,
            now: self.now,
            wall_offset: 0,
            has_cells: true,
        };
        serde_json::to_value(MatchReply::new(current, &self.log, context)).unwrap()
    }

    fn view(&self) -> Value {
        self.shown(&self.current)["match"].take()
    }

    fn reason(&self) -> Value {
        self.view()["result"]["reason"].take()
    }

    /// Opens `state` with the rest of what a host would have stored.
    fn open(&self, state: &str, earlier: Option<&Match>) -> Result<Match, Unreadable> {
        let known = earlier.map_or(0, Match::version);
        Saved::parse(state)?.open(&Parts {
            version: self.current.version(),
            turn_began: Some(self.current.turn_began()),
            updated: self.current.updated(),
            earlier,
            setup: self.current.setup().as_deref(),
            entries: &self.log[known as usize..],
        })
    }

    #[track_caller]
    fn assert_reopens(&self) {
        assert_eq!(
            self.shown(&self.open(&self.current.save(), None).unwrap()),
            self.shown(&self.current)
        );
    }
}

fn bot_turn(current: &Match) -> BotTurn {
    match current.due() {
        Some(Due::Bot(bot)) => bot,
        due => panic!("{due:?} is due"),
    }
}
