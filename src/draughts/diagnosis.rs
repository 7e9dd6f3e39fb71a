//! Finds the rule that a written move breaks.

use super::generate::JumpBudget;
use super::geometry::{Direction, first_slot};
use super::rules::{CaptureTally, Kings, Precedence};
use super::{Fault, Move, Position, Side, Square};

impl Position {
    /// Why `path`, which fits none of `legal`, cannot be played.
    pub(super) fn diagnose(
        &self,
        path: &[Square],
        legal: &[Move],
        jump_budget: &mut JumpBudget,
    ) -> Fault {
        let (rules, from) = (self.variant.rules(), path[0]);
        let Some(piece) = self.piece_at(from) else {
            return Fault::NoPiece(from);
        };
        if piece.side != self.turn {
            return Fault::WrongSide {
                turn: self.turn,
                square: from,
            };
        }
        let walked = self.walk(path);
        if let Some(fault) = self.fault_of_capture(path, walked.as_deref().ok(), legal, jump_budget)
        {
            return fault;
        }
        if !piece.king && self.goes_backwards(path) {
            let runs_past_crowning = |legal: &Move| {
                let length = legal.path().count();
                self.crowns(legal) && legal.path().eq(path.iter().copied().take(length))
            };
            if !rules.men_capture_backwards && legal.iter().any(runs_past_crowning) {
                return Fault::PastCrowning;
            }
            if !rules.men_capture_backwards || !self.can_capture() {
                return Fault::Backwards;
            }
        }
        // Where pieces leave at once, a later jump may land where one stood.
        let landings = if rules.removes_at_once {
            &path[1..2]
        } else {
            &path[1..]
        };
        let is_occupied = |square: &&Square| **square != from && self.piece_at(**square).is_some();
        if let Some(&square) = landings.iter().find(is_occupied) {
            return Fault::Occupied(square);
        }
        match walked {
            Err(fault) if fault != Fault::Unreachable => fault,
            _ if self.must_capture() => Fault::CaptureRequired,
            _ if self.resting_king(rules) == from.bit() => Fault::KingMustRest(from),
            _ => Fault::Unreachable,
        }
    }

    /// The fault of a path that makes sound jumps. `taken` is what they take, if it gives each one.
    fn fault_of_capture(
        &self,
        path: &[Square],
        taken: Option<&[Square]>,
        legal: &[Move],
        jump_budget: &mut JumpBudget,
    ) -> Option<Fault> {
        let (from, to) = (path[0], path[path.len() - 1]);
        let stops_short = |legal: &Move| match taken {
            Some(taken) => legal.captures().take(taken.len()).eq(taken.iter().copied()),
            None => path.len() == 2 && legal.path().skip(1).any(|square| square == to),
        };
        if legal
            .iter()
            .filter(|legal| legal.from() == from)
            .any(stops_short)
        {
            return Some(Fault::UnfinishedJump);
        }
        if taken.is_some_and(|taken| self.goes_on_to_legal(from, to, taken, legal, jump_budget)) {
            return Some(Fault::UnfinishedJump);
        }
        let taken: Vec<Square> = match taken {
            Some(taken) => taken.to_vec(),
            None if path.len() == 2 => {
                let lesser = self
                    .captures_between(from.bit(), to.bit(), jump_budget)
                    .ok()?;
                lesser.first()?.captures().collect()
            }
            None => return None,
        };
        let best = &legal[0];
        let (made, due) = (
            self.tally(from, taken),
            self.tally(best.from(), best.captures()),
        );
        let mut precedence = self.variant.rules().precedence.iter().copied();
        let deciding: Option<Precedence> =
            precedence.find(|&rule| made.score(rule) != due.score(rule));
        Some(deciding.map_or(Fault::UnfinishedJump, Fault::GreaterCaptureRequired))
    }

