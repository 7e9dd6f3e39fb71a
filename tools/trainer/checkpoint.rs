//! What a run has done so far: the labelled positions of each generation, and the latest weights.

use std::error::Error;
use std::fs;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tablero::draughts::Variant;
use tablero::draughts::training::{
    position_from_words, position_to_words, read_weights, weights_file,
};

use crate::fit::Sample;

/// A position, and the bits of its target.
type Record = [u64; 5];

pub struct Checkpoint {
    folder: PathBuf,
    variant: Variant,
}

impl Checkpoint {
    pub fn open(folder: &Path, variant: Variant) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let folder = folder.to_owned();
        Ok(Self { folder, variant })
    }

    fn samples_path(&self, generation: usize) -> PathBuf {
        self.folder.join(format!("generation-{generation}.bin"))
    }

    fn weights_path(&self) -> PathBuf {
        self.folder.join("weights.bin")
    }

    /// How many are finished.
    pub fn generations(&self) -> usize {
        (1..)
            .take_while(|&number| self.samples_path(number).exists())
            .count()
    }

    pub fn weights(&self) -> Result<Option<Vec<i16>>, Box<dyn Error>> {
        if !self.weights_path().exists() {
            return Ok(None);
        }
        Ok(Some(read_weights(
            self.variant,
            &fs::read(self.weights_path())?,
        )?))
    }

    pub fn samples(&self, generations: Range<usize>) -> io::Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for generation in generations {
            let bytes = fs::read(self.samples_path(generation))?;
            let records: Vec<Record> = bytemuck::pod_collect_to_vec(&bytes);
            samples.extend(records.into_iter().map(|[position @ .., target]| Sample {
                position: position_from_words(self.variant, position),
                target: f32::from_bits(target as u32),
            }));
        }
        Ok(samples)
    }

    pub fn save(&self, generation: usize, samples: &[Sample], weights: &[i16]) -> io::Result<()> {
        let record = |sample: &Sample| {
            let [own, enemy, kings, turn] = position_to_words(&sample.position);
            [own, enemy, kings, turn, sample.target.to_bits().into()]
        };
        let records: Vec<Record> = samples.iter().map(record).collect();
        write_whole(&self.weights_path(), &weights_file(self.variant, weights))?;
        write_whole(
            &self.samples_path(generation),
            bytemuck::cast_slice(&records),
        )
    }
}

/// A run that is killed leaves the old file or the new one.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let unfinished = path.with_extension("part");
    fs::write(&unfinished, bytes)?;
    fs::rename(unfinished, path)
}
