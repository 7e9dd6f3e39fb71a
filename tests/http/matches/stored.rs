//! A database that a release once wrote must open whole in every later one.
//!
//! For each format, `matches_vN.db` and `matches_vN.sql` hold the same matches, for SQLite and PostgreSQL. Each line of
//! `matches_vN.jsonl` is a request about them and its reply. Add fixtures; never regenerate these.

use std::process::Command;

use serde_json::{Value, json};

use super::{Database, SERVICE_KEY, TestMatch, execute, service, try_execute};
use crate::harness::{PROGRAM, Server, project_file};
use crate::stored::assert_holds;

/// A database that holds the fixture `name`.
fn restored(name: &str) -> Database {
    let database = Database::new();
    if database.is_postgres() {
        execute(
            &database.url,
            &project_file(&format!("tests/fixtures/{name}.sql")),
        );
    } else {
        let fixture = format!("{}/tests/fixtures/{name}.db", env!("CARGO_MANIFEST_DIR"));
        let file = database.folder.path().join("matches.db");
        std::fs::write(file, std::fs::read(fixture).unwrap()).unwrap();
    }
    database
}

fn assert_opens_whole_and_plays_on(name: &str) {
    let database = restored(name);
    let server = database.serve(&["--match-days", "100000", "--service-key", SERVICE_KEY]);
    for (index, line) in project_file(&format!("tests/fixtures/{name}.jsonl"))
        .lines()
        .enumerate()
    {
        let exchange: Value = serde_json::from_str(line).unwrap();
        let (path, bearer) = (
            exchange["path"].as_str().unwrap(),
            format!("Bearer {}", exchange["token"].as_str().unwrap_or("")),
        );
        let response = match &exchange["request"] {
            Value::Null => server.send("GET", path, &[("Authorization", &bearer)], ""),
            request => server.send(
                "POST",
                path,
                &[("Authorization", &bearer)],
                request.to_string(),
            ),
        };
        assert_holds(
            &response.json(),
            &exchange["reply"],
            &format!("line {}", index + 1),
        );
    }
    TestMatch::checkers(&server);
}

#[test]
fn the_first_format_opens_whole_and_plays_on() {
    assert_opens_whole_and_plays_on("matches_v1");
}

#[test]
fn the_second_format_opens_whole_and_plays_on() {
    assert_opens_whole_and_plays_on("matches_v2");
}

#[test]
fn the_third_format_opens_whole_and_plays_on() {
    assert_opens_whole_and_plays_on("matches_v3");
}

#[test]
fn matches_of_the_first_format_are_listed_by_their_game_and_status() {
    let database = restored("matches_v1");
    let server = database.serve(&["--match-days", "100000", "--service-key", SERVICE_KEY]);
    let list = |query: &str| {
        service(&server, "GET", &format!("/matches?{query}"), Value::Null)["matches"]
            .as_array()
            .unwrap()
            .clone()
    };
    for (field, values) in [
        ("game", &["checkers", "party"][..]),
        ("status", &["waiting", "playing", "over"]),
    ] {
        for value in values {
            let ids = |summaries: Vec<Value>| {
                Vec::from_iter(
                    summaries
                        .into_iter()
                        .map(|mut summary| summary["id"].take()),
                )
            };
            let expected = ids(list("")
                .into_iter()
                .filter(|summary| summary[field] == *value)
                .collect());
            assert!(
                !expected.is_empty() && ids(list(&format!("{field}={value}"))) == expected,
                "{value}"
            );
        }
    }
}

/// Every write of a release with the first format sets or tests this column.
#[test]
fn a_replica_of_the_first_format_can_write_nothing_after_the_upgrade() {
    let database = restored("matches_v1");
    let old_writes = [
        "UPDATE matches SET touched_at = touched_at",
        "INSERT INTO matches (id, version, state, touched_at) VALUES ('x', 0, '', 0)",
        "DELETE FROM matches WHERE touched_at < 1",
    ];
    let succeed = || old_writes.map(|sql| try_execute(&database.url, sql, || {}).is_ok());
    assert_eq!(succeed(), [true; 3]);
    TestMatch::checkers(&database.serve(&[]));
    assert_eq!(succeed(), [false; 3]);
}

#[test]
fn a_party_of_the_first_format_keeps_its_own_board_and_its_time() {
    let database = restored("matches_v1");
    let layout = json!({"phases": [{"circular": true, "positions": [[0, 0], [0, 7], [7, 7]]}]});
    let new = Server::start().ask(
        "/party/new",
        json!({"players": ["Ana", "Bo"], "layout": layout}),
    );
    let state = json!({
        "format": 1,
        "seats": [{"bot": {"name": "Ana", "level": 1}}, {"person": {"name": "Bo", "token_hash": "A".repeat(43)}}],
        "table": {"party": {"state": new["state"], "answers": []}},
        "timing": {"turn_limit": 60_000}, "turn": 0, "turn_began": 1_800_000_000_000_u64, "created": 0, "ending": null,
    });
    let id = "A".repeat(22);
    execute(
        &database.url,
        &format!(
            "INSERT INTO matches (id, version, state, due_at, touched_at)
            VALUES ('{id}', 0, '{state}', 0, 1800000000000)"
        ),
    );
    let table = TestMatch {
        path: format!("/matches/{id}"),
        invite: Value::Null,
        tokens: Vec::new(),
    };
    let upgraded = database.serve(&["--match-days", "100000"]);
    table.until(&upgraded, |current| current["waiting_for"] == json!([1]));
    let current = table.read(&database.serve(&["--match-days", "100000"]))["match"].take();
    assert_eq!(current["party"]["cells"], new["game"]["cells"]);
    assert!(current["turn_remaining_ms"].as_i64().unwrap() > 0);
}

#[test]
fn a_backup_of_a_running_server_opens_as_a_database() {
    let server = Server::start();
    let table = TestMatch::checkers(&server);
    table.play(&server, 0, "11-15");
    let copy = server.data_folder.path().join("copy.db");
    let back_up = || {
        let mut command = Command::new(PROGRAM);
        command
            .env_clear()
            .envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, server.data_folder.path())));
        command
            .arg("backup")
            .arg(&copy)
            .output()
            .unwrap()
            .status
            .success()
    };
    assert_eq!(
        [back_up(), back_up()],
        [true, false],
        "it makes a file, and replaces none"
    );
    let restored = Server::with(&["--database", &format!("sqlite:{}", copy.display())]);
    assert_eq!(table.read(&restored), table.read(&server));
    table.play(&restored, 1, "23-19");
}
