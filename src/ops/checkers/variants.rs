//! `GET /checkers/variants`, and a variant's name on the wire.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::draughts::{self, Knowledge, Notation};
use crate::ops::wire::Success;
use crate::ops::{ApiError, Code, Context, Query};

/// A variant, written as its id.
#[derive(Clone, Copy)]
pub(crate) struct Variant(pub draughts::Variant);

impl Variant {
    pub fn or_english(variant: Option<Self>) -> draughts::Variant {
        variant.map_or(draughts::Variant::English, |Self(variant)| variant)
    }

    pub(super) fn in_query(query: Query<'_>) -> Result<Option<Self>, ApiError> {
        let variant = query
            .parameter("variant")?
            .map(|name| name.parse().map(Self));
        variant
            .transpose()
            .map_err(|error| ApiError::at("variant", Code::InvalidValue, error))
    }
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.id())
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrNumber)
    }
}

struct NameOrNumber;

impl Visitor<'_> for NameOrNumber {
    type Value = Variant;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant's name, such as international, or its GameType number")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Variant, E> {
        name.parse().map(Variant).map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Variant, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Variant, E> {
        self.visit_str(&number.to_string())
    }
}

impl PartialSchema for Variant {
    fn schema() -> RefOr<Schema> {
        let description = "A kind of draughts; the default is `english`. Other common names, and `GameType` numbers, are also read.";
        ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some(description))
            .enum_values(Some(
                draughts::Variant::ALL.iter().map(|variant| variant.id()),
            ))
            .into()
    }
}

impl ToSchema for Variant {}

/// How a variant writes its squares. Both ways are read in every variant.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SquareNotation {
    Numbers,
    Names,
}

/// A square that is played on, with White at the bottom.
#[derive(Serialize, ToSchema)]
struct VariantSquare {
    number: u8,
    name: String,
    row: i32,
    col: i32,
}

#[derive(Serialize, ToSchema)]
struct VariantDescription {
    id: Variant,
    /// What a player calls it.
    name: &'static str,
    /// Its number in PDN.
    game_type: u8,
    /// Cells along one side of the board.
    size: usize,
    /// The start of a game.
    fen: String,
    notation: SquareNotation,
    /// Its rules in a few sentences, for a player.
    rules: &'static str,
    /// With up to this many pieces on the board, endgame tables give every result. It is 0 if there are no tables.
    exact_pieces: u32,
    squares: Vec<VariantSquare>,
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct VariantsReply {
    variants: Vec<VariantDescription>,
    #[serde(flatten)]
    success: Success,
}

/// List the variants
///
/// Gives all that a front end needs to offer each kind of draughts and to draw its board.
#[utoipa::path(impl_for = VariantsReply, get, path = "/checkers/variants", operation_id = "checkersVariants",
    responses((status = OK, body = VariantsReply)))]
pub(in crate::ops) fn variants(context: &dyn Context) -> VariantsReply {
    let knowledge = context.knowledge();
    let variants = draughts::Variant::ALL
        .iter()
        .map(|&variant| describe(variant, &knowledge))
        .collect();
    VariantsReply {
        variants,
        success: Success::default(),
    }
}

fn describe(variant: draughts::Variant, knowledge: &Knowledge) -> VariantDescription {
    let squares = variant.squares().map(|square| VariantSquare {
        number: square.number(),
        name: square.name().to_string(),
        row: square.point().row,
        col: square.point().col,
    });
    VariantDescription {
        id: Variant(variant),
        name: variant.name(),
        game_type: variant.game_type(),
        size: variant.size(),
        fen: variant.opening().to_string(),
        notation: match variant.notation() {
            Notation::Numbers => SquareNotation::Numbers,
            Notation::Names => SquareNotation::Names,
        },
        rules: variant.summary(),
        exact_pieces: knowledge.exact_pieces(variant),
        squares: squares.collect(),
    }
}
