//! Solves a pair of slices: the same material, with either side to move.
//!
//! Men never go back, so the work starts with the men furthest forward, and ends with them at home. Each *stage* has the
//! positions whose men have advanced equally far in total. Those fall into [groups](super::group) that do not depend on
//! each other, so a host may solve the tasks of a stage on several threads.

use std::ops::Range;

use super::entry::{Entry, TooLong};
use super::group::{Group, Workspace};
use super::index::Indexer;
use super::lookup::Lookup;
use super::slice::{Army, Slice};
use crate::draughts::geometry::{Layout, slots};
use crate::draughts::{Position, RawMove, Side, Variant};

/// A task has about this many positions, unless one group is larger.
const TASK_POSITIONS: usize = 1 << 15;

/// The entries of finished tables, unpacked.
pub struct Finished(Vec<Vec<u8>>);

impl Default for Finished {
    fn default() -> Self {
        Self(vec![Vec::new(); Slice::ID_COUNT])
    }
}

impl Finished {
    /// Keeps only the tables in `needed`, and returns those of them that it does not have.
    pub fn keep_only(&mut self, needed: &[Slice]) -> Vec<Slice> {
        let mut held = std::mem::take(self);
        let mut missing = Vec::new();
        for &slice in needed {
            self.insert(slice, std::mem::take(&mut held.0[slice.id()]));
            if self.0[slice.id()].is_empty() {
                missing.push(slice);
            }
        }
        missing
    }

    /// Adds a table.
    pub fn insert(&mut self, slice: Slice, entries: Vec<u8>) {
        self.0[slice.id()] = entries;
    }
}

/// The sets of one side's men that can turn into each other. Except in Turkish, that is a single set.
struct Formation {
    /// The rows that the men have advanced, added up.
    advance: usize,
    /// Ascending.
    sets: Vec<u64>,
}

/// The ways to place one side's pieces.
struct Placements {
    /// In order of their advance.
    formations: Vec<Formation>,
    /// In order of their rank.
    kings: Vec<u64>,
}

impl Placements {
    fn new(indexer: &Indexer, side: Side, army: Army) -> Self {
        let layout = indexer.variant.grid().layout;
        let [men_sets, _, king_sets, _] = indexer.radices(Slice {
            mover: army,
            opponent: army,
        });
        let rows_of = |set: u64| {
            let rows = slots(set).map(|slot| match side {
                Side::Black => layout.point(slot).row as usize,
                Side::White => (layout.size() - 1 - layout.point(slot).row) as usize,
            });
            let mut rows: Vec<usize> = rows.collect();
            rows.sort_unstable();
            rows
        };
        // Both sides list their formations in the same order, which `Solver::tasks` relies on.
        let mut men: Vec<(usize, Vec<usize>, u64)> = (0..men_sets)
            .map(|rank| indexer.set(side, army.men, rank))
            .map(|set| (rows_of(set).iter().sum(), rows_of(set), set))
            .collect();
        men.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        let men_step_sideways = layout == Layout::Full8;
        let formations = men.chunk_by(|a, b| men_step_sideways && a.1 == b.1);
        let formations = formations.map(|members| {
            let mut sets: Vec<u64> = members.iter().map(|&(_, _, set)| set).collect();
            sets.sort_unstable();
            let advance = members[0].0;
            Formation { advance, sets }
        });
        let kings = (0..king_sets).map(|rank| indexer.set(side, army.kings, rank));
        Self {
            formations: formations.collect(),
            kings: kings.collect(),
        }
    }

    fn max_advance(&self) -> usize {
        self.formations.last().map_or(0, |last| last.advance)
    }

    fn with_advance(&self, advance: usize) -> Range<usize> {
        let first_from = |least| self.formations.partition_point(|it| it.advance < least);
        first_from(advance)..first_from(advance + 1)
    }
}

/// One formation of Black's men, against several of White's.
pub struct Task {
    black: usize,
    whites: Range<usize>,
}

/// The results of a task, in the order of its groups.
pub struct Solved {
    task: Task,
    entries: Vec<u8>,
    to_pack: Vec<u8>,
}

/// One table of the pair.
struct Output {
    slice: Slice,
    entries: Vec<u8>,
    /// The same without what a file leaves out.
    to_pack: Vec<u8>,
}

/// Black has the mover's pieces of the first slice, and White those of the second.
pub struct Solver<'a> {
    pub(super) indexer: Indexer,
    finished: &'a Finished,
    /// Black's and White's.
    placements: [Placements; 2],
    /// For Black to move and for White. If both sides have the same material, one table serves both.
    outputs: Vec<Output>,
}

