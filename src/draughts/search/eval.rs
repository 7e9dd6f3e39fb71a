//! The score of a quiet position: the network's, plus an urge to finish a won game.

use super::features::Features;
use super::network::{Evaluator, Network};
use crate::draughts::geometry::slots;
use crate::draughts::rules::{Goal, Kings};
use crate::draughts::{Position, Variant};

/// A percentage.
pub(super) const FULL_JUDGEMENT: i32 = 100;
/// Beyond this the network, which learned the chance of winning, can hardly tell progress from none.
const CLEARLY_AHEAD: i32 = 90;
/// The reward for progress comes in over this much more lead, so that the score has no step in it.
const PROGRESS_RAMP: i32 = 32;
/// The reward for having all the pieces on the board. Each exchange brings the winner nearer to it.
const EXCHANGE_REWARD: i32 = 400;
/// Kings hunt only when there are this few pieces to catch.
const MAX_HUNTED: i32 = 3;

pub(super) struct Evaluation<'a> {
    evaluator: Box<Evaluator<'a>>,
    features: &'a Features,
    /// How much of the network's correction of material counts.
    judgement: i32,
    rewards_progress: bool,
}

impl<'a> Evaluation<'a> {
    pub fn new(variant: Variant, network: &'a Network, judgement: i32) -> Self {
        Self {
            judgement,
            rewards_progress: variant.rules().goal == Goal::LastMove,
            ..Self::of_network_alone(network)
        }
    }

    /// For training, where a reward that was added to the network's own labels would grow without end.
    pub fn of_network_alone(network: &'a Network) -> Self {
        Self {
            evaluator: Box::new(Evaluator::new(network)),
            features: network.features(),
            judgement: FULL_JUDGEMENT,
            rewards_progress: false,
        }
    }

    /// Hundredths of a man, for the side to move.
    #[inline]
    pub fn score(&mut self, position: &Position) -> i32 {
        let mut score = self.evaluator.score(position);
        if self.judgement < FULL_JUDGEMENT {
            let material = self.features.material(position);
            score = material + (score - material) * self.judgement / FULL_JUDGEMENT;
        }
        let lead = score.abs() - CLEARLY_AHEAD;
        if lead <= 0 || !self.rewards_progress {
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
