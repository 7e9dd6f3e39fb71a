//! How bodies are read, and the one shape of a failure.

use std::io::Write;

use serde_json::json;

use crate::harness::{Server, read_until_closed};

#[test]
fn every_post_route_refuses_what_is_not_a_json_object() {
    let server = Server::start();
    let document = server.get("/openapi.json").json();
    let paths = document["paths"].as_object().unwrap().iter();
    let mut routes = 0;
    for (path, _) in paths.filter(|(path, item)| {
        let needs_token = path.contains("{id}") || path.starts_with("/service");
        item["post"].is_object() && !path.ends_with("/import") && !needs_token
    }) {
        for body in [
            &b"{bad"[..],
            b"[]",
            b"\"text\"",
            b"{} {}",
            b"\xff{}",
            &[b'['; 5000],
        ] {
            let response = server.post(path, body);
            assert!(
                response.status == 400 && response.json()["code"] != "internal",
                "{path}"
            );
        }
        server
            .post(path, "[1]")
            .assert_failure(400, "invalid_json", None);
        server
            .get(path)
            .assert_failure(405, "method_not_allowed", None);
        routes += 1;
    }
    assert!(routes >= 15, "{routes}");
    server
        .get("/nowhere")
        .assert_failure(404, "not_found", None);
}

#[test]
fn a_refusal_gives_the_path_of_the_value() {
    let server = Server::start();
    let level = json!({"board": [[0, 3], [0, 7]], "point": [0, 0, 1], "fn": [1]});
    let message = server.refuse(
        "/robozzle/run",
        json!({"level": level}),
        "invalid_value",
        "level.board[1][1]",
    );
    assert!(message.contains("from -1 to 5"), "{message}");
    server.refuse(
        "/robozzle/run",
        json!({"level": {"board": [[3]]}}),
        "missing_field",
        "level.point",
    );
    server.refuse(
        "/party/new",
        json!({"players": ["a", "b"], "rules": {"price": 1}}),
        "unknown_field",
        "rules.price",
    );
    server.refuse(
        "/party/new",
        json!({"players": ["a", "b"], "rules": [1]}),
        "invalid_value",
        "rules",
    );
    server.refuse(
        "/party/roll",
        json!({"dice": [1, 2, 3]}),
        "invalid_value",
        "dice",
    );
    server.refuse(
        "/party/roll",
        json!({"seed": 1_u64 << 53}),
        "invalid_value",
        "seed",
    );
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
    let utf16: Vec<u8> = format!("\u{feff}{plain}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let spelled = r#"{"from": "2", "seed": 5.0, "dice": null}"#;
    for body in [
        format!("\u{feff}{plain}\r\n").into_bytes(),
        utf16,
        spelled.into(),
    ] {
        assert_eq!(
            server.post("/party/roll", body).json(),
            server.post("/party/roll", plain).json()
        );
    }
    server.ask(
        "/train",
        json!({"board": ["@."], "mov": null, "direction": "R"}),
    );
    assert_eq!(
        server.post("/checkers/play", "").json(),
        server.ask("/checkers/play", json!({}))
    );
}

#[test]
fn a_body_past_its_limit_is_a_413() {
    let server = Server::start();
    let padded = |bytes: usize| format!("{{{}}}", " ".repeat(bytes - 2));
    assert_eq!(server.post("/checkers/play", padded(1 << 20)).status, 200);
    server
        .post("/checkers/play", padded((1 << 20) + 1))
        .assert_failure(413, "body_too_large", None);
    server
        .post("/checkers/pdn/import", padded((16 << 20) + 1))
        .assert_failure(413, "body_too_large", None);

    let chunk = format!("10000\r\n{}\r\n", " ".repeat(0x10000));
    let head = "POST /move HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n";
    assert!(
        read_until_closed(server.connect(&format!("{head}{}0\r\n\r\n", chunk.repeat(17))))
            .starts_with("HTTP/1.1 413")
    );
    let promised = "POST /checkers/pdn/export HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n";
    assert!(read_until_closed(server.connect(promised)).starts_with("HTTP/1.1 413"));
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_gzip_body_is_read_within_the_limits() {
    let server = Server::start();
    let send = |coding, body: &[u8]| {
        server.send(
            "POST",
            "/checkers/play",
            &[("Content-Encoding", coding)],
            body,
        )
    };
    let plain = r#"{"moves": ["11-15"]}"#;
    let expected = send("utf-8", plain.as_bytes()).json();
    assert_eq!(expected["player"], "w");
    assert_eq!(send("gzip", &gzip(plain)).json(), expected);
    assert_eq!(
        server
            .post(
                "/checkers/play",
                [gzip(&plain[..9]), gzip(&plain[9..])].concat()
            )
            .json(),
        expected
    );
    let file = server
        .post(
            "/checkers/pdn/import",
            gzip(&format!("{}11-15 *", " ".repeat(2 << 20))),
        )
        .json();
    assert_eq!(file["games"][0]["moves"], json!(["11-15"]));

    send("gzip", &gzip(&" ".repeat((1 << 20) + 1))).assert_failure(413, "body_too_large", None);
    for damaged in [
        &gzip(plain)[..20],
        &gzip(plain)[..2],
        &[gzip(plain), b"more than a header".to_vec()].concat(),
    ] {
        send("gzip", damaged).assert_failure(400, "incomplete_body", None);
    }
    assert!(
        send("br", b"\x0b\x01\x80")
            .assert_failure(400, "unsupported_encoding", None)
            .contains("br")
    );
}

#[test]
fn a_hundred_headers_is_the_limit() {
    let server = Server::start();
    for (count, status) in [(100, "HTTP/1.1 200"), (101, "HTTP/1.1 431")] {
        let request = format!(
            "GET /health HTTP/1.1\r\nConnection: close\r\n{}\r\n",
            "A: b\r\n".repeat(count - 1)
        );
        assert!(read_until_closed(server.connect(&request)).starts_with(status));
    }
}
