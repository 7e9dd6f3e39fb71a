//! Webhooks, to a receiver that misbehaves. `tools/clients/app_server.py` checks their signatures with another library.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;

use serde_json::{Value, json};

use super::{Database, SERVICE_KEY, TestMatch, execute, read_feed};
use crate::harness::{HANG_TIMEOUT, Server};

/// One request, which has not been answered yet.
struct Delivery {
    head: String,
    event: Value,
    stream: TcpStream,
}

impl Delivery {
    fn answer(mut self, status: &str) -> Value {
        write!(
            self.stream,
            "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
        )
        .unwrap();
        self.event
    }
}

struct Receiver {
    url: String,
    deliveries: mpsc::Receiver<Delivery>,
}

impl Receiver {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let (sender, deliveries) = mpsc::channel();
        std::thread::spawn(move || {
            listener
                .incoming()
                .filter_map(|stream| read_delivery(stream.ok()?))
                .try_for_each(|delivery| sender.send(delivery))
        });
        Self { url, deliveries }
    }

    fn serve(&self, database: &Database) -> Server {
        database.serve(&[
            "--service-key",
            SERVICE_KEY,
            "--webhook-url",
            &self.url,
            "--webhook-secret",
            &"A".repeat(32),
        ])
    }

    fn next(&self) -> Delivery {
        self.deliveries.recv_timeout(HANG_TIMEOUT).unwrap()
    }
}

fn read_delivery(stream: TcpStream) -> Option<Delivery> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        reader
            .read_line(&mut head)
            .ok()
            .filter(|&length| length > 0)?;
    }
    let length = head
        .lines()
        .find_map(|line| line.strip_prefix("content-length: "))?;
    let mut body = vec![0; length.parse().ok()?];
    reader.read_exact(&mut body).ok()?;
    Some(Delivery {
        head,
        event: serde_json::from_slice(&body).ok()?,
        stream: reader.into_inner(),
    })
}

#[test]
fn a_failed_delivery_is_sent_again_and_a_redirect_is_not_followed() {
    let (database, receiver) = (Database::new(), Receiver::new());
    let server = receiver.serve(&database);
    TestMatch::checkers(&server);
    let first = receiver.next().answer("307 Moved\r\nLocation: /elsewhere");
    let second = receiver.next();
    assert!(
        second.head.starts_with("POST /hook ") && second.head.contains("webhook-signature: v1,"),
        "{}",
        second.head
    );
    assert!(
        second
            .head
            .contains(&format!("webhook-id: {}", first["id"].as_str().unwrap()))
    );
    assert_eq!(
        [first.clone(), second.answer("204 No Content")],
        [first, read_feed(&server, "").0.remove(0)]
    );
    server.await_metric("tablero_webhooks_delivered_total 1");
    server.await_metric("tablero_webhook_failures_total 1");
    while database.dump().matches("match.started").count() > 1 {}
}

#[test]
fn a_receiver_that_hangs_or_never_ends_its_reply_holds_up_no_move_and_no_other_event() {
    let (database, receiver) = (Database::new(), Receiver::new());
    let server = receiver.serve(&database);
    let table = TestMatch::checkers(&server);
    let _hanging = receiver.next();
    table.act(&server, 0, json!({"action": "resign"}));
    let mut endless = receiver.next();
    assert_eq!(endless.event["type"], "match.ended");
    endless
        .stream
        .write_all(b"HTTP/1.1 200 OK\r\n\r\n")
        .unwrap();
    // This ends only because the server closes the connection.
    assert!(std::io::copy(&mut std::io::repeat(b'x'), &mut endless.stream).is_err());
    server.await_metric("tablero_webhooks_delivered_total 1");
}

#[test]
fn another_replica_sends_what_a_killed_one_had_claimed() {
    let (database, receiver) = (Database::new(), Receiver::new());
    let killed = receiver.serve(&database);
    TestMatch::checkers(&killed);
    let unanswered = receiver.next();
    drop(killed);
    // The test does not wait for the lease to end.
    execute(
        &database.url,
        "UPDATE deliveries SET due_at = due_at - 15000",
    );
    let _other = receiver.serve(&database);
    assert_eq!(receiver.next().event, unanswered.event);
}
