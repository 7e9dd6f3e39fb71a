//! English checkers, and the variants that keep its board and its men.

use super::Definition;
use crate::draughts::draws::Draws;
use crate::draughts::geometry::{Direction, Grid, Layout};
use crate::draughts::rules::{Goal, Kings, Precedence, Rules};
use crate::draughts::{Notation, Side};

pub(super) const ENGLISH: Definition = Definition {
    id: "english",
    name: "English checkers",
    aliases: &[
        "american",
        "americanenglish",
        "englishamerican",
        "british",
        "checkers",
        "straight",
    ],
    game_type: 21,
    notation: Notation::Numbers,
    first_player: Side::Black,
    start_rows: 0..3,
    rules: Rules {
        grid: Grid::new(Layout::Dark8),
        steps: Direction::DIAGONAL,
        jumps: Direction::DIAGONAL,
        kings: Kings::Step,
        men_capture_backwards: false,
        men_capture_kings: true,
        capture_is_compulsory: true,
        precedence: &[],
        crowns_in_passing: false,
        removes_at_once: false,
        allows_about_turn: true,
        merges_routes: false,
        king_move_limit: None,
        goal: Goal::LastMove,
    },
    draws: Draws::after_idle_plies(80, &[]),
    summary: "Black moves first. Men move and capture diagonally forwards, and kings one square in \
        any diagonal direction. You must capture if you can, and may choose any capture. A man \
        that reaches the far row is crowned, and its move ends. A side with no move loses.",
};

pub(super) const CASUAL: Definition = Definition {
    id: "casual",
    name: "Casual checkers",
    aliases: &["optionalcapture"],
    rules: Rules {
        capture_is_compulsory: false,
        ..ENGLISH.rules
    },
    summary: "Black moves first. Men move and capture diagonally forwards, and kings one square in \
        any diagonal direction. You need not capture, but a capture that you start must be \
        finished. A man that reaches the far row is crowned. A side with no move loses.",
    ..ENGLISH
};

pub(super) const CZECH: Definition = Definition {
    id: "czech",
    name: "Czech draughts",
    aliases: &["českádáma", "ceskadama"],
    game_type: 29,
    notation: Notation::Names,
    first_player: Side::White,
    rules: Rules {
        kings: Kings::Fly,
        precedence: &[Precedence::ByKing],
        merges_routes: true,
        ..ENGLISH.rules
    },
    draws: Draws::after_idle_plies(30, &[]),
    summary: "White moves first. Men move and capture diagonally forwards, and kings fly any \
        distance. You must capture if you can, and with a king if one can. A man that reaches the \
        far row is crowned, and its move ends. A side with no move loses.",
    ..ENGLISH
};

pub(super) const THAI: Definition = Definition {
    id: "thai",
    name: "Thai draughts",
    aliases: &["makhos"],
    game_type: 31,
    start_rows: 0..2,
    rules: Rules {
        grid: Grid::new(Layout::Dark8).counted_from_bottom(),
        kings: Kings::FlyAndLandJustBehind,
        removes_at_once: true,
        merges_routes: true,
        ..ENGLISH.rules
    },
    draws: Draws::BY_REPETITION_ONLY,
    summary: "Each side has eight men, and Black moves first. Men move and capture diagonally \
        forwards. Kings fly any distance, but land just behind a piece that they take, and each \
        piece leaves the board as it is jumped. You must capture if you can, and may choose any \
        capture. A side with no move loses.",
    ..ENGLISH
};
