//! Turns tokens into games, replaying each main line.

use std::borrow::Cow;
use std::iter::Peekable;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::lexer::{Lexer, Token};
use super::write::capitalised;
use super::{MAX_TAGS, MAX_VARIATION_DEPTH, Outcome, is_derived, is_english};
use crate::checkers::{FenError, Game, MoveError, Position};
use crate::text::excerpt;

/// One game of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, in the file's order. The values of a name that occurs twice are joined.
    pub tags: Vec<(String, String)>,
    /// The main line, up to the problem if there is one. `None` if there is no position to start from.
    pub game: Option<Game>,
    /// From the `Result` tag, or else from the end of the moves.
    pub outcome: Outcome,
    /// The first thing that was wrong.
    pub problem: Option<Problem>,
}

/// Why a game could not be read to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
#[non_exhaustive]
pub struct Problem {
    /// Counted from 1.
    pub line: usize,
    /// What was wrong there.
    pub kind: ProblemKind,
}

/// What can be wrong with one game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ProblemKind {
    #[error(transparent)]
    Move(MoveError),
    #[error(transparent)]
    Fen(FenError),
    #[error("GameType {0:?} is another game; only English draughts (21) is read")]
    GameType(String),
    #[error("a game has at most {MAX_TAGS} tags")]
    TooManyTags,
    #[error("variations nest at most {MAX_VARIATION_DEPTH} deep")]
    NestedTooDeep,
    #[error("a comment opened with {{ is never closed")]
    UnclosedComment,
    #[error("a variation opened with ( is never closed")]
    UnclosedVariation,
    #[error("a new position is set up in the middle of the game")]
    SetupAfterMoves,
}

/// The text of a file: UTF-8 or UTF-16 by its byte order mark, else UTF-8 if it is valid, else Latin-1.
pub fn decode(file: &[u8]) -> Cow<'_, str> {
    match (Encoding::for_bom(file), std::str::from_utf8(file)) {
        (None, Ok(text)) => Cow::Borrowed(text),
        // Windows-1252 is Latin-1 plus the typographic marks that such files really hold. A mark overrides it.
        _ => WINDOWS_1252.decode(file).0,
    }
}

/// The games of `text`, one at a time. A bad game carries its own problem and does not stop the rest.
pub fn read(text: &str) -> impl Iterator<Item = Record> {
    let mut tokens = Lexer::new(text).peekable();
    std::iter::from_fn(move || {
        while tokens.peek().is_some() {
            let mut record = Record {
                game: Some(Game::new(Position::OPENING)),
                ..Record::default()
            };
            let mut body = record.read_section(&mut tokens);
            // A remark between two tags does not end the header.
            while body == Body::Nothing
                && !record.tags.is_empty()
                && matches!(tokens.peek(), Some((Token::Tag { name, .. }, _)) if !record.is_ended_by(name))
            {
                body = record.read_section(&mut tokens);
            }
            if body == Body::Moves || !record.tags.is_empty() {
                return Some(record);
            }
        }
        None
    })
}

/// What followed a game's tags.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Body {
    Nothing,
    ResultOnly,
    Moves,
}

impl Record {
    fn read_section(&mut self, tokens: &mut Peekable<Lexer<'_>>) -> Body {
        while let Some(&(Token::Tag { name, value }, line)) = tokens.peek()
            && !self.is_ended_by(name)
        {
            tokens.next();
            self.add_tag(name, unescaped(value), line);
        }
        self.read_moves(tokens)
    }

    /// Problem files often have nothing between two games, so a leading tag that comes again starts the next.
    fn is_ended_by(&self, name: &str) -> bool {
        let is_leading = ["Event", "FEN"]
            .iter()
            .any(|leading| leading.eq_ignore_ascii_case(name));
        self.tag_index(name)
            .is_some_and(|index| index == 0 || is_leading)
    }

    fn tag_index(&self, name: &str) -> Option<usize> {
        self.tags
            .iter()
            .position(|(seen, _)| seen.eq_ignore_ascii_case(name))
    }

