//! Several lines, proved outcomes, reviews and diagrams.

use serde_json::json;

use crate::harness::Server;

#[test]
fn lines_give_each_moves_own_outcome() {
    let server = Server::start();
    let reply = server.expect(
        "/checkers/best",
        json!({"fen": "B:WK32:BK23", "lines": 10}),
        json!({"outcome": "draw", "plies": null}),
    );
    let lines = reply["lines"].as_array().unwrap();
    assert_eq!((lines.len(), &lines[0]["move"]), (4, &reply["move"]));
    assert_eq!(
        lines[3],
        json!({"move": "23-27", "score": -29998, "outcome": "loss", "plies": 2, "line": ["23-27", "32x23"]})
    );
    let open = server.expect(
        "/checkers/best",
        json!({"level": 5}),
        json!({"outcome": null, "plies": null}),
    );
    assert!(open.get("lines").is_none());
}

#[test]
fn a_review_names_the_losing_move_and_annotates_it() {
    let server = Server::start();
    let request =
        json!({"variant": "international", "moves": ["32-28", "18-23", "37-32", "23-29"]});
    let review = server.expect("/checkers/review", request, json!({"losing_ply": 2}));
    assert_eq!(
        [
            &review["plies"][2]["verdict"],
            &review["players"]["w"]["blunders"]
        ],
        [&json!("blunder"), &json!(1)]
    );
    assert!(review["plies"][2]["white_score"].as_i64().unwrap() < -100);
    let game = server.ask("/checkers/pdn/import", json!({"pdn": review["pdn"]}))["games"][0].take();
    assert_eq!(
        [
            &game["notes"][0]["marks"][0],
            &game["variations"][0]["moves"]
        ],
        [&json!("??"), &review["plies"][2]["line"]]
    );
}

