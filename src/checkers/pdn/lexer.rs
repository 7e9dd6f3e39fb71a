//! Splits PDN text into tokens in one pass, dropping comments, marks and stray words.

use super::Outcome;
use crate::checkers::notation::SEPARATORS;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// The value still has its escapes.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    /// The FEN of a `/FEN "…"/` command.
    Setup(&'a str),
    MoveNumber,
    Move(&'a str),
    End(Outcome),
    OpenVariation,
    CloseVariation,
    UnclosedComment,
}

pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    follows_space: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, follows_space: true }
    }
}

impl<'a> Iterator for Lexer<'a> {
    /// A token and the line that it starts on.
    type Item = (Token<'a>, usize);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let first = self.rest.chars().next()?;
            let (token, length) = scan(self.rest, first, self.follows_space);
            let (line, bytes) = (self.line, self.rest.as_bytes());
            let ends_line =
                |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            self.line += (0..length).filter(ends_line).count();
            self.follows_space = first.is_whitespace();
            self.rest = &self.rest[length..];
            if let Some(token) = token {
                return Some((token, line));
            }
        }
    }
}

/// The token at the start of `text`, if it is one, and how many bytes to pass over.
type Scanned<'a> = (Option<Token<'a>>, usize);

fn scan(text: &str, first: char, follows_space: bool) -> Scanned<'_> {
    let skip = (None, first.len_utf8());
    match first {
        '0'..='9' => number(text),
        '[' => tag(text).unwrap_or_else(|| bracketed_prose(text)),
        '{' => comment(text),
        '(' => (Some(Token::OpenVariation), 1),
        ')' => (Some(Token::CloseVariation), 1),
        '*' => (Some(Token::End(Outcome::Unknown)), 1),
        '%' if follows_space => (None, text.find(LINE_ENDS).unwrap_or(text.len())),
        '/' => setup(text).unwrap_or(skip),
        '½' if text.starts_with("½-½") => (Some(Token::End(Outcome::Drawn)), "½-½".len()),
        // Moves of another game must be reported, not skipped as words.
        'a'..='h' => match text.as_bytes() {
            [_, b'1'..=b'8', b'-' | b'x' | b':', b'a'..=b'h', b'1'..=b'8', ..] => {
                (Some(Token::Move(&text[..5])), 5)
            }
            _ => skip,
        },
        _ => skip,
    }
}

fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_ascii_digit())
}

fn number(text: &str) -> Scanned<'_> {
    if text.starts_with("1/2-1/2") {
        return (Some(Token::End(Outcome::Drawn)), "1/2-1/2".len());
    }
    let mut rest = after_digits(text);
    let digits = text.len() - rest.len();
    while let Some(next) = rest.trim_start().strip_prefix(SEPARATORS).map(str::trim_start) {
        let after = after_digits(next);
        // A dash may also be punctuation that stands before a move number.
        let is_spaced = rest.starts_with(char::is_whitespace);
        if after.len() == next.len()
            || (is_spaced && (after.starts_with('.') || after.starts_with(SEPARATORS)))
        {
            break;
        }
        rest = after;
    }
    let word = &text[..text.len() - rest.len()];
    if word.len() == digits {
        return (rest.starts_with('.').then_some(Token::MoveNumber), digits);
    }
    if digits > 2 {
        // A date or a span of years.
        return (None, word.len());
    }
    if word.starts_with(['0', '1', '2'])
        && digits == 1
        && let Some(outcome) = Outcome::parse(word)
    {
        return (Some(Token::End(outcome)), word.len());
    }
    // Old files mark a forced move with a star, which must not end the game.
    let marks = rest.len() - rest.trim_start_matches(['!', '?', '*']).len();
    (Some(Token::Move(word)), word.len() + marks)
}

/// The name of the tag that `text` opens, and the text after its opening quote.
fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let after_name =
        inside.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let name = &inside[..inside.len() - after_name.len()];
    let value = after_name.trim_start_matches([' ', '\t']).strip_prefix(['"', '“'])?;
    name.starts_with(|letter: char| letter.is_ascii_alphabetic()).then_some((name, value))
}

/// A value ends at a quote before `]`, so bare quotes inside it are kept. Failing that it ends with its line.
fn tag(text: &str) -> Option<Scanned<'_>> {
    let (name, body) = tag_opening(text)?;
    let mut letters = body.char_indices().peekable();
    let mut line_end = body.len();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next_if(|&(_, escaped)| matches!(escaped, '"' | '\\'))),
            '"' | '”' => {
                if let Some(rest) =
                    body[at + letter.len_utf8()..].trim_start_matches([' ', '\t']).strip_prefix(']')
                    && (letter == '"' || !text[..text.len() - body.len()].ends_with('"'))
                {
                    return Some((Some(Token::Tag { name, value: &body[..at] }), text.len() - rest.len()));
                }
            }
            '\n' | '\r' => {
                line_end = at;
                break;
            }
            _ => {}
        }
    }
    let value = body[..line_end].trim_end_matches([' ', '\t', ']', '"']);
    Some((Some(Token::Tag { name, value }), text.len() - body.len() + line_end))
}

/// Brackets that hold no quoted value: a remark, or a FEN whose quotes were left out.
fn bracketed_prose(text: &str) -> Scanned<'_> {
    let end =
        text[1..].find(['[', ']', '\n', '\r']).map(|at| at + 1).filter(|&at| text[at..].starts_with(']'));
    let Some(end) = end else { return (None, 1) };
    let fen = text[1..end].trim().strip_prefix("FEN ");
    (fen.map(|value| Token::Tag { name: "FEN", value }), end + 1)
}

fn setup(text: &str) -> Option<Scanned<'_>> {
    let body = text.strip_prefix("/FEN")?;
    let end = body.find('/')?;
    Some((Some(Token::Setup(body[..end].trim().trim_matches('"'))), text.len() - body.len() + end + 1))
}

/// A comment that meets a line of tags and then no `}` was left open, and must not swallow the later games.
fn comment(text: &str) -> Scanned<'_> {
    let mut next_game = None;
    for (at, found) in text.match_indices(['{', '}', '\n', '\r']).skip(1) {
        match found {
            "}" => return (None, at + 1),
            "{" if next_game.is_some() => break,
            "\n" | "\r" if next_game.is_none() => next_game = tag_opening(&text[at + 1..]).map(|_| at + 1),
            _ => {}
        }
    }
    (Some(Token::UnclosedComment), next_game.unwrap_or(text.len()))
}
