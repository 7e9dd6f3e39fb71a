//! Streams and waiting requests.

use serde_json::json;

use super::{Database, TestMatch, versions};
use crate::harness::read_until_closed;

#[test]
fn a_stream_hears_of_moves_at_any_replica_and_resumes_where_it_stopped() {
    let database = Database::new();
    let (one, other) = (database.serve(&[]), database.serve(&[]));
    let table = TestMatch::checkers(&one);
    let mut stream = table.follow(&one, "", "Accept-Encoding: gzip\r\n");
    assert_eq!(versions(&stream.next().unwrap()), [0; 0]);
    for (turn, (server, text)) in [(&one, "11-15"), (&other, "23-19")].into_iter().enumerate() {
        table.play(server, turn, text);
        assert_eq!(stream.next().unwrap()["entries"][0]["move"], text);
    }
    for (turn, text) in (2..).zip(["8-11", "22-17", "4-8", "17-13", "15-18"]) {
        table.play(&one, turn, text);
    }
    let mut resumed = table.follow(&other, "?after=7", "Last-Event-ID: 1\r\n");
    assert_eq!(versions(&resumed.next().unwrap()), [2, 3, 4, 5, 6, 7, 8]);

    table.act(&other, 0, json!({"action": "resign"}));
    assert_eq!(
        (versions(&resumed.next().unwrap()), resumed.next()),
        (vec![9], None)
    );
    assert!(
        table
            .follow(&one, "", "Last-Event-ID: 9\r\n")
            .line()
            .unwrap()
            .contains("204")
    );
    assert_eq!(
        versions(&table.follow(&one, "?after=8", "").next().unwrap()),
        [9]
    );
}

#[test]
fn a_request_waits_for_an_entry_or_for_its_time() {
    let database = Database::new();
    let server = database.serve(&[]);
    let table = TestMatch::checkers(&server);
    assert_eq!(
        versions(
            &server
                .get(&format!("{}?after=1&wait_ms=20", table.path))
                .json()
        ),
        [0; 0]
    );
    let waiting = server.connect(&format!(
        "GET {}?after=1&wait_ms=25000 HTTP/1.0\r\n\r\n",
        table.path
    ));
    server.await_metric("tablero_streams_open 1");
    table.play(&server, 0, "11-15");
    assert!(read_until_closed(waiting).contains(r#""entries":[{"version":2,"#));
}

#[test]
fn streams_leave_the_connections_to_requests_and_have_a_limit_of_their_own() {
    let database = Database::new();
    let server = database.serve(&["--max-connections", "2", "--max-streams", "6"]);
    let table = TestMatch::checkers(&server);
    let mut streams: Vec<_> = (0..5).map(|_| table.follow(&server, "", "")).collect();
    let waiting = server.connect(&format!(
        "GET {}?after=5&wait_ms=25000 HTTP/1.1\r\n\r\n",
        table.path
    ));
    server.await_metric("tablero_streams_open 6");
    server
        .get(&format!("{}/events", table.path))
        .assert_failure(503, "overloaded", None);
    drop(waiting);
    server.await_metric("tablero_streams_open 5");
    for stream in &mut streams {
        stream.next().unwrap();
    }
    table.play(&server, 0, "11-15");
    assert!(
        streams
            .iter_mut()
            .all(|stream| versions(&stream.next().unwrap()) == [2])
    );
}

#[test]
fn a_stream_that_is_not_read_is_dropped_and_slows_nobody() {
    let database = Database::new();
    let server = database.serve(&["--client-timeout-ms", "300"]);
    // Each message about this board is some 70 KB, so they soon fill what the kernel holds.
    let ring: Vec<_> = (0..1000).map(|cell| [0, cell]).collect();
    let layout = json!({"phases": [{"circular": true, "positions": ring}]});
    let table = TestMatch::new(
        &server,
        json!({"game": "party", "rounds": 100, "layout": layout, "seats": [{}, {"bot": 1}]}),
    );
    let _unread = table.follow(&server, "", "");
    server.await_metric("tablero_streams_open 1");
    while !server
        .get("/metrics")
        .text()
        .contains("\ntablero_streams_open 0")
    {
        let current = table.until(&server, |current| {
            current["waiting_for"] == json!([0]) || current["status"] == "over"
        });
        let (turn, pending) = (&current["turn"], &current["party"]["pending"]);
        let action = match pending["type"].as_str().unwrap() {
            "roll" => json!({"turn": turn, "action": "roll"}),
            "move" => json!({"turn": turn, "action": "move", "to": pending["options"][0]["to"]}),
            _ => {
                json!({"turn": turn, "action": "answer", "value": if pending["taken"] == json!([1]) { 2 } else { 1 }})
            }
        };
        table.act(&server, 0, action);
    }
}

#[test]
fn a_stream_asks_proxies_not_to_compress_it() {
    let database = Database::new();
    let server = database.serve(&[]);
    let table = TestMatch::checkers(&server);
    table.act(&server, 0, json!({"action": "resign"}));
    let stream = server.get(&format!("{}/events", table.path));
    assert_eq!(stream.headers["cache-control"], "no-store, no-transform");
}
