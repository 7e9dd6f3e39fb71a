use std::ops::ControlFlow;
use std::sync::Arc;

use super::*;
use crate::Rng;
use crate::draughts::endgame::EndgameTables;
use crate::draughts::endgame::tests::{build, build_large, random_position};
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

#[test]
fn it_does_not_hang_a_king_on_the_last_idle_ply() {
    let moves = ["1-5", "32-28", "5-1", "28-32"].repeat(20)[..79].join(" ");
    let game = game(English, "B:WK32,K18,K29:BK1,K10,K4", &moves);
    for seed in 0..12 {
        let best = best_move(
            &game,
            Strength::level(7).unwrap(),
            seed,
            Budget::unlimited(),
        )
        .unwrap()
        .best;
        assert!(!game.position().after(&best).can_capture(), "{best}");
    }
}

#[test]
fn lower_levels_finish_a_won_ending_inside_the_limit() {
    let endings = [
        (English, "W:WK29,K30:BK1", &[3, 5][..]),
        (English, "W:WK29,K30,K31:BK1,K5", &[3, 5]),
        (Russian, "W:WKa1,Kc1,Ke1:BKb8", &[9]),
    ];
    for (variant, fen, levels) in endings {
        for &level in levels {
            let mut game = game(variant, fen, "");
            while game.status() == Status::Playing {
                let level = if game.position().turn() == Side::White {
                    level
                } else {
                    9
                };
                let budget = Budget::unlimited().at_most(100_000);
                game.play_move(
                    &best_move(&game, Strength::level(level).unwrap(), 1, budget)
                        .unwrap()
                        .best,
                )
                .unwrap();
            }
            assert!(
                matches!(game.status(), Status::Won(Side::White, _)),
                "{variant} {fen} {level}"
            );
        }
    }
}

#[test]
fn the_lowest_level_keeps_its_pieces_but_falls_for_a_shot() {
    let choices = |variant, fen, moves, level| {
        let (game, strength) = (game(variant, fen, moves), Strength::level(level).unwrap());
        let choose = |seed| {
            best_move(&game, strength, seed, Budget::unlimited())
                .unwrap()
                .best
                .to_string()
        };
        (0..100).map(choose).collect::<Vec<_>>()
    };
    // 15-18 gives a man away, and 37-32 loses two after a sacrifice.
    for level in 1..=4 {
        assert!(
            !choices(English, "B:W21,22,23,31,32:B1,2,3,4,15", "", level).contains(&"15-18".into())
        );
    }
    let falls = |level| {
        choices(International, "W:W31-50:B1-20", "32-28 18-23", level).contains(&"37-32".into())
    };
    assert!(falls(1) && !falls(8));
}

#[test]
fn a_seed_varies_the_opening() {
    for variant in [English, International, Russian] {
        let game = Game::new(variant.opening());
        let opening = |seed| {
            best_move(
                &game,
                Strength::level(8).unwrap(),
                seed,
                Budget::unlimited(),
            )
            .unwrap()
            .best
            .to_string()
        };
        assert!(
            (0..12)
                .map(opening)
                .collect::<std::collections::HashSet<_>>()
                .len()
                >= 3,
            "{variant}"
        );
    }
}

#[test]
fn a_proved_win_comes_with_its_whole_line() {
    let mut game = game(English, "W:W22,27,31:B14,15", "");
    let analysis = think(&game, 200_000).unwrap();
    assert_eq!(
        (analysis.outcome, analysis.plies, analysis.line.len()),
        (Some(Proof::Win), Some(21), 21)
    );
    analysis
        .line
        .iter()
        .for_each(|played| game.play_move(played).unwrap());
    assert!(matches!(game.status(), Status::Won(Side::White, _)));
}

#[test]
fn lines_are_different_moves_in_order() {
    for_all(200, any_position(16), |position| {
        let lines = best_lines(
            &Game::new(position),
            Strength::level(5).unwrap(),
            3,
            Budget::unlimited(),
        );
        assert_eq!(lines.len(), position.legal_moves().len().min(3));
        assert!(
            lines
                .windows(2)
                .all(|pair| pair[0].score >= pair[1].score && pair[0].best != pair[1].best)
        );
    });
}

