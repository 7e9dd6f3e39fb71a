//! Lays a solution over the player's program, so that as few slots as possible differ.

use super::{Grid, Slots, clears};
use crate::Budget;
use crate::robozzle::{Action, FUNCTIONS, Function, Instruction, Level, Program};

/// `solution`, which has no empty slots, with its functions renumbered and its instructions spread out.
pub(super) fn align(
    level: &Level,
    grid: &Grid<'_>,
    solution: &Program,
    budget: &mut Budget<'_>,
) -> Option<Program> {
    let fitting = numberings()
        .map(|numbers| renumbered(solution, numbers))
        .filter(|program| level.admits(program).is_ok());
    let mut layouts = Vec::new();
    for program in fitting {
        layouts.push(grid.trimmed(std::array::from_fn(|function| {
            spread(&program.0[function], &grid.slots[function])
        })));
        // Empty slots between its instructions may take a run past the level's limit.
        layouts.push(grid.trimmed(program.0));
    }
    layouts.sort_by_cached_key(|layout| grid.differences(layout).count());
    let mut best = layouts
        .into_iter()
        .find(|layout| clears(level, layout, budget))?;

    // What the player wrote may do no harm where it is.
    for edit in grid.differences(&best).collect::<Vec<_>>() {
        let (function, mut slots) = (edit.function.index(), best.0.clone());
        slots[function][edit.slot] = grid.slots[function][edit.slot];
        let spared = grid.trimmed(slots);
        if grid.differences(&spared).count() < grid.differences(&best).count()
            && clears(level, &spared, budget)
        {
            best = spared;
        }
    }
    Some(best)
}

/// Every order of the functions that leaves F1 first.
fn numberings() -> impl Iterator<Item = [Function; FUNCTIONS]> {
    let mut orders = vec![Function::ALL];
    for last in 2..FUNCTIONS {
        for order in orders.clone() {
            for other in 1..last {
                let mut swapped = order;
                swapped.swap(other, last);
                orders.push(swapped);
            }
        }
    }
    orders.into_iter()
}

fn renumbered(program: &Program, numbers: [Function; FUNCTIONS]) -> Program {
    let mut moved = Program::default();
    for (slots, number) in program.0.iter().zip(numbers) {
        let renumber = |held: Instruction| match held.action {
            Action::Call(callee) => Instruction {
                action: Action::Call(numbers[callee.index()]),
                ..held
            },
            _ => held,
        };
        moved.0[number.index()] = slots.iter().map(|slot| slot.map(renumber)).collect();
    }
    moved
}

/// `body` in order, with empty slots between, as like `written` as it can be.
fn spread(body: &Slots, written: &Slots) -> Slots {
    // For each count of instructions, the best way to have placed them in the slots so far, and its changes.
    let mut best: Vec<Option<(usize, Slots)>> = vec![None; body.len() + 1];
    best[0] = Some((0, Vec::new()));
    for &held in written {
        let extended = |way: &Option<(usize, Slots)>, slot| {
            let (changes, slots) = way.as_ref()?;
            Some((
                changes + usize::from(slot != held),
                [slots, &[slot][..]].concat(),
            ))
        };
        for count in (0..=body.len()).rev() {
            let placed = count
                .checked_sub(1)
                .and_then(|last| extended(&best[last], body[last]));
            let ways = [extended(&best[count], None), placed];
            best[count] = ways
                .into_iter()
                .flatten()
                .min_by_key(|&(changes, _)| changes);
        }
    }
    best.pop()
        .flatten()
        .map_or_else(|| body.clone(), |(_, slots)| slots)
}
