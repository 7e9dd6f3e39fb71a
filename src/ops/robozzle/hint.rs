//! `POST /robozzle/hint`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::level::{Described, LevelId, LevelInput, SitePuzzle};
use super::program::{FunctionSchema, ProgramForm, refusal, to_arrays, to_numbers};
use super::solve::{Obstacle, search_cost};
use super::task::TaskFields;
use crate::Budget;
use crate::ops::Context;
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::Object;
use crate::ops::wire::{Play, Success, TimeMs};
use crate::robozzle::{self, Edit, Hint, Program};

/// The level and the program are given as for `/robozzle/run`. With no program, the player has written nothing.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct HintRequest {
    #[schema(value_type = Option<LevelInput>, nullable = false)]
    level: Option<Object<LevelInput>>,
    #[schema(value_type = Option<SitePuzzle>, nullable = false)]
    puzzle: Option<Object<SitePuzzle>>,
    #[schema(inline)]
    level_id: Option<LevelId>,
    link: Option<String>,
    /// The player's program as it stands, with its gaps and mistakes.
    #[schema(value_type = Option<Vec<FunctionSchema>>, inline)]
    program: Option<ProgramForm>,
    /// The same as text.
    #[schema(value_type = Option<String>)]
    program_text: Option<ProgramForm>,
    /// How long to search. The default is 1,000.
    #[schema(inline)]
    time_ms: Option<TimeMs>,
}

/// `clear` if the program already wins. `unsolvable` is said of the level, and only when it is proved.
/// `unknown` means that time ran out.
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum HintResult {
    Clear,
    Hint,
    Unsolvable,
    #[default]
    Unknown,
}

/// A change to one slot.
#[derive(Serialize, ToSchema)]
struct SlotEdit {
    /// The function, from 0.
    #[serde(rename = "fn")]
    function: usize,
    /// From 0.
    slot: usize,
    /// As in `program`. `[-1, -1]` empties the slot.
    instruction: [i32; 2],
    /// As in `program_text`.
    text: String,
}

impl From<Edit> for SlotEdit {
    fn from(
        Edit {
            function,
            slot,
            instruction,
        }: Edit,
    ) -> Self {
        Self {
            function: function.index(),
            slot,
            instruction: to_numbers(instruction),
            text: robozzle::slot_text(instruction).iter().collect(),
        }
    }
}

/// The fields that describe a solution are null unless `result` is `hint` or `clear`.
#[derive(Default, Serialize, ToSchema)]
pub(in crate::ops) struct HintReply {
    result: HintResult,
    /// How many slots of the solution differ from the player's.
    #[schema(required)]
    changes: Option<usize>,
    /// The first of those to change.
    #[schema(required)]
    edit: Option<SlotEdit>,
    /// The whole solution, slot for slot.
    #[schema(required, value_type = Option<Vec<FunctionSchema>>, inline)]
    program: Option<Vec<Vec<[i32; 2]>>>,
    #[schema(required)]
    program_text: Option<String>,
    /// The level and the solution, as from `/robozzle/run`.
    #[schema(required)]
    link: Option<String>,
    #[serde(flatten)]
    obstacle: Obstacle,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

impl HintReply {
    fn solved(
        described: &Described,
        solution: &Program,
        changes: usize,
        edit: Option<Edit>,
    ) -> Self {
        Self {
            result: if edit.is_some() {
                HintResult::Hint
            } else {
                HintResult::Clear
            },
            changes: Some(changes),
            edit: edit.map(SlotEdit::from),
            program: Some(to_arrays(solution)),
            program_text: Some(solution.to_string()),
            link: described.link(solution),
            ..Self::default()
        }
    }
}

/// Ask for a hint
///
/// Looks for the solution that is the fewest changed slots from the player's program, and names the first
/// slot to change. Unless time runs out, making that edit lowers `changes`.
#[utoipa::path(impl_for = HintRequest, post, path = "/robozzle/hint", operation_id = "robozzleHint",
    request_body(content = HintRequest, example = json!({"level_id": 3, "program_text": "_F___1"})),
    responses((status = OK, body = HintReply)))]
pub(in crate::ops) fn hint(
    request: HintRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<HintReply>> {
    let HintRequest {
        level,
        puzzle,
        level_id,
        link,
        program,
        program_text,
        time_ms,
    } = request;
    let (described, program) = TaskFields {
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
        find_hint(&described, &program.unwrap_or_default(), budget)
    }))
}

fn find_hint(described: &Described, program: &Program, budget: Budget<'_>) -> Answer<HintReply> {
    let level = &described.level;
    let hint = robozzle::hint(level, program, budget);
    Ok(match hint.map_err(|error| refusal("program", &error))? {
        Hint::Clear => HintReply::solved(described, program, 0, None),
        Hint::Change {
            solution,
            changes,
            edit,
        } => HintReply::solved(described, &solution, changes, Some(edit)),
        Hint::Unsolvable => HintReply {
            result: HintResult::Unsolvable,
            obstacle: Obstacle::of(level),
            ..HintReply::default()
        },
        Hint::Unknown => HintReply::default(),
    })
}
