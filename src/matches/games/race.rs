//! A RoboZZle race: a class works on the same levels, and each program is run by the server and kept secret.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::hosted::raw_json;
use super::{
    ActionKind, Effect, Hosted, Kind, Lateness, Leaving, NewGame, Schemas, Showing, Start, When,
    needed,
};
use crate::matches::clock::Timing;
use crate::matches::replies::MatchProgram;
use crate::matches::requests::Allowed;
use crate::matches::table::MatchResult;
use crate::matches::{GameAction, Parts, Seat};
use crate::ops::lenient::{Int, List, Object};
use crate::ops::robozzle::{
    FunctionSchema, LevelId, LevelInput, ProgramForm, SitePuzzle, TaskFields, TileLevel,
    missing_program, read_link, read_program,
};
use crate::ops::{ApiError, Code, json};
use crate::robozzle::{Level, Program, Verdict};

pub(super) static KIND: Kind = Kind {
    name: "robozzle",
    seats: 1..=40,
    start: Start::ByHost,
    leaving: Leaving::DropsOut,
    lateness: Lateness::EndsMatch,
    seats_may_abort: false,
    bots_search: false,
    actions: &[SUBMIT],
    replays_log: false,
    create,
    open,
    schemas: Schemas::of::<Settings, ActionFields, MatchRace<'_>>,
};

/// Its choice is the index of the level, a space, and the program as text.
const SUBMIT: ActionKind = ActionKind::new(
    "submit",
    When::AnyTime,
    &["level", "program", "program_text", "link"],
);

const MAX_LEVELS: usize = 10;
/// For one seat at one level.
const MAX_ATTEMPTS: u32 = 200;

type LevelIndex = Int<0, { MAX_LEVELS as i64 - 1 }>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Settings {
    /// For a race.
    #[schema(value_type = Vec<RaceLevel>, min_items = 1, max_items = 10)]
    levels: List<Object<RaceLevel>, MAX_LEVELS>,
    /// For a race: it ends this long after its start. With none, the host ends it.
    #[schema(inline)]
    duration_ms: Option<Allowed>,
}

/// Exactly one of these, as for `/robozzle/run`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RaceLevel {
    #[schema(value_type = Option<LevelInput>, nullable = false)]
    level: Option<Object<LevelInput>>,
    #[schema(value_type = Option<SitePuzzle>, nullable = false)]
    puzzle: Option<Object<SitePuzzle>>,
    #[schema(inline)]
    level_id: Option<LevelId>,
    /// Any program in it is ignored.
    link: Option<String>,
}

#[derive(Deserialize, ToSchema)]
struct ActionFields {
    /// With `submit`: an index into the race's `levels`.
    #[schema(inline)]
    level: Option<LevelIndex>,
    /// With `submit`, the program comes in one of `program`, `program_text` and `link`, as for `/robozzle/run`.
    #[schema(value_type = Option<Vec<FunctionSchema>>, inline)]
    program: Option<ProgramForm>,
    #[schema(value_type = Option<String>)]
    program_text: Option<ProgramForm>,
    link: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct MatchRace<'a> {
    /// Null until the start.
    #[schema(required, value_type = Option<Vec<TileLevel>>)]
    levels: Option<&'a RawValue>,
    /// For each seat, a list with null or `{attempts, stars_left, length, cleared}` for each level.
    #[schema(value_type = Vec<Vec<Option<Object>>>)]
    progress: Vec<Vec<Option<RaceProgress>>>,
    /// The taken seats: most levels cleared, then fewest slots in those, then earliest.
    ranking: Vec<usize>,
}

/// All but `attempts` are those of the seat's best attempt.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct RaceProgress {
    attempts: u32,
    stars_left: u16,
    length: u8,
    cleared: bool,
}

/// What one seat has done at one level.
#[derive(Clone, Serialize, Deserialize)]
struct Work {
    progress: RaceProgress,
    /// The number of the best attempt, among all those of the race.
    best_at: u32,
    latest_program: String,
    #[serde(with = "StoredVerdict")]
    latest_result: Verdict,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict", rename_all = "snake_case")]
enum StoredVerdict {
    Clear,
    Fell,
    Timeout,
    End,
}

/// What is stored in each version.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    /// For each taken seat, its work at each level.
    racers: Vec<Option<Vec<Option<Work>>>>,
    attempts: u32,
}

