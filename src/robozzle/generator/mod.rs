//! Makes new levels.
//!
//! A random program from [`sketch`] runs on an empty plane, and a regular [`pattern`] gives a tile its colour when the
//! program asks. The tiles that it visits are a [`drawing`], which that program clears. Few drawings have the [`looks`]
//! to be kept. Those become levels, and the solver and the rating then say whether one is what was asked for.

mod drawing;
mod layout;
mod looks;
mod pattern;
mod sketch;

use std::ops::RangeInclusive;

use super::rating::{self, RATING_WORK};
use super::solver::{Search, search};
use super::{Concept, Concepts, Level, Program, Solution};
use crate::{Budget, Rng};
use drawing::{Drawing, draw};
use looks::Aim;
use pattern::Pattern;

/// The highest difficulty that can be asked for.
pub const MAX_DIFFICULTY: u8 = 4;
/// How far a level's estimate may be from the difficulty that was asked for.
const TOLERANCE: f64 = 0.75;
/// A missing concept counts for more than any difference in difficulty.
const MISSING_CONCEPT: f64 = 4.0;
/// At first a level must be this near. That widens to the tolerance over this much work.
const FIRST_TOLERANCE: f64 = 0.3;
const WIDENING_WORK: u64 = 20_000_000;

/// What is tried for one difficulty.
struct Plan {
    lengths: RangeInclusive<usize>,
    /// How often a program paints without being asked to, and how often it uses the stack.
    trick_percent: usize,
    /// The solver's work on one level, in which it must prove a program the shortest.
    solving_work: u64,
    /// After this much work, the nearest level will do.
    work: u64,
}

const PLANS: [Plan; MAX_DIFFICULTY as usize] = [
    Plan {
        lengths: 4..=5,
        trick_percent: 0,
        solving_work: 10_000_000,
        work: 200_000_000,
    },
    Plan {
        lengths: 6..=7,
        trick_percent: 0,
        solving_work: 10_000_000,
        work: 200_000_000,
    },
    Plan {
        lengths: 6..=8,
        trick_percent: 25,
        solving_work: 15_000_000,
        work: 200_000_000,
    },
    Plan {
        lengths: 7..=8,
        trick_percent: 70,
        solving_work: 15_000_000,
        work: 500_000_000,
    },
];

/// The solver seldom needs more to find a program of these lengths.
const LIKELY_WORK: u64 = 500_000;
/// Patterns that are tried with one program. It is given up sooner if none of the first few lets all its slots act.
const PATTERNS: usize = 60;
const FIRST_PATTERNS: usize = 6;
/// The score for looks that a drawing needs. It falls from the first to the second as the work is used up.
const FIRST_SCORE: u64 = 96;
const LAST_SCORE: u64 = 50;
/// The work of making a program, and of judging a drawing for each of its tiles, in the solver's units.
const SKETCH_WORK: u64 = 100;
const LOOK_WORK: u64 = 20;

/// A level from [`generate`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// It fits robozzle.com's tiles, and has just the slots of `program`.
    pub level: Level,
    /// It clears the level, and it is proved that no shorter program does.
    pub program: Program,
    /// As from [`rate`](super::rate) with [`RATING_WORK`].
    pub difficulty: f64,
    /// The same.
    pub needs: Vec<Concept>,
    /// Whether it needs every concept that was asked for, and its difficulty is within 0.75 of the request.
    pub is_as_asked: bool,
}

/// A level of about `difficulty` that needs all of `concepts`, or else the nearest that a fixed amount of work finds.
///
/// `difficulty` is brought into the range from 1 to [`MAX_DIFFICULTY`]. One `seed` gives one level within a release.
/// The result is `None` if `budget` ends before there is any level.
///
/// ```
/// use tablero::Budget;
/// use tablero::robozzle::{Concept, Verdict, generate};
///
/// let made = generate(1, &[Concept::Loop], 7, Budget::unlimited()).unwrap();
/// assert_eq!(made.level.run(&made.program)?.verdict, Verdict::Clear);
/// # Ok::<(), tablero::robozzle::ProgramError>(())
/// ```
pub fn generate(
    difficulty: u8,
    concepts: &[Concept],
    seed: u64,
    mut budget: Budget<'_>,
) -> Option<Generated> {
    let difficulty = difficulty.clamp(1, MAX_DIFFICULTY);
    let wanted = concepts
        .iter()
        .copied()
        .collect::<Concepts>()
        .with_implied();
    // Each request has its own stream, so that one seed gives unrelated levels at two difficulties.
    let stream = wanted
        .iter()
        .fold(u64::from(difficulty), |stream, concept| {
            stream | 8 << concept as u8
        });
    let mut rng = Rng::new(Rng::new(seed).next_u64() ^ stream);
    let request = Request {
        plan: &PLANS[usize::from(difficulty - 1)],
        difficulty: difficulty.into(),
        wanted,
        aim: Aim::random(&mut rng),
    };
    let mut nearest: Option<(f64, Generated)> = None;
    while !budget.is_exhausted() {
        let bar = nearest.as_ref().map_or(f64::INFINITY, |&(miss, _)| miss);
        let widened = budget.spent().min(WIDENING_WORK) as f64 / WIDENING_WORK as f64;
        let is_near_enough = bar <= FIRST_TOLERANCE + (TOLERANCE - FIRST_TOLERANCE) * widened;
        if is_near_enough || (nearest.is_some() && budget.spent() >= request.plan.work) {
            break;
        }
        if let Some(nearer) = request.attempt(bar, &mut rng, &mut budget) {
            nearest = Some(nearer);
        }
    }
    nearest.map(|(_, made)| made)
}

