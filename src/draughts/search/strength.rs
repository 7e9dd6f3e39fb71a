//! The ladder of playing strengths.

use super::principal_variation::MAX_DEPTH;
use crate::draughts::Game;

/// How hard the engine tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    pub(super) depth: i32,
    pub(super) nodes: u64,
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

/// Depth, positions and noise for each level. `benches/checkers_match.rs` measures the steps between them.
const LEVELS: [(i32, u64, usize); 10] = [
    (1, 200, 2000),
    (1, 200, 200),
    (2, 400, 110),
    (3, 800, 70),
    (4, 1_500, 45),
    (6, 3_000, 30),
    (8, 8_000, 20),
    (MAX_DEPTH, 20_000, 12),
    (MAX_DEPTH, 100_000, 6),
    (MAX_DEPTH, 1_200_000, 1),
];

const FIRST_LEVEL_WITH_ENDGAMES: u8 = 9;
/// After this many idle plies, levels from 3 up play to finish, with at least the work of level 8.
const STALLED_PLIES: u16 = 8;
const FINISHING_NODES: u64 = 20_000;

impl Strength {
    /// The best play that the budget allows.
    pub const FULL: Self = Self {
        depth: MAX_DEPTH,
        nodes: u64::MAX,
        noise: 1,
        tables: TableUse::All,
        max_table_pieces: u32::MAX,
        is_level: false,
    };

    /// A fixed amount of work, from 1 (a beginner can win) to 10.
    pub fn level(level: u8) -> Option<Self> {
        let &(depth, nodes, noise) = LEVELS.get(usize::from(level).checked_sub(1)?)?;
        Some(Self {
            depth,
            nodes,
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
                depth: MAX_DEPTH,
                nodes: self.max_nodes(),
                noise: Self::FULL.noise,
                tables: self.tables.max(TableUse::BuiltIn),
                ..self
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
