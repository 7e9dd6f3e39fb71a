//! Plays matches of draughts. `cargo bench --bench checkers_match -- --help` lists the kinds.

mod openings;
mod players;
mod referee;
mod sprt;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand};
use tablero::Rng;
use tablero::draughts::training::{Network, read_weights};
use tablero::draughts::{Engine, Game, Knowledge, Position, Status, Strength, Variant};
use tablero::engine::{ScopedThreads, TableFolder};

use players::{Program, Timed, at_level, by_material, with_nodes};
use referee::Match;

/// Plays matches of draughts, each opening once with either colour
#[derive(Parser)]
struct Settings {
    /// A variant, or all
    variant: String,

    #[command(subcommand)]
    kind: Kind,

    /// How many games to play, at most
    #[arg(long, global = true, default_value_t = 200)]
    games: u64,

    /// How many games to play at once
    #[arg(long, global = true, default_value_t = 1)]
    jobs: u64,

    /// Chooses the openings
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,

    /// The time for each move
    #[arg(long, global = true, default_value_t = 20)]
    ms: u64,

    /// A folder of endgame tables
    #[arg(long, global = true)]
    tables: Option<PathBuf>,

    /// Use no tables with more pieces than this in a timed game
    #[arg(long, global = true, default_value_t = 4)]
    pieces: u32,

    /// A file of weights to use in place of the built-in ones
    #[arg(long, global = true)]
    weights: Option<PathBuf>,

    /// Cargo passes this to every benchmark
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Kind {
    /// Each level against the one below, and level 1 against random moves
    Ladder {
        #[arg(default_value_t = 1)]
        first: u8,
        #[arg(default_value_t = 10)]
        last: u8,
    },
    /// Against the same search counting material alone, with this many positions a move
    Material { nodes: u64 },
    /// Against another program. For each move it reads a line `MS IS_FIRST_MOVE FEN`, and writes the FEN after its move
    Versus { program: String },
    /// The same, until it is clear whether this build is 0 or 15 Elo stronger
    Sprt { program: String },
    /// Be such a program, so that a later build can play against this one
    Serve,
    /// This many threads against one
    Threads { count: usize },
    /// Level 10 plays both sides of an ending, with other seeds in each game
    Ending { fen: String },
}

fn main() {
    let settings = Settings::parse();
    match settings.variant.as_str() {
        "all" => Variant::ALL
            .iter()
            .for_each(|&variant| run(&settings, variant)),
        name => run(&settings, name.parse().unwrap()),
    }
}

fn run(settings: &Settings, variant: Variant) {
    let (knowledge, time) = (
        &knowledge(settings, variant),
        Duration::from_millis(settings.ms),
    );
    let timed = |threads| Timed {
        engine: Engine::with_knowledge(knowledge.clone()),
        strength: Strength::FULL.with_tables_up_to(settings.pieces),
        threads: ScopedThreads(threads),
        time,
    };
    let games = Match {
        variant,
        games: settings.games,
        jobs: settings.jobs,
        seed: settings.seed,
        is_sprt: matches!(settings.kind, Kind::Sprt { .. }),
    };
    match &settings.kind {
        &Kind::Ladder { first, last } => {
            for level in first..=last {
                print!("{variant}, level {level} against {}: ", level - 1);
                let player =
                    |level, job| at_level(level, knowledge, Rng::new(job << 8 | u64::from(level)));
                games.play(|job| [player(level, job), player(level - 1, job)]);
            }
        }
        &Kind::Material { nodes } => {
            print!("{variant} against material alone: ");
            games.play(|job| [with_nodes(nodes), by_material(nodes, Rng::new(job))]);
        }
        Kind::Versus { program } | Kind::Sprt { program } => {
            games.play(|_| [Box::new(timed(1)), Box::new(Program::start(program, time))]);
        }
        Kind::Serve => players::serve(variant, timed(1)),
        &Kind::Threads { count } => games.play(|_| [Box::new(timed(count)), Box::new(timed(1))]),
        Kind::Ending { fen } => {
            play_ending(
                Position::from_fen(variant, fen).unwrap(),
                settings.games,
                knowledge,
            );
        }
    }
}

fn knowledge(settings: &Settings, variant: Variant) -> Knowledge {
    let mut knowledge = match &settings.tables {
        Some(folder) => TableFolder::new(folder).into_knowledge(|bad_file| panic!("{bad_file}")),
        None => Knowledge::default(),
    };
    if let Some(path) = &settings.weights {
        let weights = read_weights(variant, &std::fs::read(path).unwrap()).unwrap();
        knowledge = knowledge.with_network(variant, Network::new(variant, &weights));
    }
    // This opens the tables before any move is timed.
    knowledge.exact_pieces(variant);
    knowledge
}

fn play_ending(start: Position, games: u64, knowledge: &Knowledge) {
    let mut wins = 0;
    for seed in 0..games {
        let (mut game, mut player) = (Game::new(start), at_level(10, knowledge, Rng::new(seed)));
        while game.status() == Status::Playing {
            game.play_move(&player.choose(&game)).unwrap();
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
