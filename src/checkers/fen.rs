//! Positions as FEN: `B:W18,K32:B1,14`.

use std::fmt;
use std::str::FromStr;

use super::square::squares;
use super::{Piece, Position, Side, Square};
use crate::text::excerpt;

/// Why a text is not a FEN position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("a FEN is the side to move (B or W) and two lists of squares, as in B:W21-32:B1-12")]
    Shape,
    #[error("the FEN lists {0}'s pieces twice")]
    SideTwice(Side),
    #[error(
        "{0:?} in the FEN is not a square from 1 to 32, a king such as K5, or a range such as 1-12"
    )]
    Square(String),
    #[error("the FEN puts two pieces on square {0}")]
    SquareTwice(Square),
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = text.trim();
        let mut fields = text
            .strip_suffix('.')
            .unwrap_or(text)
            .split(':')
            .map(str::trim);
        let Some((turn, "")) = fields.next().and_then(leading_side) else {
            return Err(FenError::Shape);
        };
        let mut position = Self::empty(turn);
        let (mut lists, mut previous_side) = (0, None);
        for field in fields {
            lists += 1;
            if field.is_empty() {
                continue;
            }
            let (side, list) = leading_side(field)
                .filter(|_| lists <= 2)
                .ok_or(FenError::Shape)?;
            if previous_side.replace(side) == Some(side) {
                return Err(FenError::SideTwice(side));
            }
            for item in list
                .split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty())
            {
                place(&mut position, side, item)?;
            }
        }
        if lists == 0 {
            Err(FenError::Shape)
        } else {
            Ok(position)
        }
    }
}

fn leading_side(field: &str) -> Option<(Side, &str)> {
    let black = field
        .strip_prefix(['B', 'b'])
        .map(|rest| (Side::Black, rest));
    black.or_else(|| {
        field
            .strip_prefix(['W', 'w'])
            .map(|rest| (Side::White, rest))
    })
}

fn place(position: &mut Position, side: Side, item: &str) -> Result<(), FenError> {
    let range = item.strip_prefix(['K', 'k']).unwrap_or(item);
    let king = range.len() < item.len();
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|&number| Square::new(number).is_some())
    };
    let bounds = number(first)
        .zip(number(last))
        .filter(|(first, last)| first <= last);
    let (first, last) = bounds.ok_or_else(|| FenError::Square(excerpt(item)))?;
    for square in (first..=last).filter_map(Square::new) {
        if position.piece_at(square).is_some() {
            return Err(FenError::SquareTwice(square));
        }
        position.set(square, Some(Piece { side, king }));
    }
    Ok(())
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.turn == Side::Black { "B" } else { "W" })?;
        for (side, label) in [(Side::White, ":W"), (Side::Black, ":B")] {
            f.write_str(label)?;
            for (index, square) in squares(self.pieces(side)).enumerate() {
                f.write_str(if index > 0 { "," } else { "" })?;
                f.write_str(if self.kings & square.bit() != 0 {
                    "K"
                } else {
                    ""
                })?;
                square.fmt(f)?;
            }
        }
        Ok(())
    }
}
