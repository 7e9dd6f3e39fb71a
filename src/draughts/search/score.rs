//! Scores that stand for a forced result.

use crate::draughts::Position;
use crate::draughts::endgame::Exact;

/// A forced win scores this, less the plies that it takes.
pub(in crate::draughts) const WIN: i32 = 30_000;
/// There is room for the deepest search and the longest ending.
const MAX_WIN_PLIES: i32 = 512;
/// A win that a large table proves scores this, less the plies until that table is reached.
pub(super) const TABLE_WIN: i32 = 29_000;
/// Scores beyond this are forced wins.
pub(super) const PROVEN: i32 = TABLE_WIN - MAX_WIN_PLIES;

/// A result that is certain with best play, for the side to move. Claims of a draw are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Proof {
    Loss,
    Draw,
    Win,
}

impl Proof {
    /// What `score` proves. A draw is proved only by a table, which `is_exact` says that it is from.
    pub(in crate::draughts) fn of(score: i32, is_exact: bool) -> Option<Self> {
        if score >= PROVEN {
            Some(Self::Win)
        } else if score <= -PROVEN {
            Some(Self::Loss)
        } else {
            is_exact.then_some(Self::Draw)
        }
    }

    pub(in crate::draughts) fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// The score of a position with no legal move.
pub(in crate::draughts) fn final_score(position: &Position, ply: i32) -> i32 {
    let (winner, _) = position.ending();
    if winner == position.turn {
        WIN - ply
    } else {
        ply - WIN
    }
}

#[inline]
pub(super) fn exact_score(Exact { proof, plies }: Exact, ply: i32) -> i32 {
    let win = plies.map_or(TABLE_WIN, |plies| WIN - i32::from(plies)) - ply;
    match proof {
        Proof::Win => win,
        Proof::Draw => 0,
        Proof::Loss => -win,
    }
}

/// The plies to the end of the game, if `score` stands for a forced result of known length.
pub(super) fn plies_of(score: i32) -> Option<i32> {
    Some(WIN - score.abs()).filter(|&plies| plies <= MAX_WIN_PLIES)
}

/// The hash table counts a forced win from its own position, and the search from the root.
#[inline]
pub(in crate::draughts) fn shift_proven(score: i32, plies: i32) -> i32 {
    if score.abs() >= PROVEN {
        score + score.signum() * plies
    } else {
        score
    }
}
