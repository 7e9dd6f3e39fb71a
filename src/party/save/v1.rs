//! Version 1 of the saved format.
//!
//! Postcard stores no names, so the order and type of every field and variant here is the format, and never
//! changes. That is why these types are not the game's own: those are free to grow.

use serde::{Deserialize, Serialize};

use super::LoadError;
use crate::Rng;
use crate::party::{self, contest, deck::Deck, game};

/// The board is not stored, as the layout and the seed give it again.
#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    seed: u64,
    /// `None` for the classic layout.
    phases: Option<Vec<Phase>>,
    rules: Rules,
    rounds: u32,
    round: u32,
    players: Vec<Player>,
    star: usize,
    cards_left: [u8; 9],
    rng: u64,
    stage: Stage,
}

impl Save {
    pub fn new(game: &party::Game) -> Self {
        let phases = &game.board.layout().phases;
        Self {
            phases: game
                .has_own_layout()
                .then(|| phases.iter().map(Phase::new).collect()),
            ..Self::without_layout(game)
        }
    }

    pub fn without_layout(game: &party::Game) -> Self {
        Self {
            seed: game.seed,
            phases: None,
            rules: Rules::new(game.rules),
            rounds: game.rounds,
            round: game.round,
            players: game.players.iter().map(Player::new).collect(),
            star: game.star,
            cards_left: game.deck.0,
            rng: game.rng.state(),
            stage: Stage::new(&game.stage),
        }
    }

    /// The setup is checked here. Whether play could reach the rest is for the caller to check.
    pub fn open(mut self, phrases: Option<Vec<String>>) -> Result<party::Game, LoadError> {
        let mut setup =
            party::Setup::new(self.players.iter().map(|player| &player.name), self.seed);
        setup.rounds = self.rounds;
        setup.phrases = phrases;
        setup.rules = self.rules.open();
        if let Some(phases) = self.phases.take() {
            setup.layout.phases = phases.into_iter().map(Phase::open).collect();
        }
        self.continue_from(party::Game::new(setup)?)
    }

