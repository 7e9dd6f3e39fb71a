//! What was released must mean the same in every later release: routes, seeds, and party states.
//!
//! Each line of a fixture is a request and the reply that a release once gave it. A reply may gain fields, a
//! `state` may change its format and a message its wording, but nothing else may differ. A line's `varies`
//! names the fields that an engine or a bot chose, which keep only their type. Add lines to these files; never
//! regenerate them.

use std::mem::discriminant;

use serde_json::Value;

use crate::harness::{Server, project_file};

/// Text that a later release may write differently. It stays empty, or stays filled.
const FREE_TEXT: [&str; 3] = ["state", "error", "message"];

#[track_caller]
pub fn assert_holds(actual: &Value, recorded: &Value, place: &str) {
    match (actual, recorded) {
        (Value::Object(actual), Value::Object(recorded)) => {
            for (key, recorded) in recorded {
                let place = format!("{place}.{key}");
                let actual = actual
                    .get(key)
                    .unwrap_or_else(|| panic!("{place} is missing"));
                if FREE_TEXT.contains(&key.as_str()) {
                    assert_eq!(
                        actual.as_str().map(str::is_empty),
                        recorded.as_str().map(str::is_empty),
                        "{place}"
                    );
                } else {
                    assert_holds(actual, recorded, &place);
                }
            }
        }
        (Value::Array(items), Value::Array(recorded)) if items.len() == recorded.len() => {
            for (index, (item, recorded)) in items.iter().zip(recorded).enumerate() {
                assert_holds(item, recorded, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(actual, recorded, "{place}"),
    }
}

/// A line with no `request` is a GET, and a `request` that is a string is sent as it is. One whose `state` is
/// `"previous"` goes on from the reply before it.
fn replay(fixture: &str) {
    let server = Server::start();
    let mut state = Value::Null;
    let text = project_file(&format!("tests/fixtures/{fixture}"));
    assert!(!text.is_empty());
    for (index, line) in text.lines().enumerate() {
        let place = format!("{fixture}:{}", index + 1);
        let mut exchange: Value = serde_json::from_str(line).unwrap();
        let (mut request, mut recorded) = (exchange["request"].take(), exchange["reply"].take());
        if request["state"] == "previous" {
            request["state"] = state;
        }
        let path = exchange["path"].as_str().unwrap();
        let response = match request {
            Value::Null => server.get(path),
            Value::String(text) => server.post(path, text),
            body => server.post(path, body.to_string()),
        };
        let reply = response.json();
        assert_eq!(
            u64::from(response.status),
            exchange["status"].as_u64().unwrap_or(200),
            "{place}: {reply}"
        );
        for key in exchange["varies"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
        {
            let chosen = recorded.as_object_mut().unwrap().remove(key).unwrap();
            assert_eq!(
                discriminant(&reply[key]),
                discriminant(&chosen),
                "{place}.{key}"
            );
        }
        assert_holds(&reply, &recorded, &place);
        state = reply["state"].clone();
    }
}

#[test]
fn every_released_route_answers_as_it_did() {
    replay("released_routes.jsonl");
}

#[test]
fn a_seed_gives_the_same_party_game() {
    replay("party_seeds.jsonl");
}

#[test]
fn a_saved_party_game_opens_whole_and_plays_on() {
    replay("party_states_v1.jsonl");
}

#[test]
fn a_seed_gives_the_same_fruit() {
    replay("train_seeds.jsonl");
}
