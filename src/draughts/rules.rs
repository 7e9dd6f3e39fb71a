//! The terms in which a variant says how its pieces move.

use super::geometry::{Direction, Grid};

/// All that move generation needs to know of a variant.
///
/// A man that ends its move on the far row is crowned. One that captures forwards only can go no
/// further from there, so "is crowned, and stops" needs no setting.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub grid: Grid,
    /// The lines that pieces move along. Men never move backwards.
    pub steps: &'static [Direction],
    /// The lines that pieces capture along.
    pub jumps: &'static [Direction],
    pub kings: Kings,
    pub men_capture_backwards: bool,
    pub men_capture_kings: bool,
    pub capture_is_compulsory: bool,
    /// What decides among captures, the weightiest first. With none the choice is free.
    pub precedence: &'static [Precedence],
    /// Whether a man that reaches the far row in a capture goes on as a king.
    pub crowns_in_passing: bool,
    /// Whether a piece leaves the board as it is jumped. Otherwise it blocks until the move ends.
    pub removes_at_once: bool,
    /// Whether a king may jump back along the line of its last jump.
    pub allows_about_turn: bool,
    /// Whether routes with the same ends and the same captures are one move.
    pub merges_routes: bool,
    /// How many quiet moves running one king may make while its side has men.
    pub king_move_limit: Option<u8>,
    pub goal: Goal,
}

/// Rules as a type, so that each variant gets move generation compiled for it alone.
pub(super) trait Fixed {
    const RULES: Rules;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kings {
    /// One square at a time.
    Step,
    /// Any distance, before and after a jump.
    Fly,
    /// Any distance, but a jump ends just behind the piece taken.
    FlyAndLandJustBehind,
}

/// Who wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The side whose opponent has no move.
    LastMove,
    /// The side that has no move.
    NoMove,
    /// The side that first has a king, or whose opponent has no move.
    FirstKing,
}

/// A rule that makes one capture come before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precedence {
    /// The capture that takes the most pieces.
    MostPieces,
    /// The capture that takes the most kings.
    MostKings,
    /// The capture worth most, a king being worth a little less than two men.
    MostValue,
    /// A capture by a king.
    ByKing,
    /// The capture that takes its kings soonest.
    KingsEarliest,
}

/// What a capture takes, as far as precedence cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CaptureTally {
    by_king: bool,
    pub pieces: u8,
    kings: u8,
    /// A bit for each piece taken, set for a king, the first piece highest.
    pub order: u16,
}

impl CaptureTally {
    #[inline(always)]
    pub fn nothing(by_king: bool) -> Self {
        Self {
            by_king,
            pieces: 0,
            kings: 0,
            order: 0,
        }
    }

    #[inline(always)]
    pub fn and(self, is_king: bool) -> Self {
        Self {
            by_king: self.by_king,
            pieces: self.pieces + 1,
            kings: self.kings + u8::from(is_king),
            order: self.order << 1 | u16::from(is_king),
        }
    }

    /// Higher comes first.
    #[inline(always)]
    pub fn score(self, rule: Precedence) -> u16 {
        const MAN_VALUE: u16 = 100;
        const KING_VALUE: u16 = 199;
        let (pieces, kings) = (u16::from(self.pieces), u16::from(self.kings));
        match rule {
            Precedence::MostPieces => pieces,
            Precedence::MostKings => kings,
            Precedence::MostValue => MAN_VALUE * (pieces - kings) + KING_VALUE * kings,
            Precedence::ByKing => self.by_king.into(),
            Precedence::KingsEarliest => self.order,
        }
    }

    /// The scores under up to four rules, as one number to compare.
    #[inline(always)]
    pub fn rank(self, precedence: &[Precedence]) -> u64 {
        precedence.iter().fold(0, |rank, &rule| {
            rank << u16::BITS | u64::from(self.score(rule))
        })
    }
}
