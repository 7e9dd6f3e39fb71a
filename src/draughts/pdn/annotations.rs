//! Comments, marks and variations, in a flat form.

/// All that a game has besides its moves. Line 0 is the game, and line `n` is `variations[n - 1]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Annotations {
    pub variations: Vec<Variation>,
    pub notes: Vec<Note>,
}

/// Other moves that could have been played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The line that it leaves, which is an earlier one.
    pub parent: usize,
    /// The index of the first of the parent's moves that it replaces.
    pub ply: usize,
    /// Its moves, as text.
    pub moves: Vec<String>,
}

/// What is said at one point of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The line that it belongs to.
    pub line: usize,
    /// How many of that line's moves come before it.
    pub ply: usize,
    /// Text, which may have line breaks.
    pub comment: Option<String>,
    /// Such as `!`, `?!`, `(?)` and `$4`.
    pub marks: Vec<String>,
}

/// The standard glyph for a mark such as `!?` or `(!)`. A glyph stays as it is.
pub(super) fn as_glyph(mark: &str) -> &str {
    match mark.trim_start_matches('(').as_bytes() {
        [b'!', b'!', ..] => "$3",
        [b'?', b'?', ..] => "$4",
        [b'!', b'?', ..] => "$5",
        [b'?', b'!', ..] => "$6",
        [b'!', ..] => "$1",
        [b'?', ..] => "$2",
        _ => mark,
    }
}

/// `text` as a comment can hold it: with no `}`, no control character but the line break, and no
/// white space around its lines.
pub(super) fn tidy_comment(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    let is_blank = |letter: char| letter.is_whitespace() || letter.is_control();
    for line in text
        .trim_matches(is_blank)
        .lines()
        .flat_map(|line| line.split('\r'))
    {
        if !tidy.is_empty() {
            tidy.push('\n');
        }
        tidy.extend(
            line.trim_matches(is_blank)
                .chars()
                .map(|letter| match letter {
                    '}' => ')',
                    _ if letter.is_control() => ' ',
                    _ => letter,
                }),
        );
    }
    tidy
}
