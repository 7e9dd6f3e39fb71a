//! A line of the Hub protocol is read or refused, and a game that is read can be written and read again.
#![no_main]

use tablero::draughts::Variant;
use tablero::engine::TimeManager;
use tablero::engine::hub::{Command, Notation, Numbering};

libfuzzer_sys::fuzz_target!(|line: &str| {
    match Command::parse(line) {
        Ok(Some(Command::Pos { pos, moves })) => {
            for &variant in Variant::ALL {
                for numbering in [Numbering::Standard, Numbering::TopLeft] {
                    check_game(Notation { variant, numbering }, pos, moves);
                }
            }
        }
        Ok(Some(Command::Level(limits))) => drop(limits.time.map(TimeManager::new)),
        _ => {}
    }
});

fn check_game(notation: Notation, pos: &str, moves: &str) {
    let Ok(game) = notation.read_game(pos, moves) else {
        return;
    };
    let written: Vec<String> = game
        .moves()
        .iter()
        .map(|played| notation.write_move(played))
        .collect();
    assert_eq!(notation.read_game(pos, &written.join(" ")), Ok(game));
}
