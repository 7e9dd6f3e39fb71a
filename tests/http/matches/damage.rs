//! A database that has lost or changed something behind the server's back.

use serde_json::json;

use super::{Database, TestMatch, a_move, execute, versions};

const COPY_TO_STANDBY: &str = "CREATE TABLE standby AS SELECT * FROM matches";
/// What a failover to a standby that lags does: every entry since the copy is lost.
const FAIL_OVER: &str = "BEGIN;
    DELETE FROM entries WHERE version > (SELECT version FROM standby);
    UPDATE matches SET (version, tag, state) = (SELECT version, tag, state FROM standby);
    COMMIT";

#[test]
fn a_replica_whose_cache_is_ahead_writes_nothing_on_top_of_another_history() {
    let database = Database::new();
    let (ahead, other) = (database.serve(&[]), database.serve(&[]));
    let table = TestMatch::checkers(&ahead);
    execute(&database.url, COPY_TO_STANDBY);
    let lost = table.play(&ahead, 0, "11-15")["match"].take();
    execute(&database.url, FAIL_OVER);
    table.play(&other, 0, "9-14");

    // The cache has the same version number as the database, and this move is legal in both.
    let reply = table.play(&ahead, 1, "22-18");
    assert_eq!(
        reply["match"]["checkers"]["moves"],
        json!(["9-14", "22-18"])
    );
    table
        .send(&ahead, 0, &a_move(2, "15x22"))
        .assert_failure(400, "illegal_move", Some("move"));

    let query = format!("?after=2&history={}", lost["history"].as_str().unwrap());
    let polled = ahead
        .get(&format!("{}{query}&wait_ms=25000", table.path))
        .json();
    let streamed = table.follow(&other, &query, "").next().unwrap();
    for told in [polled, streamed] {
        assert_eq!(
            (&told["reload"], &told["match"]),
            (&json!(true), &reply["match"])
        );
    }
    let query = format!(
        "?after=3&history={}",
        reply["match"]["history"].as_str().unwrap()
    );
    assert_eq!(
        other.get(&format!("{}{query}", table.path)).json()["reload"],
        false
    );
}

#[test]
fn a_stream_is_told_to_reload_when_its_entries_are_lost_and_then_goes_on() {
    let database = Database::new();
    let server = database.serve(&[]);
    let table = TestMatch::checkers(&server);
    execute(&database.url, COPY_TO_STANDBY);
    table.play(&server, 0, "11-15");
    let mut stream = table.follow(&server, "", "");
    assert_eq!(stream.next().unwrap()["reload"], false);
    execute(&database.url, FAIL_OVER);
    let told = stream.next().unwrap();
    assert_eq!(
        (&told["reload"], &told["match"]["version"]),
        (&json!(true), &json!(1))
    );
    table.play(&server, 0, "9-14");
    let next = stream.next().unwrap();
    assert_eq!((versions(&next), &next["reload"]), (vec![2], &json!(false)));
}

#[cfg(unix)]
#[test]
fn rows_that_cannot_be_read_are_set_aside_and_reported_once_and_starve_no_clock() {
    let database = Database::new();
    let timed = json!({"game": "checkers", "seats": [{}, {}], "clock": {"initial_ms": 1000}});
    let first = database.serve(&[]);
    let [damaged, bad_log, sound] = [(); 3].map(|()| TestMatch::new(&first, timed.clone()));
    sound.play(&first, 0, "11-15");
    sound.play(&first, 1, "23-19");
    drop(first);
    // More than one poll reads, and all due before the sound match.
    execute(
        &database.url,
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 1000)
        INSERT INTO matches (id, version, state, due_at, updated_at)
        SELECT id || n, 0, '?', 0, updated_at FROM matches, copies WHERE number = 1;
        UPDATE matches SET state = '?' || state, due_at = 0 WHERE number = 1;
        UPDATE matches SET due_at = 0 WHERE number = 2;
        UPDATE entries SET events = '?' WHERE match_number = 2",
    );

    let mut server = database.serve(&[]);
    sound.until(&server, |current| current["status"] == "over");
    server.await_metric("tablero_matches_unreadable 1002");
    for table in [&damaged, &bad_log] {
        server
            .get(&table.path)
            .assert_failure(500, "internal", None);
    }
    execute(
        &database.url,
        "UPDATE matches SET state = substr(state, 2) WHERE number = 1",
    );
    assert_eq!(server.get(&damaged.path).status, 200);
    server.await_metric("tablero_matches_unreadable 1001");
    assert_eq!(
        server.stop_and_read_log().matches("set aside").count(),
        1002
    );
}
