use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::Strategy;

use super::*;
use crate::testing::for_all;
use crate::{Budget, Point};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn legal(fen: &str) -> Vec<String> {
    let mut moves: Vec<String> = position(fen)
        .legal_moves()
        .iter()
        .map(Move::to_string)
        .collect();
    moves.sort();
    moves
}

fn game(fen: &str, moves: &[&str]) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves {
        game.play(text).unwrap();
    }
    game
}

fn any_position(with_kings: bool) -> impl Strategy<Value = Position> {
    let side = || select(&[Side::Black, Side::White]);
    let piece = (
        1..=32_u32,
        side(),
        proptest::bool::weighted(if with_kings { 0.3 } else { 0.0 }),
    );
    (side(), vec(piece, 0..30)).prop_map(|(turn, pieces)| {
        let mut position = Position::empty(turn);
        for (number, side, king) in pieces {
            position.set(Square::new(number).unwrap(), Some(Piece { side, king }));
        }
        position
    })
}

/// The rules again, square by square: every path of single steps (`reach` 1) or of jumps (`reach` 2).
fn plain_paths(position: Position, path: Vec<Square>, reach: i32) -> Vec<Vec<Square>> {
    let from = *path.last().unwrap();
    let piece = position.piece_at(from).unwrap();
    let forward = if piece.side == Side::Black { 1 } else { -1 };
    let mut paths = Vec::new();
    for (down, right) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
        let at = |times: i32| {
            Square::at(Point::new(
                from.point().row + down * times,
                from.point().col + right * times,
            ))
        };
        let Some(to) = at(reach)
            .filter(|&to| position.piece_at(to).is_none() && (piece.king || down == forward))
        else {
            continue;
        };
        let longer = [path.clone(), vec![to]].concat();
        if reach == 1 {
            paths.push(longer);
        } else if position
            .piece_at(at(1).unwrap())
            .is_some_and(|other| other.side != piece.side)
        {
            let mut next = position;
            [(from, None), (at(1).unwrap(), None), (to, Some(piece))]
                .into_iter()
                .for_each(|(at, put)| next.set(at, put));
            let further = plain_paths(next, longer.clone(), 2);
            paths.extend(if further.is_empty() {
                vec![longer]
            } else {
                further
            });
        }
    }
    paths
}

fn pieces(position: Position, side: Side) -> impl Iterator<Item = Square> {
    let is_its = move |&square: &Square| {
        position
            .piece_at(square)
            .is_some_and(|piece| piece.side == side)
    };
    (1..).map_while(Square::new).filter(is_its)
}

fn plain_moves(position: Position) -> Vec<Vec<Square>> {
    let all = |reach| {
        pieces(position, position.turn())
            .flat_map(|from| plain_paths(position, vec![from], reach))
            .collect::<Vec<_>>()
    };
    let jumps = all(2);
    if jumps.is_empty() { all(1) } else { jumps }
}

#[test]
fn perft_matches_the_published_counts() {
    let counts: Vec<u64> = (1..=8)
        .map(|depth| Position::OPENING.perft(depth))
        .collect();
    assert_eq!(counts, [7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931]);
}

#[test]
fn bitboards_agree_with_a_plain_generator() {
    for_all(5000, any_position(true), |position| {
        let mut fast: Vec<Vec<Square>> = position
            .legal_moves()
            .iter()
            .map(|legal| legal.path().collect())
            .collect();
        let mut plain = plain_moves(position);
        fast.sort();
        plain.sort();
        assert_eq!(fast, plain, "{position}");
    });
}

#[test]
fn a_king_may_loop_and_crowning_ends_a_move() {
    assert_eq!(
        legal("B:W15,16,23,24:BK11"),
        ["11x18x27x20x11", "11x20x27x18x11"]
    );
    assert_eq!(
        game("B:W15,16,23,24,1:BK11", &["11x11"])
            .position()
            .to_string(),
        "W:W1:BK11"
    );
    assert_eq!(legal("W:W11:B6,7"), ["11x2"]);
    assert_eq!(
        game("W:W11:B6,7", &["11-2"]).position().to_string(),
        "B:WK2:B6"
    );
}

