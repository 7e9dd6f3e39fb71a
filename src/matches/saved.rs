//! A match as it is stored: JSON that does not grow with the match, beside the entries of its log.
//!
//! What is stored must open in every later release. [`Saved`], the types in `table.rs` and `clock.rs`, and each game's state
//! are the format. To store more, raise `FORMAT` and keep reading the earlier ones. A new optional field is not enough,
//! because a replica of the earlier release would drop it when it writes the match again.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::games::{self, Kind, Lateness};
use super::referee::{MAX_TURNS, RECENT_ENTRIES};
use super::summary::Outline;
use super::table::Table;
use super::{Entry, Match, Millis, legacy};

const FORMAT: u32 = 3;
/// The start of the year 9000. A date cannot be written from the year 10000.
const MAX_TIME: Millis = 221_845_392_000_000;
/// A clock can grow by a month with each move.
const MAX_DURATION: Millis = MAX_TIME / 10;

/// A stored match was damaged, or was written by a later release. The text holds nothing of it.
#[derive(Debug, thiserror::Error)]
#[error("a stored match cannot be read: its {0} is not understood")]
pub struct Unreadable(pub &'static str);

/// The state in a match's row.
#[derive(Serialize, Deserialize)]
pub struct Saved<'a> {
    pub(super) format: u32,
    pub(super) game: Cow<'a, str>,
    pub(super) table: Cow<'a, Table>,
    /// The game's own.
    pub(super) state: Box<RawValue>,
    pub(super) has_setup: bool,
    /// The earlier formats have none.
    pub(super) outline: Option<Outline>,
    /// Only format 1 has it here. It now has a column, so that the database can set it.
    #[serde(skip)]
    pub(super) turn_began: Option<Millis>,
}

#[derive(Deserialize)]
struct Format {
    format: u32,
}

/// What else is needed to open a [`Saved`] match.
#[derive(Default)]
pub struct Parts<'a> {
    pub version: u32,
    pub turn_began: Option<Millis>,
    pub updated: Millis,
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
        self.game.setup()
    }

    pub fn save(&self) -> String {
        let saved = Saved {
            format: FORMAT,
            game: self.game_name().into(),
            table: Cow::Borrowed(&self.table),
            state: self.game.save(),
            has_setup: self.has_setup,
            outline: Some(self.outline()),
            turn_began: None,
        };
        serde_json::to_string(&saved).expect("a match is plain data")
    }

    /// A row can be damaged or edited by hand, and the rules rely on everything that is checked here.
    fn impossible_part(&self) -> Option<&'static str> {
        let (table, kind, seats) = (&self.table, self.kind(), self.table.seats.len());
        let are_seats_possible = kind.seats.contains(&seats)
            && self.game.seat_count().is_none_or(|count| count == seats);
        let are_times_possible = table
            .durations()
            .iter()
            .all(|time| (0..MAX_DURATION).contains(time));
        let times = [table.created, self.updated, self.turn_began];
        let mut winners = table
            .result()
            .into_iter()
            .flat_map(|result| &result.winners);
        let checks = [
            ("number of seats", are_seats_possible),
            (
                "clock",
                are_times_possible
                    && (table.timing.clock.is_none() || kind.lateness == Lateness::Loses),
            ),
            (
                "time",
                times.iter().all(|time| (0..MAX_TIME).contains(time)),
            ),
            ("turn", table.turn <= MAX_TURNS),
            ("result", winners.all(|&winner| winner < seats)),
        ];
        let failed = checks.into_iter().find(|&(_, is_possible)| !is_possible);
        failed.map(|(part, _)| part)
    }
}

impl Saved<'static> {
    /// Reads what [`Match::save`] wrote, in this release or an earlier one.
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let Format { format } = serde_json::from_str(text).or(Err(Unreadable("state")))?;
        let saved = match format {
            FORMAT => serde_json::from_str(text).ok(),
            1..FORMAT => legacy::read(text),
            _ => return Err(Unreadable("format")),
        };
        saved.ok_or(Unreadable("state"))
    }

    fn kind(&self) -> Option<&'static Kind> {
        games::find(&self.game)
    }

    /// Whether its game is played again from the log. Any other needs only [`RECENT_ENTRIES`].
    pub fn replays_log(&self) -> bool {
        self.kind().is_some_and(|kind| kind.replays_log)
    }

    pub fn has_setup(&self) -> bool {
        self.has_setup
    }

    /// Whether the database has its [setup](Match::setup) as this release writes it, or it needs none.
    pub fn is_current(&self) -> bool {
        self.format == FORMAT
    }

    pub fn open(self, parts: &Parts<'_>) -> Result<Match, Unreadable> {
        if self.has_setup && parts.setup.is_none() && parts.earlier.is_none() {
            return Err(Unreadable("setup"));
        }
        let continued = parts.earlier.filter(|_| self.replays_log());
        let mut recent = continued.map_or_else(Vec::new, |earlier| earlier.recent.clone());
        recent.extend_from_slice(parts.entries);
        let game = self
            .kind()
            .and_then(|kind| (kind.open)(self.state.get(), parts));
        let game = game.ok_or(Unreadable("game"))?;
        let opened = Match {
            has_setup: if self.is_current() {
                self.has_setup
            } else {
                game.setup().is_some()
            },
            game,
            version: parts.version,
            turn_began: parts
                .turn_began
                .or(self.turn_began)
                .ok_or(Unreadable("time"))?,
            updated: parts.updated,
            table: self.table.into_owned(),
            shown: Default::default(),
            recent: recent.split_off(recent.len().saturating_sub(RECENT_ENTRIES)),
        };
        match opened.impossible_part() {
            Some(part) => Err(Unreadable(part)),
            None => Ok(opened),
        }
    }
}