    fn add_tag(&mut self, name: &str, value: String, line: usize) {
        if name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty() {
            self.set_up(&value, line);
        } else if name.eq_ignore_ascii_case("GameType") && !is_english(&value) {
            // This is the cause of any fault already found in the FEN.
            self.problem = Some(Problem {
                line,
                kind: ProblemKind::GameType(excerpt(&value)),
            });
            self.game = None;
        } else if name.eq_ignore_ascii_case("Result") {
            self.outcome = Outcome::parse(&value).unwrap_or_default();
        }
        let has_room = || {
            self.tags
                .iter()
                .filter(|(name, _)| !is_derived(name))
                .count()
                < MAX_TAGS
        };
        match self.tag_index(name) {
            Some(index) if is_derived(name) => self.tags[index].1 = value,
            Some(index) => self.tags[index].1.extend(["; ", &value]),
            None if is_derived(name) || has_room() => self.tags.push((capitalised(name), value)),
            None => self.report(line, ProblemKind::TooManyTags),
        }
    }

    fn read_moves(&mut self, tokens: &mut Peekable<Lexer<'_>>) -> Body {
        let (mut depth, mut opened_on) = (0, 0);
        let mut body = Body::Nothing;
        let mut is_announced = !self.tags.is_empty();
        // With no tag or move number before it, "pages 10-12" is prose, unless real moves follow on its line.
        let mut doubtful: Option<(usize, MoveError)> = None;
        while let Some((token, line)) =
            tokens.next_if(|(token, _)| !matches!(token, Token::Tag { .. }))
        {
            match token {
                Token::OpenVariation => {
                    opened_on = if depth == 0 { line } else { opened_on };
                    depth += 1;
                    if depth > MAX_VARIATION_DEPTH {
                        self.report(line, ProblemKind::NestedTooDeep);
                    }
                }
                Token::CloseVariation => depth = depth.saturating_sub(1),
                Token::UnclosedComment => self.report(line, ProblemKind::UnclosedComment),
                _ if depth > 0 => {}
                Token::Tag { .. } => {}
                Token::MoveNumber => (is_announced, doubtful) = (true, None),
                Token::Setup(fen) => {
                    body = Body::Moves;
                    self.set_up(fen, line);
                }
                Token::Move(text) => {
                    let earlier = doubtful.take().filter(|&(seen_on, _)| seen_on == line);
                    if !is_announced
                        && body != Body::Moves
                        && let Err(error) = Position::OPENING.read_move(text)
                    {
                        doubtful = earlier.or(Some((line, error)));
                        continue;
                    }
                    body = Body::Moves;
                    if let Some(error) = earlier
                        .map(|(_, error)| error)
                        .or_else(|| self.play(text).err())
                    {
                        self.report(line, ProblemKind::Move(error));
                    }
                }
                Token::End(outcome) => {
                    self.outcome = if self.outcome == Outcome::Unknown {
                        outcome
                    } else {
                        self.outcome
                    };
                    return body.max(Body::ResultOnly);
                }
            }
        }
        if depth > 0 {
            self.report(opened_on, ProblemKind::UnclosedVariation);
        }
        body
    }

    fn play(&mut self, text: &str) -> Result<(), MoveError> {
        match &mut self.game {
            Some(game) if self.problem.is_none() => game.play(text).map(drop),
            _ => Ok(()),
        }
    }

    fn set_up(&mut self, fen: &str, line: usize) {
        if self
            .game
            .as_ref()
            .is_some_and(|game| !game.moves().is_empty())
        {
            self.report(line, ProblemKind::SetupAfterMoves);
        } else if self.problem.is_none() {
            self.game = fen
                .parse()
                .map(Game::new)
                .map_err(|error| self.report(line, ProblemKind::Fen(error)))
                .ok();
        }
    }

    fn report(&mut self, line: usize, kind: ProblemKind) {
        self.problem.get_or_insert(Problem { line, kind });
    }
}

fn unescaped(value: &str) -> String {
    let mut letters = value.chars().peekable();
    let mut text = String::with_capacity(value.len());
    while let Some(letter) = letters.next() {
        let letter = letters
            .next_if(|next| letter == '\\' && matches!(next, '"' | '\\'))
            .unwrap_or(letter);
        text.push(if letter.is_control() { ' ' } else { letter });
    }
    text
}