#[test]
fn four_kings_catch_one_inside_the_limit() {
    for fen in [
        "W:WK46,K47,K48,K49:BK1",
        "B:WK1,K6,K45,K50:BK28",
        "W:WK3,K16,K35,K48:BK46",
    ] {
        let mut game = game(International, fen, "");
        while game.status() == Status::Playing {
            game.play_move(&think(&game, 150_000).unwrap().best)
                .unwrap();
        }
        assert!(
            matches!(game.status(), Status::Won(Side::White, _)),
            "{fen}"
        );
    }
}

#[test]
fn every_variant_has_weights_that_beat_material_alone() {
    for &variant in Variant::ALL {
        let (mut rng, mut lead) = (Rng::new(1), 0);
        for ours in [Side::Black, Side::White].repeat(6) {
            let mut game = Game::new(variant.opening());
            while game.status() == Status::Playing && game.moves().len() < 300 {
                let played = if game.position().turn() == ours {
                    think(&game, 300).map(|analysis| analysis.best)
                } else {
                    training::best_by_material(&game, 300, &mut rng)
                };
                game.play_move(&played.unwrap()).unwrap();
            }
            if let Status::Won(winner, _) = game.status() {
                lead += if winner == ours { 1 } else { -1 };
            }
        }
        assert!(lead >= 2, "{variant}: {lead}");
    }
}

#[test]
fn a_pass_that_did_not_finish_proves_no_loss() {
    for (variant, fen) in [
        (Frysk, "W:WK38,K42,K21:BK36,K45"),
        (Turkish, "B:WK64,K10,K46:BK35,K31,K59"),
    ] {
        for nodes in (0..2000).step_by(25) {
            let analysis = think(&game(variant, fen, ""), nodes).unwrap();
            assert_ne!(analysis.outcome, Some(Proof::Loss), "{variant} {nodes}");
        }
    }
}

#[test]
fn a_draw_that_follows_a_capture_is_seen_at_the_end_of_a_line() {
    // White would capture, and claim the draw for one piece each.
    let game = game(Turkish, "B:WK3:BK59,K29", "");
    let shallow = Strength {
        depth: 1,
        ..Strength::FULL
    };
    let lines = best_lines(&game, shallow, 100, Budget::unlimited());
    let sacrifice = lines.iter().find(|line| line.best.to_string() == "e5-c5");
    assert_eq!(sacrifice.unwrap().score, 0);
}

#[test]
fn a_win_in_the_tables_is_played_so_that_no_draw_can_be_claimed() {
    // The quickest win moves only kings, but after 78 idle plies the man must move first.
    let fen = "B:WK32:BK19,K23,1";
    let fresh = think(&game(English, fen, ""), 50_000).unwrap();
    assert_ne!(fresh.best.from().number(), 1);
    let idle = ["19-16", "32-28", "16-19", "28-32"].repeat(19).join(" ") + " 19-16 32-28";
    let late = think(&game(English, fen, &idle), 50_000).unwrap();
    assert_eq!(
        (late.best.from().number(), late.outcome),
        (1, Some(Proof::Win))
    );
    assert!(late.score > 29_900);
}

#[test]
fn a_win_that_is_too_slow_keeps_its_outcome_but_scores_as_a_draw() {
    let shuffle = ["1-5", "32-28", "5-1", "28-32"].repeat(18).join(" ");
    let mut game = game(English, "B:WK32:BK1,K4", &shuffle);
    for outcome in [Proof::Win, Proof::Loss] {
        let analysis = think(&game, 50_000).unwrap();
        assert_eq!((analysis.score, analysis.outcome), (0, Some(outcome)));
        game.play_move(&analysis.best).unwrap();
    }
}

#[test]
fn an_engine_reaches_a_depth_sooner_with_what_it_remembers() {
    let (game, strength) = (
        Game::new(International.opening()),
        Strength::FULL.to_depth(11),
    );
    let mut engine = Engine::new();
    let nodes = |engine: &mut Engine| {
        engine
            .best_move(&game, strength, 0, Budget::unlimited())
            .unwrap()
            .nodes
    };
    let first = nodes(&mut engine);
    assert!(nodes(&mut engine) < first / 2);
    engine.clear();
    assert_eq!(nodes(&mut engine), first);
}

#[test]
fn a_level_repeats_whatever_the_engine_remembers() {
    let (game, level) = (Game::new(Russian.opening()), Strength::level(8).unwrap());
    let mut engine = Engine::new();
    engine.best_move(
        &game,
        Strength::FULL,
        1,
        Budget::unlimited().at_most(50_000),
    );
    assert_eq!(
        engine.best_move(&game, level, 5, Budget::unlimited()),
        best_move(&game, level, 5, Budget::unlimited())
    );
}

