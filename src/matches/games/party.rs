//! Datos Party as a hosted game: the server throws the dice, and a minigame's answers come in any order.

use super::hosted::{Effect, Hosted, MatchResult, not_of_this_game};
use crate::draughts::Knowledge;
use crate::matches::{Action, Seat};
use crate::ops::party::{PartyGame, last_walk, refusal};
use crate::ops::{ApiError, Code};
use crate::party::{ActionError, Event, Game, Pending, Prompt};
use crate::{Budget, Rng};

pub(in crate::matches) const ACTIONS: &str = "roll, move and answer";

#[derive(Clone)]
pub(in crate::matches) struct Party {
    pub game: Game,
    /// The answers to the current minigame, as they came. The game gets them once all are in.
    pub answers: Vec<(Seat, u32)>,
}

impl Party {
    pub fn view(&self, has_cells: bool) -> PartyGame {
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
        if has_cells {
            PartyGame::new(&self.game, pending)
        } else {
            PartyGame::without_cells(&self.game, pending)
        }
    }

    /// Whether play could have given `answers`: they are all allowed, and at least one is still to come.
    pub fn has_possible_answers(&self) -> bool {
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
    fn waiting_for(&self) -> Vec<Seat> {
        self.unanswered(&self.game.deciders())
    }

    fn act(
        &mut self,
        seat: Seat,
        action: &Action,
        chance: u64,
    ) -> Result<Option<Effect>, ApiError> {
        // Nothing is drawn before it is shown, so with a fresh seed for each action there is nothing to foresee.
        self.game.reseed(chance);
        let events = match *action {
            Action::Roll => self.game.roll(None),
            Action::MoveTo(cell) => self.game.move_to(cell),
            Action::Answer(value) => self.answer(seat, value),
            _ => return Err(not_of_this_game(ACTIONS)),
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
            choice: self.choice(action, 0),
            play: last_walk(&self.game, &events),
            events,
            ends_turn: self.answers.is_empty(),
            ending,
        }))
    }

    fn choice(&self, action: &Action, _: u32) -> Option<String> {
        match action {
            Action::MoveTo(cell) => Some(cell.to_string()),
            Action::Answer(value) => Some(value.to_string()),
            _ => None,
        }
    }

    fn bot_action(&self, seat: Seat, _: u8, chance: u64, _: &Knowledge, _: Budget<'_>) -> Action {
        match self.game.pending() {
            Pending::Move { options, .. } => {
                Action::MoveTo(self.game.smart_destination(seat, &options))
            }
            Pending::Minigame { mut prompt, .. } => {
                prompt.taken = self.taken(&prompt);
                Action::Answer(prompt.smart_answer(&mut Rng::new(chance)))
            }
            Pending::Roll { .. } | Pending::Over { .. } => Action::Roll,
        }
    }

    fn name_seat(&mut self, seat: Seat, name: &str) {
        self.game.rename(seat, name);
    }
}
