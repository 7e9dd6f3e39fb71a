//! The variants and annotated PDN, as a client sees them.

use serde_json::{Value, json};

use crate::harness::Server;

#[test]
fn each_listed_variant_can_be_drawn_played_and_saved() {
    let server = Server::start();
    let listing = server.get("/checkers/variants").json();
    let variants = listing["variants"].as_array().unwrap();
    assert_eq!(variants.len(), 16);
    for variant in variants {
        let id = &variant["id"];
        let best = server.expect(
            "/checkers/best",
            json!({"variant": id, "level": 3}),
            json!({"variant": id}),
        );
        let moves = json!([best["move"]]);
        let played = server.ask(
            "/checkers/play",
            json!({"variant": id, "fen": variant["fen"], "moves": moves}),
        );
        assert_eq!(played, best["position"]);

        let to = played["last"]["path"][1].as_u64().unwrap() as usize;
        let square = &variant["squares"][to - 1];
        assert_eq!(
            played["last"]["path2d"][1],
            json!([square["row"], square["col"]])
        );
        let [row, col, size] = [&square["row"], &square["col"], &variant["size"]]
            .map(|number| number.as_u64().unwrap());
        assert_ne!(
            played["board"].as_str().unwrap().as_bytes()[(row * size + col) as usize],
            b'0'
        );

        let file = server.ask(
            "/checkers/pdn/export",
            json!({"games": [{"variant": id, "moves": moves}]}),
        );
        let read = server.ask("/checkers/pdn/import", json!({"pdn": file["pdn"]}));
        assert_eq!(
            [&read["games"][0]["variant"], &read["games"][0]["moves"]],
            [id, &moves]
        );
    }
}

#[test]
fn a_variant_is_read_by_any_of_its_names() {
    let server = Server::start();
    for name in [
        json!(" International "),
        json!("10x10"),
        json!(20),
        json!("20"),
    ] {
        server.expect(
            "/checkers/play",
            json!({"variant": name}),
            json!({"variant": "international"}),
        );
    }
    let message = server.refuse(
        "/checkers/play",
        json!({"variant": "go"}),
        "invalid_value",
        "variant",
    );
    assert!(message.contains("breakthrough"), "{message}");
}

#[test]
fn a_refusal_lists_the_legal_moves_and_a_draw_names_its_rule() {
    let server = Server::start();
    let lesser = json!({"variant": "brazilian", "fen": "W:Wa3,h2:Bb4,d6,g3", "moves": ["h2xf4"]});
    let refusal = server.post("/checkers/play", lesser.to_string());
    refusal.assert_failure(400, "greater_capture_required", Some("moves[0]"));
    assert_eq!(refusal.json()["legal"], json!(["a3xc5xe7"]));
    server.expect(
        "/checkers/play",
        json!({"variant": "turkish", "fen": "W:Wa2:Bh7"}),
        json!({"reason": "ending_limit"}),
    );
}

#[test]
fn a_lattice_that_is_too_hard_is_refused_by_name() {
    let fen = "W:WK1,K7,K46:B2,4,9,10,12,15,17,18,19,21,23,26,28,29,32,34,37,40,41,48";
    let reply = Server::start().post(
        "/checkers/play",
        json!({"variant": "frisian", "fen": fen}).to_string(),
    );
    reply.assert_failure(400, "limit_exceeded", Some("fen"));
}

#[test]
fn import_takes_a_file_a_string_or_an_object_and_reads_the_query() {
    let server = Server::start();
    let game = |query: &str, body: &[u8]| -> Value {
        server
            .post(&format!("/checkers/pdn/import{query}"), body)
            .json()["games"][0]
            .take()
    };
    let text = "{\"Tsar\" gambit} [White \"Ана\"] 1. 22-18 2-0";
    let plain = game("?cache=1&variant=Russian%20draughts", text.as_bytes());
    assert_eq!(
        [&plain["moves"][0], &plain["winner"], &plain["warnings"]],
        [&json!("c3-d4"), &json!("w"), &json!([])]
    );
    assert_eq!(
        game("?variant=25", json!(text).to_string().as_bytes()),
        plain
    );
    assert_eq!(
        game(
            "",
            json!({"pdn": text, "variant": "russian"})
                .to_string()
                .as_bytes()
        ),
        plain
    );

    let legacy = b"[White \"\xc0\xed\xe0\"]";
    assert_eq!(game("?encoding=latin1", legacy)["tags"]["White"], "Àíà");
    assert_eq!(game("", legacy)["warnings"][0]["code"], "encoding_assumed");
    for (query, field) in [("?encoding=morse", "encoding"), ("?variant=go", "variant")] {
        server
            .post(&format!("/checkers/pdn/import{query}"), text)
            .assert_failure(400, "invalid_value", Some(field));
    }
    server
        .post("/checkers/pdn/import", r#"{"pdn": "1. 11-15""#)
        .assert_failure(400, "invalid_json", None);
}

#[test]
fn export_writes_annotations_and_warns_of_those_that_do_not_fit() {
    let game = json!({
        "moves": ["11-15"],
        "variations": [{"parent": 0, "ply": 0, "moves": ["9-13"]}, {"parent": 0, "ply": 5, "moves": ["9-13"]}],
        "notes": [{"line": 1, "ply": 1, "comment": "Weak", "marks": ["?"]}],
        "comments": ["lost"],
    });
    let reply = Server::start().ask("/checkers/pdn/export", json!({"games": [game]}));
    assert!(
        reply["pdn"]
            .as_str()
            .unwrap()
            .ends_with("\n1. 11-15 (1. 9-13? {Weak}) *\n"),
        "{reply}"
    );
    let warnings = reply["warnings"].as_array().unwrap();
    assert!(
        warnings.len() == 2
            && warnings[0]["message"]
                .as_str()
                .unwrap()
                .starts_with("games[0]: variations[1]"),
        "{reply}"
    );
}

#[test]
fn a_refused_move_names_its_rule_and_its_square() {
    let server = Server::start();
    let rule = |variant, fen, text| {
        let request = json!({"variant": variant, "fen": fen, "moves": [text]});
        server.post("/checkers/play", request.to_string()).json()["rule"].take()
    };
    for (variant, fen, text, name, square) in [
        ("english", "B:W32:B15", "15-11", "backwards", None),
        ("english", "B:W32:B15", "14-18", "no_piece", Some(14)),
        ("english", "B:W32:B15", "32-28", "wrong_side", Some(32)),
        ("russian", "W:Wc3,d4:Bh8", "c3-d4", "occupied", Some(18)),
        ("english", "B:W15:B1,11", "1-5", "capture_required", None),
        (
            "international",
            "W:W31,35:B27,18,30",
            "35x24",
            "most_pieces",
            None,
        ),
        ("czech", "W:WKa1,e3:Bc3,f4", "e3xg5", "by_king", None),
    ] {
        assert_eq!(
            rule(variant, fen, text),
            json!({"name": name, "square": square})
        );
    }
    assert!(rule("english", "B:W32:B15", "castle").is_null());
    assert!(rule("english", "B:W32:B", "15-18").is_null());
}
