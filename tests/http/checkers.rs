use serde_json::json;

use crate::harness::Server;

fn board(pieces: &[(usize, char)]) -> String {
    (0..64)
        .map(|index| {
            pieces
                .iter()
                .find(|piece| piece.0 == index)
                .map_or('0', |piece| piece.1)
        })
        .collect()
}

#[test]
fn move_answers_with_exactly_three_keys() {
    let server = Server::start();
    let squares = board(&[(19, 'b'), (28, 'w'), (56, 'w')]);
    let rows: Vec<&str> = (0..8).map(|row| &squares[row * 8..][..8]).collect();
    for body in [
        json!({"board": squares, "player": "w"}),
        json!({"Board": rows, "Player": " White ", "other": 1}),
        json!({"board": rows.join("\r\n"), "player": "W"}),
    ] {
        assert_eq!(
            server.ask("/move", body),
            json!({"play": "28-10", "play2d": "( 3,4 ) -> ( 1,2 )", "error": ""})
        );
    }
    let stuck = json!({"board": board(&[(1, 'w'), (19, 'b')]), "player": "w"});
    assert_eq!(
        server.ask("/move", stuck),
        json!({"play": "", "play2d": "", "error": "White has no move"})
    );
}

#[test]
fn move_says_what_is_wrong_with_a_board() {
    let server = Server::start();
    for (squares, code, cause) in [
        ("0".repeat(63), "invalid_board", "63 squares"),
        (board(&[]), "invalid_board", "no pieces"),
        (board(&[(1, 'x')]), "invalid_board", "'x' at [0, 1]"),
        (board(&[(0, 'w')]), "invalid_board", "light square"),
        (
            board(&[(1, 'W'), (3, 'b')]),
            "kings_not_allowed",
            "/checkers/play",
        ),
        (board(&[(1, 'b')]), "game_over", "Black has won"),
    ] {
        let message = server.refuse(
            "/move",
            json!({"board": squares, "player": "w"}),
            code,
            "board",
        );
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn play_describes_the_position_and_its_moves() {
    let server = Server::start();
    let jump = json!({
        "move": "11x18x27", "path": [11, 18, 27], "captures": [15, 23], "path2d": [[2, 5], [4, 3], [6, 5]],
        "captures2d": [[3, 4], [5, 4]], "crowns": false, "play": "21-53", "play2d": "( 2,5 ) -> ( 6,5 )",
    });
    server.expect(
        "/checkers/play",
        json!({"fen": "B:W15,23:B11"}),
        json!({"legal": [jump], "last": null, "play": ""}),
    );
    let won = json!({"status": "won", "winner": "b", "reason": "no_moves", "last": jump, "play": "21-53", "legal": []});
    let reply = server.expect(
        "/checkers/play",
        json!({"fen": "B:W15,23:B11", "moves": ["11-27"], "trace": true}),
        won,
    );
    assert_eq!(
        [&reply["trace"][0]["fen"], &reply["trace"][0]["board"]],
        [&reply["fen"], &reply["board"]]
    );
    assert_eq!(
        server.ask("/checkers/play", json!({"fen": "B:W2:B5"}))["warning"]["code"],
        "uncrowned_man"
    );
}

#[test]
fn play_gives_each_cause_its_own_code() {
    let server = Server::start();
    let moves = json!({"moves": ["11-15", "22-18", "9-13"]});
    assert!(
        server
            .refuse("/checkers/play", moves, "capture_required", "moves[2]")
            .ends_with("15x22")
    );
    server.refuse(
        "/checkers/play",
        json!({"fen": "B:W7,8,15,16:B3", "moves": ["3x19"]}),
        "ambiguous_move",
        "moves[0]",
    );
    server.refuse(
        "/checkers/play",
        json!({"moves": vec!["1-5"; 2001]}),
        "limit_exceeded",
        "moves",
    );
    server.refuse(
        "/checkers/play",
        json!({"fen": "B:W40"}),
        "invalid_fen",
        "fen",
    );
    server.refuse(
        "/checkers/play",
        json!({"fen": "B:W:B", "player": "w"}),
        "conflicting_fields",
        "player",
    );
}

#[test]
fn best_repeats_for_the_seed_that_it_returns() {
    let server = Server::start();
    let first = server.ask("/checkers/best", json!({"level": 4}));
    assert_eq!(
        server.ask("/checkers/best", json!({"level": 4, "seed": first["seed"]})),
        first
    );
    assert_eq!(
        server.ask("/checkers/play", json!({"moves": [first["move"]]})),
        first["position"]
    );
    server.expect(
        "/checkers/best",
        json!({"fen": "B:W5:B"}),
        json!({"move": "", "code": "game_over"}),
    );
    server.refuse(
        "/checkers/best",
        json!({"level": 1, "time_ms": 5}),
        "conflicting_fields",
        "time_ms",
    );
}

#[test]
fn an_import_can_be_exported_and_imported_again() {
    let server = Server::start();
    let file = b"[Black \"Pe\xf1a\"]\r\n1. 11-15 22-18 2. 15-22 1-0\r\n[Black \"Bo\"]\r\n1. 9-13\r\n9-14 *";
    let imported = server.post("/checkers/pdn/import", file).json();
    let [good, bad] = [&imported["games"][0], &imported["games"][1]];
    assert_eq!(
        [
            &good["tags"]["Black"],
            &good["moves"][2],
            &good["result"],
            &good["error"]
        ],
        ["Peña", "15x22", "1-0", ""]
    );
    assert_eq!(
        (&bad["moves"], &bad["code"]),
        (&json!(["9-13"]), &json!("illegal_move"))
    );
    assert!(
        bad["error"]
            .as_str()
            .unwrap()
            .starts_with("line 5: \"9-14\"")
    );

    let exported = server.ask("/checkers/pdn/export", imported.clone());
    let again = server
        .post("/checkers/pdn/import", exported["pdn"].as_str().unwrap())
        .json();
    for key in ["fen", "moves", "result", "final_fen"] {
        assert_eq!(again["games"][0][key], good[key]);
    }
    let illegal = json!({"games": [{}, {"moves": ["11-18"]}]});
    server.refuse(
        "/checkers/pdn/export",
        illegal,
        "illegal_move",
        "games[1].moves[0]",
    );
}

#[test]
fn an_import_needs_some_games_and_not_too_many() {
    let server = Server::start();
    assert_eq!(
        server
            .post("/checkers/pdn/import", "11-15 * ".repeat(25_000))
            .status,
        200
    );
    server
        .post("/checkers/pdn/import", "11-15 * ".repeat(25_001))
        .assert_failure(400, "limit_exceeded", None);
    server
        .post("/checkers/pdn/import", "games.pdn")
        .assert_failure(400, "invalid_pdn", None);
}
