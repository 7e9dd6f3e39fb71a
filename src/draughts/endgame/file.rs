//! The file of one table: a [`Header`] in an envelope, and then the entries in blocks.
//!
//! Each block is compressed with DEFLATE by itself, so that a probe reads only one.

use std::borrow::Cow;
use std::ops::Range;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::index::table_length;
use super::slice::Slice;
use crate::draughts::envelope::{Envelope, HEADER_BYTES};
use crate::draughts::{FileError, Variant};

const ENVELOPE: Envelope = Envelope {
    magic: *b"TBET",
    format: 1,
    name: "an endgame table",
};
/// Larger blocks compress better, and smaller ones are quicker to probe.
pub const BLOCK_ENTRIES: usize = 16 * 1024;
const COMPRESSION_LEVEL: u8 = 6;

/// It is written with postcard.
#[derive(Serialize, Deserialize)]
struct Header {
    variant: String,
    slice: Slice,
    /// The length and the CRC-32 of each compressed block.
    blocks: Vec<(u16, u32)>,
}

/// Compresses [`BLOCK_ENTRIES`] entries, or the last ones of a table.
pub fn pack_block(entries: &[u8]) -> Vec<u8> {
    // An unused entry repeats the one before it, which costs least to compress.
    let is_used = |entry: &u8| *entry != Entry::UNUSED.0;
    let mut last = entries.iter().copied().find(is_used).unwrap_or(0);
    let filled = entries.iter().map(|entry| {
        if is_used(entry) {
            last = *entry;
        }
        last
    });
    compress_to_vec(&filled.collect::<Vec<_>>(), COMPRESSION_LEVEL)
}

/// The file that holds these results of [`pack_block`].
pub fn table_file(variant: Variant, slice: Slice, blocks: &[Vec<u8>]) -> Vec<u8> {
    let describe = |block: &Vec<u8>| (block.len() as u16, crc32fast::hash(block));
    let header = Header {
        variant: variant.id().to_owned(),
        slice,
        blocks: blocks.iter().map(describe).collect(),
    };
    let header = postcard::to_allocvec(&header).expect("a header has only plain values");
    [ENVELOPE.seal(&header), blocks.concat()].concat()
}

/// Where the bytes of a table are kept.
pub trait Source: Send + Sync {
    /// `None` if they cannot all be read.
    fn read(&self, range: Range<usize>) -> Option<Cow<'_, [u8]>>;
}

impl<Bytes: AsRef<[u8]> + Send + Sync> Source for Bytes {
    fn read(&self, range: Range<usize>) -> Option<Cow<'_, [u8]>> {
        self.as_ref().get(range).map(Cow::Borrowed)
    }
}

struct Block {
    bytes: Range<usize>,
    checksum: u32,
}

/// An open table. Only its header is in memory.
pub struct Table {
    pub(super) slice: Slice,
    entry_count: usize,
    blocks: Vec<Block>,
    source: Box<dyn Source>,
}

impl Table {
    /// Reads the header. Each block is checked when it is read.
    ///
    /// # Errors
    ///
    /// The header is not sound, or it is that of another table.
    pub fn open(
        variant: Variant,
        slice: Slice,
        source: impl Source + 'static,
    ) -> Result<Self, FileError> {
        let read_start = |length| source.read(0..length).ok_or(FileError::Incomplete);
        let mut offset = ENVELOPE.length(&read_start(HEADER_BYTES)?)?;
        let header: Header = postcard::from_bytes(ENVELOPE.open(&read_start(offset)?)?)
            .or(Err(FileError::Damaged))?;
        if header.variant != variant.id() || header.slice != slice {
            let subject = format!("{} {}", header.variant.escape_debug(), header.slice);
            return Err(FileError::WrongSubject(subject));
        }
        let entry_count = table_length(variant, slice);
        if header.blocks.len() != entry_count.div_ceil(BLOCK_ENTRIES) {
            return Err(FileError::Damaged);
        }
        let blocks = header.blocks.into_iter().map(|(length, checksum)| {
            let bytes = offset..offset + usize::from(length);
            offset = bytes.end;
            Block { bytes, checksum }
        });
        Ok(Self {
            slice,
            entry_count,
            blocks: blocks.collect(),
            source: Box::new(source),
        })
    }

    /// The length of its file.
    pub fn bytes(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.bytes.end)
    }

    /// How many blocks it has.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Reads the whole file.
    ///
    /// # Errors
    ///
    /// A block is missing, or does not match its checksum.
    pub fn check(&self) -> Result<(), FileError> {
        (0..self.blocks.len()).try_for_each(|block| self.packed(block).map(drop))
    }

    /// The entries of one block.
    ///
    /// # Errors
    ///
    /// The block is missing or damaged.
    pub fn unpack(&self, block: usize) -> Result<Vec<u8>, FileError> {
        let expected = BLOCK_ENTRIES.min(self.entry_count - block * BLOCK_ENTRIES);
        match decompress_to_vec_with_limit(&self.packed(block)?, BLOCK_ENTRIES) {
            Ok(entries) if entries.len() == expected => Ok(entries),
            _ => Err(FileError::Damaged),
        }
    }

    fn packed(&self, block: usize) -> Result<Cow<'_, [u8]>, FileError> {
        let Block { bytes, checksum } = &self.blocks[block];
        let packed = self.source.read(bytes.clone());
        let packed = packed.ok_or(FileError::Incomplete)?;
        if crc32fast::hash(&packed) != *checksum {
            return Err(FileError::Damaged);
        }
        Ok(packed)
    }
}
