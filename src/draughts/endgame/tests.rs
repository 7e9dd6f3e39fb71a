use super::index::{Indexer, table_length};
use super::tables::{BUILT_IN_VARIANTS, EndgameTables};
use super::{
    BLOCK_ENTRIES, Finished, Slice, Solver, Table, max_pieces, max_pieces_with_plies, pack_block,
    table_file,
};
use crate::Rng;
use crate::draughts::Variant::{self, *};
use crate::draughts::tests::position;
use crate::draughts::{FileError, Position, Proof};

/// The files of up to `pieces`, of which those of up to `pieces_with_plies` are small tables.
fn files(variant: Variant, pieces: u32, pieces_with_plies: u32) -> Vec<(Slice, Vec<u8>)> {
    let (mut finished, mut files) = (Finished::default(), Vec::new());
    for first in Slice::all_up_to(pieces).filter(|slice| slice.leads_pair()) {
        let mut solver = Solver::new(variant, first, &finished);
        solver.indexer.pieces_with_plies = pieces_with_plies;
        for stage in solver.stages() {
            for task in solver.tasks(stage) {
                solver.store(solver.solve(task).unwrap());
            }
        }
        for (slice, entries) in solver.finish() {
            let blocks: Vec<_> = entries.chunks(BLOCK_ENTRIES).map(pack_block).collect();
            files.push((slice, table_file(variant, slice, &blocks)));
            finished.insert(slice, entries);
        }
    }
    files
}

fn open(variant: Variant, files: Vec<(Slice, Vec<u8>)>) -> EndgameTables {
    let files = files.into_iter();
    let tables = files.map(|(slice, file)| Table::open(variant, slice, file).unwrap());
    EndgameTables::new(variant, tables.collect())
}

pub fn build(variant: Variant, pieces: u32) -> EndgameTables {
    open(
        variant,
        files(variant, pieces, max_pieces_with_plies(variant)),
    )
}

/// Tables in which those with the most pieces are large ones.
pub fn build_large(variant: Variant, pieces: u32) -> EndgameTables {
    let mut tables = open(variant, files(variant, pieces, pieces - 1));
    tables.indexer.pieces_with_plies = pieces - 1;
    tables
}

pub fn random_position(variant: Variant, pieces: u32, rng: &mut Rng) -> Position {
    let (indexer, slices) = (Indexer::new(variant), Slice::all_with(pieces));
    loop {
        let slice = rng.pick(&slices).unwrap();
        if let Some(position) = indexer.position(slice, rng.below(table_length(variant, slice))) {
            return position;
        }
    }
}

fn first_mistake(variant: Variant, tables: &EndgameTables, step: usize) -> Option<Position> {
    Slice::all_up_to(tables.pieces()).find_map(|slice| {
        let mut indexes = (0..table_length(variant, slice)).step_by(step);
        indexes.find_map(|index| tables.find_mistake(slice, index))
    })
}

#[test]
fn a_position_has_one_index_for_either_colour() {
    let mut rng = Rng::new(1);
    for variant in [English, International, Turkish] {
        let indexer = Indexer::new(variant);
        let squares = variant.squares().count() as u32;
        for slice in Slice::all_up_to(max_pieces(variant).unwrap()) {
            for _ in 0..20 {
                let index = rng.below(table_length(variant, slice));
                let Some(position) = indexer.position(slice, index) else {
                    continue;
                };
                let mut turned = Position::empty(variant, position.turn().opponent());
                for square in variant.squares() {
                    let mut piece = position.piece_at(square);
                    piece.iter_mut().for_each(|it| it.side = it.side.opponent());
                    let number = squares + 1 - u32::from(square.number());
                    turned.set(
                        crate::draughts::Square::new(variant, number).unwrap(),
                        piece,
                    );
                }
                assert_eq!(position.uncrowned_men().count(), 0);
                assert_eq!(indexer.index(&position), (slice, index));
                assert_eq!(indexer.index(&turned), (slice, index));
            }
        }
    }
}

#[test]
fn each_result_follows_from_those_after_its_moves_in_every_variant() {
    for &variant in Variant::ALL {
        if max_pieces(variant).is_ok() {
            let tables = build(variant, 3);
            assert_eq!(tables.pieces(), 3);
            assert_eq!(first_mistake(variant, &tables, 13), None);
        }
    }
}

