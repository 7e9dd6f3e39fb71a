//! The state of a game, and what it shows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::contest::Contest;
use super::deck::Deck;
use super::phrases::{MAX_PHRASE_CHARS, MAX_PHRASES, MAX_VOWELS, Phrases};
use super::{Board, CellId, Destination, Dice, Layout, LayoutError, Prompt, Rules, Seat};
use crate::Rng;

/// The longest name of a player or a phase.
pub const MAX_NAME_CHARS: usize = 40;
/// The most rounds in a game.
pub const MAX_ROUNDS: u32 = 100;

/// A game as someone asked for it, not yet checked.
///
/// ```
/// use tablero::party::{Game, Setup};
///
/// let mut setup = Setup::new(["Ana", "Bo", "Cy"], 7);
/// setup.rounds = 5;
/// setup.rules.start_coins = 20;
/// assert_eq!(Game::new(setup)?.players()[2].coins, 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Two to four names, in turn order.
    pub players: Vec<String>,
    /// From 1 to [`MAX_ROUNDS`].
    pub rounds: u32,
    /// Decides the board, the dice and the cards.
    pub seed: u64,
    /// The board.
    pub layout: Layout,
    /// The amounts.
    pub rules: Rules,
    /// The game's own phrases for the `vowels` minigame. See [`Prompt::phrase_text`] and
    /// [`Event::PhraseRevealed`](super::Event::PhraseRevealed).
    pub phrases: Option<Vec<String>>,
}

impl Setup {
    /// Ten rounds on the classic board, with the usual amounts.
    pub fn new(players: impl IntoIterator<Item = impl Into<String>>, seed: u64) -> Self {
        let players = players.into_iter().map(Into::into).collect();
        Self {
            players,
            rounds: 10,
            seed,
            layout: Layout::classic(),
            rules: Rules::default(),
            phrases: None,
        }
    }
}

/// Why a game cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("a game needs 2 to 4 players, not {0}")]
    Players(usize),
    #[error("the name of player {} must not be blank or longer than {MAX_NAME_CHARS} characters", .0 + 1)]
    Name(Seat),
    #[error("a game has 1 to {MAX_ROUNDS} rounds")]
    Rounds,
    #[error("every amount in the rules is from 0 to {}", Rules::MAX_AMOUNT)]
    Rules,
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error("a game has 1 to {MAX_PHRASES} phrases of its own, not {0}")]
    Phrases(usize),
    #[error("phrase {} is longer than {MAX_PHRASE_CHARS} characters", .0 + 1)]
    PhraseLength(usize),
    #[error("phrase {} has {vowels} vowels; it needs 1 to {MAX_VOWELS} of a, e, i, o and u", index + 1)]
    PhraseVowels { index: usize, vowels: u32 },
}

/// One player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Player {
    /// As it was given. It is text, not markup.
    pub name: String,
    /// Where the player stands.
    pub cell: usize,
    /// Coins held.
    pub coins: u32,
    /// Stars held.
    pub stars: u32,
}

/// One line of the final ranking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Standing {
    /// The player's seat.
    pub player: usize,
    /// From 1. Equal players share a place.
    pub place: usize,
    /// Stars held, which count first.
    pub stars: u32,
    /// Coins held, which break a tie.
    pub coins: u32,
}

/// What a game waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Pending {
    /// [`Game::roll`]
    Roll { player: Seat },
    /// [`Game::move_to`]
    Move {
        player: Seat,
        dice: Dice,
        options: Vec<Destination>,
    },
    /// [`Game::answer`]
    Minigame {
        player: Seat,
        participants: Vec<Seat>,
        prompt: Prompt,
    },
    /// Nothing: the game is over. The ranking is best first, and the winners ascend.
    Over {
        ranking: Vec<Standing>,
        winners: Vec<Seat>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Roll(Seat),
    Move(Seat, Dice),
    Contest(Contest),
    Over,
}

