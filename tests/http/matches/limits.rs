//! The limits on matches, and how long they are kept.

use serde_json::json;

use super::{Database, TestMatch, execute};

const CREATE: &str = r#"{"game": "checkers", "seats": [{}, {}]}"#;

#[test]
fn creations_and_wrong_invites_share_an_addresss_allowance() {
    let database = Database::new();
    let server = database.serve(&[
        "--matches-per-minute",
        "3",
        "--trusted-proxies",
        "127.0.0.1",
    ]);
    let join = json!({"invite": server.post("/matches", CREATE).json()["invite"]}).to_string();
    assert_eq!(server.post("/matches/join", &join).status, 200);
    for _ in 0..2 {
        assert_eq!(
            server
                .post("/matches/join", r#"{"invite": "AAAA-AAAA"}"#)
                .status,
            404
        );
    }
    for refusal in [
        server.post("/matches/join", &join),
        server.post("/matches", CREATE),
    ] {
        refusal.assert_failure(429, "too_many_requests", None);
        assert!(
            (1..=60).contains(
                &refusal.headers["retry-after"]
                    .to_str()
                    .unwrap()
                    .parse::<u32>()
                    .unwrap()
            )
        );
    }
    assert_eq!(
        server
            .send(
                "POST",
                "/matches/join",
                &[("X-Forwarded-For", "192.0.2.1")],
                join
            )
            .status,
        200
    );
}

#[test]
fn an_address_holds_a_thousand_unfinished_matches() {
    let database = Database::new();
    let server = database.serve(&["--matches-per-minute", "60"]);
    let table = TestMatch::checkers(&server);
    let copies =
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 999)
        INSERT INTO matches (id, creator, version, state, touched_at)
        SELECT id || n, creator, 0, state, touched_at FROM matches, copies";
    execute(&database.url, copies);
    server
        .post("/matches", CREATE)
        .assert_failure(429, "too_many_requests", None);
    table.act(&server, 0, json!({"action": "resign"}));
    assert_eq!(server.post("/matches", CREATE).status, 200);
}

#[test]
fn a_full_store_drops_nothing_and_has_room_once_old_matches_go() {
    let database = Database::new();
    let server = database.serve(&["--max-matches", "2"]);
    let (old, new) = (TestMatch::checkers(&server), TestMatch::checkers(&server));
    server
        .post("/matches", CREATE)
        .assert_failure(503, "overloaded", None);
    let mut stream = old.follow(&server, "", "");
    stream.next().unwrap();

    execute(
        &database.url,
        "UPDATE matches SET touched_at = touched_at - 90000000",
    );
    new.play(&server, 0, "11-15");
    let _sweeper = database.serve(&["--match-days", "1"]);
    assert_eq!(stream.next(), None);
    server
        .get(&old.path)
        .assert_failure(404, "unknown_match", None);
    assert_eq!(
        [
            server.get(&new.path).status,
            server.post("/matches", CREATE).status
        ],
        [200, 200]
    );
}

#[test]
fn a_match_key_guards_creation_alone() {
    let database = Database::new();
    let server = database.serve(&["--match-key", "open sesame"]);
    let create = |key: &str| server.send("POST", "/matches", &[("Authorization", key)], CREATE);
    create("Bearer open").assert_failure(401, "unauthorized", None);
    server
        .post("/matches", CREATE)
        .assert_failure(401, "unauthorized", None);
    server.ask(
        "/matches/join",
        json!({"invite": create("bearer open sesame").json()["invite"]}),
    );
}
