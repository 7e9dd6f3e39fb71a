//! A FEN that is read, in any variant, can be written, read again, and searched.
#![no_main]

use tablero::Budget;
use tablero::draughts::{Game, Position, Strength, Variant, best_move};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = text.parse::<Variant>();
    for &variant in Variant::ALL {
        let Ok(position) = Position::from_fen(variant, text) else {
            continue;
        };
        assert_eq!(
            Position::from_fen(variant, &format!("{position:#}")),
            Ok(position)
        );
        let analysis = best_move(
            &Game::new(position),
            Strength::FULL,
            0,
            Budget::unlimited().at_most(100),
        );
        assert!(analysis.is_none_or(|analysis| position.legal_moves().contains(&analysis.best)));
    }
});
