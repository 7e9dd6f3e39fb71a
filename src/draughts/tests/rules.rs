//! A position for each rule.

use super::Variant::*;
use super::*;

#[track_caller]
fn assert_legal(variant: Variant, fen: &str, expected: &str) {
    let mut moves: Vec<String> = position(variant, fen)
        .legal_moves()
        .iter()
        .map(Move::to_string)
        .collect();
    moves.sort();
    assert_eq!(moves.join(" "), expected, "{variant} {fen}");
}

fn fen_after(variant: Variant, fen: &str, moves: &str) -> String {
    game(variant, fen, moves).position().to_string()
}

#[test]
fn each_variant_starts_where_its_players_expect() {
    for (variants, fen) in [
        (&[English, Casual, Pool][..], "B:W21-32:B1-12"),
        (
            &[International, Frisian, Antidraughts, Breakthrough],
            "W:W31-50:B1-20",
        ),
        (&[Brazilian, Russian, Italian, Czech], "W:W21-32:B1-12"),
        (&[Spanish], "W:W1-12:B21-32"),
        (&[Thai], "B:W1-8:B25-32"),
        (&[Turkish], "W:W41-56:B9-24"),
        (&[Frysk], "W:W46-50:B1-5"),
    ] {
        for &variant in variants {
            assert_eq!(variant.opening(), position(variant, fen));
        }
    }
}

#[test]
fn only_casual_lets_a_capture_be_passed_over() {
    assert_legal(English, "B:W15,23:B11", "11x18x27");
    assert_legal(Casual, "B:W15,23:B11", "11-16 11x18x27");
}

#[test]
fn men_capture_backwards_or_do_not() {
    assert_legal(Russian, "W:Wd4:Bc3", "d4xb2");
    assert_legal(Czech, "W:Wd4:Bc3", "d4-c5 d4-e5");
}

#[test]
fn a_flying_king_lands_anywhere_behind_unless_it_can_go_on() {
    assert_legal(Russian, "W:WKa1:Bd4", "a1xe5 a1xf6 a1xg7 a1xh8");
    assert_legal(Russian, "W:WKa1:Bd4,g5", "a1xf6xh4");
}

#[test]
fn a_captured_piece_blocks_until_the_move_ends() {
    // The king stops on c3: the man on d4 is taken, but still hides the square behind it.
    assert_legal(
        Russian,
        "W:WKb2:Bd4,f4,f2,d2",
        "b2xe5xg3xe1xa5 b2xe5xg3xe1xb4 b2xe5xg3xe1xc3",
    );
    assert_legal(Russian, "W:WKd4:Bb2,g7", "d4xa1 d4xh8");
}

#[test]
fn thai_kings_land_just_behind_and_pass_where_a_piece_stood() {
    assert_legal(Thai, "B:Wd4:BKa1", "29x15");
    assert_legal(Thai, "B:Wb2,g7:BKd4", "18x29x4 18x4x29");
}

#[test]
fn a_man_that_passes_the_far_row_is_treated_three_ways() {
    let fen = "W:Wb6:Bc7,e7";
    assert_eq!(fen_after(Czech, fen, "b6xd8"), "B:WKd8:Be7");
    assert_eq!(fen_after(Brazilian, fen, "b6xf6"), "B:Wf6:B");
    assert_eq!(fen_after(Russian, fen, "b6xh4"), "B:WKh4:B");
    assert_eq!(fen_after(Pool, "W:W9:B6,7", "9x11"), "B:W11:B");
    assert_legal(Brazilian, "W:Wb6:Bc7,f6", "b6xd8");
}

#[test]
fn the_most_pieces_or_a_free_choice() {
    let fen = "W:Wa3,g3:Bb4,d6,f4";
    assert_legal(Brazilian, "W:Wa3,h2:Bb4,d6,g3", "a3xc5xe7");
    assert_legal(Russian, "W:Wa3,h2:Bb4,d6,g3", "a3xc5xe7 h2xf4");
    assert_legal(Brazilian, fen, "a3xc5xe7 g3xe5xc7");
}

#[test]
fn spanish_takes_the_most_pieces_and_then_the_most_kings() {
    assert_legal(Spanish, "W:W11:B14,K15", "11x20");
    assert_legal(Spanish, "W:W11:B14,K15,21", "11x18x25");
}

#[test]
fn italian_has_four_rules_of_precedence_and_men_spare_kings() {
    assert_legal(Italian, "W:W22:BK18", "22-19");
    assert_legal(Italian, "W:W30,K24:B26,18,K20", "30x21x14");
    assert_legal(Italian, "W:W30,K24:B26,20", "24x15");
    assert_legal(Italian, "W:WK22:B18,K19", "22x15");
    assert_legal(Italian, "W:WK30:B26,K18,K27,20", "30x23x16");
}

#[test]
fn czech_captures_with_a_king_first() {
    assert_legal(Czech, "W:Wa3,Kh6:Bb4,d6,g7", "h6xf8xc5");
    assert_legal(Czech, "W:Wa5,Kg3:Bb6,f2", "g3xe1");
}

