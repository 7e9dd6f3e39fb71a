//! The names that players may take. Strangers see them, so a name must show something.

use std::ops::RangeInclusive;

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Seat;
use super::table::Occupant;
use crate::ops::{ApiError, Code};
use crate::party::MAX_NAME_CHARS;

/// Characters that draw nothing, although their category is a visible one: Hangul fillers, the blank Braille
/// pattern, the null notehead, and the ranges that Unicode reserves for invisible characters.
const BLANKS: [RangeInclusive<char>; 8] = [
    '\u{115f}'..='\u{1160}',
    '\u{2065}'..='\u{2065}',
    '\u{2800}'..='\u{2800}',
    '\u{3164}'..='\u{3164}',
    '\u{ffa0}'..='\u{ffa0}',
    '\u{fff0}'..='\u{fffc}',
    '\u{1d159}'..='\u{1d159}',
    '\u{e0000}'..='\u{e0fff}',
];

fn is_visible(letter: char) -> bool {
    let has_shape = match letter.general_category_group() {
        GeneralCategoryGroup::Mark | GeneralCategoryGroup::Separator => false,
        // A character that is unassigned here may be an emoji from a later version of Unicode.
        GeneralCategoryGroup::Other => letter.general_category() == GeneralCategory::Unassigned,
        _ => true,
    };
    has_shape && !BLANKS.iter().any(|blanks| blanks.contains(&letter))
}

/// `field` is the path of `name` in its request.
pub(super) fn checked_name<'a>(
    name: Option<&'a str>,
    field: &str,
) -> Result<Option<&'a str>, ApiError> {
    let Some(text) = name else {
        return Ok(None);
    };
    let message = if text.chars().count() > MAX_NAME_CHARS {
        format!("a name must not be longer than {MAX_NAME_CHARS} characters")
    } else if !text.chars().any(is_visible) {
        "a name must have at least one visible character".to_owned()
    } else {
        return Ok(name);
    };
    Err(ApiError::at(field, Code::InvalidValue, message))
}

pub(super) fn default_name(seat: Seat) -> String {
    format!("Player {}", seat + 1)
}

/// A name for a bot that nobody in `seats` has.
pub(super) fn bot_name(level: u8, seats: &[Option<Occupant>]) -> String {
    let is_taken = |name: &str| seats.iter().flatten().any(|other| other.name == name);
    let mut name = format!("Bot, level {level}");
    for number in 2.. {
        if !is_taken(&name) {
            break;
        }
        name = format!("Bot {number}, level {level}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_shows_something() {
        let is_accepted = |name: &str| checked_name(Some(name), "name").is_ok();
        for blank in
            "\u{200b}\u{3164}\u{2800}\u{202e}\0 \u{200d}\u{fe0f}\u{ad}\u{301}\u{e0041}".chars()
        {
            assert!(!is_accepted(&format!("{blank}{blank}")), "{blank:?}");
        }
        for name in [
            "👩\u{200d}👩\u{200d}👧",
            "❤\u{fe0f}",
            "Zoe\u{308}",
            "علی\u{200c}رضا",
            "7",
            "?",
        ] {
            assert!(is_accepted(name), "{name}");
        }
    }
}