    /// Takes the board, the rules, the phrases and the number of rounds from `start`, which is the same game at another time.
    pub fn continue_from(self, start: party::Game) -> Result<party::Game, LoadError> {
        if self.players.len() != start.players.len() {
            return Err(LoadError::Impossible("list of players"));
        }
        Ok(party::Game {
            round: self.round,
            players: self.players.into_iter().map(Player::open).collect(),
            star: self.star,
            deck: Deck(self.cards_left),
            rng: Rng::new(self.rng),
            stage: self.stage.open()?,
            ..start
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Rules {
    start_coins: u32,
    start_stars: u32,
    star_price: u32,
    green_coins: u32,
    red_coins: u32,
    duel_coins: u32,
    prizes: [u32; 4],
}

impl Rules {
    fn new(rules: party::Rules) -> Self {
        // No `..`: a new rule must not compile until it has a place in some version of the format.
        let party::Rules {
            start_coins,
            start_stars,
            star_price,
            green_coins,
            red_coins,
            duel_coins,
            prizes,
        } = rules;
        Self {
            start_coins,
            start_stars,
            star_price,
            green_coins,
            red_coins,
            duel_coins,
            prizes,
        }
    }

    fn open(self) -> party::Rules {
        let Self {
            start_coins,
            start_stars,
            star_price,
            green_coins,
            red_coins,
            duel_coins,
            prizes,
        } = self;
        party::Rules {
            start_coins,
            start_stars,
            star_price,
            green_coins,
            red_coins,
            duel_coins,
            prizes,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Player {
    name: String,
    cell: usize,
    coins: u32,
    stars: u32,
}

impl Player {
    fn new(player: &party::Player) -> Self {
        let party::Player {
            name,
            cell,
            coins,
            stars,
        } = player.clone();
        Self {
            name,
            cell,
            coins,
            stars,
        }
    }

    fn open(self) -> party::Player {
        let Self {
            name,
            cell,
            coins,
            stars,
        } = self;
        party::Player {
            name,
            cell,
            coins,
            stars,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Phase {
    name: String,
    shape: Shape,
    two_way: bool,
    positions: Vec<[u16; 2]>,
    colors: Colors,
}

#[derive(Serialize, Deserialize)]
enum Shape {
    Ring,
    Line { entry: usize, exit: usize },
}

#[derive(Serialize, Deserialize)]
enum Colors {
    Random,
    Counts([u16; 4]),
    Listed(Vec<Kind>),
}

impl Phase {
    fn new(phase: &party::Phase) -> Self {
        let party::Phase {
            name,
            shape,
            two_way,
            positions,
            colors,
        } = phase.clone();
        let shape = match shape {
            party::Shape::Ring => Shape::Ring,
            party::Shape::Line { entry, exit } => Shape::Line { entry, exit },
        };
        let colors = match colors {
            party::Colors::Random => Colors::Random,
            party::Colors::Counts(counts) => Colors::Counts(counts),
            party::Colors::Listed(kinds) => Colors::Listed(kinds.into_iter().map(Kind).collect()),
        };
        Self {
            name,
            shape,
            two_way,
            positions,
            colors,
        }
    }

    fn open(self) -> party::Phase {
        let Self {
            name,
            shape,
            two_way,
            positions,
            colors,
        } = self;
        let shape = match shape {
            Shape::Ring => party::Shape::Ring,
            Shape::Line { entry, exit } => party::Shape::Line { entry, exit },
        };
        let colors = match colors {
            Colors::Random => party::Colors::Random,
            Colors::Counts(counts) => party::Colors::Counts(counts),
            Colors::Listed(kinds) => {
                party::Colors::Listed(kinds.into_iter().map(|Kind(kind)| kind).collect())
            }
        };
        party::Phase {
            name,
            shape,
            two_way,
            positions,
            colors,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Kind(#[serde(with = "KindOrder")] party::Kind);

#[derive(Serialize, Deserialize)]
#[serde(remote = "party::Kind")]
enum KindOrder {
    Green,
    Red,
    Yellow,
    White,
    Intersection,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "party::Minigame")]
enum MinigameOrder {
    Cards,
    LuckyStick,
    Number,
    Vowels,
    Race,
    Rockets,
    RockPaperScissors,
}

#[derive(Serialize, Deserialize)]
enum Stage {
    Roll {
        seat: usize,
    },
    Move {
        seat: usize,
        dice: [u8; 2],
    },
    Contest {
        occasion: Occasion,
        answers: Vec<u32>,
    },
    Over,
}

impl Stage {
    fn new(stage: &game::Stage) -> Self {
        match *stage {
            game::Stage::Roll(seat) => Self::Roll { seat },
            game::Stage::Move(seat, dice) => Self::Move {
                seat,
                dice: dice.faces(),
            },
            game::Stage::Contest(contest::Contest {
                occasion,
                ref answers,
            }) => Self::Contest {
                occasion: Occasion::new(occasion),
                answers: answers.clone(),
            },
            game::Stage::Over => Self::Over,
        }
    }

    fn open(self) -> Result<game::Stage, LoadError> {
        Ok(match self {
            Self::Roll { seat } => game::Stage::Roll(seat),
            Self::Move { seat, dice } => {
                game::Stage::Move(seat, dice.try_into().or(Err(LoadError::Damaged))?)
            }
            Self::Contest { occasion, answers } => game::Stage::Contest(contest::Contest {
                occasion: occasion.open(),
                answers,
            }),
            Self::Over => game::Stage::Over,
        })
    }
}

#[derive(Serialize, Deserialize)]
enum Occasion {
    EndOfRound {
        #[serde(with = "MinigameOrder")]
        game: party::Minigame,
        phrase: usize,
    },
    Duel {
        mover: usize,
        rival: usize,
        /// The cell that the loser goes back to. `None` in a duel for coins.
        back: Option<usize>,
    },
}

impl Occasion {
    fn new(occasion: contest::Occasion) -> Self {
        match occasion {
            contest::Occasion::EndOfRound { game, phrase } => Self::EndOfRound { game, phrase },
            contest::Occasion::Duel {
                mover,
                rival,
                stake,
            } => {
                let back = match stake {
                    contest::Stake::Coins => None,
                    contest::Stake::Cell { back } => Some(back),
                };
                Self::Duel { mover, rival, back }
            }
        }
    }

    fn open(self) -> contest::Occasion {
        match self {
            Self::EndOfRound { game, phrase } => contest::Occasion::EndOfRound { game, phrase },
            Self::Duel { mover, rival, back } => {
                let stake =
                    back.map_or(contest::Stake::Coins, |back| contest::Stake::Cell { back });
                contest::Occasion::Duel {
                    mover,
                    rival,
                    stake,
                }
            }
        }
    }
}
