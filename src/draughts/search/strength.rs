//! The ladder of playing strengths.

use super::principal_variation::MAX_DEPTH;

/// How hard the engine tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    pub(super) depth: i32,
    pub(super) nodes: u64,
    /// Each move gets a random bonus up to this, in hundredths of a man.
    pub(super) noise: usize,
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

impl Strength {
    /// The best play that the budget allows.
    pub const FULL: Self = Self {
        depth: MAX_DEPTH,
        nodes: u64::MAX,
        noise: 1,
    };

    /// A fixed amount of work, from 1 (a beginner can win) to 10.
    pub fn level(level: u8) -> Option<Self> {
        let &(depth, nodes, noise) = LEVELS.get(usize::from(level).checked_sub(1)?)?;
        Some(Self {
            depth,
            nodes,
            noise,
        })
    }

    /// The most positions that a search at this strength visits.
    pub fn max_nodes(self) -> u64 {
        self.nodes
    }
}
