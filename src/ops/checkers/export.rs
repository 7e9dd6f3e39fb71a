//! `POST /checkers/pdn/export`. It takes one game at a time, so that memory holds little more than
//! the request and the reply.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::MAX_GAMES;
use super::sent_game::PdnExportGame;
use super::variants::Variant;
use crate::Budget;
use crate::draughts::JumpBudget;
use crate::ops::job::Answer;
use crate::ops::json::{self, parse, text};
use crate::ops::lenient::List;
use crate::ops::operation::UploadReply;
use crate::ops::wire::{Success, Warning};
use crate::ops::{Code, Context, Cost, Input, Job, MIB};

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
        let game = parse(game.get())
            .and_then(|game: PdnExportGame<'_>| game.check(variant.or(queried), &mut jump_budget))
            .map_err(|error| error.within(&format!("games[{index}]")))?;
        for left_out in game.write(&mut file, &mut jump_budget) {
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
