//! Creating, joining and acting.

use serde_json::{Value, json};

use super::{Database, TestMatch, a_move, versions};

#[test]
fn a_lost_reply_to_creating_or_joining_loses_nothing() {
    let database = Database::new();
    let (one, other) = (database.serve(&[]), database.serve(&[]));
    let (mine, yours) = (
        "a-token-that-i-made-myself",
        "a.token.that.you.made_yourself",
    );
    let made = one.ask(
        "/matches",
        json!({"game": "checkers", "seats": [{}, {"name": "Ana"}], "token": mine}),
    );
    assert_eq!(
        [&made["seat"], &made["token"], &made["match"]["status"]],
        [&json!(1), &json!(mine), &json!("waiting")]
    );

    let join = json!({"invite": made["invite"].as_str().unwrap().replace('-', " ").to_lowercase(), "token": yours});
    for server in [&other, &one] {
        let joined = server.expect(
            "/matches/join",
            join.clone(),
            json!({"seat": 0, "token": yours}),
        );
        assert_eq!(
            [
                &joined["match"]["version"],
                &joined["match"]["seats"][0]["name"]
            ],
            [&json!(1), &json!("Player 1")]
        );
    }
    let again = other.ask(
        "/matches",
        json!({"token": mine, "seats": [{}, {"name": "Ana"}], "game": "checkers"}),
    );
    assert_eq!(
        [&again["match"]["id"], &again["invite"], &again["seat"]],
        [&made["match"]["id"], &made["invite"], &made["seat"]]
    );
    one.post(
        "/matches/join",
        json!({"invite": made["invite"]}).to_string(),
    )
    .assert_failure(409, "match_full", None);
}

