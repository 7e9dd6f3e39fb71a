//! `POST /robozzle/generate`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::level::{Described, TileLevel};
use super::program::{FunctionSchema, to_arrays};
use super::solve::time_for;
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::{Int, Keyword};
use crate::ops::wire::{Play, Seed, Success, Warning, seed_or_random};
use crate::ops::{ApiError, Code, Context, Cost};
use crate::robozzle::{self, Concept, Generated, MAX_DIFFICULTY, generating_work};

const DEFAULT_DIFFICULTY: u8 = 2;

type Difficulty = Int<1, { MAX_DIFFICULTY as i64 }>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct GenerateRequest {
    /// One seed gives one level within a release. The server picks one if it is left out.
    #[schema(inline)]
    seed: Option<Seed>,
    /// The default is 2.
    #[schema(inline)]
    difficulty: Option<Difficulty>,
    /// What every solution must use.
    #[schema(value_type = Option<Vec<Concept>>)]
    concepts: Option<Vec<Keyword<Concept>>>,
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct GenerateReply {
    level: TileLevel,
    /// A solution, which fills every slot.
    #[schema(value_type = Vec<FunctionSchema>, inline)]
    program: Vec<Vec<[i32; 2]>>,
    program_text: String,
    length: usize,
    /// Whether it is proved that no solution is shorter. A level is kept only if it is.
    shortest: bool,
    /// As from `/robozzle/rate`.
    difficulty: f64,
    /// As from `/robozzle/rate`.
    needs: Vec<Concept>,
    /// The level and the solution, as from `/robozzle/run`.
    #[schema(value_type = String)]
    link: Option<String>,
    seed: u64,
    /// Present if the level lacks a concept that was asked for, or its difficulty is over 0.75 from the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    warning: Option<Warning>,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

/// Make a level
///
/// Returns a new level and its solution. Up to difficulty 3, it usually takes well under a second.
#[utoipa::path(impl_for = GenerateRequest, post, path = "/robozzle/generate", operation_id = "robozzleGenerate",
    request_body(content = GenerateRequest, example = json!({"seed": 1, "difficulty": 2, "concepts": ["conditions"]})),
    responses((status = OK, body = GenerateReply)))]
pub(in crate::ops) fn generate(
    request: GenerateRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<GenerateReply>> {
    let seed = seed_or_random(request.seed, context);
    let difficulty = request
        .difficulty
        .map_or(DEFAULT_DIFFICULTY, Difficulty::get);
    let concepts: Vec<Concept> = request
        .concepts
        .into_iter()
        .flatten()
        .map(|Keyword(concept)| concept)
        .collect();
    let cost = Cost::Fixed(time_for(generating_work(difficulty)));
    Ok(PreparedJson::job(cost, move |budget| {
        let made = robozzle::generate(difficulty, &concepts, seed, budget).ok_or_else(|| {
            ApiError::at(
                "seed",
                Code::NoPuzzle,
                "the search was stopped before it found a level",
            )
        })?;
        Ok(GenerateReply {
            warning: warning(&made, difficulty, &concepts),
            program: to_arrays(&made.program),
            program_text: made.program.to_string(),
            length: made.program.length(),
            shortest: true,
            difficulty: made.difficulty,
            needs: made.needs,
            link: made.level.link(&made.program),
            level: Described::untitled(made.level).into(),
            seed,
            play: Play::default(),
            success: Success::default(),
        })
    }))
}

fn warning(made: &Generated, difficulty: u8, concepts: &[Concept]) -> Option<Warning> {
    if made.is_as_asked {
        None
    } else if concepts.iter().all(|concept| made.needs.contains(concept)) {
        Some(Warning {
            code: Code::OtherDifficulty,
            message: format!(
                "no such level of difficulty {difficulty} was found, so this is the nearest"
            ),
        })
    } else {
        Some(Warning {
            code: Code::OtherConcepts,
            message: "no level that needs all those concepts was found, so this is the nearest"
                .to_owned(),
        })
    }
}
