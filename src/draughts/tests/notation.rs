use super::Variant::*;
use super::*;
use crate::Point;
use crate::testing::for_all;

#[test]
fn squares_have_the_numbers_and_names_that_players_use() {
    for (variant, number, name, row, col) in [
        (English, 4, "a1", 0, 7),
        (Russian, 32, "g1", 7, 6),
        (International, 5, "j10", 0, 9),
        (Italian, 5, "b7", 1, 1),
        (Spanish, 5, "g2", 6, 6),
        (Thai, 1, "b8", 7, 6),
        (Turkish, 64, "h1", 7, 7),
    ] {
        let square = Square::new(variant, number).unwrap();
        assert_eq!(
            (square.name().to_string(), square.point()),
            (name.to_owned(), Point::new(row, col))
        );
    }
    for &variant in Variant::ALL {
        for (number, square) in (1..).zip(variant.squares()) {
            assert_eq!(square.number(), number);
            assert_eq!(
                Square::parse(variant, &square.name().to_string()),
                Some(square)
            );
        }
        assert_eq!(Square::at(variant, Point::new(i32::MAX, i32::MIN)), None);
    }
}

#[test]
fn every_notation_round_trips() {
    for_all(2000, any_position(30), |position| {
        let variant = position.variant();
        assert_eq!(
            Position::from_fen(variant, &position.to_string()),
            Ok(position)
        );
        assert_eq!(
            Position::from_diagram(variant, &position.diagram(), position.turn()),
            Ok(position)
        );
        for legal in position.legal_moves() {
            assert_eq!(position.read_move(&legal.to_string()), Ok(legal));
        }
    });
}

#[test]
fn a_fen_is_read_in_its_usual_spellings() {
    for fen in [
        "B:WKa1:Bb8,d8",
        "[FEN \"B:WK29:B1,2.\"]",
        "R:R1-2:WKA1",
        "B:WK29:B1,2:H0:F12",
        "b:b1,\n2:wk29",
    ] {
        assert_eq!(position(Russian, fen).to_string(), "B:WKa1:Bb8,d8");
    }
    for fen in [
        "W:Wa2:B1",
        "W:Wa1-g1:B1",
        "W:Wi1:B1",
        "W:Wa9:B1",
        "W:W33:B1",
        "W:W5:B1:+0+0",
        "W:H0",
    ] {
        assert!(Position::from_fen(Russian, fen).is_err(), "{fen}");
    }
}

#[test]
fn a_move_is_read_in_its_usual_spellings() {
    for text in ["c3-d4", "C3-D4", "c3d4", "22-18", "2218", " c3 – 18 "] {
        assert_eq!(
            Russian.opening().read_move(text).unwrap().to_string(),
            "c3-d4"
        );
    }
    for text in ["c3", "c3-", "221", "c3-d4-", "cd4", "é3-d4", "2é2"] {
        assert_eq!(
            Russian.opening().read_move(text).unwrap_err().fault,
            Fault::Unreadable,
            "{text}"
        );
    }
}

#[test]
fn a_variant_is_known_by_its_common_names() {
    for (text, variant) in [
        ("American/English", English),
        (" Frysk! ", Frysk),
        ("10×10", International),
        ("25", Russian),
    ] {
        assert_eq!(text.parse(), Ok(variant));
    }
    for &variant in Variant::ALL {
        assert_eq!(
            (variant.id().parse(), variant.name().parse()),
            (Ok(variant), Ok(variant))
        );
    }
    for text in ["chess", "", "2.5", "draughts"] {
        assert!(
            text.parse::<Variant>()
                .unwrap_err()
                .to_string()
                .contains("international")
        );
    }
}

#[test]
fn playing_a_move_gives_what_playing_its_text_does_even_if_it_is_from_another_position() {
    let mut rng = crate::Rng::new(5);
    let (mut accepted, mut refused) = (0, 0);
    for &variant in Variant::ALL {
        let mut game = Game::new(variant.opening());
        let mut candidates = Variant::English.opening().legal_moves();
        while game.moves().len() < 60
            && let Some(next) = rng.pick(&game.position().legal_moves())
        {
            candidates.extend(game.position().legal_moves());
            for candidate in candidates.iter().rev().take(40) {
                let (mut by_move, mut by_text) = (game.clone(), game.clone());
                let outcome = by_move.play_move(candidate);
                assert_eq!(outcome, by_text.play(&candidate.to_string()).map(drop));
                assert_eq!(by_move, by_text);
                let after = outcome.map(|()| by_move.position());
                assert_eq!(game.position().play_move(candidate), after);
                accepted += usize::from(after.is_ok());
                refused += usize::from(after.is_err());
            }
            game.play_move(&next).unwrap();
        }
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} {refused}");
}
