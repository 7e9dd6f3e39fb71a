use serde_json::json;

use crate::harness::Server;

#[test]
fn a_route_stops_at_a_crash() {
    let server = Server::start();
    let trace = json!([
        {"to": [0, 1], "result": "eat", "fruit": null},
        {"to": [0, 2], "result": "none", "fruit": null},
        {"to": [0, 3], "result": "crash", "fruit": null},
    ]);
    let expected = json!({
        "result": "crash", "status": "crashed", "moved": 2, "eaten": 1, "board": ["·o@", "·o·"], "seed": null,
        "train": [[0, 2], [0, 1], [1, 1]], "play": "4-2", "play2d": "( 1,1 ) -> ( 0,2 )", "trace": trace,
    });
    for mov in ["URRD", " urrd ", "up, right right,d"] {
        server.expect(
            "/train",
            json!({"board": ".*.\r\no@.\r\n", "mov": mov, "trace": true}),
            expected.clone(),
        );
    }
    server.refuse(
        "/train",
        json!({"board": ["@."], "mov": "north"}),
        "invalid_move",
        "mov",
    );
    server.refuse(
        "/train",
        json!({"board": ["@."], "mov": "R".repeat(10_001)}),
        "limit_exceeded",
        "mov",
    );
}

#[test]
fn an_unknown_order_allows_one_step_and_no_route() {
    let server = Server::start();
    let board = json!(["·@o", "·oo"]);
    let reply = server.expect(
        "/train",
        json!({"board": board, "mov": "L"}),
        json!({"result": "none", "board": null}),
    );
    assert_eq!(reply["warning"]["code"], "train_required");
    server.refuse(
        "/train",
        json!({"board": board, "mov": "LD"}),
        "train_required",
        "train",
    );
    server.refuse(
        "/train/best",
        json!({"board": board}),
        "train_required",
        "train",
    );
    server.refuse(
        "/train",
        json!({"board": board, "mov": "L", "train": [[0, 1]]}),
        "invalid_train",
        "train",
    );
}

#[test]
fn the_autopilot_wins_and_its_steps_replay_as_one_route() {
    let server = Server::start();
    let start = server.ask("/train/new", json!({"rows": 3, "cols": 4, "seed": 9}));
    let (mut game, mut whole_route) = (start.clone(), String::new());
    while game["status"] == "playing" {
        let plan = server.expect(
            "/train/best",
            json!({"board": game["board"], "train": game["train"]}),
            json!({"safe": true}),
        );
        whole_route += plan["mov"].as_str().unwrap();
        game = server.ask(
            "/train",
            json!({"board": game["board"], "train": game["train"], "seed": game["seed"], "mov": plan["mov"]}),
        );
    }
    let replay =
        json!({"board": start["board"], "seed": start["seed"], "mov": whole_route + "UUU"});
    server.expect(
        "/train",
        replay,
        json!({"status": "won", "eaten": 11, "train": game["train"]}),
    );
}

#[test]
fn the_autopilot_says_when_it_is_trapped() {
    let expected = json!({"mov": "", "safe": false, "code": "trapped"});
    Server::start().expect("/train/best", json!({"board": ["@o*"]}), expected);
}

#[test]
fn the_autopilot_says_when_it_could_only_circle() {
    let expected = json!({"mov": "", "safe": false, "code": "stuck"});
    Server::start().expect("/train/best", json!({"board": ["o@·", "···"]}), expected);
}

#[test]
fn walls_and_wrapping_hold_on_every_route() {
    let server = Server::start();
    let divided = json!({"rows": 1, "cols": 4, "walls": [[0, 1]]});
    server.refuse("/train/new", divided, "invalid_board", "walls");
    let outside = json!({"rows": 1, "cols": 4, "walls": [[1, 1]]});
    server.refuse("/train/new", outside, "invalid_board", "walls");
    let joined = json!({"rows": 1, "cols": 4, "walls": [[0, 1]], "wrap": true});
    server.expect("/train/new", joined, json!({"status": "playing"}));

    server.expect(
        "/train/best",
        json!({"board": ["*#o@"], "wrap": true}),
        json!({"mov": "R", "safe": true, "play": "3-0"}),
    );
    server.expect(
        "/train",
        json!({"board": ["*#o@"], "mov": "R", "wrap": true}),
        json!({"board": ["@#oo"], "train": [[0, 0], [0, 3], [0, 2]], "status": "won"}),
    );
    server.expect(
        "/train",
        json!({"board": ["*#o@"], "mov": "R"}),
        json!({"result": "crash"}),
    );
}
