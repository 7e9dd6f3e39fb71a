//! The rule that a refused move broke, in a form that a front end can put into any language.

use serde::Serialize;
use utoipa::ToSchema;

use crate::draughts::{Fault, Precedence, Square};

/// The rule that a move broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub(in crate::ops) struct BrokenRule {
    /// Such as `capture_required` or `most_pieces`. More names may be added.
    name: &'static str,
    /// The number of the square that the rule is about, if it is about one.
    #[schema(required)]
    square: Option<u8>,
}

impl BrokenRule {
    /// `None` for unreadable text, a finished game and a limit.
    pub fn of(fault: Fault) -> Option<Self> {
        let (name, square) = match fault {
            Fault::Unreadable | Fault::GameOver(..) | Fault::TooLong | Fault::TooComplex => {
                return None;
            }
            Fault::NoPiece(square) => ("no_piece", Some(square)),
            Fault::WrongSide { square, .. } => ("wrong_side", Some(square)),
            Fault::CaptureRequired => ("capture_required", None),
            Fault::GreaterCaptureRequired(precedence) => (name_of(precedence), None),
            Fault::UnfinishedJump => ("unfinished_jump", None),
            Fault::Ambiguous => ("ambiguous", None),
            Fault::PastCrowning => ("past_crowning", None),
            Fault::Occupied(square) => ("occupied", Some(square)),
            Fault::Backwards => ("backwards", None),
            Fault::Blocked => ("blocked", None),
            Fault::JumpedTwice(square) => ("jumped_twice", Some(square)),
            Fault::ManCapturesKing => ("man_captures_king", None),
            Fault::LandsTooFar => ("lands_too_far", None),
            Fault::AboutTurn => ("about_turn", None),
            Fault::KingMustRest(square) => ("king_must_rest", Some(square)),
            Fault::Unreachable => ("unreachable", None),
        };
        let square = square.map(Square::number);
        Some(Self { name, square })
    }
}

fn name_of(precedence: Precedence) -> &'static str {
    match precedence {
        Precedence::MostPieces => "most_pieces",
        Precedence::MostKings => "most_kings",
        Precedence::MostValue => "most_value",
        Precedence::ByKing => "by_king",
        Precedence::KingsEarliest => "kings_earliest",
    }
}
