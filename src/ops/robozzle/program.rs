//! The two forms of a program.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::ops::lenient::{Int, List, Tuple};
use crate::ops::{ApiError, Code};
use crate::robozzle::{Action, Color, Function, Instruction, Level, Program, ProgramError};

/// A command and a condition.
type Slot = Tuple<Int<-1, 10>, 2>;

/// A list of slots, described without a `type`: the Dart generator writes code that does not compile for arrays
/// three deep.
pub(crate) struct FunctionSchema;

impl PartialSchema for FunctionSchema {
    fn schema() -> RefOr<Schema> {
        let slots = ObjectBuilder::new().schema_type(SchemaType::AnyValue);
        slots
            .description(Some(
                "One function: an array of `[command, condition]`, each two integers.",
            ))
            .into()
    }
}

impl ToSchema for FunctionSchema {}

/// Far more than a program holds, so that `Program` is what refuses an ordinary excess, by function and slot.
const READ_AT_MOST: usize = 100;

/// Either field reads either form, so that one sent in the wrong field can be told which is its own.
pub(crate) enum ProgramForm {
    Arrays(List<List<Slot, READ_AT_MOST>, READ_AT_MOST>),
    Text(String),
}

impl<'de> Deserialize<'de> for ProgramForm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherForm)
    }
}

struct EitherForm;

impl<'de> Visitor<'de> for EitherForm {
    type Value = ProgramForm;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("arrays in program, or a string in program_text")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<ProgramForm, E> {
        Ok(ProgramForm::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, functions: A) -> Result<ProgramForm, A::Error> {
        List::deserialize(SeqAccessDeserializer::new(functions)).map(ProgramForm::Arrays)
    }
}

/// The program from whichever field holds it, checked against `level`.
pub(crate) fn read_program(
    level: &Level,
    program: Option<ProgramForm>,
    program_text: Option<ProgramForm>,
    linked: Option<Program>,
) -> Result<Option<Program>, ApiError> {
    let misplaced = |field, message| Err(ApiError::at(field, Code::InvalidValue, message));
    let (field, program) = match (program, program_text) {
        (None, None) => match linked {
            Some(program) => ("link", Ok(program)),
            None => return Ok(None),
        },
        _ if linked.is_some() => {
            let message = "the link holds a program, and so does another field; send one";
            return Err(ApiError::at("link", Code::ConflictingFields, message));
        }
        (Some(_), Some(_)) => return Err(ApiError::conflict("program_text", "program")),
        (Some(ProgramForm::Text(_)), None) => {
            return misplaced("program", "a program as text goes in program_text");
        }
        (None, Some(ProgramForm::Arrays(_))) => {
            return misplaced("program_text", "a program as arrays goes in program");
        }
        (None, Some(ProgramForm::Text(text))) => ("program_text", text.parse()),
        (Some(ProgramForm::Arrays(List(functions))), None) => {
            let read = functions
                .into_iter()
                .enumerate()
                .map(|(index, List(slots))| read_function(index, slots));
            (
                "program",
                Program::new(read.collect::<Result<Vec<_>, _>>()?),
            )
        }
    };
    let admitted = program.and_then(|program| level.admits(&program).map(|()| program));
    admitted.map(Some).map_err(|error| refusal(field, &error))
}

fn read_function(function: usize, slots: Vec<Slot>) -> Result<Vec<Option<Instruction>>, ApiError> {
    let read = |(slot, Tuple(numbers)): (usize, Slot)| {
        let [command, condition] = numbers.map(|number| usize::try_from(number.get::<i32>()).ok());
        let condition = condition
            .map(|number| Color::ALL.get(number).copied().ok_or(number))
            .transpose();
        let condition = condition.map_err(|number| {
            let place = format!("F{} slot {}", function + 1, slot + 1);
            let message = format!(
                "{place}: {number} is not a condition; use -1 for none, or a colour from 0 to 2"
            );
            ApiError::at(
                format!("program[{function}][{slot}]"),
                Code::InvalidProgram,
                message,
            )
        })?;
        Ok(command
            .and_then(Action::from_number)
            .map(|action| Instruction { action, condition }))
    };
    slots.into_iter().enumerate().map(read).collect()
}

pub(super) fn refusal(field: &str, error: &ProgramError) -> ApiError {
    let (code, place) = match *error {
        ProgramError::Overfull { function, slot, .. } => {
            (Code::TooManySlots, Some((function, slot)))
        }
        ProgramError::Paint { function, slot, .. } => {
            (Code::PaintNotAllowed, Some((function, slot)))
        }
        ProgramError::TooManyFunctions | ProgramError::TooManySlots(_) => {
            (Code::LimitExceeded, None)
        }
        _ => (Code::InvalidProgram, None),
    };
    match place.filter(|_| field == "program") {
        Some((function, slot)) => ApiError::at(
            format!("program[{}][{slot}]", function.index()),
            code,
            error,
        ),
        None => ApiError::at(field, code, error),
    }
}

pub(super) fn to_numbers(slot: Option<Instruction>) -> [i32; 2] {
    slot.map_or([-1, -1], |held| {
        [
            held.action.number() as i32,
            held.condition.map_or(-1, |color| color as i32),
        ]
    })
}

pub(super) fn to_arrays(program: &Program) -> Vec<Vec<[i32; 2]>> {
    let numbers = |function| {
        program
            .slots(function)
            .iter()
            .copied()
            .map(to_numbers)
            .collect()
    };
    Function::ALL.into_iter().map(numbers).collect()
}
