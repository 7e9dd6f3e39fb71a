//! The 8 x 8 games whose men capture backwards and whose kings fly.

use super::Definition;
use super::international::INTERNATIONAL;
use crate::draughts::draws::{Draws, EndingRule, LongDiagonal, Material};
use crate::draughts::geometry::{Grid, Layout};
use crate::draughts::rules::Rules;
use crate::draughts::{Notation, Side};

/// Section 7.2 of the International Draughts Federation's rules.
const IDF_DRAWS: Draws = Draws::after_idle_plies(
    30,
    &[
        EndingRule::lone_king(3..=u32::MAX, 3, 30),
        EndingRule {
            material: Material::LoneKing {
                pieces: 3..=3,
                kings: 1,
                long_diagonal: LongDiagonal::HeldByLoneKing,
            },
            plies: 10,
        },
        EndingRule::lone_king(1..=2, 1, 10),
        EndingRule {
            material: Material::KingsOnBothSides { pieces: 4..=5 },
            plies: 60,
        },
        EndingRule {
            material: Material::KingsOnBothSides { pieces: 6..=7 },
            plies: 120,
        },
    ],
);

pub(super) const BRAZILIAN: Definition = Definition {
    id: "brazilian",
    name: "Brazilian draughts",
    aliases: &["damasbrasileiras"],
    game_type: 26,
    notation: Notation::Names,
    first_player: Side::White,
    start_rows: 0..3,
    rules: Rules {
        grid: Grid::new(Layout::Dark8),
        ..INTERNATIONAL.rules
    },
    draws: IDF_DRAWS,
    summary: "White moves first. Men move diagonally forwards and capture both ways, and kings fly \
        any distance. You must make the capture that takes the most pieces. A man is crowned only \
        if its move ends on the far row. A side with no move loses.",
};

pub(super) const RUSSIAN: Definition = Definition {
    id: "russian",
    name: "Russian draughts",
    aliases: &["shashki", "шашки", "русскиешашки"],
    game_type: 25,
    rules: Rules {
        precedence: &[],
        crowns_in_passing: true,
        ..BRAZILIAN.rules
    },
    summary: "White moves first. Men move diagonally forwards and capture both ways, and kings fly \
        any distance. You must capture if you can, and may choose any capture. A man that reaches \
        the far row in a capture goes on as a king. A side with no move loses.",
    ..BRAZILIAN
};

pub(super) const POOL: Definition = Definition {
    id: "pool",
    name: "Pool checkers",
    aliases: &["americanpool"],
    game_type: 23,
    notation: Notation::Numbers,
    first_player: Side::Black,
    rules: Rules {
        precedence: &[],
        ..BRAZILIAN.rules
    },
    draws: Draws::after_idle_plies(60, &[EndingRule::lone_king(3..=3, 3, 26)]),
    summary: "Black moves first. Men move diagonally forwards and capture both ways, and kings fly \
        any distance. You must capture if you can, and may choose any capture. A man is crowned \
        only if its move ends on the far row. A side with no move loses.",
    ..BRAZILIAN
};
