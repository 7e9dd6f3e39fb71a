//! Splits PDN text into tokens in one pass. Nothing is dropped but white space.

mod brackets;
mod words;

use super::Outcome;
pub(super) use brackets::unescaped;
pub(super) use words::is_mark;

const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// The standard code for a forced move, which old files mark with a star.
const FORCED_MOVE: &str = "$7";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// The value still has its escapes.
    Tag {
        name: &'a str,
        value: &'a str,
        is_malformed: bool,
    },
    /// The FEN of a `/FEN "…"/` command.
    Setup(&'a str),
    /// A FEN at the start of a line, with nothing around it.
    BareFen,
    /// `12.`, or `12...` before a reply.
    MoveNumber {
        number: u32,
        is_reply: bool,
    },
    /// Squares with separators between them.
    Move,
    /// `cd4` or `c:e5`, unless it is part of a sentence.
    ShortMove,
    Mark(&'a str),
    Comment(&'a str),
    End(Outcome),
    OpenVariation,
    CloseVariation,
    UnclosedComment,
    /// Anything else, up to white space or another token.
    Stray,
}

/// A token and its place in the file.
#[derive(Clone, Copy)]
pub(super) struct Lexeme<'a> {
    pub token: Token<'a>,
    pub text: &'a str,
    /// Where `text` starts, in bytes.
    pub offset: usize,
    /// The line that it starts on, counted from 1.
    pub line: usize,
    /// The line breaks since the last token.
    pub breaks: usize,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }

    pub fn starts_line(&self) -> bool {
        self.breaks > 0
    }

    pub fn follows_blank_line(&self) -> bool {
        self.breaks > 1
    }
}

/// A token, and how many bytes it takes.
type Scanned<'a> = (Token<'a>, usize);

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    file: &'a str,
    offset: usize,
    line: usize,
    /// Whether the last token was a move, or a mark that is joined to one.
    is_after_move: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(file: &'a str, first_line: usize) -> Self {
        Self {
            file,
            offset: 0,
            line: first_line,
            is_after_move: false,
        }
    }

    /// Moves on by `length` bytes, and returns the line breaks in them.
    fn advance(&mut self, length: usize) -> usize {
        let bytes = self.file.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let breaks = (self.offset..self.offset + length)
            .filter(ends_line)
            .count();
        self.offset += length;
        self.line += breaks;
        breaks
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        let rest = self.file[self.offset..].trim_start();
        let space = self.file.len() - rest.len() - self.offset;
        let breaks = self.advance(space);
        let first = rest.chars().next()?;
        let is_joined_to_move = self.is_after_move && space == 0;
        let starts_line = breaks > 0 || self.offset == space;
        let (token, length) = if first == '*' && is_joined_to_move {
            (Token::Mark(FORCED_MOVE), 1)
        } else if starts_line && let Some(fen) = words::bare_fen(rest) {
            fen
        } else {
            scan(rest, first).unwrap_or_else(|| (Token::Stray, stray_length(rest)))
        };
        self.is_after_move = matches!(token, Token::Move | Token::ShortMove)
            || (is_joined_to_move && matches!(token, Token::Mark(_)));
        let lexeme = Lexeme {
            token,
            text: &rest[..length],
            offset: self.offset,
            line: self.line,
            breaks,
        };
        self.advance(length);
        Some(lexeme)
    }
}

fn scan(text: &str, first: char) -> Option<Scanned<'_>> {
    match first {
        '0'..='9' | '½' => words::result_or_move(text).or_else(|| words::move_number(text)),
        'a'..='j' | 'A'..='J' => words::named_move(text).or_else(|| words::short_move(text)),
        '[' => brackets::tag(text).or_else(|| brackets::remark(text)),
        '{' => Some(brackets::comment(text)),
        '%' => {
            let end = text.find(LINE_ENDS).unwrap_or(text.len());
            Some((Token::Comment(&text[1..end]), end))
        }
        '(' => words::mark(text).or(Some((Token::OpenVariation, 1))),
        ')' => Some((Token::CloseVariation, 1)),
        '*' => Some((Token::End(Outcome::Unknown), 1)),
        '/' => brackets::setup(text),
        _ => words::mark(text).or_else(|| words::verdict(text)),
    }
}

/// A stray word ends at a move even if nothing stands between them. Marks and `%` are part of it.
fn stray_length(text: &str) -> usize {
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        let rest = &text[at..];
        let starts_token = at > 0
            && match letter {
                '[' | '{' | '(' | ')' => true,
                '*' => {
                    !(previous.is_ascii_digit()
                        && rest[1..].starts_with(|next: char| next.is_ascii_digit()))
                }
                '/' => brackets::setup(rest).is_some(),
                'a'..='j' | 'A'..='J' => words::named_move(rest).is_some(),
                // The later numbers of a date are no move.
                '0'..='9' | '½' if !previous.is_ascii_digit() && !words::is_date(text) => {
                    words::result_or_move(rest).is_some()
                }
                _ => letter.is_whitespace(),
            };
        if starts_token {
            return at;
        }
        previous = letter;
    }
    text.len()
}
