//! Lazy SMP: helpers search the same position, and what they put in the shared hash table speeds up the main search.
//!
//! The rules start no threads. A host lends them through [`Threads`].

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::knowledge::Knowledge;
use super::memory::Memory;
use super::principal_variation::Search;
use super::root::RootMove;
use super::strength::Strength;
use crate::Budget;
use crate::draughts::Game;

/// Work for another thread.
pub type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The threads that one search may use.
pub trait Threads {
    /// How many there are, including the caller's.
    fn count(&self) -> usize;

    /// Runs each of `helpers` on a thread of its own and `main` on this one, and returns when all have ended.
    fn run(&self, helpers: Vec<Task<'_>>, main: &mut dyn FnMut());
}

/// Only the caller's thread.
pub struct OneThread;

impl Threads for OneThread {
    fn count(&self) -> usize {
        1
    }

    fn run(&self, _: Vec<Task<'_>>, main: &mut dyn FnMut()) {
        main();
    }
}

/// What the threads of one search share, besides the hash table.
#[derive(Default)]
pub(super) struct Shared {
    is_over: AtomicBool,
    helper_nodes: AtomicU64,
}

impl Shared {
    /// The positions that the helpers have visited. Each adds its own when it finishes a depth, and when it stops.
    pub fn helper_nodes(&self) -> u64 {
        self.helper_nodes.load(Relaxed)
    }
}

/// Stops the helpers when it is dropped, even if the main search panics.
pub(super) struct StopOnDrop<'a>(pub &'a Shared);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
    }
}

/// What one helper owns.
pub(super) struct Helper {
    pub memory: Memory,
    pub moves: Vec<RootMove>,
    /// Helpers that start at different depths get in each other's way less.
    pub first_depth: i32,
    /// The last depth that it finished.
    pub depth: i32,
}

impl Helper {
    /// Searches until the main search ends.
    pub fn help(
        &mut self,
        game: &Game,
        knowledge: &Knowledge,
        strength: Strength,
        shared: &Shared,
    ) {
        let stop = || shared.is_over.load(Relaxed);
        let mut search = knowledge.search(game, strength, &mut self.memory, Budget::until(&stop));
        let mut counted = 0;
        let mut count_nodes = |search: &Search<'_>| {
            let nodes = search.budget.spent();
            shared.helper_nodes.fetch_add(nodes - counted, Relaxed);
            counted = nodes;
        };
        let depths = self.first_depth..=strength.depth;
        self.depth = search.deepen(&mut self.moves, 1, depths, &mut |search, _, _| {
            count_nodes(search);
            ControlFlow::Continue(())
        });
        count_nodes(&search);
    }
}
