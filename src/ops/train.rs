//! The magic train's operations.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::job::{Answer, PreparedJson};
use super::lenient::{Int, Lines, List, Tuple};
use super::wire::{Play, Remark, Seed, Success, Warning, either, pair, seed_or_random};
use super::{ApiError, Code, Context, Cost};
use crate::text::excerpt;
use crate::train::{
    Game, MAX_ROUTE, MAX_SIDE, Outcome, Picture, PictureError, Plan, Step, Terrain, UnknownOrder,
    plan,
};
use crate::{Heading, Point};

const DEFAULT_SIDE: usize = 10;
/// In the order of [`Heading::ALL`].
const HEADING_WORDS: [&str; 4] = ["UP", "RIGHT", "DOWN", "LEFT"];

type Side = Int<1, { MAX_SIDE as i64 }>;
type Cell = Tuple<Int<0, { MAX_SIDE as i64 - 1 }>, 2>;
type Cells = List<Cell, { MAX_SIDE * MAX_SIDE }>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TrainRequest {
    /// The rows: `@` is the engine, `o` a wagon, `*` a fruit, `#` a wall, and `·` or `.` empty. Also read:
    /// one string with line breaks.
    #[schema(value_type = Vec<String>)]
    board: Lines,
    /// `U`, `D`, `L` or `R`, a word such as `up`, or a route such as `UURD`. Also read under the key
    /// `direction`.
    #[schema(value_type = String)]
    mov: Option<String>,
    #[schema(ignore)]
    direction: Option<String>,
    /// The train's cells, engine first. It may be left out where the picture allows only one order.
    #[schema(value_type = Option<Vec<Cell>>, inline)]
    train: Option<Cells>,
    /// With a seed, each fruit eaten is replaced on a random empty cell.
    #[schema(inline)]
    seed: Option<Seed>,
    /// Whether a train that leaves by one edge enters at the opposite one.
    wrap: Option<bool>,
    /// Whether to describe every step.
    trace: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum TrainStatus {
    Playing,
    Crashed,
    Won,
}

#[derive(Serialize, ToSchema)]
struct TrainStep {
    /// The cell that the engine made for. After a crash it may be off the board.
    to: [i32; 2],
    result: Outcome,
    /// Where a new fruit appeared.
    #[schema(required)]
    fruit: Option<[i32; 2]>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct TrainReply {
    /// That of the last step taken.
    result: Outcome,
    #[serde(flatten)]
    play: Play,
    /// The next board. Null if it depends on an order of wagons that is not known.
    #[schema(required)]
    board: Option<Vec<String>>,
    /// The train's cells, engine first. Null if their order is not known.
    #[schema(required)]
    train: Option<Vec<[i32; 2]>>,
    /// Steps taken, not counting a crash.
    moved: usize,
    /// Fruit eaten.
    eaten: usize,
    status: TrainStatus,
    /// The seed to send next. Null if none was sent.
    #[schema(required)]
    seed: Option<u64>,
    /// Every step, if `trace` was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    trace: Option<Vec<TrainStep>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    warning: Option<Warning>,
    #[serde(flatten)]
    success: Success,
}

/// Drive the train
///
/// Takes one step or a whole route, which stops at a crash or a win. A wall, every wagon and the edge of a board
/// that does not wrap are a crash, and a step that crashes changes nothing.
#[utoipa::path(impl_for = TrainRequest, post, path = "/train", operation_id = "train",
    request_body(content = TrainRequest, example = json!({"board": ["··*·", "oo@·"], "mov": "U"})),
    responses((status = OK, body = TrainReply)))]
