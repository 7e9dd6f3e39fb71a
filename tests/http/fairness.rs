//! One client must not hurt another.

use std::io::Read;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Server, post_text, read_until_closed};

fn search(server: &Server, client: &str, time_ms: u32, seed: usize) -> TcpStream {
    let headers = format!("X-Forwarded-For: {client}\r\nX-Request-Id: {client}-{seed}\r\n");
    server.connect(&post_text(
        "/checkers/best",
        &headers,
        &json!({"time_ms": time_ms, "seed": seed}).to_string(),
    ))
}

#[test]
fn short_work_does_not_wait_for_long_work() {
    let server = Server::with(&["--search-threads", "1"]);
    let _long = [1, 2].map(|seed| search(&server, "10.0.0.1", 10_000, seed));
    server.await_metric("tablero_searches_waiting 1");
    server.ask("/checkers/best", json!({"level": 3}));
    server.ask("/checkers/best", json!({"level": 9}));
    server.ask("/train/best", json!({"board": ["o@··", "···*"]}));
    server.ask("/robozzle/solve", json!({"level_id": 1}));
    assert_eq!(
        server.post("/checkers/pdn/import", "1. 11-15 *").status,
        200
    );
    server.refuse(
        "/checkers/best",
        json!({"time_ms": 10_000, "fen": "?"}),
        "invalid_fen",
        "fen",
    );
    assert!(
        server
            .get("/metrics")
            .text()
            .contains("tablero_searches_waiting 1")
    );
}

#[test]
fn a_full_queue_refuses_its_hog_and_serves_others_in_turn() {
    let server = Server::with(&["--search-threads", "1", "--trusted-proxies", "127.0.0.1"]);
    let running = server.begin_search(10_000);
    let _burst: Vec<_> = (0..64)
        .map(|seed| search(&server, "10.0.0.1", 2001, seed))
        .collect();
    server.await_metric("tablero_searches_waiting 64");

    let surplus = server.send(
        "POST",
        "/checkers/best",
        &[("X-Forwarded-For", "10.0.0.1")],
        r#"{"time_ms": 3000}"#,
    );
    surplus.assert_failure(503, "overloaded", None);
    assert_eq!(surplus.headers["retry-after"], "1");
    server.log_line("status=503");

    let other = search(&server, "10.0.0.2", 2001, 99);
    assert!(server.log_line("status=503").contains("id=10.0.0.1-"));
    drop(running);
    assert!(
        server
            .log_line("path=/checkers/best status=200")
            .contains("id=10.0.0.1-")
    );
    assert!(
        server
            .log_line("path=/checkers/best status=200")
            .contains("id=10.0.0.2-")
    );
    assert!(read_until_closed(other).starts_with("HTTP/1.1 200"));
}

#[test]
fn identical_searches_share_their_work_even_if_the_first_client_leaves() {
    let server = Server::with(&["--search-threads", "1"]);
    let blocker = server.begin_search(10_000);
    let first = search(&server, "10.0.0.1", 2001, 1);
    server.await_metric("tablero_searches_waiting 1");
    let class: Vec<_> = (0..30)
        .map(|_| search(&server, "10.0.0.1", 2001, 1))
        .collect();
    drop(blocker);
    server.await_metric("tablero_searches_waiting 0");
    drop(first);
    let bodies = class.into_iter().map(|stream| {
        read_until_closed(stream)
            .split_once("\r\n\r\n")
            .unwrap()
            .1
            .to_owned()
    });
    let bodies: Vec<String> = bodies.collect();
    assert!(
        bodies[0].contains("\"nodes\"") && bodies.iter().all(|body| *body == bodies[0]),
        "{bodies:?}"
    );
}

#[test]
fn an_abandoned_request_is_logged_and_counted_and_its_search_stops() {
    let server = Server::with(&["--search-threads", "1"]);
    for (count, stray_bytes) in [(1, ""), (2, "\r\n")] {
        let request = post_text("/checkers/best", "", r#"{"time_ms": 10000}"#);
        let natural_end = Instant::now() + Duration::from_secs(10);
        let stream = server.connect(&format!("{request}{stray_bytes}"));
        server.await_metric("tablero_searches_running 1");
        drop(stream);
        assert!(
            server
                .log_line("path=/checkers/best")
                .contains("status=499")
        );
        server.await_metric(&format!(
            r#"tablero_requests_total{{route="/checkers/best",status="499"}} {count}"#
        ));
        server.await_metric("tablero_searches_running 0");
        assert!(Instant::now() < natural_end, "the search ran to its end");
    }
}

#[test]
fn an_unfinished_upload_blocks_nobody() {
    let server = Server::start();
    let chunked =
        "POST /checkers/pdn/import HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nea60\r\n";
    let declared = format!(
        "POST /checkers/pdn/export HTTP/1.1\r\nContent-Length: {}\r\n\r\n",
        32 << 20
    );
    let _barely_begun = [
        format!("{chunked}{}\r\n", " ".repeat(0xea60)),
        format!("{declared}{{"),
    ]
    .map(|text| server.connect(&text));
    let nearly_whole = server.connect(&format!("{declared}{}", " ".repeat((32 << 20) - 1)));
    for bytes in [300_000, 3_000_000] {
        let file = format!("1. 11-15 *{}", " ".repeat(bytes));
        assert_eq!(server.post("/checkers/pdn/import", file).status, 200);
    }
    drop(nearly_whole);
}

#[test]
fn idle_connections_are_closed_for_a_waiting_one() {
    let server = Server::with(&["--max-connections", "2", "--client-timeout-ms", "3600000"]);
    let _idle = ["", "GET /health HTTP/1.1\r\n\r\n"].map(|text| server.connect(text));
    server.ask("/checkers/play", json!({}));
}

#[test]
fn a_slow_but_steady_reader_gets_all_of_a_large_reply() {
    let server = Server::with(&["--client-timeout-ms", "1500"]);
    let file = format!("[Event \"{}\"] *", "a".repeat(8 << 20));
    let mut stream = server.connect(&post_text("/checkers/pdn/import", "", &file));
    // At this pace, a send buffer of the kernel's choosing would take twice the timeout to report room.
    for _ in 0..80 {
        stream.read_exact(&mut [0; 20_000]).unwrap();
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(read_until_closed(stream).ends_with(r#"],"error":""}"#));
}
