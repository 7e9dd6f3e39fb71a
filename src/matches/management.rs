//! What only the service may do to a match.

use super::access::add_token;
use super::referee::Step;
use super::table::{Control, MatchResult, Occupant};
use super::{By, Match, Seat, TokenHash};
use crate::ops::{ApiError, Code};

const ERASED_NAME: &str = "Deleted player";

impl Match {
    /// Each seat that has an id of the app's, and that id.
    pub fn players(&self) -> impl Iterator<Item = (Seat, &str)> {
        let taken = self.table.taken();
        taken.filter_map(|(seat, occupant)| Some((seat, occupant.player.as_deref()?)))
    }

    /// The hash of the request that created it, if that had a `key`.
    pub fn request_hash(&self) -> Option<TokenHash> {
        self.table.request_hash
    }

    fn occupant_mut(&mut self, seat: Seat) -> Result<&mut Occupant, ApiError> {
        let occupant = self.table.seats.get_mut(seat).and_then(Option::as_mut);
        occupant.ok_or_else(|| {
            ApiError::new(
                Code::NotFound,
                format!("nobody has seat {seat} of this match"),
            )
        })
    }

    pub(super) fn rename(&mut self, seat: Seat, name: &str) -> Result<Option<Step>, ApiError> {
        let occupant = self.occupant_mut(seat)?;
        if occupant.name == name {
            return Ok(None);
        }
        name.clone_into(&mut occupant.name);
        self.game.seat_changed(seat, Some(name));
        Ok(Some(Step::new(seat, "rename", By::Service, None)))
    }

    pub(super) fn add_token(
        &mut self,
        seat: Option<Seat>,
        token: TokenHash,
    ) -> Result<Step, ApiError> {
        let tokens = match seat {
            None if self.table.host.is_empty() => {
                return Err(ApiError::new(Code::NotFound, "this match has no host"));
            }
            None => &mut self.table.host,
            Some(seat) => match &mut self.occupant_mut(seat)?.control {
                Control::Tokens(tokens) if !tokens.is_empty() => tokens,
                _ => {
                    return Err(ApiError::new(
                        Code::NotFound,
                        format!("seat {seat} is a bot's, or its player has been erased"),
                    ));
                }
            },
        };
        add_token(tokens, token);
        Ok(Step::new(seat.unwrap_or(0), "token", By::Service, None))
    }

    pub(super) fn adjudicate(&self, winners: &[Seat]) -> Result<Step, ApiError> {
        if let Some(seat) = winners
            .iter()
            .find(|&&seat| self.table.occupant(seat).is_none())
        {
            return Err(ApiError::at(
                "winners",
                Code::InvalidValue,
                format!("nobody has seat {seat} of this match"),
            ));
        }
        self.require_not_over()?;
        let result = MatchResult::new(winners.iter().copied(), "adjudicated");
        Ok(Step::new(0, "end", By::Service, Some(result)))
    }

    /// `None` if the player has no seat.
    pub(super) fn erase(&mut self, player: &str) -> Option<Step> {
        let seats: Vec<Seat> = self
            .players()
            .filter(|&(_, id)| id == player)
            .map(|(seat, _)| seat)
            .collect();
        let mut ending = None;
        for &seat in &seats {
            if !self.is_over() && ending.is_none() {
                ending = self.unseat(seat);
            }
            if let Some(occupant) = &mut self.table.seats[seat] {
                (occupant.name, occupant.player, occupant.has_left) =
                    (ERASED_NAME.to_owned(), None, true);
                if let Control::Tokens(tokens) = &mut occupant.control {
                    tokens.clear();
                }
                self.game.seat_changed(seat, Some(ERASED_NAME));
            }
        }
        Some(Step::new(*seats.first()?, "erase", By::Service, ending))
    }
}
