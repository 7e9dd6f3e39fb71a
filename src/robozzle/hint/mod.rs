//! Finds the solution that is the fewest changed slots from a player's program.
//!
//! [`nearest`] tries one change, then two, and so on, which is exact but reaches only a few. Meanwhile the
//! solver looks for any solution, and [`align`] makes that as like the player's program as it can.

mod align;
mod nearest;

use super::{
    FUNCTIONS, Function, Instruction, Level, Limit, Program, ProgramError, Solution, Verdict, solve,
};
use crate::Budget;
use align::align;
use nearest::Nearest;

/// This many changes are tried in full before anything else is.
const NEAR: usize = 2;
/// The searches take turns, each with this much work in the first round.
const FIRST_QUOTA: u64 = 200_000;
const QUOTA_GROWTH: u64 = 3;

type Slots = Vec<Option<Instruction>>;

/// What to tell a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The program clears the level as it is.
    Clear,
    /// The nearest solution that was found.
    Change {
        /// The whole of it, slot for slot.
        solution: Program,
        /// How many slots differ from the player's.
        changes: usize,
        /// The first of those to change.
        edit: Edit,
    },
    /// It is proved that no program clears the level.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

/// A change to one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The function that holds the slot.
    pub function: Function,
    /// Counted from 0.
    pub slot: usize,
    /// What to put there. `None` empties it.
    pub instruction: Option<Instruction>,
}

impl Program {
    /// Makes `edit`. A function that is too short is lengthened with empty slots.
    pub fn apply(&mut self, edit: Edit) {
        let slots = &mut self.0[edit.function.index()];
        slots.resize(slots.len().max(edit.slot + 1), None);
        slots[edit.slot] = edit.instruction;
    }
}

/// The next step from `program`, gaps and mistakes included, towards a solution.
///
/// Unless the budget runs out, no solution is nearer, so each edit lowers `changes`.
///
/// ```
/// use tablero::Budget;
/// use tablero::robozzle::{Hint, Program, campaign, hint};
///
/// let mut program: Program = "_F___1".parse()?;
/// while let Hint::Change { edit, .. } = hint(&campaign()[3].level, &program, Budget::unlimited())? {
///     program.apply(edit);
/// }
/// assert_eq!(program.to_string(), "_FrR_1|||||");
/// # Ok::<(), tablero::robozzle::ProgramError>(())
/// ```
///
/// # Errors
///
/// The level does not admit `program`: see [`Level::admits`].
pub fn hint(
    level: &Level,
    program: &Program,
    mut budget: Budget<'_>,
) -> Result<Hint, ProgramError> {
    find(level, program, &mut budget)
}

/// The `changes` of a hint for each of `programs`: 0 if it clears the level, and `None` if no solution was found.
///
/// They take turns with ever more work, so that one that is far from a solution cannot use up the others' time.
#[cfg(feature = "ops")]
pub(crate) fn changes_for(
    level: &Level,
    programs: &[&Program],
    mut budget: Budget<'_>,
) -> Vec<Option<usize>> {
    let mut fewest = vec![None; programs.len()];
    let (mut unsettled, mut quota) = (Vec::from_iter(0..programs.len()), FIRST_QUOTA);
    while !unsettled.is_empty() {
        for index in std::mem::take(&mut unsettled) {
            if !budget.spend_and_poll(0) {
                return fewest;
            }
            let mut turn = budget.part(quota.min(budget.left()));
            let found = match find(level, programs[index], &mut turn) {
                Ok(Hint::Clear) => Some(0),
                Ok(Hint::Change { changes, .. }) => Some(changes),
                Ok(Hint::Unsolvable) => return fewest,
                Ok(Hint::Unknown) | Err(_) => None,
            };
            fewest[index] = fewest[index].into_iter().chain(found).min();
            unsettled.extend(turn.is_exhausted().then_some(index));
            budget.spend(turn.spent());
        }
        quota = quota.saturating_mul(QUOTA_GROWTH);
    }
    fewest
}

