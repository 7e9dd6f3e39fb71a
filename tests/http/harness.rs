//! Starts the server and talks to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tablero");
/// Far more than anything should take. It turns a hang into a failure, and measures nothing.
pub const HANG_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    pub address: String,
    /// Stands in for the user's data folder, so that no test touches the real one.
    pub data_folder: tempfile::TempDir,
    log: std::sync::Mutex<mpsc::Receiver<String>>,
}

pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// Checks the one shape of a failure, and returns its message.
    #[track_caller]
    pub fn assert_failure(&self, status: u16, code: &str, field: Option<&str>) -> String {
        let mut failure = self.json();
        let message = failure["error"].take().as_str().unwrap().to_owned();
        for optional in ["legal", "rule"] {
            failure.as_object_mut().unwrap().remove(optional);
        }
        let expected = serde_json::json!({"play": "", "play2d": "", "error": null, "code": code, "field": field});
        assert_eq!((self.status, failure), (status, expected), "{message}");
        assert!(!message.is_empty() && message.len() < 1000, "{message}");
        assert_eq!(self.headers["access-control-allow-origin"], "*");
        message
    }
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(arguments: &[&str]) -> Self {
        Self::spawn(
            Command::new(PROGRAM)
                .env_clear()
                .args(["--listen", "127.0.0.1:0"])
                .args(arguments),
        )
    }

    pub fn spawn(command: &mut Command) -> Self {
        let data_folder = tempfile::tempdir().unwrap();
        command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, data_folder.path())));
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let (sender, log) = mpsc::channel();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let mut server = Self {
            process,
            address: String::new(),
            data_folder,
            log: log.into(),
        };
        let line = server.log_line("listening");
        server.address = line
            .split("http://")
            .nth(1)
            .unwrap()
            .trim_end_matches(['"', '}'])
            .to_owned();
        server
    }

    /// Waits for the next line of the log that holds `text`.
    pub fn log_line(&self, text: &str) -> String {
        let log = self.log.lock().unwrap();
        std::iter::repeat_with(|| log.recv_timeout(HANG_TIMEOUT).unwrap())
            .find(|line| line.contains(text))
            .unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        signal(&self.process, name);
    }

    #[cfg(unix)]
    pub fn stop_and_read_log(&mut self) -> String {
        self.signal("TERM");
        assert!(self.process.wait().unwrap().success());
        self.log
            .lock()
            .unwrap()
            .iter()
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Response {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None);
        let agent: ureq::Agent = config.timeout_global(Some(HANG_TIMEOUT)).build().into();
        let request = Request::builder()
            .method(method)
            .uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| {
            request.header(name, value)
        });
        let response = match method {
            "POST" => agent.run(request.body(body.as_ref()).unwrap()),
            _ => agent.run(request.body(()).unwrap()),
        };
        let (parts, mut body) = response.unwrap().into_parts();
        let body = body.with_config().limit(u64::MAX).read_to_vec().unwrap();
        Response {
            status: parts.status.as_u16(),
            headers: parts.headers,
            body,
        }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Response {
        self.send("POST", path, &[], body)
    }

    /// The reply to a request that must succeed.
    #[track_caller]
    pub fn ask(&self, path: &str, body: Value) -> Value {
        let response = self.post(path, body.to_string());
        assert_eq!(response.status, 200, "{path} {body}: {}", response.text());
        response.json()
    }

    /// Checks some of the fields of a reply, and returns all of it.
    #[track_caller]
    pub fn expect(&self, path: &str, body: Value, expected: Value) -> Value {
        let reply = self.ask(path, body);
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(reply.get(key), Some(value), "{key} in {reply}");
        }
        reply
    }

    /// The message of a request that must be a 400.
    #[track_caller]
    pub fn refuse(&self, path: &str, body: Value, code: &str, field: &str) -> String {
        self.post(path, body.to_string())
            .assert_failure(400, code, Some(field))
    }

    /// Opens a connection and sends `text` as it is.
    pub fn connect(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(HANG_TIMEOUT)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// Starts a search, and waits until it is running.
    pub fn begin_search(&self, time_ms: u32) -> TcpStream {
        let body = format!("{{\"time_ms\": {time_ms}}}");
        let stream = self.connect(&post_text("/checkers/best", "", &body));
        self.await_metric("tablero_searches_running 1");
        stream
    }

    #[track_caller]
    pub fn await_metric(&self, line: &str) {
        let began = Instant::now();
        while !self
            .get("/metrics")
            .text()
            .lines()
            .any(|shown| shown == line)
        {
            assert!(
                began.elapsed() < HANG_TIMEOUT,
                "the metrics never showed {line}"
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// A request that closes its connection. Each of `headers` ends with a line break.
pub fn post_text(path: &str, headers: &str, body: &str) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nConnection: close\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[cfg(unix)]
pub fn signal(process: &Child, name: &str) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

/// All that the server sends before it closes the connection.
pub fn read_until_closed(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

pub fn project_file(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
