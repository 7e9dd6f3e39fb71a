//! Retries of the actions that have no turn, rematches and quick play. The rules have their own tests.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Database, TestMatch, a_move, execute, versions, with_token};
use crate::harness::Server;

fn stranger(number: usize) -> Value {
    json!({"game": "checkers", "token": format!("the-token-of-stranger-{number}")})
}

fn place(reply: &Value) -> (String, u64) {
    (
        reply["match"]["id"].as_str().unwrap().to_owned(),
        reply["seat"].as_u64().unwrap(),
    )
}

#[test]
fn an_action_with_no_turn_can_be_sent_again() {
    let database = Database::new();
    let server = database.serve(&[]);
    let race = json!({"game": "robozzle", "levels": [{"level_id": 0}], "open_seats": 2});
    let made = server.ask("/matches", race);
    let racer = server.ask("/matches/join", json!({"invite": made["invite"]}));
    let table = TestMatch {
        path: format!("/matches/{}", made["match"]["id"].as_str().unwrap()),
        tokens: [&made["host_token"], &racer["token"]]
            .map(|token| token.as_str().unwrap().into())
            .into(),
        invite: Value::Null,
    };
    let submit = json!({"action": "submit", "level": 0, "program_text": "_F"});
    let actions = [
        (0, json!({"action": "start"})),
        (1, submit),
        (0, json!({"action": "finish"})),
    ];
    for expected in [[vec![2], vec![3], vec![4]], Default::default()] {
        assert_eq!(
            actions
                .clone()
                .map(|(who, action)| versions(&table.act(&server, who, action))),
            expected
        );
    }
    table
        .send(&server, 1, &json!({"action": "finish"}))
        .assert_failure(403, "not_host", None);
    let programs = with_token(
        &database.serve(&[]),
        &table.tokens[0],
        "GET",
        &format!("{}/programs", table.path),
        Value::Null,
    );
    assert_eq!(
        programs.json()["programs"],
        json!([{"seat": 0, "level": 0, "program_text": "_F|||||", "result": "end"}])
    );

    for action in ["abort", "leave", "resign"] {
        let table = TestMatch::checkers(&server);
        assert_eq!(
            [(); 2].map(|()| versions(&table.act(&server, 1, json!({"action": action})))),
            [vec![2], vec![]]
        );
    }
}

#[test]
fn a_decline_is_new_once_the_other_seat_has_offered_again() {
    let database = Database::new();
    let server = &database.serve(&[]);
    let table = TestMatch::checkers(server);
    table.act(server, 0, json!({"turn": 0, "action": "offer_draw"}));
    table.play(server, 0, "11-15");
    let steps = [
        (1, "decline_draw"),
        (1, "decline_draw"),
        (0, "offer_draw"),
        (1, "decline_draw"),
    ];
    let added = steps.map(|(seat, action)| {
        versions(&table.act(server, seat, json!({"turn": 1, "action": action}))).len()
    });
    assert_eq!(added, [1, 0, 1, 1]);
}

#[test]
fn a_bot_takes_back_and_a_late_retry_does_not_play_the_move_again() {
    let database = Database::new();
    let server = database.serve(&[]);
    let table = TestMatch::new(
        &server,
        json!({"game": "checkers", "seats": [{"name": "Ana"}, {"bot": 1}]}),
    );
    table.play(&server, 0, "11-15");
    table.until(&server, |current| current["turn"] == 2);
    table.act(&server, 0, json!({"turn": 2, "action": "offer_takeback"}));
    table.until(&server, |current| current["turn"] == 3);
    let retried = table.act(&database.serve(&[]), 0, a_move(0, "11-15"));
    assert_eq!(
        (versions(&retried), &retried["match"]["checkers"]["moves"]),
        (vec![], &json!([]))
    );
}

#[test]
fn a_match_is_kept_past_its_age_while_its_deadline_is_to_come() {
    let database = Database::new();
    let first = database.serve(&[]);
    let by_post = TestMatch::new(
        &first,
        json!({"game": "checkers", "seats": [{}, {}], "turn_ms": 20 * 86_400_000}),
    );
    let untimed = TestMatch::checkers(&first);
    let deadline = by_post.read(&first)["match"]["deadline"].take();
    let deadline = humantime::parse_rfc3339(deadline.as_str().unwrap()).unwrap();
    assert_eq!(
        (deadline
            .duration_since(std::time::SystemTime::now())
            .unwrap()
            .as_secs()
            + 1800)
            / 3600,
        20 * 24
    );

    execute(
        &database.url,
        "UPDATE matches SET updated_at = updated_at - 3 * 86400000",
    );
    let server = database.serve(&["--match-days", "1"]);
    server.await_metric("tablero_matches_stored 1");
    assert_eq!(
        [&by_post, &untimed].map(|table| server.get(&table.path).status),
        [200, 404]
    );
}

