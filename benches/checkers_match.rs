//! Plays matches, each opening once with either colour.
//!
//! ```text
//! cargo bench --bench checkers_match -- ladder [GAMES] [TOP_LEVEL]
//! cargo bench --bench checkers_match -- versus PROGRAM [GAMES] [MS]
//! ```
//!
//! `PROGRAM` is another engine. For each move it reads a line `MS IS_FIRST_MOVE FEN` (the flag is 0 or 1)
//! and writes the FEN after its move.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tablero::checkers::{Game, Move, Position, Side, Square, Status, Strength, best_move};
use tablero::{Budget, Rng};

/// An opening is dropped if a short search scores it beyond this.
const BALANCED: i32 = 35;

type Player<'a> = &'a mut dyn FnMut(&Game) -> Move;

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let number = |index: usize, default| {
        arguments
            .get(index)
            .map_or(default, |text| text.parse().unwrap())
    };
    match arguments.first().map(String::as_str) {
        Some("versus") => versus(&arguments[1], number(2, 200), number(3, 20)),
        _ => ladder(number(1, 60), number(2, 10) as u8),
    }
}

fn ladder(games: u64, top_level: u8) {
    let player = |level: u8| {
        let mut seeds = Rng::new(level.into());
        move |game: &Game| match Strength::level(level) {
            Some(strength) => {
                best_move(game, strength, seeds.next_u64(), Budget::unlimited())
                    .unwrap()
                    .best
            }
            None => seeds.pick(&game.position().legal_moves()).unwrap(),
        }
    };
    for level in 1..=top_level {
        let below = if level == 1 {
            "random moves".to_owned()
        } else {
            format!("level {}", level - 1)
        };
        print!("level {level} against {below}: ");
        play_match(games, [&mut player(level), &mut player(level - 1)]);
    }
}

fn versus(program: &str, games: u64, ms: u64) {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut requests = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut theirs = move |game: &Game| {
        let position = game.position();
        let request = format!("{ms} {} {position}\n", u8::from(game.moves().len() < 2));
        requests.write_all(request.as_bytes()).unwrap();
        let reached: Position = replies.next().unwrap().unwrap().parse().unwrap();
        position
            .legal_moves()
            .into_iter()
            .find(|&legal| position.after(legal) == reached)
            .expect("a legal move")
    };
    let mut ours = |game: &Game| {
        let deadline = Instant::now() + Duration::from_millis(ms);
        best_move(
            game,
            Strength::FULL,
            0,
            Budget::until(&|| Instant::now() >= deadline),
        )
        .unwrap()
        .best
    };
    play_match(games, [&mut ours, &mut theirs]);
    drop(theirs);
    child.wait().unwrap();
}

/// Prints the result for the first player.
fn play_match(games: u64, players: [Player<'_>; 2]) {
    let mut rng = Rng::new(11);
    let [mut wins, mut draws, mut losses] = [0_u32; 3];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..games / 2 {
        let opening = eleven_man_opening(&mut rng);
        for first_plays in [Side::Black, Side::White] {
            let mut game = Game::new(opening);
            while game.status() == Status::Playing {
                let (mover, began) = (
                    usize::from(game.position().turn() != first_plays),
                    Instant::now(),
                );
                let played = players[mover](&game);
                times[mover].push(began.elapsed());
                game.play_move(played).unwrap();
            }
            match game.status() {
                Status::Won(winner) if winner == first_plays => wins += 1,
                Status::Won(_) => losses += 1,
                _ => draws += 1,
            }
        }
    }
    let score = 100.0 * f64::from(2 * wins + draws) / f64::from(2 * (wins + draws + losses));
    let [ours, theirs] = times.map(|mut times| {
        times.sort();
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        format!("mean {mean:.1?}, p99 {:.1?}", times[times.len() * 99 / 100])
    });
    println!("{score:.1}% (+{wins} ={draws} -{losses}); time a move: {ours} against {theirs}");
}

/// The 11-man ballot: each side loses a man from its two front rows and makes one random move.
fn eleven_man_opening(rng: &mut Rng) -> Position {
    loop {
        let mut position = Position::OPENING;
        for first in [5, 21] {
            position.set(Square::new(first + rng.below(8) as u32).unwrap(), None);
        }
        for _ in 0..2 {
            position = position.after(rng.pick(&position.legal_moves()).unwrap());
        }
        let budget = Budget::unlimited().at_most(20_000);
        if best_move(&Game::new(position), Strength::FULL, 0, budget)
            .unwrap()
            .score
            .abs()
            <= BALANCED
        {
            return position;
        }
    }
}
