//! The ladder of playing strengths.

use super::eval::FULL_JUDGEMENT;
use super::principal_variation::{MAX_DEPTH, MAX_PLY};
use crate::draughts::Game;

/// How hard the engine tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    pub(super) depth: i32,
    /// No line is followed beyond this ply, even if a capture is due.
    pub(super) horizon: i32,
    pub(super) nodes: u64,
    /// The percentage of its sense of position that it uses. With none, it only counts material.
    pub(super) judgement: i32,
    /// Each move gets a random bonus up to this, in hundredths of a man.
    pub(super) noise: usize,
    pub(super) tables: TableUse,
    pub(super) max_table_pieces: u32,
    /// A level searches on one thread with an empty memory, so that it repeats.
    pub(super) is_level: bool,
}

/// Which endgame tables a search uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TableUse {
    None,
    /// Only those that are the same on every machine.
    BuiltIn,
    All,
}

/// Depth, horizon, positions, judgement and noise for each level. `benches/checkers_match` measures the steps between them.
///
/// A weak level errs as a beginner does: it overlooks what lies beyond its horizon, and knows little of good positions.
/// Its noise is less than a man, so it never gives away a piece whose loss it can see.
const LEVELS: [(i32, i32, u64, i32, usize); 10] = [
    (1, 2, 200, 40, 50),
    (1, 3, 200, 10, 95),
    (2, 3, 400, 65, 60),
    (2, 5, 800, 22, 80),
    (2, 7, 800, 55, 70),
    (3, MAX_PLY, 1_000, 100, 70),
    (5, MAX_PLY, 2_000, 100, 42),
    (MAX_DEPTH, MAX_PLY, 6_500, 100, 24),
    (MAX_DEPTH, MAX_PLY, 45_000, 100, 11),
    (MAX_DEPTH, MAX_PLY, 1_200_000, 100, 1),
];

const FIRST_LEVEL_WITH_ENDGAMES: u8 = 9;
/// After this many idle plies, levels from 3 up play to finish, with at least this many positions.
const STALLED_PLIES: u16 = 8;
const FINISHING_NODES: u64 = 20_000;

impl Strength {
    /// The best play that the budget allows.
    pub const FULL: Self = Self {
        depth: MAX_DEPTH,
        horizon: MAX_PLY,
        nodes: u64::MAX,
        judgement: FULL_JUDGEMENT,
        noise: 1,
        tables: TableUse::All,
        max_table_pieces: u32::MAX,
        is_level: false,
    };

    /// A fixed amount of work, from 1 (a beginner can win) to 10.
    pub fn level(level: u8) -> Option<Self> {
        let &(depth, horizon, nodes, judgement, noise) =
            LEVELS.get(usize::from(level).checked_sub(1)?)?;
        Some(Self {
            depth,
            horizon,
            nodes,
            judgement,
            noise,
            tables: if level >= FIRST_LEVEL_WITH_ENDGAMES {
                TableUse::All
            } else {
                TableUse::None
            },
            is_level: true,
            ..Self::FULL
        })
    }

    /// The same, looking no more than `plies` ahead. It is not part of the stable interface.
    #[doc(hidden)]
    #[must_use]
    pub fn to_depth(self, plies: u32) -> Self {
        let depth = plies.clamp(1, self.depth as u32) as i32;
        Self { depth, ..self }
    }

    /// The same, with no endgame tables of more than `pieces`. It is not part of the stable interface.
    #[doc(hidden)]
    #[must_use]
    pub fn with_tables_up_to(self, pieces: u32) -> Self {
        Self {
            max_table_pieces: pieces,
            ..self
        }
    }

    /// This strength, or a greater one if it is ahead and getting nowhere. A player who is behind
    /// would sooner be beaten than watch the engine shuffle until the game is drawn.
    pub(super) fn in_game(self, game: &Game) -> Self {
        let position = game.position();
        let is_ahead = position.own.count_ones() > position.enemy.count_ones();
        if self.is_level && self.depth > 1 && is_ahead && game.counts.idle >= STALLED_PLIES {
            return Self {
                nodes: self.max_nodes(),
                tables: self.tables.max(TableUse::BuiltIn),
                max_table_pieces: self.max_table_pieces,
                is_level: true,
                ..Self::FULL
            };
        }
        self
    }

    /// The most positions that a search at this strength visits.
    pub fn max_nodes(self) -> u64 {
        if self.depth > 1 {
            self.nodes.max(FINISHING_NODES)
        } else {
            self.nodes
        }
    }
}
