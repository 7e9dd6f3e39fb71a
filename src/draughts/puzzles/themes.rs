//! What happens in a solution.

use crate::draughts::rules::Kings;
use crate::draughts::{Game, Position, Side};

/// Material is counted in halves of a man.
pub(super) const MAN: i32 = 2;
const STEPPING_KING: i32 = 3;
const FLYING_KING: i32 = 5;
const MAX_ENDING_PIECES: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    /// The solver has given away more pieces than it has taken, at some point.
    Sacrifice,
    MultipleCapture,
    Promotion,
    /// One of the solver's moves neither takes a piece nor offers one.
    QuietMove,
    /// The solver takes a king.
    KingTrap,
    Ending,
}

impl Theme {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Sacrifice => "sacrifice",
            Self::MultipleCapture => "multiple_capture",
            Self::Promotion => "promotion",
            Self::QuietMove => "quiet_move",
            Self::KingTrap => "king_trap",
            Self::Ending => "ending",
        }
    }
}

/// How much more material `side` has than its opponent.
pub(super) fn balance(position: &Position, side: Side) -> i32 {
    let king = if position.variant.rules().kings == Kings::Step {
        STEPPING_KING
    } else {
        FLYING_KING
    };
    let material = |side| {
        let pieces = position.pieces(side);
        MAN * (pieces & !position.kings).count_ones() as i32
            + king * (pieces & position.kings).count_ones() as i32
    };
    material(side) - material(side.opponent())
}

pub(super) fn themes_of(line: &Game) -> Vec<Theme> {
    let (positions, moves) = (line.positions(), line.moves());
    let (start, solver) = (positions[0], positions[0].turn);
    let any_own_move = |test: &dyn Fn(usize) -> bool| (0..moves.len()).step_by(2).any(test);
    let is_short_of_pieces = |position: &Position| {
        let lost = |side| start.pieces(side).count_ones() - position.pieces(side).count_ones();
        lost(solver) > lost(solver.opponent())
    };
    let candidates = [
        (Theme::Sacrifice, positions.iter().any(is_short_of_pieces)),
        (
            Theme::MultipleCapture,
            any_own_move(&|ply| moves[ply].captures().count() > 1),
        ),
        (
            Theme::Promotion,
            any_own_move(&|ply| positions[ply].crowns(&moves[ply])),
        ),
        (
            Theme::QuietMove,
            any_own_move(&|ply| !moves[ply].is_capture() && !positions[ply + 1].can_capture()),
        ),
        (
            Theme::KingTrap,
            any_own_move(&|ply| moves[ply].raw.captured & positions[ply].kings != 0),
        ),
        (Theme::Ending, start.piece_count() <= MAX_ENDING_PIECES),
    ];
    candidates
        .into_iter()
        .filter_map(|(theme, applies)| applies.then_some(theme))
        .collect()
}
