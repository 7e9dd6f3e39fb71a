//! How long to think about a move.
//!
//! A search starts no new depth after its *soft* limit, and is stopped at its *hard* one.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::draughts::{Analysis, Move};

/// Kept back from the clock, for the time that a move takes to reach it.
const MOVE_OVERHEAD: Duration = Duration::from_millis(30);
/// When the clock is for the whole game, it is shared out as if this many moves were left.
const EXPECTED_MOVES: u32 = 24;
/// The limits as percentages of a move's share. A depth takes about as long as all those before it.
const SOFT_PERCENT: u32 = 65;
const HARD_PERCENT: u32 = 350;
/// Unless the time control ends with this move, it may take at most this much of the clock.
const MAX_CLOCK_PERCENT: u32 = 50;
/// The soft limit is doubled after a depth at which the best move changed, or its score fell by this much.
const WORRYING_DROP: i32 = 15;

/// The time that a search is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeLimit {
    /// It runs until it is stopped.
    Infinite,
    /// It uses all of this.
    PerMove(Duration),
    /// It takes a share of a player's clock.
    Clock {
        /// What may be used now, including this move's increment.
        left: Duration,
        /// What each later move adds.
        increment: Duration,
        /// The moves, including this one, until more time is given.
        moves: Option<u32>,
    },
}

impl TimeLimit {
    fn soft_and_hard(self) -> (Duration, Duration) {
        match self {
            Self::Infinite => (Duration::MAX, Duration::MAX),
            Self::PerMove(time) => (time, time),
            Self::Clock {
                left,
                increment,
                moves,
            } => {
                let percent = |time: Duration, percent| (time / 100).saturating_mul(percent);
                let left = left.saturating_sub(MOVE_OVERHEAD);
                let moves = moves.unwrap_or(EXPECTED_MOVES).clamp(1, 2 * EXPECTED_MOVES);
                let share = left.saturating_add(increment.saturating_mul(moves - 1)) / moves;
                let most = if moves == 1 {
                    left
                } else {
                    percent(left, MAX_CLOCK_PERCENT)
                };
                let hard = percent(share, HARD_PERCENT).min(most);
                (percent(share, SOFT_PERCENT).min(hard), hard)
            }
        }
    }
}

/// The limits of one search, on the real clock. Another thread may start the clock.
pub struct TimeManager {
    soft: Duration,
    hard: Duration,
    began: Instant,
    /// When the engine's clock started, if it has. It does not run while the engine ponders.
    clock_started: OnceLock<Instant>,
}

impl TimeManager {
    /// For a search that begins now. No limit applies until [`Self::start_clock`].
    pub fn new(limit: TimeLimit) -> Self {
        let (soft, hard) = limit.soft_and_hard();
        Self {
            soft,
            hard,
            began: Instant::now(),
            clock_started: OnceLock::new(),
        }
    }

    /// Only the first call counts.
    pub fn start_clock(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    /// It has not while the engine ponders.
    pub fn has_clock_started(&self) -> bool {
        self.clock_started.get().is_some()
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Whether the search must stop now: it is past its hard limit, or it has already pondered for long enough.
    pub fn is_over(&self) -> bool {
        let is_over = |started: &Instant| {
            started.elapsed() >= self.hard || *started - self.began >= self.soft
        };
        self.clock_started.get().is_some_and(is_over)
    }

    /// A function that is given the result of each depth, and says whether to start another.
    pub fn after_each_depth(&self) -> impl FnMut(&Analysis) -> ControlFlow<()> {
        let mut last: Option<(Move, i32)> = None;
        move |now| {
            let is_unstable = last.is_some_and(|(best, score)| {
                best != now.best || now.score <= score - WORRYING_DROP
            });
            last = Some((now.best, now.score));
            let soft = self.soft.saturating_mul(if is_unstable { 2 } else { 1 });
            if self.has_clock_started() && self.elapsed() >= soft {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::draughts::{Game, Strength, Variant, best_lines};

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_player_who_always_uses_the_hard_limit_never_runs_out_of_time() {
        for (start, increment, period) in
            [(60, 0, None), (1, 1, None), (10, 0, Some(5)), (1, 30, None)]
        {
            let (increment, mut left) = (increment * SECOND, start * SECOND);
            for played in 0..150 {
                left += increment;
                let moves = period.map(|period| period - played % period);
                let (soft, hard) = TimeLimit::Clock {
                    left,
                    increment,
                    moves,
                }
                .soft_and_hard();
                assert!(
                    soft <= hard && hard + MOVE_OVERHEAD <= left,
                    "{start} {played}"
                );
                assert!(
                    played > 20 || soft >= SECOND / 20,
                    "{start} {played}: {soft:?}"
                );
                left = left - hard
                    + if moves == Some(1) {
                        start * SECOND
                    } else {
                        Duration::ZERO
                    };
            }
        }
    }

    #[test]
    fn no_limit_applies_while_pondering_but_that_time_counts_afterwards() {
        let mut time = TimeManager::new(TimeLimit::PerMove(100 * SECOND));
        time.soft = Duration::ZERO;
        assert!(!time.is_over());
        time.start_clock();
        assert!(time.is_over());
    }

    #[test]
    fn a_change_of_the_best_move_earns_more_time() {
        let game = Game::new(Variant::English.opening());
        let lines = best_lines(&game, Strength::level(1).unwrap(), 2, Budget::unlimited());
        let mut time = TimeManager::new(TimeLimit::PerMove(20 * SECOND));
        time.began -= 25 * SECOND;
        time.start_clock();
        let mut after_depth = time.after_each_depth();
        let goes_on = [0, 1, 1].map(|line| after_depth(&lines[line]).is_continue());
        assert_eq!(goes_on, [false, true, false]);
    }
}
