//! A link that is read can be written again, and its program can be given a hint.
#![no_main]

use tablero::Budget;
use tablero::robozzle::{Link, campaign, hint};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The fuzzer would be slow to find the keys, and a design of the right length.
    let blank = format!("{}Maaa", "a".repeat(98));
    let design = format!(
        "design={text}{}",
        blank.get(text.len()..).unwrap_or_default()
    );
    for text in [text, &design, &format!("program={text}")] {
        let Ok(link) = text.parse::<Link>() else {
            continue;
        };
        let level = link.design.unwrap_or_else(|| campaign()[8].level.clone());
        let program = link.program.unwrap_or_default();
        let written = level.link(&program);
        assert_eq!(
            written.is_some(),
            hint(&level, &program, Budget::unlimited().at_most(5000)).is_ok()
        );
        if let Some(written) = written {
            let again: Link = written.parse().unwrap();
            assert_eq!(
                again.design.unwrap().link(&again.program.unwrap()),
                Some(written)
            );
        }
    }
});
