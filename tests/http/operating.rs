//! Settings, logs, metrics and headers.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{PROGRAM, Server, read_until_closed};

fn run(arguments: &[&str]) -> (bool, String) {
    let output = Command::new(PROGRAM)
        .env_clear()
        .args(arguments)
        .output()
        .unwrap();
    (
        output.status.success(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn the_command_line_explains_itself() {
    assert_eq!(
        run(&["--version"]),
        (true, format!("tablero {}\n", env!("CARGO_PKG_VERSION")))
    );
    assert!(run(&["--help"]).1.contains("TABLERO_LISTEN"));
    let server = Server::start();
    let in_use = format!(
        "tablero: {} is already in use; choose another port with --listen\n",
        server.address
    );
    assert_eq!(run(&["--listen", &server.address]), (false, in_use));
}

#[test]
fn the_health_command_follows_the_server() {
    let server = Server::start();
    let address = server.address.clone();
    assert!(run(&["health", "--listen", &address]).0);
    drop(server);
    assert!(!run(&["health", "--listen", &address]).0);
}

#[test]
fn settings_come_from_the_environment_too() {
    let settings = [
        ("TABLERO_LISTEN", "127.0.0.1:0"),
        ("TABLERO_NO_METRICS", "1"),
        ("TABLERO_MAX_TIME_MS", "50"),
    ];
    let server = Server::spawn(Command::new(PROGRAM).env_clear().envs(settings));
    server
        .get("/metrics")
        .assert_failure(404, "not_found", None);
    server.refuse(
        "/checkers/best",
        json!({"time_ms": 51}),
        "limit_exceeded",
        "time_ms",
    );
}

#[test]
fn only_the_allowed_origins_are_named() {
    let server = Server::with(&["--allowed-origins", "https://a.example, https://b.example/"]);
    let preflight = |origin| {
        server
            .send(
                "OPTIONS",
                "/move",
                &[
                    ("Origin", origin),
                    ("Access-Control-Request-Method", "POST"),
                ],
                "",
            )
            .headers
    };
    assert_eq!(
        preflight("https://b.example")["access-control-allow-origin"],
        "https://b.example"
    );
    assert_eq!(
        preflight("https://b.example")["access-control-allow-headers"],
        "*,authorization"
    );
    assert_eq!(
        preflight("https://c.example").get("access-control-allow-origin"),
        None
    );
}

#[test]
fn a_request_is_logged_under_its_id() {
    let server = Server::with(&["--log-format", "json"]);
    let response = server.send("GET", "/health", &[("X-Request-Id", "from-a-proxy")], "");
    assert_eq!(response.headers["x-request-id"], "from-a-proxy");
    let line: Value = serde_json::from_str(&server.log_line("from-a-proxy")).unwrap();
    assert_eq!(
        (&line["path"], &line["status"], &line["level"]),
        (&json!("/health"), &json!(200), &json!("INFO"))
    );
    assert_ne!(
        server
            .send("GET", "/health", &[("X-Request-Id", "a status=1")], "")
            .headers["x-request-id"],
        "a status=1"
    );
}

#[test]
fn a_path_cannot_pass_for_a_field_of_the_log() {
    let server = Server::start();
    server.get("/status=200");
    assert!(
        server
            .log_line("request")
            .contains(" path=\"/status=200\" status=404 ")
    );
}

#[test]
fn metrics_have_no_label_that_a_client_chose() {
    let server = Server::start();
    server.get("/secret");
    server.ask("/checkers/play", json!({}));
    let metrics = server.get("/metrics").text();
    assert!(
        metrics.contains("tablero_requests_total{route=\"other\",status=\"404\"} 1"),
        "{metrics}"
    );
    assert!(metrics.contains("tablero_request_duration_seconds_count{route=\"/checkers/play\"} 1"));
    assert!(!metrics.contains("secret"));
    let plain = server.send("GET", "/metrics", &[("Accept", "text/plain")], "");
    assert_eq!(plain.headers["content-type"], "text/plain; charset=utf-8");
}

#[test]
fn only_large_replies_are_compressed() {
    let server = Server::start();
    let accepting = |path| server.send("GET", path, &[("Accept-Encoding", "gzip")], "");
    assert_eq!(accepting("/health").headers.get("content-encoding"), None);
    let (plain, zipped) = (server.get("/openapi.json"), accepting("/openapi.json"));
    assert_eq!(zipped.headers["content-encoding"], "gzip");
    assert!(zipped.body.starts_with(&[0x1f, 0x8b]) && zipped.body.len() < plain.body.len() / 2);
}

#[cfg(unix)]
#[test]
fn rust_log_is_read_unless_the_level_is_set() {
    let start = |settings: &[(&str, &str)]| {
        let mut command = Command::new(PROGRAM);
        Server::spawn(
            command
                .env_clear()
                .env("TABLERO_LISTEN", "127.0.0.1:0")
                .envs(settings.iter().copied()),
        )
    };
    let mut quiet = start(&[("RUST_LOG", "warn,tablero::server::listener=info")]);
    quiet.get("/health");
    assert!(!quiet.stop_and_read_log().contains("path=/health"));

    let mut loud = start(&[("RUST_LOG", "off"), ("TABLERO_LOG_LEVEL", "info")]);
    loud.get("/health");
    assert!(loud.stop_and_read_log().contains("path=/health"));
}

#[test]
fn refusing_every_coding_still_gets_the_reply() {
    let server = Server::start();
    for (accepted, coding) in [
        ("identity;q=0", None),
        ("*;q=0", None),
        ("br, gzip;q=0, identity; q=0.0", None),
        ("identity;q=0, GZIP;q=0.5", Some("gzip")),
    ] {
        let get = |path| server.send("GET", path, &[("Accept-Encoding", accepted)], "");
        let large = get("/openapi.json");
        assert_eq!(
            [large.status, get("/health").status, get("/nowhere").status],
            [200, 200, 404],
            "{accepted}"
        );
        assert_eq!(
            large
                .headers
                .get("content-encoding")
                .map(|used| used.to_str().unwrap()),
            coding
        );
    }
}

#[test]
fn head_has_the_headers_of_get() {
    let server = Server::start();
    for path in [
        "/health",
        "/openapi.json",
        "/",
        "/docs/swagger-ui-bundle.js",
        "/nowhere",
    ] {
        for accepted in ["identity", "gzip"] {
            let [head, get] = ["HEAD", "GET"]
                .map(|method| server.send(method, path, &[("Accept-Encoding", accepted)], ""));
            assert!(
                head.body.is_empty() && !get.body.is_empty() && head.status == get.status,
                "{path}"
            );
            for name in [
                "vary",
                "content-length",
                "content-type",
                "content-encoding",
                "etag",
            ] {
                assert_eq!(
                    head.headers.get(name),
                    get.headers.get(name),
                    "{name} of {path} in {accepted}"
                );
            }
        }
    }
}

#[test]
fn events_within_a_request_carry_its_id() {
    let server = Server::with(&["--log-level", "debug"]);
    server.send("GET", "/health", &[("X-Request-Id", "traced")], "");
    assert!(
        server
            .log_line("started processing")
            .ends_with(" id=traced")
    );
}

#[test]
fn an_empty_variable_is_not_set() {
    let help = run(&["--help"]).1;
    let names: Vec<&str> = help
        .split("[env: ")
        .skip(1)
        .filter_map(|rest| rest.split('=').next())
        .collect();
    assert!(
        names.contains(&"PORT") && names.contains(&"TABLERO_LOG_LEVEL"),
        "{names:?}"
    );
    let blanks = names.into_iter().chain(["RUST_LOG"]).map(|name| (name, ""));
    let server = Server::spawn(
        Command::new(PROGRAM)
            .env_clear()
            .envs(blanks)
            .args(["--listen", "127.0.0.1:0"]),
    );
    assert_eq!(
        server.get("/metrics").headers["access-control-allow-origin"],
        "*"
    );
    server.log_line("path=/metrics");
}

#[test]
fn a_mistyped_path_puts_no_id_in_the_log() {
    let server = Server::start();
    for (path, logged) in [
        ("/match/mEfDnA8AwWeh5mvj7O9IEQ/events", "/match/{id}/events"),
        ("/mEfDnA8AwWeh5mvj7O9IEQ", "/{id}"),
        ("/matchesmEfDnA8AwWeh5mvj7O9IE.json", "/{id}.json"),
        ("/checkers/bets", "/checkers/bets"),
    ] {
        server.get(path);
        let line = server.log_line("status=404");
        assert!(line.contains(&format!(" path={logged} ")), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_proxy_that_is_not_trusted_is_reported_once() {
    for (trusted, warnings) in [("10.0.0.0/8", 1), ("127.0.0.1", 0)] {
        let mut server = Server::with(&["--trusted-proxies", trusted]);
        for _ in 0..3 {
            server.send("GET", "/health", &[("X-Forwarded-For", "192.0.2.1")], "");
        }
        let log = server.stop_and_read_log();
        assert_eq!(log.matches("--trusted-proxies").count(), warnings, "{log}");
    }
}

#[cfg(unix)]
#[test]
fn a_search_may_be_allowed_an_hour_and_answers_when_the_server_stops() {
    let mut server = Server::with(&[
        "--max-time-ms",
        "3600000",
        "--client-timeout-ms",
        "500",
        "--search-threads",
        "1",
    ]);
    server.refuse(
        "/checkers/best",
        json!({"time_ms": 3_600_001}),
        "invalid_value",
        "time_ms",
    );
    let long = server.begin_search(3_600_000);
    // It neither holds up a search within the default limit, nor counts as an idle client.
    server.ask(
        "/checkers/best",
        json!({"fen": "B:W18:B14", "time_ms": 10_000}),
    );
    server.ask("/checkers/best", json!({"time_ms": 700}));
    server.stop_and_read_log();
    let reply = read_until_closed(long);
    assert!(
        reply.starts_with("HTTP/1.1 200") && reply.contains("\"depth\""),
        "{reply}"
    );
}
