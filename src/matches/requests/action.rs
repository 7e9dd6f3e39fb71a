//! The body of `POST /matches/{id}/actions`.

use serde::Deserialize;
use utoipa::ToSchema;

use super::Level;
use super::fields::Fields;
use crate::matches::games::{ActionKind, Start, When, needed};
use crate::matches::lifecycle::USUAL_BOT_LEVEL;
use crate::matches::{Action, Match};
use crate::ops::lenient::{Int, Keyword};
use crate::ops::{ApiError, Code, json};
use crate::text::excerpt;

type Count = Int<0, { i32::MAX as i64 }>;

const ABORT: ActionKind = ActionKind::new("abort", When::AnyTime, &[]);
const LEAVE: ActionKind = ActionKind::new("leave", When::AnyTime, &[]);
const REMOVE: ActionKind = ActionKind::new("remove", When::AnyTime, &["seat", "version"]);
const START: ActionKind = ActionKind::new("start", When::AnyTime, &["bot"]);
const FINISH: ActionKind = ActionKind::new("finish", When::AnyTime, &[]);
/// The actions that are not a game's own.
pub(in crate::matches) const MATCH_ACTIONS: [ActionKind; 5] = [ABORT, LEAVE, REMOVE, START, FINISH];

/// An action of the match's game, or one of the last five, which are about the match itself.
#[derive(Deserialize, ToSchema)]
#[serde(transparent)]
struct MatchAction(String);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchActionRequest)]
pub struct ActionRequest {
    /// The match's `turn`. Moves, rolls, answers and everything about offers need it.
    #[schema(inline)]
    turn: Option<Count>,
    #[schema(value_type = MatchAction)]
    action: Keyword<MatchAction>,
}

/// The fields of [`MATCH_ACTIONS`].
#[derive(Deserialize, ToSchema)]
pub(in crate::matches) struct MatchActionFields {
    /// With `remove`.
    #[schema(inline)]
    seat: Option<Count>,
    /// With `remove`: a seat that was taken after this version is left alone, which makes a retry safe.
    #[schema(inline)]
    version: Option<Count>,
    /// With `start`: the level of the bots that take the open seats. The default is 5.
    #[schema(inline)]
    bot: Option<Level>,
}

impl ActionRequest {
    /// Reads `body` as the game of `current` would.
    pub fn read(body: &str, current: &Match) -> Result<Action, ApiError> {
        let mut fields: Fields = json::parse(body)?;
        let Self {
            turn,
            action: Keyword(MatchAction(name)),
        } = json::parse(&fields.take(&["turn", "action"]))?;
        let kind = find_action(&name, current)?;
        let own_fields = fields.take(kind.fields);
        let action = if MATCH_ACTIONS.contains(&kind) {
            json::parse::<MatchActionFields>(&own_fields)?.into_action(kind)?
        } else {
            let action = current.game.read_action(kind, &own_fields)?;
            let turn = match kind.when {
                When::AnyTime => None,
                When::Due | When::InTurn => Some(needed("turn", turn)?.get()),
            };
            Action::InGame { turn, action }
        };
        match fields.first_key().map(excerpt) {
            Some(field) => Err(ApiError::at(
                &field,
                Code::UnknownField,
                format!("this action takes no {field}"),
            )),
            None => Ok(action),
        }
    }
}

fn find_action(name: &str, current: &Match) -> Result<ActionKind, ApiError> {
    let game = current.kind();
    let all = game.actions.iter().copied().chain(MATCH_ACTIONS);
    let actions = all.filter(|&action| action != FINISH || game.start == Start::ByHost);
    actions
        .clone()
        .find(|action| action.name == name)
        .ok_or_else(|| {
            let names: Vec<&str> = actions.map(|action| action.name).collect();
            let message = format!(
                "this game has no such action; its actions are {}",
                names.join(", ")
            );
            ApiError::at("action", Code::InvalidValue, message)
        })
}

impl MatchActionFields {
    fn into_action(self, kind: ActionKind) -> Result<Action, ApiError> {
        Ok(match kind {
            ABORT => Action::Abort,
            LEAVE => Action::Leave,
            REMOVE => Action::Remove {
                seat: needed("seat", self.seat)?.get(),
                version: self.version.map(Count::get),
            },
            START => Action::Start {
                level: self.bot.map_or(USUAL_BOT_LEVEL, Level::get),
            },
            _ => Action::Finish,
        })
    }
}