#[test]
fn turkish_goes_along_rows_and_columns() {
    assert_legal(Turkish, "W:Wd4:Bd3", "d4-c4 d4-d5 d4-e4");
    assert_legal(Turkish, "W:Wh4:Ba3,a5", "h4-g4 h4-h5");
    assert_legal(Turkish, "W:WKd1:Bb1,g1", "d1xa1 d1xh1");
    assert_eq!(
        fen_after(Turkish, "W:Wd6:Bd7,e8,h8", "d6xd8xf8"),
        "B:WKf8:Bh8"
    );
}

#[test]
fn frisian_captures_eight_ways_by_value() {
    assert_legal(Frisian, "W:W28:B18,27,29,38", "28x26 28x30 28x48 28x8");
    assert_legal(Frisian, "W:W28:BK18,29", "28x8");
    assert_legal(Frisian, "W:W28:BK18,29,20", "28x30x10");
    assert_legal(Frisian, "W:W15,K36:B10,41", "36x47");
    assert_legal(Frisian, "W:W5:B6", "");
}

#[test]
fn a_frisian_king_rests_after_three_moves_while_its_side_has_men() {
    let thrice = "46-41 1-6 41-47 6-11 47-42 11-16";
    let can_move = |game: &Game, from: u8| {
        game.position()
            .legal_moves()
            .iter()
            .any(|m| m.from().number() == from)
    };
    let resting = game(Frisian, "W:WK46,50:B1,5", thrice);
    assert!(!can_move(&resting, 42));
    assert!(can_move(&game(Frisian, "W:WK46,K49:B1,5", thrice), 42));
    assert!(can_move(
        &game(Frisian, "W:WK46,50:B1,5", &format!("{thrice} 50-45 5-10")),
        42
    ));

    let fen = format!("{:#}", resting.position());
    assert_eq!(fen, "W:WK42,50:B5,16:+0+342");
    assert_eq!(position(Frisian, &fen), resting.position());
    assert_legal(Frisian, "W:WK46,50:B10:+0+346", "46x5");
}

#[test]
fn two_variants_change_who_wins() {
    let status = |variant, fen, moves| game(variant, fen, moves).status();
    assert_eq!(
        status(International, "W:W32:B28", "32x23"),
        Status::Won(Side::White, Win::NoMoves)
    );
    assert_eq!(
        status(Antidraughts, "W:W32:B28", "32x23"),
        Status::Won(Side::Black, Win::NoMoves)
    );
    assert_eq!(
        status(Breakthrough, "W:W7:B30", "7-1"),
        Status::Won(Side::White, Win::Promotion)
    );
    assert_eq!(
        status(Breakthrough, "W:W11:B7,8,30", "11x13"),
        Status::Playing
    );
}

#[test]
fn routes_with_the_same_ends_and_captures_are_one_move_outside_english() {
    let fen = "B:W15,16,23,24:BK11";
    assert_legal(English, fen, "11x18x27x20x11 11x20x27x18x11");
    let pool = position(Pool, "B:W15,16,23,24:B11");
    assert_eq!(pool.legal_moves().len(), 1);
    assert_eq!(
        pool.read_move("11x20x27x18x11"),
        pool.read_move("11x18x27x20x11")
    );
}

#[test]
fn no_english_position_has_many_captures() {
    use crate::draughts::geometry::{Direction, Layout, bit, slots};
    let subsets = |set: u64| {
        std::iter::successors(Some(set), move |&part| {
            (part != 0).then(|| (part - 1) & set)
        })
    };
    let around = |set: u64, reach: usize| {
        let far = |direction| {
            (0..reach).fold(set, |at, _| {
                Layout::Dark8.shift(at, direction) & Layout::Dark8.squares()
            })
        };
        Direction::DIAGONAL
            .iter()
            .fold(0, |all, &direction| all | far(direction))
    };
    let is_inside = |&slot: &u8| {
        [Layout::Dark8.point(slot).row, Layout::Dark8.point(slot).col]
            .iter()
            .all(|at| (1..7).contains(at))
    };
    // Jumps from squares of one lattice never touch another, so each lattice's worst case is tried alone.
    let most_jumps = [1, 2, 5, 6].map(|number| {
        let lattice = (0..8).fold(Square::new(English, number).unwrap().bit(), |set, _| {
            set | around(set, 2)
        });
        let jumpable = slots(around(lattice, 1))
            .filter(is_inside)
            .fold(0, |set, slot| set | bit(slot));
        let positions = subsets(lattice).flat_map(|own| {
            subsets(jumpable).map(move |enemy| Position {
                own,
                enemy,
                kings: own,
                ..English.opening()
            })
        });
        positions
            .map(|position| position.add_raw_moves(&mut Vec::new()))
            .max()
            .unwrap()
    });
    assert!(most_jumps.iter().sum::<u64>() < 1000, "{most_jumps:?}");
}
