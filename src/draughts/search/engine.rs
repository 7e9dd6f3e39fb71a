//! An engine that lasts from move to move.

use std::ops::ControlFlow;

use super::knowledge::Knowledge;
use super::memory::Memory;
use super::principal_variation::Search;
use super::root::RootMove;
use super::threads::{Helper, OneThread, Shared, StopOnDrop, Task, Threads};
use super::transposition::{self, ENTRY_BYTES};
use super::{Analysis, Strength};
use crate::draughts::{Game, Variant};
use crate::{Budget, Rng};

const DEFAULT_HASH_BYTES: usize = 16 << 20;
/// A forced move needs only a score to report.
const FORCED_MOVE_DEPTH: i32 = 8;
/// In a game's first plies, a seed chooses among the moves that are within this of the best.
const OPENING_NOISE: usize = 30;
const OPENING_PLIES: usize = 4;
/// Even the lowest level has this many positions for each line that is asked for.
const MIN_NODES_PER_LINE: u64 = 2000;

/// An opponent that remembers its earlier searches, which makes later ones in the same game stronger.
///
/// Its hash table grows with its work, up to 16 MiB. A search at a [level](Strength::level) neither uses nor changes
/// what it remembers, so that a level and a seed always give the same move.
///
/// ```
/// use tablero::Budget;
/// use tablero::draughts::{Engine, Game, Strength, Variant};
///
/// let mut engine = Engine::new();
/// let mut game = Game::new(Variant::International.opening());
/// for _ in 0..4 {
///     let budget = Budget::unlimited().at_most(20_000);
///     let analysis = engine.best_move(&game, Strength::FULL, 7, budget).unwrap();
///     game.play_move(&analysis.best)?;
/// }
/// # Ok::<(), tablero::draughts::MoveError>(())
/// ```
pub struct Engine {
    knowledge: Knowledge,
    memory: Memory,
    /// That of the last search. Another variant's positions may have the same keys.
    variant: Option<Variant>,
}

/// What to search for. It is not part of the stable interface.
pub struct Request<'a> {
    /// How hard to try.
    pub strength: Strength,
    /// Chooses among moves that look nearly equal. With none, the first of the best is chosen.
    pub seed: Option<u64>,
    /// How many of the best moves to find, each with its own score.
    pub lines: Option<usize>,
    /// A level uses only one of them.
    pub threads: &'a dyn Threads,
    /// Is told what has been found after each depth, and may end the search.
    pub on_depth: Option<&'a mut Listener<'a>>,
}

type Listener<'a> = dyn FnMut(&Findings) -> ControlFlow<()> + 'a;

impl Request<'_> {
    /// For the best move, on one thread.
    pub fn new(strength: Strength) -> Self {
        Self {
            strength,
            seed: None,
            lines: None,
            threads: &OneThread,
            on_depth: None,
        }
    }
}

/// What a search has found. It is not part of the stable interface.
pub struct Findings {
    /// Its outcome is that of the position.
    pub best: Analysis,
    /// If lines were asked for: the best moves in order, each with the outcome after it.
    pub lines: Vec<Analysis>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with the weights and the endgame tables that are built into the program.
    pub fn new() -> Self {
        Self::with_knowledge(Knowledge::default())
    }

    /// The same as [`best_move`](super::best_move), with what this engine remembers.
    pub fn best_move(
        &mut self,
        game: &Game,
        strength: Strength,
        seed: u64,
        budget: Budget<'_>,
    ) -> Option<Analysis> {
        let request = Request {
            seed: Some(seed),
            ..Request::new(strength)
        };
        Some(self.search(game, request, budget)?.best)
    }

    /// The same as [`best_lines`](super::best_lines), with what this engine remembers.
    pub fn best_lines(
        &mut self,
        game: &Game,
        strength: Strength,
        count: usize,
        budget: Budget<'_>,
    ) -> Vec<Analysis> {
        let request = Request {
            lines: Some(count),
            ..Request::new(strength)
        };
        let findings = self.search(game, request, budget);
        findings.map_or_else(Vec::new, |findings| findings.lines)
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.memory = Memory::new(self.memory.max_entries);
    }
}

// These are for the hosts and tools in this repository, and are not part of the stable interface.
#[doc(hidden)]
impl Engine {
    pub fn with_knowledge(knowledge: Knowledge) -> Self {
        Self {
            knowledge,
            memory: Memory::new(DEFAULT_HASH_BYTES / ENTRY_BYTES),
            variant: None,
        }
    }

