//! A position with its history, which is what makes draws visible.

use super::{Fault, Move, MoveError, Position, Side};
use crate::text::excerpt;

/// The longest game that [`Game::play`] accepts.
pub const MAX_PLIES: usize = 2000;

/// Plies without a capture or a man's move after which a draw may be claimed.
pub(super) const IDLE_PLY_LIMIT: usize = 80;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The side to move has a move, and no draw can be claimed.
    Playing,
    /// This side has won: its opponent has no move.
    Won(Side),
    /// A draw may be claimed. Play may also go on.
    Drawn(Draw),
}

/// The grounds for claiming a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// The position has occurred three times.
    Repetition,
    /// 80 plies have passed without a capture or a man's move.
    FortyMoves,
}

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    idle_plies: usize,
}

impl Game {
    /// A game in which nothing has been played yet.
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
            idle_plies: 0,
        }
    }

    /// Plays the move that `text` names, as [`Position::read_move`] reads it.
    ///
    /// # Errors
    ///
    /// The text names no legal move, or the game already has [`MAX_PLIES`].
    pub fn play(&mut self, text: &str) -> Result<Move, MoveError> {
        if self.moves.len() >= MAX_PLIES {
            return Err(MoveError {
                text: excerpt(text),
                fault: Fault::TooLong,
                legal: Vec::new(),
            });
        }
        let played = self.position().read_move(text)?;
        self.push(played);
        Ok(played)
    }

    /// Plays a move from [`Position::legal_moves`] or from the engine, with no text in between.
    ///
    /// # Errors
    ///
    /// It is not legal in the current position, or the game already has [`MAX_PLIES`].
    pub fn play_move(&mut self, played: Move) -> Result<(), MoveError> {
        if self.moves.len() >= MAX_PLIES || !self.position().legal_moves().contains(&played) {
            // A move is its full path, so reading that gives the reason.
            return self.play(&played.to_string()).map(drop);
        }
        self.push(played);
        Ok(())
    }

    /// Appends a move that is known to be legal.
    pub(crate) fn push(&mut self, played: Move) {
        let before = self.position();
        self.idle_plies = if before.is_reversible(played) {
            self.idle_plies + 1
        } else {
            0
        };
        self.positions.push(before.after(played));
        self.moves.push(played);
    }

    /// The current position.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The starting position, then the one after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played, first to last.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the current position stands.
    pub fn status(&self) -> Status {
        let now = self.position();
        if !now.must_capture() && !now.can_step() {
            Status::Won(now.turn.opponent())
        } else if self.idle_plies >= IDLE_PLY_LIMIT {
            Status::Drawn(Draw::FortyMoves)
        } else if self
            .recurrable()
            .iter()
            .filter(|&&position| position == now)
            .count()
            >= 3
        {
            Status::Drawn(Draw::Repetition)
        } else {
            Status::Playing
        }
    }

    /// The positions since the last capture or man's move, the current one last.
    pub(super) fn recurrable(&self) -> &[Position] {
        &self.positions[self.moves.len() - self.idle_plies..]
    }
}
