//! The routes for an app's own server.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};

use super::{Database, SERVICE_KEY, TestMatch, a_move, read_feed, service, with_token};
use crate::harness::Server;

fn listed(server: &Server, query: &str) -> Vec<String> {
    let (mut ids, mut cursor) = (Vec::new(), json!(""));
    while let Some(text) = cursor.as_str() {
        let mut page = service(
            server,
            "GET",
            &format!("/matches?limit=2&{query}&cursor={text}"),
            Value::Null,
        );
        ids.extend(
            page["matches"]
                .as_array()
                .unwrap()
                .iter()
                .map(|summary| summary["id"].as_str().unwrap().to_owned()),
        );
        cursor = page["next"].take();
    }
    ids
}

/// Whether `text` is in the dump, or in any base64 there, such as a party's state.
fn is_stored(database: &Database, text: &str) -> bool {
    let dump = database.dump();
    let decoded = dump
        .split(['"', '.', '\n'])
        .filter_map(|word| URL_SAFE_NO_PAD.decode(word).ok());
    dump.contains(text)
        || decoded
            .into_iter()
            .any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

#[test]
fn only_a_service_key_opens_the_routes_and_it_has_no_limit() {
    let database = Database::new();
    let keys = format!("an-older-key-that-still-works, {SERVICE_KEY}");
    let server = database.serve(&[
        "--service-key",
        &keys,
        "--match-key",
        "match-key",
        "--matches-per-minute",
        "2",
    ]);
    let status = |key| with_token(&server, key, "GET", "/service/matches", Value::Null).status;
    server
        .get("/service/matches")
        .assert_failure(401, "unauthorized", None);
    assert_eq!(
        [
            "match-key",
            "wrong",
            "wrong",
            "an-older-key-that-still-works"
        ]
        .map(status),
        [401, 401, 429, 200]
    );
    let tables = [(); 3].map(|()| TestMatch::between(&server, ["ana", "bo"]));
    with_token(
        &server,
        SERVICE_KEY,
        "POST",
        &format!("{}/actions", tables[0].path),
        a_move(0, "11-15"),
    )
    .assert_failure(401, "unauthorized", None);
    assert_eq!(
        with_token(
            &database.serve(&[]),
            SERVICE_KEY,
            "GET",
            "/service/matches",
            Value::Null
        )
        .status,
        401
    );
}

#[test]
fn a_key_makes_one_match_and_its_tokens_are_given_once() {
    let database = Database::new();
    let server = database.serve_with_key();
    let mut request =
        json!({"game": "party", "key": "round 1", "seats": [{"player": "ana"}, {"bot": 1}, {}]});
    let [first, again] = [(); 2].map(|()| service(&server, "POST", "/matches", request.clone()));
    assert_eq!(
        [0, 1, 2].map(|seat| first["tokens"][seat].is_string()),
        [true, false, false]
    );
    assert_eq!(
        (&again["match"]["id"], &again["invite"]),
        (&first["match"]["id"], &first["invite"])
    );
    assert_eq!(
        (&again["tokens"], &again["host_token"]),
        (&json!([null, null, null]), &Value::Null)
    );
    assert!(!is_stored(&database, "round 1"));
    request["rounds"] = json!(2);
    with_token(&server, SERVICE_KEY, "POST", "/service/matches", request).assert_failure(
        409,
        "key_reused",
        Some("key"),
    );
}

#[test]
fn matches_are_listed_newest_first_by_player_status_and_game() {
    let database = Database::new();
    let server = database.serve_with_key();
    assert!(listed(&server, "").is_empty());
    let settings =
        json!({"game": "checkers", "variant": "pool", "turn_ms": 60_000, "metadata": {"cup": "1"}});
    let tables = [
        TestMatch::of_players(&server, &["a/b c", "bo"], settings),
        TestMatch::between(&server, ["bo", "bo"]),
        TestMatch::of_players(&server, &["bo", "cy"], json!({"game": "party"})),
        TestMatch::of_players(
            &server,
            &["bo", "cy"],
            json!({"game": "robozzle", "levels": [{"level_id": 0}]}),
        ),
        TestMatch::checkers(&server),
    ];
    tables[1].act(&server, 0, json!({"action": "resign"}));
    tables[3].act(&server, 0, json!({"action": "leave"}));
    for (query, expected) in [
        ("", &[4, 3, 2, 1, 0][..]),
        ("player=bo", &[2, 1, 0]),
        ("player=a%2Fb+c", &[0]),
        ("status=waiting", &[3]),
        ("player=bo&status=playing&game=checkers", &[0]),
        ("status=over", &[1]),
    ] {
        assert_eq!(
            listed(&server, query),
            Vec::from_iter(expected.iter().map(|&index| tables[index].id())),
            "{query}"
        );
    }
    let summary =
        service(&server, "GET", "/matches?player=a%2Fb+c", Value::Null)["matches"][0].take();
    assert_eq!(
        (
            &summary["variant"],
            &summary["metadata"],
            &summary["waiting_for"]
        ),
        (&json!("pool"), &json!({"cup": "1"}), &json!([0]))
    );
    assert_eq!(
        (&summary["seats"][1], summary["deadline"].is_string()),
        (&json!({"name": "BO", "bot": null, "player": "bo"}), true)
    );
    for (query, field) in [
        ("limit=0", "limit"),
        ("status=done", "status"),
        ("cursor=x", "cursor"),
        ("player=%00", "player"),
        ("player=", "player"),
    ] {
        with_token(
            &server,
            SERVICE_KEY,
            "GET",
            &format!("/service/matches?{query}"),
            Value::Null,
        )
        .assert_failure(400, "invalid_value", Some(field));
    }
}

#[test]
fn a_seats_latest_five_tokens_work_at_every_replica() {
    let database = Database::new();
    let (server, other) = (database.serve_with_key(), database.serve_with_key());
    let mut table = TestMatch::between(&server, ["ana", "bo"]);
    for _ in 0..5 {
        let reply = service(
            &other,
            "POST",
            &format!("{}/seats/0/token", table.path),
            Value::Null,
        );
        table.tokens.push(reply["token"].as_str().unwrap().into());
    }
    // This replica's cache still has the first token.
    assert_eq!(
        [0, 2].map(|token| table.send(&server, token, &a_move(0, "11-15")).status),
        [401, 200]
    );
}

#[test]
fn an_end_can_be_sent_again_but_not_changed() {
    let database = Database::new();
    let server = database.serve_with_key();
    let table = TestMatch::between(&server, ["ana", "bo"]);
    let end = |winners| {
        with_token(
            &server,
            SERVICE_KEY,
            "POST",
            &format!("/service{}/end", table.path),
            json!({"winners": winners}),
        )
        .status
    };
    assert_eq!(
        [json!([2]), json!([1]), json!([1]), json!([])].map(end),
        [400, 200, 200, 409]
    );
    let log = table.read(&server);
    assert_eq!(
        (&log["match"]["result"]["reason"], &log["entries"][0]["by"]),
        (&json!("adjudicated"), &json!("service"))
    );
}

#[test]
fn a_deleted_match_ends_its_streams_at_every_replica() {
    let database = Database::new();
    let (server, other) = (database.serve_with_key(), database.serve(&[]));
    let table = TestMatch::between(&server, ["ana", "bo"]);
    let mut streams = [&server, &other].map(|server| table.follow(server, "", ""));
    assert!(streams.iter_mut().all(|stream| stream.next().is_some()));
    service(&server, "DELETE", &table.path, Value::Null);
    table
        .send(&other, 0, &a_move(0, "11-15"))
        .assert_failure(404, "unknown_match", None);
    assert!(streams.iter_mut().all(|stream| stream.next().is_none()));
    server.await_metric("tablero_matches_stored 0");
}

#[cfg(unix)]
#[test]
fn after_an_erasure_or_a_rename_the_database_and_the_log_have_neither_name_nor_id() {
    let database = Database::new();
    // Nothing listens there, so the webhooks stay in the queue.
    let closed = format!(
        "http://{}",
        std::net::TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
    );
    let flags = [
        "--service-key",
        SERVICE_KEY,
        "--webhook-url",
        &closed,
        "--webhook-secret",
        &"A".repeat(32),
    ];
    let (mut server, stale) = (database.serve(&flags), database.serve(&flags));
    let layout = json!({"phases": [{"circular": true, "positions": [[0, 0], [0, 7], [7, 7]]}]});
    let party = TestMatch::of_players(
        &stale,
        &["wanda", "xavier", "yolanda"],
        json!({"game": "party", "layout": layout}),
    );
    let [playing, finished, deleted] =
        [(); 3].map(|()| TestMatch::between(&server, ["yolanda", "xavier"]));
    finished.act(&server, 0, json!({"action": "resign"}));
    let rematch = finished.rematch(&server, 0).json()["match"]["id"].take();
    service(&server, "DELETE", &deleted.path, Value::Null);
    assert!(
        ["xavier", "XAVIER", "WANDA"]
            .iter()
            .all(|text| is_stored(&database, text))
    );

    service(
        &server,
        "POST",
        &format!("{}/seats/0/name", party.path),
        json!({"name": "W"}),
    );
    assert_eq!(
        [(); 2]
            .map(|()| service(&server, "DELETE", "/players/xavier", Value::Null)["matches"].take()),
        [4, 0]
    );
    let players =
        party.act(&stale, 0, json!({"turn": 0, "action": "roll"}))["match"]["party"]["players"]
            .take();
    assert_eq!(
        [0, 1, 2].map(|seat| &players[seat]["name"]),
        ["W", "Deleted player", "YOLANDA"]
    );
    assert_eq!(
        ["xavier", "XAVIER", "WANDA", "yolanda"].map(|text| is_stored(&database, text)),
        [false, false, false, true]
    );

    assert_eq!(
        playing.read(&server)["match"]["result"],
        json!({"winners": [0], "reason": "resigned"})
    );
    assert_eq!(
        server
            .get(&format!("/matches/{}", rematch.as_str().unwrap()))
            .json()["match"]["result"]["reason"],
        "aborted"
    );
    playing
        .rematch(&server, 0)
        .assert_failure(409, "rematch_not_allowed", None);
    playing
        .rematch(&server, 1)
        .assert_failure(401, "unauthorized", None);
    let ended = read_feed(&server, "")
        .0
        .into_iter()
        .find(|event| event["type"] == "match.ended")
        .unwrap();
    assert_eq!(
        (&ended["seats"], &ended["players"]),
        (&json!(["yolanda", null]), &json!(["yolanda"]))
    );
    let log = server.stop_and_read_log();
    assert!(
        log.contains("/service/players/{player}")
            && !log.contains("xavier")
            && !log.contains(party.id()),
        "{log}"
    );
}

#[test]
fn ready_says_whether_the_database_can_be_written() {
    let database = Database::new();
    assert_eq!(database.serve(&[]).get("/ready").status, 200);
    let not_a_folder = format!("sqlite:{}/matches.db", crate::harness::PROGRAM);
    let server = Server::with(&["--database", &not_a_folder]);
    server
        .get("/ready")
        .assert_failure(503, "storage_unavailable", None);
    assert_eq!(server.get("/health").status, 200);
}
