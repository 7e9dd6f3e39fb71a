//! From a written move to the legal move that it names.

use arrayvec::ArrayVec;

use super::generate::JumpBudget;
use super::moves::{MAX_JUMPS, RawMove};
use super::{Fault, Move, MoveError, Position, Square, Variant};

/// The squares of a written move. There are at least two.
pub(crate) type Path = ArrayVec<Square, { MAX_JUMPS + 1 }>;

impl Position {
    /// The legal move that `text` names: any of its routes, or its first and last squares where every
    /// route between them gives one position. Squares are numbers or names, joined by `-`, `x`, `:`
    /// or nothing, whatever the kind of move.
    ///
    /// # Errors
    ///
    /// The text names no legal move, or several. The error says which rule it broke.
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.read_move_within(text, &mut JumpBudget::unlimited())
    }

    pub(super) fn read_move_within(
        &self,
        text: &str,
        jump_budget: &mut JumpBudget,
    ) -> Result<Move, MoveError> {
        let path = read_path(self.variant, text);
        self.move_along(path.as_deref(), jump_budget)
            .map_err(|(fault, legal)| MoveError::new(self.variant, text, fault, legal))
    }

    /// Checks that `played` is legal here, and returns it as this position has it. The same path can capture
    /// other pieces in another position.
    pub(super) fn check_move(&self, played: &Move) -> Result<Move, MoveError> {
        if played.variant != self.variant {
            // Two variants' squares correspond only in how they are written.
            return self.read_move(&played.to_string());
        }
        let path: Path = played.path().collect();
        self.move_along(Some(&path), &mut JumpBudget::unlimited())
            .map_err(|(fault, legal)| {
                MoveError::new(self.variant, &played.to_string(), fault, legal)
            })
    }

    /// The legal move along `path`, or else the fault and the legal moves. An unreadable move has no path.
    fn move_along(
        &self,
        path: Option<&[Square]>,
        jump_budget: &mut JumpBudget,
    ) -> Result<Move, (Fault, Vec<Move>)> {
        // Most moves are steps, which are found without listing the routes of any move.
        if let Some(step) = path.and_then(|path| self.step_along(path)) {
            return Ok(step);
        }
        let Ok(legal) = self.legal_moves_within(jump_budget) else {
            return Err((Fault::TooComplex, Vec::new()));
        };
        if legal.is_empty() {
            let (winner, win) = self.ending();
            return Err((Fault::GameOver(winner, win), legal));
        }
        let Some(path) = path else {
            return Err((Fault::Unreadable, legal));
        };
        match self.moves_fitting(path, &legal)[..] {
            [only] => Ok(only),
            [] => Err((self.diagnose(path, &legal, jump_budget), legal)),
            _ => Err((Fault::Ambiguous, legal)),
        }
    }

    /// The legal move that `path` is, if it is one that captures nothing.
    pub(super) fn step_along(&self, path: &[Square]) -> Option<Move> {
        let &[from, to] = path else {
            return None;
        };
        let step = RawMove::step(from.slot, to.slot);
        (self.own & from.bit() != 0 && self.legal_steps().contains(&step))
            .then(|| Move::step(self.variant, step))
    }

    /// The moves among `legal` that `path` could mean, one for each position that they give.
    pub(super) fn moves_fitting(&self, path: &[Square], legal: &[Move]) -> Vec<Move> {
        let ends = (path[0], path[path.len() - 1]);
        let between_ends = || {
            legal
                .iter()
                .filter(|legal| (legal.from(), legal.to()) == ends)
        };
        if let Some(exact) = between_ends().find(|legal| legal.path().eq(path.iter().copied())) {
            return vec![*exact];
        }
        if let Ok(taken) = self.walk(path) {
            let captured = taken.iter().fold(0, |set, square| set | square.bit());
            if let Some(same) = between_ends().find(|legal| legal.raw.captured == captured) {
                return vec![*same];
            }
        }
        let mut fitting: Vec<Move> = Vec::new();
        for legal in between_ends().filter(|_| path.len() == 2) {
            if fitting.iter().all(|other| other.raw != legal.raw) {
                fitting.push(*legal);
            }
        }
        fitting
    }
}

/// A hyphen, or what typesetting turns one into.
pub(super) fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// What may join two squares. Russian keyboards give the Cyrillic letter that looks like an x.
pub(super) fn is_separator(letter: char) -> bool {
    is_dash(letter) || matches!(letter, 'x' | 'X' | '×' | ':' | 'х')
}

/// The squares of a written move, whether or not it is legal anywhere.
pub(crate) fn read_path(variant: Variant, text: &str) -> Option<Path> {
    read_squares(variant, text).filter(|path| path.len() >= 2)
}

/// The same for a text that may be one square.
pub(super) fn read_squares(variant: Variant, text: &str) -> Option<Path> {
    let mut path = Path::new();
    for part in text.split(is_separator) {
        let mut rest = part.trim();
        loop {
            let (square, after) = rest.split_at_checked(first_square_length(rest))?;
            path.try_push(Square::parse(variant, square)?).ok()?;
            rest = after;
            if rest.is_empty() {
                break;
            }
        }
    }
    Some(path)
}

/// Where the first square ends in `g3h4` or `1115`, which have nothing between their squares.
fn first_square_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    match bytes {
        [first, rest @ ..] if first.is_ascii_alphabetic() => {
            1 + rest.iter().take_while(|byte| byte.is_ascii_digit()).count()
        }
        _ if bytes.len() > 2 && bytes.len().is_multiple_of(2) => 2,
        _ => bytes.len(),
    }
}