/// What is stored once.
struct Levels {
    checked: Vec<Level>,
    /// A list in tile form.
    shown: Box<RawValue>,
}

#[derive(Clone)]
struct Race {
    levels: Arc<Levels>,
    state: State,
}

fn create(new: NewGame<'_>) -> Result<(Box<dyn Hosted>, Timing), ApiError> {
    let Settings {
        levels,
        duration_ms,
    } = json::parse(new.settings)?;
    if levels.0.is_empty() {
        return Err(ApiError::at(
            "levels",
            Code::InvalidValue,
            "a race has at least one level",
        ));
    }
    let (mut checked, mut shown) = (Vec::new(), Vec::new());
    for (
        index,
        Object(RaceLevel {
            level,
            puzzle,
            level_id,
            link,
        }),
    ) in levels.0.into_iter().enumerate()
    {
        let fields = TaskFields {
            level,
            puzzle,
            level_id,
            link,
            ..TaskFields::default()
        };
        let (described, _) = fields
            .read()
            .map_err(|error| error.within(&format!("levels[{index}]")))?;
        checked.push(described.level.clone());
        shown.push(TileLevel::from(described));
    }
    let race = Race {
        levels: Arc::new(Levels {
            checked,
            shown: raw_json(&shown),
        }),
        state: State {
            racers: vec![None; new.seats],
            attempts: 0,
        },
    };
    // The whole race is one turn.
    let timing = Timing {
        turn_ms: duration_ms.map(Allowed::get),
        ..Timing::default()
    };
    Ok((Box::new(race), timing))
}

fn open(state: &str, parts: &Parts<'_>) -> Option<Box<dyn Hosted>> {
    let levels = match parts.earlier_game::<Race>() {
        Some(earlier) => earlier.levels.clone(),
        None => {
            let inputs: Vec<LevelInput> = serde_json::from_str(parts.setup?).ok()?;
            let checked: Option<_> = inputs
                .into_iter()
                .map(|input| Some(input.check().ok()?.level))
                .collect();
            Arc::new(Levels {
                checked: checked?,
                shown: RawValue::from_string(parts.setup?.to_owned()).ok()?,
            })
        }
    };
    let state: State = serde_json::from_str(state).ok()?;
    let is_possible = state
        .racers
        .iter()
        .flatten()
        .all(|work| work.len() == levels.checked.len());
    is_possible.then(|| Box::new(Race { levels, state }) as Box<dyn Hosted>)
}

impl RaceProgress {
    /// Lower is better.
    fn rank(self) -> impl Ord {
        (!self.cleared, self.stars_left, self.length)
    }
}

impl Race {
    fn racers(&self) -> impl Iterator<Item = (Seat, &[Option<Work>])> {
        let seats = self.state.racers.iter().enumerate();
        seats.filter_map(|(seat, work)| Some((seat, work.as_deref()?)))
    }

    /// Each taken seat in order, with the number of levels that it has cleared.
    fn ranking(&self) -> Vec<(Seat, usize)> {
        let standing = |(seat, work): (Seat, &[Option<Work>])| {
            let cleared = || work.iter().flatten().filter(|work| work.progress.cleared);
            let slots: usize = cleared()
                .map(|work| usize::from(work.progress.length))
                .sum();
            (
                Reverse(cleared().count()),
                slots,
                cleared().map(|work| work.best_at).max(),
                seat,
            )
        };
        let mut standings: Vec<_> = self.racers().map(standing).collect();
        standings.sort_unstable();
        standings
            .into_iter()
            .map(|(Reverse(cleared), _, _, seat)| (seat, cleared))
            .collect()
    }

    /// Says whether it is an attempt, which a program equal to the seat's latest is not.
    fn submit(&mut self, seat: Seat, index: usize, program: &Program) -> Result<bool, ApiError> {
        let text = program.to_string();
        let work = &mut self.state.racers[seat]
            .as_mut()
            .ok_or_else(ApiError::internal)?[index];
        if work
            .as_ref()
            .is_some_and(|work| work.latest_program == text)
        {
            return Ok(false);
        }
        let attempts = work.as_ref().map_or(0, |work| work.progress.attempts);
        if attempts >= MAX_ATTEMPTS {
            return Err(ApiError::at(
                "level",
                Code::LimitExceeded,
                format!("a seat has {MAX_ATTEMPTS} attempts at a level"),
            ));
        }
        let run = self.levels.checked[index]
            .run(program)
            .map_err(|_| ApiError::internal())?;
        self.state.attempts = self.state.attempts.saturating_add(1);
        let attempt = RaceProgress {
            attempts: attempts + 1,
            stars_left: run.stars_left as u16,
            length: program.length() as u8,
            cleared: run.verdict == Verdict::Clear,
        };
        let (best, best_at) = match work {
            Some(earlier) if earlier.progress.rank() <= attempt.rank() => {
                (earlier.progress, earlier.best_at)
            }
            _ => (attempt, self.state.attempts),
        };
        *work = Some(Work {
            progress: RaceProgress {
                attempts: attempt.attempts,
                ..best
            },
            best_at,
            latest_program: text,
            latest_result: run.verdict,
        });
        Ok(true)
    }
}

