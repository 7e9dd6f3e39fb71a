//! Positions as 64 characters, row by row: `0` for an empty square, `w` and `b` for men, `W` and `B` for kings.

use super::square::squares;
use super::{Piece, Position, Side, Square};
use crate::Point;
use crate::grid::Size;

const SIZE: Size = Size {
    rows: Square::BOARD_WIDTH,
    cols: Square::BOARD_WIDTH,
};

/// Why a text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DiagramError {
    #[error("board has {0} squares; it needs 64")]
    Length(usize),
    #[error("board row {row} has {length} squares; each row needs 8")]
    RowLength { row: usize, length: usize },
    #[error("board has {found:?} at {at}; a square is w, b or 0 (zero)")]
    Character { found: char, at: Point },
    #[error("board has a piece on the light square {0}; pieces stand where row + col is odd")]
    LightSquare(Point),
}

impl Position {
    /// Reads 64 characters, or 8 rows of 8 with white space between them.
    ///
    /// # Errors
    ///
    /// The length is wrong, a character is unknown, or a piece is on a light square.
    pub fn from_diagram(text: &str, turn: Side) -> Result<Self, DiagramError> {
        if text.len() == SIZE.area() && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return read_squares(text.bytes().map(char::from), turn);
        }
        let lengths: Vec<usize> = text
            .split_whitespace()
            .map(|row| row.chars().count())
            .collect();
        let ragged = lengths.iter().position(|&length| length != SIZE.cols);
        match (ragged, lengths.iter().sum()) {
            (Some(row), _) if lengths.len() == SIZE.rows => Err(DiagramError::RowLength {
                row,
                length: lengths[row],
            }),
            (_, total) if total != SIZE.area() => Err(DiagramError::Length(total)),
            _ => read_squares(text.split_whitespace().flat_map(str::chars), turn),
        }
    }

    /// The board as 64 characters.
    pub fn diagram(&self) -> String {
        let mut letters = ['0'; SIZE.rows * SIZE.cols];
        for (side, [man, king]) in [(Side::Black, ['b', 'B']), (Side::White, ['w', 'W'])] {
            for square in squares(self.pieces(side)) {
                if let Some(index) = SIZE.index(square.point()) {
                    letters[index] = if self.kings & square.bit() == 0 {
                        man
                    } else {
                        king
                    };
                }
            }
        }
        letters.iter().collect()
    }
}

fn read_squares(letters: impl Iterator<Item = char>, turn: Side) -> Result<Position, DiagramError> {
    let mut position = Position::empty(turn);
    for (index, letter) in letters.enumerate().filter(|&(_, letter)| letter != '0') {
        let at = SIZE.point(index);
        let side = match letter {
            'b' | 'B' => Side::Black,
            'w' | 'W' => Side::White,
            found => return Err(DiagramError::Character { found, at }),
        };
        let square = Square::at(at).ok_or(DiagramError::LightSquare(at))?;
        position.set(
            square,
            Some(Piece {
                side,
                king: letter.is_ascii_uppercase(),
            }),
        );
    }
    Ok(position)
}
