//! When a draw may be claimed. The game and the search both count with what is here.

use std::ops::RangeInclusive;

use super::Position;
use super::geometry::slots;
use super::moves::RawMove;

/// The most endings that one variant declares.
pub(super) const MAX_ENDINGS: usize = 5;
/// How often a position must occur to be a draw.
pub(super) const REPETITIONS: usize = 3;

/// The grounds for claiming a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// The position has occurred three times.
    Repetition,
    /// Only kings have moved, and nothing was captured, for as long as the variant allows.
    NoProgress,
    /// An ending has lasted as long as the variant allows for its material.
    EndingLimit,
}

/// One variant's draws.
pub(super) struct Draws {
    pub by_repetition: bool,
    /// How many idle plies running make a draw. An idle ply is a king's move that captures nothing.
    pub idle_plies: Option<u16>,
    pub endings: &'static [EndingRule],
}

impl Draws {
    pub const BY_REPETITION_ONLY: Self = Self {
        by_repetition: true,
        idle_plies: None,
        endings: &[],
    };

    pub const fn after_idle_plies(plies: u16, endings: &'static [EndingRule]) -> Self {
        Self {
            by_repetition: true,
            idle_plies: Some(plies),
            endings,
        }
    }
}

/// Material that is a draw once it has stood for `plies`. A man's move does not restart the count.
pub(super) struct EndingRule {
    pub material: Material,
    pub plies: u8,
}

pub(super) enum Material {
    /// One king against `pieces`, of which at least `kings` are kings.
    LoneKing {
        pieces: RangeInclusive<u32>,
        kings: u32,
        long_diagonal: LongDiagonal,
    },
    /// `pieces` in all, with a king on each side. A capture or a crowning restarts the count.
    KingsOnBothSides {
        pieces: RangeInclusive<u32>,
    },
    OnePieceEach,
}

pub(super) enum LongDiagonal {
    Irrelevant,
    /// The count runs while the lone king stands on it, and no other piece does.
    HeldByLoneKing,
    /// The count starts when the stronger side stands on it. It runs on if they leave it, as the
    /// winning method does.
    TakenByStrongerSide,
}

impl EndingRule {
    pub const fn lone_king(pieces: RangeInclusive<u32>, kings: u32, plies: u8) -> Self {
        let long_diagonal = LongDiagonal::Irrelevant;
        Self {
            material: Material::LoneKing {
                pieces,
                kings,
                long_diagonal,
            },
            plies,
        }
    }
}

impl Material {
    fn lasts_until_a_capture(&self) -> bool {
        match self {
            Self::LoneKing { long_diagonal, .. } => {
                !matches!(long_diagonal, LongDiagonal::HeldByLoneKing)
            }
            Self::KingsOnBothSides { .. } => false,
            Self::OnePieceEach => true,
        }
    }

    #[inline]
    fn stands_in(&self, position: &Position, is_counting: bool) -> bool {
        let Position {
            own,
            enemy,
            kings: all_kings,
            ..
        } = *position;
        let both_have_kings = own & all_kings != 0 && enemy & all_kings != 0;
        match self {
            Self::OnePieceEach => own.is_power_of_two() && enemy.is_power_of_two(),
            Self::KingsOnBothSides { pieces } => {
                both_have_kings && pieces.contains(&(own | enemy).count_ones())
            }
            Self::LoneKing {
                pieces,
                kings,
                long_diagonal,
            } => {
                let (lone, stronger) = if own.is_power_of_two() {
                    (own, enemy)
                } else {
                    (enemy, own)
                };
                let layout = position.variant.grid().layout;
                let holds = |side: u64| slots(side).any(|slot| layout.is_on_long_diagonal(slot));
                both_have_kings
                    && lone.is_power_of_two()
                    && pieces.contains(&stronger.count_ones())
                    && (stronger & all_kings).count_ones() >= *kings
                    && match long_diagonal {
                        LongDiagonal::Irrelevant => true,
                        LongDiagonal::HeldByLoneKing => holds(lone) && !holds(stronger),
                        LongDiagonal::TakenByStrongerSide => is_counting || holds(stronger),
                    }
            }
        }
    }
}

/// How far a game has gone towards each draw by count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counts {
    /// Idle plies running. No position from before them can recur.
    pub idle: u16,
    /// For each of the variant's endings, the positions running that it has stood in.
    endings: [u8; MAX_ENDINGS],
}

impl Counts {
    pub fn start(position: &Position) -> Self {
        let mut endings = [0; MAX_ENDINGS];
        for (count, ending) in endings.iter_mut().zip(position.variant.draws().endings) {
            *count = ending.material.stands_in(position, false).into();
        }
        Self { idle: 0, endings }
    }

    /// The counts once `played` has led from `before` to `after`.
    #[inline(always)]
    pub fn after(
        mut self,
        draws: &Draws,
        before: &Position,
        played: RawMove,
        after: &Position,
    ) -> Self {
        self.idle = if before.is_idle(played) {
            self.idle + 1
        } else {
            0
        };
        // Every ending has a king, or a single piece on each side. This quick test spares the search the loop below.
        if after.kings == 0 && !after.own.is_power_of_two() {
            self.endings = [0; MAX_ENDINGS];
            return self;
        }
        for (count, EndingRule { material, .. }) in self.endings.iter_mut().zip(draws.endings) {
            if !material.stands_in(after, *count > 0) {
                *count = 0;
            } else if matches!(material, Material::KingsOnBothSides { .. })
                && (played.is_capture() || after.kings.count_ones() > before.kings.count_ones())
            {
                *count = 1;
            } else {
                *count = count.saturating_add(1);
            }
        }
        self
    }

    /// The draw that these counts allow, if the side to move has a move.
    #[inline(always)]
    pub fn claim(&self, draws: &Draws) -> Option<Draw> {
        if draws.idle_plies.is_some_and(|limit| self.idle >= limit) {
            return Some(Draw::NoProgress);
        }
        let mut endings = self.endings.iter().zip(draws.endings);
        endings
            .any(|(&count, ending)| count > ending.plies)
            .then_some(Draw::EndingLimit)
    }

    /// The plies that are left to catch a lone king, if a count is running that the hunter cannot restart.
    pub fn plies_to_catch(&self, draws: &Draws, position: &Position) -> Option<u16> {
        let Position {
            own, enemy, kings, ..
        } = *position;
        let is_lone_king = |side: u64| side.is_power_of_two() && side & kings != 0;
        if !is_lone_king(own) && !is_lone_king(enemy) {
            return None;
        }
        let has_men = (own | enemy) != kings;
        let by_idling = draws.idle_plies.filter(|_| !has_men);
        let by_idling = by_idling.map(|limit| limit.saturating_sub(self.idle));
        let running = self.endings.iter().zip(draws.endings);
        let by_ending = running
            .filter(|&(&count, ending)| count > 0 && ending.material.lasts_until_a_capture())
            .map(|(&count, ending)| u16::from((ending.plies + 1).saturating_sub(count)));
        by_ending.chain(by_idling).min()
    }

    /// The counts for players who have passed over every claim, and so start again at each limit.
    pub fn without_claims(mut self, draws: &Draws) -> Self {
        if let Some(limit) = draws.idle_plies {
            self.idle %= limit;
        }
        for (count, ending) in self.endings.iter_mut().zip(draws.endings) {
            if *count > ending.plies {
                *count = 1;
            }
        }
        self
    }
}
