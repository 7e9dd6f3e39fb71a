//! The tags of a game, and what they say about it.

use super::MAX_TAGS;
use crate::draughts::{Side, UnknownVariant, Variant};
use crate::text::excerpt;

/// The tags that say what the game itself does.
const DERIVED: [&str; 3] = ["Result", "GameType", "FEN"];

/// Why a game's tags cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TagError {
    #[error("{0:?} is not a tag name: a letter, then letters, digits or _")]
    Name(String),
    #[error("the tag {0:?} is given twice")]
    Twice(String),
    #[error("GameType {0:?} is another game than {name} ({number})", name = .1.name(), number = .1.game_type())]
    GameType(String, Variant),
    #[error("a game has at most {MAX_TAGS} tags")]
    TooMany,
}

pub(super) fn is_derived(name: &str) -> bool {
    DERIVED
        .iter()
        .any(|derived| derived.eq_ignore_ascii_case(name))
}

/// Whether a tag counts towards [`MAX_TAGS`]. Those that the writer may add do not.
pub(super) fn is_counted(name: &str) -> bool {
    !is_derived(name) && !name.eq_ignore_ascii_case("Variant")
}

/// PDN 3.0 wants a tag's name to start with a capital.
pub(super) fn capitalised(name: &str) -> String {
    let mut name = name.to_owned();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

/// The number in a `GameType` such as `21,B,8,8,N1,0`, unless it is blank.
fn type_number(game_type: &str) -> Option<&str> {
    let number = game_type.split(',').next()?.trim();
    (!matches!(number, "" | "?")).then_some(number)
}

/// The variant that a game's `GameType` and `Variant` tags name, if they name one.
///
/// Programs put many things in `Variant`, such as the kind of opening, so an unknown one says nothing.
pub(crate) fn declared_variant(
    game_type: Option<&str>,
    variant: Option<&str>,
) -> Result<Option<Variant>, UnknownVariant> {
    let named = variant.and_then(|name| name.parse::<Variant>().ok());
    let Some(number) = game_type.and_then(type_number) else {
        return Ok(named);
    };
    let numbered: Variant = number.parse()?;
    // Casual checkers has no number of its own.
    match named {
        Some(named) if named.game_type() == numbered.game_type() => Ok(Some(named)),
        _ => Ok(Some(numbered)),
    }
}

/// The side that moves first, if a `GameType` says.
pub(super) fn first_player(game_type: &str) -> Option<Side> {
    match game_type.split(',').nth(1)?.trim() {
        "W" => Some(Side::White),
        "B" => Some(Side::Black),
        _ => None,
    }
}

/// Checks the tags of a game of `variant` before they are written.
pub(crate) fn check(tags: &[(&str, &str)], variant: Variant) -> Result<(), TagError> {
    if tags.iter().filter(|(name, _)| is_counted(name)).count() > MAX_TAGS {
        return Err(TagError::TooMany);
    }
    for (index, &(name, value)) in tags.iter().enumerate() {
        let is_word = name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            return Err(TagError::Name(excerpt(name)));
        }
        if tags[..index]
            .iter()
            .any(|(earlier, _)| earlier.eq_ignore_ascii_case(name))
        {
            return Err(TagError::Twice(excerpt(name)));
        }
        if name.eq_ignore_ascii_case("GameType")
            && let Some(number) = type_number(value)
            && number.parse().map(Variant::game_type) != Ok(variant.game_type())
        {
            return Err(TagError::GameType(excerpt(value), variant));
        }
    }
    Ok(())
}
