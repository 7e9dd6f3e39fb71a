//! Splits PDN text into tokens in one pass, dropping comments, marks and stray words.

use super::{Outcome, is_derived};
use crate::checkers::notation::{is_dash, is_separator};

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
        Self {
            rest: text,
            line: 1,
            follows_space: true,
        }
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
            let ends_line = |&at: &usize| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            };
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
        '0'..='9' => draw(text).unwrap_or_else(|| number(text)),
        '[' => tag(text).unwrap_or_else(|| bracketed_prose(text)),
        '{' => comment(text),
        '(' => (Some(Token::OpenVariation), 1),
        ')' => (Some(Token::CloseVariation), 1),
        '*' => (Some(Token::End(Outcome::Unknown)), 1),
        '%' if follows_space => (None, text.find(LINE_ENDS).unwrap_or(text.len())),
        '/' => setup(text).unwrap_or(skip),
        '½' => draw(text).unwrap_or(skip),
        // Moves of another game must be reported, not skipped as words.
        'a'..='h' => match text.as_bytes() {
            [
                _,
                b'1'..=b'8',
                b'-' | b'x' | b':',
                b'a'..=b'h',
                b'1'..=b'8',
                ..,
            ] => (Some(Token::Move(&text[..5])), 5),
            _ => skip,
        },
        _ => skip,
    }
}

fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_ascii_digit())
}

fn draw(text: &str) -> Option<Scanned<'_>> {
    fn after_half(text: &str) -> Option<&str> {
        text.strip_prefix("1/2").or_else(|| text.strip_prefix('½'))
    }
    let second = after_half(text)?
        .trim_start_matches(' ')
        .strip_prefix(is_dash)?
        .trim_start_matches(' ');
    Some((
        Some(Token::End(Outcome::Drawn)),
        text.len() - after_half(second)?.len(),
    ))
}

fn number(text: &str) -> Scanned<'_> {
    let mut rest = after_digits(text);
    let digits = text.len() - rest.len();
    while let Some(next) = rest
        .trim_start()
        .strip_prefix(is_separator)
        .map(str::trim_start)
    {
        let after = after_digits(next);
        // A dash may also be punctuation that stands before a move number.
        let is_spaced = rest.starts_with(char::is_whitespace);
        if after.len() == next.len()
            || (is_spaced && (after.starts_with('.') || after.starts_with(is_separator)))
        {
            break;
        }
        rest = after;
    }
    let word = &text[..text.len() - rest.len()];
    if word.len() == digits {
        return (rest.starts_with('.').then_some(Token::MoveNumber), digits);
    }
    if digits > 3 {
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
    let value = after_name
        .trim_start_matches([' ', '\t'])
        .strip_prefix(['"', '“'])?;
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        .then_some((name, value))
}

/// A value ends at a quote before `]`, so bare quotes inside it are kept. Failing that, it ends at
/// the first `]` or with its line.
fn tag(text: &str) -> Option<Scanned<'_>> {
    let (name, body) = tag_opening(text)?;
    // Between straight quotes, typographic ones are only text.
    let is_curly = |tag: &str, value: &str| tag[..tag.len() - value.len()].ends_with('“');
    let allows_curly = is_curly(text, body);
    let opens_another = |rest: &str| {
        tag_opening(rest).is_some_and(|(_, value)| {
            allows_curly || (after_bracket(value).is_none() && !is_curly(rest, value))
        })
    };
    let mut letters = body.char_indices().peekable();
    let mut limit = body.len();
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next_if(|&(_, escaped)| matches!(escaped, '"' | '\\'));
        } else if (letter == '"' || (letter == '”' && allows_curly))
            && let Some(rest) = after_bracket(&body[at + letter.len_utf8()..])
        {
            return Some((
                Some(Token::Tag {
                    name,
                    value: &body[..at],
                }),
                text.len() - rest.len(),
            ));
        } else if LINE_ENDS.contains(&letter) || (letter == '[' && opens_another(&body[at..])) {
            // Stopping at the next tag keeps a long line of unclosed ones linear.
            limit = at;
            break;
        }
    }
    let end = body[..limit].find(']').unwrap_or(limit);
    let value = body[..end].trim_end_matches([' ', '\t', '"']);
    Some((
        Some(Token::Tag { name, value }),
        text.len() - body.len() + end,
    ))
}

fn after_bracket(text: &str) -> Option<&str> {
    text.trim_start_matches([' ', '\t']).strip_prefix(']')
}

/// Brackets that hold no quoted value: a remark, or a tag that matters whose quotes were left out.
fn bracketed_prose(text: &str) -> Scanned<'_> {
    let end = text[1..]
        .find(['[', ']', '\n', '\r'])
        .map(|at| at + 1)
        .filter(|&at| text[at..].starts_with(']'));
    let Some(end) = end else { return (None, 1) };
    let tag = text[1..end]
        .trim()
        .split_once(' ')
        .filter(|(name, _)| is_derived(name));
    (tag.map(|(name, value)| Token::Tag { name, value }), end + 1)
}

fn setup(text: &str) -> Option<Scanned<'_>> {
    let quoted = text
        .strip_prefix("/FEN")?
        .trim_start_matches(' ')
        .strip_prefix('"')?;
    let (fen, rest) = quoted.split_at(quoted.find(['"', '\n', '\r'])?);
    let rest = rest
        .strip_prefix('"')?
        .trim_start_matches(' ')
        .strip_prefix('/')?;
    Some((Some(Token::Setup(fen)), text.len() - rest.len()))
}

/// A comment that was left open must not swallow the later games. It may quote a tag on a line of its own, but
/// not an `Event`, not after a blank line, and not without a `}` to follow.
fn comment(text: &str) -> Scanned<'_> {
    let mut next_game = None;
    for (at, found) in text.match_indices(['{', '}', '\n', '\r']).skip(1) {
        let (before, after) = text.split_at(at + 1);
        match found {
            "}" => return (None, at + 1),
            "{" if next_game.is_some() => break,
            "{" => {}
            _ => {
                let Some((name, _)) = tag_opening(after) else {
                    continue;
                };
                next_game = next_game.or(Some(at + 1));
                if name == "Event"
                    || ["\n\n", "\n\r\n", "\r\r"]
                        .iter()
                        .any(|blank| before.ends_with(blank))
                {
                    break;
                }
            }
        }
    }
    (
        Some(Token::UnclosedComment),
        next_game.unwrap_or(text.len()),
    )
}
