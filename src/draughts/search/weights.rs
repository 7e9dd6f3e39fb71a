//! Each variant's trained network. `tools/trainer` writes the files.

use std::sync::OnceLock;

use super::network::Network;
use crate::draughts::Variant;

pub(super) fn trained(variant: Variant) -> &'static Network {
    const COUNT: usize = Variant::ALL.len();
    static NETWORKS: [OnceLock<Network>; COUNT] = [const { OnceLock::new() }; COUNT];
    NETWORKS[variant as usize].get_or_init(|| Network::from_bytes(variant, file(variant)))
}

fn file(variant: Variant) -> &'static [u8] {
    match variant {
        Variant::English => include_bytes!("weights/english.bin"),
        Variant::Casual => include_bytes!("weights/casual.bin"),
        Variant::International => include_bytes!("weights/international.bin"),
        Variant::Brazilian => include_bytes!("weights/brazilian.bin"),
        Variant::Russian => include_bytes!("weights/russian.bin"),
        Variant::Pool => include_bytes!("weights/pool.bin"),
        Variant::Spanish => include_bytes!("weights/spanish.bin"),
        Variant::Italian => include_bytes!("weights/italian.bin"),
        Variant::Czech => include_bytes!("weights/czech.bin"),
        Variant::Thai => include_bytes!("weights/thai.bin"),
        Variant::Turkish => include_bytes!("weights/turkish.bin"),
        Variant::Frisian => include_bytes!("weights/frisian.bin"),
        Variant::Frysk => include_bytes!("weights/frysk.bin"),
        Variant::Antidraughts => include_bytes!("weights/antidraughts.bin"),
        Variant::Breakthrough => include_bytes!("weights/breakthrough.bin"),
    }
}
