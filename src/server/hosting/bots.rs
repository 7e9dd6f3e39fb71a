//! Plays a bot's turn.

use std::net::Ipv6Addr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::timeout_at;

use super::Hosting;
use super::cache::Stored;
use super::secrets::chance;
use crate::Budget;
use crate::matches::{BotTurn, GameAction, Match};
use crate::ops::checkers::time_at_level;
use crate::ops::{ApiError, Cost};
use crate::server::client::Client;

/// A bot that has used its time in waiting for a thread looks at this many positions.
const HURRIED_NODES: u64 = 300;

impl Hosting {
    pub(super) async fn play_bot(
        self: &Arc<Self>,
        stored: Stored,
        bot: BotTurn,
    ) -> Result<(), ApiError> {
        let action = self
            .think(&stored, bot)
            .await?
            .ok_or_else(ApiError::internal)?;
        // If this is refused, the match has gone on, and whatever changed it has set its next timer.
        let act = move |current: &_, now| Match::act_for_bot(current, bot, &action, now);
        self.change(&stored.id, self.clock.try_now(), act)
            .await
            .map(drop)
    }

    async fn think(&self, stored: &Stored, bot: BotTurn) -> Result<Option<GameAction>, ApiError> {
        // Creators take turns in the bots' queue, as clients do in that of requests.
        let creator = Ipv6Addr::from_bits((stored.creator.unwrap_or(0) as u128) << 64);
        let (creator, current) = (Client::at(creator.into()), stored.current.clone());
        let level = if current.bots_search() { bot.level } else { 1 };
        let deadline = current.bot_deadline(bot).map(|time| {
            Instant::now() + Duration::from_millis((time - self.clock.now()).max(0) as u64)
        });
        let knowledge = self.knowledge.clone();
        let search = move |max_nodes| {
            move |stop: &dyn Fn() -> bool| {
                current.bot_action(
                    bot,
                    chance(),
                    &knowledge,
                    Budget::until(stop).at_most(max_nodes),
                )
            }
        };

        let cost = Cost::Fixed(time_at_level(level));
        let Some(deadline) = deadline else {
            return self.bots.run(creator, cost, search(u64::MAX)).await;
        };
        match timeout_at(deadline.into(), self.bots.acquire(creator, cost)).await {
            Ok(Ok(permit)) => {
                // The bots in the queue behind it have about the same deadline, so it leaves them their share.
                let left = deadline.saturating_duration_since(Instant::now());
                let share = left / (1 + self.bots.waiting_per_thread(cost));
                permit.run(Some(share), search(u64::MAX)).await
            }
            // The lane of the quickest work is never held up for long.
            _ => {
                self.bots
                    .run(creator, Cost::Fixed(Duration::ZERO), search(HURRIED_NODES))
                    .await
            }
        }
    }
}
