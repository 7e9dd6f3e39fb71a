//! Accepts connections, bounds how long a client can hold one, and drains them at the end.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;

use super::Settings;
use super::client::Peer;
use super::layers::App;

/// Long enough for the longest search and its wait, and short enough to exit within 15 seconds.
const DRAIN_TIME: Duration = Duration::from_secs(13);
/// Closing with unread data resets the connection, and the client would lose a 413 or a 503 that it was sent.
const LINGER_TIME: Duration = Duration::from_secs(2);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const BACKLOG: u32 = 1024;
/// Bounds the headers of a request, and what a connection buffers.
const BUFFER_BYTES: usize = 64 * 1024;

pub(super) async fn serve(
    settings: &Settings,
    app: impl App,
    stopping: CancellationToken,
) -> Result<(), String> {
    let mut stop = pin!(stop_signal().map_err(|error| format!("cannot watch for signals: {error}"))?);
    let address = settings.address();
    let listener = bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => format!("{address} is already in use; choose another port with --listen"),
        _ => format!("cannot listen on {address}: {error}"),
    })?;
    tracing::info!(url = format!("http://{}", listener.local_addr().unwrap_or(address)), "listening");

    let patience = Duration::from_millis(settings.client_timeout_ms);
    let places = Arc::new(Semaphore::new(settings.max_connections as usize));
    // Each connection holds a receiver, so the channel closes when the last one ends.
    let drain = watch::Sender::new(());
    loop {
        let (stream, place) = tokio::select! {
            accepted = accept(&listener, &places) => accepted,
            () = &mut stop => break,
        };
        tokio::spawn(converse(stream, place, app.clone(), drain.subscribe(), patience));
    }

    drop(listener);
    tracing::info!("stopping");
    stopping.cancel();
    drain.send_replace(());
    if timeout(DRAIN_TIME, drain.closed()).await.is_err() {
        tracing::warn!("closing the connections that did not finish");
    }
    Ok(())
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows the same option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Failing to accept, as when file descriptors run out, passes once other connections close.
async fn accept(listener: &TcpListener, places: &Arc<Semaphore>) -> (TcpStream, OwnedSemaphorePermit) {
    let place = places.clone().acquire_owned().await.expect("the semaphore is never closed");
    loop {
        match listener.accept().await {
            Ok((stream, _)) => return (stream, place),
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

async fn converse(
    mut stream: TcpStream,
    _place: OwnedSemaphorePermit,
    app: impl App,
    mut drain: watch::Receiver<()>,
    patience: Duration,
) {
    // Failures from here on are the client's leaving, or its speaking something other than HTTP.
    let _ = stream.set_nodelay(true);
    let timed_out =
        answer_requests(&mut stream, app, &mut drain, patience).await.is_err_and(|error| error.is_timeout());
    // An idle client may never close its side, and the end of the process must not wait for that.
    drop(drain);
    if !timed_out && stream.shutdown().await.is_ok() {
        let _ = timeout(LINGER_TIME, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    }
}

async fn answer_requests(
    stream: &mut TcpStream,
    app: impl App,
    drain: &mut watch::Receiver<()>,
    patience: Duration,
) -> hyper::Result<()> {
    let Ok(peer) = stream.peer_addr() else { return Ok(()) };
    let mut writer = TimeoutWriter::new(stream);
    writer.set_timeout(Some(patience));
    // hyper shares a service, and tower wants it alone. A cell spares a clone for each request.
    let app = RefCell::new(app);
    let service = hyper::service::service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(Peer(peer.ip()));
        app.borrow_mut().call(request.map(Body::new))
    });
    // The header timeout runs from the end of the last reply, so it closes idle connections too.
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(BUFFER_BYTES)
        // For small replies, one copy and a plain send beat a vectored write.
        .writev(false)
        .serve_connection(TokioIo::new(Box::pin(writer)), service);
    let mut connection = pin!(connection);
    tokio::select! {
        biased;
        ended = &mut connection => return ended,
        _ = drain.changed() => connection.as_mut().graceful_shutdown(),
    }
    connection.await
}

/// The handlers are installed at once, before the server says that it is listening.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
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
