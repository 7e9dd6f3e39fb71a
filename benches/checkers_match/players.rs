//! Those who can play in a match.

use std::io::{self, BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use tablero::draughts::training::best_by_material;
use tablero::draughts::{
    Engine, Game, Knowledge, Move, Position, Request, Strength, Variant, best_move,
};
use tablero::engine::ScopedThreads;
use tablero::{Budget, Rng};

const HASH_BYTES: usize = 32 << 20;

pub trait Player {
    /// Is called before each game, and is not timed.
    fn new_game(&mut self) {}

    fn choose(&mut self, game: &Game) -> Move;
}

impl<F: FnMut(&Game) -> Move> Player for F {
    fn choose(&mut self, game: &Game) -> Move {
        self(game)
    }
}

/// Level 0 moves at random.
pub fn at_level(level: u8, knowledge: &Knowledge, mut rng: Rng) -> Box<dyn Player> {
    let mut engine = Engine::with_knowledge(knowledge.clone());
    Box::new(move |game: &Game| match Strength::level(level) {
        Some(strength) => {
            engine
                .best_move(game, strength, rng.next_u64(), Budget::unlimited())
                .unwrap()
                .best
        }
        None => rng.pick(&game.position().legal_moves()).unwrap(),
    })
}

pub fn with_nodes(nodes: u64) -> Box<dyn Player> {
    Box::new(move |game: &Game| {
        best_move(game, Strength::FULL, 0, Budget::unlimited().at_most(nodes))
            .unwrap()
            .best
    })
}

pub fn by_material(nodes: u64, mut rng: Rng) -> Box<dyn Player> {
    Box::new(move |game: &Game| best_by_material(game, nodes, &mut rng).unwrap())
}

/// Our engine at full strength, for a fixed time a move.
pub struct Timed {
    pub engine: Engine,
    pub strength: Strength,
    pub threads: ScopedThreads,
    pub time: Duration,
}

impl Player for Timed {
    fn new_game(&mut self) {
        self.engine.set_hash_bytes(HASH_BYTES);
        self.engine.reserve(u64::MAX);
    }

    fn choose(&mut self, game: &Game) -> Move {
        let deadline = Instant::now() + self.time;
        let request = Request {
            seed: Some(0),
            threads: &self.threads,
            ..Request::new(self.strength)
        };
        let is_over = || Instant::now() >= deadline;
        self.engine
            .search(game, request, Budget::until(&is_over))
            .unwrap()
            .best
            .best
    }
}

/// Another program. For each move it reads a line `MS IS_FIRST_MOVE FEN`, whose flag is 0 or 1, and writes the FEN after
/// its move.
pub struct Program {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
    time: Duration,
}

impl Program {
    /// `command` is the program and its arguments, with spaces between them.
    pub fn start(command: &str, time: Duration) -> Self {
        let mut words = command.split_whitespace();
        let mut program = Command::new(words.next().expect("a program is named"));
        let program = program
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = program.spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap()).lines();
        Self {
            child,
            replies,
            time,
        }
    }
}

impl Player for Program {
    fn choose(&mut self, game: &Game) -> Move {
        let position = game.position();
        let request = format!(
            "{} {} {position}\n",
            self.time.as_millis(),
            u8::from(game.moves().len() < 2)
        );
        self.child
            .stdin
            .as_ref()
            .unwrap()
            .write_all(request.as_bytes())
            .unwrap();
        let reached =
            Position::from_fen(game.variant(), &self.replies.next().unwrap().unwrap()).unwrap();
        move_between(&position, &reached)
            .unwrap_or_else(|| panic!("no legal move leads from {position} to {reached}"))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // This closes its input first.
        self.child.wait().unwrap();
    }
}

/// Plays as a [`Program`] does, on standard input and output.
pub fn serve(variant: Variant, mut player: Timed) {
    let mut game = Game::new(variant.opening());
    for line in io::stdin().lines().map(Result::unwrap) {
        let [ms, is_first, fen] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line} is not MS IS_FIRST_MOVE FEN");
        };
        let position = Position::from_fen(variant, fen).unwrap();
        match move_between(&game.position(), &position) {
            Some(played) if is_first == "0" => game.play_move(&played).unwrap(),
            _ => {
                game = Game::new(position);
                player.new_game();
            }
        }
        player.time = Duration::from_millis(ms.parse().unwrap());
        game.play_move(&player.choose(&game)).unwrap();
        println!("{}", game.position());
    }
}

fn move_between(before: &Position, after: &Position) -> Option<Move> {
    let leads_there = |legal: &Move| {
        before
            .play_move(legal)
            .is_ok_and(|next| next.to_string() == after.to_string())
    };
    before.legal_moves().into_iter().find(leads_there)
}
