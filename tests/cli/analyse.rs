//! `tablero analyse` and `tablero bench`

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::{run, tablero};

#[test]
fn it_prints_the_board_then_each_depth_and_then_the_best_move() {
    let ran = run(&[
        "analyse",
        "--variant",
        "russian",
        "--moves",
        "1. c3-d4 f6-e5, 2.d4:f6",
        "--time-ms",
        "200",
    ]);
    let text = ran.text();
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    assert_eq!(lines[2], "   b   b   w   b        b6    d6    f6    h6");
    assert!(
        lines[9].starts_with("Russian draughts, Black to move: B:W"),
        "{text}"
    );
    assert!(
        lines[12].starts_with("    1 ") && lines[13].starts_with("    2 "),
        "{text}"
    );
    assert!(
        ["best move: e7xg5", "best move: g7xe5"].contains(lines.last().unwrap()),
        "{text}"
    );
}

#[test]
fn json_has_an_object_for_each_depth_and_a_proof_needs_no_time_limit() {
    let reports = |arguments: &[&str]| -> Vec<Value> {
        let text = run(&[&["analyse", "--json"], arguments].concat()).text();
        text.lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let timed = reports(&["--lines", "3", "--threads", "2", "--time-ms", "200"]);
    let (result, depths) = timed.split_last().unwrap();
    for (depth, report) in (1..).zip(depths) {
        assert_eq!(
            (&report["depth"], &report["done"]),
            (&json!(depth), &json!(false))
        );
    }
    assert_eq!(
        (&result["done"], &result["move"]),
        (&json!(true), &result["lines"][0]["move"])
    );
    assert_eq!(result["lines"].as_array().unwrap().len(), 3);

    let proved = reports(&["--fen", "W:W22,27,31:B14,15"]).pop().unwrap();
    assert_eq!(
        (&proved["outcome"], &proved["plies"]),
        (&json!("win"), &json!(21))
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_search_with_its_best_move() {
    let mut process = tablero(&["analyse"]).spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    lines.find(|line| line.starts_with("    3 ")).unwrap();
    let kill = format!("kill -INT {}", process.id());
    std::process::Command::new("sh")
        .args(["-c", &kill])
        .status()
        .unwrap();
    assert!(lines.last().unwrap().starts_with("best move: "));
    assert!(process.wait().unwrap().success());
}

#[test]
fn a_position_that_cannot_be_searched_is_status_1() {
    for (flag, value, cause) in [
        ("--fen", "B:W99:B1", "--fen: "),
        ("--moves", "11-15 11-16", "ply 2 of --moves: "),
        ("--fen", "B:W21:B", "Black has no move"),
    ] {
        let ran = run(&["analyse", "--time-ms", "10", flag, value]);
        assert!(
            ran.status == 1 && ran.stderr.contains(cause),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn the_count_of_bench_repeats() {
    let counts = [(); 2].map(|()| {
        let text = run(&["bench"]).text();
        let words: Vec<&str> = text.lines().last().unwrap().split(' ').collect();
        assert_eq!((words[1], words[3]), ("nodes", "nps"));
        words[0].parse::<u64>().unwrap()
    });
    assert!(counts[0] > 100_000 && counts[0] == counts[1], "{counts:?}");
}
