//! Plays whole games with the autopilot.
//!
//! ```text
//! cargo bench --bench autopilot -- fill [SIDE] [GAMES]   steps to fill a square board, and time for each plan
//! cargo bench --bench autopilot -- wrapped [SIDE] [GAMES]   the same on a board that wraps
//! cargo bench --bench autopilot -- walled [SIDE] [GAMES]    the same with about a fifth of the blocks of 2 x 2 as walls
//! cargo bench --bench autopilot -- sizes [GAMES]         boards of random sizes, which must all be filled
//! cargo bench --bench autopilot -- takeover [SIDE] [GAMES]   games won when taken over at a third full
//! cargo bench --bench autopilot -- strewn [GAMES]        the slowest plan for careless play on the largest boards
//! ```

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use tablero::train::{Game, MAX_SIDE, Outcome, Terrain, plan};
use tablero::{Budget, Heading, Point, Rng};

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
        Some("takeover") => takeover(number(1, 12), number(2, 100), &mut times),
        Some("strewn") => strewn(number(1, 8), &mut times),
        Some("wrapped") => fill(wrapped, number(1, 30), number(2, 100), &mut times),
        Some("walled") => fill(walled, number(1, 30), number(2, 100), &mut times),
        _ => fill(plain, number(1, 30), number(2, 100), &mut times),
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

fn plain(side: usize, seed: u64) -> Game {
    Game::new(side, side, seed).unwrap()
}

fn wrapped(side: usize, seed: u64) -> Game {
    Game::on(Terrain::new(side, side).unwrap().with_wrap(true), seed).unwrap()
}

fn walled(side: usize, seed: u64) -> Game {
    let (mut rng, mut terrain) = (Rng::new(seed), Terrain::new(side, side).unwrap());
    for _ in 0..side * side / 16 {
        let [top, left] = [(); 2].map(|()| 2 * rng.below(side / 2) as i32);
        let block = [0, 1, 2, 3].map(|at| Point::new(top + at / 2, left + at % 2));
        let with_block = terrain.clone().with_walls(&block).unwrap();
        if Game::on(with_block.clone(), seed).is_ok() {
            terrain = with_block;
        }
    }
    Game::on(terrain, seed).unwrap()
}

/// Returns the steps taken.
fn play(mut game: Game, times: &mut Vec<Duration>) -> usize {
    let mut steps = 0;
    while !game.is_won() {
        let planned = timed_plan(&game, times);
        let taken = game.follow(&planned.route);
        assert!(
            planned.safe && taken.last().unwrap().outcome == Outcome::Eat,
            "{game:?}"
        );
        steps += taken.len();
    }
    steps
}

fn fill(new_game: fn(usize, u64) -> Game, side: usize, games: usize, times: &mut Vec<Duration>) {
    let steps: Vec<usize> = (0..games)
        .map(|seed| play(new_game(side, seed as u64), times))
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
        play(Game::new(sides[0], sides[1], seed as u64).unwrap(), times);
        let [rows, cols] = [(); 2].map(|()| 3 + rng.below(28));
        let wrapped = Terrain::new(rows, cols).unwrap().with_wrap(true);
        play(Game::on(wrapped, seed as u64).unwrap(), times);
    }
    println!("{games} plain and {games} wrapped games of up to 30 x 30 all filled their boards");
}

/// On a board with two odd sides, all cells but one count as a win.
fn takeover(side: usize, games: usize, times: &mut Vec<Duration>) {
    let mut rng = Rng::new(1);
    let (mut wins, mut doomed) = (0, 0);
    for _ in 0..games {
        let mut game = greedy_game(side, &mut rng);
        doomed += usize::from(is_doomed(&game));
        while let route @ [_, ..] = timed_plan(&game, times).route.as_slice() {
            game.follow(route);
        }
        wins += usize::from(game.train().count() >= side * side - side % 2);
    }
    println!(
        "won {wins} of {games} games of {side} x {side}; {doomed} were lost before it took over"
    );
}

/// Whether every route ends in a crash, even if no more fruit appears. Too many routes to try count as a way out.
fn is_doomed(game: &Game) -> bool {
    const MAX_STEPS: usize = 20_000;
    let length = game.train().count();
    let unseeded = Game::with_order(
        game.picture().clone().with_seed(None),
        &game.train().collect::<Vec<_>>(),
    );
    let mut open = vec![(unseeded.unwrap(), 0)];
    for _ in 0..MAX_STEPS {
        match open.pop() {
            None => return true,
            Some((_, steps)) if steps > length => break,
            Some((game, _)) if is_walled_in(&game) => {}
            Some((game, steps)) => open.extend(Heading::ALL.into_iter().filter_map(|heading| {
                let mut next = game.clone();
                (next.step(heading).outcome != Outcome::Crash).then_some((next, steps + 1))
            })),
        }
    }
    false
}

/// Whether the engine would run out of cells before any wagon around them has moved on.
fn is_walled_in(game: &Game) -> bool {
    let train: Vec<Point> = game.train().collect();
    let sides = 0..game.picture().width() as i32;
    let (mut room, mut open, mut wait) = (HashSet::new(), vec![train[0]], train.len());
    while let Some(at) = open.pop() {
        for next in Heading::ALL.map(|heading| at.step(heading)) {
            if let Some(place) = train.iter().position(|&cell| cell == next) {
                wait = wait.min(train.len() - place);
            } else if sides.contains(&next.row) && sides.contains(&next.col) && room.insert(next) {
                open.push(next);
            }
        }
    }
    room.len() < wait
}

/// A third of the board, filled by heading straight for each fruit, with the next one still in reach.
/// Such a driver seldom gets that far, so one who is cut off takes back some meals, and gets other fruit.
fn greedy_game(side: usize, rng: &mut Rng) -> Game {
    let mut history = vec![Game::new(side, side, rng.next_u64()).unwrap()];
    loop {
        let mut game = history[history.len() - 1].clone();
        let Some(route) = shortest_route(&game, rng) else {
            let meals = if rng.below(16) == 0 {
                2 + rng.below(12)
            } else {
                1
            };
            history.truncate(history.len().saturating_sub(meals).max(1));
            continue;
        };
        if 3 * history.len() >= side * side {
            return game;
        }
        let reseeded = game.picture().clone().with_seed(Some(rng.next_u64()));
        game = Game::with_order(reseeded, &game.train().collect::<Vec<_>>()).unwrap();
        game.follow(&route);
        history.push(game);
    }
}

/// To the fruit, round the wagons as they stand.
fn shortest_route(game: &Game, rng: &mut Rng) -> Option<Vec<Heading>> {
    let rows: Vec<Vec<char>> = game
        .picture()
        .rows()
        .iter()
        .map(|row| row.chars().collect())
        .collect();
    let letter = |at: Point| {
        rows.get(usize::try_from(at.row).ok()?)?
            .get(usize::try_from(at.col).ok()?)
    };
    let mut headings = Heading::ALL;
    rng.shuffle(&mut headings);
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(game.picture().engine(), Vec::new())]);
    while let Some((at, route)) = queue.pop_front() {
        if letter(at) == Some(&'*') {
            return Some(route);
        }
        for heading in headings {
            let next = at.step(heading);
            if matches!(letter(next), Some('*' | '·')) && seen.insert(next) {
                queue.push_back((next, [&route[..], &[heading]].concat()));
            }
        }
    }
    None
}

/// Wanders at random over a board strewn with fruit, and asks for a plan now and then until it is trapped.
fn strewn(games: usize, times: &mut Vec<Duration>) {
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
