//! A game's comments, marks and variations on the wire, for import and export alike.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::draughts::MAX_PLIES;
use crate::draughts::pdn::{Annotations, MAX_ANNOTATIONS, Note, Variation};
use crate::ops::json::parse;
use crate::ops::lenient::{Int, List};
use crate::ops::{ApiError, Code};

/// Moves that take the place of those of line `parent`, from index `ply` on. Line 0 is `moves`,
/// and line n is `variations[n - 1]`.
#[derive(Serialize, ToSchema)]
pub(super) struct PdnVariation {
    parent: usize,
    ply: usize,
    moves: Vec<String>,
}

/// What stands after `ply` moves of a line.
#[derive(Serialize, ToSchema)]
pub(super) struct PdnNote {
    line: usize,
    ply: usize,
    #[schema(required)]
    comment: Option<String>,
    /// Such as `!`, `?!` and `$4`.
    marks: Vec<String>,
}

pub(super) fn to_wire(
    Annotations { variations, notes }: Annotations,
) -> (Vec<PdnVariation>, Vec<PdnNote>) {
    let variation = |Variation { parent, ply, moves }| PdnVariation { parent, ply, moves };
    let note = |Note {
                    line,
                    ply,
                    comment,
                    marks,
                }| PdnNote {
        line,
        ply,
        comment,
        marks,
    };
    (
        variations.into_iter().map(variation).collect(),
        notes.into_iter().map(note).collect(),
    )
}

/// Items that are read one at a time, so that their total can be bounded.
pub(super) type Unread<'a> = Option<List<&'a RawValue, MAX_ANNOTATIONS>>;

type Index = Int<0, { i32::MAX as i64 }>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SentVariation {
    parent: Option<Index>,
    ply: Index,
    moves: List<String, MAX_PLIES>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SentNote {
    line: Option<Index>,
    ply: Index,
    comment: Option<String>,
    marks: Option<List<String, MAX_ANNOTATIONS>>,
}

pub(super) fn from_wire(
    variations: Unread<'_>,
    notes: Unread<'_>,
) -> Result<Annotations, ApiError> {
    let mut annotations = Annotations::default();
    let mut total = 0;
    let mut count = |field: &str, more: usize| {
        total += more;
        if total > MAX_ANNOTATIONS {
            let message = format!(
                "a game has at most {MAX_ANNOTATIONS} comments, marks and moves in variations"
            );
            return Err(ApiError::at(field, Code::LimitExceeded, message));
        }
        Ok(())
    };
    for (index, raw) in variations.iter().flat_map(|list| &list.0).enumerate() {
        let SentVariation {
            parent,
            ply,
            moves: List(moves),
        } = parse(raw.get()).map_err(|error| error.within(&format!("variations[{index}]")))?;
        count("variations", moves.len())?;
        annotations.variations.push(Variation {
            parent: parent.map_or(0, Index::get),
            ply: ply.get(),
            moves,
        });
    }
    for (index, raw) in notes.iter().flat_map(|list| &list.0).enumerate() {
        let SentNote {
            line,
            ply,
            comment,
            marks,
        } = parse(raw.get()).map_err(|error| error.within(&format!("notes[{index}]")))?;
        let marks = marks.map_or_else(Vec::new, |List(marks)| marks);
        count("notes", usize::from(comment.is_some()) + marks.len())?;
        annotations.notes.push(Note {
            line: line.map_or(0, Index::get),
            ply: ply.get(),
            comment,
            marks,
        });
    }
    Ok(annotations)
}
