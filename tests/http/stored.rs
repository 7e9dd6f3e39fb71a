//! What was released must mean the same in every later release: routes, seeds, and party states.
//!
//! Each line of a fixture is a request and the reply that a release once gave it. A reply may gain fields, a
//! `state` may change its format and a message its wording, but nothing else may differ. A line's `varies`
//! names the fields that an engine, a bot or chance chose, which keep only their type. Its `by_id` names a list that
//! may grow. Add lines to these files; never regenerate them.

use std::mem::discriminant;

use encoding_rs::Encoding;
use serde_json::Value;

use crate::harness::{Response, Server, project_file};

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

/// Removes the value at `place`, which is a key or a path such as `match/id`, and returns it.
fn take(reply: &mut Value, place: &str) -> Value {
    let pointer = format!("/{place}");
    reply.pointer_mut(&pointer).expect(place).take()
}

/// Turns a list of objects into a map by their `id`, so that a release may add to it.
fn index_by_id(list: &mut Value) {
    let items = list.as_array().unwrap().iter();
    *list = items
        .map(|item| (item["id"].as_str().unwrap(), item.clone()))
        .collect();
}

/// Sends the request of one line.
///
/// A line with no `request` is a GET, a `request` that is a string is sent as it is, and one with an `encoding` is
/// sent in that. A `token` is sent as the bearer.
fn send(server: &Server, exchange: &Value) -> Response {
    let path = exchange["path"].as_str().unwrap();
    let bearer = format!("Bearer {}", exchange["token"].as_str().unwrap_or(""));
    let text = match &exchange["request"] {
        Value::Null => return server.get(path),
        Value::String(text) => text.clone(),
        body => body.to_string(),
    };
    let label = exchange["encoding"].as_str().unwrap_or("utf-8");
    let (body, ..) = Encoding::for_label(label.as_bytes()).unwrap().encode(&text);
    server.send("POST", path, &[("Authorization", &bearer)], body)
}

/// A request whose `state` is `"previous"` goes on from the reply before it. `{id}` and `{invite}` stand for those
/// of the last match that was created. A line with a `content_type` in place of a `reply` is for a picture.
fn replay(fixture: &str) {
    let server = Server::start();
    let mut state = Value::Null;
    let (mut id, mut invite) = (String::new(), String::new());
    let text = project_file(&format!("tests/fixtures/{fixture}"));
    assert!(!text.is_empty());
    for (index, line) in text.lines().enumerate() {
        let place = format!("{fixture}:{}", index + 1);
        let line = line.replace("{id}", &id).replace("{invite}", &invite);
        let mut exchange: Value = serde_json::from_str(&line).unwrap();
        if exchange["request"]
            .get("state")
            .is_some_and(|state| state == "previous")
        {
            exchange["request"]["state"] = state.take();
        }
        let response = send(&server, &exchange);
        let status = exchange["status"].as_u64().unwrap_or(200);
        assert_eq!(
            u64::from(response.status),
            status,
            "{place}: {}",
            response.text()
        );
        if let Some(content_type) = exchange["content_type"].as_str() {
            assert_eq!(response.headers["content-type"], content_type, "{place}");
            continue;
        }

        let (mut reply, mut recorded) = (response.json(), exchange["reply"].take());
        state = reply["state"].clone();
        if exchange["path"] == "/matches" && status == 200 {
            id = reply["match"]["id"].as_str().unwrap().to_owned();
            invite = reply["invite"].as_str().unwrap_or("").to_owned();
        }
        for field in exchange["varies"].as_array().into_iter().flatten() {
            let field = field.as_str().unwrap();
            let [now, then] = [&mut reply, &mut recorded].map(|reply| take(reply, field));
            assert_eq!(discriminant(&now), discriminant(&then), "{place}.{field}");
        }
        if let Some(list) = exchange["by_id"].as_str() {
            index_by_id(&mut reply[list]);
            index_by_id(&mut recorded[list]);
        }
        assert_holds(&reply, &recorded, &place);
    }
}

#[test]
fn every_released_route_answers_as_it_did() {
    replay("released_routes.jsonl");
    replay("released_routes_2.jsonl");
}

#[test]
fn every_released_match_route_answers_as_it_did() {
    replay("released_matches.jsonl");
}

#[test]
fn a_seed_gives_the_same_party_game() {
    replay("party_seeds.jsonl");
}

#[test]
fn a_saved_party_game_opens_whole_and_plays_on() {
    replay("party_states_v1.jsonl");
    replay("party_states_v2.jsonl");
}

#[test]
fn a_seed_gives_the_same_fruit() {
    replay("train_seeds.jsonl");
}
