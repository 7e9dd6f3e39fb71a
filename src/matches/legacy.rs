//! Reads the states of formats 1 and 2. A match is written in the current format when it next changes.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::json;
use serde_json::value::to_raw_value;

use super::clock::{Clock, Timing};
use super::table::{Control, Lobby, MatchResult, Occupant, Phase, Table};
use super::{Millis, Saved, Seat, TokenHash};

#[derive(Deserialize)]
struct OldMatch {
    format: u32,
    seats: Vec<OldSeat>,
    table: OldGame,
    timing: OldTiming,
    turn: u32,
    turn_began: Option<Millis>,
    created: Millis,
    ending: Option<MatchResult>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldSeat {
    Open,
    Person { name: String, token_hash: TokenHash },
    Bot { name: String, level: u8 },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldGame {
    Checkers {
        variant: String,
        fen: String,
        draw_offer: Option<Seat>,
        has_offered: [bool; 2],
    },
    Party {
        state: String,
        #[serde(default)]
        has_setup: bool,
        answers: Vec<(Seat, u32)>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldTiming {
    Unlimited,
    Clock {
        remaining_ms: [Millis; 2],
        increment_ms: Millis,
    },
    TurnLimit(Millis),
}

pub(super) fn read(text: &str) -> Option<Saved<'static>> {
    let old: OldMatch = serde_json::from_str(text).ok()?;
    // Seat 0 moved in turn 0, and seat 1 in turn 1. It matters only in checkers.
    let seats: Vec<_> = (0..)
        .zip(old.seats)
        .map(|(seat, occupant)| occupant.upgraded(old.turn > seat))
        .collect();
    let phase = match old.ending {
        Some(result) => Phase::Over {
            result,
            has_started: true,
        },
        None if seats.iter().all(Option::is_some) => Phase::Playing,
        None => Phase::Waiting(Lobby::Invite),
    };
    let table = Table {
        phase,
        turn: old.turn,
        ..Table::new(seats, Lobby::Invite, old.timing.upgraded(), old.created)
    };
    let (game, state, has_setup) = match old.table {
        OldGame::Checkers {
            variant,
            fen,
            draw_offer,
            has_offered,
        } => {
            let offers = |standing, made| json!({"standing": standing, "made_in_turn": made, "made_in_match": [0, 0]});
            let (draw, takeback) = (offers(draw_offer, has_offered), offers(None, [false; 2]));
            (
                "checkers",
                json!({"variant": variant, "fen": fen, "draw": draw, "takeback": takeback}),
                false,
            )
        }
        OldGame::Party {
            state,
            has_setup,
            answers,
        } => (
            "party",
            json!({"state": state, "answers": answers}),
            has_setup,
        ),
    };
    Some(Saved {
        format: old.format,
        game: game.into(),
        table: Cow::Owned(table),
        state: to_raw_value(&state).ok()?,
        has_setup,
        outline: None,
        turn_began: old.turn_began,
    })
}

impl OldSeat {
    fn upgraded(self, has_moved: bool) -> Option<Occupant> {
        let (name, control) = match self {
            Self::Open => return None,
            Self::Person { name, token_hash } => (name, Control::Tokens(vec![token_hash])),
            Self::Bot { name, level } => (name, Control::Bot(level)),
        };
        Some(Occupant {
            has_moved,
            ..Occupant::new(name, control, 0)
        })
    }
}

impl OldTiming {
    fn upgraded(self) -> Timing {
        let mut timing = Timing::default();
        match self {
            Self::Unlimited => {}
            Self::TurnLimit(limit) => timing.turn_ms = Some(limit),
            Self::Clock {
                remaining_ms,
                increment_ms,
            } => {
                timing.clock = Some(Clock {
                    initial_ms: None,
                    increment_ms,
                    remaining_ms,
                });
                timing.first_move_ms = Some(Timing::USUAL_FIRST_MOVE_MS);
            }
        }
        timing
    }
}
