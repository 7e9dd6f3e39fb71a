//! The amounts that a game may change.

use serde::{Deserialize, Serialize};

/// The amounts of a game, each at most [`Rules::MAX_AMOUNT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rules {
    /// Coins that each player starts with.
    pub start_coins: u32,
    /// Stars that each player starts with.
    pub start_stars: u32,
    /// What the star costs.
    pub star_price: u32,
    /// What a green cell pays.
    pub green_coins: u32,
    /// What a red cell takes.
    pub red_coins: u32,
    /// What the loser of a duel card pays the winner.
    pub duel_coins: u32,
    /// What 4, 3, 2 and 1 points pay in a minigame.
    pub prizes: [u32; 4],
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            start_coins: 25,
            start_stars: 0,
            star_price: 10,
            green_coins: 10,
            red_coins: 10,
            duel_coins: 5,
            prizes: [5, 3, 2, 0],
        }
    }
}

impl Rules {
    /// The largest value of any amount.
    pub const MAX_AMOUNT: u32 = 1000;

    pub(super) fn is_within_bounds(&self) -> bool {
        let Self {
            start_coins,
            start_stars,
            star_price,
            green_coins,
            red_coins,
            duel_coins,
            prizes,
        } = *self;
        let amounts = [
            start_coins,
            start_stars,
            star_price,
            green_coins,
            red_coins,
            duel_coins,
        ];
        amounts
            .iter()
            .chain(&prizes)
            .all(|&amount| amount <= Self::MAX_AMOUNT)
    }
}
