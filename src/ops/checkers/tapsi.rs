//! `POST /move`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::setup::{SideLetter, board_and_turn};
use crate::checkers::tapsi::{self, Refusal};
use crate::checkers::{Position, Square};
use crate::ops::job::Answer;
use crate::ops::lenient::{Keyword, Lines};
use crate::ops::wire::{Play, either};
use crate::ops::{ApiError, Code, Context};

/// Unknown keys are ignored, and `Board` and `Player` are also read.
#[derive(Deserialize, ToSchema)]
pub(in crate::ops) struct MoveRequest {
    /// 64 of `w`, `b` and `0`, row by row, with White at the bottom. Also read: 8 rows, in an array or with
    /// white space between them.
    #[schema(value_type = String)]
    board: Option<Lines>,
    #[schema(value_type = SideLetter)]
    player: Option<Keyword<SideLetter>>,
    #[serde(rename = "Board")]
    #[schema(ignore)]
    go_board: Option<Lines>,
    #[serde(rename = "Player")]
    #[schema(ignore)]
    go_player: Option<Keyword<SideLetter>>,
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct MoveReply {
    #[serde(flatten)]
    play: Play,
    /// Empty, unless the player has no move.
    error: String,
}

/// Find the first move, as the tapsi service does
///
/// Returns the first single jump, else the first step, scanning from the top left and trying the left
/// diagonal first. There are no kings. With no move to make, the reply is still a 200 and `error` says so.
#[utoipa::path(impl_for = MoveRequest, post, path = "/move", operation_id = "move",
    request_body(content = MoveRequest, example = json!({
        "board": "0b0b000000000000000000000000b00000000w00000000000000000000000000", "player": "w"
    })),
    responses((status = OK, body = MoveReply)))]
pub(in crate::ops) fn first_move(request: MoveRequest, _: &dyn Context) -> Answer<MoveReply> {
    let board = either(("board", request.board), ("Board", request.go_board))?;
    let player = either(("player", request.player), ("Player", request.go_player))?;
    let (board, turn) = board_and_turn(board, player)?;
    let position = Position::from_diagram(&board, turn)
        .map_err(|error| ApiError::at("board", Code::InvalidBoard, error))?;
    Ok(match tapsi::first_move(&position).map_err(refusal)? {
        Some((from, to)) => MoveReply {
            play: Play::on_grid(from.point(), to.point(), Square::BOARD_WIDTH),
            error: String::new(),
        },
        None => MoveReply {
            play: Play::default(),
            error: format!("{} has no move", position.turn()),
        },
    })
}

fn refusal(refusal: Refusal) -> ApiError {
    match refusal {
        Refusal::King(_) => ApiError::at(
            "board",
            Code::KingsNotAllowed,
            format!("{refusal}; /checkers/play takes W and B"),
        ),
        Refusal::EmptyBoard => ApiError::at("board", Code::InvalidBoard, refusal),
        Refusal::Won { .. } => ApiError::at("board", Code::GameOver, refusal),
    }
}