#[test]
fn a_bad_request_names_its_field() {
    let database = Database::new();
    let server = database.serve(&[]);
    for (changes, code, field) in [
        (json!({"game": "chess"}), "invalid_value", "game"),
        (json!({"seats": [{}, {}, {}]}), "invalid_value", "seats"),
        (
            json!({"seats": [{"bot": 1}, {"bot": 1}]}),
            "invalid_value",
            "seats",
        ),
        (
            json!({"seats": [{"name": "A"}, {"name": "B"}]}),
            "invalid_value",
            "seats",
        ),
        (
            json!({"seats": [{}, {"name": " "}]}),
            "invalid_value",
            "seats[1].name",
        ),
        (
            json!({"clock": {"initial_ms": 999}}),
            "invalid_value",
            "clock.initial_ms",
        ),
        (json!({"fen": "W:W:B1"}), "game_over", "fen"),
        (json!({"token": "short"}), "invalid_value", "token"),
        (json!({"rounds": 3}), "unknown_field", "rounds"),
        (json!({"game": "party", "fen": "x"}), "unknown_field", "fen"),
        (json!({"game": "party", "seed": 1}), "unknown_field", "seed"),
    ] {
        let mut request = json!({"game": "checkers", "seats": [{}, {}]});
        request
            .as_object_mut()
            .unwrap()
            .extend(changes.as_object().unwrap().clone());
        server.refuse("/matches", request, code, field);
    }
    let table = TestMatch::checkers(&server);
    for (body, code, field) in [
        (
            json!({"action": "move", "move": "11-15"}),
            "missing_field",
            "turn",
        ),
        (
            json!({"action": "move", "turn": 0}),
            "missing_field",
            "move",
        ),
        (
            json!({"action": "roll", "turn": 0}),
            "invalid_value",
            "action",
        ),
        (
            json!({"action": "resign", "value": 0}),
            "unknown_field",
            "value",
        ),
        (a_move(0, "11-18"), "illegal_move", "move"),
    ] {
        table
            .send(&server, 0, &body)
            .assert_failure(400, code, Some(field));
    }
    server
        .get(&format!("{}?wait_ms=25001", table.path))
        .assert_failure(400, "invalid_value", Some("wait_ms"));
    server
        .post("/matches/join", r#"{"invite": "\u0000"}"#)
        .assert_failure(404, "unknown_invite", Some("invite"));
    for path in [
        "/matches/%00",
        "/matches/%ff/pdn",
        "/matches/AAAAAAAAAAAAAAAAAAAAAA/events",
    ] {
        server.get(path).assert_failure(404, "unknown_match", None);
    }
}

#[test]
fn an_action_may_be_sent_again_to_any_replica_at_any_time() {
    let database = Database::new();
    let (one, other) = (database.serve(&[]), database.serve(&[]));
    let table = TestMatch::checkers(&one);
    let first = table.play(&one, 0, "11-15");
    assert_eq!(
        (versions(&first), &first["play"]),
        (vec![2], &json!("21-28"))
    );
    table.play(&other, 1, "23-19");
    // The first replica has not seen that move, and must not go by what it remembers.
    table.play(&one, 2, "8-11");
    table
        .send(&other, 0, &a_move(3, "4-8"))
        .assert_failure(409, "not_your_turn", None);
    table
        .send(&other, 0, &a_move(0, "9-13"))
        .assert_failure(409, "stale_turn", Some("turn"));
    table.act(&other, 1, json!({"action": "resign"}));

    for (seat, body) in [(0, a_move(0, "11x15")), (1, json!({"action": "resign"}))] {
        let again = table.act(&one, seat, body);
        assert_eq!(
            (versions(&again), &again["match"]["version"]),
            (vec![], &json!(5))
        );
    }
    table
        .send(&one, 0, &json!({"action": "resign"}))
        .assert_failure(409, "game_over", None);
}

#[test]
fn of_rival_moves_through_two_replicas_one_wins() {
    let database = Database::new();
    let servers = [database.serve(&[]), database.serve(&[])];
    for _ in 0..10 {
        let table = &TestMatch::checkers(&servers[0]);
        let mut statuses: Vec<u16> = std::thread::scope(|scope| {
            let sends = servers
                .iter()
                .cycle()
                .zip(["9-13", "10-14", "11-15", "12-16"]);
            let sends: Vec<_> = sends
                .map(|(server, text)| {
                    scope.spawn(move || table.send(server, 0, &a_move(0, text)).status)
                })
                .collect();
            sends.into_iter().map(|send| send.join().unwrap()).collect()
        });
        statuses.sort_unstable();
        assert_eq!(
            (statuses, versions(&table.read(&servers[1]))),
            (vec![200, 409, 409, 409], vec![1, 2])
        );
    }
}

#[test]
fn bots_play_every_variant_by_themselves() {
    let database = Database::new();
    let server = database.serve(&[]);
    for variant in tablero::draughts::Variant::ALL {
        let table = TestMatch::new(
            &server,
            json!({"game": "checkers", "variant": variant.id(), "seats": [{"bot": 3}, {"name": "Ana"}]}),
        );
        let opened = table.until(&server, |current| current["turn"] == 1);
        table.play(
            &server,
            1,
            opened["checkers"]["position"]["legal"][0]["move"]
                .as_str()
                .unwrap(),
        );
        table.until(&server, |current| current["turn"] == 3);
        let by_bot: Vec<Value> = table.read(&server)["entries"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["by_bot"].clone())
            .collect();
        assert_eq!(by_bot, [true, false, true]);
    }
}

#[test]
fn a_party_goes_on_without_an_absent_player() {
    let database = Database::new();
    let server = database.serve(&[]);
    let table = TestMatch::new(
        &server,
        json!({"game": "party", "rounds": 1, "turn_ms": 1000, "seats": [{"bot": 1}, {}, {"bot": 9}]}),
    );
    assert_eq!(
        table.until(&server, |current| current["status"] == "over")["result"]["reason"],
        "finished"
    );
    let log = table.read(&server);
    assert_eq!(log.to_string().matches(r#""type":"rolled""#).count(), 3);
    server
        .get(&format!("{}/pdn", table.path))
        .assert_failure(404, "not_found", None);
}

#[cfg(unix)]
#[test]
fn a_token_is_for_one_seat_of_one_match_and_no_secret_is_shown_or_stored() {
    let database = Database::new();
    let mut server = database.serve(&["--log-level", "trace"]);
    let name = "\"] 1-0 '; <b>\u{0}\n";
    let table = TestMatch::new(
        &server,
        json!({"game": "checkers", "seats": [{"name": name}, {}]}),
    );
    let stranger = TestMatch {
        tokens: vec![TestMatch::checkers(&server).tokens.remove(0), String::new()],
        path: table.path.clone(),
        invite: Value::Null,
    };
    for seat in [0, 1] {
        let refusal = stranger.send(&server, seat, &json!({"action": "resign"}));
        refusal.assert_failure(401, "unauthorized", None);
        assert_eq!(refusal.headers["www-authenticate"], "Bearer");
    }
    table.play(&server, 0, "11-15");
    server.get(&format!("{}/nothing", table.path));

    let other = database.serve(&[]);
    let (read, file) = (
        table.read(&other),
        other.get(&format!("{}/pdn", table.path)).json(),
    );
    assert_eq!(read["match"]["seats"][0]["name"], name);
    let game = other.ask("/checkers/pdn/import", json!({"pdn": file["pdn"]}))["games"][0].take();
    assert_eq!(
        [&game["tags"]["Black"], &game["moves"][0]],
        ["\"] 1-0 '; <b>  ", "11-15"]
    );

    let told = server.get("/metrics").text() + &server.stop_and_read_log();
    assert!(
        told.contains("path=/matches/{id}/actions status=200")
            && told.contains("tablero_match_entries_total 3"),
        "{told}"
    );
    let files = std::fs::read_dir(database.folder.path()).unwrap();
    let stored: String = files
        .map(|file| {
            String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).into_owned()
        })
        .collect();
    let invite = table.invite.as_str().unwrap();
    for secret in [
        &table.tokens[0],
        &table.tokens[1],
        invite,
        &invite.replace('-', ""),
    ] {
        assert!(!told.contains(secret) && !read.to_string().contains(secret));
    }
    assert!(!told.contains(&table.path["/matches/".len()..]) && !stored.contains(&table.tokens[0]));
}
