//! What the tapsi challenge asks of a position: the first single jump or step in the order of the squares.

use super::geometry::{Direction, first_slot};
use super::{Position, Side, Square};

impl Position {
    /// The first single jump of a man, else the first step, for a board numbered from the top left.
    pub(crate) fn first_hop(&self) -> Option<(Square, Square)> {
        let (layout, vacant) = (
            self.variant.grid().layout,
            self.vacant(self.variant.rules()),
        );
        let forwards = match self.turn {
            Side::Black => [Direction::DownLeft, Direction::DownRight],
            Side::White => [Direction::UpLeft, Direction::UpRight],
        };
        let hop = |direction: Direction, is_jump: bool| {
            let back = direction.opposite();
            let ahead = if is_jump {
                layout.shift(vacant, back) & self.enemy
            } else {
                vacant
            };
            let from = self.squares(layout.shift(ahead, back) & self.own).next()?;
            let next = layout.shift(from.bit(), direction);
            let to = if is_jump {
                layout.shift(next, direction)
            } else {
                next
            };
            Some((
                from,
                Square {
                    slot: first_slot(to),
                    ..from
                },
            ))
        };
        let first = |is_jump| {
            let hops = forwards
                .into_iter()
                .filter_map(|direction| hop(direction, is_jump));
            hops.min_by_key(|(from, _)| from.slot)
        };
        first(true).or_else(|| first(false))
    }

    pub(crate) fn first_king(&self) -> Option<Square> {
        self.squares(self.kings).next()
    }

    pub(crate) fn has_pieces(&self, side: Side) -> bool {
        self.pieces(side) != 0
    }
}
