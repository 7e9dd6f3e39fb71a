//! A file of weights or an endgame table is refused, or else every part of it can be read or refused.
#![no_main]

use tablero::draughts::Variant;
use tablero::draughts::endgame::{Slice, Table};
use tablero::draughts::training::read_weights;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = with_right_checksum(bytes);
    let _ = read_weights(Variant::Italian, &file);
    for slice in Slice::all_up_to(3) {
        if let Ok(table) = Table::open(Variant::Italian, slice, file.clone()) {
            let _ = table.check();
            (0..table.block_count()).for_each(|block| drop(table.unpack(block)));
        }
    }
});

/// Random changes would almost never get past the header's checksum.
fn with_right_checksum(bytes: &[u8]) -> Vec<u8> {
    let mut file = bytes.to_vec();
    if let Some((header, rest)) = file.split_first_chunk_mut::<16>() {
        let length = u32::from_le_bytes(header.as_chunks().0[2]) as usize;
        let checksum = crc32fast::hash(&rest[..length.min(rest.len())]);
        header[12..].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}
