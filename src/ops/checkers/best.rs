//! `POST /checkers/best`

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::play::{CheckersPosition, play_of};
use super::setup::{Moves, Setup, SideLetter};
use super::variants::Variant;
use crate::Budget;
use crate::draughts::{
    Analysis, Engine, Fault, Findings, Game, JumpBudget, Knowledge, Proof, Request, Status,
    Strength, Threads,
};
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::{Int, Keyword, Lines};
use crate::ops::wire::{Play, Remark, Seed, TimeMs, search_time, seed_or_random};
use crate::ops::{ApiError, Code, Context, Cost};

const TOP_LEVEL: u8 = 10;
/// The engine's speed on the machine in `docs/performance.md`.
pub(super) const NODES_PER_MICROSECOND: u64 = 6;

type LineCount = Int<1, 10>;
type ThreadCount = Int<1, 1024>;
type Level = Int<1, { TOP_LEVEL as i64 }>;

/// About how long a search at `level` takes at most.
pub(crate) fn time_at_level(level: u8) -> Duration {
    let nodes = Strength::level(level).map_or(0, Strength::max_nodes);
    Duration::from_micros(nodes / NODES_PER_MICROSECOND)
}

/// About how many positions one thread visits in `time`.
pub(crate) fn nodes_in(time: Duration) -> u64 {
    let microseconds = u64::try_from(time.as_micros()).unwrap_or(u64::MAX);
    microseconds.saturating_mul(NODES_PER_MICROSECOND)
}

/// The game is given as for `/checkers/play`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CheckersBestRequest)]
pub(in crate::ops) struct BestRequest {
    #[schema(nullable = false)]
    variant: Option<Variant>,
    fen: Option<String>,
    #[schema(value_type = Option<String>)]
    board: Option<Lines>,
    #[schema(value_type = Option<SideLetter>, nullable = false)]
    player: Option<Keyword<SideLetter>>,
    /// The engine sees repetitions, and the counts towards a draw, only through these.
    #[schema(value_type = Option<Vec<String>>, max_items = 2000)]
    moves: Option<Moves>,
    /// Whether `position` describes every ply.
    trace: Option<bool>,
    /// A fixed amount of work, so the same `seed` gives the same move. The default is 10.
    #[schema(inline)]
    level: Option<Level>,
    /// Full strength for this long, in place of `level`.
    #[schema(inline)]
    time_ms: Option<TimeMs>,
    /// How many threads a search with `time_ms` may use. The server grants those that are free. The default is 1.
    #[schema(inline)]
    threads: Option<ThreadCount>,
    /// Chooses among nearly equal moves. The server picks one if it is left out.
    #[schema(inline)]
    seed: Option<Seed>,
    /// How many of the best moves to give in `lines`. `seed` then varies nothing.
    #[schema(inline)]
    lines: Option<LineCount>,
}

/// A result that is proved, for the mover. Claims of a draw are ignored.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum CheckersOutcome {
    Win,
    Loss,
    Draw,
}

impl From<Proof> for CheckersOutcome {
    fn from(proof: Proof) -> Self {
        match proof {
            Proof::Win => Self::Win,
            Proof::Loss => Self::Loss,
            Proof::Draw => Self::Draw,
        }
    }
}

/// One of the best moves, and what follows from it.
#[derive(Serialize, ToSchema)]
pub(crate) struct CheckersLine {
    #[serde(rename = "move")]
    notation: String,
    score: i32,
    #[schema(required)]
    outcome: Option<CheckersOutcome>,
    #[schema(required)]
    plies: Option<u32>,
    line: Vec<String>,
}

impl From<&Analysis> for CheckersLine {
    fn from(analysis: &Analysis) -> Self {
        Self {
            notation: analysis.best.to_string(),
            score: analysis.score,
            outcome: analysis.outcome.map(Into::into),
            plies: analysis.plies,
            line: analysis.line.iter().map(ToString::to_string).collect(),
        }
    }
}

#[derive(Default, Serialize, ToSchema)]
struct Choice {
    /// The move to append to `moves`. Empty if there is no legal one.
    #[serde(rename = "move")]
    notation: String,
    #[serde(flatten)]
    play: Play,
    /// Hundredths of a man, for the mover. A forced win is 30,000 less the plies it takes.
    score: i32,
    #[schema(required)]
    outcome: Option<CheckersOutcome>,
    /// The plies to that win or loss with best play, where they are known.
    #[schema(required)]
    plies: Option<u32>,
    /// How many plies deep the search went.
    depth: u32,
    /// How many positions it visited.
    nodes: u64,
    /// The moves that it expects, starting with this one.
    line: Vec<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = CheckersBestReply)]
