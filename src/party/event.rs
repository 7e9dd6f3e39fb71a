//! What happens in a game, told so that a front end can animate it.

use serde::Serialize;

use super::{Card, Minigame, Secret, Standing};

/// Something that happened. Players are given by seat, and every change of coins, stars or cell is in one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    /// The player threw the dice.
    Rolled { player: usize, dice: [u8; 2] },
    /// The player walked along `path`, which ends on `to`.
    Moved {
        player: usize,
        from: usize,
        to: usize,
        path: Vec<usize>,
    },
    /// The player paid `price` for one star on `cell`, and the star moved to the cell `star`.
    StarBought {
        player: usize,
        price: u32,
        cell: usize,
        star: usize,
    },
    /// A green cell paid the player.
    CoinsWon { player: usize, coins: u32 },
    /// A red cell took coins from the player.
    CoinsLost { player: usize, coins: u32 },
    /// The player drew a card on a yellow cell. Its effects follow.
    CardDrawn { player: usize, card: Card },
    /// Coins passed from one player to another, as a gift or a theft. It is 0 if there were none to take.
    CoinsPassed {
        giver: usize,
        receiver: usize,
        coins: u32,
    },
    /// A card gave the player stars.
    StarsWon { player: usize, stars: u32 },
    /// A star passed from one player to another. It is 0 if there was none to take.
    StarsPassed {
        giver: usize,
        receiver: usize,
        stars: u32,
    },
    /// A card sent the player to another cell.
    Teleported {
        player: usize,
        from: usize,
        to: usize,
    },
    /// The two changed places: the player is now on `player_to`, and the rival on `rival_to`.
    Swapped {
        player: usize,
        rival: usize,
        player_to: usize,
        rival_to: usize,
    },
    /// The player lost a duel for a cell and went back one step.
    PushedBack {
        player: usize,
        from: usize,
        to: usize,
    },
    /// A minigame or a duel began. A tied duel begins again.
    MinigameStarted {
        game: Minigame,
        participants: Vec<usize>,
    },
    /// The player answered. The answer stays hidden, unless it is a card or a stick now `taken`.
    Answered {
        player: usize,
        #[cfg_attr(feature = "ops", schema(required))]
        taken: Option<u32>,
    },
    /// Everyone has answered. The lists follow `participants`, and `coins` is what each gained or lost.
    MinigameScored {
        game: Minigame,
        participants: Vec<usize>,
        answers: Vec<u32>,
        #[cfg_attr(feature = "ops", schema(required))]
        secret: Option<Secret>,
        points: Vec<u32>,
        coins: Vec<i32>,
    },
    /// The next round began.
    RoundStarted { round: u32 },
    /// The last round is over.
    GameOver {
        ranking: Vec<Standing>,
        winners: Vec<usize>,
    },
    /// In a game with its own phrases: that of the `vowels` minigame which the next event scores.
    PhraseRevealed { phrase: String },
}
