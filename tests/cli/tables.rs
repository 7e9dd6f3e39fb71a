//! `tablero tables`, and the commands that use its files.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Ran, feed, run, tablero};

/// Only a table proves a draw.
const ITALIAN_DRAW: &str = r#"{"variant": "italian", "fen": "W:WK4:BK29", "time_ms": 1}"#;

fn run_in(folder: &Path, arguments: &[&str]) -> Ran {
    feed(tablero(arguments).env("TABLERO_TABLES", folder), b"")
}

fn build(folder: &Path) -> Ran {
    run_in(
        folder,
        &["tables", "build", "--variant", "italian", "--pieces", "3"],
    )
}

fn outcome(folder: &Path) -> Value {
    run_in(folder, &["call", "/checkers/best", ITALIAN_DRAW]).json()["outcome"].take()
}

#[test]
fn tables_are_built_listed_verified_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_eq!(
        (
            outcome(folder),
            run_in(folder, &["tables", "verify"]).status
        ),
        (Value::Null, 1)
    );

    let built = build(folder);
    assert!(
        built.status == 0 && built.stderr.contains(" of memory and "),
        "{}",
        built.stderr
    );
    assert!(build(folder).text().contains("already"));
    assert!(
        run_in(folder, &["tables", "list"])
            .text()
            .contains("\nitalian             3        0     16 ")
    );
    let verified = run_in(folder, &["tables", "verify", "--all"]);
    assert_eq!(
        (verified.status, verified.text().as_str()),
        (0, "italian: the tables of up to 3 pieces are sound\n")
    );
    assert_eq!(outcome(folder), "draw");
}

#[test]
fn a_bad_file_is_named_left_unused_and_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    build(folder);
    let path = folder.join("italian/0m2k-0m1k.table");
    let sound = fs::read(&path).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() - 9] ^= 1;
    let another = fs::read(folder.join("italian/0m1k-0m2k.table")).unwrap();
    for (extension, bytes) in [
        ("table", &flipped[..]),
        ("table", &sound[..sound.len() - 1]),
        ("table", &another),
        ("part", &sound[..9]),
    ] {
        fs::remove_file(&path).unwrap();
        fs::write(path.with_extension(extension), bytes).unwrap();
        let name = format!("0m2k-0m1k.{extension}: ");
        let verified = run_in(folder, &["tables", "verify"]);
        assert!(
            verified.status == 1 && verified.stderr.contains(&name),
            "{}",
            verified.stderr
        );
        let called = run_in(folder, &["call", "/checkers/variants"]);
        let italian = &called.json()["variants"][7];
        assert_eq!(
            (&italian["id"], &italian["exact_pieces"]),
            (&json!("italian"), &json!(2))
        );
        assert!(called.stderr.contains(&name), "{}", called.stderr);
        assert!(build(folder).stderr.contains(&name));
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn a_variant_or_a_size_that_cannot_be_built_is_refused_with_the_reason() {
    for (variant, pieces, reason) in [
        ("antidraughts", "3", "because"),
        ("frisian", "3", "moves of a king"),
        ("international", "6", "from 2 to 5"),
    ] {
        let ran = run(&[
            "tables",
            "build",
            "--tables",
            "unused",
            "--variant",
            variant,
            "--pieces",
            pieces,
        ]);
        assert!(
            ran.status == 1 && ran.stderr.contains(reason),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn files_of_format_1_are_still_read() {
    let folder = Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/tables_v1"
    ));
    let verified = run_in(folder, &["tables", "verify", "--all"]);
    assert_eq!(
        verified.text(),
        "italian: the tables of up to 3 pieces are sound\n"
    );
    assert_eq!(outcome(folder), "draw");
}
