//! Compares each move that was played with its best alternative.

use super::alternatives::Alternatives;
use super::{Review, ReviewedMove, Verdict};
use crate::draughts::pdn::Outcome;
use crate::draughts::search::{final_score, shift_proven};
use crate::draughts::{Analysis, Game, Proof, Side, Status};

/// Ten men are as good as any win, and keep a graph readable.
const MAX_SHOWN_SCORE: i32 = 1000;
/// The lead at which a game is about 85% won. A man ahead is usually enough in draughts.
const DECISIVE_LEAD: f64 = 90.0;
/// The share of a game's points that a move must give away to earn each verdict. They are a matter of judgement.
const THRESHOLDS: [(f64, Verdict); 3] = [
    (0.25, Verdict::Blunder),
    (0.15, Verdict::Mistake),
    (0.08, Verdict::Inaccuracy),
];
/// A side that expects less than this share is losing.
const LOSING_SHARE: f64 = 0.25;
/// With no result to confirm it, a game is taken as lost only below this share. Masters often hold a worse ending.
const CLEARLY_LOSING_SHARE: f64 = 0.18;
const MAX_LINE_PLIES: usize = 12;

/// What a position is worth to the side to move.
#[derive(Clone, Copy)]
struct Value {
    score: i32,
    outcome: Option<Proof>,
}

impl Value {
    const DRAWN: Self = Self {
        score: 0,
        outcome: None,
    };

    /// An outcome ignores claims of a draw. A win that they make too slow scores 0, and is worth only a draw.
    fn of(analysis: &Analysis) -> Self {
        let outcome = analysis.outcome.map(|proof| {
            if analysis.score == 0 {
                Proof::Draw
            } else {
                proof
            }
        });
        Self {
            score: analysis.score,
            outcome,
        }
    }

    /// The same for the side that has just moved.
    fn before_move(self) -> Self {
        Self {
            score: shift_proven(-self.score, -1),
            outcome: self.outcome.map(Proof::for_opponent),
        }
    }

    /// The share of the game's points to expect, from 0 to 1.
    fn share(self) -> f64 {
        let score = f64::from(self.score);
        0.5 + 0.5 * score / (score * score + DECISIVE_LEAD * DECISIVE_LEAD).sqrt()
    }

    fn shown(self) -> i32 {
        self.score.clamp(-MAX_SHOWN_SCORE, MAX_SHOWN_SCORE)
    }
}

fn final_value(game: &Game, alternatives: &Alternatives<'_>) -> Value {
    let plies = game.moves().len();
    // The last move did not bring about a draw that was already there.
    let is_new = || plies == 0 || !alternatives.passes_over_a_draw(plies - 1);
    match (game.status(), &alternatives.found[plies]) {
        (Status::Drawn(_), _) if is_new() => Value::DRAWN,
        (_, Some(best)) => Value::of(best),
        (_, None) => {
            let score = final_score(&game.position(), 0);
            Value {
                score,
                outcome: Proof::of(score, true),
            }
        }
    }
}

/// The side that has lost on the board. `value` is that of the last position.
fn loser(game: &Game, value: Value, result: Outcome) -> Option<Side> {
    let to_move = game.position().turn();
    let (behind, share) = if value.score < 0 {
        (to_move, value.share())
    } else {
        (to_move.opponent(), value.before_move().share())
    };
    let has_lost = match result {
        Outcome::Unknown => share < CLEARLY_LOSING_SHARE,
        _ => result.winner(game.variant()) == Some(behind.opponent()) && share < LOSING_SHARE,
    };
    has_lost.then_some(behind)
}

pub(super) fn judge_moves(game: &Game, alternatives: &Alternatives<'_>, result: Outcome) -> Review {
    let (others, last) = alternatives.found.split_at(game.moves().len());
    let (last, skipped_plies) = (last[0].as_ref(), alternatives.skipped);
    let mut value = final_value(game, alternatives);
    let loser = loser(game, value, result);

    let mut line = last.map_or_else(Vec::new, |best| best.line.clone());
    let (mut moves, mut losing_ply) = (Vec::new(), None);
    for (ply, other) in others.iter().enumerate().rev() {
        let mover = game.positions()[ply].turn();
        let played = if alternatives.reaches_limit(ply) {
            Value::DRAWN
        } else {
            value.before_move()
        };
        line.insert(0, game.moves()[ply]);
        let verdict;
        (value, verdict) = match other {
            None if ply < skipped_plies => (played, Verdict::Best),
            None => (played, Verdict::Forced),
            Some(other) if other.score <= played.score => {
                // A draw is proved only if nothing else might win.
                let is_open = played.outcome == Some(Proof::Draw) && other.outcome.is_none();
                (
                    Value {
                        outcome: played.outcome.filter(|_| !is_open),
                        ..played
                    },
                    Verdict::Best,
                )
            }
            Some(other) => {
                let best = Value::of(other);
                line.clone_from(&other.line);
                (best, judge(best, played))
            }
        };
        line.truncate(MAX_LINE_PLIES);
        if losing_ply.is_none() && loser == Some(mover) && value.share() >= LOSING_SHARE {
            losing_ply = Some(ply);
        }
        moves.push(ReviewedMove {
            white_score: if mover == Side::White {
                played.shown()
            } else {
                -played.shown()
            },
            loss: value.shown() - played.shown(),
            verdict,
            line: line.clone(),
        });
    }
    moves.reverse();
    Review {
        moves,
        losing_ply,
        skipped_plies,
    }
}

fn judge(best: Value, played: Value) -> Verdict {
    if best
        .outcome
        .zip(played.outcome)
        .is_some_and(|(best, played)| best != played)
    {
        return Verdict::Blunder;
    }
    let given_away = best.share() - played.share();
    let earned = THRESHOLDS
        .into_iter()
        .find(|&(threshold, _)| given_away >= threshold);
    earned.map_or(Verdict::Good, |(_, verdict)| verdict)
}
