//! `POST /party/new`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::layout::{self, LayoutInput, read_layout};
use super::view::PartyReply;
use crate::ops::job::Answer;
use crate::ops::lenient::{Int, Object, Tuple};
use crate::ops::wire::{Play, Seed, seed_or_random};
use crate::ops::{ApiError, Code, Context};
use crate::party::{Game, MAX_ROUNDS, Rules, Setup, SetupError};

pub(crate) type Rounds = Int<1, { MAX_ROUNDS as i64 }>;
type Amount = Int<0, { Rules::MAX_AMOUNT as i64 }>;
type Prizes = Tuple<Amount, 4>;

/// The amounts to change.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesInput {
    /// Coins that each player starts with. The default is 25.
    #[schema(inline)]
    start_coins: Option<Amount>,
    /// Stars that each player starts with. The default is 0.
    #[schema(inline)]
    start_stars: Option<Amount>,
    /// What the star costs. The default is 10.
    #[schema(inline)]
    star_price: Option<Amount>,
    /// What a green cell pays. The default is 10.
    #[schema(inline)]
    green_coins: Option<Amount>,
    /// What a red cell takes. The default is 10.
    #[schema(inline)]
    red_coins: Option<Amount>,
    /// What the loser of a duel card pays the winner. The default is 5.
    #[schema(inline)]
    duel_coins: Option<Amount>,
    /// What a minigame pays, best first. The default is 5, 3, 2 and 0.
    #[schema(inline)]
    prizes: Option<Prizes>,
}

impl RulesInput {
    fn over(self, usual: Rules) -> Rules {
        Rules {
            start_coins: self.start_coins.map_or(usual.start_coins, Amount::get),
            start_stars: self.start_stars.map_or(usual.start_stars, Amount::get),
            star_price: self.star_price.map_or(usual.star_price, Amount::get),
            green_coins: self.green_coins.map_or(usual.green_coins, Amount::get),
            red_coins: self.red_coins.map_or(usual.red_coins, Amount::get),
            duel_coins: self.duel_coins.map_or(usual.duel_coins, Amount::get),
            prizes: self
                .prizes
                .map_or(usual.prizes, |Tuple(prizes)| prizes.map(Amount::get)),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PartyNewRequest {
    /// Names of up to 40 characters, in turn order.
    #[schema(min_items = 2, max_items = 4)]
    players: Vec<String>,
    /// The default is 10.
    #[schema(inline)]
    rounds: Option<Rounds>,
    /// Decides the board, the dice and the cards. The server picks one if it is left out.
    #[schema(inline)]
    seed: Option<Seed>,
    /// The default is the classic board.
    #[schema(value_type = Option<LayoutInput>, nullable = false)]
    layout: Option<Object<LayoutInput>>,
    #[schema(value_type = Option<RulesInput>, nullable = false)]
    rules: Option<Object<RulesInput>>,
    /// For the `vowels` minigame: texts of up to 120 characters, each with 1 to 99 vowels. The default ones are in English.
    #[schema(min_items = 1, max_items = 100)]
    phrases: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct PartyNewReply {
    seed: u64,
    #[serde(flatten)]
    reply: PartyReply,
}

/// Start a game
///
/// Returns the `state` to send with each action, and the `game` to draw. `game.pending` always says which
/// action comes next, and from whom.
#[utoipa::path(impl_for = PartyNewRequest, post, path = "/party/new", operation_id = "partyNew",
    request_body(content = PartyNewRequest, example = json!({"players": ["Ana", "Bo"], "seed": 1})),
    responses((status = OK, body = PartyNewReply)))]
pub(in crate::ops) fn new(
    request: PartyNewRequest,
    context: &dyn Context,
) -> Answer<PartyNewReply> {
    let seed = seed_or_random(request.seed, context);
    let game = set_up(
        Setup {
            phrases: request.phrases,
            ..Setup::new(request.players, seed)
        },
        request.rounds,
        request.layout,
        request.rules,
    )?;
    Ok(PartyNewReply {
        seed,
        reply: PartyReply::new(&game, Play::default()),
    })
}

/// The game of `usual`, with whatever a request has changed.
pub(crate) fn set_up(
    usual: Setup,
    rounds: Option<Rounds>,
    layout: Option<Object<LayoutInput>>,
    rules: Option<Object<RulesInput>>,
) -> Answer<Game> {
    let setup = Setup {
        rounds: rounds.map_or(usual.rounds, Rounds::get),
        layout: read_layout(layout)?,
        rules: rules.map_or(usual.rules, |Object(rules)| rules.over(usual.rules)),
        ..usual
    };
    Game::new(setup).map_err(|error| match error {
        SetupError::Players(_) => ApiError::at("players", Code::InvalidValue, error),
        SetupError::Name(seat) => {
            ApiError::at(format!("players[{seat}]"), Code::InvalidValue, error)
        }
        SetupError::Rounds => ApiError::at("rounds", Code::InvalidValue, error),
        SetupError::Rules => ApiError::at("rules", Code::InvalidValue, error),
        SetupError::Layout(error) => layout::refusal(error),
        SetupError::Phrases(_) => ApiError::at("phrases", Code::InvalidValue, error),
        SetupError::PhraseLength(index) | SetupError::PhraseVowels { index, .. } => {
            ApiError::at(format!("phrases[{index}]"), Code::InvalidValue, error)
        }
    })
}
