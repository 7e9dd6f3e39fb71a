//! The transposition table: what the search has learned about each position.
//!
//! Threads share it without locks. A slot is two words: the data, and the key combined with the data by exclusive or.
//! If two threads write a slot at once and mix their words, the key no longer matches, and the slot counts as empty.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::draughts::{Position, Side};

/// The memory that one entry takes.
pub const ENTRY_BYTES: usize = size_of::<Slot>();
const BUCKET_SLOTS: usize = 4;
/// The table starts small, because clearing a large one would use up a short search.
const FIRST_ENTRIES: usize = 1 << 10;
/// When a slot is needed, an entry counts as this many plies shallower for each search since it was stored.
const PLIES_PER_AGE: i32 = 4;
/// A bound does not replace an entry for the same position from this search that is this much deeper.
const MUCH_DEEPER: i8 = 4;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: i16,
    /// At least 1.
    pub depth: i8,
    pub bound: Bound,
    /// An index into the position's moves, in the order they are generated.
    pub best: Option<u16>,
    /// The number of the search that stored it. It wraps around.
    pub age: u8,
}

impl Entry {
    const NO_MOVE: u16 = u16::MAX;

    #[inline(always)]
    fn to_word(self) -> u64 {
        let [a, b] = self.score.to_le_bytes();
        let [c, d] = self.best.unwrap_or(Self::NO_MOVE).to_le_bytes();
        u64::from_le_bytes([a, b, c, d, self.depth as u8, self.bound as u8, self.age, 0])
    }

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        let [a, b, c, d, depth, bound, age, _] = word.to_le_bytes();
        Self {
            score: i16::from_le_bytes([a, b]),
            depth: depth as i8,
            bound: match bound {
                0 => Bound::Upper,
                1 => Bound::Lower,
                _ => Bound::Exact,
            },
            best: Some(u16::from_le_bytes([c, d])).filter(|&best| best != Self::NO_MOVE),
            age,
        }
    }
}

#[derive(Default)]
struct Slot {
    check: AtomicU64,
    /// Zero while the slot is empty.
    data: AtomicU64,
}

impl Slot {
    /// The key and the data.
    #[inline(always)]
    fn load(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; BUCKET_SLOTS]);

// A bucket is one cache line.
const _: () = assert!(size_of::<Bucket>() == 64);

pub(super) struct TranspositionTable {
    /// Their number is a power of two.
    buckets: Vec<Bucket>,
}

impl TranspositionTable {
    pub fn new() -> Self {
        Self::with_entries(FIRST_ENTRIES)
    }

    fn with_entries(entries: usize) -> Self {
        let mut buckets = Vec::new();
        buckets.resize_with(entries / BUCKET_SLOTS, Bucket::default);
        Self { buckets }
    }

    /// Grows to suit searches that visit `nodes` positions, but not beyond `max_entries`, a power of two.
    pub fn grow_for(&mut self, nodes: u64, max_entries: usize) {
        let entries = self.buckets.len() * BUCKET_SLOTS;
        if entries >= max_entries || entries as u64 >= nodes {
            return;
        }
        let wanted = (nodes.min(max_entries as u64) as usize).next_power_of_two();
        // Every entry has to be moved, so it grows in few and large steps.
        let larger = Self::with_entries(wanted.max(4 * entries).min(max_entries));
        for slot in self.buckets.iter().flat_map(|Bucket(slots)| slots) {
            let (key, data) = slot.load();
            if data != 0 {
                larger.put(key, Entry::from_word(data));
            }
        }
        *self = larger;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot; BUCKET_SLOTS] {
        &self.buckets[key as usize & (self.buckets.len() - 1)].0
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        for slot in self.bucket(key) {
            let (found, data) = slot.load();
            if found == key && data != 0 {
                return Some(Entry::from_word(data));
            }
        }
        None
    }

    /// Replaces the entry for the same position, or else the least useful one of the bucket.
    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let slots = self.bucket(key);
        let (mut victim, mut least_use) = (&slots[0], i32::MAX);
        for slot in slots {
            let (found, data) = slot.load();
            let old = Entry::from_word(data);
            let searches_ago = entry.age.wrapping_sub(old.age);
            if found == key || data == 0 {
                if searches_ago == 0
                    && entry.bound != Bound::Exact
                    && old.depth >= entry.depth + MUCH_DEEPER
                {
                    return;
                }
                victim = slot;
                break;
            }
            let usefulness = i32::from(old.depth) - PLIES_PER_AGE * i32::from(searches_ago);
            if usefulness < least_use {
                (victim, least_use) = (slot, usefulness);
            }
        }
        let data = entry.to_word();
        victim.data.store(data, Relaxed);
        victim.check.store(key ^ data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i8, age: u8) -> Entry {
        Entry {
            score: -29_990,
            depth,
            bound: Bound::Lower,
            best: Some(300),
            age,
        }
    }

    /// Keys that share a bucket in the first table.
    fn key_number(number: u64) -> u64 {
        number << 8 | 7
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry_unless_another_is_much_older() {
        let table = TranspositionTable::new();
        let held = |number| table.get(key_number(number)).is_some();
        for (number, (depth, age)) in (1..).zip([(9, 0), (3, 1), (8, 1), (7, 1), (6, 1)]) {
            table.put(key_number(number), entry(depth, age));
        }
        assert_eq!([1, 2, 3, 4, 5].map(held), [true, false, true, true, true]);
        table.put(key_number(6), entry(1, 1));
        assert_eq!([1, 3, 4, 5, 6].map(held), [false, true, true, true, true]);
    }

    #[test]
    fn growing_keeps_every_entry() {
        let mut table = TranspositionTable::new();
        (1..=4).for_each(|number| table.put(key_number(number), entry(number as i8, 0)));
        table.grow_for(u64::MAX, 1 << 14);
        assert_eq!(table.buckets.len() * BUCKET_SLOTS, 1 << 14);
        for number in 1..=4 {
            assert_eq!(table.get(key_number(number)), Some(entry(number as i8, 0)));
        }
    }

    #[test]
    fn a_slot_with_the_words_of_two_entries_matches_neither() {
        let table = TranspositionTable::new();
        table.put(key_number(1), entry(5, 0));
        let slot = &table.bucket(key_number(1))[0];
        slot.data.store(entry(6, 0).to_word(), Relaxed);
        assert_eq!(
            [1, 2].map(|number| table.get(key_number(number))),
            [None; 2]
        );
    }
}
