//! `POST /checkers/play`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::setup::{Moves, Setup, SideLetter};
use super::variants::Variant;
use crate::draughts::{self, Draw, Game, Move, Position, Square, Status, Win};
use crate::ops::job::Answer;
use crate::ops::lenient::{Keyword, Lines};
use crate::ops::wire::{Play, Success, Warning, pair};
use crate::ops::{Code, Context};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CheckersPlayRequest)]
pub(in crate::ops) struct PlayRequest {
    #[schema(nullable = false)]
    variant: Option<Variant>,
    /// The starting position as FEN. With neither this nor `board`, it is the opening.
    fen: Option<String>,
    /// The starting position row by row: `0` is empty, `w` and `b` are men, `W` and `B` kings. It needs
    /// `player`. Also read: rows, in an array or with white space between them.
    #[schema(value_type = Option<String>)]
    board: Option<Lines>,
    /// The side to move on `board`.
    #[schema(value_type = Option<SideLetter>, nullable = false)]
    player: Option<Keyword<SideLetter>>,
    /// The moves played from the starting position, such as `11-15`, `2x9x18` or `c3-d4`.
    #[schema(value_type = Option<Vec<String>>, max_items = 2000)]
    moves: Option<Moves>,
    /// Whether to describe every ply.
    trace: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum CheckersStatus {
    Playing,
    Won,
    Drawn,
}

/// Why a game is won or drawn.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum CheckersReason {
    NoMoves,
    Repetition,
    FortyMoves,
    NoProgress,
    EndingLimit,
    Promotion,
}

impl CheckersReason {
    fn of(status: Status, variant: draughts::Variant) -> Option<Self> {
        let counts_in_moves = matches!(
            variant,
            draughts::Variant::English | draughts::Variant::Casual
        );
        match status {
            Status::Playing => None,
            Status::Won(_, Win::NoMoves) => Some(Self::NoMoves),
            Status::Won(_, Win::Promotion) => Some(Self::Promotion),
            Status::Drawn(Draw::Repetition) => Some(Self::Repetition),
            Status::Drawn(Draw::NoProgress) if counts_in_moves => Some(Self::FortyMoves),
            Status::Drawn(Draw::NoProgress) => Some(Self::NoProgress),
            Status::Drawn(Draw::EndingLimit) => Some(Self::EndingLimit),
        }
    }
}

/// The `reason` that a reply gives for `status`.
#[cfg(feature = "matches")]
pub(crate) fn reason_of(status: Status, variant: draughts::Variant) -> Option<String> {
    let reason = serde_json::to_value(CheckersReason::of(status, variant)?).ok()?;
    reason.as_str().map(str::to_owned)
}

pub(crate) fn play_of(played: &Move, variant: draughts::Variant) -> Play {
    Play::on_grid(played.from().point(), played.to().point(), variant.size())
}

/// A move, with all that is needed to draw it.
#[derive(Serialize, ToSchema)]
struct CheckersMove {
    /// Its full path, to append to `moves`.
    #[serde(rename = "move")]
    notation: String,
    /// The squares that the piece stands on, by number.
    path: Vec<u8>,
    /// The squares of the pieces taken, in order.
    captures: Vec<u8>,
    /// `path` as rows and columns.
    path2d: Vec<[i32; 2]>,
    /// `captures` as rows and columns.
    captures2d: Vec<[i32; 2]>,
    /// Whether a man becomes a king.
    crowns: bool,
    #[serde(flatten)]
    play: Play,
}

impl CheckersMove {
    fn new(before: &Position, played: &Move) -> Self {
        let located = |square: Square| pair(square.point());
        Self {
            notation: played.to_string(),
            path: played.path().map(Square::number).collect(),
            captures: played.captures().map(Square::number).collect(),
            path2d: played.path().map(located).collect(),
            captures2d: played.captures().map(located).collect(),
            crowns: before.crowns(played),
            play: play_of(played, before.variant()),
        }
    }
}

/// A move that was played, and the position after it.
#[derive(Serialize, ToSchema)]
struct CheckersPly {
    #[serde(flatten)]
    played: CheckersMove,
    fen: String,
    board: String,
}

/// The position after the moves. `play` and `play2d` are those of the last one.
#[derive(Serialize, ToSchema)]
pub(crate) struct CheckersPosition {
    variant: Variant,
    fen: String,
    /// Row by row: `0` is empty, `w` and `b` are men, `W` and `B` kings.
    board: String,
    /// The side to move.
    player: SideLetter,
    /// A draw is a claim, so `legal` stays filled and play may go on.
    status: CheckersStatus,
    #[schema(required)]
    winner: Option<SideLetter>,
    #[schema(required)]
    reason: Option<CheckersReason>,
    /// The last of `moves`.
    #[schema(required)]
    last: Option<CheckersMove>,
    /// Every legal move. Outside `english` and `casual`, routes with the same ends and captures are one.
    legal: Vec<CheckersMove>,
    /// Every ply, if `trace` was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    trace: Option<Vec<CheckersPly>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    warning: Option<Warning>,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

impl CheckersPosition {
    pub fn new(game: &Game, with_trace: Option<bool>) -> Self {
        let position = game.position();
        let standing = game.status();
        let (status, winner) = match standing {
            Status::Playing => (CheckersStatus::Playing, None),
            Status::Won(side, _) => (CheckersStatus::Won, Some(side.into())),
            Status::Drawn(_) => (CheckersStatus::Drawn, None),
        };
        let plies = || game.positions().windows(2).zip(game.moves());
        let last = plies()
            .next_back()
            .map(|(around, played)| CheckersMove::new(&around[0], played));
        let describe = |(around, played): (&[Position], &Move)| CheckersPly {
            played: CheckersMove::new(&around[0], played),
            fen: around[1].to_string(),
            board: around[1].diagram(),
        };
        Self {
            variant: Variant(game.variant()),
            fen: position.to_string(),
            board: position.diagram(),
            player: position.turn().into(),
            status,
            winner,
            reason: CheckersReason::of(standing, game.variant()),
            play: last.as_ref().map(|last| last.play).unwrap_or_default(),
            last,
            legal: position
                .legal_moves()
                .iter()
                .map(|legal| CheckersMove::new(&position, legal))
                .collect(),
            trace: (with_trace == Some(true)).then(|| plies().map(describe).collect()),
            warning: position.uncrowned_men().next().map(|square| Warning {
                code: Code::UncrownedMan,
                message: format!(
                    "the man on {square} is on its crowning row; \
                    it stays a man, and cannot go forwards"
                ),
            }),
            success: Success::default(),
        }
    }
}

/// Referee a game
///
/// Plays `moves` from the starting position, and returns the position, its status and its legal moves. To
/// play, append to `moves`; to undo, drop the last one. A refusal names the rule and lists the legal moves.
#[utoipa::path(impl_for = PlayRequest, post, path = "/checkers/play", operation_id = "checkersPlay",
    request_body(content = PlayRequest, example = json!({"moves": ["11-15", "22-18"]})),
    responses((status = OK, body = CheckersPosition)))]
pub(in crate::ops) fn play(request: PlayRequest, _: &dyn Context) -> Answer<CheckersPosition> {
    let setup = Setup {
        variant: Variant::or_english(request.variant),
        fen: request.fen,
        board: request.board,
        player: request.player,
        moves: request.moves,
    };
    Ok(CheckersPosition::new(&setup.into_game()?, request.trace))
}
