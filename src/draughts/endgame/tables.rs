//! One variant's open tables, and what they say of a position.

use std::cmp::Reverse;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use super::entry::Entry;
use super::file::{BLOCK_ENTRIES, Table};
use super::index::Indexer;
use super::lookup::{Lookup, is_conversion};
use super::slice::Slice;
use crate::draughts::{Position, Proof, RawMove, Variant, files};

/// The most blocks that are kept unpacked, which is 64 MiB.
const CACHED_BLOCKS: usize = 4096;
/// The variants whose tables are part of the program.
pub const BUILT_IN_VARIANTS: [Variant; 3] =
    [Variant::English, Variant::Russian, Variant::Brazilian];
/// The most pieces in those tables.
pub const BUILT_IN_PIECES: u32 = 4;

/// How a position ends with best play, for the side to move. Claims of a draw are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exact {
    /// Win, draw or loss.
    pub proof: Proof,
    /// The plies to the end of the game. A draw has none, and a large table does not know them.
    pub plies: Option<u8>,
}

/// One move of a position that is in the tables.
#[derive(Clone, Copy)]
pub(in crate::draughts) struct TableMove {
    pub played: RawMove,
    /// For the side that plays it. Its plies include the move itself.
    pub exact: Exact,
    /// Higher is better. A winner that always plays a move of the highest worth is sure to finish.
    pub worth: i32,
}

#[derive(Default)]
struct CachedBlock {
    /// Counted through all the tables.
    number: usize,
    /// Empty until a block has been read.
    entries: Vec<u8>,
}

/// Open tables, and the blocks that were last read from them.
struct Files {
    /// By the id of its slice, each table with the number of its first block.
    tables: Vec<Option<(usize, Table)>>,
    cache: Vec<Mutex<CachedBlock>>,
}

impl Files {
    fn new(open: Vec<Table>) -> Self {
        let mut tables = Vec::new();
        tables.resize_with(Slice::ID_COUNT, || None);
        let mut blocks = 0;
        for table in open {
            let (id, first_block) = (table.slice.id(), blocks);
            blocks += table.block_count();
            tables[id] = Some((first_block, table));
        }
        let mut cache = Vec::new();
        cache.resize_with(blocks.min(CACHED_BLOCKS), Mutex::default);
        Self { tables, cache }
    }

    /// Opens the built-in files, which are joined in the order of [`Slice::all_up_to`].
    fn split(variant: Variant, mut joined: &'static [u8]) -> Self {
        let tables = Slice::all_up_to(BUILT_IN_PIECES).map_while(|slice| {
            let table = Table::open(variant, slice, joined).ok()?;
            joined = joined.get(table.bytes()..)?;
            Some(table)
        });
        Self::new(tables.collect())
    }

    fn read(&self, slice: Slice, index: usize) -> Option<Entry> {
        let (first_block, table) = self.tables[slice.id()].as_ref()?;
        let block = index / BLOCK_ENTRIES;
        let number = first_block + block;
        let slot = &self.cache[number % self.cache.len()];
        let mut cached = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if cached.number != number || cached.entries.is_empty() {
            let entries = table.unpack(block).ok()?;
            *cached = CachedBlock { number, entries };
        }
        Some(Entry(cached.entries[index % BLOCK_ENTRIES]))
    }
}

/// All of a variant's tables up to some number of pieces. Searches on any number of threads may share them.
pub struct EndgameTables {
    pub(super) indexer: Indexer,
    pieces: u32,
    /// The built-in files are opened by the first probe, so that a web page fetches them only for an ending.
    files: OnceLock<Files>,
}

impl EndgameTables {
    /// Uses the tables up to the largest number of pieces for which none is missing.
    pub fn new(variant: Variant, mut open: Vec<Table>) -> Self {
        let has_all = |pieces: &u32| {
            let is_open = |slice: Slice| open.iter().any(|table| table.slice == slice);
            Slice::all_with(*pieces).into_iter().all(is_open)
        };
        let pieces = (2..).take_while(has_all).last().unwrap_or(0);
        open.retain(|table| table.slice.pieces() <= pieces);
        Self {
            indexer: Indexer::new(variant),
            pieces,
            files: Files::new(open).into(),
        }
    }

