//! A program that is read can be written, run, and completed.
#![no_main]

use tablero::robozzle::{Color, Program, Puzzle, solve};
use tablero::{Budget, Point};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(program) = text.parse::<Program>() else {
        return;
    };
    assert_eq!(program.to_string().parse().as_ref(), Ok(&program));
    let puzzle = Puzzle {
        colors: &["RGBR", "BRGG", "GBRB"],
        items: &["..*.", ".#.*", "*..."],
        start: Point::new(0, 0),
        direction: 0,
        sub_lengths: &[20, 20, 3, 0, 20],
        allowed_commands: 1 << Color::Red as u8 | 1 << Color::Blue as u8,
    };
    let level = puzzle.level().unwrap();
    assert_eq!(
        level.run(&program).is_ok(),
        solve(&level, &program, Budget::unlimited().at_most(5000)).is_ok()
    );
});