#[test]
fn both_players_ask_for_a_rematch_at_once_on_two_replicas_and_a_follower_who_lingers_hears() {
    let database = Database::new();
    let servers = [database.serve(&[]), database.serve(&[])];
    let table = TestMatch::checkers(&servers[0]);
    table
        .rematch(&servers[0], 0)
        .assert_failure(409, "not_over", None);
    table.act(&servers[0], 0, json!({"action": "resign"}));
    let mut stream = table.follow(&servers[0], "?after=2&linger=true", "");
    stream.next().unwrap();

    let ask = |seat: usize| place(&table.rematch(&servers[seat], seat).json());
    let (first, second) = std::thread::scope(|scope| {
        let other = scope.spawn(|| ask(1));
        (ask(0), other.join().unwrap())
    });
    assert_eq!(
        (&first.0, first.1, second.1, &ask(0)),
        (&second.0, 1, 0, &first)
    );
    let both = json!({"id": first.0, "seats": [0, 1]});
    while stream.next().unwrap()["match"]["rematch"] != both {}
    let new = TestMatch {
        path: format!("/matches/{}", first.0),
        ..table
    };
    assert_eq!(
        new.act(&servers[0], 1, a_move(0, "11-15"))["match"]["turn"],
        1
    );
}

#[test]
fn two_hundred_strangers_on_two_replicas_make_a_hundred_matches() {
    let database = Database::new();
    let servers = [database.serve(&[]), database.serve(&[])];
    let ask = |server: &Server, number| {
        place(
            &super::once_available(|| server.post("/matches/quick", stranger(number).to_string()))
                .json(),
        )
    };
    let places: Vec<_> = std::thread::scope(|scope| {
        // Some requests are sent twice at once, as a client that retries would.
        let callers = (0..240).map(|call| (&servers[(call + call / 200) % 2], call % 200));
        let threads: Vec<_> = callers
            .map(|(server, number)| scope.spawn(move || ask(server, number)))
            .collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .collect()
    });
    assert_eq!(places[..40], places[200..]);
    let mut seats: HashMap<&str, u64> = HashMap::new();
    for (id, seat) in &places[..200] {
        *seats.entry(id).or_default() += 1 << (4 * seat);
    }
    assert!(
        seats.len() == 100 && seats.values().all(|&taken| taken == 0x11),
        "{seats:?}"
    );
}

#[test]
fn a_stranger_keeps_one_match_until_it_is_over_and_loses_a_seat_by_not_asking() {
    let database = Database::new();
    let server = database.serve(&[]);
    let ask = |number| server.ask("/matches/quick", stranger(number));
    let first = ask(1);
    assert_eq!(
        (&first["match"]["status"], &ask(1)["match"]["version"]),
        (&json!("waiting"), &json!(1))
    );
    ask(2);
    assert_eq!(place(&ask(1)), place(&first));
    let table = |reply: &Value| TestMatch {
        path: format!("/matches/{}", place(reply).0),
        tokens: vec![reply["token"].as_str().unwrap().into()],
        invite: Value::Null,
    };
    table(&first).act(&server, 0, json!({"action": "resign"}));
    let second = ask(1);
    assert_ne!(place(&second).0, place(&first).0);

    execute(
        &database.url,
        "UPDATE tickets SET seen_at = seen_at - 40000",
    );
    table(&second).until(&server, |current| current["result"]["reason"] == "aborted");
    assert_eq!(ask(3)["match"]["status"], "waiting");
}

#[test]
fn quick_play_needs_the_match_key_and_only_a_new_match_counts_against_the_limit() {
    let database = Database::new();
    let server = database.serve(&["--match-key", "key", "--matches-per-minute", "2"]);
    let status =
        |key, number| with_token(&server, key, "POST", "/matches/quick", stranger(number)).status;
    assert_eq!(
        [
            status("key", 1),
            status("key", 1),
            status("key", 2),
            status("wrong", 3),
            status("key", 3)
        ],
        [200, 200, 200, 401, 429]
    );
}

#[test]
fn a_start_can_be_sent_again_after_a_late_racer_has_joined() {
    let database = Database::new();
    let server = database.serve(&[]);
    let race = json!({"game": "robozzle", "levels": [{"level_id": 0}], "open_seats": 2});
    let made = server.ask("/matches", race);
    let table = TestMatch {
        path: format!("/matches/{}", made["match"]["id"].as_str().unwrap()),
        tokens: vec![made["host_token"].as_str().unwrap().into()],
        invite: Value::Null,
    };
    let start = || versions(&table.act(&server, 0, json!({"action": "start"})));
    assert_eq!(start().len(), 1);
    server.ask("/matches/join", json!({"invite": made["invite"]}));
    assert!(start().is_empty());
}

#[test]
fn an_invite_shows_its_match_and_takes_no_seat() {
    let database = Database::new();
    let server = database.serve(&[]);
    let request = json!({"game": "checkers", "variant": "russian", "seats": [{"name": "Ana"}, {}]});
    let made = server.ask("/matches", request);
    let invite = json!({"invite": made["invite"].as_str().unwrap().to_lowercase()});
    for _ in 0..2 {
        let shown = server.ask("/matches/invite", invite.clone());
        assert_eq!(shown["match"], made["match"]);
    }

    let path = format!("/matches/{}/actions", made["match"]["id"].as_str().unwrap());
    let bearer = format!("Bearer {}", made["token"].as_str().unwrap());
    let headers = [("Authorization", bearer.as_str())];
    server.send("POST", &path, &headers, r#"{"action": "abort"}"#);
    server
        .post("/matches/invite", invite.to_string())
        .assert_failure(404, "unknown_invite", Some("invite"));
}
