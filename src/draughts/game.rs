//! A position with its history, which is what makes draws visible.

use super::draws::{Counts, REPETITIONS};
use super::generate::JumpBudget;
use super::rules::Goal;
use super::{Draw, Fault, Move, MoveError, Position, Side, TooComplex, Variant};

/// The longest game that [`Game::play`] accepts.
pub const MAX_PLIES: usize = 2000;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The side to move has a move, and no draw can be claimed.
    Playing,
    /// This side has won, in this way.
    Won(Side, Win),
    /// A draw may be claimed. Play may also go on.
    Drawn(Draw),
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Win {
    /// The side to move has no move. In antidraughts that side is the winner.
    NoMoves,
    /// A man was crowned, in breakthrough.
    Promotion,
}

/// A starting position and the legal moves played from it.
///
/// ```
/// use tablero::draughts::{Game, Status, Variant};
///
/// let mut game = Game::new(Variant::International.opening());
/// for text in ["32-28", "19-23", "28x19"] {
///     game.play(text)?;
/// }
/// assert_eq!(game.status(), Status::Playing);
/// assert!(game.play("20-25").is_err());
/// # Ok::<(), tablero::draughts::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    pub(super) counts: Counts,
}

impl Game {
    /// A game in which nothing has been played yet.
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
            counts: Counts::start(&start),
        }
    }

    /// Plays the move that `text` names, as [`Position::read_move`] reads it.
    ///
    /// # Errors
    ///
    /// The text names no legal move, the game already has [`MAX_PLIES`], or the move leads to a
    /// position that is [`TooComplex`].
    pub fn play(&mut self, text: &str) -> Result<Move, MoveError> {
        self.play_within(text, &mut JumpBudget::unlimited())
    }

    /// Plays a move from [`Position::legal_moves`] or from the engine.
    ///
    /// # Errors
    ///
    /// As for [`Game::play`].
    pub fn play_move(&mut self, played: &Move) -> Result<(), MoveError> {
        let checked = self.position().check_move(played)?;
        self.push_within(checked, &mut JumpBudget::unlimited())
            .map_err(|fault| MoveError::new(self.variant(), &played.to_string(), fault, Vec::new()))
    }

    pub(crate) fn play_within(
        &mut self,
        text: &str,
        jump_budget: &mut JumpBudget,
    ) -> Result<Move, MoveError> {
        let played = self.position().read_move_within(text, jump_budget)?;
        self.push_within(played, jump_budget)
            .map_err(|fault| MoveError::new(self.variant(), text, fault, Vec::new()))?;
        Ok(played)
    }

    /// Appends a legal move, if the limits allow it.
    pub(super) fn push_within(
        &mut self,
        played: Move,
        jump_budget: &mut JumpBudget,
    ) -> Result<(), Fault> {
        if self.moves.len() >= MAX_PLIES {
            return Err(Fault::TooLong);
        }
        Ok(self.push(played, jump_budget)?)
    }

    /// Appends a legal move, however long the game is.
    pub(crate) fn push(
        &mut self,
        played: Move,
        jump_budget: &mut JumpBudget,
    ) -> Result<(), TooComplex> {
        let before = self.position();
        let after = before.after(&played);
        after.check_complexity(jump_budget)?;
        self.counts = self
            .counts
            .after(self.variant().draws(), &before, played.raw, &after);
        self.positions.push(after);
        self.moves.push(played);
        Ok(())
    }

    /// Keeps only the first `plies` moves.
    #[cfg(feature = "matches")]
    pub(crate) fn truncate(&mut self, plies: usize) {
        self.counts = self.all_counts()[plies];
        self.positions.truncate(plies + 1);
        self.moves.truncate(plies);
    }

    /// The kind of draughts that is being played.
    pub fn variant(&self) -> Variant {
        self.positions[0].variant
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
        let (now, draws) = (self.position(), self.variant().draws());
        if !now.has_move() {
            let (winner, win) = now.ending();
            return Status::Won(winner, win);
        }
        if let Some(draw) = self.counts.claim(draws) {
            return Status::Drawn(draw);
        }
        let occurrences = self
            .recurrable()
            .iter()
            .filter(|&&seen| seen == now)
            .count();
        if draws.by_repetition && occurrences >= REPETITIONS {
            return Status::Drawn(Draw::Repetition);
        }
        Status::Playing
    }

    /// The counts towards a draw at the start, and then after each move.
    pub(super) fn all_counts(&self) -> Vec<Counts> {
        let mut all = vec![Counts::start(&self.positions[0])];
        for (ply, played) in self.moves.iter().enumerate() {
            let [before, after] = [&self.positions[ply], &self.positions[ply + 1]];
            all.push(all[ply].after(self.variant().draws(), before, played.raw, after));
        }
        all
    }

    /// The positions since the last capture or man's move, the current one last.
    fn recurrable(&self) -> &[Position] {
        &self.positions[self.moves.len() - usize::from(self.counts.idle)..]
    }
}

impl Position {
    /// The position after `played`. A [`Game`] also keeps the history that draws depend on.
    ///
    /// ```
    /// use tablero::draughts::{Side, Variant};
    ///
    /// let opening = Variant::Russian.opening();
    /// let first = opening.legal_moves()[0];
    /// let next = opening.play_move(&first)?;
    /// assert_eq!(next.turn(), Side::Black);
    /// assert!(next.play_move(&first).is_err());
    /// # Ok::<(), tablero::draughts::MoveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The move is not legal here, or it leads to a position that is [`TooComplex`].
    pub fn play_move(&self, played: &Move) -> Result<Self, MoveError> {
        let after = self.after(&self.check_move(played)?);
        after
            .check_complexity(&mut JumpBudget::unlimited())
            .map_err(|error| {
                MoveError::new(self.variant, &played.to_string(), error.into(), Vec::new())
            })?;
        Ok(after)
    }

    /// Who has won a position with no legal move, and how.
    #[inline]
    pub(super) fn ending(&self) -> (Side, Win) {
        let opponent = self.turn.opponent();
        match self.variant.rules().goal {
            Goal::NoMove => (self.turn, Win::NoMoves),
            Goal::FirstKing if self.enemy & self.kings != 0 => (opponent, Win::Promotion),
            Goal::FirstKing if self.kings != 0 => (self.turn, Win::Promotion),
            Goal::FirstKing | Goal::LastMove => (opponent, Win::NoMoves),
        }
    }
}
