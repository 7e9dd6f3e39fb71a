//! A damaged row is refused, or else it is a match that can be shown and played.
//!
//! The first line of the input is a match's state. Each further line is a move in its log.
#![no_main]

use std::sync::Arc;

use serde_json::value::RawValue;
use tablero::matches::{Action, Entry, Millis, Parts, Saved};
use tablero_fuzz::{show, unprompted_change};

const NOW: Millis = 1_800_000_000_000;

fn entry((version, text): (u32, &str)) -> Arc<Entry> {
    Arc::new(Entry {
        version,
        turn: version - 1,
        seat: 0,
        action: "move".into(),
        choice: Some(text.into()),
        by_bot: false,
        events: RawValue::NULL.to_owned(),
    })
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.lines();
    let state = lines.next().unwrap_or_default();
    let log: Vec<_> = (1..).zip(lines).map(entry).collect();
    let parts = Parts {
        version: log.len() as u32,
        // The first format has this in its state.
        turn_began: (!state.contains("turn_began")).then_some(NOW),
        entries: &log,
        ..Parts::default()
    };
    let Ok(current) = Saved::parse(state).and_then(|saved| saved.open(&parts)) else {
        return;
    };
    show(&current, NOW);
    let mut changes = vec![
        unprompted_change(&current, NOW),
        current.join(None, [0; 32], NOW).ok().flatten(),
    ];
    for seat in 0..current.seat_count() {
        for action in [
            Action::AcceptDraw,
            Action::Resign,
            Action::Roll,
            Action::Answer(1),
        ] {
            changes.push(current.act(seat, None, &action, NOW, 1).ok().flatten());
        }
    }
    for change in changes.into_iter().flatten() {
        show(&change.next, NOW);
    }
});
