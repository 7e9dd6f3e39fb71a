//! The subcommands that need no server, as a shell runs them.

#![cfg(feature = "server")]

mod analyse;
mod annotate;
mod hub;
mod puzzles;
mod tables;

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

struct Ran {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Ran {
    fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_slice(&self.stdout).expect(&self.stderr)
    }
}

fn tablero(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tablero"));
    command.env_clear().args(arguments);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn feed(command: &mut Command, stdin: &[u8]) -> Ran {
    let mut process = command.spawn().unwrap();
    process.stdin.take().unwrap().write_all(stdin).unwrap();
    let output = process.wait_with_output().unwrap();
    Ran {
        status: output.status.code().unwrap(),
        stdout: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(arguments: &[&str]) -> Ran {
    feed(&mut tablero(arguments), b"")
}

#[test]
fn call_answers_the_examples_in_the_readme() {
    let readme = include_str!("../../README.md");
    let mut checked = Vec::new();
    for (line, next) in readme.lines().zip(readme.lines().skip(1)) {
        let Some(request) = line.strip_prefix("curl localhost:7100") else {
            continue;
        };
        let (route, body) = request.split_once(" -d ").unwrap();
        let ran = run(&["call", route, body.trim_matches('\'')]);
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{route}");
        assert!(ran.stdout.ends_with(b"}\n"));
        let shown: Value = serde_json::from_str(&next["# ".len()..].replace(", …", "")).unwrap();
        for (key, value) in shown.as_object().unwrap() {
            assert_eq!(&ran.json()[key], value, "{key} of {route}");
        }
        checked.push(route);
    }
    assert_eq!(checked, ["/move", "/train", "/robozzle/run", "/party/roll"]);
}

#[test]
fn a_body_comes_from_a_file_or_from_standard_input() {
    let body = br#"{"dice": [1, 2]}"#;
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(body).unwrap();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&gzip.finish().unwrap()).unwrap();
    for ran in [
        run(&["call", "party/roll", &format!("@{}", file.path().display())]),
        feed(&mut tablero(&["call", "/party/roll", "-"]), body),
        feed(&mut tablero(&["call", "/party/roll", "@-"]), body),
    ] {
        assert_eq!(ran.json()["play"], "0-3");
    }
}

#[test]
fn call_runs_jobs_and_reads_queries() {
    let best = run(&["call", "/checkers/best", r#"{"time_ms": 20}"#]).json();
    assert_eq!(best["position"]["player"], "w");
    let imported = run(&["call", "/checkers/pdn/import?variant=pool", "1. 11-15 *"]).json();
    assert_eq!(imported["games"][0]["variant"], "pool");
    let picture = run(&["call", "/checkers/diagram.png?size=64"]).stdout;
    assert!(picture.starts_with(b"\x89PNG") && picture.ends_with(b"IEND\xae\x42\x60\x82"));
}

#[test]
fn bad_input_is_status_1_and_a_refusal_is_also_printed_as_json() {
    let refused = run(&["call", "/checkers/play", r#"{"moves": ["11-18"]}"#]);
    let reply = refused.json();
    assert_eq!(
        (refused.status, &reply["code"]),
        (1, &"illegal_move".into())
    );
    assert_eq!(
        refused.stderr,
        format!("tablero: {}\n", reply["error"].as_str().unwrap())
    );

    let missing = run(&["call", "/move", "@no-such-file.json"]);
    assert_eq!((missing.status, missing.stdout.len()), (1, 0));
    assert!(
        missing
            .stderr
            .starts_with("tablero: cannot read no-such-file.json: ")
    );
}

#[test]
fn a_wrong_call_is_status_2_and_says_what_to_do() {
    for (arguments, advice) in [
        (["call"].as_slice(), "<ROUTE>"),
        (&["call", "/moves"], "\n  /move\n"),
        (&["call", "/matches", "{}"], "need a server"),
        (&["call", "/checkers/diagram.svg", "{}"], "in its query"),
        (&["cal"], "'call'"),
    ] {
        let ran = run(arguments);
        assert_eq!((ran.status, ran.stdout.len()), (2, 0), "{arguments:?}");
        assert!(ran.stderr.contains(advice), "{}", ran.stderr);
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    // The document is larger than a pipe holds, so the program is still writing when the pipe closes.
    let mut process = tablero(&["openapi"]).spawn().unwrap();
    process
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 8])
        .unwrap();
    let output = process.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_limits_of_the_server_on_time_and_files_do_not_apply() {
    let an_hour = r#"{"fen": "W:WK18:BK29", "time_ms": 3600000}"#;
    assert_eq!(
        run(&["call", "/checkers/best", an_hour]).json()["outcome"],
        "win"
    );

    let file = "1. 11-15 *\n\n".repeat(25_001) + &" ".repeat(16 << 20);
    let imported = feed(
        &mut tablero(&["call", "/checkers/pdn/import", "-"]),
        file.as_bytes(),
    );
    let exported = feed(
        &mut tablero(&["call", "/checkers/pdn/export", "-"]),
        &imported.stdout,
    );
    let pdn = exported.json()["pdn"].take();
    assert_eq!(pdn.as_str().unwrap().matches("11-15").count(), 25_001);
}

fn help(arguments: &[&str]) -> String {
    String::from_utf8(run(&[arguments, &["--help"]].concat()).stdout).unwrap()
}

#[test]
fn help_is_grouped_and_has_an_example_for_every_subcommand() {
    let main = help(&[]);
    for heading in [
        "Network:",
        "Limits:",
        "Logs and metrics:",
        "Hosted matches:",
    ] {
        assert!(main.lines().any(|line| line == heading), "{heading}");
    }
    let listed = main.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<&str> = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(
        names.contains(&"call") && names.contains(&"backup"),
        "{names:?}"
    );
    for name in names {
        let text = help(&[name]);
        let (_, examples) = text.split_once("\nExample").expect(name);
        assert!(examples.contains(&format!("tablero {name}")), "{text}");
    }
    assert!(help(&["health"]).contains("--port") && !help(&["call"]).contains("--port"));
}

#[test]
fn a_bad_variable_of_the_server_stops_only_the_commands_that_use_it() {
    let status = |arguments| feed(tablero(arguments).env("PORT", "http"), b"").status;
    assert_eq!(
        [
            status(&["call", "/health"]),
            status(&["health"]),
            status(&[])
        ],
        [0, 2, 2]
    );
    assert_eq!(
        run(&["openapi", "--listen", "80", "--database", "sqlite:x"]).status,
        0
    );
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_subcommands_and_flags() {
    let script = String::from_utf8(run(&["completions", "bash"]).stdout).unwrap();
    for (typed, completed) in [("ca", "call"), ("--log-f", "--log-format")] {
        let complete = format!(
            "COMP_WORDS=(tablero {typed}); COMP_CWORD=1; _tablero tablero {typed} tablero; echo ${{COMPREPLY[@]}}"
        );
        let output = Command::new("bash")
            .args(["-c", &format!("{script}\n{complete}")])
            .output()
            .unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), completed);
    }
}
