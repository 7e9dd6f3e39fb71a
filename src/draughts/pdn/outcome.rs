//! A game's result.

use crate::draughts::notation::is_dash;
use crate::draughts::{Side, Variant};

/// How a game ended, as its file says. The first figure is that of the side that moves first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// `1-0`
    FirstPlayerWon,
    /// `0-1`
    SecondPlayerWon,
    /// `1/2-1/2`
    Drawn,
    /// `0-0`
    BothLost,
    /// `*`
    #[default]
    Unknown,
}

impl Outcome {
    /// Reads a result, also in the two-point scoring (`2-0`, `1-1`) of International draughts.
    pub fn parse(text: &str) -> Option<Self> {
        match text.replace(' ', "").replace(is_dash, "-").as_str() {
            "1-0" | "2-0" => Some(Self::FirstPlayerWon),
            "0-1" | "0-2" => Some(Self::SecondPlayerWon),
            "1/2-1/2" | "½-½" | "1-1" | "1/2" => Some(Self::Drawn),
            "0-0" => Some(Self::BothLost),
            "*" | "" => Some(Self::Unknown),
            _ => None,
        }
    }

    /// In one-point scoring.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::FirstPlayerWon => "1-0",
            Self::SecondPlayerWon => "0-1",
            Self::Drawn => "1/2-1/2",
            Self::BothLost => "0-0",
            Self::Unknown => "*",
        }
    }

    /// In the scoring that PDN 3.0 gives `variant`.
    pub(super) fn spelling(self, variant: Variant) -> &'static str {
        match (variant, self) {
            (Variant::International, Self::FirstPlayerWon) => "2-0",
            (Variant::International, Self::SecondPlayerWon) => "0-2",
            (Variant::International, Self::Drawn) => "1-1",
            _ => self.as_str(),
        }
    }

    /// Who won, if the game was of `variant`.
    pub fn winner(self, variant: Variant) -> Option<Side> {
        match self {
            Self::FirstPlayerWon => Some(variant.first_player()),
            Self::SecondPlayerWon => Some(variant.first_player().opponent()),
            Self::Drawn | Self::BothLost | Self::Unknown => None,
        }
    }
}
