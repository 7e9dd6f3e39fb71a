//! `POST /robozzle/solve`

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::level::{Described, LevelId, LevelInput, SitePuzzle};
use super::program::{FunctionSchema, ProgramForm, refusal, to_arrays};
use super::task::TaskFields;
use crate::Budget;
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::Object;
use crate::ops::wire::{Play, Success, TimeMs, pair, search_time};
use crate::ops::{Context, Cost};
use crate::robozzle::{self, Level, Program, Solution};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The solver's speed on the machine in `docs/performance.md`.
const WORK_PER_MICROSECOND: u64 = 125;

/// The level is given as for `/robozzle/run`. A program, in any form, asks for its completion.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct SolveRequest {
    #[schema(value_type = Option<LevelInput>, nullable = false)]
    level: Option<Object<LevelInput>>,
    #[schema(value_type = Option<SitePuzzle>, nullable = false)]
    puzzle: Option<Object<SitePuzzle>>,
    #[schema(inline)]
    level_id: Option<LevelId>,
    link: Option<String>,
    /// The player's instructions. They stay at the start of their functions, without the empty slots.
    #[schema(value_type = Option<Vec<FunctionSchema>>, inline)]
    program: Option<ProgramForm>,
    /// The same as text.
    #[schema(value_type = Option<String>)]
    program_text: Option<ProgramForm>,
    /// How long to search. The default is 1,000.
    #[schema(inline)]
    time_ms: Option<TimeMs>,
}

/// `unsolvable` is claimed only when it is proved, and `unknown` means that time ran out.
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum SolveResult {
    Solved,
    Unsolvable,
    #[default]
    Unknown,
}

/// Why there is no solution.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum UnsolvableReason {
    UnreachableStar,
    NoProgram,
}

#[derive(Default, Serialize, ToSchema)]
pub(super) struct Obstacle {
    /// Present with `unsolvable`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    reason: Option<UnsolvableReason>,
    /// With `unreachable_star`: its row and column.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    square: Option<[i32; 2]>,
}

impl Obstacle {
    /// For a level that is proved unsolvable.
    pub fn of(level: &Level) -> Self {
        let square = level.unreachable_star().map(pair);
        let reason = match square {
            Some(_) => UnsolvableReason::UnreachableStar,
            None => UnsolvableReason::NoProgram,
        };
        Self {
            reason: Some(reason),
            square,
        }
    }
}

/// The fields that describe a solution are null unless `result` is `solved`.
#[derive(Default, Serialize, ToSchema)]
pub(in crate::ops) struct SolveReply {
    result: SolveResult,
    #[schema(required, value_type = Option<Vec<FunctionSchema>>, inline)]
    program: Option<Vec<Vec<[i32; 2]>>>,
    #[schema(required)]
    program_text: Option<String>,
    /// The slots filled, the player's included.
    #[schema(required)]
    length: Option<usize>,
    /// The steps that it takes.
    #[schema(required)]
    steps: Option<u32>,
    /// True only when it is proved that no shorter program, or no shorter completion of the one sent, exists.
    shortest: bool,
    /// As from `/robozzle/run`, with the solution, or else with the program that was sent.
    #[schema(required)]
    link: Option<String>,
    #[serde(flatten)]
    obstacle: Obstacle,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

/// Solve a level, or complete a program
///
/// Returns the shortest program found within `time_ms`, and stops early once it is proved the shortest. Every
/// solution has been run by the ordinary interpreter.
#[utoipa::path(impl_for = SolveRequest, post, path = "/robozzle/solve", operation_id = "robozzleSolve",
    request_body(content = SolveRequest, example = json!({"level_id": 0, "program_text": "_F"})),
    responses((status = OK, body = SolveReply)))]
pub(in crate::ops) fn solve(
    request: SolveRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<SolveReply>> {
    let SolveRequest {
        level,
        puzzle,
        level_id,
        link,
        program,
        program_text,
        time_ms,
    } = request;
    let (described, given) = TaskFields {
        level,
        puzzle,
        level_id,
        link,
        program,
        program_text,
    }
    .read()?;
    let cost = search_cost(time_ms, context)?;
    Ok(PreparedJson::job(cost, move |budget| {
        find_solution(&described, &given.unwrap_or_default(), budget)
    }))
}

fn find_solution(described: &Described, given: &Program, budget: Budget<'_>) -> Answer<SolveReply> {
    let level = &described.level;
    let solution = robozzle::solve(level, given, budget);
    Ok(
        match solution.map_err(|error| refusal("program", &error))? {
            Solution::Solved {
                program,
                steps,
                shortest,
            } => SolveReply {
                result: SolveResult::Solved,
                program: Some(to_arrays(&program)),
                program_text: Some(program.to_string()),
                length: Some(program.length()),
                steps: Some(steps),
                shortest,
                link: described.link(&program),
                ..SolveReply::default()
            },
            Solution::Unsolvable => SolveReply {
                result: SolveResult::Unsolvable,
                link: described.link(given),
                obstacle: Obstacle::of(level),
                ..SolveReply::default()
            },
            Solution::Unknown => SolveReply {
                link: described.link(given),
                ..SolveReply::default()
            },
        },
    )
}

pub(super) fn search_cost(time_ms: Option<TimeMs>, context: &dyn Context) -> Answer<Cost> {
    let time = match time_ms {
        Some(time_ms) => search_time(time_ms, context)?,
        None => DEFAULT_TIME.min(context.max_search_time()),
    };
    Ok(Cost::Timed(time))
}

/// About how much work the solver does in `time`.
pub(super) fn work_in(time: Duration) -> u64 {
    let microseconds = u64::try_from(time.as_micros()).unwrap_or(u64::MAX);
    microseconds.saturating_mul(WORK_PER_MICROSECOND)
}

/// The inverse of [`work_in`].
pub(super) fn time_for(work: u64) -> Duration {
    Duration::from_micros(work / WORK_PER_MICROSECOND)
}
