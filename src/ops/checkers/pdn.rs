//! `POST /checkers/pdn/import` and `/checkers/pdn/export`. Both take one game at a time, so that memory
//! holds little more than the request and the reply.

use indexmap::IndexMap;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use std::fmt;
use utoipa::ToSchema;

use super::setup::{Moves, code_for, from_fen, replay};
use crate::checkers::Position;
use crate::checkers::pdn::{self, MAX_TAGS, Outcome, ProblemKind, Record, TagError};
use crate::ops::json::{self, parse, text};
use crate::ops::lenient::{List, TOO_MANY};
use crate::ops::operation::{Answer, UploadReply, Written};
use crate::ops::wire::{Remark, Success};
use crate::ops::{ApiError, Code, Context, MIB, Work};

const MAX_GAMES: usize = 25_000;
pub(in crate::ops) const MAX_IMPORT_BYTES: usize = 16 * MIB;
pub(in crate::ops) const MAX_EXPORT_BYTES: usize = 32 * MIB;

/// One game of a file. If it has an `error`, `moves` holds those before it.
#[derive(Serialize, ToSchema)]
struct PdnGame {
    /// The tags, in the file's order.
    tags: IndexMap<String, String>,
    /// The starting position. Null if it could not be read.
    #[schema(required)]
    fen: Option<String>,
    /// The main line, as full paths.
    moves: Vec<String>,
    /// `1-0` (Black won), `0-1`, `1/2-1/2`, `0-0` or `*`.
    result: &'static str,
    /// The position after `moves`.
    #[schema(required)]
    final_fen: Option<String>,
    #[serde(flatten)]
    remark: Remark,
}

impl From<Record> for PdnGame {
    fn from(
        Record {
            tags,
            game,
            outcome,
            problem,
        }: Record,
    ) -> Self {
        let code = |kind: &ProblemKind| match kind {
            ProblemKind::Move(error) => code_for(error.fault),
            ProblemKind::Fen(_) => Code::InvalidFen,
            ProblemKind::GameType(_) => Code::UnsupportedGameType,
            ProblemKind::TooManyTags | ProblemKind::NestedTooDeep => Code::LimitExceeded,
            ProblemKind::UnclosedComment
            | ProblemKind::UnclosedVariation
            | ProblemKind::SetupAfterMoves => Code::InvalidPdn,
        };
        Self {
            tags: tags.into_iter().collect(),
            fen: game.as_ref().map(|game| game.positions()[0].to_string()),
            moves: game
                .iter()
                .flat_map(|game| game.moves())
                .map(ToString::to_string)
                .collect(),
            result: outcome.as_str(),
            final_fen: game.map(|game| game.position().to_string()),
            remark: problem.map_or_else(Remark::default, |problem| {
                Remark::error(code(&problem.kind), problem)
            }),
        }
    }
}

/// The reply that `import` writes piece by piece.
#[derive(ToSchema)]
#[allow(dead_code)]
pub(in crate::ops) struct PdnImportReply {
    games: Vec<PdnGame>,
    /// Always empty. A bad game has its own.
    error: String,
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[allow(dead_code)]
pub(in crate::ops) struct PdnFile(Vec<u8>);

impl UploadReply for PdnImportReply {
    type Request = PdnFile;
}

/// Read a PDN file
///
/// The body is the file itself, in UTF-8, Latin-1, or UTF-16 with a byte order mark. Each main line is
/// replayed. A bad game gets its own `error`, which names the line, and does not stop the rest.
#[utoipa::path(impl_for = PdnImportReply, post, path = "/checkers/pdn/import", operation_id = "checkersPdnImport",
    request_body(content = inline(PdnFile), content_type = "application/octet-stream",
        example = "[Event \"Club night\"]\n1. 11-15 22-18 {the single corner} 2. 15x22 25x18 *"),
    responses((status = OK, body = PdnImportReply)))]
