//! A board as text, with White at the bottom and the names of the squares beside it.

use crate::Point;
use crate::draughts::{Position, Side, Square};

pub(super) fn board_text(position: &Position) -> String {
    let (variant, size) = (position.variant(), position.variant().size() as i32);
    let mut text = String::new();
    for row in 0..size {
        let (mut pieces, mut names) = (String::new(), String::new());
        for col in 0..size {
            let square = Square::at(variant, Point { row, col });
            pieces.extend([' ', square.map_or(' ', |square| letter(position, square))]);
            names += &format!(
                "{:>3}",
                square.map(|square| square.to_string()).unwrap_or_default()
            );
        }
        text += &format!("{pieces}    {}\n", names.trim_end());
    }
    text
}

fn letter(position: &Position, square: Square) -> char {
    match position
        .piece_at(square)
        .map(|piece| (piece.side, piece.king))
    {
        None => '.',
        Some((Side::White, false)) => 'w',
        Some((Side::White, true)) => 'W',
        Some((Side::Black, false)) => 'b',
        Some((Side::Black, true)) => 'B',
    }
}
