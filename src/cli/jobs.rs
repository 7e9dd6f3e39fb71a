//! Does pieces of work on several threads, and hands on their results in the order of the pieces. Only a few pieces are
//! in memory at once.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};

use clap::{Args, value_parser};

use super::Failure;
use super::interrupt::Interrupt;
use crate::engine::cores;

/// While one slow piece holds up the results, each other thread has this many to go on with.
const PIECES_PER_THREAD: usize = 8;

#[derive(Args)]
pub(super) struct Jobs {
    /// How many threads to work with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// Why the work ends before its last piece.
pub(super) enum Stop {
    /// No more results are wanted.
    Enough,
    Failure(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

/// Takes one piece of work. It waits if too many are unfinished.
pub(super) type Submit<'a, Piece> = &'a mut dyn FnMut(Piece) -> Result<(), Stop>;

impl Jobs {
    /// `produce` submits the pieces, `work` is done on each, and `consume` gets the results.
    ///
    /// `work` is also given a stop signal. After Ctrl-C, `consume` gets only the results that were finished before it.
    pub fn run<Piece: Send, Done: Send>(
        &self,
        produce: impl FnOnce(Submit<'_, Piece>) -> Result<(), Stop>,
        work: impl Fn(Piece, &dyn Fn() -> bool) -> Done + Sync,
        mut consume: impl FnMut(Done) -> Result<(), Stop>,
    ) -> Result<(), Failure> {
        let threads = self.jobs.map_or_else(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(Failure::of)?;
        let (interrupt, is_unwanted) = (Interrupt::watch()?, AtomicBool::new(false));
        let must_stop = || interrupt.has_come() || is_unwanted.load(Relaxed);
        let (work, must_stop) = (&work, &must_stop);

        let mut pending: VecDeque<Receiver<Done>> = VecDeque::new();
        let mut finish = |result: Receiver<Done>| {
            let Some(done) = result.recv().ok().filter(|_| !is_unwanted.load(Relaxed)) else {
                return Ok(());
            };
            consume(done).inspect_err(|_| is_unwanted.store(true, Relaxed))
        };
        let ending = pool.in_place_scope_fifo(|scope| {
            let produced = produce(&mut |piece| {
                if interrupt.has_come() {
                    return Err(Stop::Enough);
                }
                let (sender, result) = channel();
                scope.spawn_fifo(move |_| {
                    let done = (!must_stop()).then(|| work(piece, must_stop));
                    if let Some(done) = done.filter(|_| !must_stop()) {
                        let _ = sender.send(done);
                    }
                });
                pending.push_back(result);
                let is_full = pending.len() > PIECES_PER_THREAD * threads;
                pending
                    .pop_front_if(|_| is_full)
                    .map_or(Ok(()), &mut finish)
            });
            pending.drain(..).try_for_each(&mut finish).and(produced)
        });
        match ending {
            Err(Stop::Failure(failure)) => Err(failure),
            _ if interrupt.has_come() => Err(Failure::Interrupted),
            _ => Ok(()),
        }
    }
}
