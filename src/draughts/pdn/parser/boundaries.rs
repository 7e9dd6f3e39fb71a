//! Where one game ends and the next begins.

use super::Parser;
use crate::draughts::Variant;
use crate::draughts::pdn::lexer::{Lexeme, Token};
use crate::draughts::pdn::spelling::is_first_move;

/// Their first moves are the ones that can start a game that no tag announces.
const COMMONEST_VARIANTS: [Variant; 3] =
    [Variant::English, Variant::International, Variant::Russian];

impl Parser<'_, '_> {
    pub(super) fn starts_next_game(&self, lexeme: Lexeme<'_>) -> bool {
        match lexeme.token {
            Token::Tag { name, .. } => {
                self.has_body || self.has_ended || self.starts_next_header(name, lexeme)
            }
            Token::BareFen if self.open.is_empty() => {
                self.has_body || self.has_ended || self.tree.fen().is_some()
            }
            // Remarks that follow a result closely are about its game.
            Token::Comment(_) | Token::Stray => self.has_ended && lexeme.follows_blank_line(),
            _ => self.has_ended,
        }
    }

    /// Problem files often have no moves between two games. A leading tag that comes again starts
    /// the next if a blank line stands before it, or if other tags come again too.
    fn starts_next_header(&self, name: &str, lexeme: Lexeme<'_>) -> bool {
        let is = |other: &str| other.eq_ignore_ascii_case(name);
        let is_first = self.tree.tags.first().is_some_and(|first| is(&first.name));
        if !(is_first || is("Event") || is("FEN")) || self.tree.tag(name).is_none() {
            return false;
        }
        let mut following = self
            .tokens
            .clone()
            .skip(1)
            .map_while(|lexeme| match lexeme.token {
                Token::Tag { name, .. } if !is(name) => Some(name),
                _ => None,
            });
        is("FEN")
            || lexeme.follows_blank_line()
            || following.any(|name| self.tree.tag(name).is_some())
    }

    pub(super) fn is_move_one_again(&self, lexeme: Lexeme<'_>) -> bool {
        let is_move_one = lexeme.token
            == (Token::MoveNumber {
                number: 1,
                is_reply: false,
            });
        if !is_move_one
            || self.has_ended
            || !self.open.is_empty()
            || self.previous.is_prose_before(lexeme)
        {
            return false;
        }
        let Some(next) = self.tokens.clone().nth(1) else {
            return false;
        };
        match self.tree.move_count {
            0 => false,
            // Some files number a reply with one dot. It is no reply if the same side could make both moves.
            1 if !lexeme.follows_blank_line() => {
                let opens_both = |variant| {
                    is_first_move(variant, next.text)
                        && is_first_move(variant, self.tree.first_move)
                };
                self.tree.fen().is_none() && self.likely_variants().any(opens_both)
            }
            _ => self.opens_a_game(next.text),
        }
    }

    fn likely_variants(&self) -> impl Iterator<Item = Variant> {
        self.variant.into_iter().chain(COMMONEST_VARIANTS)
    }

    pub(super) fn opens_a_game(&self, text: &str) -> bool {
        self.likely_variants()
            .any(|variant| is_first_move(variant, text))
    }
}
