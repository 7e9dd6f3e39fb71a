//! Groups tokens into games, and each game into a tree. It tells moves from prose, but checks none.

mod boundaries;
mod words;

use std::iter::Peekable;

use super::lexer::{Lexeme, Lexer, Token};
use super::numbering::Span;
use super::tree::{Kind, Node, Tree};
use super::{MAX_VARIATION_DEPTH, Outcome, ProblemKind, Repair};
use crate::draughts::Variant;
use crate::text::excerpt;

/// The games of `file`. `variant` is the one to expect.
pub(super) fn trees(file: &str, variant: Option<Variant>) -> impl Iterator<Item = Tree<'_>> {
    trees_from(file, 1, variant)
}

/// The same for a piece of a file that starts on `first_line`.
pub(super) fn trees_from(
    file: &str,
    first_line: usize,
    variant: Option<Variant>,
) -> impl Iterator<Item = Tree<'_>> {
    let mut tokens = Lexer::new(file, first_line).peekable();
    let mut next = Parser::new(file, variant, &mut tokens).parse(false);
    std::iter::from_fn(move || {
        let Parsed::Game { mut tree, splits } =
            std::mem::replace(&mut next, Parsed::Leftovers(Vec::new()))
        else {
            return None;
        };
        next = Parser::new(file, variant, &mut tokens).parse(splits);
        if let Parsed::Leftovers(nodes) = &mut next {
            for node in nodes.drain(..) {
                if tree.admits_annotation(node.line) {
                    tree.nodes.push(node);
                }
            }
        }
        Some(*tree)
    })
}

enum Parsed<'a> {
    /// `splits` says that the game ends only because move 1 comes again.
    Game { tree: Box<Tree<'a>>, splits: bool },
    /// What stands after the last game.
    Leftovers(Vec<Node<'a>>),
}

/// A variation that is still being read.
struct Open<'a> {
    bracket: Lexeme<'a>,
    nodes: Vec<Node<'a>>,
}

/// What the last token was, as far as the next one cares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    MoveNumber,
    /// A stray word. Such words that follow each other are one node, which starts at this offset.
    Prose(usize),
    Other,
}

impl Previous {
    /// Whether `lexeme` goes on with a sentence.
    fn is_prose_before(self, lexeme: Lexeme<'_>) -> bool {
        matches!(self, Self::Prose(_)) && !lexeme.starts_line()
    }
}

/// Reads one game.
struct Parser<'a, 't> {
    file: &'a str,
    variant: Option<Variant>,
    tokens: &'t mut Peekable<Lexer<'a>>,
    tree: Tree<'a>,
    open: Vec<Open<'a>>,
    /// How far the variations are nested beyond the limit.
    excess_depth: usize,
    previous: Previous,
    /// What has followed the last move number of the main line.
    span: Option<Span<'a>>,
    /// Whether the last move had nothing between its squares.
    is_compact: bool,
    /// Whether a move or a set-up has ended the tags.
    has_body: bool,
    /// Whether a result has ended the moves.
    has_ended: bool,
    /// Words shaped like moves, on the current line, before anything has shown this to be a game.
    doubtful: Option<Lexeme<'a>>,
}

impl<'a, 't> Parser<'a, 't> {
    fn new(file: &'a str, variant: Option<Variant>, tokens: &'t mut Peekable<Lexer<'a>>) -> Self {
        Self {
            file,
            variant,
            tokens,
            tree: Tree::default(),
            open: Vec::new(),
            excess_depth: 0,
            previous: Previous::Other,
            span: None,
            is_compact: false,
            has_body: false,
            has_ended: false,
            doubtful: None,
        }
    }

