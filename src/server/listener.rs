//! Accepts connections, and drains them at the end.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::connection::Connection;
use super::layers::App;
use super::pool::MAX_QUEUE_TIME_WHEN_STOPPING;
use super::settings::Settings;
use super::slots::{ConnectionLimit, Permit};
use crate::ops::MAX_TIME_MS;

/// The last wait for a thread, the longest search that is not cut short, and a second to send its reply.
const DRAIN_TIME: Duration =
    MAX_QUEUE_TIME_WHEN_STOPPING.saturating_add(Duration::from_millis(MAX_TIME_MS + 1000));
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const BACKLOG: u32 = 1024;

/// `background` starts once the address is this server's own.
pub(super) async fn serve(
    settings: &Settings,
    app: impl App,
    stopping: CancellationToken,
    background: impl Future<Output = ()> + Send + 'static,
) -> Result<(), String> {
    let mut stop =
        pin!(stop_signal().map_err(|error| format!("cannot watch for signals: {error}"))?);
    let address = settings.address;
    let listener = bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            format!("{address} is already in use; choose another port with --listen")
        }
        _ => format!("cannot listen on {address}: {error}"),
    })?;
    tracing::info!(
        url = format!("http://{}", listener.local_addr().unwrap_or(address)),
        "listening"
    );

    tokio::spawn(background);

    let (limit, drain) = (
        ConnectionLimit::new(settings.max_connections as usize),
        TaskTracker::new(),
    );
    loop {
        let (stream, peer, permit) = tokio::select! {
            accepted = accept(&listener, &limit) => accepted,
            () = &mut stop => break,
        };
        let connection = Connection {
            app: app.clone(),
            peer: peer.ip(),
            client_timeout: settings.client_timeout,
            limit: limit.clone(),
            // A token of its own has a lock of its own.
            stopping: stopping.child_token(),
        };
        tokio::spawn(connection.serve(stream, permit, drain.token()));
    }

    drop(listener);
    tracing::info!("stopping");
    stopping.cancel();
    drain.close();
    if timeout(DRAIN_TIME, drain.wait()).await.is_err() {
        tracing::warn!("closing the connections that did not finish");
    }
    Ok(())
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()
    } else {
        TcpSocket::new_v6()
    }?;
    // On Windows the same option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Failing to accept, as when file descriptors run out, passes once other connections close.
async fn accept(
    listener: &TcpListener,
    limit: &ConnectionLimit,
) -> (TcpStream, SocketAddr, Permit) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => return (stream, peer, limit.arrive().await),
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

/// The handlers are installed at once, before the server says that it is listening.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
