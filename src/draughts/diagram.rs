//! Positions as one character for each cell, row by row: `0` for an empty one, `w` and `b` for men,
//! `W` and `B` for kings.

use super::generate::JumpBudget;
use super::{Piece, Position, Side, Square, TooComplex, Variant};
use crate::Point;

/// Why a text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DiagramError {
    #[error("board has {length} squares; it needs {needed}")]
    Length { length: usize, needed: usize },
    #[error("board row {row} has {length} squares; each row needs {needed}")]
    RowLength {
        row: usize,
        length: usize,
        needed: usize,
    },
    #[error("board has {found:?} at {at}; a square is w, b or 0 (zero)")]
    Character { found: char, at: Point },
    #[error(
        "board has a piece on the light square {0}; pieces stand where row + col is {parity}",
        parity = if (.0.row + .0.col) % 2 == 0 { "odd" } else { "even" }
    )]
    LightSquare(Point),
    #[error(transparent)]
    TooComplex(#[from] TooComplex),
}

impl Position {
    /// Reads a character for each cell, with or without white space between the rows.
    ///
    /// # Errors
    ///
    /// The length is wrong, a character is unknown, or a piece is on a light square.
    pub fn from_diagram(variant: Variant, text: &str, turn: Side) -> Result<Self, DiagramError> {
        let position = Self::from_diagram_unchecked(variant, text, turn)?;
        position.check_complexity(&mut JumpBudget::unlimited())?;
        Ok(position)
    }

    /// For English checkers, in which no position is too complex.
    pub(crate) fn from_diagram_unchecked(
        variant: Variant,
        text: &str,
        turn: Side,
    ) -> Result<Self, DiagramError> {
        let (mut position, size) = (Self::empty(variant, turn), variant.size());
        if text.len() == size * size && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            position.fill(text.bytes().map(char::from))?;
            return Ok(position);
        }
        let lengths: Vec<usize> = text
            .split_whitespace()
            .map(|row| row.chars().count())
            .collect();
        if lengths.len() == size
            && let Some(row) = lengths.iter().position(|&length| length != size)
        {
            return Err(DiagramError::RowLength {
                row,
                length: lengths[row],
                needed: size,
            });
        }
        let length = lengths.iter().sum();
        if length != size * size {
            return Err(DiagramError::Length {
                length,
                needed: size * size,
            });
        }
        position.fill(text.split_whitespace().flat_map(str::chars))?;
        Ok(position)
    }

    fn fill(&mut self, letters: impl Iterator<Item = char>) -> Result<(), DiagramError> {
        let size = self.variant.size();
        for (index, letter) in letters.enumerate().filter(|&(_, letter)| letter != '0') {
            let at = Point::new((index / size) as i32, (index % size) as i32);
            let side = match letter {
                'b' | 'B' => Side::Black,
                'w' | 'W' => Side::White,
                found => return Err(DiagramError::Character { found, at }),
            };
            let square = Square::at(self.variant, at).ok_or(DiagramError::LightSquare(at))?;
            self.set(
                square,
                Some(Piece {
                    side,
                    king: letter.is_ascii_uppercase(),
                }),
            );
        }
        Ok(())
    }

    /// The board as a character for each cell, with White at the bottom.
    pub fn diagram(&self) -> String {
        let size = self.variant.size();
        let mut letters = vec!['0'; size * size];
        for (side, man, king) in [(Side::Black, 'b', 'B'), (Side::White, 'w', 'W')] {
            for square in self.squares(self.pieces(side)) {
                let Point { row, col } = square.point();
                letters[row as usize * size + col as usize] = if self.kings & square.bit() == 0 {
                    man
                } else {
                    king
                };
            }
        }
        letters.into_iter().collect()
    }
}
