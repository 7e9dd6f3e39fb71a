//! The smart bot's share of wins against random ones, and the time for a whole game.

use std::hint::black_box;
use std::time::Instant;

use tablero::party::{Game, Pending, Policy, Setup};

const GAMES: u32 = 10_000;

fn new_game(players: usize, seed: u32) -> Game {
    Game::new(Setup::new(
        ["Ana", "Bo", "Cy", "Di"].into_iter().take(players),
        seed.into(),
    ))
    .unwrap()
}

fn main() {
    for players in 2..=4 {
        let share: f64 = (0..GAMES).map(|seed| smart_share(players, seed)).sum();
        println!(
            "{players} players: the smart bot wins {:.1}% of {GAMES} games",
            100.0 * share / f64::from(GAMES)
        );
    }
    let began = Instant::now();
    for seed in 0..GAMES {
        let mut game = new_game(4, seed);
        black_box(game.play_bots(&[0, 1, 2, 3], Policy::Smart));
        assert!(matches!(game.pending(), Pending::Over { .. }));
    }
    println!(
        "a game of 4 smart bots and 10 rounds takes {:.0?}",
        began.elapsed() / GAMES
    );
}

/// The smart bot's seat rotates with the seed, and a shared win is split.
fn smart_share(players: usize, seed: u32) -> f64 {
    let smart = seed as usize % players;
    let others: Vec<usize> = (0..players).filter(|&seat| seat != smart).collect();
    let mut game = new_game(players, seed);
    loop {
        game.play_bots(&[smart], Policy::Smart);
        game.play_bots(&others, Policy::Random);
        if let Pending::Over { winners, .. } = game.pending() {
            return f64::from(u8::from(winners.contains(&smart))) / winners.len() as f64;
        }
    }
}
