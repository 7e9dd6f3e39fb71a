//! A page of HTML to print: six diagrams on each sheet, and then the answers.

use std::fmt::Write;

use super::Item;
use crate::draughts::Side;
use crate::draughts::puzzles::{MAX_DIFFICULTY, Puzzle};
use crate::ops::checkers::svg_for_side_to_move;
use crate::text::excerpt;

const START: &str = include_str!("worksheet.html");

#[derive(Default)]
pub(super) struct Worksheet {
    count: usize,
    answers: String,
}

impl Worksheet {
    /// The HTML that goes on with this puzzle.
    pub fn add(&mut self, item: &Item<'_>) -> String {
        let puzzle = item.puzzle();
        self.count += 1;
        let (moves, origin) = (written_solution(puzzle), origin(item));
        let origin = html_escape::encode_text(&origin);
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.answers, "<li>{moves}<small>{origin}</small></li>");

        let start = if self.count == 1 { START } else { "" };
        let (number, side, variant) = (
            self.count,
            puzzle.start.turn(),
            puzzle.start.variant().name(),
        );
        let stars: String = (1..=MAX_DIFFICULTY)
            .map(|step| {
                if step <= puzzle.difficulty {
                    '★'
                } else {
                    '☆'
                }
            })
            .collect();
        let diagram = svg_for_side_to_move(puzzle.start);
        format!(
            "{start}<figure>\n<figcaption><b>{number}. {side} to move</b><small>{variant} {stars}</small></figcaption>\n{diagram}</figure>\n"
        )
    }

    /// The rest of the HTML. It is empty if there was no puzzle.
    pub fn finish(self) -> String {
        if self.count == 0 {
            return String::new();
        }
        format!(
            "</main>\n<section>\n<h1>Answers</h1>\n<ol>\n{}</ol>\n</section>\n</html>\n",
            self.answers
        )
    }
}

/// The solver's moves are bold.
fn written_solution(puzzle: &Puzzle) -> String {
    let spans = puzzle.solution.chunks(2).map(|pair| match pair {
        [own, reply] => format!("<b>{own}</b> {reply},"),
        _ => format!("<b>{}</b>", pair[0]),
    });
    let spans: Vec<String> = spans
        .map(|moves| format!("<span>{moves}</span> "))
        .collect();
    spans.concat()
}

/// Plain text, which may have a user's words in it.
fn origin(item: &Item<'_>) -> String {
    match *item {
        Item::New { seed, .. } => format!("Seed {seed}"),
        Item::FromGame {
            found,
            game,
            game_number,
        } => {
            let first = game.game.variant().first_player();
            let name = |side: Side| game.player(side).map_or_else(|| side.to_string(), excerpt);
            let starts_with_reply = game.game.positions()[0].turn() != first;
            let move_number = (found.ply + usize::from(starts_with_reply)) / 2 + 1;
            let verdict = match game.game.moves().get(found.ply) {
                _ if found.was_found => "The player found it.".to_owned(),
                Some(played) => format!("The player chose {played}."),
                None => "The game ended here.".to_owned(),
            };
            format!(
                "Game {game_number}, {} against {}, move {move_number}. {verdict}",
                name(first),
                name(first.opponent())
            )
        }
    }
}
