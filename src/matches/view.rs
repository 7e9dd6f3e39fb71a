//! What a match shows. It is the same for players and watchers, and holds no secret.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use super::clock::Timing;
use super::games::AnyGame;
use super::games::hosted::MatchResult;
use super::referee::Occupant;
use super::{Change, Entry, Match, Millis, Seat};
use crate::draughts::Side;
use crate::draughts::pdn::{self, Annotations, Outcome};
use crate::ops::checkers::{CheckersPosition, Variant};
use crate::ops::party::PartyGame;
use crate::ops::wire::{Play, Success};
use crate::ops::{ApiError, Code};
use crate::party::Event;

/// A game that can be hosted.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum MatchGame {
    Checkers,
    Party,
}

/// A match is waiting until every seat is taken.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum MatchStatus {
    Waiting,
    Playing,
    Over,
}

#[derive(Serialize, ToSchema)]
struct MatchSeat<'a> {
    /// Null while the seat is open. It is text, not markup.
    #[schema(required)]
    name: Option<&'a str>,
    /// A level, or null for a person.
    #[schema(required)]
    bot: Option<u8>,
}

#[derive(Serialize, ToSchema)]
struct MatchCheckers<'a> {
    variant: Variant,
    /// The starting position. Seat 0 has the side that moves first in it.
    fen: &'a str,
    moves: Vec<&'a str>,
    position: CheckersPosition,
    /// The seat whose offer of a draw stands.
    #[schema(required)]
    draw_offer: Option<usize>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Match)]
struct MatchView<'a> {
    /// Whoever has it may watch.
    id: &'a str,
    game: MatchGame,
    status: MatchStatus,
    /// The number of entries in the log.
    version: u32,
    /// Identifies the log up to `version`. Send it with `after`, and the server can tell if a failover changed that log.
    history: String,
    /// Counts decisions, from 0. An action must quote it.
    turn: u32,
    seats: Vec<MatchSeat<'a>>,
    /// The seats whose decision is due, ascending.
    waiting_for: Vec<usize>,
    #[schema(required, value_type = Option<MatchCheckers>)]
    checkers: Option<Cow<'a, RawValue>>,
    /// Null until the match starts.
    #[schema(required, value_type = Option<PartyGame>)]
    party: Option<Cow<'a, RawValue>>,
    /// Each seat's time as this was written. Null with no clock.
    #[schema(required)]
    remaining_ms: Option<Vec<i64>>,
    /// What each move on the clock adds. Null with no clock.
    #[schema(required)]
    increment_ms: Option<i64>,
    /// How long until a bot decides for the seats that are waited for. Null with no `turn_ms`.
    #[schema(required)]
    turn_remaining_ms: Option<i64>,
    #[schema(required)]
    result: Option<MatchResult>,
}

/// One line of the log.
#[derive(Serialize, ToSchema)]
struct MatchEntry<'a> {
    /// From 1.
    version: u32,
    seat: usize,
    /// An action, `join` or `time`. More may be added.
    action: &'a str,
    /// A move of checkers.
    #[serde(rename = "move")]
    #[schema(required)]
    notation: Option<&'a str>,
    /// Whether a bot decided it, for its own seat or for one that ran out of time.
    by_bot: bool,
    /// What happened in the party.
    #[schema(value_type = Vec<Event>)]
    events: &'a RawValue,
}

/// What a view needs besides the match.
#[derive(Clone, Copy)]
pub struct ViewContext<'a> {
    pub id: &'a str,
    /// The tag that this version was stored with.
    pub history: i64,
    pub now: Millis,
    /// Whether to list the cells of a party's board.
    pub has_cells: bool,
}

