//! Hosted matches, on SQLite. With `TABLERO_TEST_POSTGRES` set to the address of a server, less its
//! database, the same tests run on that, each in a database of its own.

mod clocks;
mod damage;
mod faults;
mod following;
mod limits;
mod playing;
mod stored;

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, SqliteConnection};

use crate::harness::{HANG_TIMEOUT, Response, Server};

pub struct Database {
    url: String,
    folder: tempfile::TempDir,
}

impl Database {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let Ok(server) = std::env::var("TABLERO_TEST_POSTGRES") else {
            return Self {
                url: format!("sqlite:{}", folder.path().join("matches.db").display()),
                folder,
            };
        };
        let (server, query) = server.split_once('?').unwrap_or((&server, ""));
        let name = format!("tablero_test_{:x}", fastrand::u64(..));
        execute(
            &format!("{server}/postgres?{query}"),
            &format!("CREATE DATABASE {name}"),
        );
        Self {
            url: format!("{server}/{name}?{query}"),
            folder,
        }
    }

    fn is_postgres(&self) -> bool {
        self.url.starts_with("postgres")
    }

    /// A replica, with no limit on an address unless `arguments` set one.
    fn serve(&self, arguments: &[&str]) -> Server {
        let mut command = std::process::Command::new(crate::harness::PROGRAM);
        command.env_clear().env("TABLERO_MATCHES_PER_MINUTE", "0");
        Server::spawn(
            command
                .args(["--listen", "127.0.0.1:0", "--database", &self.url])
                .args(arguments),
        )
    }
}

fn execute(url: &str, sql: &str) {
    try_execute(url, sql, || {}).unwrap();
}

/// Runs `sql`, and keeps its connection open during `meanwhile`. A transaction that is left open then ends.
fn try_execute(url: &str, sql: &str, meanwhile: impl FnOnce()) -> Result<(), sqlx::Error> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    let sql = sqlx::raw_sql(AssertSqlSafe(sql));
    runtime.block_on(async {
        if url.starts_with("postgres") {
            let mut connection = PgConnection::connect(url).await?;
            connection.execute(sql).await?;
            meanwhile();
            connection.close().await
        } else {
            let mut connection = SqliteConnection::connect(url).await?;
            connection.execute(sql).await?;
            meanwhile();
            connection.close().await
        }
    })
}

/// A match with every seat taken.
struct TestMatch {
    path: String,
    invite: Value,
    tokens: Vec<String>,
}

impl TestMatch {
    fn new(server: &Server, request: Value) -> Self {
        let made = server.ask("/matches", request.clone());
        let token = |seat: &Value| match seat {
            _ if seat["bot"].is_number() => json!(""),
            _ if seat["name"].is_string() => made["token"].clone(),
            _ => server.ask("/matches/join", json!({"invite": made["invite"]}))["token"].take(),
        };
        Self {
            path: format!("/matches/{}", made["match"]["id"].as_str().unwrap()),
            tokens: request["seats"]
                .as_array()
                .unwrap()
                .iter()
                .map(|seat| token(seat).as_str().unwrap().into())
                .collect(),
            invite: made["invite"].clone(),
        }
    }

    fn checkers(server: &Server) -> Self {
        Self::new(
            server,
            json!({"game": "checkers", "seats": [{"name": "Ana"}, {}]}),
        )
    }

    fn send(&self, server: &Server, seat: usize, body: &Value) -> Response {
        let bearer = format!("Bearer {}", self.tokens[seat]);
        server.send(
            "POST",
            &format!("{}/actions", self.path),
            &[("Authorization", &bearer)],
            body.to_string(),
        )
    }

    #[track_caller]
    fn act(&self, server: &Server, seat: usize, body: Value) -> Value {
        let response = self.send(server, seat, &body);
        assert_eq!(response.status, 200, "{body}: {}", response.text());
        response.json()
    }

    #[track_caller]
    fn play(&self, server: &Server, turn: usize, text: &str) -> Value {
        self.act(server, turn % 2, a_move(turn, text))
    }

    /// The match, with its whole log.
    fn read(&self, server: &Server) -> Value {
        server.get(&format!("{}?after=0", self.path)).json()
    }

    /// Waits for the match to be as `holds` wants it.
    fn until(&self, server: &Server, holds: impl Fn(&Value) -> bool) -> Value {
        let (mut current, began) = (self.read(server)["match"].take(), Instant::now());
        while !holds(&current) {
            assert!(began.elapsed() < HANG_TIMEOUT, "{current}");
            current = server
                .get(&format!(
                    "{}?after={}&wait_ms=5000",
                    self.path, current["version"]
                ))
                .json()["match"]
                .take();
        }
        current
    }

    /// HTTP/1.0 spares the test from reading chunks. Each of `headers` ends with a line break.
    fn follow(&self, server: &Server, query: &str, headers: &str) -> Stream {
        Stream(BufReader::new(server.connect(&format!(
            "GET {}/events{query} HTTP/1.0\r\n{headers}\r\n",
            self.path
        ))))
    }
}

fn a_move(turn: usize, text: &str) -> Value {
    json!({"turn": turn, "action": "move", "move": text})
}

fn versions(reply: &Value) -> Vec<u64> {
    reply["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["version"].as_u64().unwrap())
        .collect()
}

/// Asks until the answer is not a 503.
fn once_available(ask: impl Fn() -> Response) -> Response {
    let began = Instant::now();
    loop {
        let response = ask();
        if response.status != 503 || began.elapsed() > HANG_TIMEOUT {
            return response;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

struct Stream(BufReader<TcpStream>);

impl Stream {
    fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        (self.0.read_line(&mut line).unwrap() > 0).then_some(line)
    }

    /// The next message, or `None` if the stream has ended.
    fn next(&mut self) -> Option<Value> {
        let id = std::iter::from_fn(|| self.line())
            .find_map(|line| Some(line.strip_prefix("id: ")?.trim().to_owned()))?;
        let message: Value =
            serde_json::from_str(self.line()?.strip_prefix("data: ").unwrap()).unwrap();
        assert_eq!(message["match"]["version"].to_string(), id);
        Some(message)
    }
}
