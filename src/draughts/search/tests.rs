use super::*;
use crate::draughts::tests::{any_position, game};
use crate::draughts::{Side, Status, Variant, Variant::*};
use crate::testing::for_all;

fn think(game: &Game, nodes: u64) -> Option<Analysis> {
    best_move(game, Strength::FULL, 0, Budget::unlimited().at_most(nodes))
}

#[test]
fn any_position_of_any_variant_gets_a_legal_line() {
    for_all(600, any_position(30), |position| {
        let mut game = Game::new(position);
        let analysis = think(&game, 500);
        assert_eq!(analysis.is_none(), position.legal_moves().is_empty());
        for played in analysis.iter().flat_map(|analysis| &analysis.line) {
            game.play_move(played).unwrap();
        }
    });
}

#[test]
fn a_search_beats_the_lowest_level_in_every_variant() {
    for &variant in Variant::ALL {
        let mut game = Game::new(variant.opening());
        while game.status() == Status::Playing {
            let level = if game.position().turn() == Side::White {
                7
            } else {
                1
            };
            let analysis = best_move(
                &game,
                Strength::level(level).unwrap(),
                1,
                Budget::unlimited(),
            );
            game.play_move(&analysis.unwrap().best).unwrap();
        }
        assert!(
            matches!(game.status(), Status::Won(Side::White, _)),
            "{variant}: {:?}",
            game.position()
        );
    }
}

#[test]
fn it_plays_for_the_goal_of_the_variant() {
    let choice = |variant, fen| {
        let analysis = think(&game(variant, fen, ""), 5000).unwrap();
        (analysis.best.to_string(), analysis.score)
    };
    assert_eq!(choice(Antidraughts, "W:W32:B22,5").1, 30_000 - 2);
    assert_eq!(
        choice(Breakthrough, "W:W6,50:B45"),
        ("6-1".into(), 30_000 - 1)
    );
    // The capture on offer would lose Black's last man.
    assert!(choice(English, "B:W19,27,28,31:B15").1 < -29_000);
    assert_eq!(choice(Casual, "B:W19,27,28,31:B15").0, "15-18");
}

#[test]
fn it_counts_towards_the_draws_of_the_variant() {
    // Two kings against one is a draw in ten plies, whatever the material says.
    assert_eq!(
        think(
            &game(
                International,
                "W:WK46,K47:BK1",
                "46-41 1-6 41-46 6-11 46-41 11-16"
            ),
            50_000
        )
        .unwrap()
        .score,
        0
    );
    assert!(
        think(&game(Thai, "W:WK31,K32:BK4", ""), 2000)
            .unwrap()
            .score
            > 100
    );
}