/// A game in progress. Every seat and cell that it refers to exists.
///
/// ```
/// use tablero::party::{Dice, Game, Pending, Setup};
///
/// let mut game = Game::new(Setup::new(["Ana", "Bo"], 7))?;
/// assert_eq!(game.pending(), Pending::Roll { player: 0 });
/// game.roll(Some(Dice::try_from([1, 2])?))?;
/// assert!(matches!(game.pending(), Pending::Move { player: 0, .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) seed: u64,
    /// It never changes, so copies of a game share it.
    pub(super) board: Arc<Board>,
    pub(super) rules: Rules,
    pub(super) phrases: Phrases,
    pub(super) rounds: u32,
    pub(super) round: u32,
    pub(super) players: Vec<Player>,
    pub(super) star: CellId,
    pub(super) deck: Deck,
    pub(super) rng: Rng,
    pub(super) stage: Stage,
}

impl Game {
    /// Checks `setup` and waits for the first roll.
    ///
    /// # Errors
    ///
    /// The players, the rounds, an amount, a phrase or the layout is outside its limits.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        let Setup {
            players,
            rounds,
            seed,
            layout,
            rules,
            phrases,
        } = setup;
        if !(2..=4).contains(&players.len()) {
            return Err(SetupError::Players(players.len()));
        }
        let is_bad =
            |name: &String| name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS;
        if let Some(seat) = players.iter().position(is_bad) {
            return Err(SetupError::Name(seat));
        }
        if !(1..=MAX_ROUNDS).contains(&rounds) {
            return Err(SetupError::Rounds);
        }
        if !rules.is_within_bounds() {
            return Err(SetupError::Rules);
        }
        let mut rng = Rng::new(seed);
        let board = Board::new(layout, &mut rng)?;
        let star = board.place_star(0, &mut rng);
        let seated = |name| Player {
            name,
            cell: 0,
            coins: rules.start_coins,
            stars: rules.start_stars,
        };
        let players = players.into_iter().map(seated).collect();
        Ok(Self {
            seed,
            board: Arc::new(board),
            rules,
            phrases: Phrases::new(phrases)?,
            rounds,
            round: 1,
            players,
            star,
            deck: Deck::default(),
            rng,
            stage: Stage::Roll(0),
        })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The cell that the star is on.
    pub fn star(&self) -> CellId {
        self.star
    }

    /// The current round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The number of rounds.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// The amounts.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The game's own phrases, if it has any.
    pub fn phrases(&self) -> Option<&[String]> {
        self.phrases.own()
    }

    /// What the game waits for.
    pub fn pending(&self) -> Pending {
        match self.stage {
            Stage::Roll(player) => Pending::Roll { player },
            Stage::Move(player, dice) => Pending::Move {
                player,
                dice,
                options: self.options(player, dice),
            },
            Stage::Contest(ref contest) => {
                let participants = contest.participants(self.players.len());
                Pending::Minigame {
                    player: participants[contest.answers.len()],
                    participants,
                    prompt: contest.prompt(&self.phrases),
                }
            }
            Stage::Over => {
                let (ranking, winners) = self.ranking();
                Pending::Over { ranking, winners }
            }
        }
    }

    pub(super) fn options(&self, seat: Seat, dice: Dice) -> Vec<Destination> {
        self.board
            .destinations(self.players[seat].cell, dice, Some(self.star))
    }

    /// The standings, best first, and the winners.
    pub(super) fn ranking(&self) -> (Vec<Standing>, Vec<Seat>) {
        let standing = |(player, &Player { stars, coins, .. })| {
            let ahead = self
                .players
                .iter()
                .filter(|other| (other.stars, other.coins) > (stars, coins));
            Standing {
                player,
                place: 1 + ahead.count(),
                stars,
                coins,
            }
        };
        let mut ranking: Vec<Standing> = self.players.iter().enumerate().map(standing).collect();
        ranking.sort_by_key(|standing| standing.place);
        let winners = ranking
            .iter()
            .filter(|standing| standing.place == 1)
            .map(|standing| standing.player)
            .collect();
        (ranking, winners)
    }
}
