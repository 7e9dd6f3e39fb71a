//! A bounded queue that serves its clients in rotation.

use std::collections::VecDeque;

use crate::server::client::Client;

pub(super) struct FairQueue<T> {
    capacity: usize,
    /// Each client that has something waiting, the next to be served first.
    clients: VecDeque<(Client, VecDeque<T>)>,
}

impl<T> FairQueue<T> {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            clients: VecDeque::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.clients.iter().map(|(_, items)| items.len()).sum()
    }

    /// A full queue still has room for a client who holds clearly less of it than another does.
    pub fn has_room(&self, client: Client) -> bool {
        let held = self
            .position(client)
            .map_or(0, |index| self.clients[index].1.len());
        self.len() < self.capacity || self.clients.iter().any(|(_, items)| items.len() > held + 1)
    }

    /// Drops `item` if there is no room for it. To make room, it drops the latest item of the longest line.
    pub fn push(&mut self, client: Client, item: T) {
        if !self.has_room(client) {
            return;
        }
        if self.len() == self.capacity
            && let Some((_, longest)) = self.clients.iter_mut().max_by_key(|(_, items)| items.len())
        {
            longest.pop_back();
        }
        match self.position(client) {
            Some(index) => self.clients[index].1.push_back(item),
            None => self.clients.push_back((client, VecDeque::from([item]))),
        }
    }

    pub fn pop(&mut self) -> Option<T> {
        let (client, mut items) = self.clients.pop_front()?;
        let item = items.pop_front();
        if !items.is_empty() {
            self.clients.push_back((client, items));
        }
        item
    }

    pub fn retain(&mut self, is_wanted: impl Fn(&T) -> bool) {
        self.clients.retain_mut(|(_, items)| {
            items.retain(&is_wanted);
            !items.is_empty()
        });
    }

    fn position(&self, client: Client) -> Option<usize> {
        self.clients.iter().position(|&(other, _)| other == client)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each item is from the client that its letter names.
    fn served(capacity: usize, items: &str) -> String {
        let mut queue = FairQueue::new(capacity);
        for item in items.split(' ') {
            queue.push(Client::at([10, 0, 0, item.as_bytes()[0]].into()), item);
        }
        std::iter::from_fn(|| queue.pop())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn clients_acquires() {
        assert_eq!(served(9, "a1 a2 a3 b1 c1 b2"), "a1 b1 c1 a2 b2 a3");
    }

    #[test]
    fn a_full_queue_is_shared_evenly() {
        assert_eq!(served(4, "a1 a2 a3 a4 a5 b1 b2 b3"), "a1 b1 a2 b2");
        assert_eq!(served(2, "a1 b1 c1"), "a1 b1");
    }
}
