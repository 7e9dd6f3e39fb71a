//! Each variant's trained network, which is read from its file when it is first needed.

use std::sync::OnceLock;

use super::network::Network;
use crate::draughts::{Variant, files};

type Networks = [OnceLock<Network>; Variant::ALL.len()];

/// It counts material alone for as long as a host has not supplied the file.
pub(super) fn trained(variant: Variant) -> &'static Network {
    static TRAINED: Networks = [const { OnceLock::new() }; _];
    static UNTRAINED: Networks = [const { OnceLock::new() }; _];
    let index = variant as usize;
    if let Some(network) = TRAINED[index].get() {
        return network;
    }
    match files::weights(variant) {
        Some(file) => TRAINED[index].get_or_init(|| Network::from_bytes(variant, file)),
        None => UNTRAINED[index].get_or_init(|| Network::from_bytes(variant, &[])),
    }
}
