//! What the commonest requests cost, from JSON to JSON and with no HTTP, and the rules beneath them.

use std::time::Duration;

use divan::{Bencher, black_box};
use tablero::ops::{Context, Input, operations};
use tablero::{checkers, party};

const REQUESTS: [(&str, &str); 5] = [
    (
        "/move",
        r#"{"board": "0b0b000000000000000000000000b00000000w00000000000000000000000000", "player": "w"}"#,
    ),
    (
        "/checkers/play",
        r#"{"moves": ["11-15", "22-18", "15x22", "25x18"]}"#,
    ),
    (
        "/train",
        r#"{"board": ["·····", "·*···", "·@oo·", "···o·", "·····"], "mov": "U"}"#,
    ),
    (
        "/robozzle/run",
        r#"{"level_id": 0, "program_text": "_FrRrR_1"}"#,
    ),
    ("/party/roll", r#"{"from": 0}"#),
];

/// A host with no clock and no chance.
struct Host;

impl Context for Host {
    fn random(&self) -> u64 {
        1
    }

    fn max_search_time(&self) -> Duration {
        Duration::ZERO
    }
}

#[divan::bench(args = REQUESTS.map(|(path, _)| path))]
fn request(bencher: Bencher, path: &str) {
    let (_, body) = REQUESTS
        .iter()
        .find(|request| request.0 == path)
        .expect("a listed path");
    let operation = operations()
        .iter()
        .find(|operation| operation.path == path)
        .expect("a route");
    bencher.bench(|| {
        operation
            .prepare(Input::body(black_box(*body)), &Host)
            .expect("a good request")
    });
}

#[divan::bench]
fn checkers_legal_moves() -> usize {
    black_box(checkers::Position::OPENING).legal_moves().len()
}

#[divan::bench]
fn checkers_read_fen() -> checkers::Position {
    black_box("B:W18,24,27,28,K10,K15:B12,16,20,K22,K25,K29")
        .parse()
        .expect("a good FEN")
}

#[divan::bench]
fn party_game_of_four_smart_bots() -> Vec<party::Event> {
    let setup = party::Setup::new(["Ana", "Bo", "Cy", "Di"], black_box(1));
    party::Game::new(setup)
        .expect("a good setup")
        .play_bots(&[0, 1, 2, 3], party::Policy::Smart)
}

fn main() {
    divan::main();
}
