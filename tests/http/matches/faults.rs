//! Crashes, restarts and outages. No action that was acknowledged may be lost, or done twice.
#![cfg(unix)]

use std::io::Read;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::{Value, json};
use tablero::draughts::{Game, Variant};

use super::{Database, TestMatch, a_move, once_available, versions};
use crate::harness::{PROGRAM, Server, post_text};

/// Legal moves from the opening, with no end of the game among them.
fn script(plies: usize) -> Vec<String> {
    let mut game = Game::new(Variant::International.opening());
    for _ in 0..plies {
        game.play_move(&game.position().legal_moves()[0]).unwrap();
        assert_eq!(game.status(), tablero::draughts::Status::Playing);
    }
    game.moves().iter().map(ToString::to_string).collect()
}

fn international(server: &Server) -> TestMatch {
    TestMatch::new(
        server,
        json!({"game": "checkers", "variant": "international", "seats": [{}, {}]}),
    )
}

#[track_caller]
fn assert_log_is(table: &TestMatch, server: &Server, script: &[String]) {
    let read = table.read(server);
    assert_eq!(read["match"]["checkers"]["moves"], json!(script));
    assert_eq!(
        versions(&read),
        (1..=script.len() as u64 + 2).collect::<Vec<_>>()
    );
}

#[test]
fn killing_the_server_in_the_middle_of_play_loses_nothing() {
    let (database, script) = (Database::new(), script(40));
    let server = database.serve(&[]);
    let tables: Vec<TestMatch> = (0..8).map(|_| international(&server)).collect();
    let total = AtomicUsize::new(0);
    let play_until_it_dies = |table: &TestMatch| {
        let is_acknowledged = |&(turn, text): &(usize, &String)| {
            let bearer = format!("Authorization: Bearer {}\r\n", table.tokens[turn % 2]);
            let request = post_text(
                &format!("{}/actions", table.path),
                &bearer,
                &a_move(turn, text).to_string(),
            );
            if total.fetch_add(1, Ordering::Relaxed) == 100 {
                server.signal("KILL");
            }
            let mut status = [0; 12];
            let exchange = std::net::TcpStream::connect(&server.address).and_then(|mut stream| {
                std::io::Write::write_all(&mut stream, request.as_bytes())?;
                stream.read_exact(&mut status)
            });
            exchange.is_ok() && status.ends_with(b"200")
        };
        script
            .iter()
            .enumerate()
            .take_while(is_acknowledged)
            .count()
    };
    let acknowledged: Vec<usize> = std::thread::scope(|scope| {
        let players: Vec<_> = tables
            .iter()
            .map(|table| scope.spawn(|| play_until_it_dies(table)))
            .collect();
        players
            .into_iter()
            .map(|player| player.join().unwrap())
            .collect()
    });
    assert!(
        (90..200).contains(&acknowledged.iter().sum::<usize>()),
        "{acknowledged:?}"
    );

    let server = database.serve(&[]);
    for (table, done) in tables.iter().zip(acknowledged) {
        assert!(table.read(&server)["match"]["turn"].as_u64().unwrap() >= done as u64);
        for (turn, text) in script.iter().enumerate().skip(done) {
            table.play(&server, turn, text);
        }
        assert_log_is(table, &server, &script);
    }
}

#[test]
fn a_rolling_restart_ends_streams_at_once_and_they_miss_nothing() {
    let (database, script) = (Database::new(), script(9));
    let mut servers = [database.serve(&[]), database.serve(&[])];
    let table = international(&servers[0]);
    let mut seen: Vec<u64> = Vec::new();
    for (round, moves) in script.chunks(3).enumerate() {
        let (stopping, staying) = (round % 2, 1 - round % 2);
        let mut stream = table.follow(
            &servers[stopping],
            "",
            &format!("Last-Event-ID: {}\r\n", seen.len()),
        );
        seen.extend(versions(&stream.next().unwrap()));
        table.play(&servers[stopping], 3 * round, &moves[0]);
        table.play(&servers[staying], 3 * round + 1, &moves[1]);
        assert!(
            !servers[stopping]
                .stop_and_read_log()
                .contains("did not finish")
        );
        seen.extend(std::iter::from_fn(|| stream.next()).flat_map(|message| versions(&message)));
        table.play(&servers[staying], 3 * round + 2, &moves[2]);
        servers[stopping] = database.serve(&[]);
    }
    seen.extend(versions(
        &table
            .follow(&servers[0], &format!("?after={}", seen.len()), "")
            .next()
            .unwrap(),
    ));
    assert_eq!(seen, (1..=11).collect::<Vec<_>>());
    assert_log_is(&table, &servers[1], &script);
}

