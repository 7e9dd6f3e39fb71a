//! A review as the marks, comments and variations of a PDN game. They stand beside the game's own, and replace those of
//! an earlier review.

use std::collections::HashSet;
use std::ops::Range;

use super::{Review, Verdict};
use crate::draughts::pdn::{Annotations, Note, Variation};

/// How a comment on a bad move starts.
struct Wording {
    mark: &'static str,
    /// If we marked the move.
    with_mark: &'static str,
    /// If the move already had a mark, which we left alone.
    without_mark: &'static str,
}

const BLUNDER: Wording = Wording {
    mark: "??",
    with_mark: "A blunder.",
    without_mark: "Tablero finds a blunder.",
};
const MISTAKE: Wording = Wording {
    mark: "?",
    with_mark: "A mistake.",
    without_mark: "Tablero finds a mistake.",
};
const INACCURACY: Wording = Wording {
    mark: "?!",
    with_mark: "An inaccuracy.",
    without_mark: "Tablero finds an inaccuracy.",
};
/// For a losing move that gave little away.
const SLIP: Wording = Wording {
    mark: "?!",
    with_mark: "A small slip.",
    without_mark: "Tablero finds a small slip.",
};
const LOSING: &str = " This is the losing move.";
const WAS_BETTER: &str = " was better.";

impl Review {
    /// Adds a note and a better line for each bad move.
    pub(crate) fn add_to(&self, annotations: &mut Annotations) {
        remove_earlier_review(annotations);
        for (ply, judged) in self.moves.iter().enumerate() {
            let is_losing = self.losing_ply == Some(ply);
            let wording = match judged.verdict {
                Verdict::Blunder => BLUNDER,
                Verdict::Mistake => MISTAKE,
                Verdict::Inaccuracy => INACCURACY,
                _ if is_losing => SLIP,
                _ => continue,
            };
            let note = note_after(annotations, ply);
            let start = if note.marks.iter().any(|mark| judges_a_move(mark)) {
                wording.without_mark
            } else {
                note.marks.insert(0, wording.mark.into());
                wording.with_mark
            };
            let losing = if is_losing { LOSING } else { "" };
            let ours = format!("{start}{losing} {}{WAS_BETTER}", judged.line[0]);
            note.comment = Some(match note.comment.take() {
                Some(theirs) => format!("{theirs} {ours}"),
                None => ours,
            });
            let moves = judged.line.iter().map(ToString::to_string).collect();
            annotations.variations.push(Variation {
                parent: 0,
                ply,
                moves,
            });
        }
    }
}

/// Whether `mark` is like `!` or `?!`, or is the glyph of such a mark.
fn judges_a_move(mark: &str) -> bool {
    !mark.starts_with('$') || matches!(mark, "$1" | "$2" | "$3" | "$4" | "$5" | "$6")
}

/// The note on the main line's move at `ply`, which is made if there is none.
fn note_after(annotations: &mut Annotations, ply: usize) -> &mut Note {
    let (notes, ply) = (&mut annotations.notes, ply + 1);
    let index = notes
        .iter()
        .position(|note| (note.line, note.ply) == (0, ply));
    let index = index.unwrap_or_else(|| {
        notes.push(Note {
            line: 0,
            ply,
            comment: None,
            marks: Vec::new(),
        });
        notes.len() - 1
    });
    &mut notes[index]
}

/// What a review wrote in a comment.
struct Remark<'a> {
    place: Range<usize>,
    /// The mark that it gave the move.
    mark: Option<&'static str>,
    better: &'a str,
}

fn find_remark(comment: &str) -> Option<Remark<'_>> {
    let better_end = comment.rfind(WAS_BETTER)?;
    let (before, better) = comment[..better_end].rsplit_once(' ')?;
    let before = before.strip_suffix(LOSING).unwrap_or(before);
    [BLUNDER, MISTAKE, INACCURACY, SLIP]
        .into_iter()
        .find_map(|wording| {
            let (theirs, mark) = match before.strip_suffix(wording.with_mark) {
                Some(theirs) => (theirs, Some(wording.mark)),
                None => (before.strip_suffix(wording.without_mark)?, None),
            };
            let place = theirs.trim_end().len()..better_end + WAS_BETTER.len();
            Some(Remark {
                place,
                mark,
                better,
            })
        })
}

