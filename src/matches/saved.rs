//! A match as it is stored: JSON that does not grow with the match, beside the entries of its log.
//!
//! What is stored must open in every later release. These types, [`Timing`] and [`MatchResult`] are the format. To
//! store more, raise `FORMAT` and keep reading the earlier ones. A new optional field is not enough, because a replica
//! of the earlier release would drop it when it writes the match again.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::clock::Timing;
use super::games::AnyGame;
use super::games::checkers::Checkers;
use super::games::hosted::MatchResult;
use super::games::party::Party;
use super::referee::{MAX_TURNS, Occupant, RECENT_ENTRIES};
use super::{Entry, Match, Millis, Seat};
use crate::draughts::Position;
use crate::party;

const FORMAT: u32 = 2;
/// The start of the year 10000, from which a date cannot be written.
const MAX_TIME: Millis = 253_402_300_800_000;

/// A stored match was damaged, or was written by a later release. The text holds nothing of it.
#[derive(Debug, thiserror::Error)]
#[error("a stored match cannot be read: its {0} is not understood")]
pub struct Unreadable(pub &'static str);

/// The state in a match's row.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    format: u32,
    seats: Vec<SavedSeat>,
    #[serde(rename = "table")]
    game: SavedGame,
    timing: Timing,
    turn: u32,
    /// Only in format 1. It now has a column, so that the database can set it.
    #[serde(skip_serializing)]
    turn_began: Option<Millis>,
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
        /// Whether `state` leaves out the layout, which is then in the match's setup.
        #[serde(default)]
        has_setup: bool,
        answers: Vec<(Seat, u32)>,
    },
}

/// What else is needed to open a [`Saved`] match.
#[derive(Default)]
pub struct Parts<'a> {
    pub version: u32,
    pub turn_began: Option<Millis>,
    /// The same match as it once was. If it [replays its log](Saved::replays_log), that must lead here.
    pub earlier: Option<&'a Match>,
    /// Needed if it [has one](Saved::has_setup), and there is no `earlier`.
    pub setup: Option<&'a str>,
    /// The last entries of its log. If it replays its log, these are all that `earlier` lacks.
    pub entries: &'a [Arc<Entry>],
}

impl Match {
    /// What is large and never changes, and so is stored once and not in [`Self::save`].
    pub fn setup(&self) -> Option<String> {
        match &self.game {
            AnyGame::Party(party) if party.game.has_own_layout() => Some(party.game.save()),
            _ => None,
        }
    }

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
                state: party.game.save_progress(),
                has_setup: party.game.has_own_layout(),
                answers: party.answers.clone(),
            },
        };
        let saved = Saved {
            format: FORMAT,
            seats: seats.collect(),
            game,
            timing: self.timing,
            turn: self.turn,
            turn_began: None,
            created: self.created,
            ending: self.ending.clone(),
        };
        serde_json::to_string(&saved).expect("a match is plain data")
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

impl Saved {
    /// Reads what [`Match::save`] wrote, in this release or an earlier one.
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let saved: Self = serde_json::from_str(text).or(Err(Unreadable("state")))?;
        if !(1..=FORMAT).contains(&saved.format) {
            return Err(Unreadable("format"));
        }
        Ok(saved)
    }

    /// Whether its game is played again from the log. Any other needs only [`RECENT_ENTRIES`].
    pub fn replays_log(&self) -> bool {
        matches!(self.game, SavedGame::Checkers { .. })
    }

    pub fn has_setup(&self) -> bool {
        matches!(
            self.game,
            SavedGame::Party {
                has_setup: true,
                ..
            }
        )
    }

    pub fn open(self, parts: &Parts<'_>) -> Result<Match, Unreadable> {
        let continued = parts.earlier.filter(|_| self.replays_log());
        let mut recent = continued.map_or_else(Vec::new, |earlier| earlier.recent.clone());
        recent.extend_from_slice(parts.entries);
        let seats: Option<_> = self.seats.into_iter().map(SavedSeat::open).collect();
        let opened = Match {
            seats: seats.ok_or(Unreadable("token"))?,
            game: self.game.open(parts).ok_or(Unreadable("game"))?,
            timing: self.timing,
            version: parts.version,
            turn: self.turn,
            turn_began: parts
                .turn_began
                .or(self.turn_began)
                .ok_or(Unreadable("time"))?,
            created: self.created,
            ending: self.ending,
            shown: Default::default(),
            recent: recent.split_off(recent.len().saturating_sub(RECENT_ENTRIES)),
        };
        match opened.impossible_part() {
            Some(part) => Err(Unreadable(part)),
            None => Ok(opened),
        }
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
    fn open(self, parts: &Parts<'_>) -> Option<AnyGame> {
        let earlier = parts.earlier.map(|earlier| &earlier.game);
        match self {
            Self::Checkers {
                variant,
                fen,
                draw_offer,
                has_offered,
                has_declined,
            } => {
                let mut checkers = match earlier {
                    Some(AnyGame::Checkers(checkers)) => checkers.clone(),
                    _ => Checkers::new(Position::from_fen(variant.parse().ok()?, &fen).ok()?),
                };
                for text in parts
                    .entries
                    .iter()
                    .filter_map(|entry| entry.choice.as_deref())
                {
                    checkers.push(text).ok()?;
                }
                Some(AnyGame::Checkers(Checkers {
                    draw_offer,
                    has_offered,
                    has_declined,
                    ..checkers
                }))
            }
            Self::Party {
                state,
                has_setup,
                answers,
            } => {
                let game = match earlier {
                    Some(AnyGame::Party(earlier)) => earlier.game.load_progress(&state),
                    _ if has_setup => party::Game::load(parts.setup?).ok()?.load_progress(&state),
                    _ => party::Game::load(&state),
                };
                Some(AnyGame::Party(Box::new(Party {
                    game: game.ok()?,
                    answers,
                })))
            }
        }
    }
}
