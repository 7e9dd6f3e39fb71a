//! `tablero tables`: builds, lists and verifies endgame tables.

use std::time::Instant;

use clap::{Args, Subcommand};
use indicatif::{DecimalBytes, HumanCount};

use super::progress::progress_bar;
use super::{Failure, stdio};
use crate::draughts::endgame::{EndgameTables, Slice, Table, max_pieces, table_length};
use crate::draughts::{Knowledge, Variant};
use crate::engine::{BuildPlan, Coverage, TableFolder};

const EXAMPLES: &str = "Examples:
  tablero tables build --variant english --pieces 5
  tablero tables verify --tables /data/tables";

/// Build, list or verify endgame tables for the draughts engine
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Tables {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Build the tables that are missing or damaged, on all cores. A build that was stopped goes on where it was
    Build {
        /// A variant, such as english or international
        #[arg(long)]
        variant: Variant,

        /// The most pieces on the board: up to 6 on 32 squares, and 5 on larger boards
        #[arg(long, value_name = "N")]
        pieces: u32,
    },
    /// Show how many pieces each variant's tables have
    List,
    /// Check every checksum, and check a sample of the results against the rules
    Verify {
        /// Only this variant's tables
        #[arg(long)]
        variant: Option<Variant>,

        /// Check every result. This takes longer than the build
        #[arg(long)]
        all: bool,
    },
}

impl Tables {
    pub fn run(self, folder: &TableFolder) -> Result<(), Failure> {
        match self.action {
            Action::Build { variant, pieces } => build(folder, variant, pieces),
            Action::List => list(folder),
            Action::Verify { variant, all } => {
                let variants = variant.map_or(Variant::ALL.to_vec(), |variant| vec![variant]);
                verify(
                    folder,
                    &variants,
                    if all { Coverage::All } else { Coverage::Sample },
                )
            }
        }
    }
}

fn build(folder: &TableFolder, variant: Variant, pieces: u32) -> Result<(), Failure> {
    let began = Instant::now();
    let plan = BuildPlan::new(folder, variant, pieces).map_err(Failure::of)?;
    for bad_file in &plan.bad_files {
        stdio::warn(format_args!("{bad_file}; it will be built again"));
    }
    let place = folder.path().display();
    if plan.entries() == 0 {
        return stdio::print_line(format_args!(
            "{variant}: the tables of up to {pieces} pieces are already in {place}"
        ));
    }
    stdio::warn(format_args!(
        "solving {} positions, which needs up to about {} of memory and {} of disk",
        HumanCount(plan.entries() as u64),
        DecimalBytes(plan.memory_bytes() as u64),
        DecimalBytes(plan.disk_bytes() as u64),
    ));
    let bar = progress_bar(plan.entries());
    let show = |slice: Slice, done: usize| {
        bar.set_message(slice.to_string());
        bar.set_position(done as u64);
    };
    plan.run(show).map_err(Failure::of)?;
    drop(bar);
    let seconds = began.elapsed().as_secs_f64();
    stdio::print_line(format_args!(
        "{variant}: built the tables of up to {pieces} pieces in {seconds:.1} s, in {place}"
    ))
}

fn list(folder: &TableFolder) -> Result<(), Failure> {
    stdio::warn(format_args!(
        "the folder of tables is {}",
        folder.path().display()
    ));
    stdio::print_line(format_args!(
        "{:14} {:>6} {:>8} {:>6} {:>10}",
        "variant", "pieces", "built in", "files", "size"
    ))?;
    for &variant in Variant::ALL
        .iter()
        .filter(|&&variant| max_pieces(variant).is_ok())
    {
        let contents = folder.read(variant);
        contents.bad_files.iter().for_each(stdio::warn);
        let (files, bytes) = (
            contents.tables.len(),
            contents.tables.iter().map(Table::bytes).sum::<usize>(),
        );
        let built_in = Knowledge::default().exact_pieces(variant);
        let pieces = EndgameTables::new(variant, contents.tables)
            .pieces()
            .max(built_in);
        let size = DecimalBytes(bytes as u64).to_string();
        stdio::print_line(format_args!(
            "{:14} {pieces:>6} {built_in:>8} {files:>6} {size:>10}",
            variant.id()
        ))?;
    }
    Ok(())
}

fn verify(folder: &TableFolder, variants: &[Variant], coverage: Coverage) -> Result<(), Failure> {
    let (mut files, mut faults) = (0, 0);
    for &variant in variants {
        let contents = folder.read(variant);
        let (opened, mut bad_files) = (contents.tables.len(), contents.bad_files);
        files += opened + bad_files.len();
        let tables = EndgameTables::new(variant, contents.tables);
        let slices: Vec<Slice> = Slice::all_up_to(tables.pieces()).collect();
        let bar = progress_bar(
            slices
                .iter()
                .map(|&slice| table_length(variant, slice))
                .sum(),
        );
        for &slice in &slices {
            bar.set_message(format!("{variant} {slice}"));
            bad_files.extend(
                folder
                    .check_results(variant, &tables, slice, coverage)
                    .err(),
            );
            bar.inc(table_length(variant, slice) as u64);
        }
        drop(bar);
        bad_files.iter().for_each(stdio::warn);
        faults += bad_files.len();
        if bad_files.is_empty() && opened > 0 {
            stdio::print_line(summary(variant, tables.pieces(), opened - slices.len()))?;
        }
    }
    match (files, faults) {
        (0, _) => Err(Failure::Failed(format!(
            "there are no tables to verify in {}",
            folder.path().display()
        ))),
        (_, 0) => Ok(()),
        _ => Err(Failure::Failed(format!(
            "{faults} of {files} files are not sound; delete them, and run tables build again"
        ))),
    }
}

fn summary(variant: Variant, pieces: u32, unused_files: usize) -> String {
    let sound = format!("{variant}: the tables of up to {pieces} pieces are sound");
    if unused_files == 0 {
        return sound;
    }
    format!(
        "{sound}; {unused_files} more files are unused until tables build has completed their set"
    )
}
