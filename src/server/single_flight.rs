//! Lets identical requests share one run of their work.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};

use super::lock;

pub(super) struct SingleFlight<Key, Output> {
    /// Weak, so that work is dropped with the last request that waits for it.
    running: Mutex<HashMap<Key, WeakShared<BoxFuture<'static, Output>>>>,
}

impl<Key: Eq + Hash, Output: Clone> SingleFlight<Key, Output> {
    pub fn new() -> Self {
        Self {
            running: Mutex::default(),
        }
    }

    /// Joins the work under `key` that has yet to finish, or else starts `work`.
    pub fn join(
        &self,
        key: Key,
        work: impl Future<Output = Output> + Send + 'static,
    ) -> Shared<BoxFuture<'static, Output>> {
        let mut running = lock(&self.running);
        running.retain(|_, work| work.upgrade().is_some_and(|work| work.peek().is_none()));
        if let Some(earlier) = running.get(&key).and_then(WeakShared::upgrade) {
            return earlier;
        }
        let work = work.boxed().shared();
        running.extend(work.downgrade().map(|weak| (key, weak)));
        work
    }
}
