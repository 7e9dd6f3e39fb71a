//! Each count in the table of draws.

use super::Variant::*;
use super::*;
use crate::Rng;

/// Plays quiet moves that `allows`, which repeat no position and offer no capture, and returns the
/// plies after which a draw may first be claimed.
fn first_claim(
    variant: Variant,
    fen: &str,
    allows: impl Fn(&Position, &Move) -> bool,
) -> Option<(usize, Draw)> {
    const LONGEST: usize = 130;
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let mut game = game(variant, fen, "");
        loop {
            match game.status() {
                Status::Drawn(draw) => return Some((game.moves().len(), draw)),
                _ if game.moves().len() == LONGEST => return None,
                _ => {}
            }
            let before = game.position();
            let mut moves = before.legal_moves();
            moves.retain(|played| {
                let after = before.after(played);
                allows(&before, played)
                    && !before.crowns(played)
                    && !after.can_capture()
                    && !after.passed().can_capture()
                    && !game.positions().contains(&after)
            });
            // Men move only when the idle plies are running out.
            let wants_idle = game.counts.idle < 24;
            if moves
                .iter()
                .any(|played| before.is_idle(played.raw) == wants_idle)
            {
                moves.retain(|played| before.is_idle(played.raw) == wants_idle);
            }
            let Some(played) = rng.pick(&moves) else {
                break;
            };
            game.play_move(&played).unwrap();
        }
    }
    panic!("{variant} {fen} has no long quiet game");
}

fn any(_: &Position, _: &Move) -> bool {
    true
}

fn kings_only(position: &Position, played: &Move) -> bool {
    position.is_idle(played.raw)
}

fn lands_on_long_diagonal(position: &Position, played: &Move) -> bool {
    position
        .variant
        .grid()
        .layout
        .is_on_long_diagonal(played.raw.to)
}

fn off_long_diagonal(position: &Position, played: &Move) -> bool {
    !lands_on_long_diagonal(position, played)
}

#[test]
fn idle_plies_draw_at_each_variants_count() {
    let (eight, ten) = ("W:WK31,K32:BK1,K2", "W:WK47,K48:BK2,K3");
    for (variant, fen, plies) in [
        (English, eight, Some(80)),
        (Casual, eight, Some(80)),
        (Italian, eight, Some(80)),
        (International, ten, Some(50)),
        (Russian, eight, Some(30)),
        (Brazilian, eight, Some(30)),
        (Czech, eight, Some(30)),
        (Pool, eight, Some(60)),
        (Spanish, eight, Some(40)),
        (Thai, eight, None),
        (Turkish, "W:WKa1,Kb1:BKg8,Kh8", None),
        (Frisian, "W:WK46,K47:BK4,K15", None),
        (Antidraughts, ten, None),
    ] {
        let expected = plies.map(|plies| (plies, Draw::NoProgress));
        assert_eq!(first_claim(variant, fen, kings_only), expected, "{variant}");
    }
}

#[test]
fn endings_draw_at_each_variants_count_though_men_move() {
    type Allows = fn(&Position, &Move) -> bool;
    let black_on_diagonal: Allows = |position, played| {
        lands_on_long_diagonal(position, played) == (position.turn == Side::Black)
    };
    let cases: [(Variant, &str, Allows, usize); _] = [
        (International, "W:WK47,48,49:BK2", any, 32),
        (International, "W:WK47,48:BK2", any, 10),
        (International, "W:WK47:BK2", any, 10),
        (Russian, "W:WKc1,Ke1,Kg1,h2:BKb8", off_long_diagonal, 30),
        (Russian, "W:WKc1,e1,g1:BKh8", black_on_diagonal, 10),
        (Russian, "W:WKc1,e1:BKb8", off_long_diagonal, 10),
        (Russian, "W:WKc1,e1,g1:BKb8", off_long_diagonal, 60),
        (Brazilian, "W:WKc1,e1,g1:BKb8,d8", any, 60),
        (Russian, "W:WKc1,e1,g1:BKb8,d8,f8", any, 120),
        (Pool, "W:WK30,K31,K32:BK1", any, 26),
        (Spanish, "W:WK1,K2,K3:BK29", off_long_diagonal, 24),
        (Frisian, "W:WK46,K47:BK4", any, 14),
        (Frysk, "W:WK46:BK4", any, 4),
        (Turkish, "W:WKa1:Bh7", any, 0),
    ];
    for (variant, fen, allows, plies) in cases {
        assert_eq!(
            first_claim(variant, fen, allows),
            Some((plies, Draw::EndingLimit)),
            "{variant} {fen}"
        );
    }
    let never_held = first_claim(Spanish, "W:WK2,K3,K4:BK30", off_long_diagonal);
    assert_eq!(never_held, Some((40, Draw::NoProgress)));
}

#[test]
fn an_endings_count_starts_when_its_material_arises() {
    let moves = "6-1 15-4 1-6 4-9 6-11 9-3 11-16 3-9 16-21 9-4";
    assert_eq!(
        game(International, "W:W6:BK15", moves).status(),
        Status::Playing
    );
    let one_more = game(International, "W:W6:BK15", &format!("{moves} 21-26"));
    assert_eq!(one_more.status(), Status::Drawn(Draw::EndingLimit));
}

#[test]
fn the_count_for_the_long_diagonal_waits_until_the_lone_king_has_it_alone() {
    let moves = "e1-h4 h8-g7 h4-g3 g7-h8 g3-h2 h8-g7 h2-g1 g7-h8 g1-f2 h8-g7";
    for variant in [Russian, Brazilian] {
        let status = |fen| game(variant, fen, moves).status();
        assert_eq!(status("W:WKc1,Ke1,a1:BKh8"), Status::Playing);
        assert_eq!(
            status("W:WKc1,Ke1,a3:BKh8"),
            Status::Drawn(Draw::EndingLimit)
        );
    }
}

#[test]
fn a_crowning_restarts_the_count_of_a_balanced_russian_ending() {
    let fen = "W:WKc1,a7:BKh4,h8";
    let crowned = game(Russian, fen, "c1-a3 h4-e1 a7-b8");
    assert_eq!(crowned.counts, Game::new(crowned.position()).counts);
    let advanced = game(Russian, fen, "c1-a3 h8-g7");
    assert_ne!(advanced.counts, Game::new(advanced.position()).counts);
}

#[test]
fn a_third_repetition_is_a_draw_except_in_frisian() {
    let twice = "46-41 4-9 41-46 9-4 ".repeat(2);
    let status = |variant| game(variant, "W:WK46,K50:BK4,K3", &twice).status();
    assert_eq!(status(International), Status::Drawn(Draw::Repetition));
    assert_eq!(status(Frisian), Status::Playing);
}