#[test]
fn what_was_due_when_a_replica_died_is_done_once_by_the_others() {
    let database = Database::new();
    let doomed = database.serve(&[]);
    let timed = TestMatch::new(
        &doomed,
        json!({"game": "checkers", "seats": [{}, {}], "clock": {"initial_ms": 2000}}),
    );
    timed.play(&doomed, 0, "11-15");
    timed.play(&doomed, 1, "23-19");
    let against_bot = TestMatch::new(
        &doomed,
        json!({"game": "checkers", "seats": [{"bot": 10}, {"name": "Ana"}]}),
    );
    drop(doomed);

    let heirs = [database.serve(&[]), database.serve(&[])];
    assert_eq!(
        timed.until(&heirs[0], |current| current["status"] == "over")["result"],
        json!({"winners": [1], "reason": "time"})
    );
    against_bot.until(&heirs[1], |current| current["turn"] == 1);
    // Both heirs search for the bot's move, and the slower one must not store it again.
    for heir in &heirs {
        heir.await_metric("tablero_bot_searches_running 0");
    }
    for heir in &heirs {
        // This waits for any change that the heir has begun.
        against_bot.act(heir, 1, json!({"action": "resign"}));
    }
    for heir in &heirs {
        assert_eq!(
            [
                versions(&timed.read(heir)).len(),
                versions(&against_bot.read(heir)).len()
            ],
            [5, 2]
        );
    }
}

#[test]
fn replicas_that_start_together_migrate_once() {
    let database = Database::new();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| TestMatch::checkers(&database.serve(&[])));
        }
    });
    database.serve(&[]).await_metric("tablero_matches_stored 4");
}

#[test]
fn bots_and_requests_do_not_wait_for_each_other() {
    let database = Database::new();
    let server = database.serve(&["--search-threads", "1"]);
    let request = json!({"game": "checkers", "seats": [{"bot": 10}, {"name": "Ana"}]});
    // These share the lane that a level 10 search of a request would wait in, for many seconds.
    let body = |seed| {
        post_text(
            "/checkers/best",
            "",
            &json!({"time_ms": 250, "seed": seed}).to_string(),
        )
    };
    let _searches: Vec<_> = (0..60).map(|seed| server.connect(&body(seed))).collect();
    TestMatch::new(&server, request.clone()).until(&server, |current| current["turn"] == 1);
    assert!(
        !server
            .get("/metrics")
            .text()
            .contains("\ntablero_searches_waiting 0")
    );

    let server = database.serve(&["--search-threads", "1"]);
    let tables: Vec<TestMatch> = (0..30)
        .map(|_| TestMatch::new(&server, request.clone()))
        .collect();
    server.await_metric("tablero_bot_searches_running 1");
    server.ask("/checkers/best", json!({"level": 9}));
    let metrics = server.get("/metrics").text();
    assert!(!metrics.contains("\ntablero_bot_searches_waiting 0"));
    assert!(
        tables
            .iter()
            .any(|table| table.read(&server)["match"]["turn"] == 0)
    );
}

