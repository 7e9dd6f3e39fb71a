//! `POST /checkers/pdn/export`. It takes one game at a time, so that memory holds little more than
//! the request and the reply.

use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::MAX_GAMES;
use super::annotations::{self, PdnNote, PdnVariation, Unread};
use super::setup::{Moves, from_fen, replay};
use super::variants::Variant;
use crate::Budget;
use crate::draughts::JumpBudget;
use crate::draughts::pdn::{self, MAX_TAGS, Outcome, TagError};
use crate::ops::job::Answer;
use crate::ops::json::{self, parse, text};
use crate::ops::lenient::{List, TOO_MANY};
use crate::ops::operation::UploadReply;
use crate::ops::wire::{Success, Warning};
use crate::ops::{ApiError, Code, Context, Cost, Input, Job, MIB};

pub(in crate::ops) const MAX_EXPORT_BYTES: usize = 32 * MIB;
/// A reply lists this many, and counts the rest.
const MAX_WARNINGS: usize = 1000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PdnExportRequest<'a, const MAX: usize = MAX_GAMES> {
    #[serde(borrow)]
    #[schema(value_type = Vec<PdnExportGame>, max_items = 25000)]
    games: List<&'a RawValue, MAX>,
    #[schema(nullable = false)]
    variant: Option<Variant>,
    /// Ignored, so that the reply of an import can be sent back whole.
    #[serde(rename = "error")]
    _error: Option<String>,
}

/// A game as an import returns it. Unknown keys are ignored.
#[derive(Deserialize, ToSchema)]
struct PdnExportGame<'a> {
    /// Numbers are also read as values.
    #[schema(value_type = Option<indexmap::IndexMap<String, String>>)]
    tags: Option<Tags>,
    /// The default is what the tags name, or else the request's `variant`.
    #[schema(value_type = Option<String>)]
    variant: Option<Variant>,
    /// The starting position. The default is the `FEN` tag, or else the opening.
    fen: Option<String>,
    #[schema(value_type = Option<Vec<String>>, max_items = 2000)]
    moves: Option<Moves>,
    /// `1-0` (the side that moves first won), `0-1`, `1/2-1/2`, `0-0` or `*`. The default is the
    /// `Result` tag, or else `*`.
    result: Option<String>,
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<PdnVariation>>)]
    variations: Unread<'a>,
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<PdnNote>>)]
    notes: Unread<'a>,
    // The keys that people try for notes. They get a warning, where other unknown keys get none.
    #[schema(ignore, value_type = Option<String>)]
    comment: Option<IgnoredAny>,
    #[schema(ignore, value_type = Option<String>)]
    comments: Option<IgnoredAny>,
}

#[derive(Default)]
struct Tags(Vec<(String, String)>);

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Tags {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of tag names and their text")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            let text = match value.get().bytes().next() {
                Some(b'n') => continue,
                Some(b'-' | b'0'..=b'9') => Some(value.get().to_owned()),
                _ => serde_json::from_str(value.get()).ok(),
            };
            // This only bounds memory. The exact count is checked on writing.
            if self.0.len() == 2 * MAX_TAGS {
                return Err(A::Error::custom(format!(
                    "{TOO_MANY}; at most {MAX_TAGS} are allowed"
                )));
            }
            let not_text = || {
                A::Error::custom(format!(
                    "the value of {:?} must be text",
                    crate::text::excerpt(&name)
                ))
            };
            let text = text.ok_or_else(not_text)?;
            self.0.push((name, text));
        }
        Ok(self)
    }
}

#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct PdnExportReply {
    /// The file, as PDN 3.0.
    pdn: String,
    /// The notes and variations that do not fit their games, and were left out.
    warnings: Vec<Warning>,
    #[serde(flatten)]
    success: Success,
}

impl UploadReply for PdnExportReply {
    type Request = PdnExportRequest<'static>;
}

/// Write a PDN file
///
/// Checks every move of every game, and returns them as PDN 3.0, with their notes and variations.
#[utoipa::path(impl_for = PdnExportReply, post, path = "/checkers/pdn/export", operation_id = "checkersPdnExport",
    request_body(content = PdnExportRequest, example = json!({
        "games": [{"tags": {"Event": "Club night"}, "moves": ["11-15", "22-18"], "result": "*"}]
    })),
    responses((status = OK, body = PdnExportReply)))]
