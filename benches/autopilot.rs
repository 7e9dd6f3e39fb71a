//! Plays whole games with the autopilot.
//!
//! ```text
//! cargo bench --bench autopilot -- fill [SIDE] [GAMES]   steps to fill a square board, and time for each plan
//! cargo bench --bench autopilot -- sizes [GAMES]         boards of random sizes, which must all be filled
//! cargo bench --bench autopilot -- takeover [GAMES]      the slowest plan for careless play on the largest boards
//! ```

use std::time::{Duration, Instant};

use tablero::train::{Game, MAX_SIDE, Outcome, plan};
use tablero::{Budget, Heading, Rng};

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
    let mut times = Vec::new();
    match arguments.first().map(String::as_str) {
        Some("sizes") => sizes(number(1, 1000), &mut times),
        Some("takeover") => takeover(number(1, 8), &mut times),
        _ => fill(number(1, 30), number(2, 100), &mut times),
    }
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    println!(
        "{} plans: mean {mean:.2?}, slowest {:.2?}",
        times.len(),
        times.iter().max().unwrap()
    );
}

fn timed_plan(game: &Game, times: &mut Vec<Duration>) -> tablero::train::Plan {
    let began = Instant::now();
    let planned = plan(game, Budget::unlimited());
    times.push(began.elapsed());
    planned
}

/// Returns the steps taken.
fn play(rows: usize, cols: usize, seed: usize, times: &mut Vec<Duration>) -> usize {
    let mut game = Game::new(rows, cols, seed as u64).unwrap();
    let mut steps = 0;
    while !game.is_won() {
        let planned = timed_plan(&game, times);
        let taken = game.follow(&planned.route);
        assert!(
            planned.safe && taken.last().unwrap().outcome == Outcome::Eat,
            "{rows} x {cols}, seed {seed}"
        );
        steps += taken.len();
    }
    steps
}

fn fill(side: usize, games: usize, times: &mut Vec<Duration>) {
    let steps: Vec<usize> = (0..games)
        .map(|seed| play(side, side, seed, times))
        .collect();
    let (mean, least, most) = (
        steps.iter().sum::<usize>() / games,
        steps.iter().min(),
        steps.iter().max(),
    );
    println!(
        "{games} games filled {side} x {side} in {mean} steps on average, from {} to {}",
        least.unwrap(),
        most.unwrap()
    );
}

fn sizes(games: usize, times: &mut Vec<Duration>) {
    let mut rng = Rng::new(1);
    for seed in 0..games {
        let mut sides = [2 + 2 * rng.below(15), 2 + rng.below(29)];
        rng.shuffle(&mut sides);
        play(sides[0], sides[1], seed, times);
    }
    println!("{games} games from 2 x 2 to 30 x 30 all filled their boards");
}

/// Wanders at random over a board strewn with fruit, and asks for a plan now and then until it is trapped.
fn takeover(games: usize, times: &mut Vec<Duration>) {
    let mut rng = Rng::new(1);
    for index in 0..games {
        let (side, fruit_odds) = (MAX_SIDE - index % 2, [1, 2, 5, 50][index / 2 % 4]);
        let mut row = |_| {
            (0..side)
                .map(|_| if rng.below(fruit_odds) == 0 { '*' } else { '.' })
                .collect::<String>()
        };
        let picture = (0..side).map(&mut row).collect::<Vec<_>>().join("\n");
        let mut game = Game::infer(&format!("@{}", &picture[1..]).parse().unwrap()).unwrap();
        for _ in 0..400 {
            let careless: Vec<Heading> = (0..3).filter_map(|_| rng.pick(&Heading::ALL)).collect();
            let mut strayed = game.clone();
            strayed.follow(&careless);
            let planned = timed_plan(&strayed, times);
            if !planned.route.is_empty() {
                game = strayed;
                game.follow(&planned.route);
            }
        }
    }
}
