//! From the fields that describe a game to the game itself.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::checkers::{Fault, Game, MAX_PLIES, Position, Side};
use crate::ops::lenient::{Keyword, Lines, List};
use crate::ops::{ApiError, Code};

pub(super) type Moves = List<String, MAX_PLIES>;

/// White or Black. The words `white` and `black` are also read.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[schema(as = Side)]
pub(super) enum SideLetter {
    #[serde(rename = "w", alias = "white")]
    White,
    #[serde(rename = "b", alias = "black")]
    Black,
}

impl From<Side> for SideLetter {
    fn from(side: Side) -> Self {
        if side == Side::White {
            Self::White
        } else {
            Self::Black
        }
    }
}

pub(super) fn from_board(
    board: Option<Lines>,
    player: Option<Keyword<SideLetter>>,
) -> Result<Position, ApiError> {
    let Lines(board) = board.ok_or_else(|| ApiError::missing("board", "board is required"))?;
    let turn = match player
        .ok_or_else(|| ApiError::missing("player", "player is required with board: w or b"))?
    {
        Keyword(SideLetter::White) => Side::White,
        Keyword(SideLetter::Black) => Side::Black,
    };
    Position::from_diagram(&board, turn)
        .map_err(|error| ApiError::at("board", Code::InvalidBoard, error))
}

pub(super) fn from_fen(fen: &str) -> Result<Position, ApiError> {
    fen.parse()
        .map_err(|error| ApiError::at("fen", Code::InvalidFen, error))
}

pub(super) fn starting_position(
    fen: Option<String>,
    board: Option<Lines>,
    player: Option<Keyword<SideLetter>>,
) -> Result<Position, ApiError> {
    match (fen, board, player) {
        (None, None, None) => Ok(Position::OPENING),
        (None, board, player) => from_board(board, player),
        (Some(fen), None, None) => from_fen(&fen),
        (Some(_), Some(_), _) => Err(ApiError::conflict("board", "fen")),
        (Some(_), None, Some(_)) => Err(ApiError::conflict("player", "fen")),
    }
}

pub(super) fn replay(start: Position, moves: Option<Moves>) -> Result<Game, ApiError> {
    let mut game = Game::new(start);
    for (index, text) in moves.iter().flat_map(|moves| &moves.0).enumerate() {
        game.play(text).map_err(|error| {
            ApiError::at(format!("moves[{index}]"), code_for(error.fault), error)
        })?;
    }
    Ok(game)
}

pub(super) fn code_for(fault: Fault) -> Code {
    match fault {
        Fault::Unreadable => Code::InvalidMove,
        Fault::GameOver(_) => Code::GameOver,
        Fault::TooLong => Code::LimitExceeded,
        Fault::WrongSide { .. } => Code::WrongSide,
        Fault::CaptureRequired => Code::CaptureRequired,
        Fault::UnfinishedJump => Code::UnfinishedJump,
        Fault::Ambiguous => Code::AmbiguousMove,
        Fault::NoPiece(_)
        | Fault::PastCrowning
        | Fault::Occupied(_)
        | Fault::Backwards
        | Fault::Unreachable => Code::IllegalMove,
    }
}
