//! The tokens that are words: moves, move numbers, results and marks.

use super::{Scanned, Token};
use crate::draughts::notation::{is_dash, is_separator};
use crate::draughts::pdn::Outcome;

/// A number of this many digits is a year, and not a square or a move's number.
const YEAR_DIGITS: usize = 4;
/// The only move numbers of four digits that a game can reach.
const LAST_MOVE_NUMBERS: [&str; 2] = ["1000", "1001"];
const MAX_MARK_LENGTH: usize = 3;

/// The signs for how a position stands, and their standard codes.
const VERDICTS: [(&str, &str); 14] = [
    ("=", "$10"),
    ("∞", "$13"),
    ("+=", "$14"),
    ("+/=", "$14"),
    ("⩲", "$14"),
    ("=+", "$15"),
    ("=/+", "$15"),
    ("⩱", "$15"),
    ("+/-", "$16"),
    ("±", "$16"),
    ("-/+", "$17"),
    ("∓", "$17"),
    ("+-", "$18"),
    ("-+", "$19"),
];

/// How many of the first `most` bytes are digits running.
fn digits(text: &str, most: usize) -> usize {
    text.bytes()
        .take(most)
        .take_while(u8::is_ascii_digit)
        .count()
}

fn after_digits(text: &str) -> &str {
    &text[digits(text, usize::MAX)..]
}

fn after_separator(text: &str) -> Option<&str> {
    Some(text.trim_start().strip_prefix(is_separator)?.trim_start())
}

pub(super) fn is_date(text: &str) -> bool {
    digits(text, YEAR_DIGITS) == YEAR_DIGITS && text[YEAR_DIGITS..].starts_with(is_dash)
}

pub(super) fn result_or_move(text: &str) -> Option<Scanned<'_>> {
    if let Some(draw) = draw(text) {
        return Some(draw);
    }
    let first = digits(text, YEAR_DIGITS);
    if first == 0 || first == YEAR_DIGITS {
        return None;
    }
    let mut rest = &text[first..];
    while let Some(next) = after_separator(rest) {
        let after = after_digits(next);
        // A dash may also be punctuation that stands before a move, or before its number.
        let is_punctuation = rest.starts_with(char::is_whitespace)
            && (after.starts_with('.') || after.starts_with(is_separator));
        if after.len() == next.len() || is_punctuation {
            break;
        }
        rest = after;
    }
    let word = &text[..text.len() - rest.len()];
    if word.len() == first {
        return None;
    }
    let may_be_result =
        first == 1 && word.starts_with(['0', '1', '2']) && word.ends_with(['0', '1', '2']);
    if may_be_result && let Some(outcome) = Outcome::parse(word) {
        return Some((Token::End(outcome), word.len()));
    }
    Some((Token::Move, word.len()))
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
        Token::End(Outcome::Drawn),
        text.len() - after_half(second)?.len(),
    ))
}

fn after_name(text: &str) -> Option<&str> {
    let rank = text.strip_prefix(|file| matches!(file, 'a'..='j' | 'A'..='J'))?;
    let length = digits(rank, 2);
    (length > 0).then(|| &rank[length..])
}

/// What follows any further squares of a move, each after a separator.
fn after_more_names(mut text: &str) -> &str {
    while let Some(after) = after_separator(text).and_then(after_name) {
        text = after;
    }
    text
}

/// `c3-d4`, or `d4:f6:d8`.
pub(super) fn named_move(text: &str) -> Option<Scanned<'_>> {
    let rest = after_more_names(after_name(after_separator(after_name(text)?)?)?);
    Some((Token::Move, text.len() - rest.len()))
}

