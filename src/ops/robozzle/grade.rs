//! `POST /robozzle/grade`

use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::level::{LevelId, LevelInput, SitePuzzle};
use super::program::{FunctionSchema, ProgramForm, read_program, refusal};
use super::solve::work_in;
use super::task::{TaskFields, missing_program, read_link};
use crate::Budget;
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::{List, Object};
use crate::ops::wire::{Play, Success, TimeMs, search_time};
use crate::ops::{ApiError, Code, Context, Cost, json};
use crate::robozzle::{Level, Limit, Program, Verdict, changes_for};

const MAX_PROGRAMS: usize = 200;
/// The most that one step of a run takes, with the idle slots around it.
const TIME_PER_STEP: Duration = Duration::from_micros(2);

/// The level is given as for `/robozzle/run`. A program in `link` is ignored.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct GradeRequest {
    #[schema(value_type = Option<LevelInput>, nullable = false)]
    level: Option<Object<LevelInput>>,
    #[schema(value_type = Option<SitePuzzle>, nullable = false)]
    puzzle: Option<Object<SitePuzzle>>,
    #[schema(inline)]
    level_id: Option<LevelId>,
    link: Option<String>,
    // Each is parsed by itself, so that a bad one spoils no other.
    #[schema(value_type = Vec<Submission>, max_items = 200)]
    programs: List<Box<RawValue>, MAX_PROGRAMS>,
    /// With this, each result has `changes`. It is the time for all of them together.
    #[schema(inline)]
    time_ms: Option<TimeMs>,
}

/// One pupil's program, in exactly one of `program`, `program_text` and `link`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Submission {
    /// It comes back with the result.
    #[serde(rename = "name")]
    #[schema(value_type = Option<String>)]
    _name: Option<IgnoredAny>,
    #[schema(value_type = Option<Vec<FunctionSchema>>, inline)]
    program: Option<ProgramForm>,
    #[schema(value_type = Option<String>)]
    program_text: Option<ProgramForm>,
    /// If it has a design, that must be the level being marked.
    link: Option<String>,
}

/// All that can be read of any submission.
#[derive(Deserialize)]
struct Named {
    name: serde_json::Value,
}

/// The figures are null if the program could not be run.
#[derive(Default, Serialize, ToSchema)]
struct Grade {
    #[schema(required)]
    name: Option<String>,
    #[schema(required)]
    result: Option<Verdict>,
    /// Moves, turns and paints.
    #[schema(required)]
    steps: Option<u32>,
    /// The slots filled.
    #[schema(required)]
    length: Option<usize>,
    #[schema(required)]
    stars_left: Option<usize>,
    /// Present with `time_ms`: how many slots differ from the nearest solution that was found, as in a hint. Null if none was.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<usize>)]
    changes: Option<Option<usize>>,
    /// Why the program could not be run, or else empty.
    error: String,
    #[schema(required)]
    code: Option<Code>,
    #[serde(skip)]
    program: Option<Program>,
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct GradeReply {
    /// One for each program, in order.
    results: Vec<Grade>,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

/// Mark many programs
///
/// Runs each on one level. A bad program gets its own `error`, and does not stop the rest.
#[utoipa::path(impl_for = GradeRequest, post, path = "/robozzle/grade", operation_id = "robozzleGrade",
    request_body(content = GradeRequest, example = json!({
        "level_id": 3, "programs": [{"name": "first", "program_text": "_FrR_1"}, {"name": "second", "program_text": "_F_1"}]
    })),
    responses((status = OK, body = GradeReply)))]
pub(in crate::ops) fn grade(
    request: GradeRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<GradeReply>> {
    let GradeRequest {
        level,
        puzzle,
        level_id,
        link,
        programs: List(programs),
        time_ms,
    } = request;
    let (described, _) = TaskFields {
        level,
        puzzle,
        level_id,
        link,
        ..TaskFields::default()
    }
    .read()?;
    let (Limit::Slots(limit) | Limit::Steps(limit)) = described.level.limit();
    let running_time = TIME_PER_STEP * limit * programs.len() as u32;
    let hint_time = time_ms
        .map(|time_ms| search_time(time_ms, context))
        .transpose()?;
    // Every program is run, however short the time for hints is.
    let cost = hint_time.map_or(Cost::Fixed(running_time), |time| {
        Cost::Timed(time.max(running_time))
    });
    Ok(PreparedJson::job(cost, move |budget| {
        let mut results: Vec<Grade> = programs
            .iter()
            .take_while(|_| hint_time.is_some() || !budget.is_stopped())
            .map(|submission| grade_one(&described.level, submission.get()))
            .collect();
        if let Some(time) = hint_time {
            let work = if time < running_time {
                work_in(time)
            } else {
                u64::MAX
            };
            add_changes(&described.level, &mut results, budget.at_most(work));
        }
        Ok(GradeReply {
            results,
            play: Play::default(),
            success: Success::default(),
        })
    }))
}

fn add_changes(level: &Level, grades: &mut [Grade], budget: Budget<'_>) {
    let programs: Vec<&Program> = grades.iter().filter_map(Grade::failing_program).collect();
    let mut found = changes_for(level, &programs, budget).into_iter();
    for grade in grades {
        grade.changes = Some(match grade.failing_program() {
            Some(_) => found.next().flatten(),
            None => grade.result.map(|_| 0),
        });
    }
}

impl Grade {
    fn failing_program(&self) -> Option<&Program> {
        self.program
            .as_ref()
            .filter(|_| self.result != Some(Verdict::Clear))
    }
}

fn grade_one(level: &Level, submission: &str) -> Grade {
    let grade = mark(level, submission).unwrap_or_else(|error| {
        let (code, error) = error.into_cause();
        Grade {
            error,
            code: Some(code),
            ..Grade::default()
        }
    });
    Grade {
        name: name_of(submission),
        ..grade
    }
}

/// A spreadsheet may number its pupils.
fn name_of(submission: &str) -> Option<String> {
    match json::parse::<Named>(submission).ok()?.name {
        serde_json::Value::String(name) => Some(name),
        serde_json::Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn mark(level: &Level, submission: &str) -> Answer<Grade> {
    if !submission.starts_with('{') {
        let message = "each of programs is an object, with program, program_text or link";
        return Err(ApiError::new(Code::InvalidValue, message));
    }
    let submission: Submission = json::parse(submission)?;
    let link = read_link(submission.link.as_deref())?;
    if link
        .design
        .is_some_and(|design| design.design() != level.design())
    {
        let message = "the link is for another level than the one being marked";
        return Err(ApiError::new(Code::ConflictingFields, message));
    }
    let program = read_program(
        level,
        submission.program,
        submission.program_text,
        link.program,
    )?;
    let program = program.ok_or_else(missing_program)?;
    let run = level
        .run(&program)
        .map_err(|error| refusal("program", &error))?;
    Ok(Grade {
        result: Some(run.verdict),
        steps: Some(run.steps),
        length: Some(program.length()),
        stars_left: Some(run.stars_left),
        program: Some(program),
        ..Grade::default()
    })
}
