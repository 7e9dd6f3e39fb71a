//! Groups tokens into games, and each game into a tree. It tells moves from prose, but checks none.

use std::iter::Peekable;

use super::lexer::{Lexeme, Lexer, Token};
use super::numbering::{Gap, Span};
use super::spelling::is_first_move;
use super::tree::{Kind, Node, Tree};
use super::{MAX_VARIATION_DEPTH, Outcome, ProblemKind, Repair};
use crate::draughts::Variant;
use crate::draughts::notation::is_dash;
use crate::text::excerpt;

/// Their first moves are the ones that can start a game that no tag announces.
const COMMONEST_VARIANTS: [Variant; 3] =
    [Variant::English, Variant::International, Variant::Russian];
/// No mistyped move is longer, save for the rarest of captures.
const MAX_SUSPECT_BYTES: usize = 40;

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

    fn starts_next_game(&self, lexeme: Lexeme<'_>) -> bool {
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

    fn is_move_one_again(&self, lexeme: Lexeme<'_>) -> bool {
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

    fn opens_a_game(&self, text: &str) -> bool {
        self.likely_variants()
            .any(|variant| is_first_move(variant, text))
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
            Token::BareFen => (self.tree.setup, self.has_body) = (Some((lexeme.text, line)), true),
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

    fn read_number(&mut self, number: u32, is_reply: bool) {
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

    fn add_gap(&mut self, gap: Option<Gap<'a>>) {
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

    /// With no tag or move number before it, "pages 10-12" is prose, unless a first move follows
    /// on its line.
    fn read_move(&mut self, lexeme: Lexeme<'a>, previous: Previous) {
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

    fn read_stray(&mut self, lexeme: Lexeme<'a>, previous: Previous) {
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
            if super::lexer::is_mark(marks) {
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

/// Whether a stray word has enough of a move's shape to be compared with the legal ones.
fn may_be_move(word: &str, is_in_prose: bool) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    if digits == word.len() {
        return digits > 2 && !is_in_prose;
    }
    word.len() <= MAX_SUSPECT_BYTES && (digits >= 2 || (digits == 1 && word.contains(is_dash)))
}
