//! What a host needs beyond the public interface, to run a game among strangers.

use super::bot::choose_answer;
use super::game::Stage;
use super::{CellId, Destination, Game, Policy, Prompt, Seat};
use crate::Rng;

impl Game {
    /// Makes what is drawn from now on independent of all that was drawn before.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    /// `name` must be one that [`Game::new`] would accept.
    pub(crate) fn rename(&mut self, seat: Seat, name: &str) {
        name.clone_into(&mut self.players[seat].name);
    }

    /// The seats that have a part in the pending decision, ascending.
    pub(crate) fn deciders(&self) -> Vec<Seat> {
        match &self.stage {
            Stage::Roll(seat) | Stage::Move(seat, _) => vec![*seat],
            Stage::Contest(contest) => contest.participants(self.players.len()),
            Stage::Over => Vec::new(),
        }
    }

    pub(crate) fn smart_destination(&self, seat: Seat, options: &[Destination]) -> CellId {
        options[self.view(seat).best_of(options)].to
    }
}

impl Prompt {
    pub(crate) fn smart_answer(&self, rng: &mut Rng) -> u32 {
        choose_answer(self, Policy::Smart, rng)
    }
}
