//! `POST /robozzle/run`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::level::{LevelId, LevelInput, SitePuzzle, TileLevel, tile_codes};
use super::program::{FunctionSchema, ProgramForm, refusal, to_arrays};
use super::task::{TaskFields, missing_program};
use crate::Heading;
use crate::ops::Context;
use crate::ops::job::Answer;
use crate::ops::lenient::Object;
use crate::ops::wire::{Play, Success};
use crate::robozzle::{Action, Robot, TraceEntry, Verdict, campaign};

/// The level comes in exactly one of `level`, `puzzle`, `level_id` and `link`, and the program in one of
/// `program`, `program_text` and `link`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct RunRequest {
    #[schema(value_type = Option<LevelInput>, nullable = false)]
    level: Option<Object<LevelInput>>,
    #[schema(value_type = Option<SitePuzzle>, nullable = false)]
    puzzle: Option<Object<SitePuzzle>>,
    /// A level of the campaign.
    #[schema(inline)]
    level_id: Option<LevelId>,
    /// A robozzle.com address, or only its query: `design=…&program=…`.
    link: Option<String>,
    /// For each function, a list of `[command, condition]`. Commands: -1 nothing, 0 forward, 1 right, 2 left,
    /// 3 to 5 paint red, green or blue, 6 to 10 call F1 to F5. Conditions: -1 none, 0 to 2 a colour.
    #[schema(value_type = Option<Vec<FunctionSchema>>, inline)]
    program: Option<ProgramForm>,
    /// Two characters a slot: a condition (`_`, `r`, `g`, `b`) and an action (`F`, `L`, `R`, `1` to `5`, or
    /// `r`, `g`, `b` to paint). `|` ends a function, `__` is an empty slot, and letter case matters.
    #[schema(value_type = Option<String>)]
    program_text: Option<ProgramForm>,
    /// Whether to describe every slot that runs.
    trace: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct RobotPose {
    row: i32,
    col: i32,
    heading: Heading,
}

impl From<Robot> for RobotPose {
    fn from(Robot { point, heading }: Robot) -> Self {
        Self {
            row: point.row,
            col: point.col,
            heading,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum RunAction {
    Forward,
    Left,
    Right,
    Paint,
    Call,
}

/// A slot that ran, and how things stood after it.
#[derive(Serialize, ToSchema)]
struct RunStep {
    /// The function that holds the slot, from 0.
    #[serde(rename = "fn")]
    function: usize,
    /// From 0.
    slot: usize,
    /// How many calls were open around the slot.
    depth: usize,
    action: RunAction,
    #[serde(flatten)]
    robot: RobotPose,
    /// The colour underfoot: 0 red, 1 green, 2 blue. Null after a fall.
    #[schema(required)]
    color: Option<i8>,
    /// Whether the slot collected a star.
    star: bool,
}

impl From<TraceEntry> for RunStep {
    fn from(
        TraceEntry {
            function,
            slot,
            depth,
            action,
            robot,
            color,
            star,
        }: TraceEntry,
    ) -> Self {
        let action = match action {
            Action::Forward => RunAction::Forward,
            Action::Left => RunAction::Left,
            Action::Right => RunAction::Right,
            Action::Paint(_) => RunAction::Paint,
            Action::Call(_) => RunAction::Call,
        };
        let color = color.map(|color| color as i8);
        Self {
            function: function.index(),
            slot,
            depth,
            action,
            robot: robot.into(),
            color,
            star,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct RunReply {
    result: Verdict,
    /// Moves, turns and paints.
    steps: u32,
    stars_left: usize,
    /// The slots filled.
    length: usize,
    /// After a fall, this is the square fallen onto, which may be off the board.
    robot: RobotPose,
    /// The final tiles.
    board: Vec<Vec<i8>>,
    /// The level as it started, for drawing.
    level: TileLevel,
    /// The level and the program as the query of a robozzle.com address. Null beyond 12 x 16 tiles or 15 slots a function.
    #[schema(required)]
    link: Option<String>,
    /// Present when the program came in a `link`, for an editor to show.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<FunctionSchema>>, inline, nullable = false)]
    program: Option<Vec<Vec<[i32; 2]>>>,
    /// Present when a campaign level is cleared. Null after the last one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<usize>)]
    next_level: Option<Option<usize>>,
    /// The first 10,000 slots that ran, if `trace` was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    trace: Option<Vec<RunStep>>,
    /// Present with `trace`: whether more slots ran than it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    trace_truncated: Option<bool>,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

/// Run a program
///
/// F1 runs first, and calls return. The result is `clear` when the last star is collected, `fell` when the
/// robot leaves the tiles, `timeout` at the level's limit, or `end` when F1 finishes with stars left.
#[utoipa::path(impl_for = RunRequest, post, path = "/robozzle/run", operation_id = "robozzleRun",
    request_body(content = RunRequest, example = json!({
        "level": {"board": [[2, 2, 0], [-1, -1, 5]], "point": [0, 0, 1], "fn": [3]}, "program_text": "_FrR_1"
    })),
    responses((status = OK, body = RunReply)))]
pub(in crate::ops) fn run(request: RunRequest, _: &dyn Context) -> Answer<RunReply> {
    let RunRequest {
        level,
        puzzle,
        level_id,
        link,
        program,
        program_text,
        trace,
    } = request;
    let is_linked = program.is_none() && program_text.is_none();
    let (described, program) = TaskFields {
        level,
        puzzle,
        level_id,
        link,
        program,
        program_text,
    }
    .read()?;
    let (level, program) = (&described.level, program.ok_or_else(missing_program)?);
    let with_trace = trace == Some(true);
    let run = if with_trace {
        level.run_traced(&program)
    } else {
        level.run(&program)
    };
    let run = run.map_err(|error| refusal("program", &error))?;

    let next_level = match level_id {
        Some(id) if run.verdict == Verdict::Clear => {
            let next = id.get::<usize>() + 1;
            Some((next < campaign().len()).then_some(next))
        }
        _ => None,
    };
    Ok(RunReply {
        result: run.verdict,
        steps: run.steps,
        stars_left: run.stars_left,
        robot: run.robot.into(),
        board: run.tiles.chunks(level.width()).map(tile_codes).collect(),
        length: program.length(),
        link: described.link(&program),
        program: is_linked.then(|| to_arrays(&program)),
        next_level,
        trace: with_trace.then(|| run.trace.into_iter().map(RunStep::from).collect()),
        trace_truncated: with_trace.then_some(run.trace_truncated),
        play: run
            .last_tile
            .map(|last| Play::on_grid(level.start().point, last, level.width()))
            .unwrap_or_default(),
        level: described.into(),
        success: Success::default(),
    })
}
