//! The three forms of a level, and `GET /robozzle/levels`.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ops::lenient::{Int, Lines, List, Object, Tuple};
use crate::ops::wire::Success;
use crate::ops::{ApiError, Code};
use crate::robozzle::{
    Color, FUNCTIONS, Level, LevelError, Limit, MAX_LIMIT, MAX_SIDE, MAX_SLOTS, Puzzle, Robot,
    Setup, Tile, campaign,
};
use crate::{Heading, Point};

const DEFAULT_TIMEOUT: u32 = 1000;

pub(super) type LevelId = Int<0, 1_000_000>;
type TileCode = Int<-1, 5>;
type ColorCode = Int<0, 2>;
type Coordinate = Int<0, { MAX_SIDE as i64 - 1 }>;
type Start = Tuple<Coordinate, 3>;
type Slots = Int<0, { MAX_SLOTS as i64 }>;
type Timeout = Int<1, { MAX_LIMIT as i64 }>;
type Direction = Int<0, 3>;
type PaintBits = Int<0, 7>;

/// A level in tile form. The `id` and `title` of a campaign level are ignored.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelInput {
    /// Rows of tiles: -1 is a hole; 0, 1 and 2 are red, green and blue; 3, 4 and 5 are those with a star.
    #[schema(value_type = Vec<Vec<TileCode>>, inline)]
    board: List<List<TileCode, MAX_SIDE>, MAX_SIDE>,
    /// The robot's row, column and heading: 0 up, 1 right, 2 down, 3 left.
    #[schema(inline)]
    point: Start,
    /// The slots of each function, F1 first.
    #[serde(rename = "fn")]
    #[schema(value_type = Vec<Slots>, inline)]
    slots: List<Slots, FUNCTIONS>,
    /// The colours that a program may paint. The default is all three.
    #[schema(inline)]
    paint: Option<Vec<ColorCode>>,
    /// How many slots a run may reach, whether they act or not. The default is 1,000.
    #[schema(inline)]
    timeout: Option<Timeout>,
    #[serde(rename = "id")]
    #[schema(value_type = Option<u32>)]
    _id: Option<IgnoredAny>,
    #[serde(rename = "title")]
    #[schema(value_type = Option<String>)]
    _title: Option<IgnoredAny>,
}

impl LevelInput {
    fn check(self) -> Result<Level, ApiError> {
        let Tuple([row, col, rotate]) = self.point;
        let Some(&heading) = Heading::ALL.get(rotate.get::<usize>()) else {
            let message = "the heading in point is 0 (up), 1 (right), 2 (down) or 3 (left)";
            return Err(ApiError::at("level.point[2]", Code::InvalidValue, message));
        };
        let tile = |code: TileCode| {
            let code = usize::try_from(code.get::<i32>()).ok()?;
            Some(Tile {
                color: Color::ALL[code % 3],
                star: code >= 3,
            })
        };
        let colors = |codes: Vec<ColorCode>| {
            codes
                .into_iter()
                .map(|code| Color::ALL[code.get::<usize>()])
                .collect()
        };
        let setup = Setup {
            rows: self
                .board
                .0
                .into_iter()
                .map(|List(row)| row.into_iter().map(tile).collect())
                .collect(),
            start: Robot {
                point: Point::new(row.get(), col.get()),
                heading,
            },
            slots: self.slots.0.into_iter().map(Slots::get).collect(),
            paints: self.paint.map_or_else(|| Color::ALL.to_vec(), colors),
            limit: Limit::Slots(self.timeout.map_or(DEFAULT_TIMEOUT, Timeout::get)),
        };
        Level::new(setup).map_err(|error| match error {
            LevelError::StartOffTiles(_) => refusal("level.point", &error),
            _ => refusal("level.board", &error),
        })
    }
}

/// A robozzle.com puzzle as the site sends it. Numbers may be strings, and unknown keys are ignored. A run
/// ends after 1,000 steps.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "PascalCase")]
pub(super) struct SitePuzzle {
    /// Rows of `R`, `G` and `B`.
    #[schema(value_type = Vec<String>)]
    colors: Lines,
    /// Rows of `#` (hole), `.` (tile) and `*` (star).
    #[schema(value_type = Vec<String>)]
    items: Lines,
    #[schema(inline)]
    robot_row: Coordinate,
    #[schema(inline)]
    robot_col: Coordinate,
    /// 0 right, 1 down, 2 left, 3 up.
    #[schema(inline)]
    robot_dir: Direction,
    /// The slots of each function, F1 first.
    #[schema(value_type = Vec<Slots>, inline)]
    sub_lengths: List<Slots, FUNCTIONS>,
    /// The paints allowed, as bits: 1 red, 2 green, 4 blue. The default is none.
    #[schema(inline)]
    allowed_commands: Option<PaintBits>,
}

