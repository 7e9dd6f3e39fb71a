//! Plays matches, each opening once with either colour.
//!
//! ```text
//! cargo bench --bench checkers_match -- VARIANT ladder [GAMES] [FIRST_LEVEL] [LAST_LEVEL]
//! cargo bench --bench checkers_match -- VARIANT material [GAMES] [NODES]
//! cargo bench --bench checkers_match -- VARIANT versus PROGRAM [GAMES] [MS]
//! cargo bench --bench checkers_match -- VARIANT ending FEN [GAMES]
//! ```
//!
//! `VARIANT` may be `all`. `PROGRAM` is another engine. For each move it reads a line
//! `MS IS_FIRST_MOVE FEN` (the flag is 0 or 1) and writes the FEN after its move.

use std::io::{BufRead, BufReader, Write};
use std::ops::RangeInclusive;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tablero::draughts::training::best_by_material;
use tablero::draughts::{Game, Move, Position, Side, Status, Strength, Variant, best_move};
use tablero::{Budget, Rng, checkers};

/// An opening is dropped if a short search scores it beyond this.
const BALANCED: i32 = 35;
const RANDOM_PLIES: usize = 6;
/// A game this long is a draw. Some variants have no limit of their own.
const MAX_PLIES: usize = 400;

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
    let variants = match arguments.first().map_or("english", String::as_str) {
        "all" => Variant::ALL.to_vec(),
        name => vec![name.parse().unwrap()],
    };
    for variant in variants {
        match arguments.get(1).map(String::as_str) {
            Some("versus") => versus(variant, &arguments[2], number(3, 200), number(4, 20)),
            Some("ending") => ending(variant, &arguments[2], number(3, 10)),
            Some("material") => material(variant, number(2, 200), number(3, 5000)),
            _ => ladder(
                variant,
                number(2, 60),
                number(3, 1) as u8..=number(4, 10) as u8,
            ),
        }
    }
}

fn ladder(variant: Variant, games: u64, levels: RangeInclusive<u8>) {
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
    for level in levels {
        let below = if level == 1 {
            "random moves".to_owned()
        } else {
            format!("level {}", level - 1)
        };
        print!("{variant}, level {level} against {below}: ");
        play_match(variant, games, [&mut player(level), &mut player(level - 1)]);
    }
}

fn material(variant: Variant, games: u64, nodes: u64) {
    let mut ours = |game: &Game| {
        best_move(game, Strength::FULL, 0, Budget::unlimited().at_most(nodes))
            .unwrap()
            .best
    };
    let mut rng = Rng::new(1);
    let mut theirs = |game: &Game| best_by_material(game, nodes, &mut rng).unwrap();
    print!("{variant} against material alone: ");
    play_match(variant, games, [&mut ours, &mut theirs]);
}

/// Level 10 plays both sides, with other seeds in each game.
fn ending(variant: Variant, fen: &str, games: u64) {
    let start = Position::from_fen(variant, fen).unwrap();
    let strength = Strength::level(10).unwrap();
    let mut wins = 0;
    for seed in 0..games {
        let mut game = Game::new(start);
        while game.status() == Status::Playing {
            game.play_move(
                &best_move(&game, strength, seed, Budget::unlimited())
                    .unwrap()
                    .best,
            )
            .unwrap();
        }
        println!(
            "{:?} after {} plies, at {}",
            game.status(),
            game.moves().len(),
            game.position()
        );
        wins += u64::from(matches!(game.status(), Status::Won(side, _) if side == start.turn()));
    }
    println!("the side to move won {wins} of {games}");
}

fn versus(variant: Variant, program: &str, games: u64, ms: u64) {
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
        let reached = Position::from_fen(variant, &replies.next().unwrap().unwrap()).unwrap();
        position
            .legal_moves()
            .into_iter()
            .find(|legal| after(position, legal) == reached)
            .unwrap_or_else(|| panic!("no legal move leads from {position} to {reached}"))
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
    play_match(variant, games, [&mut ours, &mut theirs]);
    drop(theirs);
    child.wait().unwrap();
}

/// Prints the result for the first player.
fn play_match(variant: Variant, games: u64, players: [Player<'_>; 2]) {
    let mut rng = Rng::new(11);
    let [mut wins, mut draws, mut losses] = [0_u32; 3];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..games / 2 {
        let opening = balanced_opening(variant, &mut rng);
        for first_plays in [Side::Black, Side::White] {
            let mut game = Game::new(opening);
            while game.status() == Status::Playing && game.moves().len() < MAX_PLIES {
                let (mover, began) = (
                    usize::from(game.position().turn() != first_plays),
                    Instant::now(),
                );
                let played = players[mover](&game);
                times[mover].push(began.elapsed());
                game.play_move(&played).unwrap();
            }
            match game.status() {
                Status::Won(winner, _) if winner == first_plays => wins += 1,
                Status::Won(..) => losses += 1,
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

fn after(position: Position, played: &Move) -> Position {
    let mut game = Game::new(position);
    game.play_move(played).unwrap();
    game.position()
}

fn balanced_opening(variant: Variant, rng: &mut Rng) -> Position {
    loop {
        let position = if variant == Variant::English {
            eleven_man_opening(rng)
        } else {
            random_opening(variant, rng)
        };
        let budget = Budget::unlimited().at_most(20_000);
        let analysis = best_move(&Game::new(position), Strength::FULL, 0, budget);
        if analysis.is_some_and(|analysis| analysis.score.abs() <= BALANCED) {
            return position;
        }
    }
}

fn random_opening(variant: Variant, rng: &mut Rng) -> Position {
    let mut position = variant.opening();
    for _ in 0..RANDOM_PLIES {
        position = rng
            .pick(&position.legal_moves())
            .map_or(position, |played| after(position, &played));
    }
    position
}

/// The 11-man ballot: each side loses a man from its two front rows and makes one random move.
fn eleven_man_opening(rng: &mut Rng) -> Position {
    let mut position = checkers::Position::OPENING;
    for first in [5, 21] {
        position.set(
            checkers::Square::new(first + rng.below(8) as u32).unwrap(),
            None,
        );
    }
    for _ in 0..2 {
        position = position.after(rng.pick(&position.legal_moves()).unwrap());
    }
    position.into()
}