/// `cd4`, `c:e5` or `c:e5:g7`, as a whole word.
pub(super) fn short_move(text: &str) -> Option<Scanned<'_>> {
    let is_file = |letter| matches!(letter, 'a'..='h');
    let after_file = text.strip_prefix(is_file)?;
    let landing = after_file.strip_prefix(is_separator).unwrap_or(after_file);
    let after_landing = landing
        .strip_prefix(is_file)?
        .strip_prefix(|rank| matches!(rank, '1'..='8'))?;
    let rest = after_more_names(after_landing);
    (!rest.starts_with(char::is_alphanumeric))
        .then_some((Token::ShortMove, text.len() - rest.len()))
}

/// `W:W31-50:B1-20`, in either letter case, and perhaps in quotes or with spaces around its commas and colons.
pub(super) fn bare_fen(text: &str) -> Option<Scanned<'_>> {
    const SIGNS: [char; 2] = [',', ':'];
    let after_side = text
        .trim_start_matches('"')
        .strip_prefix(['W', 'B', 'w', 'b'])?;
    let mut rest = after_side.trim_start_matches(' ').strip_prefix(':')?;
    loop {
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || "-+.\"".contains(letter);
        rest = rest.trim_start_matches(' ').trim_start_matches(is_part);
        match rest.trim_start_matches(' ').strip_prefix(SIGNS) {
            Some(after_sign) => rest = after_sign,
            None => break,
        }
    }
    let fen = &text[..text.len() - rest.len()];
    // A capture in the short notation, such as `b:d4`, lists no white pieces.
    let lists_white = fen
        .split(':')
        .skip(1)
        .any(|field| field.trim_start().starts_with(['W', 'w']));
    lists_white.then_some((Token::BareFen, fen.len()))
}

pub(super) fn move_number(text: &str) -> Option<Scanned<'_>> {
    let (number, after) = text.split_at(digits(text, YEAR_DIGITS));
    if !after.starts_with(['.', '…']) {
        return None;
    }
    let dots = &after[..after.len() - after.trim_start_matches(['.', '…', ' ']).len()];
    let dots = dots.trim_end();
    let token = Token::MoveNumber {
        number: number.parse().ok()?,
        is_reply: dots != ".",
    };
    // `2011.04.03` is a date, `2217.` a move that ends a sentence, and `22.17` a slip.
    let next = &after[dots.len()..];
    let is_slip =
        (1..YEAR_DIGITS).contains(&digits(next, YEAR_DIGITS)) && result_or_move(next).is_none();
    ((number.len() < YEAR_DIGITS || LAST_MOVE_NUMBERS.contains(&number)) && !is_slip)
        .then_some((token, number.len() + dots.len()))
}

/// `!`, `?!`, `(?)` or `$4`.
pub(super) fn mark(text: &str) -> Option<Scanned<'_>> {
    let strength = |text: &str| {
        text.bytes()
            .take(MAX_MARK_LENGTH)
            .take_while(|byte| matches!(byte, b'!' | b'?'))
            .count()
    };
    let length = if let Some(code) = text.strip_prefix('$') {
        let length = digits(code, MAX_MARK_LENGTH);
        (length > 0).then_some(length + 1)?
    } else if let Some(inside) = text.strip_prefix('(') {
        let length = strength(inside);
        (length > 0 && inside[length..].starts_with(')')).then_some(length + 2)?
    } else {
        strength(text)
    };
    (length > 0).then(|| (Token::Mark(&text[..length]), length))
}

/// Whether `text` is one mark and nothing else.
pub(in crate::draughts::pdn) fn is_mark(text: &str) -> bool {
    mark(text).is_some_and(|(_, length)| length == text.len())
}

pub(super) fn verdict(text: &str) -> Option<Scanned<'_>> {
    let stands_alone = |rest: &str| {
        rest.chars()
            .next()
            .is_none_or(|next| next.is_whitespace() || next == ')')
    };
    let &(sign, code) = VERDICTS
        .iter()
        .find(|(sign, _)| text.strip_prefix(sign).is_some_and(stands_alone))?;
    Some((Token::Mark(code), sign.len()))
}
