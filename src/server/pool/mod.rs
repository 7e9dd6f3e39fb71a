//! Where slow work runs, off the threads that serve requests.
//!
//! Work is sorted into lanes by how long it may take. Each lane has its own threads and its own queue, so short
//! work never waits for long work: when several lanes are busy, the operating system shares the cores.

mod fair_queue;
mod lane;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::client::Client;
use crate::ops::{ApiError, Code, Cost, MAX_TIME_MS};
use lane::{Lane, ThreadPermit};

/// The longest work that each lane takes: levels 1 to 8; level 10; a default `/robozzle/solve`; the default
/// limit of `time_ms`; the rest.
const LANE_LIMITS: [Duration; 5] = [
    Duration::from_millis(10),
    Duration::from_millis(250),
    Duration::from_secs(2),
    Duration::from_millis(MAX_TIME_MS),
    Duration::MAX,
];
/// From the costliest file in `docs/performance.md`.
const TIME_PER_FILE_BYTE: Duration = Duration::from_nanos(110);
/// Work on a file needs several times its size in memory, so larger ones have a lane of a single thread.
const MAX_SMALL_FILE_BYTES: usize = 2 << 20;

/// Lets a class of 30 each have a one-second search on two cores, and stays inside a proxy's usual timeout.
const MAX_QUEUE_TIME: Duration = Duration::from_secs(20);
/// Once the server is stopping, work must start this soon to finish within the drain.
pub(super) const MAX_QUEUE_TIME_WHEN_STOPPING: Duration = Duration::from_secs(2);

pub(super) struct Pool {
    lanes: [Arc<Lane>; LANE_LIMITS.len()],
    large_files: Arc<Lane>,
    stopping: CancellationToken,
}

/// How many jobs the pool holds.
#[derive(Default)]
pub(super) struct Load {
    pub running: usize,
    pub waiting: usize,
}

impl Pool {
    pub fn new(
        threads_per_lane: usize,
        waiting_per_thread: usize,
        stopping: CancellationToken,
    ) -> Self {
        Self {
            lanes: LANE_LIMITS.map(|_| Lane::new(threads_per_lane, waiting_per_thread)),
            large_files: Lane::new(1, waiting_per_thread),
            stopping,
        }
    }

    fn all_lanes(&self) -> impl Iterator<Item = &Arc<Lane>> {
        self.lanes.iter().chain([&self.large_files])
    }

    pub fn threads(&self) -> usize {
        self.all_lanes().map(|lane| lane.threads()).sum()
    }

    pub fn load(&self) -> Load {
        let mut total = Load::default();
        for Load { running, waiting } in self.all_lanes().map(|lane| lane.load()) {
            total.running += running;
            total.waiting += waiting;
        }
        total
    }

    /// Whether a job of this cost could join its queue now.
    pub fn has_room(&self, client: Client, cost: Cost) -> bool {
        self.lane(cost).has_room(client)
    }

    /// Runs `job` when its turn comes. See [`ThreadPermit::run`].
    pub async fn run<T: Send + 'static>(
        &self,
        client: Client,
        cost: Cost,
        job: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let permit = self.acquire(client, cost).await?;
        permit.run(cost.time_limit(), job).await
    }

    /// Waits in the queue for a thread.
    pub async fn acquire(&self, client: Client, cost: Cost) -> Result<ThreadPermit, ApiError> {
        let too_late_to_start = async {
            self.stopping.cancelled().await;
            sleep(MAX_QUEUE_TIME_WHEN_STOPPING).await;
        };
        let permit = tokio::select! {
            permit = self.lane(cost).acquire(client) => permit,
            () = sleep(MAX_QUEUE_TIME) => None,
            () = too_late_to_start => None,
        };
        permit.ok_or_else(overloaded)
    }

    /// Up to `count` more threads for a job of this cost, of those that nobody is using or waiting for.
    pub fn take_free_threads(&self, cost: Cost, count: usize) -> Vec<ThreadPermit> {
        let lane = self.lane(cost);
        (0..count).map_while(|_| lane.try_acquire()).collect()
    }

    /// How many jobs of this cost are waiting, for each thread that serves them.
    pub fn waiting_per_thread(&self, cost: Cost) -> u32 {
        let lane = self.lane(cost);
        lane.load().waiting.div_ceil(lane.threads()) as u32
    }

    fn lane(&self, cost: Cost) -> &Arc<Lane> {
        let time = match cost {
            Cost::File { bytes } if bytes > MAX_SMALL_FILE_BYTES => return &self.large_files,
            Cost::File { bytes } => TIME_PER_FILE_BYTE * bytes as u32,
            Cost::Timed(time) | Cost::Fixed(time) => time,
        };
        let index = LANE_LIMITS.partition_point(|&limit| limit < time);
        &self.lanes[index]
    }
}

impl ThreadPermit {
    /// Runs `job` with a stop signal, which turns true after `time_limit` or when this future is dropped.
    pub async fn run<T: Send + 'static>(
        self,
        time_limit: Option<Duration>,
        job: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let deadline = time_limit.map(|time| Instant::now() + time);
        let abandoned = CancellationToken::new();
        let _abandon_on_drop = abandoned.clone().drop_guard();
        let task = tokio::task::spawn_blocking(move || {
            // The permit belongs to the job, not the request: a dropped request does not free a busy thread.
            let _permit = self;
            job(&|| {
                abandoned.is_cancelled()
                    || deadline.is_some_and(|deadline| Instant::now() >= deadline)
            })
        });
        task.await.map_err(|_| ApiError::internal())
    }
}

pub(super) fn overloaded() -> ApiError {
    ApiError::new(
        Code::Overloaded,
        "the server is busy; try again in a second",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_is_a_500_and_frees_its_thread() {
        let pool = Pool::new(1, 1, CancellationToken::new());
        let (client, cost) = (
            Client::at([127, 0, 0, 1].into()),
            Cost::Fixed(Duration::ZERO),
        );
        let failure = pool
            .run(client, cost, |_| panic!("a fault in a search"))
            .await
            .unwrap_err();
        assert_eq!(
            (
                failure.status(),
                pool.run(client, cost, |_| 1).await.unwrap()
            ),
            (500, 1)
        );
    }
}
