//! Serves one connection, and bounds how long a client can hold it.

use std::cell::RefCell;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::client::Peer;
use super::layers::App;
use super::slots::{ConnectionLimit, ConnectionSlot, Permit};
use super::socket::Socket;

/// Closing with unread data resets the connection, and the client would lose a 413 or a 503 that it was sent.
const LINGER_TIME: Duration = Duration::from_secs(2);
/// Bounds the headers of a request, and what a connection buffers.
const BUFFER_BYTES: usize = 64 * 1024;
/// A connection that is silent for this long is checked on.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// There may be thousands of streams, and each is silent for most of its life.
const QUIET_TIME_OF_STREAM: Duration = Duration::from_secs(5);

pub(super) struct Connection<A> {
    pub app: A,
    pub peer: IpAddr,
    pub client_timeout: Duration,
    pub limit: ConnectionLimit,
    pub stopping: CancellationToken,
}

#[derive(PartialEq, Eq)]
enum CloseReason {
    /// The last reply was sent, or the client spoke something other than HTTP.
    Finished,
    /// The same, after it was closed to make room for a waiting connection.
    Evicted,
    /// The client has left or stalled, so the connection is dropped at once.
    Lost,
}

impl<A: App> Connection<A> {
    /// The server's drain waits for `in_drain` to be dropped.
    pub async fn serve(self, stream: TcpStream, permit: Permit, in_drain: TaskTrackerToken) {
        let permit = self.limit.admit(&stream, permit).await;
        let socket = Socket::new(stream);
        let keep_alive = !permit.is_queued;
        let slot = Arc::new(ConnectionSlot::new(self.limit.clone(), permit));
        let reason = self.answer_requests(&socket, &slot, keep_alive).await;
        // An idle client may never close its side, and neither the drain nor a waiting connection must wait for that.
        drop(in_drain);
        if reason == CloseReason::Evicted {
            slot.release();
        }
        if reason != CloseReason::Lost && (&socket).shutdown().await.is_ok() {
            let _ = timeout(
                LINGER_TIME,
                tokio::io::copy(&mut &socket, &mut tokio::io::sink()),
            )
            .await;
        }
    }

    async fn answer_requests(
        self,
        socket: &Socket,
        slot: &Arc<ConnectionSlot>,
        keep_alive: bool,
    ) -> CloseReason {
        let Self {
            app,
            peer,
            client_timeout,
            limit,
            stopping,
        } = self;
        let mut writer = TimeoutWriter::new(socket);
        writer.set_timeout(Some(client_timeout));
        // hyper shares a service, and tower wants it alone. A cell spares a clone for each request.
        let app = RefCell::new(app);
        let service = hyper::service::service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(Peer {
                address: peer,
                slot: slot.clone(),
            });
            app.borrow_mut().call(request.map(Body::new))
        });
        // The header timeout runs from the end of the last reply, so it closes idle connections too.
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(client_timeout)
            .keep_alive(keep_alive)
            .max_buf_size(BUFFER_BYTES)
            // For small replies, one copy and a plain send beat a vectored write.
            .writev(false)
            .serve_connection(TokioIo::new(Box::pin(writer)), service);

        let (mut connection, mut stop) = (pin!(connection), pin!(stopping.cancelled()));
        let (mut reason, mut is_closing) = (CloseReason::Finished, false);
        loop {
            let quiet_time = if slot.is_held() {
                QUIET_TIME
            } else {
                QUIET_TIME_OF_STREAM
            };
            tokio::select! {
                biased;
                outcome = &mut connection => {
                    return if outcome.is_err_and(|error| error.is_timeout()) { CloseReason::Lost } else { reason };
                }
                () = &mut stop, if !is_closing => {}
                () = sleep(quiet_time) => {
                    if socket.take_activity() {
                        continue;
                    }
                    // hyper notices a departure only if no byte has followed the request.
                    if socket.is_closed_by_client() {
                        return CloseReason::Lost;
                    }
                    if !limit.has_waiters() || !slot.is_held() {
                        continue;
                    }
                    reason = CloseReason::Evicted;
                }
            }
            // This closes an idle connection at once, and any other after its reply.
            connection.as_mut().graceful_shutdown();
            is_closing = true;
        }
    }
}
