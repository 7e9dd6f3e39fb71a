//! Real threads for a search.

use std::num::NonZero;
use std::thread;

use crate::draughts::{Task, Threads};

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// This many threads, including the caller's. The others are started for each search, which takes under 0.1 ms.
#[derive(Clone, Copy)]
pub struct ScopedThreads(pub usize);

impl Threads for ScopedThreads {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, helpers: Vec<Task<'_>>, main: &mut dyn FnMut()) {
        thread::scope(|scope| {
            for helper in helpers {
                // If the system has no thread to give, the search only has less help.
                let _ = thread::Builder::new().spawn_scoped(scope, helper);
            }
            main();
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::draughts::{Engine, Game, Request, Strength, Variant};

    /// Starts the main search only when every helper has finished, so that a test does not depend on timing.
    struct HelpersFirst;

    impl Threads for HelpersFirst {
        fn count(&self) -> usize {
            3
        }

        fn run(&self, helpers: Vec<Task<'_>>, main: &mut dyn FnMut()) {
            ScopedThreads(3).run(helpers, &mut || {});
            main();
        }
    }

    fn search(strength: Strength, threads: &dyn Threads, nodes: u64) -> crate::draughts::Analysis {
        let (game, budget) = (
            Game::new(Variant::International.opening()),
            Budget::unlimited().at_most(nodes),
        );
        let request = Request {
            threads,
            ..Request::new(strength)
        };
        let mut engine = Engine::new();
        engine.reserve(1 << 18);
        engine.search(&game, request, budget).unwrap().best
    }

    #[test]
    fn the_work_of_helpers_is_used_and_counted() {
        let strength = Strength::FULL.to_depth(10);
        let (alone, helped) = (
            search(strength, &ScopedThreads(1), 1000),
            search(strength, &HelpersFirst, 1000),
        );
        assert!(
            alone.depth < 7 && helped.depth == 10 && helped.nodes > 10_000,
            "{alone:?} {helped:?}"
        );
    }

    #[test]
    fn helpers_stop_with_the_main_search_and_a_level_has_none() {
        assert!(search(Strength::FULL, &ScopedThreads(4), 50_000).nodes >= 50_000);
        let level = Strength::level(8).unwrap();
        assert_eq!(
            search(level, &ScopedThreads(4), u64::MAX),
            search(level, &ScopedThreads(1), u64::MAX)
        );
    }
}
