//! When a match next needs attention, with no request: a bot's turn, or a clock that runs out.

use std::sync::Arc;

use tokio::sync::{Mutex, mpsc};

use crate::matches::{Due, Match, Millis};
use crate::store::Head;

/// What is due this soon gets a timer. It is longer than the interval between polls, so that nothing is late.
pub(super) const HORIZON_MS: Millis = 800;
/// How long a bot's turn is left to the replica that began it.
const BOT_GRACE_MS: Millis = 1500;
/// A flag falls this late, so that a move that reached another replica just in time is stored first.
const FLAG_GRACE_MS: Millis = 200;

/// When a replica should attend to what is due. `None` means at once.
fn time_to_attend(due: Due) -> Option<Millis> {
    match due {
        Due::Bot(bot) => bot.from,
        Due::Flag(time) => Some(time + FLAG_GRACE_MS),
    }
}

/// How long after the start of its turn any replica should look at a match. `elapsed` is the age of that turn.
pub(super) fn due_after(current: &Match, elapsed: Millis) -> Option<Millis> {
    Some(match time_to_attend(current.due()?) {
        Some(time) => time - current.turn_began(),
        None => elapsed + BOT_GRACE_MS,
    })
}

/// A time at which to look at a match, if it is still at this head.
pub(super) struct Timer {
    pub id: Arc<str>,
    pub head: Head,
    /// `None` means at once.
    pub time: Option<Millis>,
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

    /// Sets a timer for a match that this replica has just stored, if `due` is soon.
    pub fn set(&self, id: &Arc<str>, head: Head, due: Due, now: Millis) {
        let time = time_to_attend(due);
        if time.is_none_or(|time| time <= now + HORIZON_MS) {
            let id = id.clone();
            // This cannot fail, as `self` holds the receiver.
            let _ = self.sender.send(Timer { id, head, time });
        }
    }

    pub async fn next(&self) -> Option<Timer> {
        self.receiver.lock().await.recv().await
    }
}
