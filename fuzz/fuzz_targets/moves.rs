//! A position and moves, one to a line, in each variant. Only a legal move is ever accepted.
#![no_main]

use tablero::draughts::{Game, Position, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for &variant in Variant::ALL {
        let mut lines = text.lines();
        let start = lines
            .next()
            .and_then(|fen| Position::from_fen(variant, fen).ok());
        let mut game = Game::new(start.unwrap_or(variant.opening()));
        for line in lines {
            let legal = game.position().legal_moves();
            match game.play(line) {
                Ok(played) => assert!(legal.contains(&played)),
                Err(error) => assert!(error.to_string().contains("cannot be played")),
            }
        }
    }
});
