//! Checkers as a hosted game, with resignation and draw offers.

use super::hosted::{Effect, Hosted, MatchResult, not_of_this_game};
use crate::Budget;
use crate::draughts::{
    Engine, Fault, Game, JumpBudget, Knowledge, MAX_PLIES, Move, MoveError, Position, Side, Status,
    Strength,
};
use crate::matches::{Action, Seat};
use crate::ops::checkers::{play_of, reason_of, refusal};
use crate::ops::{ApiError, Code};

pub(in crate::matches) const ACTIONS: &str =
    "move, resign, offer_draw, accept_draw and decline_draw";

/// Seat 0 has the side that moves first from the start, and a turn is a ply.
#[derive(Clone)]
pub(in crate::matches) struct Checkers {
    pub game: Game,
    /// Its start, and its moves with a space after each. Every reply has them, so each is written only once.
    pub start_fen: String,
    pub written: String,
    /// The seat whose offer of a draw stands.
    pub draw_offer: Option<Seat>,
    /// Which seats have made an offer in this turn, and which have declined one. A second time changes nothing.
    pub has_offered: [bool; 2],
    pub has_declined: [bool; 2],
}

impl Checkers {
    pub fn new(start: Position) -> Self {
        Self {
            game: Game::new(start),
            start_fen: format!("{start:#}"),
            written: String::new(),
            draw_offer: None,
            has_offered: [false; 2],
            has_declined: [false; 2],
        }
    }

    pub fn seat_of(&self, side: Side) -> Seat {
        usize::from(side != self.game.positions()[0].turn())
    }

    pub fn push(&mut self, text: &str) -> Result<Move, MoveError> {
        let played = self.game.play(text)?;
        self.written.extend([&played.to_string(), " "]);
        Ok(played)
    }

    /// The first legal move that can be refereed. In a composed position, a move can lead to one that is too complex.
    pub fn first_playable_move(&self) -> Option<Move> {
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
                return Ok(Effect {
                    ending: Some(MatchResult::new([], "aborted")),
                    ..Effect::default()
                });
            }
            Err(error) => return Err(refusal("move".into(), &error)),
        };
        self.draw_offer = self.draw_offer.filter(|&offerer| offerer == seat);
        (self.has_offered, self.has_declined) = ([false; 2], [false; 2]);
        let status = self.game.status();
        let reason = reason_of(status, self.game.variant());
        let ending = match (status, reason) {
            (Status::Won(side, _), Some(reason)) => {
                Some(MatchResult::new([self.seat_of(side)], &reason))
            }
            (_, Some(reason)) => Some(MatchResult::new([], &reason)),
            _ if self.game.moves().len() >= MAX_PLIES => Some(MatchResult::new([], "move_limit")),
            _ if self.first_playable_move().is_none() => Some(MatchResult::new([], "aborted")),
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
}

impl Hosted for Checkers {
    fn waiting_for(&self) -> Vec<Seat> {
        vec![self.seat_of(self.game.position().turn())]
    }

    fn act(&mut self, seat: Seat, action: &Action, _: u64) -> Result<Option<Effect>, ApiError> {
        let opponent = 1 - seat;
        let is_offered = self.draw_offer == Some(opponent);
        let ending = match action {
            Action::Move(text) => return self.play(seat, text).map(Some),
            Action::Resign => Some(MatchResult::new([opponent], "resigned")),
            Action::OfferDraw if self.has_offered[seat] => return Ok(None),
            Action::DeclineDraw if self.has_declined[seat] => return Ok(None),
            // Offers that cross are an agreement.
            Action::OfferDraw | Action::AcceptDraw if is_offered => {
                Some(MatchResult::new([], "agreed"))
            }
            Action::OfferDraw => {
                (self.draw_offer, self.has_offered[seat]) = (Some(seat), true);
                None
            }
            Action::DeclineDraw if is_offered => {
                (self.draw_offer, self.has_declined[seat]) = (None, true);
                None
            }
            Action::AcceptDraw | Action::DeclineDraw => {
                return Err(ApiError::new(
                    Code::NoDrawOffer,
                    "the other seat has not offered a draw, or its offer has lapsed",
                ));
            }
            Action::Roll | Action::MoveTo(_) | Action::Answer(_) => {
                return Err(not_of_this_game(ACTIONS));
            }
        };
        Ok(Some(Effect {
            ending,
            ..Effect::default()
        }))
    }

    fn choice(&self, action: &Action, turn: u32) -> Option<String> {
        let Action::Move(text) = action else {
            return None;
        };
        let played = self
            .game
            .positions()
            .get(turn as usize)?
            .read_move(text)
            .ok()?;
        Some(played.to_string())
    }

    fn bot_action(
        &self,
        _: Seat,
        level: u8,
        chance: u64,
        knowledge: &Knowledge,
        budget: Budget<'_>,
    ) -> Action {
        let strength = Strength::level(level).unwrap_or(Strength::FULL);
        let analysis = Engine::with_knowledge(knowledge.clone())
            .best_move(&self.game, strength, chance, budget);
        let best = analysis.map(|analysis| analysis.best);
        let played = best
            .filter(|best| self.is_playable(best, &mut JumpBudget::for_game()))
            .or_else(|| self.first_playable_move())
            // Asking for a move that cannot be refereed aborts the match.
            .or(best);
        played.map_or(Action::Resign, |played| Action::Move(played.to_string()))
    }
}
