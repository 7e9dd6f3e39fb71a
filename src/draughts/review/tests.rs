use super::*;
use crate::draughts::Variant::{English, Turkish};
use crate::draughts::tests::{any_position, game};
use crate::testing::{any_rng, for_all};

#[test]
fn it_finds_the_losing_move_and_forced_moves_make_no_dip() {
    let exchanges = game(
        English,
        "B:W22,23,27,30,31,32:B1,2,3,6,9,10",
        "9-14 23-18 14x23 27x18 10-14 18x9 6x13",
    );
    let even = review(&exchanges, Budget::unlimited().at_most(300_000));
    assert_eq!(even.losing_ply, None);
    for ply in [2, 5] {
        assert_eq!(
            (even.moves[ply].verdict, even.moves[ply].white_score),
            (Verdict::Forced, even.moves[ply - 1].white_score)
        );
    }

    let game = game(English, "B:W21-32:B1-12", "11-15 23-19 15-18 22x15 9-13");
    let lost = review(&game, Budget::unlimited().at_most(500_000));
    assert_eq!(
        (lost.losing_ply, lost.moves[2].verdict),
        (Some(2), Verdict::Blunder)
    );
    assert!(
        lost.moves[2].loss > 50 && lost.moves[4].white_score > 50,
        "{lost:?}"
    );
}

#[test]
fn a_move_that_changes_a_proved_outcome_is_a_blunder() {
    let review = review(
        &game(English, "B:WK32:BK23", "23-27"),
        Budget::unlimited().at_most(1000),
    );
    assert_eq!(
        (
            review.moves[0].verdict,
            review.moves[0].white_score,
            review.losing_ply
        ),
        (Verdict::Blunder, 1000, Some(0))
    );
}

#[test]
fn only_a_side_that_lost_has_a_losing_move() {
    let losing_ply = |game: &Game, result| {
        let budget = Budget::unlimited().at_most(300_000);
        Engine::new()
            .review_with_result(game, result, budget)
            .losing_ply
    };
    let lost = game(English, "B:W21-32:B1-12", "11-15 23-19 15-18 22x15 9-13");
    assert_eq!(losing_ply(&lost, Outcome::SecondPlayerWon), Some(2));
    for result in [Outcome::Drawn, Outcome::FirstPlayerWon, Outcome::BothLost] {
        assert_eq!(losing_ply(&lost, result), None, "{result:?}");
    }
}

#[test]
fn a_move_is_judged_under_the_same_draw_rules_as_its_alternatives() {
    let blunders = |fen, moves: &str| {
        let review = review(
            &game(English, fen, moves),
            Budget::unlimited().at_most(200_000),
        );
        let plies = 0..review.moves.len();
        plies
            .filter(|&ply| review.moves[ply].verdict == Verdict::Blunder)
            .collect::<Vec<_>>()
    };
    // White gives the win away once, when too few moves are left for it. That is so whether or not play goes on.
    for times in [20, 22] {
        let found = blunders("W:WK29,K30:BK1", &"29-25 1-5 25-29 5-1 ".repeat(times));
        assert!(
            matches!(found[..], [ply] if ply % 2 == 0 && ply < 70),
            "{found:?}"
        );
    }
    // Black's return to an earlier position would not be a draw yet, so another move gives nothing away.
    let fen = "W:WK29,K30,K31,K32:BK1";
    assert_eq!(blunders(fen, "29-25 1-5 25-29 5-9"), [0; 0]);
}

#[test]
fn with_no_time_a_long_game_is_judged_but_a_composed_one_is_not() {
    let skipped = |variant, fen, moves: &str, times| {
        let game = game(variant, fen, moves.repeat(times).trim());
        review(&game, Budget::until(&|| true)).skipped_plies
    };
    let kings = "B:WK29,K30,K31,K32,21,24:BK1,K2,K3,K4,9,12";
    assert_eq!(skipped(English, kings, "1-5 29-25 5-1 25-29 ", 500), 0);
    let lattice = "W:WK58:B2,4,6,8,9,11,13,15,18,K20,22,25,28,29,31,35,K36,38,40,41,42,43,K45,47,48,50,51,52,54,56";
    let moves = "b1-c1 d6-d7 c1-b1 d7-d6 b1-c1 d4-e4 c1-b1 e4-d4 ";
    assert!((1800..2000).contains(&skipped(Turkish, lattice, moves, 250)));
}

#[test]
fn any_game_gets_legal_lines_even_with_no_time() {
    for_all(150, (any_position(24), any_rng()), |(position, mut rng)| {
        let mut game = Game::new(position);
        for _ in 0..10 {
            rng.pick(&game.position().legal_moves())
                .into_iter()
                .for_each(|played| game.play_move(&played).unwrap());
        }
        let review = review(&game, Budget::until(&|| true));
        assert_eq!(
            (review.moves.len(), review.skipped_plies),
            (game.moves().len(), 0)
        );
        for (ply, judged) in review.moves.iter().enumerate() {
            let mut line = Game::new(game.positions()[ply]);
            judged
                .line
                .iter()
                .for_each(|played| line.play_move(played).unwrap());
            let is_as_played = judged.line[0] == game.moves()[ply];
            assert_eq!(
                is_as_played,
                matches!(judged.verdict, Verdict::Forced | Verdict::Best)
            );
            assert!(judged.loss >= 0);
        }
    });
}
