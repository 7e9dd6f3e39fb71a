//! Hears of the changes that other replicas make, through PostgreSQL's `LISTEN` and `NOTIFY`.

use std::time::Duration;

use sqlx::Executor;
use sqlx::postgres::PgListener;
use tokio::time::timeout;

use super::connect::{ASK_READ_ONLY, check_writable};
use crate::store::Head;

pub(in crate::store) const CHANNEL: &str = "tablero_matches";
/// After this much silence, the server is asked whether it is still there and can still be written.
const QUIET_TIME: Duration = Duration::from_secs(1);
const CHECK_TIMEOUT: Duration = Duration::from_secs(2);

pub enum Notice<'a> {
    Changed {
        id: &'a str,
        head: Head,
    },
    /// Listening has begun, or begun again. Any change before now may have been missed.
    Connected,
}

/// Calls `hear` until the connection is lost, or its server becomes read-only.
pub(in crate::store) async fn listen(mut listener: PgListener, hear: &impl Fn(Notice<'_>)) {
    hear(Notice::Connected);
    loop {
        match timeout(QUIET_TIME, listener.try_recv()).await {
            Ok(Ok(Some(notification))) => read(notification.payload()).into_iter().for_each(hear),
            Ok(_) => return,
            Err(_) => {
                let answer = timeout(CHECK_TIMEOUT, listener.fetch_one(ASK_READ_ONLY)).await;
                if !matches!(answer, Ok(Ok(row)) if check_writable(&row).is_ok()) {
                    return;
                }
            }
        }
    }
}

/// A payload is `ID:VERSION:TAG`.
fn read(payload: &str) -> Option<Notice<'_>> {
    let (id, head) = payload.split_once(':')?;
    let (version, tag) = head.split_once(':')?;
    let head = Head {
        version: version.parse().ok()?,
        tag: tag.parse().ok()?,
    };
    Some(Notice::Changed { id, head })
}
