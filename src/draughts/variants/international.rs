//! International draughts, and the games that change only its goal.

use super::Definition;
use crate::draughts::draws::{Draws, EndingRule};
use crate::draughts::geometry::{Direction, Grid, Layout};
use crate::draughts::rules::{Goal, Kings, Precedence, Rules};
use crate::draughts::{Notation, Side};

pub(super) const INTERNATIONAL: Definition = Definition {
    id: "international",
    name: "International draughts",
    // lidraughts gives the GameType 99 to a game from a position.
    aliases: &["10x10", "polish", "fmjd", "dammen", "99"],
    game_type: 20,
    notation: Notation::Numbers,
    first_player: Side::White,
    start_rows: 0..4,
    rules: Rules {
        grid: Grid::new(Layout::Dark10),
        steps: Direction::DIAGONAL,
        jumps: Direction::DIAGONAL,
        kings: Kings::Fly,
        men_capture_backwards: true,
        men_capture_kings: true,
        capture_is_compulsory: true,
        precedence: &[Precedence::MostPieces],
        crowns_in_passing: false,
        removes_at_once: false,
        allows_about_turn: true,
        merges_routes: true,
        king_move_limit: None,
        goal: Goal::LastMove,
    },
    draws: Draws::after_idle_plies(
        50,
        &[
            EndingRule::lone_king(3..=3, 1, 32),
            EndingRule::lone_king(1..=2, 1, 10),
        ],
    ),
    summary: "White moves first. Men move diagonally forwards and capture both ways, and kings fly \
        any distance. You must make the capture that takes the most pieces. A man is crowned only \
        if its move ends on the far row. A side with no move loses.",
};

pub(super) const ANTIDRAUGHTS: Definition = Definition {
    id: "antidraughts",
    name: "Antidraughts",
    aliases: &["anti", "giveaway", "losing", "suicide"],
    game_type: 98,
    rules: Rules {
        goal: Goal::NoMove,
        ..INTERNATIONAL.rules
    },
    draws: Draws::BY_REPETITION_ONLY,
    summary: "You win by having no move, so give your pieces away. White moves first. Men move \
        diagonally forwards and capture both ways, and kings fly any distance. You must make the \
        capture that takes the most pieces.",
    ..INTERNATIONAL
};

pub(super) const BREAKTHROUGH: Definition = Definition {
    id: "breakthrough",
    name: "Breakthrough draughts",
    aliases: &["brkthru"],
    game_type: 96,
    rules: Rules {
        goal: Goal::FirstKing,
        ..INTERNATIONAL.rules
    },
    draws: Draws::BY_REPETITION_ONLY,
    summary: "The first side to end a move on the far row wins. White moves first. Men move \
        diagonally forwards and capture both ways. You must make the capture that takes the most \
        pieces. A side with no move loses.",
    ..INTERNATIONAL
};
