//! The transposition table: what the search has learned about each position.

use crate::draughts::{Position, Side};

/// The table starts small, because clearing a large one would use up a short search.
const FIRST_LEN: usize = 1 << 10;
const MAX_LEN: usize = 1 << 20;

#[inline(always)]
pub(super) fn key(position: &Position) -> u64 {
    let fold = |value: u64, factor: u64| {
        let product = u128::from(value) * u128::from(factor);
        (product >> 64) as u64 ^ product as u64
    };
    let turn = u64::from(position.turn == Side::White) << 63;
    let pieces = fold(
        position.own ^ 0x243f_6a88_85a3_08d3 ^ turn,
        position.enemy ^ 0x1319_8a2e_0370_7344,
    );
    let [black, white] = position
        .king_runs
        .map(|run| u64::from(run.king) << 2 | u64::from(run.moves));
    let runs = (black << 8 | white).wrapping_mul(0xa409_3822_299f_31d1);
    fold(pieces ^ position.kings ^ runs, 0x9e37_79b9_7f4a_7c15)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u64,
    pub score: i16,
    pub depth: i8,
    pub bound: Bound,
    /// An index into the position's moves, in the order they are generated.
    pub best: Option<u16>,
}

pub(super) struct TranspositionTable {
    entries: Vec<Entry>,
}

impl TranspositionTable {
    pub fn new() -> Self {
        // Room that is reserved and never touched costs nothing, and growing into it moves nothing.
        let mut entries = Vec::with_capacity(MAX_LEN);
        entries.resize(FIRST_LEN, Entry::default());
        Self { entries }
    }

    /// Grows to suit a search that has visited `nodes` positions so far.
    pub fn grow_for(&mut self, nodes: u64) {
        // An index is the key's low bits, so after doubling each entry is at home in one of its two copies.
        while self.entries.len() < MAX_LEN && (self.entries.len() as u64) < nodes {
            self.entries.extend_from_within(..);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let entry = self.entries[key as usize & (self.entries.len() - 1)];
        if entry.key == key { Some(entry) } else { None }
    }

    #[inline]
    pub fn put(&mut self, entry: Entry) {
        let index = entry.key as usize & (self.entries.len() - 1);
        self.entries[index] = entry;
    }
}
