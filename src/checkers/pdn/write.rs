//! Writes games as PDN 3.0.

use std::fmt::Write;

use super::{DERIVED_TAGS, GAME_TYPE, MAX_TAGS, Outcome, is_derived, is_english};
use crate::checkers::moves::MoveList;
use crate::checkers::{Game, Move, Position, Side};
use crate::text::excerpt;

const LINE_WIDTH: usize = 78;

/// Why a game's tags cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TagError {
    #[error("{0:?} is not a tag name: a letter, then letters, digits or _")]
    Name(String),
    #[error("the tag {0:?} is given twice")]
    Twice(String),
    #[error("GameType {0:?} is another game; only English draughts (21) is written")]
    GameType(String),
    #[error("a game has at most {MAX_TAGS} tags")]
    TooMany,
}

/// Appends one game to `file`. The `Result`, `GameType` and `FEN` tags are taken from `game` and `outcome`.
/// A tag cannot hold a line break, so control characters become spaces.
///
/// # Errors
///
/// A tag is badly named or repeated, there are too many, or one names another game. Nothing is written.
pub fn write(
    file: &mut String,
    tags: &[(&str, &str)],
    game: &Game,
    outcome: Outcome,
) -> Result<(), TagError> {
    let start = game.positions()[0];
    let fen = (start != Position::OPENING).then(|| start.to_string());
    let derived =
        DERIVED_TAGS
            .into_iter()
            .zip([Some(outcome.as_str()), Some(GAME_TYPE), fen.as_deref()]);
    let free = tags.iter().copied().filter(|(name, _)| !is_derived(name));
    if free.clone().count() > MAX_TAGS {
        return Err(TagError::TooMany);
    }
    check(tags)?;

    if !file.is_empty() {
        file.push('\n');
    }
    for (name, value) in free.chain(derived.filter_map(|(name, value)| Some((name, value?)))) {
        write_tag(file, name, value);
    }
    write_moves(file, game);
    Ok(())
}

fn check(tags: &[(&str, &str)]) -> Result<(), TagError> {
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
        if name.eq_ignore_ascii_case("GameType") && !is_english(value) {
            return Err(TagError::GameType(excerpt(value)));
        }
    }
    Ok(())
}

/// PDN 3.0 wants a tag's name to start with a capital.
pub(super) fn capitalised(name: &str) -> String {
    let mut name = name.to_owned();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

fn write_tag(file: &mut String, name: &str, value: &str) {
    file.extend(["[", &capitalised(name), " \""]);
    for letter in value.chars() {
        match letter {
            '"' | '\\' => file.extend(['\\', letter]),
            _ => file.push(if letter.is_control() { ' ' } else { letter }),
        }
    }
    file.push_str("\"]\n");
}

fn write_moves(file: &mut String, game: &Game) {
    let first_ply = usize::from(game.positions()[0].turn() == Side::White);
    let (mut line_start, mut word) = (file.len(), String::new());
    for (ply, (position, &played)) in (first_ply..).zip(game.positions().iter().zip(game.moves())) {
        word.clear();
        // Writing to a `String` cannot fail.
        let _ = match position.turn() {
            Side::Black => write!(word, "{}. ", ply / 2 + 1),
            Side::White if ply == first_ply => write!(word, "1... "),
            Side::White => Ok(()),
        };
        let _ = match has_short_form(position, played) {
            true => write!(word, "{}x{}", played.from(), played.to()),
            false => write!(word, "{played}"),
        };
        if file.len() - line_start + word.len() >= LINE_WIDTH {
            file.pop();
            file.push('\n');
            line_start = file.len();
        }
        file.extend([&word, " "]);
    }
    file.push_str("*\n");
}

/// PDN 3.0 writes a capture as its two ends, unless another path shares them.
fn has_short_form(position: &Position, played: Move) -> bool {
    let mut legal = MoveList::new();
    played.is_capture() && {
        position.generate(&mut legal);
        legal.iter().all(|&other| {
            other == played || (other.from(), other.to()) != (played.from(), played.to())
        })
    }
}
