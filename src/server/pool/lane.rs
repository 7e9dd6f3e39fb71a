//! A number of threads, and a fair queue for them.

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::oneshot;

use super::Load;
use super::fair_queue::FairQueue;
use crate::server::client::Client;
use crate::server::lock;

pub(super) struct Lane {
    threads: usize,
    state: Mutex<State>,
}

struct State {
    running: usize,
    waiting: FairQueue<oneshot::Sender<ThreadPermit>>,
}

/// The use of one thread. Dropping it passes the thread on.
pub(in crate::server) struct ThreadPermit(Option<Arc<Lane>>);

impl Lane {
    pub fn new(threads: usize, waiting_per_thread: usize) -> Arc<Self> {
        let state = State {
            running: 0,
            waiting: FairQueue::new(waiting_per_thread * threads),
        };
        Arc::new(Self {
            threads,
            state: Mutex::new(state),
        })
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn load(&self) -> Load {
        let state = self.state();
        Load {
            running: state.running,
            waiting: state.waiting.len(),
        }
    }

    pub fn has_room(&self, client: Client) -> bool {
        self.state().waiting.has_room(client)
    }

    /// `None` if the queue has no room, or later gives the place to a client who holds fewer.
    pub async fn acquire(self: &Arc<Self>, client: Client) -> Option<ThreadPermit> {
        let (sender, receiver) = oneshot::channel();
        {
            let mut state = self.state();
            if let Some(permit) = self.take_free(&mut state) {
                return Some(permit);
            }
            state.waiting.push(client, sender);
        }
        receiver.await.ok()
    }

    /// `None` if every thread is in use.
    pub fn try_acquire(self: &Arc<Self>) -> Option<ThreadPermit> {
        self.take_free(&mut self.state())
    }

    fn take_free(self: &Arc<Self>, state: &mut State) -> Option<ThreadPermit> {
        if state.running == self.threads {
            return None;
        }
        state.running += 1;
        Some(ThreadPermit(Some(self.clone())))
    }

    /// The state, less the requests that have stopped waiting.
    fn state(&self) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        state.waiting.retain(|sender| !sender.is_closed());
        state
    }

    fn next_in_line(&self) -> Option<oneshot::Sender<ThreadPermit>> {
        let mut state = self.state();
        let next = state.waiting.pop();
        if next.is_none() {
            state.running -= 1;
        }
        next
    }
}

impl Drop for ThreadPermit {
    fn drop(&mut self) {
        let Some(lane) = self.0.take() else { return };
        while let Some(next) = lane.next_in_line() {
            match next.send(Self(Some(lane.clone()))) {
                Ok(()) => return,
                // That request has just left, and its permit must not be passed on twice.
                Err(mut unwanted) => unwanted.0 = None,
            }
        }
    }
}
