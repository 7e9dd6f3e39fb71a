//! What the property tests share.

use std::cell::RefCell;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

use crate::Rng;

/// Runs `check` on `cases` values, the same ones in every run. A failure is shrunk, and shown with its input.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl FnMut(S::Value)) {
    let config = ProptestConfig {
        cases,
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let check = RefCell::new(check);
    let outcome = runner.run(&strategy, |value| {
        check.borrow_mut()(value);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

/// Values that are made by playing at random, which a plain function says better than a strategy.
pub fn played<T: Debug>(play: impl Fn(&mut Rng) -> T) -> impl Strategy<Value = T> {
    any::<u64>()
        .no_shrink()
        .prop_map(move |seed| play(&mut Rng::new(seed)))
}

/// A source of chance, for a test that goes on playing.
pub fn any_rng() -> impl Strategy<Value = Rng> {
    any::<u64>().no_shrink().prop_map(Rng::new)
}