    /// Clears the hash table, and lets it grow to at most `bytes`.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        self.memory = Memory::new(1 << (bytes / ENTRY_BYTES).max(1).ilog2());
    }

    /// Makes the hash table large enough for `nodes` more positions. It does not grow during a search on several threads.
    pub fn reserve(&mut self, nodes: u64) {
        self.memory.make_room(nodes);
    }

    /// `None` if there is no legal move.
    pub fn search(
        &mut self,
        game: &Game,
        request: Request<'_>,
        budget: Budget<'_>,
    ) -> Option<Findings> {
        let legal = game.position().legal_moves();
        if legal.is_empty() {
            return None;
        }
        let mut moves: Vec<RootMove> = legal.into_iter().map(RootMove::new).collect();
        let mut strength = request.strength;
        if let Some(count) = request.lines {
            let least = MIN_NODES_PER_LINE.saturating_mul(count as u64);
            strength.nodes = strength.nodes.max(least);
        } else if let Some(seed) = request.seed {
            strength = strength.in_game(game);
            add_noise(&mut moves, game, strength, seed);
            if moves.len() == 1 {
                strength.depth = strength.depth.min(FORCED_MOVE_DEPTH);
            }
        }
        let (request, budget) = (
            Request {
                strength,
                ..request
            },
            budget.at_most(strength.nodes),
        );
        if strength.is_level {
            let memory = &mut Memory::new(DEFAULT_HASH_BYTES / ENTRY_BYTES);
            let request = Request {
                threads: &OneThread,
                ..request
            };
            return Some(run(game, moves, request, &self.knowledge, memory, budget));
        }
        self.begin_search(game.variant());
        let findings = run(
            game,
            moves,
            request,
            &self.knowledge,
            &mut self.memory,
            budget,
        );
        self.memory.earlier_nodes += findings.best.nodes;
        Some(findings)
    }

    /// A search at full strength that the caller moves from position to position of `game`.
    pub(in crate::draughts) fn search_of_game<'a>(&'a mut self, game: &Game) -> Search<'a> {
        self.begin_search(game.variant());
        self.knowledge
            .search(game, Strength::FULL, &mut self.memory, Budget::unlimited())
    }

    fn begin_search(&mut self, variant: Variant) {
        if self
            .variant
            .replace(variant)
            .is_some_and(|last| last != variant)
        {
            self.clear();
        }
        self.memory.age = self.memory.age.wrapping_add(1);
    }
}

fn add_noise(moves: &mut [RootMove], game: &Game, strength: Strength, seed: u64) {
    let is_opening =
        game.moves().len() < OPENING_PLIES && game.positions()[0] == game.variant().opening();
    let noise = if is_opening {
        strength.noise.max(OPENING_NOISE)
    } else {
        strength.noise
    };
    // Mixing in the position stops one seed from favouring the same place in the move list all game long.
    let mut rng = Rng::new(seed ^ transposition::key(&game.position()));
    for root_move in moves {
        root_move.noise = rng.below(noise + 1) as i32;
    }
}

/// Runs the main search, with a helper on each further thread.
fn run(
    game: &Game,
    mut moves: Vec<RootMove>,
    request: Request<'_>,
    knowledge: &Knowledge,
    memory: &mut Memory,
    budget: Budget<'_>,
) -> Findings {
    let Request {
        strength,
        lines,
        threads,
        mut on_depth,
        ..
    } = request;
    // Helpers would have nothing to add to the tables.
    let endings = knowledge.endings(game.variant(), strength);
    let thread_count = if endings.exact(&game.position()).is_some() {
        1
    } else {
        threads.count()
    };
    let mut helpers: Vec<Helper> = (1..thread_count)
        .map(|number| Helper {
            memory: memory.for_helper(),
            moves: moves.clone(),
            first_depth: 1 + number as i32 % 2,
            depth: 0,
        })
        .collect();

    let shared = &Shared::default();
    let findings_at = |search: &Search<'_>, moves: &[RootMove], depth| {
        let mut findings = Findings {
            best: search.analysis_of_best(moves, depth),
            lines: search.analyses(moves, lines.unwrap_or(0), depth),
        };
        findings.best.nodes += shared.helper_nodes();
        findings
    };
    let report = &mut |search: &Search<'_>, moves: &[RootMove], depth| match &mut on_depth {
        Some(on_depth) => on_depth(&findings_at(search, moves, depth)),
        None => ControlFlow::Continue(()),
    };
    let (mut search, mut depth) = (knowledge.search(game, strength, memory, budget), 0);
    let tasks = helpers
        .iter_mut()
        .map(|helper| Box::new(move || helper.help(game, knowledge, strength, shared)) as Task<'_>);
    threads.run(tasks.collect(), &mut || {
        let _stop_helpers = StopOnDrop(shared);
        depth = match lines {
            Some(count) => search.rank(&mut moves, count.max(1), strength.depth, report),
            None => search.choose(&mut moves, strength.depth, report),
        };
    });

    let deepest = helpers.into_iter().max_by_key(|helper| helper.depth);
    match deepest.filter(|helper| helper.depth > depth && lines.is_none()) {
        Some(helper) => findings_at(&search, &helper.moves, helper.depth),
        None => findings_at(&search, &moves, depth),
    }
}
