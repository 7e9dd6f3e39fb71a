//! Ids, tokens, invites and chance, all from the operating system's generator.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

use crate::matches::TokenHash;

/// 128 bits, in base64url.
const ID_LENGTH: usize = 22;
/// Crockford's base 32, which has no letter that looks like another.
const INVITE_LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const INVITE_LENGTH: usize = 8;

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has a generator");
    bytes
}

pub(super) fn chance() -> u64 {
    u64::from_le_bytes(random())
}

/// What tells one version of a match from any other with the same number.
pub(super) fn new_tag() -> i64 {
    i64::from_le_bytes(random())
}

/// An id or a token.
pub(super) fn new_secret() -> String {
    URL_SAFE_NO_PAD.encode(random::<16>())
}

fn is_id_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')
}

pub(super) fn may_be_id(text: &str) -> bool {
    text.len() == ID_LENGTH && text.chars().all(is_id_letter)
}

/// A mistyped path, with `{id}` in place of anything that could be an id, a token, or most of one.
pub(in crate::server) fn without_ids(path: &str) -> String {
    const MIN_HIDDEN_LENGTH: usize = 16;
    let mut shown = String::new();
    for part in path.split_inclusive(|letter| !is_id_letter(letter)) {
        let word = part.trim_end_matches(|letter| !is_id_letter(letter));
        shown.push_str(if word.len() < MIN_HIDDEN_LENGTH {
            word
        } else {
            "{id}"
        });
        shown.push_str(&part[word.len()..]);
    }
    shown
}

pub(super) fn hash(secret: &str) -> TokenHash {
    TokenHash::new(Sha256::digest(secret).into())
}

/// It takes the same time wherever a difference is, and whichever key matches.
pub(super) fn is_among(given: TokenHash, keys: &[TokenHash]) -> bool {
    let is_same = |key: &TokenHash| key.as_str().as_bytes().ct_eq(given.as_str().as_bytes());
    keys.iter()
        .fold(Choice::from(0), |found, key| found | is_same(key))
        .into()
}

/// The same for two requests that differ only in white space and in the order of their keys.
pub(super) fn request_hash(json: &str) -> TokenHash {
    let mut request: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
    request.sort_all_objects();
    hash(&request.to_string())
}

/// A hash that fits a column of integers.
pub(super) fn short_hash(text: &str) -> i64 {
    Sha256::digest(text)
        .into_iter()
        .fold(0, |number, byte| number << 8 | i64::from(byte))
}

/// As it is stored, with no dash.
pub(super) fn new_invite() -> String {
    random::<INVITE_LENGTH>()
        .iter()
        .map(|&byte| char::from(INVITE_LETTERS[usize::from(byte) % 32]))
        .collect()
}

pub(super) fn shown_invite(invite: &str) -> String {
    let (first, second) = invite.split_at(invite.len() / 2);
    format!("{first}-{second}")
}

/// The stored form of an invite that someone has typed, if it could be one.
pub(super) fn read_invite(typed: &str) -> Option<String> {
    let letters =
        typed
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .map(|letter| match letter.to_ascii_uppercase() {
                'O' => '0',
                'I' | 'L' => '1',
                letter => letter,
            });
    let invite: String = letters.take(INVITE_LENGTH + 1).collect();
    (invite.len() == INVITE_LENGTH).then_some(invite)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_is_read_as_a_phone_would_type_it() {
        for typed in ["7KQ0-M91D", "7kq0m91d", " 7kqo – m9ld\n"] {
            assert_eq!(read_invite(typed).as_deref(), Some("7KQ0M91D"));
        }
        assert_eq!(
            [read_invite("7KQ0-M91"), read_invite("7KQ0-M91DX")],
            [None, None]
        );
        let invite = new_invite();
        assert_eq!(read_invite(&shown_invite(&invite)), Some(invite));
    }
}
