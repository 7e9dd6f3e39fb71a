//! The tokens that have an opening and a closing sign: tags, comments and set-up commands.

use super::{LINE_ENDS, Scanned, Token};
use crate::draughts::pdn::tags::is_derived;

/// The name of the tag that `text` opens, and the text after its opening quote.
fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let after_name =
        inside.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let name = &inside[..inside.len() - after_name.len()];
    let value = after_name.trim_start().strip_prefix(['"', '“'])?;
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        .then_some((name, value))
}

fn after_bracket(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix(']')
}

/// A value ends at a quote before `]`, so it may have bare quotes and line breaks. If none comes
/// before the next tag, it ends at the first `]` or with its first line.
pub(super) fn tag(text: &str) -> Option<Scanned<'_>> {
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
    let (mut limit, mut has_bracket) = (body.len(), false);
    while let Some((at, letter)) = letters.next() {
        has_bracket |= letter == ']';
        if letter == '\\' {
            letters.next_if(|&(_, escaped)| matches!(escaped, '"' | '\\'));
        } else if (letter == '"' || (letter == '”' && allows_curly))
            && let Some(rest) = after_bracket(&body[at + letter.len_utf8()..])
        {
            let token = Token::Tag {
                name,
                value: &body[..at],
                is_malformed: false,
            };
            return Some((token, text.len() - rest.len()));
        } else if (LINE_ENDS.contains(&letter)
            && (has_bracket || tag_opening(&body[at + 1..]).is_some()))
            || (letter == '[' && opens_another(&body[at..]))
        {
            // Stopping at the next tag keeps a long run of unclosed ones linear.
            limit = at;
            break;
        }
    }
    let end = body[..limit].find([']', '\n', '\r']).unwrap_or(limit);
    let value = body[..end].trim_end_matches([' ', '\t', '"']);
    let closing = usize::from(body[end..].starts_with(']'));
    Some((
        Token::Tag {
            name,
            value,
            is_malformed: true,
        },
        text.len() - body.len() + end + closing,
    ))
}

/// A tag's value without its escapes, and with a space for each line break or control character.
pub(in crate::draughts::pdn) fn unescaped(value: &str) -> String {
    let mut letters = value.chars().peekable();
    let mut text = String::with_capacity(value.len());
    while let Some(letter) = letters.next() {
        let joined =
            letters.next_if(|&next| matches!((letter, next), ('\\', '"' | '\\') | ('\r', '\n')));
        let letter = joined.unwrap_or(letter);
        text.push(if letter.is_control() { ' ' } else { letter });
    }
    text
}

/// Brackets that hold no quoted value: a comment, or a tag that matters that is written loosely.
pub(super) fn remark(text: &str) -> Option<Scanned<'_>> {
    let end = 1 + text[1..].find(['[', ']', '\n', '\r'])?;
    if !text[end..].starts_with(']') {
        return None;
    }
    let inside = &text[1..end];
    let token = match inside.trim().split_once([' ', ':', '=']) {
        Some((name, value)) if is_derived(name) => Token::Tag {
            name,
            value: value.trim_matches([' ', ':', '=', '"', '\'']),
            is_malformed: true,
        },
        _ => Token::Comment(inside),
    };
    Some((token, end + 1))
}

pub(super) fn setup(text: &str) -> Option<Scanned<'_>> {
    let quoted = text
        .strip_prefix("/FEN")?
        .trim_start_matches(' ')
        .strip_prefix('"')?;
    let (fen, rest) = quoted.split_at(quoted.find(['"', '\n', '\r'])?);
    let rest = rest
        .strip_prefix('"')?
        .trim_start_matches(' ')
        .strip_prefix('/')?;
    Some((Token::Setup(fen), text.len() - rest.len()))
}

/// A comment that was left open must not swallow the later games. It may quote a tag on a line of
/// its own, but not an `Event`, not after a blank line, and not without a `}` to follow.
pub(super) fn comment(text: &str) -> Scanned<'_> {
    let mut next_game = None;
    for (at, found) in text.match_indices(['{', '}', '\n', '\r']).skip(1) {
        let (before, after) = text.split_at(at + 1);
        match found {
            "}" => return (Token::Comment(&text[1..at]), at + 1),
            "{" if next_game.is_some() => break,
            "{" => {}
            _ => {
                let Some((name, _)) = tag_opening(after) else {
                    continue;
                };
                next_game = next_game.or(Some(at + 1));
                let follows_blank_line = ["\n\n", "\n\r\n", "\r\r"]
                    .iter()
                    .any(|blank| before.ends_with(blank));
                if name == "Event" || follows_blank_line {
                    break;
                }
            }
        }
    }
    (Token::UnclosedComment, next_game.unwrap_or(text.len()))
}
