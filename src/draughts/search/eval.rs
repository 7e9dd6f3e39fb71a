//! The score of a quiet position: the network's, plus an urge to finish a won game.

use super::network::{Evaluator, TRAINED};
use crate::checkers::Position;
use crate::checkers::square::squares;

/// Beyond this the network, which learned the chance of winning, can hardly tell progress from none.
const CLEARLY_AHEAD: i32 = 90;
/// The reward for progress comes in over this much more lead, so that the score has no step in it.
const PROGRESS_RAMP: i32 = 32;
/// The reward for having all the pieces on the board. Each exchange brings the winner nearer to it.
const EXCHANGE_REWARD: i32 = 400;
/// Kings hunt only when there are this few pieces to catch.
const MAX_HUNTED: i32 = 3;

pub(super) struct Evaluation(Evaluator<'static>);

impl Evaluation {
    pub fn new() -> Self {
        Self(Evaluator::new(&TRAINED))
    }

    /// Hundredths of a man, for the side to move.
    #[inline]
    pub fn score(&mut self, position: &Position) -> i32 {
        let score = self.0.score(position);
        let lead = score.abs() - CLEARLY_AHEAD;
        if lead <= 0 {
            return score;
        }
        let (winner, loser) = if score > 0 {
            (position.own, position.enemy)
        } else {
            (position.enemy, position.own)
        };
        score
            + score.signum() * progress(winner, loser, position.kings) * lead.min(PROGRESS_RAMP)
                / PROGRESS_RAMP
    }
}

/// Rewards the winner for exchanges and, near the end, for bringing its kings to bear.
fn progress(winner: u64, loser: u64, kings: u64) -> i32 {
    let (winners, losers) = (winner.count_ones() as i32, loser.count_ones() as i32);
    if winners <= losers {
        return 0;
    }
    let exchanges = EXCHANGE_REWARD * (winners - losers) / (winners + losers);
    if losers > MAX_HUNTED {
        return exchanges;
    }
    let closeness = squares(winner & kings).map(|king| {
        let distances = squares(loser).map(|prey| {
            let (king, prey) = (king.point(), prey.point());
            (king.row - prey.row).abs().max((king.col - prey.col).abs())
        });
        7 - distances.min().unwrap_or(0).max(2)
    });
    exchanges + 2 * closeness.sum::<i32>()
}
