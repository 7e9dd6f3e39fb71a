//! `tablero annotate`

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Command;

use super::{feed, run, tablero};

/// Black throws the game away, so a short review finds one blunder.
fn blunder(black: &str) -> String {
    format!(
        "[Black \"{black}\"]\n[White \"Bo\"]\n[Result \"0-1\"]\n[FEN \"B:WK32:BK23\"]\n1. 23-27 {{Oops}} 32x23 *\n\n"
    )
}

#[test]
fn games_keep_their_order_and_a_bad_one_is_copied_and_reported() {
    let bad = "[Event \"Slip\"]\r\n1. 11-15   22-l8 {as typed}";
    let names: Vec<String> = (0..40).map(|number| format!("P{number}")).collect();
    let sound: String = names.iter().map(|name| blunder(name)).collect();
    let ran = feed(
        &mut tablero(&["annotate", "-", "--jobs", "3"]),
        format!("{sound}{bad}\n{}", blunder("P0")).as_bytes(),
    );
    let text = ran.text();
    let blacks = text
        .lines()
        .filter_map(|line| line.strip_prefix("[Black \"")?.strip_suffix("\"]"));
    assert!(
        blacks.eq(names.iter().map(String::as_str).chain(["P0"])),
        "{text}"
    );
    assert_eq!(text.matches("1. 23-27?? {Oops A blunder.").count(), 41);
    assert!(text.contains(bad));
    assert_eq!(ran.status, 1);
    for message in [
        "game 41 was copied as it is: line 242: \"22-l8\"",
        "Bo         41         0         0\n",
        "P0          2         0         2\n",
        "1 of 42 games could not be read",
    ] {
        assert!(ran.stderr.contains(message), "{}", ran.stderr);
    }
    assert_eq!(
        feed(&mut tablero(&["annotate", "-"]), &ran.stdout).text(),
        text
    );
}

#[test]
fn a_file_in_any_encoding_is_written_to_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] =
        ["in.pdn", "out.pdn"].map(|name| folder.path().join(name).display().to_string());
    let text = blunder("Dvořák");
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let czech = encoding_rs::WINDOWS_1250.encode(&text).0.into_owned();
    for (bytes, flags) in [(utf16, &[][..]), (czech, &["--encoding", "windows-1250"])] {
        std::fs::write(&input, bytes).unwrap();
        let ran = run(&[&["annotate", &input, "--output", &output], flags].concat());
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
        assert!(
            ran.text().contains("Dvořák      1         0         1"),
            "{}",
            ran.text()
        );
        assert!(
            std::fs::read_to_string(&output)
                .unwrap()
                .starts_with("[Black \"Dvořák\"]")
        );
    }

    let before = std::fs::read(&output).unwrap();
    assert_eq!(run(&["annotate", &output, "--output", &output]).status, 2);
    assert_eq!(
        run(&["annotate", "missing.pdn", "--output", &output]).status,
        1
    );
    assert_eq!(std::fs::read(&output).unwrap(), before);
    let empty = feed(&mut tablero(&["annotate", "-"]), b"Dear coach,");
    assert!(empty.status == 1 && empty.stderr.contains("holds no game"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_games_that_are_done() {
    let mut process = tablero(&["annotate", "-", "--jobs", "1", "--time-ms", "3600000"])
        .spawn()
        .unwrap();
    let file = format!("{}[Event \"Endless\"] 1. 11-15 *", blunder("Ana"));
    process
        .stdin
        .take()
        .unwrap()
        .write_all(file.as_bytes())
        .unwrap();
    let (mut stdout, mut text) = (
        BufReader::new(process.stdout.take().unwrap()),
        String::new(),
    );
    stdout.read_line(&mut text).unwrap();
    Command::new("kill")
        .args(["-INT", &process.id().to_string()])
        .status()
        .unwrap();
    stdout.read_to_string(&mut text).unwrap();
    assert!(
        text.ends_with("32x23 *\n") && !text.contains("Endless"),
        "{text}"
    );
    let ended = process.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("Ana"));
}