pub(in crate::ops) fn import(
    file: &[u8],
    context: &dyn Context,
) -> Answer<Written<PdnImportReply>> {
    let budget = context.budget(Work::File { bytes: file.len() })?;
    let text = pdn::decode(file);
    let mut reply = Vec::with_capacity(2 * file.len());
    reply.extend(br#"{"games":["#);
    let mut count = 0;
    for record in pdn::read(&text).take_while(|_| !budget.is_stopped()) {
        count += 1;
        if count > MAX_GAMES {
            return Err(ApiError::new(
                Code::LimitExceeded,
                format!("a file may hold at most {MAX_GAMES} games"),
            ));
        }
        reply.extend((count > 1).then_some(b','));
        serde_json::to_writer(&mut reply, &PdnGame::from(record))
            .expect("a Vec takes any plain data");
    }
    if count == 0 && !text.trim().is_empty() {
        let message = "the body holds no game; send the PDN file itself, as with curl --data-binary @games.pdn";
        return Err(ApiError::new(Code::InvalidPdn, message));
    }
    reply.extend(br#"],"error":""}"#);
    Ok(Written::new(reply))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PdnExportRequest<'a> {
    #[serde(borrow)]
    #[schema(value_type = Vec<PdnExportGame>, max_items = 25000)]
    games: List<&'a RawValue, MAX_GAMES>,
    /// Ignored, so that the reply of an import can be sent back whole.
    #[serde(rename = "error")]
    _error: Option<String>,
}

/// A game as an import returns it. Unknown keys are ignored.
#[derive(Deserialize, ToSchema)]
struct PdnExportGame {
    /// Numbers are also read as values.
    #[schema(value_type = Option<IndexMap<String, String>>)]
    tags: Option<Tags>,
    /// The starting position. The default is the `FEN` tag, or else the opening.
    fen: Option<String>,
    #[schema(value_type = Option<Vec<String>>, max_items = 2000)]
    moves: Option<Moves>,
    /// `1-0` (Black won), `0-1`, `1/2-1/2`, `0-0` or `*`. The default is the `Result` tag, or else `*`.
    result: Option<String>,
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
    #[serde(flatten)]
    success: Success,
}

impl UploadReply for PdnExportReply {
    type Request = PdnExportRequest<'static>;
}

/// Write a PDN file
///
/// Checks every move of every game, and returns them as PDN 3.0.
#[utoipa::path(impl_for = PdnExportReply, post, path = "/checkers/pdn/export", operation_id = "checkersPdnExport",
    request_body(content = PdnExportRequest, example = json!({
        "games": [{"tags": {"Event": "Club night"}, "moves": ["11-15", "22-18"], "result": "*"}]
    })),
    responses((status = OK, body = PdnExportReply)))]
pub(in crate::ops) fn export(
    body: &[u8],
    context: &dyn Context,
) -> Answer<Written<PdnExportReply>> {
    let budget = context.budget(Work::File { bytes: body.len() })?;
    let text = text(body)?;
    let PdnExportRequest {
        games: List(games), ..
    } = parse(&text)?;
    let mut file = String::with_capacity(body.len());
    for (index, game) in games
        .iter()
        .enumerate()
        .take_while(|_| !budget.is_stopped())
    {
        let written = parse(game.get()).and_then(|game| export_game(&mut file, game));
        written.map_err(|error| error.within(&format!("games[{index}]")))?;
    }
    Ok(Written::new(json::write(&PdnExportReply {
        pdn: file,
        success: Success::default(),
    })))
}

fn export_game(file: &mut String, game: PdnExportGame) -> Result<(), ApiError> {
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
    let replayed = replay(fen.map_or(Ok(Position::OPENING), from_fen)?, game.moves)?;
    pdn::write(file, &tags, &replayed, outcome).map_err(|error| match error {
        TagError::GameType(_) => ApiError::at("tags", Code::UnsupportedGameType, error),
        TagError::TooMany => ApiError::at("tags", Code::LimitExceeded, error),
        TagError::Name(_) | TagError::Twice(_) => ApiError::at("tags", Code::InvalidValue, error),
    })
}
