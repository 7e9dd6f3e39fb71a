//! A FEN that is read can be written, read again, and searched.
#![no_main]

use tablero::Budget;
use tablero::checkers::{Game, Position, Strength, best_move};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<Position>() {
        assert_eq!(position.to_string().parse(), Ok(position));
        let analysis = best_move(
            &Game::new(position),
            Strength::FULL,
            0,
            Budget::unlimited().at_most(300),
        );
        assert!(analysis.is_none_or(|analysis| position.legal_moves().contains(&analysis.best)));
    }
});