    /// Whether a capture that has got from `from` to `to` can go on to make one of `legal`, in another order than
    /// the listed one. A ring of pieces can be taken in either direction.
    fn goes_on_to_legal(
        &self,
        from: Square,
        to: Square,
        taken: &[Square],
        legal: &[Move],
        jump_budget: &mut JumpBudget,
    ) -> bool {
        let taken = taken.iter().fold(0, |set, square| set | square.bit());
        let has_begun = |legal: &&Move| legal.from() == from && legal.raw.captured & taken == taken;
        if !legal.iter().any(|legal| has_begun(&legal)) {
            return false;
        }
        // A piece that is taken blocks the way as one's own does, unless it leaves the board at once.
        let blocking = if self.variant.rules().removes_at_once {
            0
        } else {
            taken
        };
        let king = if self.kings & from.bit() != 0 {
            to.bit()
        } else {
            0
        };
        let midway = Self {
            own: self.own & !from.bit() | to.bit() | blocking,
            enemy: self.enemy & !taken,
            kings: self.kings & !from.bit() & !taken | king,
            ..*self
        };
        let rests = midway
            .captures_between(to.bit(), u64::MAX, jump_budget)
            .unwrap_or_default();
        legal.iter().filter(has_begun).any(|legal| {
            rests.iter().any(|rest| {
                rest.to() == legal.to() && rest.raw.captured | taken == legal.raw.captured
            })
        })
    }

    fn tally(&self, from: Square, taken: impl IntoIterator<Item = Square>) -> CaptureTally {
        let is_king = |square: Square| self.kings & square.bit() != 0;
        let nothing = CaptureTally::nothing(is_king(from));
        taken
            .into_iter()
            .fold(nothing, |tally, square| tally.and(is_king(square)))
    }

    fn goes_backwards(&self, path: &[Square]) -> bool {
        path.windows(2).any(|pair| match self.turn {
            Side::Black => pair[1].point().row < pair[0].point().row,
            Side::White => pair[1].point().row > pair[0].point().row,
        })
    }

    /// Follows `path` as a series of jumps, and returns the pieces that they take. It does not ask
    /// whether the capture is finished, or is one that precedence allows.
    pub(super) fn walk(&self, path: &[Square]) -> Result<Vec<Square>, Fault> {
        let rules = self.variant.rules();
        let mut walker = Walker {
            position: self,
            occupied: (self.own | self.enemy) & !path[0].bit(),
            is_king: self.kings & path[0].bit() != 0,
            taken: Vec::new(),
            last_direction: None,
        };
        for pair in path.windows(2) {
            let direction = rules.grid.layout.direction(pair[0].slot, pair[1].slot);
            let direction = direction.filter(|direction| rules.jumps.contains(direction));
            walker.jump(pair[0], pair[1], direction.ok_or(Fault::Unreachable)?)?;
        }
        Ok(walker.taken)
    }
}

struct Walker<'a> {
    position: &'a Position,
    occupied: u64,
    is_king: bool,
    taken: Vec<Square>,
    last_direction: Option<Direction>,
}

impl Walker<'_> {
    fn jump(&mut self, from: Square, to: Square, direction: Direction) -> Result<(), Fault> {
        let Position {
            enemy,
            kings,
            turn,
            variant,
            ..
        } = *self.position;
        let (rules, layout) = (variant.rules(), variant.grid().layout);
        let passed = layout.between(from.slot, to.slot, direction);
        let jumped = passed & self.occupied;
        let flies = self.is_king && rules.kings != Kings::Step;
        if jumped == 0 || (!flies && !passed.is_power_of_two()) {
            return Err(Fault::Unreachable);
        }
        if !jumped.is_power_of_two() || jumped & enemy == 0 {
            return Err(if flies {
                Fault::Blocked
            } else {
                Fault::Unreachable
            });
        }
        let prey = Square {
            variant,
            slot: first_slot(jumped),
        };
        if self.taken.contains(&prey) {
            return Err(Fault::JumpedTwice(prey));
        }
        if self.occupied & to.bit() != 0 {
            return Err(Fault::Occupied(to));
        }
        if !self.is_king && !rules.men_capture_backwards && direction.is_backwards_for(turn) {
            return Err(Fault::Backwards);
        }
        if !self.is_king && !rules.men_capture_kings && jumped & kings != 0 {
            return Err(Fault::ManCapturesKing);
        }
        if rules.kings != Kings::Fly && layout.shift(jumped, direction) != to.bit() {
            return Err(Fault::LandsTooFar);
        }
        if !rules.allows_about_turn && self.last_direction == Some(direction.opposite()) {
            return Err(Fault::AboutTurn);
        }

        self.taken.push(prey);
        self.last_direction = Some(direction);
        self.is_king |= rules.crowns_in_passing && layout.crowning_row(turn) & to.bit() != 0;
        if rules.removes_at_once {
            self.occupied &= !jumped;
        }
        Ok(())
    }
}