impl Hosted for Race {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn boxed_clone(&self) -> Box<dyn Hosted> {
        Box::new(self.clone())
    }

    fn read_action(&self, _: ActionKind, fields: &str) -> Result<GameAction, ApiError> {
        let ActionFields {
            level,
            program,
            program_text,
            link,
        } = json::parse(fields)?;
        let (index, levels): (usize, _) = (needed("level", level)?.get(), &self.levels.checked);
        let level = levels.get(index).ok_or_else(|| {
            ApiError::at(
                "level",
                Code::UnknownLevel,
                format!("the race has levels 0 to {}", levels.len() - 1),
            )
        })?;
        let program = read_program(
            level,
            program,
            program_text,
            read_link(link.as_deref())?.program,
        )?;
        Ok(SUBMIT.with(format_args!(
            "{index} {}",
            program.ok_or_else(missing_program)?
        )))
    }

    fn waiting_for(&self) -> Vec<Seat> {
        Vec::new()
    }

    fn act(&mut self, seat: Seat, action: &GameAction, _: u64) -> Result<Option<Effect>, ApiError> {
        let read = || {
            let (index, program) = action.choice.as_ref()?.split_once(' ')?;
            Some((index.parse().ok()?, program.parse().ok()?))
        };
        let (index, program) = read().ok_or_else(ApiError::internal)?;
        Ok(self.submit(seat, index, &program)?.then(|| Effect {
            choice: action.choice.clone(),
            ..Effect::default()
        }))
    }

    fn view(&self, showing: Showing) -> Option<Box<RawValue>> {
        let progress_of = |racer: &Option<Vec<Option<Work>>>| match racer {
            Some(work) => work
                .iter()
                .map(|work| Some(work.as_ref()?.progress))
                .collect(),
            None => vec![None; self.levels.checked.len()],
        };
        Some(raw_json(&MatchRace {
            levels: showing.has_started.then_some(&self.levels.shown),
            progress: self.state.racers.iter().map(progress_of).collect(),
            ranking: self.ranking().into_iter().map(|(seat, _)| seat).collect(),
        }))
    }

    fn save(&self) -> Box<RawValue> {
        raw_json(&self.state)
    }

    fn weight_in_bytes(&self) -> usize {
        const PER_SEAT_AND_LEVEL: usize = 384;
        3 * self.levels.shown.get().len()
            + PER_SEAT_AND_LEVEL * self.state.racers.len() * self.levels.checked.len()
    }

    fn setup(&self) -> Option<String> {
        Some(self.levels.shown.to_string())
    }

    fn seat_count(&self) -> Option<usize> {
        Some(self.state.racers.len())
    }

    fn seat_changed(&mut self, seat: Seat, name: Option<&str>) {
        let racer = &mut self.state.racers[seat];
        *racer = name.map(|_| {
            racer
                .take()
                .unwrap_or_else(|| vec![None; self.levels.checked.len()])
        });
    }

    fn result_so_far(&self) -> MatchResult {
        let winner = self
            .ranking()
            .first()
            .filter(|&&(_, cleared)| cleared > 0)
            .map(|&(seat, _)| seat);
        MatchResult::new(winner, "finished")
    }

    fn programs(&self) -> Option<Vec<MatchProgram<'_>>> {
        let mut programs = Vec::new();
        for (seat, work) in self.racers() {
            for (level, work) in work.iter().enumerate() {
                programs.extend(work.as_ref().map(|work| MatchProgram {
                    seat,
                    level,
                    program_text: &work.latest_program,
                    result: work.latest_result,
                }));
            }
        }
        Some(programs)
    }
}
