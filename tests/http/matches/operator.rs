//! `tablero matches`

use std::process::Command;

use serde_json::{Value, json};

use super::{Database, TestMatch, execute, read_feed, service};
use crate::harness::PROGRAM;

/// What it printed, or its message if it failed.
fn matches(database: &Database, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(PROGRAM);
    let output = command
        .env_clear()
        .env("TABLERO_DATABASE", &database.url)
        .arg("matches")
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

#[test]
fn the_commands_work_beside_a_server_and_record_their_events() {
    let database = Database::new();
    let server = database.serve_with_key();
    let [ended, erased, deleted] = [["ana", "bo"], ["bo", "cy"], ["ana", "di"]]
        .map(|players| TestMatch::between(&server, players));
    ended.play(&server, 0, "11-15");
    let (_, cursor) = read_feed(&server, "");
    let mut stream = ended.follow(&server, "", "");
    let run = |arguments: &[&str]| matches(&database, arguments).unwrap();

    assert!(
        run(&["rename", ended.id(), "1", "B\u{1b}[2J"])
            .ends_with("playing      \"ANA\", \"B\\u{1b}[2J\"\n")
    );
    run(&["end", ended.id(), "--winners"]);
    while stream.next().unwrap()["match"]["result"]
        != json!({"winners": [], "reason": "adjudicated"})
    {}
    assert_eq!(run(&["erase", "cy"]), "matches that had the player: 1\n");
    run(&["delete", deleted.id()]);
    let told = read_feed(&server, &cursor)
        .0
        .into_iter()
        .map(|event| json!([event["type"], event["match_id"]]));
    assert_eq!(
        Vec::from_iter(told),
        [&ended, &erased].map(|table| json!(["match.ended", table.id()]))
    );

    let listed = run(&["list", "--player", "bo"]);
    assert_eq!(
        Vec::from_iter(listed.lines().map(|line| &line[..22])),
        [erased.id(), ended.id()]
    );
    let summary: Value = serde_json::from_str(&run(&["list", "--json", "--limit", "1"])).unwrap();
    assert_eq!(
        summary,
        service(&server, "GET", &erased.path, Value::Null)["summary"]
    );
    let shown: Value = serde_json::from_str(&run(&["show", ended.id()])).unwrap();
    assert_eq!(
        (&shown["entries"], &shown["summary"]["seats"][0]["player"]),
        (&ended.read(&server)["entries"], &json!("ana"))
    );
    assert!(
        matches(&database, &["show", "-no-such-id"])
            .unwrap_err()
            .contains("no such match")
    );
}

#[test]
fn a_mistyped_path_makes_no_database() {
    let database = Database::sqlite();
    assert!(
        matches(&database, &["list"])
            .unwrap_err()
            .contains("there is no database at")
    );
    assert_eq!(
        std::fs::read_dir(database.folder.path()).unwrap().count(),
        0
    );
}

/// With PostgreSQL for the tests, this copies in both directions.
#[test]
fn a_copy_is_whole_goes_on_where_it_stopped_and_overwrites_nothing() {
    let [first, second, third] = [Database::sqlite(), Database::new(), Database::sqlite()];
    let server = first.serve_with_key();
    let table = TestMatch::of_players(
        &server,
        &["ana", "bo"],
        json!({"game": "checkers", "moves": ["11-15", "23-19"]}),
    );
    let (_, cursor) = read_feed(&server, "");
    table.play(&server, 0, "8-11");
    let stranger = json!({"game": "party", "token": "the-token-of-a-stranger"});
    let waiting = server.ask("/matches/quick", stranger.clone())["match"]["id"].take();
    let before = table.read(&server);
    drop(server);
    // These fill several pages.
    execute(
        &first.url,
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 1200)
        INSERT INTO matches (id, version, state, updated_at) SELECT id || n, 0, state, updated_at FROM matches, copies WHERE number = 1;
        UPDATE totals SET matches = 1202",
    );

    let copy = |from: &Database, to: &Database| matches(from, &["copy", "--to", &to.url]);
    let done = Ok("copied and verified 1202 matches, with their logs and events\n".to_owned());
    assert_eq!(copy(&first, &second), done);
    execute(
        &second.url,
        "DELETE FROM matches WHERE number > 500; DELETE FROM entries; UPDATE events SET body = ''",
    );
    assert_eq!(
        [copy(&first, &second), copy(&second, &third)],
        [done.clone(), done]
    );

    for database in [&second, &third] {
        let server = database.serve_with_key();
        assert_eq!(
            (
                &table.read(&server),
                &server.ask("/matches/quick", stranger.clone())["match"]["id"]
            ),
            (&before, &waiting)
        );
        table.play(&server, 1, "22-17");
        assert_eq!(read_feed(&server, &cursor).0.len(), 2);
        assert!(
            copy(&first, database)
                .unwrap_err()
                .contains("moves that the source lacks")
        );
        TestMatch::checkers(&server);
    }
}