pub(in crate::ops) struct BestReply {
    variant: Variant,
    #[serde(flatten)]
    choice: Choice,
    /// The best moves in order, if `lines` was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    lines: Option<Vec<CheckersLine>>,
    seed: u64,
    /// How many threads the search was given.
    threads: usize,
    /// What `/checkers/play` says after the move.
    position: CheckersPosition,
    #[serde(flatten)]
    remark: Remark,
}

/// Choose a move
///
/// Searches at a `level` from 1 to 10, or at full strength for `time_ms`. With no legal move, the reply is a
/// 200 whose `move` is empty and whose `code` is `game_over`.
#[utoipa::path(impl_for = BestRequest, post, path = "/checkers/best", operation_id = "checkersBest",
    request_body(content = BestRequest, example = json!({"moves": ["11-15"], "level": 6, "seed": 1})),
    responses((status = OK, body = BestReply)))]
pub(in crate::ops) fn best(
    request: BestRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<BestReply>> {
    let (strength, cost) = match (request.level, request.time_ms) {
        (Some(_), Some(_)) => return Err(ApiError::conflict("time_ms", "level")),
        (None, Some(time_ms)) => (Strength::FULL, Cost::Timed(search_time(time_ms, context)?)),
        (level, None) => {
            let level = level.map_or(TOP_LEVEL, Level::get);
            let strength = Strength::level(level).expect("the level is in range");
            (strength, Cost::Fixed(time_at_level(level)))
        }
    };
    let setup = Setup {
        variant: Variant::or_english(request.variant),
        fen: request.fen,
        board: request.board,
        player: request.player,
        moves: request.moves,
    };
    let search = Search {
        game: setup.into_game()?,
        knowledge: context.knowledge(),
        strength,
        time: cost.time_limit().unwrap_or_default(),
        seed: seed_or_random(request.seed, context),
        lines: request.lines.map(LineCount::get),
        trace: request.trace,
    };
    // A level must repeat, which only one thread can do.
    let threads = request
        .time_ms
        .and(request.threads)
        .map_or(1, ThreadCount::get);
    Ok(PreparedJson::parallel_job(
        cost,
        threads,
        |threads, budget| choose(search, threads, budget),
    ))
}

/// A checked request.
struct Search {
    game: Game,
    knowledge: Knowledge,
    strength: Strength,
    /// It is zero for a level.
    time: Duration,
    seed: u64,
    lines: Option<usize>,
    trace: Option<bool>,
}

fn choose(search: Search, threads: &dyn Threads, budget: Budget<'_>) -> Answer<BestReply> {
    let Search {
        mut game,
        knowledge,
        strength,
        time,
        seed,
        lines,
        trace,
    } = search;
    let request = Request {
        seed: Some(seed),
        lines,
        threads,
        ..Request::new(strength)
    };
    let mut engine = Engine::with_knowledge(knowledge);
    if threads.count() > 1 {
        engine.reserve(nodes_in(time));
    }
    let findings = engine.search(&game, request, budget);

    let (choice, remark) = match &findings {
        Some(Findings { best: analysis, .. }) => {
            game.push(analysis.best, &mut JumpBudget::for_game())
                .map_err(|error| {
                    ApiError::new(
                        Code::LimitExceeded,
                        format!("after {}, {error}", analysis.best),
                    )
                })?;
            let choice = Choice {
                notation: analysis.best.to_string(),
                play: play_of(&analysis.best, game.variant()),
                score: analysis.score,
                outcome: analysis.outcome.map(Into::into),
                plies: analysis.plies,
                depth: analysis.depth,
                nodes: analysis.nodes,
                line: analysis.line.iter().map(ToString::to_string).collect(),
            };
            (choice, Remark::default())
        }
        None => {
            let Status::Won(winner, win) = game.status() else {
                unreachable!("a game with no legal move is won")
            };
            let message = Fault::GameOver(winner, win).explain(game.variant());
            let outcome = if winner == game.position().turn() {
                CheckersOutcome::Win
            } else {
                CheckersOutcome::Loss
            };
            (
                Choice {
                    outcome: Some(outcome),
                    plies: Some(0),
                    ..Choice::default()
                },
                Remark::error(Code::GameOver, message),
            )
        }
    };
    let best_lines = findings.iter().flat_map(|findings| &findings.lines);
    Ok(BestReply {
        variant: Variant(game.variant()),
        choice,
        lines: lines.map(|_| best_lines.map(Into::into).collect()),
        seed,
        threads: threads.count(),
        position: CheckersPosition::new(&game, trace),
        remark,
    })
}
