//! `tablero health`: the health check of an image that holds no other program.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use clap::Args;

use super::Failure;

const TIMEOUT: Duration = Duration::from_secs(2);
const HEALTHY: &[u8; 12] = b"HTTP/1.1 200";

/// Exit with 0 if the server at the listening address is healthy
#[derive(Args)]
#[command(after_help = "Example:\n  tablero health --listen 127.0.0.1:7100")]
pub(super) struct Health;

impl Health {
    pub fn run(self, mut address: SocketAddr) -> Result<(), Failure> {
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let message = match status_line(address) {
            Ok(line) if line == *HEALTHY => return Ok(()),
            Ok(line) => format!("{address} answered {}", line.escape_ascii()),
            Err(error) => format!("{address} did not answer: {error}"),
        };
        Err(Failure::Failed(message))
    }
}

fn status_line(address: SocketAddr) -> io::Result<[u8; HEALTHY.len()]> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(b"GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut line = [0; HEALTHY.len()];
    stream.read_exact(&mut line)?;
    Ok(line)
}
