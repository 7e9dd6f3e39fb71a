//! What one thread keeps from each search to the next.

use std::sync::Arc;

use super::ordering::Ordering;
use super::transposition::TranspositionTable;

pub(super) struct Memory {
    /// The helpers of a search share it.
    pub table: Arc<TranspositionTable>,
    pub ordering: Box<Ordering>,
    /// The number of the current search, for the entries that it stores.
    pub age: u8,
    /// The positions that earlier searches visited.
    pub earlier_nodes: u64,
    /// A power of two.
    pub max_entries: usize,
}

impl Memory {
    pub fn new(max_entries: usize) -> Self {
        Self {
            table: Arc::new(TranspositionTable::new()),
            ordering: Ordering::new(),
            age: 0,
            earlier_nodes: 0,
            max_entries,
        }
    }

    /// The memory of a helper, which has a history of its own.
    pub fn for_helper(&self) -> Self {
        Self {
            table: self.table.clone(),
            ordering: self.ordering.clone(),
            ..*self
        }
    }

    /// Grows the hash table for `nodes` more positions. It cannot grow while helpers share it.
    pub fn make_room(&mut self, nodes: u64) {
        if let Some(table) = Arc::get_mut(&mut self.table) {
            table.grow_for(self.earlier_nodes.saturating_add(nodes), self.max_entries);
        }
    }
}