    fn parse(mut self, is_split: bool) -> Parsed<'a> {
        if let Some(first) = self.tokens.peek() {
            (self.tree.offset, self.tree.first_line) = (first.offset, first.line);
        }
        if is_split {
            self.tree
                .warnings
                .add_always(self.tree.first_line, Repair::GameSplit);
        }
        let mut splits = false;
        while let Some(&lexeme) = self.tokens.peek() {
            splits = self.is_move_one_again(lexeme);
            if splits || self.starts_next_game(lexeme) {
                break;
            }
            self.tokens.next();
            self.read(lexeme);
        }
        if !self.is_game() {
            return Parsed::Leftovers(self.tree.nodes);
        }
        self.add_gap(self.span.as_ref().and_then(Span::gap_at_end));
        if let Some(outermost) = self.open.first() {
            self.tree
                .report(outermost.bracket.line, ProblemKind::UnclosedVariation);
        }
        Parsed::Game {
            tree: Box::new(self.tree),
            splits,
        }
    }

    fn is_game(&self) -> bool {
        self.has_body || !self.tree.tags.is_empty()
    }

    fn read(&mut self, lexeme: Lexeme<'a>) {
        let (previous, line) = (
            std::mem::replace(&mut self.previous, Previous::Other),
            lexeme.line,
        );
        match lexeme.token {
            Token::Tag {
                name,
                value,
                is_malformed,
            } => {
                self.start_header();
                self.span = None;
                if is_malformed {
                    self.tree
                        .warnings
                        .add(line, || Repair::TagRepaired(excerpt(name)));
                }
                self.tree.add_tag(name, value, line);
            }
            // It will not replay, so the variation becomes a comment.
            Token::Setup(_) if !self.open.is_empty() => self.add_move(lexeme),
            Token::Setup(_) if self.tree.move_count > 0 => {
                self.tree.report(line, ProblemKind::SetupAfterMoves)
            }
            Token::Setup(fen) => (self.tree.setup, self.has_body) = (Some((fen, line)), true),
            Token::BareFen if !self.open.is_empty() => self.add_move(lexeme),
            Token::BareFen => {
                let fen = lexeme.text.trim_matches('"');
                (self.tree.setup, self.has_body) = (Some((fen, line)), true);
            }
            Token::MoveNumber { number, is_reply } => self.read_number(number, is_reply),
            Token::ShortMove if previous.is_prose_before(lexeme) => {
                self.read_stray(lexeme, previous)
            }
            Token::Move | Token::ShortMove => self.read_move(lexeme, previous),
            Token::Stray => self.read_stray(lexeme, previous),
            Token::Mark(mark) => self.annotate(line, mark, Kind::Mark),
            Token::Comment(text) => {
                if !self.has_body && lexeme.text.starts_with('[') && text.trim_end().ends_with('"')
                {
                    self.tree
                        .warnings
                        .add(line, || Repair::TagAsComment(excerpt(lexeme.text)));
                }
                self.annotate(line, text, Kind::Comment);
            }
            Token::End(outcome) if self.open.is_empty() && self.is_game() => {
                self.read_result(outcome, line)
            }
            Token::End(Outcome::Unknown) => {}
            Token::End(_) if self.open.is_empty() => self.add_prose(lexeme, previous),
            Token::End(_) => self.annotate(line, lexeme.text, Kind::Comment),
            Token::OpenVariation => self.open_variation(lexeme),
            Token::CloseVariation => self.close_variation(lexeme, previous),
            Token::UnclosedComment if self.is_game() => {
                self.tree.report(line, ProblemKind::UnclosedComment)
            }
            Token::UnclosedComment => self.annotate(line, &lexeme.text[1..], Kind::Comment),
        }
    }

    /// A result between the tags and the moves does not end the game. A star does, as it ends a problem.
    fn read_result(&mut self, outcome: Outcome, line: usize) {
        let next = self.tokens.peek().map(|next| next.token);
        let is_early = outcome != Outcome::Unknown
            && self.tree.move_count == 0
            && matches!(
                next,
                Some(Token::MoveNumber { .. } | Token::Move | Token::ShortMove)
            );
        if is_early {
            self.tree.warnings.add(line, || Repair::ResultBeforeMoves);
        }
        if outcome != Outcome::Unknown {
            self.tree.ending = Some((outcome, line));
        }
        self.has_ended = !is_early;
    }

    /// Brackets left open before a tag are the game's fault only if they are within its tags.
    fn start_header(&mut self) {
        let Some(bracket) = self.open.first().map(|outermost| outermost.bracket) else {
            return;
        };
        (self.open, self.excess_depth) = (Vec::new(), 0);
        if self.is_game() {
            self.tree
                .report(bracket.line, ProblemKind::UnclosedVariation);
        } else {
            self.tree.problem = None;
            self.annotate(bracket.line, &self.file[bracket.offset..], Kind::Prose);
        }
    }

    fn open_variation(&mut self, bracket: Lexeme<'a>) {
        if self.open.len() < MAX_VARIATION_DEPTH {
            self.open.push(Open {
                bracket,
                nodes: Vec::new(),
            });
        } else {
            self.excess_depth += 1;
            self.tree.report(bracket.line, ProblemKind::NestedTooDeep);
        }
    }

    fn close_variation(&mut self, closing: Lexeme<'a>, previous: Previous) {
        if self.excess_depth > 0 {
            self.excess_depth -= 1;
        } else if let Some(Open { bracket, nodes }) = self.open.pop() {
            let text = &self.file[bracket.end()..closing.offset];
            self.annotate(bracket.line, text, Kind::Variation(nodes));
        } else {
            self.add_prose(closing, previous);
        }
    }

    fn add_move(&mut self, lexeme: Lexeme<'a>) {
        self.is_compact = false;
        let kind = Kind::Move {
            word: self.with_single_letters(lexeme),
        };
        if !self.open.is_empty() {
            return self.annotate(lexeme.line, lexeme.text, kind);
        }
        self.has_body = true;
        if let Some(span) = &mut self.span {
            span.add_move();
        }
        if self.tree.move_count == 0 {
            self.tree.first_move = lexeme.text;
        }
        if self.tree.admits_move() {
            self.tree.nodes.push(Node {
                line: lexeme.line,
                text: lexeme.text,
                kind,
            });
        }
    }

    /// The text of `lexeme`, and a lone letter on either side of it.
    fn with_single_letters(&self, lexeme: Lexeme<'a>) -> &'a str {
        fn lone_letter(mut letters: impl Iterator<Item = char>) -> usize {
            match letters.next() {
                Some(letter)
                    if letter.is_alphabetic()
                        && !letters.next().is_some_and(char::is_alphabetic) =>
                {
                    letter.len_utf8()
                }
                _ => 0,
            }
        }
        let before = lone_letter(self.file[..lexeme.offset].chars().rev());
        let after = lone_letter(self.file[lexeme.end()..].chars());
        &self.file[lexeme.offset - before..lexeme.end() + after]
    }

    fn add_prose(&mut self, lexeme: Lexeme<'a>, previous: Previous) {
        let file = self.file;
        if let Previous::Prose(start) = previous {
            if let Some(
                last @ Node {
                    kind: Kind::Prose, ..
                },
            ) = self.current_line().last_mut()
            {
                last.text = &file[start..lexeme.end()];
            }
            self.previous = previous;
        } else {
            self.annotate(lexeme.line, lexeme.text, Kind::Prose);
            self.previous = Previous::Prose(lexeme.offset);
        }
    }

    fn annotate(&mut self, line: usize, text: &'a str, kind: Kind<'a>) {
        if self.tree.admits_annotation(line) {
            self.current_line().push(Node { line, text, kind });
        }
    }

    fn current_line(&mut self) -> &mut Vec<Node<'a>> {
        match self.open.last_mut() {
            Some(variation) => &mut variation.nodes,
            None => &mut self.tree.nodes,
        }
    }
}
