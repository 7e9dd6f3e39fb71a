//! Checks that the tables in a folder give the true results.

use rayon::prelude::*;

use super::{BadFile, TableFolder};
use crate::draughts::Variant;
use crate::draughts::endgame::{EndgameTables, Slice, table_length};

/// A sample is this many runs of neighbouring entries, spread over a table. Neighbours share the blocks that they need.
const SAMPLE_RUNS: usize = 256;
const RUN_ENTRIES: usize = 64;

/// How much of each table is compared with the results after its moves.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Coverage {
    Sample,
    All,
}

impl TableFolder {
    /// Finds an entry of `slice` that does not follow from those after its moves. A checksum cannot find a mistake that was
    /// made before the file was written, as by faulty memory.
    ///
    /// # Errors
    ///
    /// There is such an entry.
    pub fn check_results(
        &self,
        variant: Variant,
        tables: &EndgameTables,
        slice: Slice,
        coverage: Coverage,
    ) -> Result<(), BadFile> {
        let length = table_length(variant, slice);
        let spacing = match coverage {
            Coverage::Sample => RUN_ENTRIES.max(length / SAMPLE_RUNS),
            Coverage::All => RUN_ENTRIES,
        };
        let starts = (0..length).into_par_iter().step_by(spacing);
        let mistake = starts.find_map_first(|start| {
            (start..length.min(start + RUN_ENTRIES))
                .find_map(|index| tables.find_mistake(slice, index))
        });
        match mistake {
            Some(position) => Err(BadFile::new(
                self.path_of(variant, slice),
                format!("its result for {position} does not agree with those after the moves"),
            )),
            None => Ok(()),
        }
    }
}
