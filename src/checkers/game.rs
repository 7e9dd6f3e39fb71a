//! A position with its history, which is what makes draws visible.

use super::moves::wrapped;
use super::{Move, MoveError, Position, Side};
use crate::draughts;

/// The longest game that [`Game::play`] accepts.
pub const MAX_PLIES: usize = draughts::MAX_PLIES;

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
///
/// ```
/// use tablero::checkers::{Game, Side, Status};
///
/// let mut game = Game::new("B:W15:B11".parse()?);
/// game.play("11x18")?;
/// assert_eq!(game.status(), Status::Won(Side::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) inner: draughts::Game,
    /// Those of `inner`, as the types that callers borrow.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game in which nothing has been played yet.
    pub fn new(start: Position) -> Self {
        Self::wrapping(draughts::Game::new(start.0))
    }

    /// `inner` must be of English checkers.
    pub(super) fn wrapping(inner: draughts::Game) -> Self {
        Self {
            positions: inner.positions().iter().copied().map(Position).collect(),
            moves: wrapped(inner.moves()),
            inner,
        }
    }

    /// Plays the move that `text` names, as [`Position::read_move`] reads it.
    ///
    /// # Errors
    ///
    /// The text names no legal move, or the game already has [`MAX_PLIES`].
    pub fn play(&mut self, text: &str) -> Result<Move, MoveError> {
        let played = Move(self.inner.play(text).map_err(MoveError::new)?);
        self.positions.push(Position(self.inner.position()));
        self.moves.push(played);
        Ok(played)
    }

    /// Plays a move from [`Position::legal_moves`] or from the engine.
    ///
    /// # Errors
    ///
    /// It is not legal in the current position, or the game already has [`MAX_PLIES`].
    pub fn play_move(&mut self, played: Move) -> Result<(), MoveError> {
        // A move is its full path, so reading that checks it and gives the reason.
        self.play(&played.to_string()).map(drop)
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
        match self.inner.status() {
            draughts::Status::Playing => Status::Playing,
            draughts::Status::Won(winner, _) => Status::Won(winner),
            draughts::Status::Drawn(draughts::Draw::Repetition) => Status::Drawn(Draw::Repetition),
            draughts::Status::Drawn(_) => Status::Drawn(Draw::FortyMoves),
        }
    }
}