pub(in crate::ops) fn export(input: Input<'_>, context: &dyn Context) -> Answer<Job> {
    let Input { query, body } = input;
    let queried = Variant::in_query(query)?;
    let write_file = if context.limits_files() {
        write_file::<MAX_GAMES>
    } else {
        write_file::<{ usize::MAX }>
    };
    Ok(Job::new(Cost::File { bytes: body.len() }, move |budget| {
        Ok(json::write(&write_file(&body, queried, &budget)?))
    }))
}

/// Refuses a request with more than `MAX` games.
fn write_file<const MAX: usize>(
    body: &[u8],
    queried: Option<Variant>,
    budget: &Budget<'_>,
) -> Answer<PdnExportReply> {
    let text = text(body)?;
    let PdnExportRequest::<MAX> {
        games: List(games),
        variant,
        ..
    } = parse(&text)?;
    let mut jump_budget = JumpBudget::for_file(text.len());
    let mut file = String::with_capacity(text.len());
    let (mut warnings, mut unlisted) = (Vec::new(), 0);
    for (index, game) in games
        .iter()
        .enumerate()
        .take_while(|_| !budget.is_stopped())
    {
        let written = parse(game.get())
            .and_then(|game| export_game(&mut file, game, variant.or(queried), &mut jump_budget));
        for left_out in written.map_err(|error| error.within(&format!("games[{index}]")))? {
            if warnings.len() < MAX_WARNINGS {
                warnings.push(Warning {
                    code: Code::AnnotationLeftOut,
                    message: format!("games[{index}]: {left_out}"),
                });
            } else {
                unlisted += 1;
            }
        }
    }
    if unlisted > 0 {
        warnings.push(Warning {
            code: Code::MoreWarnings,
            message: format!("{unlisted} more were left out"),
        });
    }
    Ok(PdnExportReply {
        pdn: file,
        warnings,
        success: Success::default(),
    })
}

/// Appends `game` to `file`, and says what was left out.
fn export_game(
    file: &mut String,
    game: PdnExportGame<'_>,
    default_variant: Option<Variant>,
    jump_budget: &mut JumpBudget,
) -> Result<Vec<String>, ApiError> {
    let Tags(tags) = game.tags.unwrap_or_default();
    let tags: Vec<(&str, &str)> = tags
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
        .collect();
    let tag = |wanted: &str| {
        tags.iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|&(_, value)| value)
    };

    let outcome = match game.result {
        Some(result) => Outcome::parse(&result).ok_or_else(|| {
            ApiError::at(
                "result",
                Code::InvalidValue,
                "result is 1-0, 0-1, 1/2-1/2, 0-0 or *",
            )
        })?,
        None => tag("Result").and_then(Outcome::parse).unwrap_or_default(),
    };
    let fen = game
        .fen
        .as_deref()
        .or_else(|| tag("FEN").filter(|fen| !fen.trim().is_empty()));
    // An unknown `GameType` is refused on writing.
    let declared = pdn::declared_variant(tag("GameType"), tag("Variant")).unwrap_or_default();
    let variant = Variant::or_english(game.variant.or(declared.map(Variant)).or(default_variant));
    let start = fen.map_or(Ok(variant.opening()), |fen| {
        from_fen(variant, fen, jump_budget)
    })?;
    let replayed = replay(start, game.moves, jump_budget)?;
    let annotations = annotations::from_wire(game.variations, game.notes)?;
    let left_out = pdn::write_within(file, &tags, &replayed, outcome, &annotations, jump_budget)
        .map_err(|error| match error {
            TagError::GameType(..) => ApiError::at("tags", Code::UnsupportedGameType, error),
            TagError::TooMany => ApiError::at("tags", Code::LimitExceeded, error),
            TagError::Name(_) | TagError::Twice(_) => {
                ApiError::at("tags", Code::InvalidValue, error)
            }
        })?;
    let mut left_out: Vec<String> = left_out.iter().map(ToString::to_string).collect();
    if game.comment.or(game.comments).is_some() {
        left_out
            .push("comments were left out; send them as notes, each {line, ply, comment}".into());
    }
    Ok(left_out)
}
