//! Plays a match, each opening once with either colour.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use tablero::Rng;
use tablero::draughts::{Game, Position, Side, Status, Variant};

use crate::openings::balanced_opening;
use crate::players::Player;
use crate::sprt::Pairs;

/// A game this long is a draw. Some variants have no limit of their own.
const MAX_PLIES: usize = 400;

pub type Players = [Box<dyn Player>; 2];

pub struct Match {
    pub variant: Variant,
    pub games: u64,
    /// How many games are played at once.
    pub jobs: u64,
    /// Chooses the openings.
    pub seed: u64,
    /// Whether the match ends as soon as the SPRT is clear.
    pub is_sprt: bool,
}

#[derive(Default)]
struct Results {
    pairs: Pairs,
    /// The first player's losses, draws and wins.
    games: [u32; 3],
    times: [Vec<Duration>; 2],
}

impl Match {
    /// Prints the result for the first player. `players` makes those of one job, from a seed.
    pub fn play(&self, players: impl Fn(u64) -> Players + Sync) {
        let (next_pair, results) = (AtomicU64::new(0), Mutex::new(Results::default()));
        let play_pairs = |mut players: Players| loop {
            let pair = next_pair.fetch_add(1, Relaxed);
            let is_clear = self.is_sprt && results.lock().unwrap().pairs.verdict().is_some();
            if pair >= self.games / 2 || is_clear {
                return;
            }
            let opening = balanced_opening(self.variant, &mut Rng::new(self.seed << 32 | pair));
            let half_points = [Side::Black, Side::White]
                .map(|side| play_game(opening, side, &mut players, &results));
            results.lock().unwrap().pairs.0[half_points[0] + half_points[1]] += 1;
        };
        thread::scope(|scope| {
            for job in 0..self.jobs {
                let (play_pairs, players) = (&play_pairs, &players);
                scope.spawn(move || play_pairs(players(job)));
            }
        });
        self.print(results.into_inner().unwrap());
    }

    fn print(
        &self,
        Results {
            pairs,
            games,
            times,
        }: Results,
    ) {
        let [losses, draws, wins] = games;
        let [ours, theirs] = times.map(|mut times| {
            times.sort();
            let mean = times.iter().sum::<Duration>() / times.len() as u32;
            format!("mean {mean:.1?}, p99 {:.1?}", times[times.len() * 99 / 100])
        });
        let (score, error) = (100.0 * pairs.score(), 100.0 * pairs.standard_error());
        println!(
            "{score:.1}% ± {error:.1} (+{wins} ={draws} -{losses}); time a move: {ours} against {theirs}"
        );
        if self.is_sprt {
            let verdict = match pairs.verdict() {
                Some(true) => "passed",
                Some(false) => "failed",
                None => "undecided",
            };
            println!("SPRT {verdict}, LLR {:.2}", pairs.llr());
        }
    }
}

/// Returns the half points of the first player, who has `side`.
fn play_game(
    opening: Position,
    side: Side,
    players: &mut Players,
    results: &Mutex<Results>,
) -> usize {
    players.iter_mut().for_each(|player| player.new_game());
    let mut game = Game::new(opening);
    while game.status() == Status::Playing && game.moves().len() < MAX_PLIES {
        let (mover, began) = (usize::from(game.position().turn() != side), Instant::now());
        let played = players[mover].choose(&game);
        results.lock().unwrap().times[mover].push(began.elapsed());
        game.play_move(&played).unwrap();
    }
    let half_points = match game.status() {
        Status::Won(winner, _) => 2 * usize::from(winner == side),
        _ => 1,
    };
    results.lock().unwrap().games[half_points] += 1;
    half_points
}