#[test]
fn large_tables_have_the_results_of_small_ones_and_their_best_moves_finish() {
    let mut rng = Rng::new(2);
    for variant in [Italian, Casual, Turkish] {
        let (small, large) = (build(variant, 3), build_large(variant, 3));
        assert_eq!(first_mistake(variant, &large, 13), None);
        for _ in 0..200 {
            let mut position = random_position(variant, 3, &mut rng);
            let (exact, winner) = (large.probe(&position).unwrap(), position.turn());
            assert_eq!(exact.proof, small.probe(&position).unwrap().proof);
            assert_eq!(exact.plies, None);
            if exact.proof == Proof::Win {
                for _ in 0..200 {
                    if let Some(best) = large.moves(&position).unwrap().first() {
                        position = position.after_unchecked(best.played);
                    }
                }
                assert!(
                    !position.has_move() && position.turn() != winner,
                    "{position:?}"
                );
            }
        }
    }
}

#[test]
fn a_wrong_entry_with_a_right_checksum_is_found() {
    let mut files = files(English, 2, 5);
    let (slice, file) = &mut files[0];
    let mut entries = Table::open(English, *slice, file.clone())
        .unwrap()
        .unpack(0)
        .unwrap();
    // Kings in the two double corners draw.
    let corners = position(English, "B:WK32:BK1");
    let (_, index) = Indexer::new(English).index(&corners);
    entries[index] = 4;
    *file = table_file(English, *slice, &[pack_block(&entries)]);
    let slice = *slice;
    assert_eq!(
        open(English, files).find_mistake(slice, index),
        Some(corners)
    );
}

#[test]
fn any_change_to_a_file_is_noticed() {
    let (slice, file) = files(English, 2, 5).swap_remove(0);
    let read = |variant, slice, file: Vec<u8>| Table::open(variant, slice, file)?.check();
    assert_eq!(read(English, slice, file.clone()), Ok(()));
    for place in 0..file.len() {
        let mut changed = file.clone();
        changed[place] ^= 0x10;
        assert!(read(English, slice, changed).is_err(), "{place}");
        assert_eq!(
            read(English, slice, file[..place].to_vec()),
            Err(FileError::Incomplete)
        );
    }
    let wrong = Err(FileError::WrongSubject("english 0m1k-0m1k".into()));
    assert_eq!(read(Italian, slice, file.clone()), wrong);
    assert_eq!(read(English, Slice::all_with(2)[1], file), wrong);
}

#[test]
fn a_missing_or_damaged_table_gives_no_answer() {
    let ending = position(English, "B:WK32:BK1,K4");
    let mut all = files(English, 3, 5);
    assert_eq!(
        open(English, all.clone()).probe(&ending).unwrap().proof,
        Proof::Win
    );

    let without_one = open(English, all[..all.len() - 1].to_vec());
    assert_eq!(
        (without_one.pieces(), without_one.probe(&ending)),
        (2, None)
    );

    for (_, file) in &mut all {
        *file.last_mut().unwrap() ^= 1;
    }
    assert_eq!(open(English, all).probe(&ending), None);
}

#[test]
fn each_built_in_result_follows_from_those_after_its_moves() {
    for variant in BUILT_IN_VARIANTS {
        let tables = EndgameTables::built_in(variant).unwrap();
        assert_eq!(first_mistake(variant, tables, 307), None);
    }
}

#[test]
fn textbook_endings_have_their_results() {
    for (variant, fen, proof) in [
        (English, "B:WK32:BK1,K4", Proof::Win),
        (English, "B:WK32:BK1", Proof::Draw),
        // Three kings beat one only if they hold the long diagonal.
        (Russian, "W:WKa1,Kc1,Ke1:BKb8", Proof::Win),
        (Russian, "W:WKc1,Ke1,Kh2:BKh8", Proof::Draw),
    ] {
        let tables = EndgameTables::built_in(variant).unwrap();
        let exact = tables.probe(&position(variant, fen)).unwrap();
        assert_eq!(exact.proof, proof, "{fen}");
    }
}
