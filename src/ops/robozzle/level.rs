//! The forms of a level, and `GET /robozzle/levels`.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::ops::lenient::{Int, Lines, List, Tuple};
use crate::ops::wire::Success;
use crate::ops::{ApiError, Code};
use crate::robozzle::{
    Color, FUNCTIONS, Level, LevelError, Limit, MAX_LIMIT, MAX_SIDE, MAX_SLOTS, Program, Puzzle,
    Robot, Setup, Tile, campaign, from_board,
};
use crate::{Heading, Point};

const DEFAULT_TIMEOUT: u32 = 1000;

pub(crate) type LevelId = Int<0, 1_000_000>;
type TileCode = Int<-1, 5>;
type ColorCode = Int<0, 2>;
type Coordinate = Int<0, { MAX_SIDE as i64 - 1 }>;
type Start = Tuple<Coordinate, 3>;
type Slots = Int<0, { MAX_SLOTS as i64 }>;
type Timeout = Int<1, { MAX_LIMIT as i64 }>;
type Direction = Int<0, 3>;
type PaintBits = Int<0, 7>;

/// A checked level, and the words that came with it.
pub(crate) struct Described {
    pub level: Level,
    pub title: Option<String>,
    pub about: Option<String>,
}

impl Described {
    pub fn untitled(level: Level) -> Self {
        Self {
            level,
            title: None,
            about: None,
        }
    }

    /// [`Level::link`], followed by the words.
    pub fn link(&self, program: &Program) -> Option<String> {
        let words = [("title", &self.title), ("about", &self.about)];
        let given = words.into_iter().filter_map(|(key, words)| {
            Some((key, words.as_ref().filter(|words| !words.is_empty())?))
        });
        let mut query = form_urlencoded::Serializer::for_suffix(self.level.link(program)?, 0);
        Some(query.extend_pairs(given).finish())
    }

    /// A title or an `about` that is not text is passed over, as it has no bearing on a run.
    fn new(level: Level, title: Option<Value>, about: Option<Value>) -> Self {
        let text = |value: Option<Value>| Some(value?.as_str()?.to_owned());
        Self {
            level,
            title: text(title),
            about: text(about),
        }
    }
}

/// A level in tile form. The `id`, `order` and `lesson` of a campaign level are ignored.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelInput {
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
    /// How many moves, turns and paints a run may make. With this, `timeout` is ignored.
    #[schema(inline)]
    max_steps: Option<Timeout>,
    /// It comes back in the reply's `level`.
    #[schema(value_type = Option<String>)]
    title: Option<Value>,
    /// It comes back in the reply's `level`.
    #[schema(value_type = Option<String>)]
    about: Option<Value>,
    #[serde(rename = "id")]
    #[schema(value_type = Option<u32>)]
    _id: Option<IgnoredAny>,
    #[serde(rename = "order")]
    #[schema(value_type = Option<u32>)]
    _order: Option<IgnoredAny>,
    #[serde(rename = "lesson")]
    #[schema(value_type = Option<String>)]
    _lesson: Option<IgnoredAny>,
}

impl LevelInput {
    pub fn check(self) -> Result<Described, ApiError> {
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
            limit: match self.max_steps {
                Some(steps) => Limit::Steps(steps.get()),
                None => Limit::Slots(self.timeout.map_or(DEFAULT_TIMEOUT, Timeout::get)),
            },
        };
        let level = Level::new(setup).map_err(|error| match error {
            LevelError::StartOffTiles(_) => refusal("level.point", &error),
            _ => refusal("level.board", &error),
        })?;
        Ok(Described::new(level, self.title, self.about))
    }
}

/// A robozzle.com puzzle as the site sends it. Numbers may be strings, and unknown keys are ignored. A run
/// ends after 1,000 steps. The site's other form is read too: `board`, `robotRow`, `robotCol`, `robotDir`,
/// `subs` and `allowedCommands`.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct SitePuzzle {
    /// Rows of `R`, `G` and `B`.
    #[schema(value_type = Vec<String>, required)]
    colors: Option<Lines>,
    /// Rows of `#` (hole), `.` (tile) and `*` (star).
    #[schema(value_type = Vec<String>, required)]
    items: Option<Lines>,
    #[serde(rename = "board")]
    #[schema(ignore, value_type = Option<String>)]
    board: Option<Value>,
    #[serde(alias = "robotRow")]
    #[schema(inline)]
    robot_row: Coordinate,
    #[serde(alias = "robotCol")]
    #[schema(inline)]
    robot_col: Coordinate,
    /// 0 right, 1 down, 2 left, 3 up.
    #[serde(alias = "robotDir")]
    #[schema(inline)]
    robot_dir: Direction,
    /// The slots of each function, F1 first.
    #[serde(alias = "subs")]
    #[schema(value_type = Vec<Slots>, inline)]
    sub_lengths: List<Slots, FUNCTIONS>,
    /// The paints allowed, as bits: 1 red, 2 green, 4 blue. The default is none.
    #[serde(alias = "allowedCommands")]
    #[schema(inline)]
    allowed_commands: Option<PaintBits>,
    /// It comes back in the reply's `level`.
    #[serde(alias = "title")]
    #[schema(value_type = Option<String>)]
    title: Option<Value>,
    /// It comes back in the reply's `level`.
    #[serde(alias = "about")]
    #[schema(value_type = Option<String>)]
    about: Option<Value>,
}

