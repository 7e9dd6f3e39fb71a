//! `tablero puzzles`

use serde_json::{Value, json};

use super::{Ran, feed, run, tablero};

const SHOT: &str = "[White \"<script>\"][GameType \"20\"] 1. 32-28 18-23 2. 37-32 12-18 *\n";

fn lines(ran: &Ran) -> Vec<Value> {
    ran.text()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_files_puzzle_is_given_once_in_each_format() {
    let from_file = |flags: &[&str]| {
        let file = format!("[Event \"Quiet\"] 1. 11-15 *\n{SHOT}{SHOT}");
        feed(
            &mut tablero(&[&["puzzles", "-"], flags].concat()),
            file.as_bytes(),
        )
    };
    let [puzzle] = &lines(&from_file(&[]))[..] else {
        panic!("not one puzzle")
    };
    assert_eq!(
        json!([puzzle["game"], puzzle["ply"], puzzle["found"]]),
        json!([2, 3, false])
    );
    assert!(lines(&from_file(&["--difficulty", "5"])).is_empty());

    let pdn = from_file(&["--format", "pdn"]).stdout;
    let game =
        feed(&mut tablero(&["call", "/checkers/pdn/import", "-"]), &pdn).json()["games"][0].take();
    assert_eq!(
        (&game["fen"], &game["moves"]),
        (&puzzle["fen"], &puzzle["solution"])
    );

    let html = from_file(&["--format", "html"]).text();
    let (questions, answers) = html.split_once("Answers").unwrap();
    assert!(
        questions.contains("1. Black to move")
            && questions.contains("<svg")
            && !questions.contains("23-29")
    );
    assert!(
        answers.contains("<b>23-29</b>")
            && answers.contains("&lt;script&gt; against Black, move 2")
    );
}

#[test]
fn new_puzzles_are_those_of_the_route_for_each_seed() {
    let made = lines(&run(&[
        "puzzles",
        "--variant",
        "russian",
        "--difficulty",
        "1",
        "--seed",
        "7",
        "--count",
        "2",
    ]));
    let request = r#"{"variant": "russian", "difficulty": 1, "seed": 8}"#;
    let mut second = run(&["call", "/checkers/puzzle", request]).json()["puzzle"].take();
    second["seed"] = json!(8);
    assert_eq!((made.len(), &made[1]), (2, &second));

    assert_eq!(run(&["puzzles", "--variant", "antidraughts"]).status, 1);
    assert_eq!(run(&["puzzles", "games.pdn", "--seed", "1"]).status, 2);
    let bad = feed(
        &mut tablero(&["puzzles", "-"]),
        format!("1. 11-18 *\n{SHOT}").as_bytes(),
    );
    assert!(bad.status == 1 && lines(&bad).len() == 1 && bad.stderr.contains("game 1 was skipped"));
}