#[test]
fn a_diagram_shows_what_its_query_says() {
    let server = Server::start();
    let svg = |query: &str| server.get(&format!("/checkers/diagram.svg?{query}")).text();
    let kings = svg("variant=russian&fen=W:WKa1:Bb2,h8&moves=a1xc3&labels=false");
    assert!(kings.contains("<title>Russian draughts, Black to move: B:WKc3:Bh8</title>"));
    assert_eq!(
        ["<polygon", "<path", r#"<circle cx="754" cy="54""#]
            .map(|part| kings.matches(part).count()),
        [1, 2, 3]
    );
    assert!(svg("fen=W:W29:B&flip").contains(r#"<circle cx="754" cy="54""#));

    let png = server.get("/checkers/diagram.png?size=300&utm_source=chat");
    assert_eq!(
        [&png.headers["content-type"], &png.headers["cache-control"]],
        ["image/png", "public, max-age=2592000"]
    );
    let picture = tiny_skia::Pixmap::decode_png(&png.body).unwrap();
    let brightness = |row: u32| picture.pixel(56, 20 + 37 * row).unwrap().red();
    assert!(picture.width() == 300 && brightness(0) < 60 && brightness(6) > 250);
    for (query, code, field) in [
        ("size=63", "invalid_value", "size"),
        ("flip=maybe", "invalid_value", "flip"),
        ("moves=11-15,11-16", "illegal_move", "moves[1]"),
    ] {
        server
            .get(&format!("/checkers/diagram.png?{query}"))
            .assert_failure(400, code, Some(field));
    }
}

#[test]
fn a_timed_search_is_granted_the_threads_that_are_free() {
    let server = Server::with(&["--search-threads", "3"]);
    let granted = |body| server.ask("/checkers/best", body)["threads"].clone();
    assert_eq!(granted(json!({"time_ms": 20})), 1);
    assert_eq!(granted(json!({"time_ms": 20, "threads": 2})), 2);
    assert_eq!(granted(json!({"time_ms": 20, "threads": 64})), 3);
    assert_eq!(granted(json!({"level": 5, "threads": 2})), 1);
    server.refuse(
        "/checkers/best",
        json!({"time_ms": 20, "threads": 0}),
        "invalid_value",
        "threads",
    );

    // A forced win ends this search long before its time.
    let _other = server.begin_search(10_000);
    assert_eq!(
        granted(json!({"fen": "B:W18:B14", "time_ms": 10_000, "threads": 3})),
        2
    );
}

#[test]
fn the_server_uses_the_tables_in_its_folder() {
    let server = Server::with(&[
        "--tables",
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/tables_v1"),
    ]);
    let listing = server.get("/checkers/variants").json();
    let pieces = |id| {
        let mut variants = listing["variants"].as_array().unwrap().iter();
        variants.find(|variant| variant["id"] == id).unwrap()["exact_pieces"].clone()
    };
    assert_eq!(["italian", "english", "spanish"].map(pieces), [3, 4, 0]);

    let best = |level| {
        server.ask(
            "/checkers/best",
            json!({"variant": "italian", "fen": "W:WK4:BK29", "level": level}),
        )
    };
    assert_eq!(
        (&best(9)["outcome"], &best(8)["outcome"]),
        (&json!("draw"), &json!(null))
    );
}

#[test]
fn a_diagram_has_an_arrow_that_ends_on_each_last_square() {
    let server = Server::start();
    let svg = |query: &str| server.get(&format!("/checkers/diagram.svg?{query}")).text();
    let tips = |query: &str| {
        let svg = svg(query);
        let heads = svg
            .lines()
            .filter_map(|line| line.strip_prefix("<polygon points=\""));
        heads
            .map(|points| points.split(' ').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(tips("arrows=11-15,22x15x8"), ["454.0,354.0", "654.0,154.0"]);
    assert_eq!(tips("arrows=11-15&flip"), ["354.0,454.0"]);
    assert!(tips("").is_empty());
    for (arrows, code) in [
        ("11-11", "invalid_value"),
        ("11", "invalid_value"),
        ("11-33", "invalid_value"),
        (&"11-15,".repeat(65), "limit_exceeded"),
    ] {
        server
            .get(&format!("/checkers/diagram.png?arrows={arrows}"))
            .assert_failure(400, code, Some("arrows"));
    }
}

#[test]
fn a_review_takes_a_whole_game_and_keeps_it() {
    let server = Server::start();
    let import =
        |text: &str| server.ask("/checkers/pdn/import", json!({"pdn": text}))["games"][0].take();
    let text = "[White \"Ana\"][Result \"0-2\"][GameType \"20\"] 1. 32-28 {Usual} 18-23 (1... 19-23) 2. 37-32 23-29";
    let review = server.expect(
        "/checkers/review",
        json!({"game": import(text)}),
        json!({"losing_ply": 2}),
    );
    let again = import(review["pdn"].as_str().unwrap());
    assert_eq!(
        (&again["tags"]["White"], &again["winner"]),
        (&json!("Ana"), &json!("b"))
    );
    assert_eq!(again["notes"][0]["comment"], "Usual");
    assert_eq!(again["notes"][1]["marks"], json!(["??"]));
    assert_eq!(again["variations"][0]["moves"], json!(["19-23"]));
    server.expect(
        "/checkers/review",
        json!({"game": again}),
        json!({"pdn": review["pdn"]}),
    );

    let mut drawn = import(&text.replace("0-2", "1-1"));
    drawn["notes"][0]["ply"] = json!(9);
    let review = server.expect(
        "/checkers/review",
        json!({"game": drawn, "time_ms": 50}),
        json!({"losing_ply": null}),
    );
    assert_eq!(review["warnings"][0]["code"], "annotation_left_out");
    server.refuse(
        "/checkers/review",
        json!({"game": {}, "moves": []}),
        "conflicting_fields",
        "moves",
    );
    server.refuse(
        "/checkers/review",
        json!({"game": {"moves": ["9-12"]}}),
        "illegal_move",
        "game.moves[0]",
    );
}

#[test]
fn puzzles_come_from_a_game_or_from_a_seed() {
    let server = Server::start();
    let game = json!({"variant": "international", "moves": ["32-28", "18-23", "37-32", "23-29"]});
    for request in [game.clone(), json!({"game": game})] {
        let found = &server.ask("/checkers/puzzles", request)["puzzles"];
        assert_eq!(found.as_array().unwrap().len(), 1);
        let shown = ["ply", "player", "found"].map(|key| &found[0][key]);
        assert_eq!(
            (json!(shown), &found[0]["solution"][0]),
            (json!([3, "b", true]), &json!("23-29"))
        );
    }

    let made = server.ask(
        "/checkers/puzzle",
        json!({"variant": "russian", "difficulty": 1}),
    );
    let (puzzle, seed) = (&made["puzzle"], &made["seed"]);
    let again = json!({"variant": "russian", "difficulty": 1, "seed": seed});
    server.expect("/checkers/puzzle", again, json!({"puzzle": puzzle}));
    server.ask(
        "/checkers/play",
        json!({"variant": "russian", "fen": puzzle["fen"], "moves": puzzle["solution"]}),
    );
    for path in ["/checkers/puzzle", "/checkers/puzzles"] {
        server.refuse(
            path,
            json!({"variant": "antidraughts"}),
            "invalid_value",
            "variant",
        );
    }
    server.refuse(
        "/checkers/puzzle",
        json!({"difficulty": 6}),
        "invalid_value",
        "difficulty",
    );
}