fn find(level: &Level, program: &Program, budget: &mut Budget<'_>) -> Result<Hint, ProgramError> {
    if level.run(program)?.verdict == Verdict::Clear {
        return Ok(Hint::Clear);
    }
    if level.unreachable_star().is_some() {
        return Ok(Hint::Unsolvable);
    }
    let grid = Grid::new(level, program);
    let mut nearest = Nearest::new(level, &grid);
    if let Some(solution) = (1..=NEAR).find_map(|changes| nearest.within(changes, budget)) {
        return Ok(grid.hint_towards(level, solution));
    }

    // The solver starts from nothing, and also from all that the player has, in case it is right so far.
    let blank = Program::default();
    let mut openings = vec![&blank];
    openings.extend(Some(program).filter(|program| program.length() > 0));
    // Solutions are sought with at least `floor` changes, and fewer than `ceiling`.
    let (mut floor, mut ceiling) = (NEAR + 1, grid.slots.iter().map(Vec::len).sum::<usize>() + 1);
    let (mut best, mut quota) = (None, FIRST_QUOTA);
    while !budget.is_exhausted() && (floor < ceiling || (best.is_none() && !openings.is_empty())) {
        for opening in std::mem::take(&mut openings) {
            match solve(level, opening, budget.part(quota))? {
                Solution::Unsolvable if opening.length() == 0 => return Ok(Hint::Unsolvable),
                Solution::Unsolvable => {}
                Solution::Unknown => openings.push(opening),
                Solution::Solved {
                    program, shortest, ..
                } => {
                    openings.extend((!shortest).then_some(opening));
                    let aligned = align(level, &grid, &program, budget);
                    if let Some(aligned) =
                        aligned.filter(|aligned| grid.differences(aligned).count() < ceiling)
                    {
                        (ceiling, best) = (grid.differences(&aligned).count(), Some(aligned));
                    }
                }
            }
        }
        let mut turn = budget.part(quota);
        while floor < ceiling && !turn.is_exhausted() {
            if let Some(solution) = nearest.within(floor, &mut turn) {
                return Ok(grid.hint_towards(level, solution));
            }
            floor += usize::from(!turn.is_exhausted());
        }
        budget.spend(quota * (1 + openings.len() as u64));
        quota = quota.saturating_mul(QUOTA_GROWTH);
    }
    Ok(best.map_or(Hint::Unknown, |solution| grid.hint_towards(level, solution)))
}

/// Whether the ordinary interpreter agrees that `program` wins.
fn clears(level: &Level, program: &Program, budget: &mut Budget<'_>) -> bool {
    let (Limit::Slots(limit) | Limit::Steps(limit)) = level.limit;
    budget.spend(level.tiles.len() as u64 + u64::from(limit));
    level
        .run(program)
        .is_ok_and(|run| run.verdict == Verdict::Clear)
}

/// The player's program, with every slot that the level gives.
struct Grid<'a> {
    program: &'a Program,
    slots: [Slots; FUNCTIONS],
}

impl<'a> Grid<'a> {
    fn new(level: &Level, program: &'a Program) -> Self {
        let mut slots = program.0.clone();
        for (slots, allowed) in slots.iter_mut().zip(level.slots) {
            slots.resize(slots.len().max(allowed), None);
        }
        Self { program, slots }
    }

    /// The program that editing the player's into `slots` would give: no slot is dropped, and none is added
    /// after the last instruction.
    fn trimmed(&self, mut slots: [Slots; FUNCTIONS]) -> Program {
        for (slots, written) in slots.iter_mut().zip(&self.program.0) {
            let end = slots
                .iter()
                .rposition(Option::is_some)
                .map_or(0, |last| last + 1);
            slots.resize(end.max(written.len()), None);
        }
        Program(slots)
    }

    /// The edits that lead to `other`, which is [`Self::trimmed`], in reading order.
    fn differences(&self, other: &Program) -> impl Iterator<Item = Edit> {
        Function::ALL.into_iter().flat_map(move |function| {
            let pairs = other
                .slots(function)
                .iter()
                .zip(&self.slots[function.index()])
                .enumerate();
            let differing = pairs.filter(|(_, (new, old))| new != old);
            differing.map(move |(slot, (&instruction, _))| Edit {
                function,
                slot,
                instruction,
            })
        })
    }

    fn hint_towards(&self, level: &Level, solution: Program) -> Hint {
        // Where gaps have spread a function beyond its length, a slot may have to be emptied before another is filled.
        let is_admitted = |&edit: &Edit| {
            let mut edited = self.program.clone();
            edited.apply(edit);
            level.admits(&edited).is_ok()
        };
        let changes = self.differences(&solution).count();
        let edit = self.differences(&solution).find(is_admitted);
        edit.map_or(Hint::Clear, |edit| Hint::Change {
            solution,
            changes,
            edit,
        })
    }
}
