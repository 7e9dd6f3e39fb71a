//! From the fields that describe a game to the game itself.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::BrokenRule;
use crate::draughts::{
    DiagramError, Fault, FenError, Game, JumpBudget, MAX_PLIES, MoveError, Position, Side, Variant,
};
use crate::ops::lenient::{Keyword, Lines, List};
use crate::ops::{ApiError, Code};

pub(crate) type Moves = List<String, MAX_PLIES>;

/// White or Black. The words `white` and `black` are also read.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[schema(as = Side)]
pub(crate) enum SideLetter {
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

pub(super) fn board_and_turn(
    board: Option<Lines>,
    player: Option<Keyword<SideLetter>>,
) -> Result<(String, Side), ApiError> {
    let Lines(board) = board.ok_or_else(|| ApiError::missing("board", "board is required"))?;
    let turn = match player
        .ok_or_else(|| ApiError::missing("player", "player is required with board: w or b"))?
    {
        Keyword(SideLetter::White) => Side::White,
        Keyword(SideLetter::Black) => Side::Black,
    };
    Ok((board, turn))
}

fn from_board(
    variant: Variant,
    board: Option<Lines>,
    player: Option<Keyword<SideLetter>>,
) -> Result<Position, ApiError> {
    let (board, turn) = board_and_turn(board, player)?;
    Position::from_diagram(variant, &board, turn).map_err(|error| match error {
        DiagramError::TooComplex(_) => ApiError::at("board", Code::LimitExceeded, error),
        _ => ApiError::at("board", Code::InvalidBoard, error),
    })
}

pub(crate) fn from_fen(
    variant: Variant,
    fen: &str,
    jump_budget: &mut JumpBudget,
) -> Result<Position, ApiError> {
    Position::from_fen_within(variant, fen, jump_budget)
        .map_err(|error| ApiError::at("fen", code_for_fen(&error), error))
}

/// The fields that `/checkers/play` and `/checkers/best` share.
pub(super) struct Setup {
    pub variant: Variant,
    pub fen: Option<String>,
    pub board: Option<Lines>,
    pub player: Option<Keyword<SideLetter>>,
    pub moves: Option<Moves>,
}

impl Setup {
    pub fn into_game(self) -> Result<Game, ApiError> {
        let jump_budget = &mut JumpBudget::for_game();
        let start = match (self.fen, self.board, self.player) {
            (None, None, None) => Ok(self.variant.opening()),
            (None, board, player) => from_board(self.variant, board, player),
            (Some(fen), None, None) => from_fen(self.variant, &fen, jump_budget),
            (Some(_), Some(_), _) => Err(ApiError::conflict("board", "fen")),
            (Some(_), None, Some(_)) => Err(ApiError::conflict("player", "fen")),
        };
        replay(start?, self.moves, jump_budget)
    }
}

pub(crate) fn replay(
    start: Position,
    moves: Option<Moves>,
    jump_budget: &mut JumpBudget,
) -> Result<Game, ApiError> {
    let mut game = Game::new(start);
    for (index, text) in moves.iter().flat_map(|moves| &moves.0).enumerate() {
        game.play_within(text, jump_budget)
            .map_err(|error| refusal(format!("moves[{index}]"), &error))?;
    }
    Ok(game)
}

/// The error for a move, at the path `field`, that cannot be played.
pub(crate) fn refusal(field: String, error: &MoveError) -> ApiError {
    let legal = error.legal.iter().map(ToString::to_string).collect();
    ApiError::at(field, code_for(error.fault), error).with_moves(legal, BrokenRule::of(error.fault))
}

pub(super) fn code_for_fen(error: &FenError) -> Code {
    match error {
        FenError::TooComplex(_) => Code::LimitExceeded,
        _ => Code::InvalidFen,
    }
}

pub(super) fn code_for(fault: Fault) -> Code {
    match fault {
        Fault::Unreadable => Code::InvalidMove,
        Fault::GameOver(..) => Code::GameOver,
        Fault::TooLong | Fault::TooComplex => Code::LimitExceeded,
        Fault::WrongSide { .. } => Code::WrongSide,
        Fault::CaptureRequired => Code::CaptureRequired,
        Fault::GreaterCaptureRequired(_) => Code::GreaterCaptureRequired,
        Fault::UnfinishedJump => Code::UnfinishedJump,
        Fault::Ambiguous => Code::AmbiguousMove,
        Fault::NoPiece(_)
        | Fault::PastCrowning
        | Fault::Occupied(_)
        | Fault::Backwards
        | Fault::Blocked
        | Fault::JumpedTwice(_)
        | Fault::ManCapturesKing
        | Fault::LandsTooFar
        | Fault::AboutTurn
        | Fault::KingMustRest(_)
        | Fault::Unreachable => Code::IllegalMove,
    }
}
