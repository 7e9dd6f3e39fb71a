//! How much a search may do.

/// How many units of work pass between looks at the stop signal.
const POLL_INTERVAL: u64 = 2048;

/// An allowance of work and a stop signal, so that a search needs no clock of its own.
///
/// A unit is a small, fixed piece of the search, such as one position. A search that is bounded by work
/// alone repeats exactly.
pub struct Budget<'a> {
    spent: u64,
    limit: u64,
    next_poll: u64,
    exhausted: bool,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    /// Lasts until `stop` returns true.
    pub fn until(stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            spent: 0,
            limit: u64::MAX,
            next_poll: POLL_INTERVAL,
            exhausted: false,
            stop,
        }
    }

    /// Never runs out, unless [`Budget::at_most`] bounds it.
    pub fn unlimited() -> Self {
        Self::until(&|| false)
    }

    /// The same budget, ending after `work` units at the latest.
    #[must_use]
    pub fn at_most(self, work: u64) -> Self {
        Self {
            limit: self.limit.min(work),
            next_poll: self.next_poll.min(work),
            ..self
        }
    }

    /// Records `work`, and says whether the search may go on.
    #[inline(always)]
    pub(crate) fn spend(&mut self, work: u64) -> bool {
        self.spent += work;
        self.spent < self.next_poll || self.poll()
    }

    #[cold]
    fn poll(&mut self) -> bool {
        self.exhausted = self.exhausted || self.spent >= self.limit || (self.stop)();
        if !self.exhausted {
            self.next_poll = self.limit.min(self.spent + POLL_INTERVAL);
        }
        !self.exhausted
    }

    /// The same for work that may have taken far longer than its units say, so the stop signal is looked at now.
    pub(crate) fn spend_and_poll(&mut self, work: u64) -> bool {
        self.spent += work;
        self.poll()
    }

    /// Looks at the stop signal now, for work that comes in large pieces.
    pub(crate) fn is_stopped(&self) -> bool {
        (self.stop)()
    }

    /// A budget for one piece of the work, with the same stop signal. What it spends is not counted here.
    pub(crate) fn part(&self, work: u64) -> Self {
        Self::until(self.stop).at_most(work)
    }

    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.exhausted
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn ends_at_its_limit() {
        let mut budget = Budget::unlimited().at_most(5000);
        while budget.spend(1) {}
        assert_eq!(budget.spent(), 5000);
    }

    #[test]
    fn stays_stopped_after_one_signal() {
        let signal = Cell::new(true);
        let stop = || signal.replace(false);
        let mut budget = Budget::until(&stop);
        assert!(!budget.spend(POLL_INTERVAL));
        assert!(!budget.spend(1));
    }
}
