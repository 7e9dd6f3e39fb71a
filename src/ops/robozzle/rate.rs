//! `POST /robozzle/rate`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::level::{LevelId, LevelInput, SitePuzzle};
use super::solve::{SolveResult, time_for, work_in};
use super::task::TaskFields;
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::Object;
use crate::ops::wire::{Play, Success, TimeMs, search_time};
use crate::ops::{Context, Cost};
use crate::robozzle::{self, Concept, RATING_WORK, Rating, Solution};

/// The level is given as for `/robozzle/run`. A program in `link` is ignored.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct RateRequest {
    #[schema(value_type = Option<LevelInput>, nullable = false)]
    level: Option<Object<LevelInput>>,
    #[schema(value_type = Option<SitePuzzle>, nullable = false)]
    puzzle: Option<Object<SitePuzzle>>,
    #[schema(inline)]
    level_id: Option<LevelId>,
    link: Option<String>,
    /// The most time to take. The default is a fixed amount of work, of about a second, so that the reply repeats.
    #[schema(inline)]
    time_ms: Option<TimeMs>,
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct RateReply {
    /// From 1 to 5, on the scale of robozzle.com's votes.
    difficulty: f64,
    /// As from `/robozzle/solve`.
    result: SolveResult,
    /// That of the shortest solution found.
    #[schema(required)]
    length: Option<usize>,
    /// Whether it is proved that no solution is shorter.
    shortest: bool,
    /// The concepts that every solution is proved to use.
    needs: Vec<Concept>,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

impl From<Rating> for RateReply {
    fn from(rating: Rating) -> Self {
        let (result, length, shortest) = match rating.solution {
            Solution::Solved {
                program, shortest, ..
            } => (SolveResult::Solved, Some(program.length()), shortest),
            Solution::Unsolvable => (SolveResult::Unsolvable, None, false),
            Solution::Unknown => (SolveResult::Unknown, None, false),
        };
        Self {
            difficulty: rating.difficulty,
            result,
            length,
            shortest,
            needs: rating.needs,
            play: Play::default(),
            success: Success::default(),
        }
    }
}

/// Rate a level
///
/// Estimates how hard people would find it, and lists the concepts that it is proved to need.
#[utoipa::path(impl_for = RateRequest, post, path = "/robozzle/rate", operation_id = "robozzleRate",
    request_body(content = RateRequest, example = json!({"level_id": 3})),
    responses((status = OK, body = RateReply)))]
pub(in crate::ops) fn rate(
    request: RateRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<RateReply>> {
    let RateRequest {
        level,
        puzzle,
        level_id,
        link,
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
    let (cost, work) = match time_ms {
        Some(time_ms) => {
            let time = search_time(time_ms, context)?;
            (Cost::Timed(time), work_in(time))
        }
        None => {
            let work = RATING_WORK.min(work_in(context.max_search_time()));
            (Cost::Fixed(time_for(work)), work)
        }
    };
    Ok(PreparedJson::job(cost, move |budget| {
        Ok(robozzle::rate(&described.level, budget.at_most(work)).into())
    }))
}
