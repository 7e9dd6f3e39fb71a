//! Overload, stalled clients, and stopping.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use crate::harness::{PROGRAM, Server, read_until_closed, signal};

const STALLED_HEADERS: &str = "POST /move HTTP/1.1\r\nContent-Le";
const STALLED_BODY: &str = "POST /move HTTP/1.1\r\nContent-Length: 99\r\n\r\n{";

#[test]
fn stalled_and_idle_connections_are_closed() {
    let server = Server::with(&["--client-timeout-ms", "300"]);
    let [silent, headers, body, idle] = [
        "",
        STALLED_HEADERS,
        STALLED_BODY,
        "GET /health HTTP/1.1\r\n\r\n",
    ]
    .map(|text| server.connect(text));
    assert_eq!(
        [read_until_closed(silent), read_until_closed(headers)],
        ["", ""]
    );
    assert!(read_until_closed(body).contains("incomplete_body"));
    assert!(read_until_closed(idle).starts_with("HTTP/1.1 200"));
}

#[test]
fn a_client_that_never_reads_loses_its_place() {
    let server = Server::with(&["--client-timeout-ms", "300", "--max-connections", "1"]);
    let _deaf = server.connect(&"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\n\r\n".repeat(100));
    assert_eq!(server.get("/party/layout").status, 200);
}

#[test]
fn a_connection_past_the_cap_waits_its_turn_but_a_health_probe_does_not() {
    let server = Server::with(&["--max-connections", "1"]);
    let mut first = server.connect(STALLED_BODY);
    let second = server.connect("GET /second HTTP/1.1\r\nConnection: close\r\n\r\n");
    assert_eq!(server.get("/health").status, 200);
    first.write_all(&[b' '; 98]).unwrap();
    read_until_closed(first);
    read_until_closed(second);
    for path in ["/health", "/move", "/second"] {
        assert!(server.log_line("request").contains(path));
    }
}

#[test]
fn running_out_of_file_descriptors_passes() {
    let script = format!("ulimit -n 32 && exec '{PROGRAM}' --listen 127.0.0.1:0");
    let server = Server::spawn(Command::new("sh").args(["-c", &script]));
    let crowd: Vec<_> = (0..64).map(|_| server.connect("")).collect();
    server.log_line("cannot accept");
    drop(crowd);
    assert_eq!(server.get("/health").status, 200);
}

#[test]
fn ctrl_c_exits_cleanly() {
    let mut server = Server::start();
    server.signal("INT");
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn sigterm_finishes_requests_and_does_not_wait_for_a_stalled_client() {
    let mut server = Server::with(&["--client-timeout-ms", "3600000"]);
    let _stalled = [STALLED_HEADERS, STALLED_BODY].map(|text| server.connect(text));
    let searching = server.begin_search(2000);
    server.signal("TERM");
    assert!(read_until_closed(searching).starts_with("HTTP/1.1 200"));
    server.log_line("did not finish");
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn a_log_that_nobody_reads_holds_up_neither_requests_nor_the_exit() {
    const REQUESTS: usize = 20_000;
    let mut command = Command::new(PROGRAM);
    let mut process = command
        .env_clear()
        .args(["--listen", "127.0.0.1:0"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(process.stdout.take().unwrap()).lines();
    let listening = log.next().unwrap().unwrap();
    let mut client = TcpStream::connect(listening.split("http://").nth(1).unwrap()).unwrap();
    let replies = client.try_clone().unwrap();
    let reader = std::thread::spawn(|| read_until_closed(replies));
    client
        .write_all(
            "GET /health HTTP/1.1\r\n\r\n"
                .repeat(REQUESTS - 1)
                .as_bytes(),
        )
        .unwrap();
    client
        .write_all(b"GET /health HTTP/1.1\r\nConnection: close\r\n\r\n")
        .unwrap();
    assert_eq!(reader.join().unwrap().matches("200 OK").count(), REQUESTS);
    signal(&process, "TERM");
    assert!(process.wait().unwrap().success());
}
