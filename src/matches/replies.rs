//! The replies of the public routes of matches.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::view::{CommonView, MatchEntry, MatchView};
use super::{Change, Credential, Entry, Match, Right, Role, Seat, TokenHash, ViewContext};
use crate::ops::wire::{Play, Success};
use crate::ops::{ApiError, Code};
use crate::robozzle::Verdict;

/// A match, and some of its log.
#[derive(Serialize, ToSchema)]
pub struct MatchReply<'a> {
    #[serde(rename = "match")]
    #[schema(value_type = CommonView)]
    view: MatchView<'a>,
    entries: Vec<MatchEntry<'a>>,
    /// True if the database has lost entries that the client was given, as a failover can. `entries` is then empty.
    /// Forget the earlier ones, and draw from `match`.
    reload: bool,
    #[serde(flatten)]
    success: Success,
}

impl<'a> MatchReply<'a> {
    pub fn new(current: &'a Match, entries: &'a [Arc<Entry>], context: ViewContext<'a>) -> Self {
        let entries = entries.iter().map(|entry| current.entry_view(entry));
        Self {
            view: current.view(context),
            entries: entries.collect(),
            reload: false,
            success: Success::default(),
        }
    }

    /// The reply to a client whose entries are not those of the log.
    pub fn reload(current: &'a Match, context: ViewContext<'a>) -> Self {
        Self {
            reload: true,
            ..Self::new(current, &[], context)
        }
    }
}

/// `entries` has the action's own, or none if it had been done before.
#[derive(Serialize, ToSchema)]
#[schema(as = MatchActionReply)]
pub struct ActionReply<'a> {
    #[serde(flatten)]
    reply: MatchReply<'a>,
    #[serde(flatten)]
    play: Play,
}

impl<'a> ActionReply<'a> {
    /// `change` is the one that led to `current`, if the action made one.
    pub fn new(current: &'a Match, change: Option<&'a Change>, context: ViewContext<'a>) -> Self {
        let entries = change.map_or(&[][..], |change| std::slice::from_ref(&change.entry));
        Self {
            reply: MatchReply::new(current, entries, context),
            play: change.map(|change| change.play).unwrap_or_default(),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = MatchCreateReply)]
pub struct CreateReply<'a> {
    #[serde(rename = "match")]
    #[schema(value_type = CommonView)]
    view: MatchView<'a>,
    /// Null for a creator with no seat.
    #[schema(required)]
    seat: Option<usize>,
    /// That seat's secret, to send as a bearer token.
    #[schema(required)]
    token: Option<&'a str>,
    /// Authorises the host's actions. It is `token` if the creator has a seat. Null for a match that an earlier release made.
    #[schema(required)]
    host_token: Option<&'a str>,
    /// For others to join with. Null if no seat was left open.
    #[schema(required)]
    invite: Option<String>,
    #[serde(flatten)]
    success: Success,
}

impl<'a> CreateReply<'a> {
    /// `role` is that of the creator's `token`.
    pub fn new(
        current: &'a Match,
        role: Role,
        token: &'a str,
        invite: Option<String>,
        context: ViewContext<'a>,
    ) -> Self {
        Self {
            view: current.view(context),
            seat: role.seat(),
            token: role.seat().and(Some(token)),
            host_token: matches!(role, Role::Host(_)).then_some(token),
            invite,
            success: Success::default(),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = MatchJoinReply)]
pub struct JoinReply<'a> {
    #[serde(rename = "match")]
    #[schema(value_type = CommonView)]
    view: MatchView<'a>,
    seat: usize,
    /// That seat's secret, to send as a bearer token.
    token: &'a str,
    #[serde(flatten)]
    success: Success,
}

impl<'a> JoinReply<'a> {
    pub fn new(current: &'a Match, seat: Seat, token: &'a str, context: ViewContext<'a>) -> Self {
        Self {
            view: current.view(context),
            seat,
            token,
            success: Success::default(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct MatchPdnReply {
    /// The game so far, as PDN 3.0.
    pdn: String,
    #[serde(flatten)]
    success: Success,
}

impl MatchPdnReply {
    /// `log` is whole.
    pub fn new(current: &Match, log: &[Arc<Entry>]) -> Result<Self, ApiError> {
        Ok(Self {
            pdn: current.game.pdn(&current.table, log)?,
            success: Success::default(),
        })
    }
}

/// A seat's latest program at one level of a race.
#[derive(Serialize, ToSchema)]
pub(super) struct MatchProgram<'a> {
    pub seat: usize,
    pub level: usize,
    pub program_text: &'a str,
    pub result: Verdict,
}

#[derive(Serialize, ToSchema)]
pub struct MatchProgramsReply<'a> {
    programs: Vec<MatchProgram<'a>>,
    #[serde(flatten)]
    success: Success,
}

impl<'a> MatchProgramsReply<'a> {
    /// A seat sees its own, and the host sees everyone's.
    pub fn new(current: &'a Match, credential: Credential) -> Result<Self, ApiError> {
        let role = current.role_of(credential).check(Right::TakePart)?;
        let programs = current.game.programs();
        let mut programs =
            programs.ok_or_else(|| ApiError::new(Code::NotFound, "only a race has programs"))?;
        if role.check(Right::Lead).is_err() {
            programs.retain(|program| Some(program.seat) == role.seat());
        }
        Ok(Self {
            programs,
            success: Success::default(),
        })
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = MatchRematchReply)]
pub struct RematchReply<'a> {
    /// The new match, in which the caller's token also works.
    #[serde(rename = "match")]
    #[schema(value_type = CommonView)]
    view: MatchView<'a>,
    seat: usize,
    #[serde(flatten)]
    success: Success,
}

impl<'a> RematchReply<'a> {
    pub fn new(rematch: &'a Match, seat: Seat, context: ViewContext<'a>) -> Self {
        Self {
            view: rematch.view(context),
            seat,
            success: Success::default(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct ServiceCreateReply<'a> {
    #[serde(rename = "match")]
    #[schema(value_type = CommonView)]
    view: MatchView<'a>,
    /// A list with a token or null for each seat. All are null if the same `key` had made the match before.
    #[schema(value_type = Value)]
    tokens: Vec<Option<&'a str>>,
    /// Null if the same `key` had made the match before.
    #[schema(required)]
    host_token: Option<&'a str>,
    /// For others to join with. Null if no seat was left open.
    #[schema(required)]
    invite: Option<String>,
    #[serde(flatten)]
    success: Success,
}

impl<'a> ServiceCreateReply<'a> {
    /// `issued` has the tokens that were made for the request, each with its hash. Only those that work are given.
    pub fn new(
        current: &'a Match,
        issued: &'a [(String, TokenHash)],
        invite: Option<String>,
        context: ViewContext<'a>,
    ) -> Self {
        let token_among = |hashes: &[TokenHash]| {
            let found = issued.iter().find(|(_, hash)| hashes.contains(hash));
            found.map(|(token, _)| token.as_str())
        };
        let seats = current.table.seats.iter();
        Self {
            view: current.view(context),
            tokens: seats
                .map(|occupant| token_among(occupant.as_ref()?.tokens()))
                .collect(),
            host_token: token_among(&current.table.host),
            invite,
            success: Success::default(),
        }
    }
}
