//! What the move numbers of a main line show: that a word which is not a move stands where one should.

/// A word that may stand for a move.
#[derive(Clone, Copy)]
pub(super) struct Gap<'a> {
    pub word: &'a str,
    pub line: usize,
    /// The index of the word's node in the main line.
    pub node: usize,
    /// If not, the numbering may only be unusual, and the next move must show whether one is missing.
    pub is_certain: bool,
}

/// What stands between one move number and the next.
pub(super) struct Span<'a> {
    pub number: u32,
    /// The moves that it should have. That is one if the number is written for the reply, as in `12...`.
    plies: usize,
    moves: usize,
    /// The first word that was skipped, and whether it came before any move.
    word: Option<(Gap<'a>, bool)>,
}

impl<'a> Span<'a> {
    pub fn new(number: u32, is_reply: bool) -> Self {
        Self {
            number,
            plies: if is_reply { 1 } else { 2 },
            moves: 0,
            word: None,
        }
    }

    pub fn add_move(&mut self) {
        self.moves += 1;
    }

    pub fn add_word(&mut self, word: &'a str, line: usize, node: usize) {
        let gap = Gap {
            word,
            line,
            node,
            is_certain: false,
        };
        self.word.get_or_insert((gap, self.moves == 0));
    }

    /// The word that stands for a move, now that the next number has come.
    pub fn gap_before_next_number(&self) -> Option<Gap<'a>> {
        let (gap, is_first) = self.word.filter(|_| self.moves < self.plies)?;
        // Some files number every ply, so a word after a move may be a remark.
        Some(Gap {
            is_certain: is_first,
            ..gap
        })
    }

    /// The same at the end of a game, where words such as "White resigns" often follow the last number.
    pub fn gap_at_end(&self) -> Option<Gap<'a>> {
        let (gap, is_first) = self.word.filter(|_| self.moves < self.plies)?;
        let is_certain = looks_like_a_move(gap.word);
        (is_first && (is_certain || self.moves > 0)).then_some(Gap { is_certain, ..gap })
    }
}

/// Every notation for a move has a digit, as `e4` and `11-l5` do. A number alone may be a year or a time.
fn looks_like_a_move(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit()) && word.contains(char::is_alphabetic)
}
