//! A database that a release once wrote must open whole in every later one.
//!
//! `matches_v1.db` and `matches_v1.sql` hold the same matches, for SQLite and PostgreSQL. Each line of
//! `matches_v1.jsonl` is a request about them and its reply. Add fixtures; never regenerate these.

use std::process::Command;

use serde_json::Value;

use super::{Database, TestMatch, execute};
use crate::harness::{PROGRAM, Server, project_file};
use crate::stored::assert_holds;

#[test]
fn the_first_format_opens_whole_and_plays_on() {
    let database = Database::new();
    if database.is_postgres() {
        execute(
            &database.url,
            &project_file("tests/fixtures/matches_v1.sql"),
        );
    } else {
        let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/matches_v1.db");
        std::fs::write(
            database.folder.path().join("matches.db"),
            std::fs::read(fixture).unwrap(),
        )
        .unwrap();
    }
    let server = database.serve(&["--match-days", "100000"]);
    for (index, line) in project_file("tests/fixtures/matches_v1.jsonl")
        .lines()
        .enumerate()
    {
        let exchange: Value = serde_json::from_str(line).unwrap();
        let (path, bearer) = (
            exchange["path"].as_str().unwrap(),
            format!("Bearer {}", exchange["token"].as_str().unwrap_or("")),
        );
        let response = match &exchange["request"] {
            Value::Null => server.get(path),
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
