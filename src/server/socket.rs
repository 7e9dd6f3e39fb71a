//! A socket that can be watched while hyper reads and writes it.

use std::io;
use std::pin::{Pin, pin};
use std::sync::Mutex;
use std::task::{Context, Poll};

use futures_util::FutureExt;
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;

use super::lock;

/// How much the kernel may hold unsent. Left to itself it takes megabytes, and reports room again only when a
/// third has gone, so a slow but steady reader would look stalled.
#[cfg(target_os = "linux")]
const MAX_UNSENT_BYTES: u32 = 128 * 1024;

/// Only one task uses it, so the lock is never contended.
pub(super) struct Socket(Mutex<State>);

struct State {
    stream: TcpStream,
    was_active: bool,
}

impl Socket {
    pub fn new(stream: TcpStream) -> Self {
        // These fail only if the client has already left, which the first read will show.
        let _ = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(MAX_UNSENT_BYTES);
        Self(Mutex::new(State {
            stream,
            was_active: false,
        }))
    }

    /// Whether anything was read or written since the last call.
    pub fn take_activity(&self) -> bool {
        std::mem::take(&mut lock(&self.0).was_active)
    }

    /// Whether the client has closed its side, even if what it sent before that is still unread.
    pub fn is_closed_by_client(&self) -> bool {
        let state = lock(&self.0);
        let readiness = pin!(state.stream.ready(Interest::READABLE)).now_or_never();
        readiness.is_some_and(|ready| ready.map_or(true, |ready| ready.is_read_closed()))
    }

    fn transfer<T>(&self, poll: impl FnOnce(Pin<&mut TcpStream>) -> Poll<T>) -> Poll<T> {
        let mut state = lock(&self.0);
        let outcome = poll(Pin::new(&mut state.stream));
        state.was_active |= outcome.is_ready();
        outcome
    }
}

impl AsyncRead for &Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.transfer(|stream| stream.poll_read(context, buffer))
    }
}

impl AsyncWrite for &Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.transfer(|stream| stream.poll_write(context, bytes))
    }

    /// TCP has nothing to flush.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.transfer(|stream| stream.poll_shutdown(context))
    }
}