impl SitePuzzle {
    fn check(self) -> Result<Level, ApiError> {
        let [colors, items] =
            [&self.colors, &self.items].map(|rows| rows.0.split_whitespace().take(MAX_SIDE + 1));
        let puzzle = Puzzle {
            colors: &colors.collect::<Vec<_>>(),
            items: &items.collect::<Vec<_>>(),
            start: Point::new(self.robot_row.get(), self.robot_col.get()),
            direction: self.robot_dir.get(),
            sub_lengths: &self
                .sub_lengths
                .0
                .into_iter()
                .map(Slots::get)
                .collect::<Vec<_>>(),
            allowed_commands: self.allowed_commands.map_or(0, PaintBits::get),
        };
        puzzle.level().map_err(|error| match error {
            LevelError::StartOffTiles(_) => refusal("puzzle.RobotRow", &error),
            LevelError::ColorLetter { .. } | LevelError::LayersDiffer => {
                refusal("puzzle.Colors", &error)
            }
            _ => refusal("puzzle.Items", &error),
        })
    }
}

fn refusal(field: &str, error: &LevelError) -> ApiError {
    ApiError::at(
        field,
        if *error == LevelError::TooLarge {
            Code::LimitExceeded
        } else {
            Code::InvalidLevel
        },
        error,
    )
}

/// The level from whichever one of the three fields holds it.
pub(super) fn read_level(
    level: Option<Object<LevelInput>>,
    puzzle: Option<Object<SitePuzzle>>,
    level_id: Option<LevelId>,
) -> Result<Level, ApiError> {
    match (level, puzzle, level_id) {
        (Some(Object(level)), None, None) => level.check(),
        (None, Some(Object(puzzle)), None) => puzzle.check(),
        (None, None, Some(id)) => campaign()
            .get(id.get::<usize>())
            .map(|stage| stage.level.clone())
            .ok_or_else(|| {
                let message = format!("the campaign has levels 0 to {}", campaign().len() - 1);
                ApiError::at("level_id", Code::UnknownLevel, message)
            }),
        (None, None, None) => Err(ApiError::missing(
            "level",
            "one of level, puzzle and level_id is required",
        )),
        (Some(_), Some(_), _) => Err(ApiError::conflict("puzzle", "level")),
        (level, _, Some(_)) => Err(ApiError::conflict(
            "level_id",
            if level.is_some() { "level" } else { "puzzle" },
        )),
    }
}

/// A level in tile form, which can be sent back as `level`.
#[derive(Serialize, ToSchema)]
pub(super) struct TileLevel {
    /// Rows of tiles: -1 is a hole; 0, 1 and 2 are red, green and blue; 3, 4 and 5 are those with a star.
    board: Vec<Vec<i8>>,
    /// The robot's row, column and heading: 0 up, 1 right, 2 down, 3 left.
    point: [i32; 3],
    /// The slots of each of the five functions.
    #[serde(rename = "fn")]
    slots: Vec<usize>,
    /// The colours that a program may paint.
    paint: Vec<i8>,
    /// How many slots a run may reach. A robozzle.com puzzle counts steps instead, and shows the highest value.
    timeout: u32,
}

impl From<&Level> for TileLevel {
    fn from(level: &Level) -> Self {
        let Robot { point, heading } = level.start();
        Self {
            board: level.rows().map(tile_codes).collect(),
            point: [point.row, point.col, heading as i32],
            slots: level.slots().to_vec(),
            paint: level.paints().iter().map(|&color| color as i8).collect(),
            timeout: match level.limit() {
                Limit::Slots(slots) => slots,
                Limit::Steps(_) => MAX_LIMIT,
            },
        }
    }
}

pub(super) fn tile_codes(row: &[Option<Tile>]) -> Vec<i8> {
    row.iter()
        .map(|tile| tile.map_or(-1, |tile| tile.color as i8 + 3 * i8::from(tile.star)))
        .collect()
}

#[derive(Serialize, ToSchema)]
struct CampaignLevel {
    /// To send as `level_id`.
    id: usize,
    title: &'static str,
    #[serde(flatten)]
    level: TileLevel,
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct Campaign {
    levels: Vec<CampaignLevel>,
    #[serde(flatten)]
    success: Success,
}

/// List the campaign
///
/// The built-in levels, easiest first.
#[utoipa::path(impl_for = Campaign, get, path = "/robozzle/levels", operation_id = "robozzleLevels",
    responses((status = OK, body = Campaign)))]
pub(in crate::ops) fn levels() -> Campaign {
    let stages = campaign().iter().enumerate();
    let levels = stages.map(|(id, stage)| CampaignLevel {
        id,
        title: stage.title,
        level: (&stage.level).into(),
    });
    Campaign {
        levels: levels.collect(),
        success: Success::default(),
    }
}
