//! Checks the minigame or duel of a saved game.

use crate::party::contest::{Contest, Occasion, Stake};
use crate::party::{Game, Minigame};

/// Whether play could have reached `contest` in `game`. A save is not trusted, so this is checked.
pub(super) fn is_possible(contest: &Contest, game: &Game) -> bool {
    let players = game.players.len();
    let is_sound = match contest.occasion {
        Occasion::EndOfRound {
            game: minigame,
            phrase,
        } => Minigame::FOR_ROUNDS.contains(&minigame) && phrase < game.phrases.count(),
        Occasion::Duel { mover, rival, .. } if mover == rival || mover.max(rival) >= players => {
            false
        }
        Occasion::Duel {
            stake: Stake::Coins,
            ..
        } => true,
        Occasion::Duel {
            mover,
            rival,
            stake: Stake::Cell { back },
        } => {
            let cell = game.players[mover].cell;
            let leads_there = game
                .board
                .cells()
                .get(back)
                .is_some_and(|back| back.next().contains(&cell));
            leads_there && game.players[rival].cell == cell
        }
    };
    is_sound && contest.answers.len() < contest.participants(players).len() && {
        let (minigame, phrase) = (contest.game(), contest.phrase(&game.phrases));
        let was_allowed = |(index, &answer)| {
            minigame
                .prompt(phrase, &contest.answers[..index])
                .allows(answer)
        };
        contest.answers.iter().enumerate().all(was_allowed)
    }
}
