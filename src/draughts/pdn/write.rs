//! Writes games as PDN 3.0.

use std::borrow::Cow;
use std::fmt::Write;

use super::annotations::{as_glyph, tidy_comment};
use super::lexer::is_mark;
use super::tags::{self, capitalised, is_derived};
use super::{Annotations, MAX_VARIATION_DEPTH, Note, Outcome, TagError, Variation};
use crate::draughts::generate::JumpBudget;
use crate::draughts::{Game, Move, Position, Variant};
use crate::text::excerpt;

const LINE_WIDTH: usize = 78;
/// The `GameType` numbers from here on are lidraughts's own.
const FIRST_UNOFFICIAL_TYPE: u8 = 96;

/// An annotation that could not be written as it was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LeftOut {
    #[error("variations[{index}] was left out: {reason}")]
    Variation { index: usize, reason: String },
    #[error("notes[{index}] was left out: its line is not there, or is shorter than its ply")]
    Note { index: usize },
    #[error("the mark {mark:?} of notes[{index}] was left out: a mark is like !, ?!, (?) or $4")]
    Mark { index: usize, mark: String },
    #[error("each }} in notes[{index}] was written as ), since it would end the comment")]
    Brace { index: usize },
}

/// Appends one game to `file`, and returns the annotations that do not fit it.
///
/// The `Result`, `GameType` and `FEN` tags are taken from `game` and `outcome`. A tag cannot hold a
/// line break, so control characters become spaces.
///
/// # Errors
///
/// A tag is badly named or repeated, there are too many, or one names another game. Nothing is written.
pub fn write(
    file: &mut String,
    tags: &[(&str, &str)],
    game: &Game,
    outcome: Outcome,
    annotations: &Annotations,
) -> Result<Vec<LeftOut>, TagError> {
    write_within(
        file,
        tags,
        game,
        outcome,
        annotations,
        &mut JumpBudget::unlimited(),
    )
}

pub(crate) fn write_within(
    file: &mut String,
    tags: &[(&str, &str)],
    game: &Game,
    outcome: Outcome,
    annotations: &Annotations,
    jump_budget: &mut JumpBudget,
) -> Result<Vec<LeftOut>, TagError> {
    tags::check(tags, game.variant())?;
    if !file.is_empty() {
        file.push('\n');
    }
    write_tags(file, tags, game, outcome);

    let (lines, left_out) = arrange(game, annotations, jump_budget);
    let mut writer = Writer {
        line_start: file.len(),
        file,
        word: String::new(),
        lines: &lines,
        jump_budget,
    };
    let is_reply = game.positions()[0].turn() != game.variant().first_player();
    writer.write_line(0, usize::from(is_reply));
    writer.word.push('*');
    writer.end_word();
    file.push('\n');
    Ok(left_out)
}

fn write_tags(file: &mut String, tags: &[(&str, &str)], game: &Game, outcome: Outcome) {
    let (variant, start) = (game.variant(), game.positions()[0]);
    let given = |wanted: &str| {
        tags.iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|&(_, value)| value)
    };
    let game_type = variant.game_type().to_string();
    // Where two variants share a number, only the `Variant` tag tells them apart.
    let needs_name =
        tags::declared_variant(Some(&game_type), given("Variant")) != Ok(Some(variant));
    for &(name, value) in tags {
        if !(is_derived(name) || (needs_name && name.eq_ignore_ascii_case("Variant"))) {
            write_tag(file, name, value);
        }
    }
    if needs_name {
        write_tag(file, "Variant", variant.name());
    }
    let own_spelling = given("Result").filter(|&result| match Outcome::parse(result) {
        // That tag allows other results, such as the plus draw.
        read if given("ResultFormat").is_some() => read.unwrap_or_default() == outcome,
        // The standard gives no scoring to these games, and both are in use.
        read => {
            variant.game_type() >= FIRST_UNOFFICIAL_TYPE
                && outcome != Outcome::Unknown
                && read == Some(outcome)
        }
    });
    write_tag(
        file,
        "Result",
        own_spelling.unwrap_or(outcome.spelling(variant)),
    );
    write_tag(file, "GameType", &game_type);
    if start != variant.opening() {
        write_tag(file, "FEN", &format!("{start:#}"));
    }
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

