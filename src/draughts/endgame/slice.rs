//! Which tables there are: one for each count of men and kings on each side.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::draughts::Variant;
use crate::draughts::geometry::Layout;
use crate::draughts::rules::Goal;

/// The most pieces in any table.
pub(super) const MAX_PIECES: usize = 6;

/// Why a variant cannot have tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Unsupported {
    #[error("it is not won in the normal way, by leaving the opponent without a move")]
    Goal,
    #[error("it limits the moves of a king, so a result depends on the moves before the position")]
    KingMoveLimit,
}

/// The most pieces that tables for `variant` may have.
///
/// # Errors
///
/// The variant cannot have tables.
pub fn max_pieces(variant: Variant) -> Result<u32, Unsupported> {
    let rules = variant.rules();
    if rules.goal != Goal::LastMove {
        Err(Unsupported::Goal)
    } else if rules.king_move_limit.is_some() {
        Err(Unsupported::KingMoveLimit)
    } else {
        Ok(max_pieces_with_plies(variant) + 1)
    }
}

/// Tables of up to this many pieces give the plies to the end of the game.
pub fn max_pieces_with_plies(variant: Variant) -> u32 {
    match variant.grid().layout {
        Layout::Dark8 => 5,
        Layout::Dark10 | Layout::Full8 => 4,
    }
}

/// One side's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Army {
    pub men: u8,
    pub kings: u8,
}

impl Army {
    fn all_with(pieces: u8) -> impl Iterator<Item = Self> {
        (0..=pieces).map(move |men| Self {
            men,
            kings: pieces - men,
        })
    }

    fn after_crowning(self) -> Option<Self> {
        Some(Self {
            men: self.men.checked_sub(1)?,
            kings: self.kings + 1,
        })
    }
}

/// The material of one table. `2m1k-0m2k` means that two men and a king are to move against two kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    pub(super) mover: Army,
    pub(super) opponent: Army,
}

impl Slice {
    /// Every [`Self::id`] is below this.
    pub(super) const ID_COUNT: usize = MAX_PIECES.pow(4);

    /// Those with exactly `pieces`. A crowning leads to an earlier one.
    pub fn all_with(pieces: u32) -> Vec<Self> {
        let pieces = pieces as u8;
        let mut slices = Vec::new();
        for movers in 1..pieces {
            for mover in Army::all_with(movers) {
                let opponents = Army::all_with(pieces - movers);
                slices.extend(opponents.map(|opponent| Self { mover, opponent }));
            }
        }
        slices.sort_by_key(|slice| slice.mover.men + slice.opponent.men);
        slices
    }

    /// Those with at most `pieces`. A capture or a crowning leads to an earlier one.
    pub fn all_up_to(pieces: u32) -> impl Iterator<Item = Self> {
        (0..=pieces).flat_map(Self::all_with)
    }

    /// The pieces of both sides.
    pub fn pieces(self) -> u32 {
        let Self { mover, opponent } = self;
        u32::from(mover.men + mover.kings + opponent.men + opponent.kings)
    }

    /// Whether either side has a man.
    pub fn has_men(self) -> bool {
        self.mover.men + self.opponent.men > 0
    }

    /// The same material with the other side to move.
    #[must_use]
    pub fn passed(self) -> Self {
        Self {
            mover: self.opponent,
            opponent: self.mover,
        }
    }

    /// This slice and, if it is a different one, the slice that a quiet move leads to. They are solved together.
    pub fn pair(self) -> Vec<Self> {
        let mut pair = vec![self, self.passed()];
        pair.dedup();
        pair
    }

    /// Whether this is the slice that stands for its [pair](Self::pair).
    pub fn leads_pair(self) -> bool {
        self.mover >= self.opponent
    }

    /// The slices that must be finished before this one's pair can be solved.
    pub fn dependencies(self) -> Vec<Self> {
        let after_crowning = self.pair().into_iter().filter_map(|slice| {
            let mover = slice.mover.after_crowning()?;
            Some(Self { mover, ..slice }.passed())
        });
        let smaller = Self::all_up_to(self.pieces() - 1);
        smaller.chain(after_crowning).collect()
    }

    #[inline(always)]
    pub(super) fn id(self) -> usize {
        let Self { mover, opponent } = self;
        let counts = [mover.men, mover.kings, opponent.men, opponent.kings];
        counts
            .into_iter()
            .fold(0, |id, count| id * MAX_PIECES + usize::from(count))
    }
}

impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mover, opponent } = self;
        write!(
            f,
            "{}m{}k-{}m{}k",
            mover.men, mover.kings, opponent.men, opponent.kings
        )
    }
}