    /// The tables that are part of the program, if `variant` has any.
    pub fn built_in(variant: Variant) -> Option<&'static Self> {
        static ALL: LazyLock<[EndgameTables; BUILT_IN_VARIANTS.len()]> = LazyLock::new(|| {
            BUILT_IN_VARIANTS.map(|variant| EndgameTables {
                indexer: Indexer::new(variant),
                pieces: BUILT_IN_PIECES,
                files: OnceLock::new(),
            })
        });
        ALL.iter().find(|tables| tables.indexer.variant == variant)
    }

    /// Up to this many pieces, a win or a loss comes with its plies.
    pub fn pieces_with_plies(&self) -> u32 {
        self.pieces.min(self.indexer.pieces_with_plies)
    }

    /// Every position with this many pieces or fewer has a result. It is 0 if there are no tables.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// `None` if the tables do not have the position, or a file has been damaged since it was opened.
    pub fn probe(&self, position: &Position) -> Option<Exact> {
        if !self.covers(position) {
            return None;
        }
        let entry = self.entry(position, &mut Vec::new())?;
        Some(self.exact(position, entry))
    }

    /// The moves of `position`, best first.
    pub(in crate::draughts) fn moves(&self, position: &Position) -> Option<Vec<TableMove>> {
        let entries = self.entries_of_moves(position)?;
        let mut moves: Vec<TableMove> = entries
            .into_iter()
            .map(|(played, entry)| TableMove {
                played,
                exact: self.exact(position, entry),
                worth: entry.worth(),
            })
            .collect();
        moves.sort_by_key(|table_move| Reverse(table_move.worth));
        Some(moves)
    }

    /// The position at `index`, if its entry does not follow from the entries after its moves. Only the true results
    /// agree in this way in every position.
    pub fn find_mistake(&self, slice: Slice, index: usize) -> Option<Position> {
        let position = self.indexer.position(slice, index)?;
        if position.must_capture() {
            return None;
        }
        let expected = self.entries_of_moves(&position).map(|moves| {
            let entries = moves.into_iter().map(|(_, entry)| entry);
            match entries.fold(Entry::LOST, Entry::or_better) {
                best if self.indexer.is_large(&position) && best.proof() == Proof::Win => {
                    Entry::WON
                }
                best => best,
            }
        });
        (expected.is_none() || self.stored(slice, index) != expected).then_some(position)
    }

    fn exact(&self, position: &Position, entry: Entry) -> Exact {
        Exact {
            proof: entry.proof(),
            plies: entry.plies().filter(|_| !self.indexer.is_large(position)),
        }
    }

    fn covers(&self, position: &Position) -> bool {
        position.variant == self.indexer.variant
            && position.piece_count() <= self.pieces
            && position.enemy != 0
            && position.uncrowned_men().next().is_none()
    }

    fn entries_of_moves(&self, position: &Position) -> Option<Vec<(RawMove, Entry)>> {
        if !self.covers(position) {
            return None;
        }
        let (mut legal, stack) = (Vec::new(), &mut Vec::new());
        position.add_raw_moves(&mut legal);
        let mut moves = Vec::with_capacity(legal.len());
        for played in legal {
            moves.push((played, self.entry_of_move(position, played, stack)?));
        }
        // A large table does not store the plies of a win. To find the slowest loss, look one move further.
        if self.indexer.is_large(position)
            && moves.iter().all(|(_, entry)| entry.proof() == Proof::Loss)
        {
            for (played, entry) in &mut moves {
                if !is_conversion(position, *played) {
                    let after = position.after_unchecked(*played);
                    *entry = self.best_entry_of_moves(&after, stack)?.before_move()?;
                }
            }
        }
        Some(moves)
    }
}

impl Lookup for EndgameTables {
    fn indexer(&self) -> &Indexer {
        &self.indexer
    }

    fn stored(&self, slice: Slice, index: usize) -> Option<Entry> {
        let open_built_in = || {
            let variant = self.indexer.variant;
            let joined = files::endgames(variant)?;
            Some(self.files.get_or_init(|| Files::split(variant, joined)))
        };
        self.files.get().or_else(open_built_in)?.read(slice, index)
    }
}
