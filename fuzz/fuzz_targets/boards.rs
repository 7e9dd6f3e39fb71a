//! The boards of checkers, the train and robozzle.com.
#![no_main]

use tablero::checkers::{Position, Side, tapsi};
use tablero::robozzle::Puzzle;
use tablero::train::{Game, Outcome, Picture, plan};
use tablero::{Budget, Point};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = Position::from_diagram(text, Side::White) {
        assert_eq!(
            position.diagram(),
            text.split_whitespace().collect::<String>()
        );
        let _ = tapsi::first_move(&position);
    }
    for &variant in tablero::draughts::Variant::ALL {
        if let Ok(position) = tablero::draughts::Position::from_diagram(variant, text, Side::Black)
        {
            assert_eq!(
                position.diagram(),
                text.split_whitespace().collect::<String>()
            );
        }
    }
    if let Ok(picture) = text.parse::<Picture>() {
        assert_eq!(picture.rows().join("\n").parse().as_ref(), Ok(&picture));
        if let Ok(mut game) = Game::infer(&picture) {
            let route = plan(&game, Budget::unlimited().at_most(2000)).route;
            assert!(
                game.follow(&route)
                    .iter()
                    .all(|step| step.outcome != Outcome::Crash)
            );
        }
    }
    let rows: Vec<&str> = text.split_whitespace().collect();
    let (colors, items) = rows.split_at(rows.len() / 2);
    let _ = Puzzle {
        colors,
        items,
        start: Point::new(0, 0),
        direction: 0,
        sub_lengths: &[3],
        allowed_commands: 0,
    }
    .level();
});
