//! What users store must mean the same in every release: seeds, and party states.
//!
//! Each line of a fixture is a request and the reply that it once got. A reply may gain fields, and `state` may
//! change its format, but nothing else may differ. Add lines to these files; never regenerate them.

use serde_json::Value;

use crate::harness::{Server, project_file};

#[track_caller]
fn assert_holds(actual: &Value, recorded: &Value, place: &str) {
    match (actual, recorded) {
        (Value::Object(_), Value::Object(fields)) => {
            for (key, value) in fields.iter().filter(|(key, _)| *key != "state") {
                assert_holds(&actual[key], value, &format!("{place}.{key}"));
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

/// A request whose `state` is `"previous"` goes on from the reply before it.
fn replay(fixture: &str) {
    let server = Server::start();
    let mut state = Value::Null;
    let text = project_file(&format!("tests/fixtures/{fixture}"));
    assert!(!text.is_empty());
    for (index, line) in text.lines().enumerate() {
        let mut exchange: Value = serde_json::from_str(line).unwrap();
        let mut request = exchange["request"].take();
        if request["state"] == "previous" {
            request["state"] = state;
        }
        let reply = server.ask(exchange["path"].as_str().unwrap(), request);
        assert_holds(&reply, &exchange["reply"], &format!("{fixture}:{}", index + 1));
        state = reply["state"].clone();
    }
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
