//! `POST /checkers/puzzle` and `/checkers/puzzles`

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::best::NODES_PER_MICROSECOND;
use super::sent_game::{PdnExportGame, whole_or_set_up};
use super::setup::{Moves, Setup, SideLetter};
use super::variants::Variant;
use crate::draughts::puzzles::{
    GamePuzzle, MAX_DIFFICULTY, MAX_GAME_NODES, MAX_SEED_NODES, Puzzle, has_puzzles, new_puzzle,
    puzzles_in,
};
use crate::draughts::{self, Engine};
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::{Int, Keyword, Lines};
use crate::ops::wire::{Seed, Success, TimeMs, Warning, search_time, seed_or_random};
use crate::ops::{ApiError, Code, Context, Cost};

pub(crate) const DEFAULT_DIFFICULTY: u8 = 2;

type Difficulty = Int<1, { MAX_DIFFICULTY as i64 }>;

/// A position in which only one line wins.
#[derive(Serialize, ToSchema)]
pub(crate) struct CheckersPuzzle {
    variant: Variant,
    fen: String,
    player: SideLetter,
    /// The moves of `player` and the best defence, in turn. Any other move by `player` is wrong.
    solution: Vec<String>,
    /// Any of `sacrifice`, `multiple_capture`, `promotion`, `quiet_move`, `king_trap` and `ending`. More may be added.
    themes: Vec<&'static str>,
    /// From 1 to 5.
    difficulty: u8,
}

impl From<&Puzzle> for CheckersPuzzle {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            variant: Variant(puzzle.start.variant()),
            fen: format!("{:#}", puzzle.start),
            player: puzzle.start.turn().into(),
            solution: puzzle.solution.iter().map(ToString::to_string).collect(),
            themes: puzzle.themes.iter().map(|theme| theme.as_str()).collect(),
            difficulty: puzzle.difficulty,
        }
    }
}

/// Refuses a variant that has no puzzles.
pub(crate) fn check_has_puzzles(variant: draughts::Variant) -> Answer<()> {
    if has_puzzles(variant) {
        return Ok(());
    }
    let message = format!("{variant} has no puzzles, because winning material is no gain in it");
    Err(ApiError::at("variant", Code::InvalidValue, message))
}

fn no_puzzle(seed: u64) -> ApiError {
    ApiError::at(
        "seed",
        Code::NoPuzzle,
        format!("the seed {seed} gives no puzzle; try another"),
    )
}

fn cost_of(nodes: u64) -> Cost {
    Cost::Fixed(Duration::from_micros(nodes / NODES_PER_MICROSECOND))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CheckersPuzzleRequest)]
pub(in crate::ops) struct PuzzleRequest {
    #[schema(nullable = false)]
    variant: Option<Variant>,
    /// The default is 2.
    #[schema(inline)]
    difficulty: Option<Difficulty>,
    /// One seed gives one puzzle within a release, so a date such as 20270131 makes a daily puzzle.
    #[schema(inline)]
    seed: Option<Seed>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = CheckersPuzzleReply)]
pub(in crate::ops) struct PuzzleReply {
    puzzle: CheckersPuzzle,
    seed: u64,
    /// Present if the puzzle has another difficulty than the one asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    warning: Option<Warning>,
    #[serde(flatten)]
    success: Success,
}

/// Make a puzzle
///
/// The position arises from the engine's own play. It usually takes under a second.
#[utoipa::path(impl_for = PuzzleRequest, post, path = "/checkers/puzzle", operation_id = "checkersPuzzle",
    request_body(content = PuzzleRequest, example = json!({"variant": "russian", "difficulty": 1, "seed": 1})),
    responses((status = OK, body = PuzzleReply)))]
