//! Reads a file that arrives in pieces, so that only one piece is in memory.

use super::encoding::decode_like;
use super::parser::trees_from;
use super::read::{Reader, Record};
use crate::draughts::Variant;

/// What follows a game can change how it is read, as the end of a comment does. So a game waits for this much more text.
const LOOK_AHEAD_BYTES: usize = 64 * 1024;

pub(crate) struct Stream {
    expected: Option<Variant>,
    /// The first piece that has untagged games decides it.
    variant_of_file: Option<Variant>,
    guessed_encoding: Option<&'static str>,
    /// From the start of the first game that has not been taken.
    text: String,
    first_line: usize,
}

impl Stream {
    /// `expected` is as for [`read`](super::read).
    pub fn new(expected: Option<Variant>) -> Self {
        Self {
            expected,
            variant_of_file: None,
            guessed_encoding: None,
            text: String::new(),
            first_line: 1,
        }
    }

    /// Adds whole lines.
    pub fn push(&mut self, piece: &[u8]) {
        let decoded = decode_like(piece, self.guessed_encoding);
        self.guessed_encoding = self.guessed_encoding.or(decoded.guessed);
        self.text.push_str(&decoded.text);
    }

    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.guessed_encoding
    }

    /// The bytes of text that have not been taken.
    pub fn waiting(&self) -> usize {
        self.text.len()
    }

    /// Gives `take` each game that is complete, with its text, until that fails.
    pub fn take_games<E>(
        &mut self,
        is_at_end: bool,
        mut take: impl FnMut(Record, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        let text = self.text.as_str();
        let mut reader = Reader::new(text, self.expected, Variant::ALL);
        if self.variant_of_file.is_some() {
            reader.variant_of_file = self.variant_of_file.into();
        }
        let mut trees = trees_from(text, self.first_line, self.expected).peekable();
        let mut taken = 0;
        while let Some(tree) = trees.next() {
            let end = trees.peek().map_or(text.len(), |next| next.offset);
            if !is_at_end && end + LOOK_AHEAD_BYTES > text.len() {
                (taken, self.first_line) = (tree.offset, tree.first_line);
                break;
            }
            let source = &text[tree.offset..end];
            take(reader.record(tree), source)?;
            taken = end;
        }
        self.variant_of_file = reader.variant_of_file.into_inner().flatten();
        drop(trees);
        self.text.drain(..taken);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::pdn::{decode, read};

    #[test]
    fn a_file_in_pieces_gives_the_games_of_the_whole_and_keeps_little() {
        let games: [&[u8]; 4] = [
            b"[White \"\xcf\xe5\xf2\xf0\xee\xe2\"]\r\n1. 32-28 {compare\r\n[FEN \"W:W1:B2\"]\r\n} 19-23 2-0\r\n\r\n",
            b"[Event \"Forfeit\"]\n0-2\n",
            b"[Event \"Slip\"]\n1. 32-28 19-24 2. 28-24\n",
            b"[GameType \"25\"] 1. cd4 *\n",
        ];
        let file = [
            &games.concat().repeat(1500)[..],
            b"[Black \"\xdf\xed\"] 2-0",
        ]
        .concat();
        let (mut stream, mut records, mut sources) = (Stream::new(None), Vec::new(), String::new());
        let lines: Vec<&[u8]> = file.split_inclusive(|&byte| byte == b'\n').collect();
        let pieces = lines.chunks(1999).map(|lines| Some(lines.concat()));
        for piece in pieces.chain([None]) {
            stream.push(piece.as_deref().unwrap_or_default());
            let taken = stream.take_games(piece.is_none(), |record, source| {
                records.push(record);
                sources.push_str(source);
                Ok::<(), ()>(())
            });
            assert!(taken.is_ok() && stream.waiting() < LOOK_AHEAD_BYTES + 100);
        }
        let text = decode(&file).text;
        assert!(sources == text && records == read(&text, None).collect::<Vec<_>>());
    }
}
