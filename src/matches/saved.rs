//! A match as it is stored: JSON that does not grow with the match, beside the entries of its log.
//!
//! What is stored must open in every later release. These types, [`Timing`] and [`MatchResult`] are the
//! format: give them only optional fields, or else add a `FORMAT` and keep the reader of this one.

use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::checkers::Checkers;
use super::clock::Timing;
use super::games::AnyGame;
use super::hosted::MatchResult;
use super::party::Party;
use super::referee::{MAX_TURNS, Occupant, RECENT_ENTRIES};
use super::{Entry, Match, Millis, Seat};
use crate::draughts::Position;
use crate::party;

const FORMAT: u32 = 1;
/// The start of the year 10000, from which a date cannot be written.
const MAX_TIME: Millis = 253_402_300_800_000;

/// A stored match was damaged, or was written by a later release. The text holds nothing of it.
#[derive(Debug, thiserror::Error)]
#[error("a stored match cannot be read: its {0} is not understood")]
pub struct Unreadable(&'static str);

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    seats: Vec<SavedSeat>,
    #[serde(rename = "table")]
    game: SavedGame,
    timing: Timing,
    turn: u32,
    turn_began: Millis,
    created: Millis,
    ending: Option<MatchResult>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedSeat {
    Open,
    Person { name: String, token_hash: String },
    Bot { name: String, level: u8 },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedGame {
    /// Its moves are in the log.
    Checkers {
        variant: String,
        fen: String,
        draw_offer: Option<Seat>,
        has_offered: [bool; 2],
        #[serde(default)]
        has_declined: [bool; 2],
    },
    Party {
        state: String,
        answers: Vec<(Seat, u32)>,
    },
}

impl Match {
    pub fn save(&self) -> String {
        let seats = self.seats.iter().cloned().map(|seat| match seat {
            Occupant::Open => SavedSeat::Open,
            Occupant::Person { name, token } => SavedSeat::Person {
                name,
                token_hash: URL_SAFE_NO_PAD.encode(token),
            },
            Occupant::Bot { name, level } => SavedSeat::Bot { name, level },
        });
        let game = match &self.game {
            AnyGame::Checkers(Checkers {
                game,
                start_fen,
                draw_offer,
                has_offered,
                has_declined,
                ..
            }) => SavedGame::Checkers {
                variant: game.variant().id().to_owned(),
                fen: start_fen.clone(),
                draw_offer: *draw_offer,
                has_offered: *has_offered,
                has_declined: *has_declined,
            },
            AnyGame::Party(party) => SavedGame::Party {
                state: party.game.save(),
                answers: party.answers.clone(),
            },
        };
        let saved = Saved {
            format: FORMAT,
            seats: seats.collect(),
            game,
            timing: self.timing,
            turn: self.turn,
            turn_began: self.turn_began,
            created: self.created,
            ending: self.ending.clone(),
        };
        serde_json::to_string(&saved).expect("a match is plain data")
    }

    /// Opens what [`Self::save`] wrote. `entries` are all of its log, or all that follow `earlier`,
    /// which is the same match as it once was.
    pub fn open(
        text: &str,
        earlier: Option<&Self>,
        entries: &[Arc<Entry>],
    ) -> Result<Self, Unreadable> {
        let saved: Saved = serde_json::from_str(text).or(Err(Unreadable("state")))?;
        if saved.format != FORMAT {
            return Err(Unreadable("format"));
        }
        let recent: Vec<_> = earlier
            .iter()
            .flat_map(|earlier| &earlier.recent)
            .chain(entries)
            .collect();
        let opened = Self {
            seats: saved
                .seats
                .into_iter()
                .map(SavedSeat::open)
                .collect::<Option<_>>()
                .ok_or(Unreadable("token"))?,
            game: saved
                .game
                .open(earlier, entries)
                .ok_or(Unreadable("game"))?,
            timing: saved.timing,
            version: earlier.map_or(0, Self::version) + entries.len() as u32,
            turn: saved.turn,
            turn_began: saved.turn_began,
            created: saved.created,
            ending: saved.ending,
            shown: OnceLock::new(),
            recent: recent[recent.len().saturating_sub(RECENT_ENTRIES)..]
                .iter()
                .copied()
                .cloned()
                .collect(),
        };
        match opened.impossible_part() {
            Some(part) => Err(Unreadable(part)),
            None => Ok(opened),
        }
    }

    /// A row can be damaged or edited by hand, and the rules rely on everything that is checked here.
    fn impossible_part(&self) -> Option<&'static str> {
        let (seats, is_game_possible) = match &self.game {
            AnyGame::Checkers(checkers) => (2, checkers.draw_offer.is_none_or(|seat| seat < 2)),
            AnyGame::Party(party) => (party.game.players().len(), party.has_possible_answers()),
        };
        let is_time = |time: &Millis| (0..MAX_TIME).contains(time);
        let is_timing_possible = match (&self.timing, &self.game) {
            (Timing::Unlimited, _) => true,
            (
                Timing::Clock {
                    remaining_ms,
                    increment_ms,
                },
                AnyGame::Checkers(_),
            ) => remaining_ms.iter().all(is_time) && is_time(increment_ms),
            (Timing::TurnLimit(limit), AnyGame::Party(_)) => is_time(limit),
            _ => false,
        };
        let mut winners = self.ending.iter().flat_map(|ending| &ending.winners);
        let checks = [
            ("number of seats", self.seats.len() == seats),
            ("game", is_game_possible),
            ("clock", is_timing_possible),
            ("time", is_time(&self.created) && is_time(&self.turn_began)),
            ("turn", self.turn <= MAX_TURNS),
            ("result", winners.all(|&winner| winner < seats)),
        ];
        let failed = checks.into_iter().find(|&(_, is_possible)| !is_possible);
        failed.map(|(part, _)| part)
    }
}

impl SavedSeat {
    fn open(self) -> Option<Occupant> {
        Some(match self {
            Self::Open => Occupant::Open,
            Self::Person { name, token_hash } => Occupant::Person {
                name,
                token: URL_SAFE_NO_PAD.decode(token_hash).ok()?.try_into().ok()?,
            },
            Self::Bot { name, level } => Occupant::Bot { name, level },
        })
    }
}

impl SavedGame {
    fn open(self, earlier: Option<&Match>, entries: &[Arc<Entry>]) -> Option<AnyGame> {
        match self {
            Self::Checkers {
                variant,
                fen,
                draw_offer,
                has_offered,
                has_declined,
            } => {
                let mut checkers = match earlier.map(|earlier| &earlier.game) {
                    Some(AnyGame::Checkers(checkers)) => checkers.clone(),
                    _ => Checkers::new(Position::from_fen(variant.parse().ok()?, &fen).ok()?),
                };
                for text in entries.iter().filter_map(|entry| entry.choice.as_deref()) {
                    checkers.push(text).ok()?;
                }
                Some(AnyGame::Checkers(Checkers {
                    draw_offer,
                    has_offered,
                    has_declined,
                    ..checkers
                }))
            }
            Self::Party { state, answers } => Some(AnyGame::Party(Box::new(Party {
                game: party::Game::load(&state).ok()?,
                answers,
            }))),
        }
    }
}
