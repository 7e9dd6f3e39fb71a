//! `POST /party/roll`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::layout::{self, CellNumber, LayoutInput, read_layout};
use super::view::{PartyGame, PartyOption, options};
use super::{Examples, load, refusal};
use crate::Rng;
use crate::ops::job::Answer;
use crate::ops::lenient::{Int, Object, Tuple};
use crate::ops::wire::{Play, Seed, Success, seed_or_random};
use crate::ops::{ApiError, Code, Context};
use crate::party::{Board, Dice, Pending};

type Faces = Tuple<Int<1, 6>, 2>;

/// With `state`, a roll in that game. Without it, a look-up.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PartyRollRequest {
    state: Option<String>,
    /// Real dice that were thrown. The server throws if they are left out.
    #[schema(inline)]
    dice: Option<Faces>,
    /// For a look-up: the cell to start from. The default is 0.
    #[schema(inline)]
    from: Option<CellNumber>,
    /// For a look-up: decides the colours and the dice. The server picks one if it is left out.
    #[schema(inline)]
    seed: Option<Seed>,
    /// For a look-up: the board. The default is the classic one.
    #[schema(value_type = Option<LayoutInput>, nullable = false)]
    layout: Option<Object<LayoutInput>>,
}

/// `play` and `play2d` are those of the first option.
#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct PartyRollReply {
    dice: [u8; 2],
    /// One for each destination, by ascending `to`.
    options: Vec<PartyOption>,
    #[serde(flatten)]
    play: Play,
    /// Null for a look-up.
    #[schema(required)]
    state: Option<String>,
    /// Null for a look-up.
    #[schema(required)]
    game: Option<PartyGame>,
    /// Present for a look-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<u64>,
    #[serde(flatten)]
    success: Success,
}

impl PartyRollReply {
    fn new(dice: Dice, options: Vec<PartyOption>) -> Self {
        let play = options.first().map(|first| first.play).unwrap_or_default();
        Self {
            dice: dice.faces(),
            options,
            play,
            state: None,
            game: None,
            seed: None,
            success: Success::default(),
        }
    }
}

/// Roll the dice
///
/// Returns the dice and every destination, each with its route. Without `state` it is a look-up on a bare
/// board, and needs no game.
#[utoipa::path(impl_for = PartyRollRequest, post, path = "/party/roll", operation_id = "partyRoll",
    request_body(content = PartyRollRequest, examples(
        ("look-up" = (value = json!({"from": 0, "dice": [1, 2], "seed": 1}))),
        ("in-a-game" = (value = json!({"state": Examples::new().before_roll}))),
    )),
    responses((status = OK, body = PartyRollReply)))]
pub(in crate::ops) fn roll(
    request: PartyRollRequest,
    context: &dyn Context,
) -> Answer<PartyRollReply> {
    let thrown = request
        .dice
        .as_ref()
        .map(|Tuple(faces)| Dice::try_from(faces.map(Int::get)))
        .transpose();
    let thrown = thrown.map_err(|reason| ApiError::at("dice", Code::InvalidValue, reason))?;
    let Some(state) = request.state else {
        return look_up(request, thrown, context);
    };

    let extras = [
        ("from", request.from.is_some()),
        ("seed", request.seed.is_some()),
        ("layout", request.layout.is_some()),
    ];
    if let Some((field, _)) = extras.into_iter().find(|&(_, is_sent)| is_sent) {
        return Err(ApiError::conflict(field, "state"));
    }
    let mut game = load(&state)?;
    game.roll(thrown).map_err(refusal)?;
    let Pending::Move {
        player,
        dice,
        options: destinations,
    } = game.pending()
    else {
        unreachable!("a move always follows a roll");
    };
    let reply = PartyRollReply::new(
        dice,
        options(game.board(), game.players()[player].cell, destinations),
    );
    Ok(PartyRollReply {
        state: Some(game.save()),
        game: Some(PartyGame::new(&game, game.pending())),
        ..reply
    })
}

fn look_up(
    request: PartyRollRequest,
    thrown: Option<Dice>,
    context: &dyn Context,
) -> Answer<PartyRollReply> {
    let seed = seed_or_random(request.seed, context);
    let mut rng = Rng::new(seed);
    let board = Board::new(read_layout(request.layout)?, &mut rng).map_err(layout::refusal)?;
    let (from, last) = (
        request.from.map_or(0, CellNumber::get),
        board.cells().len() - 1,
    );
    if from > last {
        return Err(ApiError::at(
            "from",
            Code::InvalidValue,
            format!("from is {from}; the board has cells 0 to {last}"),
        ));
    }
    let dice = thrown.unwrap_or_else(|| Dice::throw(&mut rng));
    let reply = PartyRollReply::new(
        dice,
        options(&board, from, board.destinations(from, dice, None)),
    );
    Ok(PartyRollReply {
        seed: Some(seed),
        ..reply
    })
}
