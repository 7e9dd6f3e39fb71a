//! A bare axum handler that returns a constant: the yardstick for `tools/load/throughput.py`.
//!
//! It has the same allocator and socket option as Tablero, so that only Tablero's own work is compared.

use axum::routing::post;
use axum::serve::ListenerExt;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const REPLY: &str = r#"{"play":"37-19","play2d":"( 4,5 ) -> ( 2,3 )","error":""}"#;

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let address = std::env::var("TABLERO_LISTEN").expect("TABLERO_LISTEN names the address");
    let listener = tokio::net::TcpListener::bind(address)
        .await?
        .tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(
        listener,
        axum::Router::new().route("/move", post(async || REPLY)),
    )
    .await
}