#[test]
fn every_notation_round_trips() {
    for_all(1000, any_position(true), |position| {
        assert_eq!(position.to_string().parse(), Ok(position));
        assert_eq!(
            Position::from_diagram(&position.diagram(), position.turn()),
            Ok(position)
        );
        for legal in position.legal_moves() {
            assert_eq!(position.read_move(&legal.to_string()), Ok(legal));
        }
    });
}

#[test]
fn fen_is_read_in_its_usual_spellings() {
    for fen in ["B:W21-32:B1-12", " b:B1-12:w21-24, 25-32. "] {
        assert_eq!(position(fen), Position::OPENING);
    }
    for fen in ["W:WK5:B", "W:WK5:", "W::WK5.", "W:WK05"] {
        assert_eq!(position(fen).to_string(), "W:WK5:B");
    }
    for fen in [
        "",
        "B",
        "X:W1:B2",
        "B:W33:B1",
        "B:W0:B1",
        "B:W5:B5",
        "B:W5:W6",
        "B:W9-5:B1",
        "B:5:6",
        "B:W1:B2:W3",
    ] {
        assert!(fen.parse::<Position>().is_err(), "{fen}");
    }
}

#[test]
fn a_refusal_names_the_rule() {
    let square = |number| Square::new(number).unwrap();
    let opening = "B:W21-32:B1-12";
    for (fen, text, fault) in [
        (opening, "eleven", Fault::Unreadable),
        (opening, "11-33", Fault::Unreadable),
        (opening, "15-19", Fault::NoPiece(square(15))),
        (
            opening,
            "22-18",
            Fault::WrongSide {
                turn: Side::Black,
                square: square(22),
            },
        ),
        (opening, "7-11", Fault::Occupied(square(11))),
        (opening, "11-18", Fault::Unreachable),
        ("B:W30:B15", "15-11", Fault::Backwards),
        ("B:W19:B1,15", "1-5", Fault::CaptureRequired),
        ("B:W15,23:B11", "11x18", Fault::UnfinishedJump),
        ("B:W7,8,15,16:B3", "3x19", Fault::Ambiguous),
        ("W:W11:B6,7", "11x2x9", Fault::PastCrowning),
        ("B:W11:B", "1-5", Fault::GameOver(Side::Black)),
    ] {
        assert_eq!(
            position(fen).read_move(text).unwrap_err().fault,
            fault,
            "{text} in {fen}"
        );
    }
    let refusal = position("B:W15,23:B11").read_move("11x18").unwrap_err();
    assert!(
        refusal.to_string().ends_with("legal moves: 11x18x27"),
        "{refusal}"
    );
}

#[test]
fn draws_are_claims_on_the_current_position() {
    let shuffle = ["4-8", "29-25", "8-4", "25-29"];
    let shuffled = |plies: usize| {
        game(
            "B:WK29:BK4,1",
            &shuffle.into_iter().cycle().take(plies).collect::<Vec<_>>(),
        )
    };
    assert_eq!(shuffled(7).status(), Status::Playing);
    assert_eq!(shuffled(8).status(), Status::Drawn(Draw::Repetition));
    assert_eq!(shuffled(79).status(), Status::Drawn(Draw::Repetition));
    let mut long = shuffled(80);
    assert_eq!(long.status(), Status::Drawn(Draw::FortyMoves));
    long.play("1-5").unwrap();
    assert_eq!(long.status(), Status::Playing);
    assert_eq!(
        shuffled(MAX_PLIES).play("4-8").unwrap_err().fault,
        Fault::TooLong
    );
}

#[test]
fn tapsi_takes_the_first_jump_else_the_first_step() {
    for_all(3000, any_position(false), |position| {
        let expected = match [position.turn(), position.turn().opponent()]
            .map(|side| pieces(position, side).count())
        {
            [0, 0] => Err(tapsi::Refusal::EmptyBoard),
            [0, _] => Err(tapsi::Refusal::Won {
                winner: position.turn().opponent(),
            }),
            [_, 0] => Err(tapsi::Refusal::Won {
                winner: position.turn(),
            }),
            _ => Ok(plain_moves(position)
                .iter()
                .map(|path| (path[0], path[1]))
                .min()),
        };
        assert_eq!(tapsi::first_move(&position), expected, "{position}");
    });
}

