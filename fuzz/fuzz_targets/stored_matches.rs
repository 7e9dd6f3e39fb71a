//! A damaged row is refused, or else it is a match that can be shown and played.
//!
//! The first line of the input is a match's state. Each further line is a move in its log.
#![no_main]

use std::sync::Arc;

use serde_json::value::RawValue;
use tablero::matches::{
    Action, ActionRequest, By, Credential, Entry, Millis, Parts, Saved, TokenHash,
};
use tablero_fuzz::{moment, show, unprompted_change};

const NOW: Millis = 1_800_000_000_000;
const ACTIONS: [&str; 7] = [
    r#""accept_draw""#,
    r#""accept_takeback""#,
    r#""resign""#,
    r#""leave""#,
    r#""abort""#,
    r#""roll""#,
    r#""answer", "value": 1"#,
];

fn entry((version, text): (u32, &str)) -> Arc<Entry> {
    Arc::new(Entry {
        version,
        turn: version - 1,
        seat: 0,
        action: "move".into(),
        choice: Some(text.into()),
        by: By::Seat,
        at: None,
        remaining_ms: None,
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
    show(&current, &log, NOW);
    let (now, token) = (moment(NOW), TokenHash::new([0; 32]));
    let mut changes = vec![
        unprompted_change(&current, NOW),
        current.join(None, token, now).ok().flatten(),
    ];
    for seat in 0..4 {
        // The service's new token lets this act for the seat.
        let Ok(Some(seated)) = current.act(
            Credential::Service,
            &Action::AddToken {
                seat: Some(seat),
                token,
            },
            now,
        ) else {
            continue;
        };
        for fields in ACTIONS {
            let body = format!(r#"{{"turn": {}, "action": {fields}}}"#, log.len());
            let action = ActionRequest::read(&body, &seated.next);
            changes.push(
                action
                    .and_then(|action| seated.next.act(Credential::Token(token), &action, now))
                    .ok()
                    .flatten(),
            );
        }
    }
    for change in changes.into_iter().flatten() {
        show(&change.next, &log, NOW);
    }
    if let Ok(rematch) = current.new_rematch(now) {
        show(&rematch, &[], NOW);
    }
});
