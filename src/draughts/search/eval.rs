//! The score of a quiet position: a learned or a plain estimate, plus an urge to finish a won game.

use super::network::{Evaluator, TRAINED};
use super::square_values::SquareValues;
use crate::draughts::geometry::slots;
use crate::draughts::rules::{Goal, Kings};
use crate::draughts::{Position, Variant};

/// Beyond this the network, which learned the chance of winning, can hardly tell progress from none.
const CLEARLY_AHEAD: i32 = 90;
/// The reward for progress comes in over this much more lead, so that the score has no step in it.
const PROGRESS_RAMP: i32 = 32;
/// The reward for having all the pieces on the board. Each exchange brings the winner nearer to it.
const EXCHANGE_REWARD: i32 = 400;
/// Kings hunt only when there are this few pieces to catch.
const MAX_HUNTED: i32 = 3;

pub(super) enum Evaluation {
    Network(Box<Evaluator<'static>>),
    SquareValues(Box<SquareValues>),
}

impl Evaluation {
    pub fn new(variant: Variant) -> Self {
        match variant {
            Variant::English | Variant::Casual => Self::Network(Box::new(Evaluator::new(&TRAINED))),
            _ => Self::SquareValues(Box::new(SquareValues::new(variant))),
        }
    }

    /// Hundredths of a man, for the side to move.
    #[inline]
    pub fn score(&mut self, position: &Position) -> i32 {
        let score = match self {
            Self::Network(evaluator) => evaluator.score(position),
            Self::SquareValues(values) => values.score(position),
        };
        let lead = score.abs() - CLEARLY_AHEAD;
        if lead <= 0 || position.variant.rules().goal == Goal::NoMove {
            return score;
        }
        let (winner, loser) = if score > 0 {
            (position.own, position.enemy)
        } else {
            (position.enemy, position.own)
        };
        score
            + score.signum() * progress(winner, loser, position) * lead.min(PROGRESS_RAMP)
                / PROGRESS_RAMP
    }
}

/// Rewards the winner for exchanges and, near the end, for bringing its kings to bear.
fn progress(winner: u64, loser: u64, position: &Position) -> i32 {
    let (winners, losers) = (winner.count_ones() as i32, loser.count_ones() as i32);
    if winners <= losers {
        return 0;
    }
    let exchanges = EXCHANGE_REWARD * (winners - losers) / (winners + losers);
    let rules = position.variant.rules();
    // A flying king is as near from afar.
    if losers > MAX_HUNTED || rules.kings != Kings::Step {
        return exchanges;
    }
    let closeness = slots(winner & position.kings).map(|king| {
        let distances = slots(loser).map(|prey| {
            let (king, prey) = (rules.grid.layout.point(king), rules.grid.layout.point(prey));
            (king.row - prey.row).abs().max((king.col - prey.col).abs())
        });
        7 - distances.min().unwrap_or(0).max(2)
    });
    exchanges + 2 * closeness.sum::<i32>()
}