/// About the most work that [`generate`] does.
#[cfg(feature = "ops")]
pub(crate) fn generating_work(difficulty: u8) -> u64 {
    PLANS[usize::from(difficulty - 1)].work
}

struct Request {
    plan: &'static Plan,
    difficulty: f64,
    wanted: Concepts,
    aim: Aim,
}

impl Request {
    /// Tries one program. Returns its level, and how far that is from the request, if that is less than `bar`.
    fn attempt(
        &self,
        bar: f64,
        rng: &mut Rng,
        budget: &mut Budget<'_>,
    ) -> Option<(f64, Generated)> {
        // If all the work has given no level at all, any will do.
        let is_overdue = budget.spent() >= self.plan.work;
        let wanted = if is_overdue {
            Concepts::default()
        } else {
            self.wanted
        };
        let tricks = [Concept::Paint, Concept::Stack]
            .into_iter()
            .filter(|_| rng.below(100) < self.plan.trick_percent);
        let program = sketch::sketch(
            &self.plan.lengths,
            wanted.iter().chain(tricks).collect(),
            rng,
        );
        budget.spend(SKETCH_WORK);

        let (score, drawing) = best_drawing(&program, self.aim, rng, budget)?;
        let fall = (FIRST_SCORE - LAST_SCORE) * budget.spent().min(self.plan.work) / self.plan.work;
        if (score as u64) < FIRST_SCORE - fall {
            return None;
        }
        let level = layout::level(&drawing, &program, rng)?;
        if Concepts::used_by(&program, &level).lacks(wanted) > 0
            || self.is_too_easy(&level, &program, bar)
        {
            return None;
        }
        self.judge(level, program, bar, budget)
    }

    /// Whether the level is not worth solving, because it would be rated too low, and there is one to fall back on.
    fn is_too_easy(&self, level: &Level, program: &Program, bar: f64) -> bool {
        let solution = Solution::Solved {
            program: program.clone(),
            steps: 0,
            shortest: true,
        };
        let search = Search {
            solution,
            work_to_find: Some(LIKELY_WORK),
            work: LIKELY_WORK,
        };
        self.difficulty - rating::difficulty(level, &search) >= bar.min(TOLERANCE)
            && bar < MISSING_CONCEPT
    }

    fn judge(
        &self,
        level: Level,
        program: Program,
        bar: f64,
        budget: &mut Budget<'_>,
    ) -> Option<(f64, Generated)> {
        let (level, program, search) = self.shorten(level, program, budget)?;
        // The search ended by itself, so a rating with more work would give the same.
        let difficulty = rating::difficulty(&level, &search);
        let least_miss = self.miss(Concepts::used_by(&program, &level), difficulty);
        if least_miss >= bar || !layout::is_all_used(&level, &program) {
            return None;
        }
        let needs = rating::needs(&level, &search, RATING_WORK, budget);
        let miss = self.miss(needs, difficulty);
        let made = Generated {
            level,
            program,
            difficulty,
            needs: needs.iter().collect(),
            is_as_asked: miss <= TOLERANCE,
        };
        (miss < bar).then_some((miss, made))
    }

    /// Takes slots away until a search proves that none is spare. Returns that search too.
    fn shorten(
        &self,
        mut level: Level,
        mut program: Program,
        budget: &mut Budget<'_>,
    ) -> Option<(Level, Program, Search)> {
        loop {
            let search = search(
                &level,
                &Program::default(),
                budget.part(self.plan.solving_work),
            );
            budget.spend(search.work);
            let Solution::Solved {
                program: found,
                shortest,
                ..
            } = &search.solution
            else {
                return None;
            };
            if found.length() == program.length() {
                return shortest.then_some((level, program, search));
            }
            // A very short solution is one that many other seeds would give too.
            if found.length() < *self.plan.lengths.start() {
                return None;
            }
            program = found.clone();
            layout::fit_slots(&mut level, &program);
        }
    }

    /// How far a level is from the request.
    fn miss(&self, needs: Concepts, difficulty: f64) -> f64 {
        MISSING_CONCEPT * f64::from(needs.lacks(self.wanted)) + (difficulty - self.difficulty).abs()
    }
}

fn best_drawing(
    program: &Program,
    aim: Aim,
    rng: &mut Rng,
    budget: &mut Budget<'_>,
) -> Option<(usize, Drawing)> {
    let has_conditions = program.instructions().any(|held| held.condition.is_some());
    let mut best = None;
    for tried in 0..if has_conditions { PATTERNS } else { 1 } {
        if tried == FIRST_PATTERNS && best.is_none() {
            break;
        }
        let Some(drawing) = draw(program, Pattern::random(program, rng), budget) else {
            continue;
        };
        budget.spend(LOOK_WORK * drawing.tiles.len() as u64);
        let score = looks::score(&drawing, aim);
        if score > best.as_ref().map_or(0, |&(score, _)| score) {
            best = Some((score, drawing));
        }
    }
    best
}
