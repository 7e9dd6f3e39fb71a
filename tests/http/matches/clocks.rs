//! Nobody loses time because the server was slow or away.

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Database, TestMatch, try_execute};
use crate::harness::Server;

/// A match in which seat 0's clock has just begun to run.
fn on_the_clock(server: &Server, initial_ms: i64) -> TestMatch {
    let clock = json!({"initial_ms": initial_ms});
    let table = TestMatch::new(
        server,
        json!({"game": "checkers", "seats": [{}, {}], "clock": clock}),
    );
    table.play(server, 0, "11-15");
    table.play(server, 1, "23-19");
    table
}

fn remaining_ms(reply: &Value, seat: usize) -> i64 {
    reply["match"]["remaining_ms"][seat].as_i64().unwrap()
}

#[test]
fn the_time_in_which_no_server_ran_is_given_back() {
    let database = Database::new();
    let server = database.serve(&[]);
    let table = on_the_clock(&server, 4000);
    sleep(Duration::from_millis(1200));
    drop(server);
    sleep(Duration::from_secs(4));

    let server = database.serve(&[]);
    let left = remaining_ms(&table.read(&server), 0);
    assert!((1..4000).contains(&left), "{left}");
    let ended = table.until(&server, |current| current["status"] == "over");
    assert_eq!(ended["result"], json!({"winners": [1], "reason": "time"}));
}

#[test]
fn a_wait_for_the_database_is_charged_to_neither_player() {
    // The first is too short to count as an outage.
    for wait_ms in [1200, 2300] {
        let database = Database::new();
        let server = database.serve(&[]);
        let table = on_the_clock(&server, 60_000);
        let lock = if database.is_postgres() {
            "BEGIN; LOCK TABLE matches IN EXCLUSIVE MODE"
        } else {
            "BEGIN IMMEDIATE"
        };
        let (began, wait) = (Instant::now(), Duration::from_millis(wait_ms));
        let played = thread::scope(|scope| {
            let mut mover = None;
            let move_and_wait = || {
                mover = Some(scope.spawn(|| table.play(&server, 2, "8-11")));
                sleep(wait);
            };
            try_execute(&database.url, lock, move_and_wait).unwrap();
            mover.unwrap().join().unwrap()
        });
        assert!(began.elapsed() >= wait);
        for reply in [played, table.read(&server)] {
            let charged = [0, 1].map(|seat| 60_000 - remaining_ms(&reply, seat));
            assert!(
                charged.iter().all(|&ms| ms < 1000),
                "{charged:?} after {wait_ms}"
            );
        }
    }
}

#[test]
fn busy_bots_play_faster_and_do_not_lose_on_time() {
    let database = Database::new();
    let server = database.serve(&["--search-threads", "1"]);
    let request = json!({
        "game": "checkers", "variant": "frisian", "seats": [{"name": "Ana"}, {"bot": 10}],
        "clock": {"initial_ms": 2000},
    });
    let play = || {
        let table = TestMatch::new(&server, request.clone());
        for turn in [0, 2, 4, 6, 8] {
            let current = table.until(&server, |current| {
                current["turn"] == turn || current["status"] == "over"
            });
            assert_eq!(current["result"], Value::Null);
            let first = &current["checkers"]["position"]["legal"][0]["move"];
            table.play(&server, turn, first.as_str().unwrap());
        }
    };
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(play);
        }
    });
}