impl Match {
    /// The game's part of the view. It is most of the work, and is the same for every follower.
    fn shown_game(&self, has_cells: bool) -> Cow<'_, RawValue> {
        let kept = &self.shown[usize::from(has_cells)];
        if let Some(shown) = kept.get() {
            return Cow::Borrowed(shown);
        }
        let shown = match &self.game {
            AnyGame::Checkers(checkers) => to_raw_value(&MatchCheckers {
                variant: Variant(checkers.game.variant()),
                fen: &checkers.start_fen,
                moves: checkers.written.split_ascii_whitespace().collect(),
                position: CheckersPosition::new(&checkers.game, None),
                draw_offer: checkers.draw_offer.filter(|_| !self.is_over()),
            }),
            AnyGame::Party(party) => to_raw_value(&party.view(has_cells)),
        };
        let shown = shown.expect("a view is plain data");
        // A composed position can have hundreds of moves, which a cache of matches does not allow for.
        if shown.get().len() > self.weight_in_bytes() {
            return Cow::Owned(shown);
        }
        Cow::Borrowed(kept.get_or_init(|| shown.into()))
    }

    fn view<'a>(&'a self, context: ViewContext<'a>) -> MatchView<'a> {
        let status = if self.is_over() {
            MatchStatus::Over
        } else if self.has_open_seat() {
            MatchStatus::Waiting
        } else {
            MatchStatus::Playing
        };
        let is_playing = matches!(status, MatchStatus::Playing);
        let elapsed = if is_playing {
            self.elapsed(context.now)
        } else {
            0
        };
        let (remaining_ms, increment_ms, turn_remaining_ms) =
            match self
                .timing
                .after(self.seat_on_the_clock(), self.turn, elapsed, false)
            {
                Timing::Clock {
                    remaining_ms,
                    increment_ms,
                } => (Some(remaining_ms.into()), Some(increment_ms), None),
                Timing::TurnLimit(limit) => (None, None, Some((limit - elapsed).max(0))),
                Timing::Unlimited => (None, None, None),
            };
        let (game, checkers, party) = match &self.game {
            AnyGame::Checkers(_) => (MatchGame::Checkers, Some(self.shown_game(false)), None),
            AnyGame::Party(_) => (
                MatchGame::Party,
                None,
                (!self.has_open_seat()).then(|| self.shown_game(context.has_cells)),
            ),
        };
        MatchView {
            id: context.id,
            game,
            status,
            version: self.version,
            history: format!("{:016x}", context.history),
            turn: self.turn,
            seats: self.seats.iter().map(MatchSeat::new).collect(),
            waiting_for: self.waiting_for(),
            checkers,
            party,
            remaining_ms,
            increment_ms,
            turn_remaining_ms,
            result: self.ending.clone(),
        }
    }
}

impl<'a> MatchSeat<'a> {
    fn new(occupant: &'a Occupant) -> Self {
        match occupant {
            Occupant::Open => Self {
                name: None,
                bot: None,
            },
            Occupant::Person { name, .. } => Self {
                name: Some(name),
                bot: None,
            },
            Occupant::Bot { name, level } => Self {
                name: Some(name),
                bot: Some(*level),
            },
        }
    }
}

/// A match, and some of its log.
#[derive(Serialize, ToSchema)]
pub struct MatchReply<'a> {
    #[serde(rename = "match")]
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
        // The party's choices are told by its events, which keep an answer hidden until it is scored.
        let shows_choices = matches!(current.game, AnyGame::Checkers(_));
        let entries = entries.iter().map(|entry| MatchEntry {
            version: entry.version,
            seat: entry.seat,
            action: &entry.action,
            notation: entry.choice.as_deref().filter(|_| shows_choices),
            by_bot: entry.by_bot,
            events: &entry.events,
        });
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
    view: MatchView<'a>,
    /// Null for a creator with no seat.
    #[schema(required)]
    seat: Option<usize>,
    /// That seat's secret, to send as a bearer token.
    #[schema(required)]
    token: Option<&'a str>,
    /// For others to join with. Null if no seat was left open.
    #[schema(required)]
    invite: Option<String>,
    #[serde(flatten)]
    success: Success,
}

impl<'a> CreateReply<'a> {
    pub fn new(
        current: &'a Match,
        seat: Option<(Seat, &'a str)>,
        invite: Option<String>,
        context: ViewContext<'a>,
    ) -> Self {
        let (seat, token) = seat.unzip();
        Self {
            view: current.view(context),
            seat,
            token,
            invite,
            success: Success::default(),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = MatchJoinReply)]
pub struct JoinReply<'a> {
    #[serde(rename = "match")]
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
    /// `date` is that of the match, as PDN writes it.
    pub fn new(current: &Match, date: &str) -> Result<Self, ApiError> {
        let AnyGame::Checkers(checkers) = &current.game else {
            return Err(ApiError::new(
                Code::NotFound,
                "only a match of checkers has PDN",
            ));
        };
        let name = |side: Side| {
            MatchSeat::new(&current.seats[checkers.seat_of(side)])
                .name
                .unwrap_or("?")
        };
        let mut tags = vec![
            ("Event", "Tablero match"),
            ("Date", date),
            ("White", name(Side::White)),
            ("Black", name(Side::Black)),
        ];
        tags.extend(
            current
                .ending
                .iter()
                .map(|ending| ("Termination", ending.reason.as_str())),
        );
        let first_player = checkers.seat_of(checkers.game.variant().first_player());
        let outcome = match &current.ending {
            None => Outcome::Unknown,
            Some(ending) if ending.reason == "aborted" => Outcome::Unknown,
            Some(ending) if ending.winners.is_empty() => Outcome::Drawn,
            Some(ending) if ending.winners == [first_player] => Outcome::FirstPlayerWon,
            Some(_) => Outcome::SecondPlayerWon,
        };
        let mut pdn = String::new();
        pdn::write(
            &mut pdn,
            &tags,
            &checkers.game,
            outcome,
            &Annotations::default(),
        )
        .expect("these tags are sound");
        Ok(Self {
            pdn,
            success: Success::default(),
        })
    }
}
