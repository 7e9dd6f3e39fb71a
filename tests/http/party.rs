use serde_json::{Value, json};

use crate::harness::Server;

fn new_game(server: &Server) -> Value {
    server.ask(
        "/party/new",
        json!({"players": ["Ana", "<b>Bo</b>"], "rounds": 2, "seed": 3}),
    )
}

#[test]
fn a_look_up_lists_every_destination() {
    let server = Server::start();
    let expected = json!({"dice": [1, 1], "play": "1-3", "play2d": "( 3,1 ) -> ( 3,3 )", "state": null, "game": null});
    let reply = server.expect("/party/roll", json!({"from": 1, "dice": [1, 1]}), expected);
    assert_eq!(
        [&reply["options"][0]["path"], &reply["options"][1]["path"]],
        [&json!([2, 3]), &json!([2, 36])]
    );
    server.refuse("/party/roll", json!({"from": 78}), "invalid_value", "from");
}

#[test]
fn the_classic_layout_is_a_template_for_the_default_board() {
    let server = Server::start();
    let mut layout = server.get("/party/layout").json()["layout"].take();
    let setup = |layout: &Value| json!({"players": ["Ana", "<b>Bo</b>"], "rounds": 2, "seed": 3, "layout": layout});
    assert_eq!(server.ask("/party/new", setup(&layout)), new_game(&server));

    layout["phases"][1]["colors"] = json!(vec![" Green"; 10]);
    assert_eq!(
        server.ask("/party/new", setup(&layout))["game"]["cells"][40]["kind"],
        "green"
    );
    layout["phases"][1]["exit"] = json!(2);
    assert!(
        server
            .refuse(
                "/party/new",
                setup(&layout),
                "invalid_layout",
                "layout.phases[1]"
            )
            .contains("\"A\"")
    );
}

#[test]
fn only_the_pending_action_is_taken() {
    let server = Server::start();
    let new = new_game(&server);
    let state = &new["state"];
    assert!(
        server
            .refuse(
                "/party/move",
                json!({"state": state, "to": 3}),
                "wrong_action",
                "state"
            )
            .contains("roll")
    );
    server.refuse(
        "/party/roll",
        json!({"state": state, "seed": 1}),
        "conflicting_fields",
        "seed",
    );
    server.refuse(
        "/party/auto",
        json!({"state": state, "seats": [2]}),
        "invalid_value",
        "seats[0]",
    );
    server.refuse(
        "/party/view",
        json!({"state": &state.as_str().unwrap()[..20]}),
        "invalid_state",
        "state",
    );
    server.expect(
        "/party/auto",
        json!({"state": state, "seats": [1]}),
        json!({"events": [], "state": state}),
    );
    server.expect(
        "/party/view",
        json!({"state": state}),
        json!({"game": new["game"]}),
    );

    let rolled = server.ask("/party/roll", json!({"state": state, "dice": [1, 2]}));
    server.refuse(
        "/party/move",
        json!({"state": rolled["state"], "to": 4}),
        "invalid_destination",
        "to",
    );
    server.expect(
        "/party/move",
        json!({"state": rolled["state"], "to": 36}),
        json!({"play": "0-36"}),
    );
    let over = server.ask("/party/auto", json!({"state": state, "policy": "Random"}));
    server.refuse(
        "/party/roll",
        json!({"state": over["state"]}),
        "game_over",
        "state",
    );
}

#[test]
fn an_answer_stays_hidden_until_the_game_is_scored() {
    let server = Server::start();
    let mut reply = new_game(&server);
    while reply["game"]["pending"]["type"] != "minigame" {
        let rolled = server.ask("/party/roll", json!({"state": reply["state"]}));
        reply = server.ask(
            "/party/move",
            json!({"state": rolled["state"], "to": rolled["options"][0]["to"]}),
        );
    }
    let answer = |state: &Value, value| {
        server.ask("/party/minigame", json!({"state": state, "value": value}))
    };
    let [one, two] = [1, 2].map(|value| answer(&reply["state"], value));
    if one["game"]["pending"]["taken"] == json!([]) {
        assert_eq!(
            [&one["game"], &one["events"]],
            [&two["game"], &two["events"]]
        );
    }
    assert_eq!(
        answer(&one["state"], 2)["events"][1]["answers"],
        json!([1, 2])
    );
    server.refuse(
        "/party/minigame",
        json!({"state": reply["state"], "value": 99_999}),
        "invalid_answer",
        "value",
    );
}

#[test]
fn a_game_plays_with_its_own_phrases() {
    let server = Server::start();
    let setup =
        |phrases| json!({"players": ["Ana", "Bo"], "rounds": 30, "seed": 3, "phrases": phrases});
    server.refuse("/party/new", setup(json!([])), "invalid_value", "phrases");
    server.refuse(
        "/party/new",
        setup(json!(["a", "zzz"])),
        "invalid_value",
        "phrases[1]",
    );
    let game = server.ask("/party/new", setup(json!(["El pingüino llegó"])));
    let played = server.ask(
        "/party/auto",
        json!({"state": game["state"], "seats": [0, 1]}),
    );
    let mut events = played["events"].as_array().unwrap().iter();
    let scored = events
        .find(|event| event["secret"]["type"] == "vowels")
        .unwrap();
    assert_eq!(
        scored["secret"],
        json!({"type": "vowels", "phrase": "El pingüino llegó", "vowels": 7})
    );
    let answers = scored["answers"].as_array().unwrap();
    let is_close = |answer: &serde_json::Value| answer.as_u64().unwrap().abs_diff(7) <= 2;
    assert!(answers.iter().all(is_close), "{answers:?}");
}
