//! The feed of events.

use std::collections::{HashMap, HashSet};
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::{Value, json};

use super::{
    Database, SERVICE_KEY, TestMatch, a_move, execute, once_available, read_feed, service,
    with_token,
};
use crate::harness::Server;

const OPENING: [&str; 6] = ["11-15", "23-19", "8-11", "22-17", "4-8", "17-13"];

fn types(events: &[Value]) -> Vec<&str> {
    events
        .iter()
        .map(|event| event["type"].as_str().unwrap())
        .collect()
}

fn assert_expired(server: &Server, cursor: &str) {
    let response = with_token(
        server,
        SERVICE_KEY,
        "GET",
        &format!("/service/events?cursor={cursor}"),
        Value::Null,
    );
    response.assert_failure(410, "cursor_expired", Some("cursor"));
}

#[test]
fn a_reader_sees_each_event_once_and_in_order_while_two_replicas_write_and_one_is_killed() {
    const MATCHES: usize = 24;
    let database = Database::new();
    let (steady, killed) = (
        database.serve_with_key(),
        RwLock::new(database.serve_with_key()),
    );
    let tables: Vec<_> = (0..MATCHES)
        .map(|_| TestMatch::between(&steady, ["ana", "bo"]))
        .collect();
    let is_done = AtomicBool::new(false);
    let play = |table: &TestMatch| {
        let moves = OPENING
            .iter()
            .enumerate()
            .map(|(turn, text)| (turn % 2, a_move(turn, text)));
        for (seat, action) in moves.chain([(0, json!({"action": "resign"}))]) {
            // The first request races with its own retry, and may be cut off by the kill.
            let headers = format!("Authorization: Bearer {}\r\n", table.tokens[seat]);
            let request = crate::harness::post_text(
                &format!("{}/actions", table.path),
                &headers,
                &action.to_string(),
            );
            let _unanswered = killed.read().unwrap().connect(&request);
            assert_eq!(
                once_available(|| table.send(&steady, seat, &action)).status,
                200
            );
        }
    };
    let events = std::thread::scope(|scope| {
        let reader = scope.spawn(|| {
            let (mut events, mut cursor) = (Vec::new(), String::new());
            loop {
                let was_done = is_done.load(Relaxed);
                let (more, next) = read_feed(&steady, &cursor);
                events.extend(more);
                cursor = next;
                if was_done {
                    return events;
                }
            }
        });
        let players: Vec<_> = tables
            .iter()
            .map(|table| scope.spawn(|| play(table)))
            .collect();
        for _ in 0..3 {
            let next = database.serve_with_key();
            *killed.write().unwrap() = next;
        }
        let outcomes: Vec<_> = players.into_iter().map(|player| player.join()).collect();
        is_done.store(true, Relaxed);
        assert!(outcomes.iter().all(Result::is_ok));
        reader.join().unwrap()
    });

    assert_eq!(
        events
            .iter()
            .map(|event| &event["id"])
            .collect::<HashSet<_>>()
            .len(),
        events.len()
    );
    let mut by_match: HashMap<&Value, Vec<Value>> = HashMap::new();
    for event in &events {
        by_match.entry(&event["match_id"]).or_default().push(json!([
            event["type"],
            event["version"],
            event["players"]
        ]));
    }
    let mut expected = vec![json!(["match.started", 0, ["ana", "bo"]])];
    expected.extend(
        (0..=6).map(|version| json!(["match.turn", version, [(["ana", "bo"][version % 2])]])),
    );
    expected.push(json!(["match.ended", 7, ["ana", "bo"]]));
    assert_eq!(
        by_match.into_values().collect::<Vec<_>>(),
        vec![expected; MATCHES]
    );
}

#[test]
fn a_reader_that_waits_is_told_of_the_next_event() {
    let database = Database::new();
    let (server, other) = (database.serve_with_key(), database.serve_with_key());
    let table = TestMatch::checkers(&server);
    let (events, cursor) = read_feed(&server, "");
    assert_eq!(types(&events), ["match.started"]);
    let page = std::thread::scope(|scope| {
        let reader = scope.spawn(|| {
            service(
                &server,
                "GET",
                &format!("/events?wait_ms=25000&cursor={cursor}"),
                Value::Null,
            )
        });
        table.play(&other, 0, "11-15");
        table.act(&other, 0, json!({"action": "resign"}));
        reader.join().unwrap()
    });
    assert_eq!(
        (
            &page["events"][0]["type"],
            &page["events"][0]["result"]["winners"]
        ),
        (&json!("match.ended"), &json!([1]))
    );
}

#[test]
fn a_server_with_no_key_and_no_webhook_records_nothing() {
    let database = Database::new();
    TestMatch::checkers(&database.serve_with_key());
    TestMatch::checkers(&database.serve(&[]));
    assert_eq!(read_feed(&database.serve_with_key(), "").0.len(), 1);
}

#[test]
fn a_cursor_expires_only_if_events_after_it_are_gone() {
    let database = Database::new();
    let first = database.serve_with_key();
    let cursors = [(); 3].map(|()| {
        let cursor = read_feed(&first, "").1;
        TestMatch::checkers(&first);
        cursor
    });
    read_feed(&first, "");
    execute(
        &database.url,
        "UPDATE events SET created_at = 0 WHERE feed_position <= 2",
    );
    let server = database.serve_with_key();
    while read_feed(&server, "").0.len() > 1 {}
    assert_expired(&server, &cursors[0]);
    assert_expired(&server, &cursors[1]);
    let (events, last) = read_feed(&server, &cursors[2]);
    assert_eq!(events.len(), 1);

    // After a failover, another event may have the same position.
    execute(&database.url, "UPDATE events SET id = 'another'");
    assert_expired(&server, &last);
}

#[test]
fn an_event_that_is_committed_late_is_not_skipped() {
    let database = Database::new();
    if !database.is_postgres() {
        // SQLite has one writer at a time, so this cannot happen there.
        return;
    }
    let server = database.serve_with_key();
    read_feed(&server, "");
    // This takes its number before the next event does, and becomes visible after it.
    execute(
        &database.url,
        "SELECT nextval(pg_get_serial_sequence('events', 'number'))",
    );
    TestMatch::checkers(&server);
    let (_, cursor) = read_feed(&server, "");
    execute(
        &database.url,
        r#"INSERT INTO events (number, id, body, created_at) SELECT 1, 'late', '{"type": "late"}', created_at FROM events"#,
    );
    assert_eq!(types(&read_feed(&server, &cursor).0), ["late"]);
}