/// A remark is known by its words, and by the variation that goes with it. One whose variation somebody has since
/// annotated is theirs.
fn remove_earlier_review(annotations: &mut Annotations) {
    let Annotations { variations, notes } = annotations;
    let parents = variations.iter().map(|variation| variation.parent);
    let annotated: HashSet<usize> = notes.iter().map(|note| note.line).chain(parents).collect();
    let mut is_removed = vec![false; variations.len()];
    for note in notes.iter_mut().filter(|note| note.line == 0) {
        let Some(comment) = &mut note.comment else {
            continue;
        };
        let Some(Remark {
            place,
            mark,
            better,
        }) = find_remark(comment)
        else {
            continue;
        };
        let goes_with_it = |variation: &Variation| {
            (variation.parent, variation.ply + 1) == (0, note.ply)
                && variation.moves.first().is_some_and(|first| first == better)
        };
        let index = variations.iter().rposition(goes_with_it);
        let Some(index) = index.filter(|index| !annotated.contains(&(index + 1))) else {
            continue;
        };
        is_removed[index] = true;
        comment.replace_range(place, "");
        note.comment = Some(comment.trim().to_owned()).filter(|theirs| !theirs.is_empty());
        if note.marks.first().map(String::as_str) == mark && mark.is_some() {
            note.marks.remove(0);
        }
    }
    notes.retain(|note| note.comment.is_some() || !note.marks.is_empty());
    remove_variations(annotations, &is_removed);
}

/// Nothing may hang on the variations that are removed. The later lines get lower numbers.
fn remove_variations(annotations: &mut Annotations, is_removed: &[bool]) {
    let mut new_numbers = vec![0];
    for (line, &is_removed) in is_removed.iter().enumerate() {
        new_numbers.push(new_numbers[line] + usize::from(!is_removed));
    }
    // A line that does not exist must not become one of those that are added later.
    let renumber = |line: &mut usize| *line = new_numbers.get(*line).copied().unwrap_or(usize::MAX);
    annotations
        .notes
        .iter_mut()
        .for_each(|note| renumber(&mut note.line));
    let mut is_removed = is_removed.iter();
    annotations.variations.retain_mut(|variation| {
        renumber(&mut variation.parent);
        is_removed.next() == Some(&false)
    });
}

#[cfg(test)]
mod tests {
    use crate::Budget;
    use crate::draughts::pdn::{self, Outcome};
    use crate::draughts::review;

    fn reviewed(text: &str) -> String {
        let mut record = pdn::read(text, None).next().unwrap();
        let (game, mut file) = (record.game.unwrap(), String::new());
        review(&game, Budget::unlimited().at_most(5000)).add_to(&mut record.annotations);
        let left_out = pdn::write(&mut file, &[], &game, Outcome::Unknown, &record.annotations);
        assert_eq!(left_out, Ok(Vec::new()));
        file
    }

    #[test]
    fn a_review_keeps_what_the_game_has_and_a_second_one_adds_nothing() {
        for (after_the_move, wanted) in [
            ("", "23-27?? {A blunder. This is the losing move. 23-"),
            ("$13 {Why?}", "23-27?? $13 {Why? A blunder. This"),
            ("! {Bold.}", "23-27! {Bold. Tablero finds a blunder. This"),
            (
                "?? {A mistake. 23-18 was better.}",
                "23-27?? {A mistake. 23-18 was better. Tablero finds",
            ),
        ] {
            let own_lines = "32x23 (1... 32x23 {Forced}) *";
            let once = reviewed(&format!(
                "[FEN \"B:WK32:BK23\"] 1. 23-27{after_the_move} {own_lines}"
            ));
            let joined = once.replace('\n', " ");
            assert!(
                joined.contains(wanted) && joined.contains("(1... 32x23 {Forced})"),
                "{once}"
            );
            assert_eq!(reviewed(&once), once);
        }
    }
}
