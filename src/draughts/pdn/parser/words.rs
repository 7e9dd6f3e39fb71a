//! Tells moves and their numbers from the prose around them.

use super::{Parser, Previous};
use crate::draughts::notation::is_dash;
use crate::draughts::pdn::lexer::{Lexeme, is_mark};
use crate::draughts::pdn::numbering::{Gap, Span};
use crate::draughts::pdn::tree::{Kind, Node};

/// No mistyped move is longer, save for the rarest of captures.
const MAX_SUSPECT_BYTES: usize = 40;

impl<'a> Parser<'a, '_> {
    pub(super) fn read_number(&mut self, number: u32, is_reply: bool) {
        self.previous = Previous::MoveNumber;
        if !self.open.is_empty() {
            return;
        }
        self.doubtful = None;
        match self.span.take() {
            // The reply's number comes again after a remark or a variation.
            Some(span) if span.number == number && self.tree.move_count > 0 => {
                self.span = Some(span);
                return;
            }
            Some(span) if span.number + 1 == number && self.is_game() => {
                self.add_gap(span.gap_before_next_number());
            }
            // A numbered list may stand before the moves.
            Some(span) if span.number > number && self.tree.move_count == 0 => {
                self.tree
                    .nodes
                    .retain(|node| !matches!(node.kind, Kind::Gap { .. }));
            }
            _ => {}
        }
        self.span = Some(Span::new(number, is_reply));
    }

    pub(super) fn add_gap(&mut self, gap: Option<Gap<'a>>) {
        if let Some(Gap {
            word,
            line,
            node,
            is_certain,
        }) = gap
            && self.tree.admits_annotation(line)
        {
            let kind = Kind::Gap { is_certain };
            self.tree.nodes.insert(
                node,
                Node {
                    line,
                    text: word,
                    kind,
                },
            );
        }
    }

    /// With no tag or move number before it, "pages 10-12" is prose, unless a first move follows
    /// on its line.
    pub(super) fn read_move(&mut self, lexeme: Lexeme<'a>, previous: Previous) {
        if self.is_game() || self.span.is_some() || !self.open.is_empty() {
            return self.add_move(lexeme);
        }
        let earlier = self
            .doubtful
            .take()
            .filter(|earlier| earlier.line == lexeme.line);
        if self.opens_a_game(lexeme.text) {
            earlier
                .into_iter()
                .chain([lexeme])
                .for_each(|lexeme| self.add_move(lexeme));
        } else {
            self.doubtful = earlier.or(Some(lexeme));
            self.add_prose(lexeme, previous);
        }
    }

    pub(super) fn read_stray(&mut self, lexeme: Lexeme<'a>, previous: Previous) {
        let word = lexeme.text.trim_end_matches(['.', ',', ';', '!', '?']);
        if !word.contains(char::is_alphanumeric) {
            self.previous = previous;
            return;
        }
        let is_in_prose = previous.is_prose_before(lexeme);
        let next_number = self.span.as_ref().map_or(1, |span| span.number + 1);
        let is_next_number = self.is_game()
            && self.open.is_empty()
            && !is_in_prose
            && word.parse() == Ok(next_number);
        let expects_move = !self.has_ended
            && (self.is_game() || previous == Previous::MoveNumber || !self.open.is_empty());
        if expects_move && !is_in_prose && self.is_compact_move(word, previous) {
            self.add_move(Lexeme {
                text: word,
                ..lexeme
            });
            self.is_compact = true;
            let marks = lexeme.text[word.len()..].trim_matches(['.', ',', ';']);
            if is_mark(marks) {
                self.annotate(lexeme.line, marks, Kind::Mark);
            }
        } else if is_next_number {
            // A move number without its dot.
            self.read_number(next_number, false);
        } else {
            self.skip_word(word, lexeme.line);
            if expects_move && may_be_move(word, is_in_prose) {
                self.has_body |= previous == Previous::MoveNumber && self.open.is_empty();
                self.annotate(lexeme.line, word, Kind::Suspect);
            } else {
                self.add_prose(lexeme, previous);
            }
        }
    }

    /// Notes a word of the main line that is not a move, in case the move numbers show that it stands for one.
    fn skip_word(&mut self, word: &'a str, line: usize) {
        let Some(span) = &mut self.span else {
            return;
        };
        if self.open.is_empty() && !self.has_ended {
            span.add_word(word, line, self.tree.nodes.len());
            // This is enough to make a game of chess with no tags a game, which then has an error.
            self.has_body |=
                span.number == 1 && span.gap_at_end().is_some_and(|gap| gap.is_certain);
        }
    }

    /// `g3h4` can be nothing else, but `1115` may be a year.
    fn is_compact_move(&self, word: &str, previous: Previous) -> bool {
        let (pairs, odd) = word.as_bytes().as_chunks::<2>();
        if pairs.len() < 2 || !odd.is_empty() {
            return false;
        }
        let is_name = |&[file, rank]: &[u8; 2]| {
            matches!(file, b'a'..=b'j' | b'A'..=b'J') && rank.is_ascii_digit()
        };
        let is_expected = || {
            previous == Previous::MoveNumber
                || self.is_compact
                || (self.tree.move_count == 0 && self.opens_a_game(word))
        };
        pairs.iter().all(is_name)
            || (word.bytes().all(|byte| byte.is_ascii_digit()) && is_expected())
    }
}

/// Whether a stray word has enough of a move's shape to be compared with the legal ones.
fn may_be_move(word: &str, is_in_prose: bool) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    if digits == word.len() {
        return digits > 2 && !is_in_prose;
    }
    word.len() <= MAX_SUSPECT_BYTES && (digits >= 2 || (digits == 1 && word.contains(is_dash)))
}
