//! Hosted matches, on SQLite. With `TABLERO_TEST_POSTGRES` set to the address of a server, less its
//! database, the same tests run on that, each in a database of its own.

mod clocks;
mod damage;
mod events;
mod faults;
mod following;
mod lifecycle;
mod limits;
mod operator;
mod playing;
mod service;
mod stored;
mod webhooks;

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, SqliteConnection};

use crate::harness::{HANG_TIMEOUT, Response, Server};

const SERVICE_KEY: &str = "the-service-key-of-the-tests";

pub struct Database {
    url: String,
    folder: tempfile::TempDir,
}

impl Database {
    fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            url: format!("sqlite:{}", folder.path().join("matches.db").display()),
            folder,
        }
    }

    fn new() -> Self {
        let Ok(server) = std::env::var("TABLERO_TEST_POSTGRES") else {
            return Self::sqlite();
        };
        let (server, query) = server.split_once('?').unwrap_or((&server, ""));
        let name = format!("tablero_test_{:x}", fastrand::u64(..));
        execute(
            &format!("{server}/postgres?{query}"),
            &format!("CREATE DATABASE {name}"),
        );
        Self {
            url: format!("{server}/{name}?{query}"),
            folder: tempfile::tempdir().unwrap(),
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

    fn serve_with_key(&self) -> Server {
        self.serve(&["--service-key", SERVICE_KEY])
    }

    /// Every text in the tables that could hold a name or a player's id.
    fn dump(&self) -> String {
        let query = "SELECT state FROM matches UNION ALL SELECT setup FROM setups UNION ALL SELECT player FROM players
            UNION ALL SELECT events || coalesce(choice, '') FROM entries
            UNION ALL SELECT body FROM events UNION ALL SELECT body FROM deliveries";
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let texts: Result<Vec<String>, sqlx::Error> = runtime.block_on(async {
            if self.is_postgres() {
                sqlx::query_scalar(query)
                    .fetch_all(&mut PgConnection::connect(&self.url).await?)
                    .await
            } else {
                sqlx::query_scalar(query)
                    .fetch_all(&mut SqliteConnection::connect(&self.url).await?)
                    .await
            }
        });
        texts.unwrap().join("\n")
    }
}

fn with_token(server: &Server, token: &str, method: &str, path: &str, body: Value) -> Response {
    let body = if body.is_null() {
        String::new()
    } else {
        body.to_string()
    };
    server.send(
        method,
        path,
        &[("Authorization", &format!("Bearer {token}"))],
        body,
    )
}

/// The reply to a request of the service that must succeed. `path` follows `/service`.
#[track_caller]
fn service(server: &Server, method: &str, path: &str, body: Value) -> Value {
    let response = with_token(
        server,
        SERVICE_KEY,
        method,
        &format!("/service{path}"),
        body,
    );
    assert_eq!(response.status, 200, "{method} {path}: {}", response.text());
    response.json()
}

/// All the events after `cursor`, and the cursor after those.
fn read_feed(server: &Server, cursor: &str) -> (Vec<Value>, String) {
    let (mut events, mut cursor) = (Vec::new(), cursor.to_owned());
    loop {
        let page = service(
            server,
            "GET",
            &format!("/events?limit=7&cursor={cursor}"),
            Value::Null,
        );
        cursor = page["next"].as_str().unwrap().to_owned();
        match &page["events"].as_array().unwrap()[..] {
            [] => return (events, cursor),
            more => events.extend_from_slice(more),
        }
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

    /// The service makes it, with a seat for each player, whose name is their id in capitals.
    fn of_players(server: &Server, players: &[&str], mut settings: Value) -> Self {
        let seat = |player: &&str| json!({"name": player.to_uppercase(), "player": player});
        settings["seats"] = players.iter().map(seat).collect();
        let made = service(server, "POST", "/matches", settings);
        Self {
            path: format!("/matches/{}", made["match"]["id"].as_str().unwrap()),
            tokens: serde_json::from_value(made["tokens"].clone()).unwrap(),
            invite: Value::Null,
        }
    }

    fn between(server: &Server, players: [&str; 2]) -> Self {
        Self::of_players(server, &players, json!({"game": "checkers"}))
    }

    fn id(&self) -> &str {
        &self.path["/matches/".len()..]
    }

    fn rematch(&self, server: &Server, seat: usize) -> Response {
        with_token(
            server,
            &self.tokens[seat],
            "POST",
            &format!("{}/rematch", self.path),
            Value::Null,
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
