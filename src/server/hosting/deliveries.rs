//! Works through the queue of webhooks. Each is sent in a task of its own, so one that fails holds up no other.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::Hosting;
use crate::matches::Millis;
use crate::server::webhook::{self, Sender};
use crate::store::{self, Delivery};

/// This bounds the memory and the connections that a receiver which hangs can cost.
const MAX_IN_FLIGHT: usize = 512;
/// If a replica dies, another sends its deliveries again after this long.
const LEASE_MS: Millis = webhook::TIMEOUT.as_millis() as Millis + 5000;
/// Retries, and the events of the operator's commands, are found this often.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// Under load, deliveries are gathered for this long, so that they share their writes to the database.
const ROUND_INTERVAL: Duration = Duration::from_millis(50);
/// The delay doubles after each failure, up to an hour, and the last attempt is about a day after the event.
const FIRST_RETRY_MS: Millis = 2000;
const MAX_RETRY_MS: Millis = 60 * 60 * 1000;
const MAX_AGE_MS: Millis = 24 * MAX_RETRY_MS;

/// A delivery's number, and when to try it again if it must be.
type Outcome = (i64, Option<Millis>);

fn retry_after(attempts: i64, age: Millis) -> Option<Millis> {
    const MAX_DOUBLINGS: i64 = 20;
    (age < MAX_AGE_MS)
        .then(|| MAX_RETRY_MS.min(FIRST_RETRY_MS << (attempts - 1).clamp(0, MAX_DOUBLINGS)))
}

impl Hosting {
    /// This never ends, unless there is no webhook.
    pub(super) async fn deliver_events(self: &Arc<Self>) {
        let Some(sender) = self.webhook.clone().map(Sender::new).map(Arc::new) else {
            return;
        };
        let (mut news, mut in_flight, mut outcomes) =
            (self.news.subscribe(), JoinSet::new(), Vec::new());
        loop {
            let next_round = Instant::now() + ROUND_INTERVAL;
            if !self.store.is_unmade()
                && let Err(error) = self
                    .deliver_round(&sender, &mut in_flight, &mut outcomes)
                    .await
            {
                self.unavailable(error);
            }
            tokio::select! {
                _ = news.changed() => {}
                Some(outcome) = in_flight.join_next() => outcomes.extend(outcome),
                () = sleep(POLL_INTERVAL) => {}
            }
            sleep_until(next_round).await;
        }
    }

    /// Starts what is due, and stores what has finished. If that fails, those are sent again when their lease ends.
    async fn deliver_round(
        self: &Arc<Self>,
        sender: &Arc<Sender>,
        in_flight: &mut JoinSet<Outcome>,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<(), store::Error> {
        outcomes.extend(std::iter::from_fn(|| in_flight.try_join_next()).flatten());
        let mut by_delay: BTreeMap<_, Vec<i64>> = BTreeMap::new();
        for (number, delay) in outcomes.drain(..) {
            by_delay.entry(delay).or_default().push(number);
        }
        for (delay, numbers) in by_delay {
            self.store.settle_deliveries(&numbers, delay).await?;
        }
        for delivery in self
            .store
            .claim_deliveries(MAX_IN_FLIGHT - in_flight.len(), LEASE_MS)
            .await?
        {
            in_flight.spawn(self.clone().deliver(sender.clone(), delivery));
        }
        Ok(())
    }

    async fn deliver(self: Arc<Self>, sender: Arc<Sender>, delivery: Delivery) -> Outcome {
        let Err(reason) = sender.send(&delivery.id, delivery.body).await else {
            self.statistics.webhooks_delivered.inc();
            return (delivery.number, None);
        };
        self.statistics.webhook_failures.inc();
        let delay = retry_after(delivery.attempts, delivery.age);
        if delay.is_none() {
            tracing::error!(
                event = delivery.id,
                reason,
                "a webhook has failed for a day, and is given up"
            );
        } else if self.statistics.webhook_warning.is_due() {
            tracing::warn!(reason, "a webhook failed, and will be sent again");
        }
        (delivery.number, delay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_delays_grow_and_last_for_a_day() {
        let mut delays = Vec::new();
        while let Some(delay) = retry_after(delays.len() as i64 + 1, delays.iter().sum()) {
            delays.push(delay);
        }
        assert!(
            delays[0] < 5000 && delays.is_sorted() && delays.len() < 40,
            "{delays:?}"
        );
        assert!((MAX_AGE_MS..MAX_AGE_MS + MAX_RETRY_MS).contains(&delays.iter().sum()));
    }
}
