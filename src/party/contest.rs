//! A minigame or a duel in progress.

use super::phrases::{Phrase, Phrases};
use super::{CellId, Minigame, Prompt, Seat};
use crate::Rng;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Contest {
    pub occasion: Occasion,
    /// By seat, and fewer than there are participants.
    pub answers: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    EndOfRound {
        game: Minigame,
        phrase: usize,
    },
    Duel {
        mover: Seat,
        rival: Seat,
        stake: Stake,
    },
}

/// What the loser of a duel gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stake {
    Coins,
    Cell { back: CellId },
}

impl Contest {
    pub fn draw(phrases: &Phrases, rng: &mut Rng) -> Self {
        let game = Minigame::FOR_ROUNDS[rng.below(Minigame::FOR_ROUNDS.len())];
        Self {
            occasion: Occasion::EndOfRound {
                game,
                phrase: rng.below(phrases.count()),
            },
            answers: Vec::new(),
        }
    }

    pub fn duel(mover: Seat, rival: Seat, stake: Stake) -> Self {
        Self {
            occasion: Occasion::Duel {
                mover,
                rival,
                stake,
            },
            answers: Vec::new(),
        }
    }

    pub fn participants(&self, players: usize) -> Vec<Seat> {
        match self.occasion {
            Occasion::EndOfRound { .. } => (0..players).collect(),
            Occasion::Duel { mover, rival, .. } => vec![mover.min(rival), mover.max(rival)],
        }
    }

    pub fn prompt(&self, phrases: &Phrases) -> Prompt {
        self.game().prompt(self.phrase(phrases), &self.answers)
    }

    pub fn game(&self) -> Minigame {
        match self.occasion {
            Occasion::EndOfRound { game, .. } => game,
            Occasion::Duel { .. } => Minigame::RockPaperScissors,
        }
    }

    pub fn phrase<'a>(&self, phrases: &'a Phrases) -> Phrase<'a> {
        match self.occasion {
            Occasion::EndOfRound { phrase, .. } => phrases.get(phrase),
            Occasion::Duel { .. } => Phrase::BuiltIn(""),
        }
    }
}
