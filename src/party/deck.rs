//! The stack of cards that yellow cells draw from.

use serde::Serialize;

use crate::Rng;

/// An event card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Card {
    Duel,
    StealCoins,
    GiftCoins,
    LoseStar,
    WinTwoStars,
    WinFiveStars,
    StealStar,
    Teleport,
    Swap,
}

const STACK: [(Card, u8); 9] = [
    (Card::Duel, 10),
    (Card::StealCoins, 10),
    (Card::GiftCoins, 5),
    (Card::LoseStar, 5),
    (Card::WinTwoStars, 3),
    (Card::WinFiveStars, 1),
    (Card::StealStar, 3),
    (Card::Teleport, 10),
    (Card::Swap, 5),
];

/// How many of each card are left. Drawing one at random equals shuffling first, and is smaller to save.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Deck(pub [u8; STACK.len()]);

impl Deck {
    pub fn draw(&mut self, rng: &mut Rng) -> Card {
        if self.0.iter().all(|&left| left == 0) {
            self.0 = STACK.map(|(_, count)| count);
        }
        let mut place = rng.below(self.0.iter().map(|&left| usize::from(left)).sum());
        let mut kind = 0;
        while let Some(rest) = place.checked_sub(self.0[kind].into()) {
            (place, kind) = (rest, kind + 1);
        }
        self.0[kind] -= 1;
        STACK[kind].0
    }

    pub fn is_part_of_a_stack(&self) -> bool {
        self.0
            .iter()
            .zip(STACK)
            .all(|(&left, (_, count))| left <= count)
    }
}
