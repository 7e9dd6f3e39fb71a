//! The interpreter.

use serde::Serialize;

use super::idle::{Effect, Effects};
use super::{Action, Color, Function, Level, Limit, Program, ProgramError, Robot, Tile};
use crate::Point;

/// The most entries in a trace.
pub const MAX_TRACE: usize = 10_000;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ops", derive(utoipa::ToSchema), schema(as = RunResult))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The last star was collected.
    Clear,
    /// The robot left the tiles.
    Fell,
    /// The limit was reached, or calls went on for ever with no step.
    Timeout,
    /// F1 finished with stars left.
    End,
}

/// A slot that ran, and how things stood after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceEntry {
    /// The function that holds the slot.
    pub function: Function,
    /// Counted from 0.
    pub slot: usize,
    /// How many calls were open around it.
    pub depth: usize,
    /// What it did.
    pub action: Action,
    /// The robot after it.
    pub robot: Robot,
    /// The colour underfoot, unless the robot fell.
    pub color: Option<Color>,
    /// Whether it collected a star.
    pub star: bool,
}

/// A finished run.
///
/// ```
/// use tablero::robozzle::{Verdict, campaign};
///
/// let run = campaign()[0].level.run_traced(&"_F_L_F".parse()?)?;
/// assert_eq!((run.verdict, run.steps, run.trace.len()), (Verdict::Fell, 3, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub verdict: Verdict,
    /// Moves, turns and paints.
    pub steps: u32,
    /// Stars not collected.
    pub stars_left: usize,
    /// After a fall, this is the square fallen onto.
    pub robot: Robot,
    /// The last tile stood on, if the robot ever moved to another.
    pub last_tile: Option<Point>,
    /// The final tiles, row after row.
    pub tiles: Vec<Option<Tile>>,
    /// Empty unless it was asked for.
    pub trace: Vec<TraceEntry>,
    /// Whether slots ran that the trace does not hold.
    pub trace_truncated: bool,
}

impl Level {
    /// Runs `program`, in time proportional to the level's limit.
    ///
    /// # Errors
    ///
    /// The level does not admit the program: see [`Level::admits`].
    pub fn run(&self, program: &Program) -> Result<Run, ProgramError> {
        self.admits(program)?;
        Ok(Machine::new(self, 0).run(program))
    }

    /// Also records the first [`MAX_TRACE`] slots that run.
    ///
    /// # Errors
    ///
    /// The level does not admit the program: see [`Level::admits`].
    pub fn run_traced(&self, program: &Program) -> Result<Run, ProgramError> {
        self.admits(program)?;
        Ok(Machine::new(self, MAX_TRACE).run(program))
    }
}

struct Machine<'a> {
    level: &'a Level,
    trace_limit: usize,
    /// The run so far.
    state: Run,
}

impl<'a> Machine<'a> {
    fn new(level: &'a Level, trace_limit: usize) -> Self {
        let state = Run {
            verdict: Verdict::End,
            steps: 0,
            stars_left: level.stars(),
            robot: level.start,
            last_tile: None,
            tiles: level.tiles.clone(),
            trace: Vec::new(),
            trace_truncated: false,
        };
        Self {
            level,
            trace_limit,
            state,
        }
    }

    fn run(mut self, program: &Program) -> Run {
        let verdict = self.execute(program);
        Run {
            verdict,
            ..self.state
        }
    }

    fn execute(&mut self, program: &Program) -> Verdict {
        let limit = self.level.limit;
        let mut effects = Effects::new();
        // Each open call, and the next slot in it.
        let mut stack = vec![(Function::ALL[0], 0)];
        let mut reached = 0;
        let Some(mut color) = self.underfoot().map(|tile| tile.color) else {
            return Verdict::Fell;
        };

        while let Some((function, next)) = stack.last_mut() {
            let (function, slot) = (*function, *next);
            *next += 1;
            let Some(&held) = program.slots(function).get(slot) else {
                stack.pop();
                continue;
            };
            if limit == Limit::Slots(reached) {
                return Verdict::Timeout;
            }
            reached += 1;
            let Some(instruction) = held.filter(|held| held.runs_on(color)) else {
                continue;
            };

            let (action, depth) = (instruction.action, stack.len() - 1);
            let star = self.act(action);
            let (robot, now) = (self.state.robot, self.underfoot().map(|tile| tile.color));
            self.record(TraceEntry {
                function,
                slot,
                depth,
                action,
                robot,
                color: now,
                star,
            });
            match now {
                None => return Verdict::Fell,
                Some(_) if self.state.stars_left == 0 => return Verdict::Clear,
                Some(_) if limit == Limit::Steps(self.state.steps) => return Verdict::Timeout,
                Some(now) => color = now,
            }
            if let Action::Call(callee) = action {
                // A call with no step can be passed over only where nothing counts or shows its slots.
                let is_watched = matches!(limit, Limit::Slots(_)) || !self.state.trace_truncated;
                match effects.of(program, callee, color) {
                    Effect::Idle if !is_watched => {}
                    Effect::Endless if !is_watched => return Verdict::Timeout,
                    _ => stack.push((callee, 0)),
                }
            }
        }
        Verdict::End
    }

    /// Applies `action` to the robot and the tiles, and says whether it collected a star.
    fn act(&mut self, action: Action) -> bool {
        let robot = &mut self.state.robot;
        self.state.steps += u32::from(!matches!(action, Action::Call(_)));
        match action {
            Action::Call(_) => {}
            Action::Left => robot.heading = robot.heading.turned_left(),
            Action::Right => robot.heading = robot.heading.turned_right(),
            Action::Paint(color) => self
                .underfoot()
                .into_iter()
                .for_each(|tile| tile.color = color),
            Action::Forward => {
                robot.point = robot.point.step(robot.heading);
                let Some(star) = self.underfoot().map(|tile| std::mem::take(&mut tile.star)) else {
                    return false;
                };
                self.state.last_tile = Some(self.state.robot.point);
                self.state.stars_left -= usize::from(star);
                return star;
            }
        }
        false
    }

    fn underfoot(&mut self) -> Option<&mut Tile> {
        self.state.tiles[self.level.size.index(self.state.robot.point)?].as_mut()
    }

    fn record(&mut self, entry: TraceEntry) {
        if self.state.trace.len() < self.trace_limit {
            self.state.trace.push(entry);
        } else {
            self.state.trace_truncated = true;
        }
    }
}