/// The game or a variation, with what hangs on it in the order of the plies.
struct Line<'a> {
    game: Cow<'a, Game>,
    depth: usize,
    notes: Vec<&'a Note>,
    /// The ply that each variation starts from, and its number as a line.
    branches: Vec<(usize, usize)>,
}

/// The lines by number, with `None` for each that does not fit.
fn arrange<'a>(
    game: &'a Game,
    annotations: &'a Annotations,
    jump_budget: &mut JumpBudget,
) -> (Vec<Option<Line<'a>>>, Vec<LeftOut>) {
    let line = |game, depth| Line {
        game,
        depth,
        notes: Vec::new(),
        branches: Vec::new(),
    };
    let mut lines = vec![Some(line(Cow::Borrowed(game), 0))];
    let mut left_out = Vec::new();
    for (index, variation) in annotations.variations.iter().enumerate() {
        let number = lines.len();
        let fitted = match lines.get_mut(variation.parent) {
            Some(Some(parent)) => replay(parent, variation, jump_budget).map(|game| {
                parent.branches.push((variation.ply, number));
                line(Cow::Owned(game), parent.depth + 1)
            }),
            _ => Err("its parent is not an earlier line that was written".into()),
        };
        lines.push(
            fitted
                .map_err(|reason| left_out.push(LeftOut::Variation { index, reason }))
                .ok(),
        );
    }
    for (index, note) in annotations.notes.iter().enumerate() {
        match lines.get_mut(note.line) {
            Some(Some(line)) if note.ply <= line.game.moves().len() => line.notes.push(note),
            _ => {
                left_out.push(LeftOut::Note { index });
                continue;
            }
        }
        let bad_marks = note.marks.iter().filter(|mark| !is_mark(mark));
        left_out.extend(bad_marks.map(|mark| LeftOut::Mark {
            index,
            mark: excerpt(mark),
        }));
        if note
            .comment
            .as_ref()
            .is_some_and(|comment| comment.contains('}'))
        {
            left_out.push(LeftOut::Brace { index });
        }
    }
    for line in lines.iter_mut().flatten() {
        line.notes.sort_by_key(|note| note.ply);
        line.branches.sort_unstable();
    }
    (lines, left_out)
}

fn replay(
    parent: &Line<'_>,
    variation: &Variation,
    jump_budget: &mut JumpBudget,
) -> Result<Game, String> {
    if parent.depth >= MAX_VARIATION_DEPTH {
        return Err(format!(
            "variations nest at most {MAX_VARIATION_DEPTH} deep"
        ));
    }
    if variation.moves.is_empty() {
        return Err("it has no move".into());
    }
    let start = parent
        .game
        .positions()
        .get(variation.ply)
        .ok_or("its parent is shorter than its ply")?;
    let mut game = Game::new(*start);
    for text in &variation.moves {
        game.play_within(text, jump_budget)
            .map_err(|error| error.to_string())?;
    }
    Ok(game)
}

struct Writer<'a> {
    file: &'a mut String,
    line_start: usize,
    /// Text that will not be broken across lines.
    word: String,
    lines: &'a [Option<Line<'a>>],
    jump_budget: &'a mut JumpBudget,
}

