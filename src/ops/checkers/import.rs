//! `POST /checkers/pdn/import`. It takes one game at a time, so that memory holds little more than
//! the request and the reply.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::MAX_GAMES;
use super::annotations::{self, PdnNote, PdnVariation};
use super::setup::{SideLetter, code_for, code_for_fen};
use super::variants::Variant;
use crate::Budget;
use crate::draughts::pdn::{self, Annotations, Decoded, ProblemKind, Record, Repair};
use crate::ops::job::Answer;
use crate::ops::json::parse;
use crate::ops::operation::UploadReply;
use crate::ops::wire::{Remark, Warning};
use crate::ops::{ApiError, Code, Context, Cost, Input, Job, MIB};
use crate::text::excerpt;

pub(in crate::ops) const MAX_IMPORT_BYTES: usize = 16 * MIB;
/// A mark of one byte takes fifty in the reply, so past this size the reply holds main lines alone.
const MAX_ANNOTATED_REPLY_BYTES: usize = 48 * MIB;

/// One game of a file. If it has an `error`, `moves` holds those before it.
#[derive(Serialize, ToSchema)]
struct PdnGame {
    /// The tags, in the file's order.
    tags: IndexMap<String, String>,
    /// Null if its `GameType` is of no variant.
    #[schema(required, value_type = Option<String>)]
    variant: Option<Variant>,
    /// The starting position. Null if it could not be read.
    #[schema(required)]
    fen: Option<String>,
    /// The main line, as full paths.
    moves: Vec<String>,
    /// `1-0` (the side that moves first won), `0-1`, `1/2-1/2`, `0-0` or `*`.
    result: &'static str,
    /// What `result` means in this variant.
    #[schema(required)]
    winner: Option<SideLetter>,
    /// The position after `moves`.
    #[schema(required)]
    final_fen: Option<String>,
    variations: Vec<PdnVariation>,
    notes: Vec<PdnNote>,
    /// Everything that was guessed, repaired or skipped.
    warnings: Vec<Warning>,
    #[serde(flatten)]
    remark: Remark,
}

impl PdnGame {
    /// `guessed_encoding` is that of the file.
    fn new(mut record: Record, guessed_encoding: Option<&str>, is_reply_full: bool) -> Self {
        let repairs = record.warnings.iter().map(|warning| Warning {
            code: code_for_repair(&warning.repair),
            message: warning.to_string(),
        });
        let mut warnings: Vec<Warning> = repairs.collect();
        if let Some(encoding) = guessed_encoding.filter(|_| has_accents(&record)) {
            let message =
                format!("text that is not UTF-8 was read as {encoding}; ?encoding= names another");
            warnings.push(Warning {
                code: Code::EncodingAssumed,
                message,
            });
        }
        if is_reply_full && (!warnings.is_empty() || record.annotations != Annotations::default()) {
            record.annotations = Annotations::default();
            let message = "the reply is too large for this game's notes, variations and warnings; \
                send the file in parts"
                .into();
            warnings = vec![Warning {
                code: Code::AnnotationLeftOut,
                message,
            }];
        }
        let (variations, notes) = annotations::to_wire(record.annotations);
        let game = record.game.as_ref();
        Self {
            tags: record.tags.into_iter().collect(),
            variant: record.variant.map(Variant),
            fen: game.map(|game| format!("{:#}", game.positions()[0])),
            moves: game
                .iter()
                .flat_map(|game| game.moves())
                .map(ToString::to_string)
                .collect(),
            result: record.outcome.as_str(),
            winner: record
                .variant
                .and_then(|variant| record.outcome.winner(variant))
                .map(Into::into),
            final_fen: game.map(|game| game.position().to_string()),
            variations,
            notes,
            warnings,
            remark: record.problem.map_or_else(Remark::default, |problem| {
                Remark::error(code_for_problem(&problem.kind), problem)
            }),
        }
    }
}

fn has_accents(record: &Record) -> bool {
    let comments = record
        .annotations
        .notes
        .iter()
        .filter_map(|note| note.comment.as_ref());
    record
        .tags
        .iter()
        .map(|(_, value)| value)
        .chain(comments)
        .any(|text| !text.is_ascii())
}

fn code_for_problem(kind: &ProblemKind) -> Code {
    match kind {
        ProblemKind::Move(error) => code_for(error.fault),
        ProblemKind::Fen(error) => code_for_fen(error),
        ProblemKind::GameType(_) => Code::UnsupportedGameType,
        ProblemKind::TooManyTags | ProblemKind::NestedTooDeep => Code::LimitExceeded,
        ProblemKind::UnclosedComment
        | ProblemKind::UnclosedVariation
        | ProblemKind::SetupAfterMoves => Code::InvalidPdn,
    }
}

