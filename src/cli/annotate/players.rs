//! The table of each player's games and bad moves.

use std::collections::BTreeMap;
use std::fmt;

use crate::draughts::{Review, Side, Verdict};
use crate::ops::checkers::CheckedGame;
use crate::text::excerpt;

#[derive(Default)]
struct Tally {
    games: usize,
    mistakes: usize,
    blunders: usize,
}

#[derive(Default)]
pub(super) struct Players(BTreeMap<String, Tally>);

impl Players {
    pub fn add(&mut self, checked: &CheckedGame, review: &Review) {
        for side in [Side::White, Side::Black] {
            let name = checked
                .player(side)
                .map_or_else(|| format!("({side})"), excerpt);
            let tally = self.0.entry(name).or_default();
            tally.games += 1;
            tally.mistakes += review.count(&checked.game, side, Verdict::Mistake);
            tally.blunders += review.count(&checked.game, side, Verdict::Blunder);
        }
    }
}

/// It is empty if there are no players.
impl fmt::Display for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const HEADING: &str = "Player";
        let Some(longest) = self.0.keys().map(|name| name.chars().count()).max() else {
            return Ok(());
        };
        let width = longest.max(HEADING.len());
        writeln!(f, "{HEADING:width$}  Games  Mistakes  Blunders")?;
        for (
            name,
            Tally {
                games,
                mistakes,
                blunders,
            },
        ) in &self.0
        {
            writeln!(f, "{name:width$}  {games:>5}  {mistakes:>8}  {blunders:>8}")?;
        }
        Ok(())
    }
}
