//! One search, on a thread of its own, from `go` to `done`.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::lock;
use super::output::{send, send_error, send_last};
use super::parameters::Parameters;
use crate::Budget;
use crate::cli::Failure;
use crate::draughts::{Analysis, Engine, Findings, Game, Request};
use crate::engine::hub::{Limits, Mode, Notation};
use crate::engine::{ScopedThreads, TimeLimit, TimeManager};

/// For a GUI that asks for a move and has never sent a `level`.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// Clients expect Scan's scale, where a win is 100 men less a hundredth for each ply. Ours is 300 men.
const EXCESS_OF_A_WIN: i32 = 20_000;

/// What to search.
pub(super) struct Order {
    pub game: Game,
    pub mode: Mode,
    pub limits: Limits,
    pub parameters: Parameters,
    pub seed: u64,
}

/// What the main thread tells the search.
struct Signals {
    time: TimeManager,
    is_stopped: AtomicBool,
}

pub(super) struct RunningSearch {
    signals: Arc<Signals>,
    thread: JoinHandle<()>,
}

impl RunningSearch {
    pub fn start(order: Order, engine: Arc<Mutex<Engine>>) -> Result<Self, Failure> {
        let signals = Arc::new(Signals {
            time: TimeManager::new(order.time_limit()),
            is_stopped: AtomicBool::new(false),
        });
        if order.mode != Mode::Ponder {
            signals.time.start_clock();
        }
        let shared = signals.clone();
        // If the output has been closed, the main thread finds that out for itself.
        let search = move || drop(order.carry_out(&mut lock(&engine), &shared));
        let thread = thread::Builder::new().spawn(search);
        let thread =
            thread.map_err(|error| Failure::Failed(format!("cannot start a thread: {error}")))?;
        Ok(Self { signals, thread })
    }

    pub fn ponder_hit(&self) {
        self.signals.time.start_clock();
        self.thread.thread().unpark();
    }

    pub fn stop(self) {
        self.signals.is_stopped.store(true, Relaxed);
        self.thread.thread().unpark();
        if let Err(panic) = self.thread.join() {
            std::panic::resume_unwind(panic);
        }
    }
}

impl Order {
    fn time_limit(&self) -> TimeLimit {
        if self.limits == Limits::default() && self.mode != Mode::Analyze {
            return TimeLimit::PerMove(DEFAULT_MOVE_TIME);
        }
        self.limits.time.unwrap_or(TimeLimit::Infinite)
    }

    fn carry_out(&self, engine: &mut Engine, signals: &Signals) -> Result<(), Failure> {
        let notation = self.parameters.notation;
        let best = self.search(engine, signals);
        // The opponent has not moved yet, so a search that has nothing more to find keeps its answer.
        while !signals.time.has_clock_started() && !signals.is_stopped.load(Relaxed) {
            thread::park();
        }
        let Some(best) = best else {
            send_error("the position has no legal move")?;
            return send_last("done");
        };
        send(info(&best, signals.time.elapsed(), notation))?;
        let played = notation.write_move(&best.best);
        match best.line.get(1).map(|reply| notation.write_move(reply)) {
            Some(reply) => send_last(format_args!("done move={played} ponder={reply}")),
            None => send_last(format_args!("done move={played}")),
        }
    }

    fn search(
        &self,
        engine: &mut Engine,
        Signals { time, is_stopped }: &Signals,
    ) -> Option<Analysis> {
        let mut after_depth = time.after_each_depth();
        let on_depth = &mut |Findings { best, .. }: &Findings| match send(info(
            best,
            time.elapsed(),
            self.parameters.notation,
        )) {
            Ok(()) => after_depth(best),
            Err(_) => ControlFlow::Break(()),
        };
        let request = Request {
            strength: self
                .parameters
                .strength()
                .to_depth(self.limits.depth.unwrap_or(u32::MAX)),
            seed: (self.mode != Mode::Analyze).then_some(self.seed),
            lines: None,
            threads: &ScopedThreads(self.parameters.threads as usize),
            on_depth: Some(on_depth),
        };
        let must_stop = || is_stopped.load(Relaxed) || time.is_over();
        let budget = Budget::until(&must_stop).at_most(self.limits.nodes.unwrap_or(u64::MAX));
        Some(engine.search(&self.game, request, budget)?.best)
    }
}

fn info(analysis: &Analysis, elapsed: Duration, notation: Notation) -> String {
    let Analysis {
        depth,
        nodes,
        mut score,
        ..
    } = *analysis;
    if score.abs() > EXCESS_OF_A_WIN {
        score -= score.signum() * EXCESS_OF_A_WIN;
    }
    let men = f64::from(score) / 100.0;
    let seconds = elapsed.as_secs_f64();
    let millions_per_second = nodes as f64 / elapsed.as_micros().max(1) as f64;
    let line: Vec<String> = analysis
        .line
        .iter()
        .map(|played| notation.write_move(played))
        .collect();
    format!(
        "info depth={depth} score={men:.2} nodes={nodes} time={seconds:.3} nps={millions_per_second:.1} pv=\"{}\"",
        line.join(" ")
    )
}