#[test]
fn with_no_usable_database_all_else_works_and_matches_recover_by_themselves() {
    let folder = tempfile::tempdir().unwrap();
    let obstacle = folder.path().join("data");
    std::fs::write(&obstacle, "a file where a folder should be").unwrap();
    let server = Server::with(&[
        "--database",
        &format!("sqlite:{}/matches.db", obstacle.display()),
    ]);
    let create = || server.post("/matches", r#"{"game": "party", "seats": [{}, {}]}"#);
    create().assert_failure(503, "storage_unavailable", None);
    assert_eq!(
        [
            server.get("/health").status,
            server.post("/checkers/play", "").status
        ],
        [200, 200]
    );
    server.log_line("set --database");
    std::fs::remove_file(obstacle).unwrap();
    assert_eq!(once_available(create).status, 200);
}

#[test]
fn the_default_database_is_made_by_the_first_match() {
    let server = Server::start();
    let file = server.data_folder.path().join("tablero/matches.db");
    server.ask("/checkers/play", Value::Object(Default::default()));
    server
        .get("/matches/AAAAAAAAAAAAAAAAAAAAAA")
        .assert_failure(404, "unknown_match", None);
    assert!(!file.exists());
    TestMatch::checkers(&server);
    assert!(file.exists());
}

/// A limit on the size of files makes writes fail as a full disk does, and can be lifted again.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_actions_and_keeps_those_before() {
    let (folder, script) = (tempfile::tempdir().unwrap(), script(40));
    let database = format!("sqlite:{}/matches.db", folder.path().display());
    let start = || {
        let ignoring_the_signal = ["-c", "trap '' XFSZ; exec \"$@\"", "sh", PROGRAM];
        Server::spawn(Command::new("sh").args(ignoring_the_signal).args([
            "--listen",
            "127.0.0.1:0",
            "--database",
            &database,
        ]))
    };
    let server = start();
    let limit_files_to = |bytes| {
        rlimit::prlimit(
            server.process.id() as i32,
            rlimit::Resource::FSIZE,
            Some((bytes, rlimit::INFINITY)),
            None,
        )
        .unwrap();
    };
    let table = international(&server);
    limit_files_to(
        std::fs::metadata(folder.path().join("matches.db-wal"))
            .unwrap()
            .len()
            + 50_000,
    );
    let send = |turn: usize| table.send(&server, turn % 2, &a_move(turn, &script[turn]));
    let done = (0..script.len())
        .take_while(|&turn| send(turn).status == 200)
        .count();
    let refusal = send(done);
    refusal.assert_failure(503, "storage_unavailable", None);
    assert_eq!(refusal.headers["retry-after"], "1");
    assert_log_is(&table, &server, &script[..done]);

    limit_files_to(rlimit::INFINITY);
    assert!((done..script.len()).all(|turn| send(turn).status == 200));
    drop(server);
    assert_log_is(&table, &start(), &script);
}

/// `TABLERO_TEST_PG_CTL` is a command that takes `stop` and `start`.
#[test]
#[ignore = "it stops the PostgreSQL server, so it must run alone"]
fn postgres_may_be_stopped_and_started() {
    let control = |verb: &str| {
        let command = format!("{} {verb}", std::env::var("TABLERO_TEST_PG_CTL").unwrap());
        assert!(
            Command::new("sh")
                .args(["-c", &command])
                .status()
                .unwrap()
                .success()
        );
    };
    let (database, script) = (Database::new(), script(3));
    let (one, other) = (database.serve(&[]), database.serve(&[]));
    let table = international(&one);
    table.play(&one, 0, &script[0]);
    let mut stream = table.follow(&other, "?after=2", "");
    assert_eq!(versions(&stream.next().unwrap()), [3]);

    control("stop");
    let late = database.serve(&[]);
    let send = |server: &Server| table.send(server, 1, &a_move(1, &script[1]));
    for server in [&one, &late] {
        send(server).assert_failure(503, "storage_unavailable", None);
        assert_eq!(server.get("/health").status, 200);
    }
    std::thread::sleep(Duration::from_secs(1));
    control("start");
    assert_eq!(
        [
            once_available(|| send(&one)).status,
            once_available(|| send(&late)).status
        ],
        [200, 200]
    );
    assert_eq!(versions(&stream.next().unwrap()), [4]);
    table.play(&late, 2, &script[2]);
    assert_eq!(versions(&stream.next().unwrap()), [5]);
    assert_log_is(&table, &other, &script);
}
