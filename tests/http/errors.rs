//! How bodies are read, and the one shape of a failure.

use serde_json::json;

use crate::harness::{Server, read_until_closed};

#[test]
fn every_post_route_refuses_what_is_not_a_json_object() {
    let server = Server::start();
    let document = server.get("/openapi.json").json();
    let paths = document["paths"].as_object().unwrap().iter();
    for (path, _) in
        paths.filter(|(_, item)| item["post"]["requestBody"]["content"]["application/json"].is_object())
    {
        for body in [&b"{bad"[..], b"[]", b"\"text\"", b"{} {}", b"\xff{}", &[b'['; 5000]] {
            let response = server.post(path, body);
            assert!(response.status == 400 && response.json()["code"] != "internal", "{path}");
        }
        server.post(path, "[1]").assert_failure(400, "invalid_json", None);
        server.get(path).assert_failure(405, "method_not_allowed", None);
    }
    server.get("/nowhere").assert_failure(404, "not_found", None);
}

#[test]
fn a_refusal_gives_the_path_of_the_value() {
    let server = Server::start();
    let level = json!({"board": [[0, 3], [0, 7]], "point": [0, 0, 1], "fn": [1]});
    let message =
        server.refuse("/robozzle/run", json!({"level": level}), "invalid_value", "level.board[1][1]");
    assert!(message.contains("from -1 to 5"), "{message}");
    server.refuse("/robozzle/run", json!({"level": {"board": [[3]]}}), "missing_field", "level.point");
    server.refuse(
        "/party/new",
        json!({"players": ["a", "b"], "rules": {"price": 1}}),
        "unknown_field",
        "rules.price",
    );
    server.refuse("/party/new", json!({"players": ["a", "b"], "rules": [1]}), "invalid_value", "rules");
    server.refuse("/party/roll", json!({"dice": [1, 2, 3]}), "invalid_value", "dice");
    server.refuse("/party/roll", json!({"seed": 1_u64 << 53}), "invalid_value", "seed");
    server.refuse("/party/roll", json!({"seed": 1.5}), "invalid_value", "seed");
    server.refuse(
        "/train",
        json!({"board": ["@."], "mov": "R", "direction": "L"}),
        "conflicting_fields",
        "direction",
    );
    server.refuse(
        "/train",
        json!({"board": ["@."], "mov": "R", "trace": "y".repeat(99_999)}),
        "invalid_value",
        "trace",
    );
}

#[test]
fn ordinary_spellings_give_the_same_reply() {
    let server = Server::start();
    let plain = r#"{"from": 2, "seed": 5}"#;
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spelled = r#"{"from": "2", "seed": 5.0, "dice": null}"#;
    for body in [format!("\u{feff}{plain}\r\n").into_bytes(), utf16, spelled.into()] {
        assert_eq!(server.post("/party/roll", body).json(), server.post("/party/roll", plain).json());
    }
    server.ask("/train", json!({"board": ["@."], "mov": null, "direction": "R"}));
    assert_eq!(server.post("/checkers/play", "").json(), server.ask("/checkers/play", json!({})));
}

#[test]
fn a_body_past_its_limit_is_a_413() {
    let server = Server::start();
    let padded = |bytes: usize| format!("{{{}}}", " ".repeat(bytes - 2));
    assert_eq!(server.post("/checkers/play", padded(1 << 20)).status, 200);
    server.post("/checkers/play", padded((1 << 20) + 1)).assert_failure(413, "body_too_large", None);
    server.post("/checkers/pdn/import", padded((16 << 20) + 1)).assert_failure(413, "body_too_large", None);

    let chunk = format!("10000\r\n{}\r\n", " ".repeat(0x10000));
    let head = "POST /move HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n";
    assert!(
        read_until_closed(server.connect(&format!("{head}{}0\r\n\r\n", chunk.repeat(17))))
            .starts_with("HTTP/1.1 413")
    );
    let promised = "POST /checkers/pdn/export HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n";
    assert!(read_until_closed(server.connect(promised)).starts_with("HTTP/1.1 413"));
}
