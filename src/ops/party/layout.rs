//! Layouts as JSON, and `GET /party/layout`.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::ops::lenient::{Int, Keyword, List, Object, Tuple};
use crate::ops::wire::Success;
use crate::ops::{ApiError, Code};
use crate::party::{Colors, Kind, Layout, LayoutError, MAX_CELLS, Phase, Shape};

pub(crate) type CellNumber = Int<0, { MAX_CELLS as i64 - 1 }>;
type Count = Int<0, { MAX_CELLS as i64 }>;
type Position = Tuple<Int<0, 9999>, 2>;
type ColorList = List<Keyword<Kind>, MAX_CELLS>;

/// A board. Its first phase is a ring, and everyone starts on its first cell.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Layout)]
pub(crate) struct LayoutInput {
    /// Cells are numbered from 0 across these, in order. There may be 1,000 in all.
    #[schema(value_type = Vec<PhaseInput>)]
    phases: List<Object<PhaseInput>, MAX_CELLS>,
}

/// One path: a ring, or a line that leaves the first phase and joins it again.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Phase)]
struct PhaseInput {
    /// Shown on its cells. The default is its index.
    #[schema(max_length = 40)]
    name: Option<String>,
    /// Whether it is a ring, which needs 3 cells. Only the first ring is joined to anything.
    circular: Option<bool>,
    /// Whether it can also be walked backwards.
    two_way: Option<bool>,
    /// For a line: the cell of the first phase that it leaves from.
    #[schema(inline)]
    entry: Option<CellNumber>,
    /// For a line: the cell of the first phase that it comes out on.
    #[schema(inline)]
    exit: Option<CellNumber>,
    /// The row and column of each cell, in walking order. No two cells share one.
    #[schema(value_type = Vec<Position>, inline)]
    positions: List<Position, MAX_CELLS>,
    /// Counts to shuffle. A list is also read, as `color_order`. With neither, each cell gets a random colour.
    #[schema(value_type = Option<ColorCounts>, nullable = false)]
    colors: Option<ColorsForm>,
    /// A colour for each cell, in order.
    #[schema(value_type = Option<Vec<Kind>>)]
    color_order: Option<ColorList>,
}

/// They add up to the phase's cells, with or without those where a line enters.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ColorCounts {
    #[schema(inline)]
    green: Option<Count>,
    #[schema(inline)]
    red: Option<Count>,
    #[schema(inline)]
    yellow: Option<Count>,
    #[schema(inline)]
    white: Option<Count>,
}

struct ColorsForm(Colors);

impl<'de> Deserialize<'de> for ColorsForm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Colors::Random)).map(Self)
    }
}

impl<'de> Visitor<'de> for ColorsForm {
    type Value = Colors;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of counts, or a list of colours")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Colors, A::Error> {
        let ColorCounts {
            green,
            red,
            yellow,
            white,
        } = ColorCounts::deserialize(MapAccessDeserializer::new(map))?;
        Ok(Colors::Counts(
            [green, red, yellow, white].map(|count| count.map_or(0, Count::get)),
        ))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Colors, A::Error> {
        ColorList::deserialize(SeqAccessDeserializer::new(list)).map(listed)
    }
}

fn listed(List(kinds): ColorList) -> Colors {
    Colors::Listed(kinds.into_iter().map(|Keyword(kind)| kind).collect())
}

impl PhaseInput {
    fn check(self, index: usize) -> Result<Phase, ApiError> {
        let name = self.name.unwrap_or_else(|| index.to_string());
        let refuse = |reason: &str| {
            let message = format!(
                "phase {index} ({:?}): {reason}",
                crate::text::excerpt(&name)
            );
            Err(ApiError::at(
                format!("layout.phases[{index}]"),
                Code::InvalidLayout,
                message,
            ))
        };
        let shape = match (self.circular == Some(true), self.entry, self.exit) {
            (true, None, None) => Shape::Ring,
            (true, ..) => return refuse("a ring joins nothing, so it has no entry or exit"),
            (false, Some(entry), Some(exit)) => Shape::Line {
                entry: entry.get(),
                exit: exit.get(),
            },
            (false, ..) if index == 0 => {
                return refuse("the first phase must be a ring; set circular to true");
            }
            (false, ..) => return refuse("a line needs an entry and an exit"),
        };
        let colors = match (self.colors, self.color_order) {
            (Some(_), Some(_)) => return refuse("send colors or color_order, not both"),
            (Some(ColorsForm(colors)), None) => colors,
            (None, list) => list.map_or(Colors::Random, listed),
        };
        let positions = self
            .positions
            .0
            .into_iter()
            .map(|Tuple(position)| position.map(Int::get))
            .collect();
        Ok(Phase {
            name,
            shape,
            two_way: self.two_way == Some(true),
            positions,
            colors,
        })
    }
}

/// The layout that was sent, or the classic one.
pub(super) fn read_layout(layout: Option<Object<LayoutInput>>) -> Result<Layout, ApiError> {
    let Some(Object(LayoutInput {
        phases: List(phases),
    })) = layout
    else {
        return Ok(Layout::classic());
    };
    let phases = phases
        .into_iter()
        .enumerate()
        .map(|(index, Object(phase))| phase.check(index));
    Ok(Layout {
        phases: phases.collect::<Result<_, _>>()?,
    })
}

pub(super) fn refusal(error: LayoutError) -> ApiError {
    match error {
        LayoutError::NoPhases => ApiError::at("layout.phases", Code::InvalidLayout, error),
        LayoutError::TooManyCells(_) => ApiError::at("layout.phases", Code::LimitExceeded, error),
        LayoutError::Phase { index, .. } => ApiError::at(
            format!("layout.phases[{index}]"),
            Code::InvalidLayout,
            error,
        ),
    }
}

fn to_json(
    Phase {
        name,
        shape,
        two_way,
        positions,
        colors,
    }: &Phase,
) -> Value {
    let mut phase = json!({"name": name, "circular": *shape == Shape::Ring, "two_way": two_way, "positions": positions});
    if let Shape::Line { entry, exit } = shape {
        (phase["entry"], phase["exit"]) = (json!(entry), json!(exit));
    }
    match colors {
        Colors::Random => {}
        Colors::Counts([green, red, yellow, white]) => {
            phase["colors"] = json!({"green": green, "red": red, "yellow": yellow, "white": white});
        }
        Colors::Listed(kinds) => phase["color_order"] = json!(kinds),
    }
    phase
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct PartyLayoutReply {
    #[schema(value_type = LayoutInput)]
    layout: Value,
    #[serde(flatten)]
    success: Success,
}

/// Get the classic layout
///
/// The default board, as a template to change and send to `/party/new`.
#[utoipa::path(impl_for = PartyLayoutReply, get, path = "/party/layout", operation_id = "partyLayout",
    responses((status = OK, body = PartyLayoutReply)))]
pub(in crate::ops) fn classic() -> PartyLayoutReply {
    let phases: Vec<Value> = Layout::classic().phases.iter().map(to_json).collect();
    PartyLayoutReply {
        layout: json!({"phases": phases}),
        success: Success::default(),
    }
}