pub(super) fn drive(request: TrainRequest, _: &dyn Context) -> Answer<TrainReply> {
    let seed = request.seed.map(Seed::get);
    let before = read_picture(&request.board, request.wrap)?.with_seed(seed);
    let mov = either(("mov", request.mov), ("direction", request.direction))?;
    let route = read_route(&mov.ok_or_else(|| ApiError::missing("mov", "mov is required"))?)?;
    let (start, width) = (before.engine(), before.width());

    let (steps, after, train, warning) =
        match (read_game(&before, request.train)?, route.as_slice()) {
            (Ok(mut game), _) => {
                let steps = game.follow(&route);
                (
                    steps,
                    Some(game.picture().clone()),
                    Some(game.train().map(pair).collect()),
                    None,
                )
            }
            (Err(doubt), &[heading]) => {
                let (step, after) = before.step_unordered(heading);
                (
                    vec![step],
                    after,
                    None,
                    Some(Warning {
                        code: Code::TrainRequired,
                        message: ask_for_train(doubt),
                    }),
                )
            }
            (Err(doubt), _) => {
                return Err(ApiError::at(
                    "train",
                    Code::TrainRequired,
                    ask_for_train(doubt),
                ));
            }
        };

    let result = steps.last().map_or(Outcome::None, |step| step.outcome);
    let moves = &steps[..steps.len() - usize::from(result == Outcome::Crash)];
    let status = if after.as_ref().is_some_and(Picture::is_full) {
        TrainStatus::Won
    } else if result == Outcome::Crash {
        TrainStatus::Crashed
    } else {
        TrainStatus::Playing
    };
    let describe = |step: &Step| TrainStep {
        to: pair(step.to),
        result: step.outcome,
        fruit: step.fruit.map(pair),
    };
    Ok(TrainReply {
        result,
        play: moves
            .last()
            .map(|last| Play::on_grid(start, last.to, width))
            .unwrap_or_default(),
        board: after.as_ref().map(Picture::rows),
        train,
        moved: moves.len(),
        eaten: moves
            .iter()
            .filter(|step| step.outcome == Outcome::Eat)
            .count(),
        status,
        seed: after.map_or(seed, |after| after.seed()),
        trace: (request.trace == Some(true)).then(|| steps.iter().map(describe).collect()),
        warning,
        success: Success::default(),
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TrainNewRequest {
    /// The default is 10.
    #[schema(inline)]
    rows: Option<Side>,
    /// The default is 10.
    #[schema(inline)]
    cols: Option<Side>,
    /// Places the engine and every fruit. The server picks one if it is left out.
    #[schema(inline)]
    seed: Option<Seed>,
    /// The cells that are walls. They must not cut the board in two.
    #[schema(value_type = Option<Vec<Cell>>, inline)]
    walls: Option<Cells>,
    /// As for `/train`. Send it with each later request too.
    wrap: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct TrainNewReply {
    board: Vec<String>,
    /// The engine's cell.
    train: Vec<[i32; 2]>,
    status: TrainStatus,
    /// The seed to send with the first step.
    #[schema(value_type = u64)]
    seed: Option<u64>,
    /// The seed that starts this same game again.
    start_seed: u64,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

/// Start a game
///
/// Returns a board with an engine and one fruit.
#[utoipa::path(impl_for = TrainNewRequest, post, path = "/train/new", operation_id = "trainNew",
    request_body(content = TrainNewRequest, example = json!({"rows": 4, "cols": 6, "seed": 1})),
    responses((status = OK, body = TrainNewReply)))]
pub(super) fn new(request: TrainNewRequest, context: &dyn Context) -> Answer<TrainNewReply> {
    let [rows, cols] =
        [request.rows, request.cols].map(|side| side.map_or(DEFAULT_SIDE, Side::get));
    let start_seed = seed_or_random(request.seed, context);
    let walls = request.walls.map(points).unwrap_or_default();
    let game = Terrain::new(rows, cols)
        .and_then(|terrain| terrain.with_walls(&walls))
        .and_then(|terrain| Game::on(terrain.with_wrap(request.wrap == Some(true)), start_seed))
        .map_err(|error| match walls.as_slice() {
            [] => ApiError::at("rows", Code::InvalidValue, error),
            _ => ApiError::at("walls", Code::InvalidBoard, error),
        })?;
    Ok(TrainNewReply {
        board: game.picture().rows(),
        train: game.train().map(pair).collect(),
        status: TrainStatus::Playing,
        seed: game.picture().seed(),
        start_seed,
        play: Play::default(),
        success: Success::default(),
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TrainBestRequest {
    /// As for `/train`.
    #[schema(value_type = Vec<String>)]
    board: Lines,
    /// The train's cells, engine first. It may be left out where the picture allows only one order.
    #[schema(value_type = Option<Vec<Cell>>, inline)]
    train: Option<Cells>,
    /// As for `/train`.
    wrap: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct TrainBestReply {
    /// The route to send to `/train`. Empty if `code` says why there is none.
    mov: String,
    /// True only if following the autopilot from here can never end in a crash.
    safe: bool,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    remark: Remark,
}

/// Ask the autopilot
///
/// Returns a route to the next fruit, or the longest way to a crash that cannot be avoided. From a new game,
/// following it fills the board, or all but one cell if both sides are odd and it does not wrap. Walls that
/// are not aligned blocks of 2 x 2 may keep it from that. It ends in a 200 whose `mov` is
/// empty and whose `code` is `game_over` (the board is full), `trapped` (every step is a crash) or `stuck`
/// (the train could only circle).
#[utoipa::path(impl_for = TrainBestRequest, post, path = "/train/best", operation_id = "trainBest",
    request_body(content = TrainBestRequest, example = json!({"board": ["o@··", "····", "···*", "····"]})),
    responses((status = OK, body = TrainBestReply)))]
pub(super) fn best(
    request: TrainBestRequest,
    _: &dyn Context,
) -> Answer<PreparedJson<TrainBestReply>> {
    let picture = read_picture(&request.board, request.wrap)?;
    let game = read_game(&picture, request.train)?
        .map_err(|doubt| ApiError::at("train", Code::TrainRequired, ask_for_train(doubt)))?;
    let cost = Cost::Fixed(planning_time(&picture));
    Ok(PreparedJson::job(cost, move |budget| {
        Ok(report_plan(&picture, &plan(&game, budget)))
    }))
}

fn report_plan(picture: &Picture, plan: &Plan) -> TrainBestReply {
    let end = plan.route.iter().fold(picture.engine(), |at, &heading| {
        picture.terrain().step(at, heading)
    });
    let (play, remark) = match plan.route.as_slice() {
        [] if picture.is_full() => (
            Play::default(),
            Remark::error(Code::GameOver, "the train fills the board"),
        ),
        [] if plan.stuck => (
            Play::default(),
            Remark::error(
                Code::Stuck,
                "the train could only circle: it sees no fruit that it could survive",
            ),
        ),
        [] => (
            Play::default(),
            Remark::error(Code::Trapped, "every step is a crash"),
        ),
        _ => (
            Play::on_grid(picture.engine(), end, picture.width()),
            Remark::default(),
        ),
    };
    let mov = plan
        .route
        .iter()
        .map(|&heading| &HEADING_WORDS[heading as usize][..1])
        .collect();
    TrainBestReply {
        mov,
        safe: plan.safe,
        play,
        remark,
    }
}

/// About the longest that a plan takes, from the autopilot's benchmark: 60 ms on the largest board.
fn planning_time(picture: &Picture) -> Duration {
    const AT_LEAST: Duration = Duration::from_millis(8);
    const PER_CELL: Duration = Duration::from_micros(5);
    AT_LEAST + PER_CELL * (picture.width() * picture.rows().len()) as u32
}

fn read_picture(board: &Lines, wrap: Option<bool>) -> Result<Picture, ApiError> {
    let picture: Picture = board.0.parse().map_err(|error| {
        let code = if error == PictureError::TooLarge {
            Code::LimitExceeded
        } else {
            Code::InvalidBoard
        };
        ApiError::at("board", code, error)
    })?;
    Ok(picture.with_wrap(wrap == Some(true)))
}

fn points(List(cells): Cells) -> Vec<Point> {
    let point = |Tuple([row, col]): Cell| Point::new(row.get(), col.get());
    cells.into_iter().map(point).collect()
}

/// A `train` that is wrong is always refused. One that is merely unknown is for the caller to judge.
fn read_game(
    picture: &Picture,
    train: Option<Cells>,
) -> Result<Result<Game, UnknownOrder>, ApiError> {
    let Some(cells) = train else {
        return Ok(Game::infer(picture));
    };
    Game::with_order(picture.clone(), &points(cells))
        .map(Ok)
        .map_err(|error| ApiError::at("train", Code::InvalidTrain, error))
}

fn ask_for_train(doubt: UnknownOrder) -> String {
    format!("{doubt}; send train, the list of its cells with the engine first")
}

/// Letters and words, with or without spaces or commas between them.
fn read_route(mov: &str) -> Result<Vec<Heading>, ApiError> {
    let unreadable = || {
        let message = format!(
            "mov is {:?}; it must be U, D, L or R, a word such as up, or a route such as UURD",
            excerpt(mov)
        );
        ApiError::at("mov", Code::InvalidMove, message)
    };
    let named = |name: &str| {
        let is_it =
            |word: &&str| word.eq_ignore_ascii_case(name) || word[..1].eq_ignore_ascii_case(name);
        HEADING_WORDS
            .iter()
            .position(is_it)
            .map(|index| Heading::ALL[index])
    };
    let mut route = Vec::new();
    for part in mov.split(|letter: char| letter.is_whitespace() || letter == ',') {
        match named(part) {
            Some(heading) => route.push(heading),
            None => {
                for letter in part.matches(|_| true).take(MAX_ROUTE + 1) {
                    route.push(named(letter).ok_or_else(unreadable)?);
                }
            }
        }
        if route.len() > MAX_ROUTE {
            return Err(ApiError::at(
                "mov",
                Code::LimitExceeded,
                format!("a route has at most {MAX_ROUTE} steps"),
            ));
        }
    }
    if route.is_empty() {
        Err(unreadable())
    } else {
        Ok(route)
    }
}
