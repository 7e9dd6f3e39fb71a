//! Retrograde analysis of a group: the positions that lead to each other without a conversion.
//!
//! Each position first gets the result of its best conversion. Results then spread backwards along the other moves,
//! nearest first. One move to a lost position wins. A position is lost when its last move has been refuted. Whatever
//! is never decided is a draw.

use std::ops::Range;

use super::entry::{Entry, TooLong};
use super::index::{Indexer, join, position_of, split};
use super::lookup::is_conversion;
use super::slice::{Army, Slice};
use crate::draughts::geometry::bit;
use crate::draughts::{Position, Proof, RawMove, Side};

const SIDES: [Side; 2] = [Side::Black, Side::White];

/// Gives the entry of the position after a conversion. The vector is room for moves.
pub(super) trait Conversions:
    Fn(&Position, RawMove, &mut Vec<RawMove>) -> Option<Entry>
{
}

impl<F: Fn(&Position, RawMove, &mut Vec<RawMove>) -> Option<Entry>> Conversions for F {}

#[derive(Clone, Copy)]
struct Node {
    /// The best result so far. A loss is final only when no move is open.
    entry: Entry,
    /// The moves inside the group that are not yet refuted, and one more if a conversion avoids losing.
    open: u8,
    /// Whether a file holds this entry.
    is_stored: bool,
}

impl Node {
    const UNUSED: Self = Self {
        entry: Entry::UNUSED,
        open: 0,
        is_stored: false,
    };
}

/// Memory that is used again for each group.
#[derive(Default)]
pub(super) struct Workspace {
    /// Those with Black to move, and then those with White to move, each in the order of an index.
    nodes: Vec<Node>,
    /// For each number of plies, the nodes that have been given a result in that many.
    queues: Vec<Vec<u32>>,
    moves: Vec<RawMove>,
    is_large: bool,
}

impl Workspace {
    fn enqueue(&mut self, node: usize, entry: Entry) {
        let Some(plies) = entry.plies().map(usize::from) else {
            return;
        };
        if self.queues.len() <= plies {
            self.queues.resize_with(plies + 1, Vec::new);
        }
        self.queues[plies].push(node as u32);
    }

    /// Appends the entries of the last group, both in full and as a file holds them.
    pub fn append_results(&self, entries: &mut Vec<u8>, to_pack: &mut Vec<u8>) {
        for node in &self.nodes {
            let proof = node.entry.proof();
            let is_undecided = proof == Proof::Loss && node.open > 0;
            let entry = if is_undecided {
                Entry::DRAW
            } else {
                node.entry
            };
            let stored = if !node.is_stored {
                Entry::UNUSED
            } else if self.is_large && proof == Proof::Win {
                // Its plies follow from those of the losses that it leads to.
                Entry::WON
            } else {
                entry
            };
            entries.push(entry.0);
            to_pack.push(stored.0);
        }
    }
}

