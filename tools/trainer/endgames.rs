//! Rewrites the endgame tables that are part of the program.
//!
//! `cargo run --release --package trainer --bin endgames` takes a few seconds.

use std::error::Error;
use std::fs;

use tablero::draughts::endgame::{BUILT_IN_PIECES, BUILT_IN_VARIANTS, Slice};
use tablero::engine::{BuildPlan, TableFolder};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/draughts/endgame");

fn main() -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let folder = TableFolder::new(scratch.path());
    for variant in BUILT_IN_VARIANTS {
        BuildPlan::new(&folder, variant, BUILT_IN_PIECES)?.run(|_, _| {})?;
        let mut joined = Vec::new();
        for slice in Slice::all_up_to(BUILT_IN_PIECES) {
            joined.extend(fs::read(folder.path_of(variant, slice))?);
        }
        println!("{variant}: {} bytes", joined.len());
        fs::write(format!("{FOLDER}/{variant}.bin"), joined)?;
    }
    Ok(())
}
