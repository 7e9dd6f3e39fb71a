//! Builds the tables that a folder lacks, on all cores.

use rayon::prelude::*;

use super::{BadFile, TableFolder};
use crate::draughts::Variant;
use crate::draughts::endgame::{
    BLOCK_ENTRIES, Finished, Slice, Solver, TooLong, Unsupported, max_pieces,
    max_pieces_with_plies, pack_block, table_file, table_length,
};

/// For estimates: the entries that fit in one byte of a table that gives plies, and of a large one.
const ENTRIES_PER_BYTE: usize = 3;
const LARGE_ENTRIES_PER_BYTE: usize = 25;
/// For estimates: the solver has each entry of a pair twice, and the results of one stage besides.
const BYTES_PER_SOLVED_ENTRY: usize = 3;
/// With no men, a whole pair is one group, which needs a node and a place in a queue for each entry.
const BYTES_PER_ENTRY_WITHOUT_MEN: usize = 14;

/// Why tables could not be built.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum BuildError {
    #[error("{0} cannot have endgame tables, because {1}")]
    Unsupported(Variant, Unsupported),
    #[error("tables for {0} can have from 2 to {1} pieces")]
    Pieces(Variant, u32),
    #[error("cannot solve {0}: {1}")]
    TooLong(Slice, TooLong),
    #[error(transparent)]
    File(#[from] BadFile),
}

/// The work that is left to complete a variant's tables.
pub struct BuildPlan {
    folder: TableFolder,
    variant: Variant,
    /// The first slice of each pair that has no sound files yet, in the order to solve them in.
    pairs: Vec<Slice>,
    /// The files that will be replaced.
    pub bad_files: Vec<BadFile>,
}

impl BuildPlan {
    /// Finds which tables of up to `pieces` are missing or damaged.
    ///
    /// # Errors
    ///
    /// The variant cannot have such tables.
    pub fn new(folder: &TableFolder, variant: Variant, pieces: u32) -> Result<Self, BuildError> {
        let most =
            max_pieces(variant).map_err(|reason| BuildError::Unsupported(variant, reason))?;
        if !(2..=most).contains(&pieces) {
            return Err(BuildError::Pieces(variant, most));
        }
        let (mut pairs, mut bad_files) = (Vec::new(), Vec::new());
        for first in Slice::all_up_to(pieces).filter(|slice| slice.leads_pair()) {
            let mut is_done = true;
            for slice in first.pair() {
                let opened = folder.open(variant, slice);
                is_done &= matches!(opened, Ok(Some(_)));
                bad_files.extend(opened.err());
            }
            if !is_done {
                pairs.push(first);
            }
        }
        Ok(Self {
            folder: folder.clone(),
            variant,
            pairs,
            bad_files,
        })
    }

    fn entries_of(&self, slices: Vec<Slice>) -> usize {
        let lengths = slices.into_iter().map(|it| table_length(self.variant, it));
        lengths.sum()
    }

    /// How many entries are still to be solved.
    pub fn entries(&self) -> usize {
        let pairs = self.pairs.iter();
        pairs.map(|first| self.entries_of(first.pair())).sum()
    }

    /// About the most memory that the build will use.
    pub fn memory_bytes(&self) -> usize {
        let bytes_for = |first: &Slice| {
            let per_entry = if first.has_men() {
                BYTES_PER_SOLVED_ENTRY
            } else {
                BYTES_PER_ENTRY_WITHOUT_MEN
            };
            per_entry * self.entries_of(first.pair()) + self.entries_of(first.dependencies())
        };
        self.pairs.iter().map(bytes_for).max().unwrap_or(0)
    }

    /// About the most that the new files will take. Those of variants with flying kings take less.
    pub fn disk_bytes(&self) -> usize {
        let bytes_for = |first: &Slice| {
            let per_byte = if first.pieces() > max_pieces_with_plies(self.variant) {
                LARGE_ENTRIES_PER_BYTE
            } else {
                ENTRIES_PER_BYTE
            };
            self.entries_of(first.pair()) / per_byte
        };
        self.pairs.iter().map(bytes_for).sum()
    }

    /// Solves and writes the tables. `progress` is given the slice in work, and how many of [`Self::entries`] are done.
    ///
    /// # Errors
    ///
    /// A file cannot be read or written, or an ending is too long for a table.
    pub fn run(&self, mut progress: impl FnMut(Slice, usize)) -> Result<(), BuildError> {
        let (mut finished, mut done) = (Finished::default(), 0);
        for &first in &self.pairs {
            for slice in finished.keep_only(&first.dependencies()) {
                finished.insert(slice, self.unpack(slice)?);
            }
            let entries = self.entries_of(first.pair());
            let mut solver = Solver::new(self.variant, first, &finished);
            let stages: Vec<usize> = solver.stages().collect();
            for (stages_done, &stage) in stages.iter().enumerate() {
                progress(first, done + entries / stages.len() * stages_done);
                let tasks = solver.tasks(stage).into_par_iter();
                let solved: Result<Vec<_>, _> = tasks.map(|task| solver.solve(task)).collect();
                for solved in solved.map_err(|error| BuildError::TooLong(first, error))? {
                    solver.store(solved);
                }
            }
            for (slice, entries) in solver.finish() {
                let blocks: Vec<_> = entries.par_chunks(BLOCK_ENTRIES).map(pack_block).collect();
                let file = table_file(self.variant, slice, &blocks);
                self.folder.write(self.variant, slice, &file)?;
            }
            done += entries;
            progress(first, done);
        }
        Ok(())
    }

    fn unpack(&self, slice: Slice) -> Result<Vec<u8>, BadFile> {
        let path = self.folder.path_of(self.variant, slice);
        let table = self.folder.open(self.variant, slice)?;
        let table = table.ok_or_else(|| BadFile::new(&path, "it was removed during the build"))?;
        let mut entries = vec![0; table_length(self.variant, slice)];
        let blocks = entries.par_chunks_mut(BLOCK_ENTRIES).enumerate();
        blocks.try_for_each(|(block, place)| {
            let unpacked = table.unpack(block);
            place.copy_from_slice(&unpacked.map_err(|error| BadFile::new(&path, error))?);
            Ok(())
        })?;
        Ok(entries)
    }
}
