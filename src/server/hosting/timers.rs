//! When a match next needs attention, with no request: a bot's turn, or a clock that runs out.

use std::sync::Arc;

use tokio::sync::{Mutex, mpsc};

use crate::matches::{Match, Millis};

/// What is due this soon gets a timer. It is longer than the interval between polls, so that nothing is late.
pub(super) const HORIZON_MS: Millis = 800;
/// How long a bot's turn is left to the replica that began it.
const BOT_GRACE_MS: Millis = 1500;

/// When any replica should look at a match that is stored at `now`.
pub(super) fn due_at(current: &Match, now: Millis) -> Option<Millis> {
    let bot = current.bot_turn().map(|bot| {
        if bot.from <= now {
            now + BOT_GRACE_MS
        } else {
            bot.from
        }
    });
    bot.into_iter().chain(current.flag_falls_at()).min()
}

/// A time at which to look at a match, if it is still at this version.
pub(super) struct Timer {
    pub id: Arc<str>,
    pub version: u32,
    pub time: Millis,
}

/// The timers that have been set, on their way to the scheduler.
pub(super) struct Timers {
    sender: mpsc::UnboundedSender<Timer>,
    receiver: Mutex<mpsc::UnboundedReceiver<Timer>>,
}

impl Timers {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::unbounded_channel();
        Self {
            sender,
            receiver: Mutex::new(receiver),
        }
    }

    /// Sets a timer for a match that this replica has just stored, if something is due in it soon.
    pub fn set(&self, id: &Arc<str>, current: &Match, now: Millis) {
        let bot = current.bot_turn().map(|bot| bot.from);
        let next = bot.into_iter().chain(current.flag_falls_at()).min();
        if let Some(time) = next.filter(|&time| time <= now + HORIZON_MS) {
            // This cannot fail, as `self` holds the receiver.
            let _ = self.sender.send(Timer {
                id: id.clone(),
                version: current.version(),
                time,
            });
        }
    }

    pub async fn next(&self) -> Option<Timer> {
        self.receiver.lock().await.recv().await
    }
}
