//! A position and moves, one to a line. Only a legal move is ever accepted.
#![no_main]

use tablero::checkers::{Game, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let mut game = Game::new(
        lines
            .next()
            .and_then(|fen| fen.parse().ok())
            .unwrap_or(Position::OPENING),
    );
    for line in lines {
        let legal = game.position().legal_moves();
        match game.play(line) {
            Ok(played) => assert!(legal.contains(&played)),
            Err(error) => assert!(error.to_string().contains("cannot be played")),
        }
    }
});
