//! Who a request is from, for sharing the server fairly.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Once};

use axum::http::{HeaderMap, HeaderName};
use ipnet::IpNet;

use super::slots::ConnectionSlot;

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

/// The connection that a request came on, which the listener adds to it.
#[derive(Clone)]
pub(super) struct Peer {
    pub address: IpAddr,
    pub slot: Arc<ConnectionSlot>,
}

/// An IPv4 address, or an IPv6 /64, since one subscriber usually has all of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Client(IpAddr);

impl Client {
    pub fn at(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V6(address) => Self(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
            address => Self(address),
        }
    }

    /// Each proxy appends the address that it was called from, so `X-Forwarded-For` is read from its end, for
    /// as long as the writer is trusted.
    pub fn of(mut address: IpAddr, headers: &HeaderMap, trusted_proxies: &[IpNet]) -> Self {
        let lists = headers.get_all(FORWARDED_FOR).iter().rev();
        let mut hops = lists
            .flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','))
            .peekable();
        let is_trusted = |address: IpAddr| {
            trusted_proxies
                .iter()
                .any(|proxies| proxies.contains(&address.to_canonical()))
        };
        if hops.peek().is_some() && !is_trusted(address) {
            warn_of_untrusted_proxy(address);
        }
        while is_trusted(address)
            && let Some(caller) = hops.next().and_then(read_hop)
        {
            address = caller;
        }
        Self::at(address)
    }
}

impl fmt::Display for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Some proxies add the port, and some put an IPv6 address in brackets even with no port.
fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let unbracketed = hop.strip_prefix('[').and_then(|hop| hop.strip_suffix(']'));
    let with_port = || hop.parse().ok().as_ref().map(SocketAddr::ip);
    unbracketed.unwrap_or(hop).parse().ok().or_else(with_port)
}

/// Behind a proxy that is not trusted, all clients share one address's limits. An operator should learn of that.
fn warn_of_untrusted_proxy(peer: IpAddr) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        tracing::warn!(
            %peer,
            "ignoring X-Forwarded-For from a peer that is not trusted; if it is your proxy, add it to --trusted-proxies"
        );
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_name_the_client() {
        for (peer, forwarded, client) in [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("10.0.0.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
            (
                "::ffff:10.0.0.1",
                "198.51.100.7:4711, 10.0.0.2",
                "198.51.100.7",
            ),
            ("10.0.0.1", "198.51.100.7, unknown", "10.0.0.1"),
            ("10.0.0.1", "[2001:db8:1:2::6]", "2001:db8:1:2::"),
            ("10.0.0.1", "[2001:db8:1:2::6]:443", "2001:db8:1:2::"),
            ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ] {
            let headers = HeaderMap::from_iter([(
                "x-forwarded-for".parse().unwrap(),
                forwarded.parse().unwrap(),
            )]);
            let found = Client::of(
                peer.parse().unwrap(),
                &headers,
                &["10.0.0.0/8".parse().unwrap()],
            );
            assert_eq!(
                found,
                Client(client.parse().unwrap()),
                "{forwarded} from {peer}"
            );
        }
    }
}
