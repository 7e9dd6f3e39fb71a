//! The games of Spain, Portugal, Italy and Turkey, whose men never go backwards and must take the most pieces.

use super::Definition;
use super::english::ENGLISH;
use crate::draughts::draws::{Draws, EndingRule, LongDiagonal, Material};
use crate::draughts::geometry::{Direction, Grid, Layout};
use crate::draughts::rules::Precedence::{ByKing, KingsEarliest, MostKings, MostPieces};
use crate::draughts::rules::{Kings, Rules};
use crate::draughts::{Notation, Side};

pub(super) const SPANISH: Definition = Definition {
    id: "spanish",
    name: "Spanish draughts",
    aliases: &["damasespañolas", "damasespanolas"],
    game_type: 24,
    first_player: Side::White,
    rules: Rules {
        grid: Grid::new(Layout::Dark8).mirrored().counted_from_bottom(),
        kings: Kings::Fly,
        precedence: &[MostPieces, MostKings],
        merges_routes: true,
        ..ENGLISH.rules
    },
    draws: Draws::after_idle_plies(
        40,
        &[EndingRule {
            material: Material::LoneKing {
                pieces: 3..=3,
                kings: 3,
                long_diagonal: LongDiagonal::TakenByStrongerSide,
            },
            plies: 24,
        }],
    ),
    summary: "White moves first. Men move and capture diagonally forwards, and kings fly any \
        distance. You must make the capture that takes the most pieces, and among those the most \
        kings. A man that reaches the far row is crowned, and its move ends. A side with no move \
        loses.",
    ..ENGLISH
};

pub(super) const PORTUGUESE: Definition = Definition {
    id: "portuguese",
    name: "Portuguese draughts",
    aliases: &["damasclássicas", "damasclassicas", "damasportuguesas"],
    game_type: 28,
    ..SPANISH
};

pub(super) const ITALIAN: Definition = Definition {
    id: "italian",
    name: "Italian draughts",
    aliases: &["damaitaliana"],
    game_type: 22,
    first_player: Side::White,
    rules: Rules {
        grid: Grid::new(Layout::Dark8).mirrored(),
        men_capture_kings: false,
        precedence: &[MostPieces, ByKing, MostKings, KingsEarliest],
        merges_routes: true,
        ..ENGLISH.rules
    },
    summary: "White moves first. Men move and capture diagonally forwards, and never capture a \
        king. Kings go one square in any diagonal direction. You must make the capture that takes \
        the most pieces; among those, one by a king; then the one that takes the most kings; then \
        the one that takes a king soonest. A side with no move loses.",
    ..ENGLISH
};

pub(super) const TURKISH: Definition = Definition {
    id: "turkish",
    name: "Turkish draughts",
    aliases: &["türkdaması", "turkdamasi"],
    game_type: 30,
    notation: Notation::Names,
    first_player: Side::White,
    start_rows: 1..3,
    rules: Rules {
        grid: Grid::new(Layout::Full8),
        steps: Direction::ORTHOGONAL,
        jumps: Direction::ORTHOGONAL,
        kings: Kings::Fly,
        precedence: &[MostPieces],
        removes_at_once: true,
        allows_about_turn: false,
        merges_routes: true,
        ..ENGLISH.rules
    },
    draws: Draws {
        endings: &[EndingRule {
            material: Material::OnePieceEach,
            plies: 0,
        }],
        ..Draws::BY_REPETITION_ONLY
    },
    summary: "All 64 squares are used, and White moves first. Men move and capture forwards and \
        sideways. Kings move like rooks, and may not turn straight back between jumps. Each piece \
        leaves the board as it is jumped, and you must make the capture that takes the most. A \
        side with no move loses, and one piece each is a draw.",
};