impl<'a> Solver<'a> {
    /// `finished` must have the [dependencies](Slice::dependencies) of `slice`.
    pub fn new(variant: Variant, slice: Slice, finished: &'a Finished) -> Self {
        let indexer = Indexer::new(variant);
        let outputs = slice.pair().into_iter().map(|slice| {
            let length = indexer.radices(slice).iter().product();
            Output {
                slice,
                entries: vec![0; length],
                to_pack: vec![0; length],
            }
        });
        Self {
            finished,
            placements: [
                Placements::new(&indexer, Side::Black, slice.mover),
                Placements::new(&indexer, Side::White, slice.opponent),
            ],
            outputs: outputs.collect(),
            indexer,
        }
    }

    /// The stages, in the order that they must be solved in.
    pub fn stages(&self) -> impl Iterator<Item = usize> + use<> {
        let [black, white] = &self.placements;
        (0..=black.max_advance() + white.max_advance()).rev()
    }

    /// The tasks of one stage.
    pub fn tasks(&self, stage: usize) -> Vec<Task> {
        let [blacks, whites] = &self.placements;
        let groups_per_task = TASK_POSITIONS.div_ceil(blacks.kings.len() * whites.kings.len());
        let mut tasks = Vec::new();
        for (black, formation) in blacks.formations.iter().enumerate() {
            let Some(advance) = stage.checked_sub(formation.advance) else {
                break;
            };
            let Range { mut start, end } = whites.with_advance(advance);
            if self.outputs.len() == 1 {
                // The other half of the groups are these with the colours swapped.
                start = start.max(black);
            }
            tasks.extend((start..end).step_by(groups_per_task).map(|first| Task {
                black,
                whites: first..end.min(first + groups_per_task),
            }));
        }
        tasks
    }

    /// Every earlier stage must have been [stored](Self::store).
    ///
    /// # Errors
    ///
    /// An ending is too long for a table.
    pub fn solve(&self, task: Task) -> Result<Solved, TooLong> {
        let (mut entries, mut to_pack) = (Vec::new(), Vec::new());
        let mut workspace = Workspace::default();
        let conversions = |position: &Position, played, stack: &mut Vec<RawMove>| {
            self.entry_after_conversion(position, played, stack)
        };
        for group in groups(&self.indexer, &self.placements, &task) {
            group.solve(conversions, &mut workspace)?;
            workspace.append_results(&mut entries, &mut to_pack);
        }
        Ok(Solved {
            task,
            entries,
            to_pack,
        })
    }

    /// Puts the results of a task in their places.
    pub fn store(&mut self, solved: Solved) {
        let mut taken = 0;
        for group in groups(&self.indexer, &self.placements, &solved.task) {
            for (turn, places) in group.places() {
                let output = turn as usize % self.outputs.len();
                let (output, results) = (&mut self.outputs[output], taken..taken + places.len());
                taken = results.end;
                output.entries[places.clone()].copy_from_slice(&solved.entries[results.clone()]);
                output.to_pack[places].copy_from_slice(&solved.to_pack[results]);
            }
        }
    }

    /// The entries of each slice of the pair, for [`pack_block`](super::pack_block).
    pub fn finish(self) -> Vec<(Slice, Vec<u8>)> {
        let outputs = self.outputs.into_iter();
        outputs.map(|it| (it.slice, it.to_pack)).collect()
    }

    /// The entry of the position after `played`, which is a conversion.
    #[inline(always)]
    fn entry_after_conversion(
        &self,
        position: &Position,
        played: RawMove,
        stack: &mut Vec<RawMove>,
    ) -> Option<Entry> {
        let after = position.after_unchecked(played);
        if played.is_capture() || after.kings != position.kings {
            return self.entry(&after, stack);
        }
        let output = &self.outputs[after.turn as usize % self.outputs.len()];
        Some(Entry(output.entries[self.indexer.index(&after).1]))
    }
}

impl Lookup for Solver<'_> {
    fn indexer(&self) -> &Indexer {
        &self.indexer
    }

    #[inline(always)]
    fn stored(&self, slice: Slice, index: usize) -> Option<Entry> {
        Some(Entry(self.finished.0[slice.id()][index]))
    }
}

fn groups<'a>(
    indexer: &'a Indexer,
    [blacks, whites]: &'a [Placements; 2],
    task: &Task,
) -> impl Iterator<Item = Group<'a>> + use<'a> {
    let black = &blacks.formations[task.black];
    whites.formations[task.whites.clone()]
        .iter()
        .map(move |white| Group {
            indexer,
            men: [&black.sets, &white.sets],
            kings: [&blacks.kings, &whites.kings],
        })
}