#[test]
fn what_an_engine_learned_in_one_variant_is_not_used_in_another() {
    let (mut engine, strength) = (Engine::new(), Strength::FULL.to_depth(8));
    for variant in [International, Antidraughts] {
        let game = Game::new(variant.opening());
        assert_eq!(
            engine.best_move(&game, strength, 0, Budget::unlimited()),
            best_move(&game, strength, 0, Budget::unlimited())
        );
    }
}

#[test]
fn each_finished_depth_is_reported_and_may_end_the_search() {
    let mut reported = Vec::new();
    let request = Request {
        lines: Some(2),
        on_depth: Some(&mut |findings| {
            reported.push((findings.best.depth, findings.lines.len()));
            if findings.best.depth < 3 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }),
        ..Request::new(Strength::FULL)
    };
    let findings =
        Engine::new().search(&Game::new(English.opening()), request, Budget::unlimited());
    assert_eq!(findings.unwrap().best.depth, 3);
    assert_eq!(reported, [(1, 2), (2, 2), (3, 2)]);
}

/// Tables for one variant.
struct Given(EndgameTables);

impl TableSource for Given {
    fn tables(&self, _: Variant) -> &EndgameTables {
        &self.0
    }
}

fn engine_with(tables: EndgameTables) -> Engine {
    Engine::with_knowledge(Knowledge::default().with_tables(Arc::new(Given(tables))))
}

#[test]
fn every_outcome_at_every_level_agrees_with_the_tables() {
    let (mut rng, mut proofs) = (Rng::new(4), 0);
    for variant in [
        English,
        Russian,
        Italian,
        International,
        Turkish,
        Casual,
        Thai,
    ] {
        let built = EndgameTables::built_in(variant)
            .is_none()
            .then(|| build(variant, 3));
        let tables = built.as_ref().or(EndgameTables::built_in(variant)).unwrap();
        for _ in 0..400 {
            let position = random_position(variant, tables.pieces(), &mut rng);
            let level = Strength::level(1 + rng.below(10) as u8).unwrap();
            let request = Request {
                seed: Some(rng.next_u64()),
                lines: rng.pick(&[None, None, Some(3)]).unwrap(),
                ..Request::new(level.with_tables_up_to(rng.below(tables.pieces() as usize) as u32))
            };
            let budget = Budget::unlimited().at_most(10 << rng.below(10));
            let Some(Findings { best, lines }) =
                Engine::new().search(&Game::new(position), request, budget)
            else {
                continue;
            };
            if let Some(outcome) = best.outcome {
                assert_eq!(
                    outcome,
                    tables.probe(&position).unwrap().proof,
                    "{position:?} {level:?}"
                );
                proofs += 1;
            }
            for line in lines.iter().chain([&best]) {
                let after = tables.probe(&position.after(&line.best)).unwrap().proof;
                assert!(
                    line.outcome
                        .is_none_or(|outcome| outcome == after.for_opponent()),
                    "{position:?} {line:?}"
                );
            }
        }
    }
    assert!(proofs > 500, "{proofs}");
}

#[test]
fn only_levels_9_and_10_use_tables_that_are_not_built_in() {
    let mut engine = engine_with(build(Italian, 3));
    let corners = game(Italian, "W:WK29:BK4", "");
    for level in 1..=10 {
        let analysis = engine.best_move(
            &corners,
            Strength::level(level).unwrap(),
            1,
            Budget::unlimited().at_most(5000),
        );
        assert_eq!(
            analysis.unwrap().outcome,
            (level >= 9).then_some(Proof::Draw)
        );
    }
}

#[test]
fn a_win_in_a_large_table_is_finished_even_with_no_time_to_search() {
    let (mut rng, mut wins) = (Rng::new(5), 0);
    let mut engine = engine_with(build_large(Italian, 3));
    for _ in 0..60 {
        let mut game = Game::new(random_position(Italian, 3, &mut rng));
        let mut play = |game: &Game| {
            engine.best_move(game, Strength::FULL, 0, Budget::unlimited().at_most(20))
        };
        if play(&game).is_some_and(|analysis| analysis.outcome == Some(Proof::Win)) {
            while game.status() == Status::Playing {
                game.play_move(&play(&game).unwrap().best).unwrap();
            }
            assert!(
                matches!(game.status(), Status::Won(Side::Black, _)),
                "{:?}",
                game.positions()[0]
            );
            wins += 1;
        }
    }
    assert!(wins > 15);
}