impl SitePuzzle {
    pub fn check(self) -> Result<Described, ApiError> {
        let rest = Puzzle {
            colors: &[],
            items: &[],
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
        let missing = |field| ApiError::missing(field, format!("{field} is required"));
        let level = match (&self.colors, &self.items, &self.board) {
            (Some(colors), Some(items), _) => from_layers(colors, items, &rest)?,
            (None, None, Some(Value::String(board))) => {
                from_board(board, &rest).map_err(|error| match error {
                    LevelError::StartOffTiles(_) => refusal("puzzle.robotRow", &error),
                    _ => refusal("puzzle.board", &error),
                })?
            }
            (None, None, Some(_)) => {
                let message =
                    "a puzzle's board is one string of 192 characters; rows of numbers go in level";
                return Err(ApiError::at("puzzle.board", Code::InvalidValue, message));
            }
            (None, ..) => return Err(missing("puzzle.Colors")),
            (_, None, _) => return Err(missing("puzzle.Items")),
        };
        Ok(Described::new(level, self.title, self.about))
    }
}

fn from_layers(colors: &Lines, items: &Lines, rest: &Puzzle<'_>) -> Result<Level, ApiError> {
    let [colors, items] = [colors, items].map(|rows| {
        rows.0
            .split_whitespace()
            .take(MAX_SIDE + 1)
            .collect::<Vec<_>>()
    });
    let puzzle = Puzzle {
        colors: &colors,
        items: &items,
        ..*rest
    };
    puzzle.level().map_err(|error| match error {
        LevelError::StartOffTiles(_) => refusal("puzzle.RobotRow", &error),
        LevelError::ColorLetter { .. } | LevelError::LayersDiffer => {
            refusal("puzzle.Colors", &error)
        }
        _ => refusal("puzzle.Items", &error),
    })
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

pub(super) fn campaign_level(id: LevelId) -> Result<Described, ApiError> {
    let Some(stage) = campaign().get(id.get::<usize>()) else {
        let message = format!("the campaign has levels 0 to {}", campaign().len() - 1);
        return Err(ApiError::at("level_id", Code::UnknownLevel, message));
    };
    Ok(Described::new(
        stage.level.clone(),
        Some(stage.title.into()),
        None,
    ))
}

/// A level in tile form, which can be sent back as `level` and gives the same results.
#[derive(Serialize, ToSchema)]
pub(crate) struct TileLevel {
    #[serde(flatten)]
    tiles: Tiles,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    about: Option<String>,
}

impl From<Described> for TileLevel {
    fn from(
        Described {
            level,
            title,
            about,
        }: Described,
    ) -> Self {
        Self {
            tiles: (&level).into(),
            title,
            about,
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Tiles {
    /// Rows of tiles: -1 is a hole; 0, 1 and 2 are red, green and blue; 3, 4 and 5 are those with a star.
    board: Vec<Vec<i8>>,
    /// The robot's row, column and heading: 0 up, 1 right, 2 down, 3 left.
    point: [i32; 3],
    /// The slots of each of the five functions.
    #[serde(rename = "fn")]
    slots: Vec<usize>,
    /// The colours that a program may paint.
    paint: Vec<i8>,
    /// How many slots a run may reach. With `max_steps` it is ignored, and shows the highest value.
    timeout: u32,
    /// Present if a run is limited by its moves, turns and paints, as a robozzle.com puzzle's is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    max_steps: Option<u32>,
}

impl From<&Level> for Tiles {
    fn from(level: &Level) -> Self {
        let Robot { point, heading } = level.start();
        let (timeout, max_steps) = match level.limit() {
            Limit::Slots(slots) => (slots, None),
            Limit::Steps(steps) => (MAX_LIMIT, Some(steps)),
        };
        Self {
            board: level.rows().map(tile_codes).collect(),
            point: [point.row, point.col, heading as i32],
            slots: level.slots().to_vec(),
            paint: level.paints().iter().map(|&color| color as i8).collect(),
            timeout,
            max_steps,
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
    /// Its place when the levels are taught, from 0 for the plainest.
    order: usize,
    /// Its one new idea, for a child.
    lesson: &'static str,
    #[serde(flatten)]
    level: Tiles,
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct Campaign {
    levels: Vec<CampaignLevel>,
    #[serde(flatten)]
    success: Success,
}

/// List the campaign
///
/// The built-in levels, by `id`. Sort them by `order` to teach them.
#[utoipa::path(impl_for = Campaign, get, path = "/robozzle/levels", operation_id = "robozzleLevels",
    responses((status = OK, body = Campaign)))]
pub(in crate::ops) fn levels() -> Campaign {
    let stages = campaign().iter().enumerate();
    let levels = stages.map(|(id, stage)| CampaignLevel {
        id,
        title: stage.title,
        order: stage.order,
        lesson: stage.lesson,
        level: (&stage.level).into(),
    });
    Campaign {
        levels: levels.collect(),
        success: Success::default(),
    }
}
