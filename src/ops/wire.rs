//! The pieces of requests and replies that several games share.

use std::time::Duration;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::lenient::Int;
use super::{ApiError, Code, Context, MAX_TIME_MS, RAISED_MAX_TIME_MS};
use crate::{MAX_SEED, Point};

pub(super) type Seed = Int<0, { MAX_SEED as i64 }>;

/// The length of a search. Its upper limit depends on the host, so [`search_time`] checks that.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub(super) struct TimeMs(Int<1, { i64::MAX }>);

/// The OpenAPI document describes any server, so that a generated client works with a raised limit too.
impl PartialSchema for TimeMs {
    fn schema() -> RefOr<Schema> {
        Int::<1, { RAISED_MAX_TIME_MS as i64 }>::schema()
    }
}

impl ToSchema for TimeMs {}

/// A value that may come under either of two keys. Serde's aliases would count a `null` as one of them.
pub(super) fn either<T>(
    (key, value): (&str, Option<T>),
    (alias, aliased): (&str, Option<T>),
) -> Result<Option<T>, ApiError> {
    if value.is_some() && aliased.is_some() {
        Err(ApiError::conflict(alias, key))
    } else {
        Ok(value.or(aliased))
    }
}

/// The seed that was sent, or a fresh one.
pub(super) fn seed_or_random(seed: Option<Seed>, context: &dyn Context) -> u64 {
    seed.map_or_else(|| context.random() & MAX_SEED, Seed::get)
}

/// How long a search may take, if the host allows that long.
pub(super) fn search_time(time_ms: TimeMs, context: &dyn Context) -> Result<Duration, ApiError> {
    let millis = time_ms.0.get();
    let (time, max) = (Duration::from_millis(millis), context.max_search_time());
    if time <= max {
        return Ok(time);
    }
    // Clients rely on the first code above the default limit. Below it, the value is only more than this server allows.
    let code = if millis > MAX_TIME_MS {
        Code::InvalidValue
    } else {
        Code::LimitExceeded
    };
    let message = format!("time_ms may be at most {} here", max.as_millis());
    Err(ApiError::at("time_ms", code, message))
}

pub(super) fn pair(point: Point) -> [i32; 2] {
    [point.row, point.col]
}

/// A movement in the two forms of the tapsi service.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
pub(crate) struct Play {
    /// From and to as indexes, such as `44-26`. Empty when nothing moved.
    #[schema(value_type = String)]
    play: PlayText,
    /// From and to as rows and columns, such as `( 5,4 ) -> ( 3,2 )`. Empty when nothing moved.
    #[schema(value_type = String)]
    play2d: PlayText,
}

impl Play {
    /// A movement on a board `width` squares wide.
    pub fn on_grid(from: Point, to: Point, width: usize) -> Self {
        let indexed = |point: Point| (point.row * width as i32 + point.col, point);
        Self::between(indexed(from), indexed(to))
    }

    /// A movement between two places, each given as an index and a position.
    pub fn between((from_index, from): (i32, Point), (to_index, to): (i32, Point)) -> Self {
        Self {
            play: join([("", from_index), ("-", to_index)], ""),
            play2d: join(
                [
                    ("( ", from.row),
                    (",", from.col),
                    (" ) -> ( ", to.row),
                    (",", to.col),
                ],
                " )",
            ),
        }
    }
}

/// Room for four coordinates of any board, with no allocation.
type PlayText = ArrayString<36>;

/// Several times faster than `format!`, which matters to `/move`.
fn join<const N: usize>(parts: [(&str, i32); N], end: &str) -> PlayText {
    let mut text = PlayText::new();
    for (before, number) in parts {
        text.push_str(before);
        text.push_str(itoa::Buffer::new().format(number));
    }
    text.push_str(end);
    text
}

/// How a reply that may hold nothing to play ends.
#[derive(Default, Serialize, ToSchema)]
pub(super) struct Remark {
    /// Empty, unless there was nothing to do or to read.
    error: String,
    /// Present when `error` is not empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    code: Option<Code>,
}

impl Remark {
    pub fn error(code: Code, message: impl ToString) -> Self {
        Self {
            error: message.to_string(),
            code: Some(code),
        }
    }
}

/// The `error` of a reply that is always a success.
#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Success {
    /// Always empty.
    error: &'static str,
}

/// Something odd about a request that was answered all the same.
#[derive(Serialize, ToSchema)]
pub(super) struct Warning {
    pub code: Code,
    /// The same in words.
    pub message: String,
}