pub(super) struct Group<'a> {
    pub indexer: &'a Indexer,
    /// Black's and White's sets of men, ascending.
    pub men: [&'a [u64]; 2],
    /// Black's and White's sets of kings, by rank.
    pub kings: [&'a [u64]; 2],
}

impl Group<'_> {
    /// The four lists that a position with `turn` to move takes its sets from.
    #[inline(always)]
    fn lists(&self, turn: Side) -> [&[u64]; 4] {
        let (mover, opponent) = (turn as usize, turn.opponent() as usize);
        let Self { men, kings, .. } = self;
        [men[mover], men[opponent], kings[mover], kings[opponent]]
    }

    #[inline(always)]
    fn radices(&self, turn: Side) -> [usize; 4] {
        self.lists(turn).map(<[u64]>::len)
    }

    /// The nodes with one side to move.
    #[inline(always)]
    fn half(&self) -> usize {
        self.radices(Side::Black).iter().product()
    }

    /// Where the nodes belong in the tables, in their order: the side to move, and a range of indexes.
    pub fn places(&self) -> impl Iterator<Item = (Side, Range<usize>)> {
        SIDES.into_iter().flat_map(move |turn| {
            let [own_men, enemy_men, own_kings, enemy_kings] = self.lists(turn);
            let army = |men: &[u64], kings: &[u64]| Army {
                men: men[0].count_ones() as u8,
                kings: kings[0].count_ones() as u8,
            };
            let radices = self.indexer.radices(Slice {
                mover: army(own_men, own_kings),
                opponent: army(enemy_men, enemy_kings),
            });
            own_men.iter().flat_map(move |&own| {
                enemy_men.iter().map(move |&enemy| {
                    let (_, own) = self.indexer.rank(turn, own);
                    let (_, enemy) = self.indexer.rank(turn.opponent(), enemy);
                    let first = join([own, enemy, 0, 0], radices);
                    (turn, first..first + own_kings.len() * enemy_kings.len())
                })
            })
        })
    }

    /// Leaves the results in `work`.
    pub fn solve(
        &self,
        conversions: impl Conversions,
        work: &mut Workspace,
    ) -> Result<(), TooLong> {
        let pieces = self.lists(Side::Black).map(|sets| sets[0].count_ones());
        work.is_large = pieces.iter().sum::<u32>() > self.indexer.pieces_with_plies;
        work.nodes.clear();
        let mut has_open_moves = false;
        for turn in SIDES {
            let [own_men, enemy_men, own_kings, enemy_kings] = self.lists(turn);
            for (&own_men, &enemy_men) in pairs(own_men, enemy_men) {
                for (&own_kings, &enemy_kings) in pairs(own_kings, enemy_kings) {
                    let sets = [own_men, enemy_men, own_kings, enemy_kings];
                    let node = match position_of(self.indexer.variant, turn, sets) {
                        Some(position) => first_result(&position, &conversions, work)?,
                        None => Node::UNUSED,
                    };
                    has_open_moves |= node.open > 0;
                    work.nodes.push(node);
                }
            }
        }
        if has_open_moves {
            self.spread_results(work)?;
        }
        Ok(())
    }

    fn spread_results(&self, work: &mut Workspace) -> Result<(), TooLong> {
        for index in 0..work.nodes.len() {
            let Node { entry, open, .. } = work.nodes[index];
            if entry != Entry::UNUSED && (open == 0 || entry.proof() == Proof::Win) {
                work.enqueue(index, entry);
            }
        }
        let mut plies = 0;
        while plies < work.queues.len() {
            let mut queue = std::mem::take(&mut work.queues[plies]);
            let entry = Entry::after(plies as u8);
            for node in queue.drain(..) {
                // A node is in an earlier queue too if a quicker win was found for it.
                if work.nodes[node as usize].entry == entry {
                    self.spread_back_from(node as usize, entry.before_move().ok_or(TooLong)?, work);
                }
            }
            work.queues[plies] = queue;
            plies += 1;
        }
        Ok(())
    }

    /// Gives `result` to each move that leads to `node`.
    #[inline(always)]
    fn spread_back_from(&self, node: usize, result: Entry, work: &mut Workspace) {
        let half = self.half();
        let turn = SIDES[usize::from(node >= half)];
        let mover = turn.opponent();
        let [enemy_men, own_men, enemy_kings, own_kings] =
            split(node - turn as usize * half, self.radices(turn));
        let digits = [own_men, enemy_men, own_kings, enemy_kings];
        let lists = self.lists(mover);
        let sets: [u64; 4] = std::array::from_fn(|place| lists[place][digits[place]]);
        let Some(position) = position_of(self.indexer.variant, mover, sets) else {
            return;
        };

        // Each of these moves can be undone by another, so the steps from a position also lead to it.
        work.moves.clear();
        position.add_raw_steps(&mut work.moves);
        for index in 0..work.moves.len() {
            let step = work.moves[index];
            if is_conversion(&position, step) {
                continue;
            }
            let (moved, mut digits) = (bit(step.from) | bit(step.to), digits);
            if position.is_idle(step) {
                digits[2] = self.indexer.rank(mover, sets[2] ^ moved).1;
            } else {
                digits[0] = lists[0].partition_point(|&men| men < sets[0] ^ moved);
            }
            let earlier = mover as usize * half + join(digits, self.radices(mover));
            if let Some(entry) = work.nodes[earlier].learn(result) {
                work.enqueue(earlier, entry);
            }
        }
    }
}

impl Node {
    /// Takes the result of one of its moves. Returns its own, if that has just been decided or improved.
    #[inline(always)]
    fn learn(&mut self, result: Entry) -> Option<Entry> {
        // With no open move it must capture, so it does not have this move.
        if self.open == 0 {
            return None;
        }
        let before = self.entry;
        self.entry = before.or_better(result);
        let is_new = if result.proof() == Proof::Win {
            self.entry != before
        } else {
            self.open -= 1;
            self.open == 0
        };
        is_new.then_some(self.entry)
    }
}

fn pairs<'a>(firsts: &'a [u64], seconds: &'a [u64]) -> impl Iterator<Item = (&'a u64, &'a u64)> {
    firsts
        .iter()
        .flat_map(move |first| seconds.iter().map(move |second| (first, second)))
}

/// What the conversions of `position` give, before its other moves are known.
#[inline(always)]
fn first_result(
    position: &Position,
    conversions: impl Conversions,
    work: &mut Workspace,
) -> Result<Node, TooLong> {
    work.moves.clear();
    position.add_raw_moves(&mut work.moves);
    // Captures are listed first.
    let must_capture = position.variant.rules().capture_is_compulsory
        && work.moves.first().is_some_and(|first| first.is_capture());
    let (mut entry, mut open) = (Entry::LOST, 0);
    for index in 0..work.moves.len() {
        let played = work.moves[index];
        if !is_conversion(position, played) {
            open += 1;
            continue;
        }
        let mut after = conversions(position, played, &mut work.moves).ok_or(TooLong)?;
        if work.is_large {
            after = after.without_distance();
        }
        entry = entry.or_better(after.before_move().ok_or(TooLong)?);
        if entry == Entry::WON {
            // No other move can do better.
            open = 0;
            break;
        }
    }
    Ok(Node {
        entry,
        open: open + u8::from(open > 0 && entry.proof() != Proof::Loss),
        is_stored: !must_capture,
    })
}