fn code_for_repair(repair: &Repair) -> Code {
    match repair {
        Repair::VariantAssumed(_) => Code::VariantAssumed,
        Repair::TagRepaired(_) | Repair::TagAsComment(_) => Code::TagRepaired,
        Repair::TagRepeated(_) => Code::TagRepeated,
        Repair::FirstPlayerIgnored | Repair::VariantTagIgnored(_) => Code::TagIgnored,
        Repair::GameSplit => Code::GameSplit,
        Repair::TextSkipped(_) => Code::TextSkipped,
        Repair::HopsJoined(_) => Code::HopsJoined,
        Repair::CaptureInferred { .. } => Code::CaptureInferred,
        Repair::VariationAsComment(_) => Code::VariationAsComment,
        Repair::ResultUnreadable(_) | Repair::ResultsDiffer | Repair::ResultBeforeMoves => {
            Code::ResultUnclear
        }
        Repair::AnnotationsDropped => Code::AnnotationLeftOut,
        Repair::More(_) => Code::MoreWarnings,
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

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::ops) struct PdnImportRequest {
    /// The text of the file.
    pdn: String,
    #[schema(nullable = false)]
    variant: Option<Variant>,
}

impl UploadReply for PdnImportReply {
    type Request = PdnImportRequest;
}

/// Read a PDN file
///
/// The body is the file itself, or JSON that holds its text. Each game is replayed with its
/// variations. A bad game gets its own `error`, which names the line, and does not stop the rest.
#[utoipa::path(impl_for = PdnImportReply, post, path = "/checkers/pdn/import", operation_id = "checkersPdnImport",
    params(
        ("variant" = Option<String>, Query, description = "The variant of the games whose tags name none"),
        ("encoding" = Option<String>, Query, description = "Such as `windows-1251`, in place of a guess"),
    ),
    request_body(content(
        (PdnImportRequest = "application/json", example = json!({"pdn": "1. c3-d4! f6-g5 (1... b6-c5) *", "variant": "russian"})),
        (inline(PdnFile) = "application/octet-stream",
            example = "[Event \"Club night\"]\n1. 11-15 22-18 {the single corner} 2. 15x22 25x18 *"),
    )),
    responses((status = OK, body = PdnImportReply)))]
pub(in crate::ops) fn import(input: Input<'_>, context: &dyn Context) -> Answer<Job> {
    let Input { query, body } = input;
    let (variant, encoding) = (Variant::in_query(query)?, query.parameter("encoding")?);
    let is_limited = context.limits_files();
    Ok(Job::new(Cost::File { bytes: body.len() }, move |budget| {
        read_file(&body, variant, encoding, is_limited, &budget)
    }))
}

/// Returns the JSON of a [`PdnImportReply`].
fn read_file(
    body: &[u8],
    variant: Option<Variant>,
    encoding: Option<String>,
    is_limited: bool,
    budget: &Budget<'_>,
) -> Answer<Vec<u8>> {
    let Decoded { text, guessed } = match encoding {
        None => pdn::decode(body),
        Some(label) => pdn::decode_as(body, &label).ok_or_else(|| {
            let message = format!(
                "{:?} is not an encoding, such as utf-8, latin1 or windows-1251",
                excerpt(&label)
            );
            ApiError::at("encoding", Code::InvalidValue, message)
        })?,
    };
    let wrapped = unwrap_json(&text)?;
    let (text, variant) = match &wrapped {
        Some(request) => (request.pdn.as_str(), request.variant.or(variant)),
        None => (text.as_ref(), variant),
    };

    let mut reply = Vec::with_capacity(2 * body.len());
    reply.extend(br#"{"games":["#);
    let mut count = 0;
    for record in pdn::read(text, variant.map(|Variant(variant)| variant))
        .take_while(|_| !budget.is_stopped())
    {
        count += 1;
        if is_limited && count > MAX_GAMES {
            return Err(ApiError::new(
                Code::LimitExceeded,
                format!("a file may hold at most {MAX_GAMES} games"),
            ));
        }
        let is_reply_full = is_limited && reply.len() > MAX_ANNOTATED_REPLY_BYTES;
        let game = PdnGame::new(record, guessed, is_reply_full);
        reply.extend((count > 1).then_some(b','));
        serde_json::to_writer(&mut reply, &game).expect("a Vec takes any plain data");
    }
    if count == 0 && !text.trim().is_empty() {
        let message = "the body holds no game; send the PDN file itself, as with curl --data-binary @games.pdn";
        return Err(ApiError::new(Code::InvalidPdn, message));
    }
    reply.extend(br#"],"error":""}"#);
    Ok(reply)
}

/// The request, if the body is JSON: one string, or an object. A file can start with `{` too, but
/// its comment does not go on with a quoted key and a colon.
fn unwrap_json(text: &str) -> Result<Option<PdnImportRequest>, ApiError> {
    let text = text.trim_ascii();
    if let Ok(pdn) = serde_json::from_str(text) {
        return Ok(Some(PdnImportRequest { pdn, variant: None }));
    }
    let after_key = || {
        let key = text
            .strip_prefix('{')?
            .trim_ascii_start()
            .strip_prefix('"')?;
        Some(key.split_once('"')?.1.trim_ascii_start())
    };
    if after_key().is_some_and(|rest| rest.starts_with(':')) {
        return parse(text).map(Some);
    }
    Ok(None)
}
