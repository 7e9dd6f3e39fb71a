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
    for path in ["/matches/join", "/matches/invite"] {
        assert_eq!(server.post(path, r#"{"invite": "AAAA-AAAA"}"#).status, 404);
    }
    for refusal in [
        server.post("/matches/invite", &join),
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
        INSERT INTO matches (id, creator, version, state, status, updated_at)
        SELECT id || n, creator, 0, state, status, updated_at FROM matches, copies";
    execute(&database.url, copies);
    server
        .post("/matches", CREATE)
        .assert_failure(429, "too_many_requests", None);
    table.act(&server, 0, json!({"action": "resign"}));
    assert_eq!(server.post("/matches", CREATE).status, 200);
}

#[test]
fn an_address_holds_a_tenth_of_the_store_even_if_it_finishes_its_matches() {
    let database = Database::new();
    let server = database.serve(&[
        "--matches-per-minute",
        "60",
        "--max-matches",
        "20",
        "--trusted-proxies",
        "127.0.0.1",
    ]);
    for _ in 0..2 {
        TestMatch::checkers(&server).act(&server, 0, json!({"action": "resign"}));
    }
    server
        .post("/matches", CREATE)
        .assert_failure(429, "too_many_requests", None);
    let other = server.send(
        "POST",
        "/matches",
        &[("X-Forwarded-For", "192.0.2.1")],
        CREATE,
    );
    assert_eq!(other.status, 200);
}

#[test]
fn a_board_is_stored_once_and_is_sent_only_to_those_who_want_it() {
    let database = Database::new();
    let (one, other) = (database.serve(&[]), database.serve(&[]));
    let positions: Vec<_> = (0..1000).map(|col| [0, col]).collect();
    let layout = json!({"phases": [{"circular": true, "positions": positions}]});
    let table = TestMatch::new(
        &one,
        json!({"game": "party", "layout": layout, "seats": [{}, {}]}),
    );
    let mut stream = table.follow(&other, "?cells=false", "");
    assert_eq!(stream.next().unwrap()["match"]["party"]["cells"], json!([]));

    let mut whole = table.act(&one, 0, json!({"turn": 0, "action": "roll"}))["match"].take();
    assert_eq!(whole, table.read(&other)["match"]);
    assert_eq!(whole["party"]["cells"].as_array().unwrap().len(), 1000);
    whole["party"]["cells"] = json!([]);
    assert_eq!(stream.next().unwrap()["match"], whole);

    // A state that is too long would lose its row here.
    execute(
        &database.url,
        "DELETE FROM matches WHERE length(state) > 1000",
    );
    assert_eq!(
        database.serve(&[]).get(&table.path).json(),
        one.get(&table.path).json()
    );
}

#[test]
fn a_party_opens_without_the_start_of_its_log() {
    let database = Database::new();
    let server = database.serve(&[]);
    let table = TestMatch::new(&server, json!({"game": "party", "seats": [{}, {}, {}, {}]}));
    let rolled = table.act(&server, 0, json!({"turn": 0, "action": "roll"}));
    let to = &rolled["match"]["party"]["pending"]["options"][0]["to"];
    let waiting =
        table.act(&server, 0, json!({"turn": 1, "action": "move", "to": to}))["match"].take();
    execute(&database.url, "DELETE FROM entries WHERE version = 1");
    assert_eq!(
        database.serve(&[]).get(&table.path).json()["match"],
        waiting
    );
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
        "UPDATE matches SET updated_at = updated_at - 90000000",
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
