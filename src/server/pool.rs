//! The one bounded pool that every search runs in, off the threads that serve requests.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::ops::{ApiError, Code};

/// How long a request waits for room before it gets a 503.
const PATIENCE: Duration = Duration::from_secs(1);
/// Requests that may wait for each thread. Each holds its parsed body meanwhile.
const WAITING_PER_THREAD: usize = 64;

pub(crate) struct Pool {
    threads: usize,
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

/// Tells a job that nobody wants its answer, when the request's future is dropped.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Pool {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            threads,
            running: Arc::new(Semaphore::new(threads)),
            waiting: Semaphore::new(WAITING_PER_THREAD * threads),
        }
    }

    /// How many jobs are running.
    pub fn busy(&self) -> usize {
        self.threads - self.running.available_permits()
    }

    pub async fn wait_for_room(&self) -> Result<(), ApiError> {
        self.admit().await.map(drop)
    }

    /// Runs `job` with a stop signal, which turns true `time` after it starts or when the client goes away.
    pub async fn run<T: Send + 'static>(
        &self,
        time: Option<Duration>,
        job: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let place = self.admit().await?;
        let cancelled = Arc::new(AtomicBool::new(false));
        let _guard = CancelOnDrop(cancelled.clone());
        let deadline = time.map(|time| Instant::now() + time);
        let task = tokio::task::spawn_blocking(move || {
            // The place belongs to the job, not the request: a dropped request does not free a busy thread.
            let _place = place;
            job(&|| {
                cancelled.load(Ordering::Relaxed)
                    || deadline.is_some_and(|deadline| Instant::now() >= deadline)
            })
        });
        task.await.map_err(|_| ApiError::internal())
    }

    async fn admit(&self) -> Result<OwnedSemaphorePermit, ApiError> {
        let _in_queue = self.waiting.try_acquire().map_err(|_| overloaded())?;
        take(&self.running, 1).await
    }
}

/// Takes `count` permits, waiting only briefly.
pub(super) async fn take(semaphore: &Arc<Semaphore>, count: u32) -> Result<OwnedSemaphorePermit, ApiError> {
    let taken = tokio::time::timeout(PATIENCE, semaphore.clone().acquire_many_owned(count)).await;
    taken.ok().and_then(Result::ok).ok_or_else(overloaded)
}

pub(super) fn overloaded() -> ApiError {
    ApiError::new(Code::Overloaded, "the server is busy; try again in a second")
}