pub(in crate::ops) fn puzzle(
    request: PuzzleRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<PuzzleReply>> {
    let variant = Variant::or_english(request.variant);
    check_has_puzzles(variant)?;
    let difficulty = request
        .difficulty
        .map_or(DEFAULT_DIFFICULTY, Difficulty::get);
    let seed = seed_or_random(request.seed, context);
    Ok(PreparedJson::job(cost_of(MAX_SEED_NODES), move |budget| {
        let puzzle =
            new_puzzle(variant, difficulty, seed, budget).ok_or_else(|| no_puzzle(seed))?;
        let warning = (puzzle.difficulty != difficulty).then(|| Warning {
            code: Code::OtherDifficulty,
            message: format!(
                "no puzzle of difficulty {difficulty} was found, so this is the nearest"
            ),
        });
        Ok(PuzzleReply {
            puzzle: (&puzzle).into(),
            seed,
            warning,
            success: Success::default(),
        })
    }))
}

/// The game is given as for `/checkers/play`, or as `game`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CheckersPuzzlesRequest)]
pub(in crate::ops) struct PuzzlesRequest {
    #[schema(nullable = false)]
    variant: Option<Variant>,
    fen: Option<String>,
    #[schema(value_type = Option<String>)]
    board: Option<Lines>,
    #[schema(value_type = Option<SideLetter>, nullable = false)]
    player: Option<Keyword<SideLetter>>,
    #[schema(value_type = Option<Vec<String>>, max_items = 2000)]
    moves: Option<Moves>,
    #[schema(value_type = Option<PdnExportGame>, nullable = false)]
    game: Option<Box<RawValue>>,
    /// The most time for the whole game. A real game needs under a second.
    #[schema(inline)]
    time_ms: Option<TimeMs>,
}

/// A puzzle that arose in a game.
#[derive(Serialize, ToSchema)]
pub(crate) struct CheckersGamePuzzle {
    #[serde(flatten)]
    #[schema(inline)]
    puzzle: CheckersPuzzle,
    /// The number of moves that were played before it.
    ply: usize,
    /// Whether the player made its first move.
    found: bool,
}

impl From<&GamePuzzle> for CheckersGamePuzzle {
    fn from(found: &GamePuzzle) -> Self {
        Self {
            puzzle: (&found.puzzle).into(),
            ply: found.ply,
            found: found.was_found,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = CheckersPuzzlesReply)]
pub(in crate::ops) struct PuzzlesReply {
    variant: Variant,
    puzzles: Vec<CheckersGamePuzzle>,
    /// How many positions at the end of the game there was no time to look at.
    skipped_plies: usize,
    #[serde(flatten)]
    success: Success,
}

/// Find the puzzles in a game
///
/// Gives each position in which a player had one winning line, and says whether they found it.
#[utoipa::path(impl_for = PuzzlesRequest, post, path = "/checkers/puzzles", operation_id = "checkersPuzzles",
    request_body(content = PuzzlesRequest, example = json!({"variant": "international", "moves": ["32-28", "18-23", "37-32"]})),
    responses((status = OK, body = PuzzlesReply)))]
pub(in crate::ops) fn puzzles(
    request: PuzzlesRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<PuzzlesReply>> {
    let setup = Setup {
        variant: Variant::or_english(request.variant),
        fen: request.fen,
        board: request.board,
        player: request.player,
        moves: request.moves,
    };
    let game = whole_or_set_up(request.game.as_deref(), setup)?.game;
    check_has_puzzles(game.variant())?;
    let (cost, max_nodes) = match request.time_ms {
        Some(time_ms) => (Cost::Timed(search_time(time_ms, context)?), u64::MAX),
        None => (cost_of(MAX_GAME_NODES), MAX_GAME_NODES),
    };
    let knowledge = context.knowledge();
    Ok(PreparedJson::job(cost, move |budget| {
        let found = puzzles_in(
            &game,
            Engine::with_knowledge(knowledge),
            budget.at_most(max_nodes),
        );
        Ok(PuzzlesReply {
            variant: Variant(game.variant()),
            puzzles: found.puzzles.iter().map(Into::into).collect(),
            skipped_plies: found.skipped_plies,
            success: Success::default(),
        })
    }))
}