impl Writer<'_> {
    /// Writes line `number`, whose first move is this ply of the game. Its last word is left open.
    fn write_line(&mut self, number: usize, first_ply: usize) {
        let Some(Line {
            game,
            notes,
            branches,
            ..
        }) = &self.lines[number]
        else {
            return;
        };
        let (mut notes, mut branches) = (notes.iter().peekable(), branches.iter().peekable());
        let last = game.moves().len();
        for ply in 0..=last {
            if ply > 0 {
                self.write_move(
                    &game.positions()[ply - 1],
                    &game.moves()[ply - 1],
                    first_ply + ply - 1,
                    ply == 1,
                );
            }
            let mut is_next_to_move = ply > 0;
            while let Some(note) = notes.next_if(|note| note.ply == ply) {
                self.write_note(note, std::mem::take(&mut is_next_to_move));
            }
            // A variation follows the move that it replaces. One that goes on from the end has none.
            while let Some(&(from_ply, number)) =
                branches.next_if(|&&(from_ply, _)| from_ply < ply || ply == last)
            {
                self.start_word();
                self.word.push('(');
                self.write_line(number, first_ply + from_ply);
                self.word.push(')');
            }
        }
        if number == 0 {
            self.end_word();
        }
    }

    /// A reply is numbered only where it starts a line. After a comment, pydraughts would misread the number.
    fn write_move(&mut self, position: &Position, played: &Move, ply: usize, starts_line: bool) {
        self.start_word();
        // Writing to a `String` cannot fail.
        if ply.is_multiple_of(2) {
            let _ = write!(self.word, "{}. ", ply / 2 + 1);
        } else if starts_line {
            let _ = write!(self.word, "{}... ", ply / 2 + 1);
        }
        let separator = separator(played);
        // In Thai, a king's capture from square 1 back to square 1 would be 1-1, which is a result.
        let is_unclear = separator == '-' && played.from() == played.to();
        let _ = if !is_unclear && has_short_form(position, played, self.jump_budget) {
            write!(self.word, "{}{separator}{}", played.from(), played.to())
        } else {
            write!(
                self.word,
                "{}",
                played.to_string().replace('x', &separator.to_string())
            )
        };
    }

    /// A move may have one mark such as `!?`, straight after it. Any other must be a glyph such as `$5`.
    fn write_note(&mut self, note: &Note, mut is_next_to_move: bool) {
        for mark in note.marks.iter().filter(|mark| is_mark(mark)) {
            if !std::mem::take(&mut is_next_to_move) || mark.starts_with('$') {
                self.start_word();
                self.word.push_str(as_glyph(mark));
            } else {
                self.word.push_str(mark);
            }
        }
        let comment = tidy_comment(note.comment.as_deref().unwrap_or_default());
        if !comment.is_empty() {
            self.start_word();
            // At the start of a line, a quoted tag would look like the next game's.
            self.word
                .extend(["{", &comment.replace("\n[", "\n ["), "}"]);
        }
    }

    /// An opening bracket stays with the word after it.
    fn start_word(&mut self) {
        if self.word != "(" {
            self.end_word();
        }
    }

    fn end_word(&mut self) {
        if self.word.is_empty() {
            return;
        }
        let used = self.file.len() - self.line_start;
        if used > 0 && used + 1 + self.word.len() >= LINE_WIDTH {
            self.file.push('\n');
            self.line_start = self.file.len();
        } else if used > 0 {
            self.file.push(' ');
        }
        if let Some(at) = self.word.rfind('\n') {
            self.line_start = self.file.len() + at + 1;
        }
        self.file.push_str(&self.word);
        self.word.clear();
    }
}

/// What PDN 3.0 puts between the squares of `played`.
fn separator(played: &Move) -> char {
    match played.variant {
        _ if !played.is_capture() => '-',
        Variant::Russian => ':',
        Variant::Thai => '-',
        _ => 'x',
    }
}

/// PDN 3.0 writes a capture as its two ends, unless another capture shares them.
fn has_short_form(position: &Position, played: &Move, jump_budget: &mut JumpBudget) -> bool {
    played.path().nth(2).is_some()
        && position
            .captures_between(played.from().bit(), played.to().bit(), jump_budget)
            .is_ok_and(|rivals| rivals.len() == 1)
}