fn think(game: &Game, nodes: u64) -> Analysis {
    best_move(game, Strength::FULL, 0, Budget::unlimited().at_most(nodes)).unwrap()
}

#[test]
fn the_engine_sees_a_win_that_takes_21_plies() {
    let analysis = think(&game("W:W22,27,31:B14,15", &[]), 50_000);
    assert_eq!(
        (analysis.best.to_string().as_str(), analysis.score),
        ("27-23", 30_000 - 21)
    );
}

#[test]
fn the_engine_finishes_won_endings() {
    for fen in [
        "B:WK28,K32:BK1,K2,K3",
        "B:WK1,K32:BK13,K14,K15",
        "B:WK32:BK1,K4",
        "B:WK28,K32,K27:BK1,K2,K3,K4",
    ] {
        let mut game = Game::new(position(fen));
        while game.status() == Status::Playing {
            game.play_move(think(&game, 100_000).best).unwrap();
        }
        assert_eq!(game.status(), Status::Won(Side::Black), "{fen}");
    }
}

#[test]
fn the_engine_sees_draws_through_the_history() {
    let fen = "W:WK32,K29:BK1,K2,K3,K4";
    assert!(think(&game(fen, &[]), 20_000).score < -100);
    let shuffle = ["32-28", "1-5", "28-32", "5-1"];
    let repeating = think(&game(fen, &shuffle.repeat(2)), 20_000);
    assert_eq!(
        (repeating.best.to_string().as_str(), repeating.score),
        ("32-28", 0)
    );

    // The side that is behind would claim the draw, and the side that is ahead would not.
    let mut idle = shuffle.repeat(19);
    idle.push("32-27");
    assert_eq!(think(&game(fen, &idle), 20_000).score, 0);
    idle.push("3-8");
    assert!(think(&game(fen, &idle), 20_000).score < -100);
}

#[test]
fn a_seed_repeats_its_move_and_seeds_differ() {
    let opening = Game::new(Position::OPENING);
    let choose = |seed| {
        best_move(
            &opening,
            Strength::level(6).unwrap(),
            seed,
            Budget::unlimited(),
        )
        .unwrap()
    };
    assert_eq!(choose(1), choose(1));
    assert!((2..20).any(|seed| choose(seed).best != choose(1).best));
}

#[test]
fn the_engine_answers_any_position_with_a_legal_line() {
    for_all(
        400,
        (any_position(true), 0..2000_u64),
        |(position, nodes)| {
            let mut game = Game::new(position);
            let analysis = best_move(&game, Strength::FULL, 0, Budget::unlimited().at_most(nodes));
            assert_eq!(analysis.is_none(), game.position().legal_moves().is_empty());
            for played in analysis.into_iter().flat_map(|analysis| analysis.line) {
                assert_eq!(game.play(&played.to_string()), Ok(played));
            }
        },
    );
}

#[test]
fn every_level_reports_a_win_in_one() {
    for (level, seed) in (1..=10).flat_map(|level| (0..10).map(move |seed| (level, seed))) {
        let strength = Strength::level(level).unwrap();
        let analysis =
            best_move(&game("B:W15:B11", &[]), strength, seed, Budget::unlimited()).unwrap();
        assert_eq!(
            (analysis.best.to_string().as_str(), analysis.score),
            ("11x18", 29_999)
        );
    }
}

#[test]
fn a_move_of_another_position_is_refused() {
    let mut game = Game::new(Position::OPENING);
    let first = game.position().read_move("11-15").unwrap();
    assert_eq!(
        (game.play_move(first), game.moves()),
        (Ok(()), &[first][..])
    );
    assert_eq!(
        game.play_move(first).unwrap_err().fault,
        Fault::NoPiece(first.from())
    );
    assert_eq!(game.moves().len(), 1);
}
