//! The games that capture in eight directions.

use super::Definition;
use super::international::INTERNATIONAL;
use crate::draughts::draws::{Draws, EndingRule};
use crate::draughts::geometry::Direction;
use crate::draughts::rules::{Precedence, Rules};

pub(super) const FRISIAN: Definition = Definition {
    id: "frisian",
    name: "Frisian draughts",
    aliases: &["fries", "friesdammen"],
    game_type: 40,
    rules: Rules {
        jumps: Direction::ALL,
        precedence: &[Precedence::MostValue, Precedence::ByKing],
        king_move_limit: Some(3),
        ..INTERNATIONAL.rules
    },
    draws: Draws {
        by_repetition: false,
        idle_plies: None,
        endings: &[
            EndingRule::lone_king(2..=2, 2, 14),
            EndingRule::lone_king(1..=1, 1, 4),
        ],
    },
    summary: "White moves first. Men move diagonally forwards, and kings fly any distance. Both \
        capture in eight directions: along rows and columns too. You must make the capture worth \
        most, a king being worth a little less than two men, and with a king if that is equal. \
        While you have men, one king may make only three moves running that capture nothing. A \
        side with no move loses.",
    ..INTERNATIONAL
};

pub(super) const FRYSK: Definition = Definition {
    id: "frysk",
    name: "Frysk!",
    aliases: &[],
    game_type: 97,
    start_rows: 0..1,
    summary: "Frisian draughts with five men a side. Pieces move diagonally, kings fly, and both \
        capture along rows and columns too. You must make the capture worth most, a king being \
        worth a little less than two men. While you have men, one king may make only three moves \
        running that capture nothing. A side with no move loses.",
    ..FRISIAN
};
