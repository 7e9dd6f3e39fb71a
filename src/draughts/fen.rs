//! Positions as FEN: `B:W18,K32:B1,14`.

use std::fmt;

use super::generate::JumpBudget;
use super::position::KingRun;
use super::{Piece, Position, Side, Square, TooComplex, Variant};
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
        "{0:?} in the FEN is not a square from 1 to {last} or its name, a king such as K5, or a range such as 1-12",
        last = .1.squares().count()
    )]
    Square(String, Variant),
    #[error("the FEN puts two pieces on square {0}")]
    SquareTwice(Square),
    #[error(
        "{0:?} in the FEN is not a count of king moves, such as +0+246 for two by White's king on 46"
    )]
    KingMoves(String),
    #[error(transparent)]
    TooComplex(#[from] TooComplex),
}

impl Position {
    /// Reads a FEN, bare or inside `[FEN "…"]`. Squares are numbers or names, and `R` is Black.
    ///
    /// Counters such as `:H0:F1` are passed over. In Frisian, a last field such as `:+0+246` gives
    /// Black's and then White's quiet moves running by one king, each followed by that king's square.
    /// `{:#}` writes that field, and `{}` does not.
    ///
    /// ```
    /// use tablero::draughts::{Position, Variant};
    ///
    /// let position = Position::from_fen(Variant::Russian, "W:WK29:B1-2")?;
    /// assert_eq!(position.to_string(), "W:WKa1:Bb8,d8");
    /// # Ok::<(), tablero::draughts::FenError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text has another shape, or names a square twice or one that the variant does not have.
    pub fn from_fen(variant: Variant, text: &str) -> Result<Self, FenError> {
        Self::from_fen_within(variant, text, &mut JumpBudget::unlimited())
    }

    pub(crate) fn from_fen_within(
        variant: Variant,
        text: &str,
        jump_budget: &mut JumpBudget,
    ) -> Result<Self, FenError> {
        let text = without_tag(text.trim());
        let mut fields = text
            .strip_suffix('.')
            .unwrap_or(text)
            .split(':')
            .map(str::trim);
        let Some((turn, "")) = fields.next().and_then(leading_side) else {
            return Err(FenError::Shape);
        };
        let mut position = Self::empty(variant, turn);
        let (mut lists, mut previous_side) = (0, None);
        for field in fields.filter(|field| !is_counter(field)) {
            if field.starts_with('+') && variant.rules().king_move_limit.is_some() {
                position.king_runs =
                    king_runs(variant, field).ok_or_else(|| FenError::KingMoves(excerpt(field)))?;
                continue;
            }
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
                position.place(side, item)?;
            }
        }
        if lists == 0 {
            return Err(FenError::Shape);
        }
        position.end_void_king_runs();
        position.check_complexity(jump_budget)?;
        Ok(position)
    }

    /// Puts down a man, a king, or a range of either.
    fn place(&mut self, side: Side, item: &str) -> Result<(), FenError> {
        let variant = self.variant;
        let range = item.strip_prefix(['K', 'k']).unwrap_or(item);
        let king = range.len() < item.len();
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let number = |text: &str| Square::parse(variant, text.trim()).map(Square::number);
        // Names run in no one order, so a range of them could be misread.
        let is_named_range = first != range && range.contains(char::is_alphabetic);
        let numbers = match (number(first), number(last)) {
            (Some(first), Some(last)) if first <= last && !is_named_range => first..=last,
            _ => return Err(FenError::Square(excerpt(item), variant)),
        };
        for square in numbers.filter_map(|number| Square::new(variant, number.into())) {
            if self.piece_at(square).is_some() {
                return Err(FenError::SquareTwice(square));
            }
            self.set(square, Some(Piece { side, king }));
        }
        Ok(())
    }
}

fn without_tag(text: &str) -> &str {
    let inside = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    match inside.and_then(|inside| inside.trim().split_at_checked("FEN".len())) {
        Some((name, value)) if name.eq_ignore_ascii_case("FEN") => {
            value.trim().trim_matches('"').trim()
        }
        _ => text,
    }
}

fn leading_side(field: &str) -> Option<(Side, &str)> {
    let black = field
        .strip_prefix(['B', 'b', 'R', 'r'])
        .map(|rest| (Side::Black, rest));
    black.or_else(|| {
        field
            .strip_prefix(['W', 'w'])
            .map(|rest| (Side::White, rest))
    })
}

/// The half-move clock or the move number, which lidraughts writes after the pieces.
fn is_counter(field: &str) -> bool {
    field
        .strip_prefix(['H', 'F'])
        .is_some_and(|count| count.parse::<u32>().is_ok())
}

fn king_runs(variant: Variant, field: &str) -> Option<[KingRun; 2]> {
    let run = |text: &str| {
        let (moves, king) = text.split_at_checked(1)?;
        let moves: u8 = moves.parse().ok()?;
        if moves == 0 {
            return Some(KingRun::NONE);
        }
        let king = Square::parse(variant, king)?.slot;
        (moves <= variant.rules().king_move_limit?).then_some(KingRun { king, moves })
    };
    let (black, white) = field.strip_prefix('+')?.split_once('+')?;
    Some([run(black)?, run(white)?])
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.turn == Side::Black { "B" } else { "W" })?;
        for (side, label) in [(Side::White, ":W"), (Side::Black, ":B")] {
            f.write_str(label)?;
            let mut squares: arrayvec::ArrayVec<Square, 64> =
                self.squares(self.pieces(side)).collect();
            squares.sort_unstable_by_key(|square| square.number());
            for (index, square) in squares.into_iter().enumerate() {
                f.write_str(if index > 0 { "," } else { "" })?;
                f.write_str(if self.kings & square.bit() != 0 {
                    "K"
                } else {
                    ""
                })?;
                square.fmt(f)?;
            }
        }
        if f.alternate() && self.king_runs != [KingRun::NONE; 2] {
            f.write_str(":")?;
            for KingRun { king, moves } in self.king_runs {
                write!(f, "+{moves}")?;
                if moves > 0 {
                    Square {
                        variant: self.variant,
                        slot: king,
                    }
                    .fmt(f)?;
                }
            }
        }
        Ok(())
    }
}
