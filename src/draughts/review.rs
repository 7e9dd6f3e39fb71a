//! Judges each move of a game.
//!
//! In each position, only the moves that were not played are searched. The one that was played is
//! worth what the next position is, so values flow back from the end, and a forced move changes none.

use super::search::{MAX_DEPTH, RootMove, Search, final_score, go_on, shift_proven};
use super::{Analysis, Engine, Game, JumpBudget, Move, Proof, Side, Status};
use crate::Budget;

/// Every position of a real game gets this much, however little time there is. Each later pass gets four times more.
const FIRST_PASS_NODES: u64 = 64;
const GROWTH: u64 = 4;
const MAX_NODES_PER_PLY: u64 = 20_000_000;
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
const MAX_LINE_PLIES: usize = 12;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verdict {
    Forced,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// One move of a game, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position after it, in hundredths of a man for White, from -1,000 to 1,000.
    pub white_score: i32,
    /// What it gave up against the best move, on the same scale.
    pub loss: i32,
    /// How good it was, by the chance of winning.
    pub verdict: Verdict,
    /// The best move, and what would follow.
    pub line: Vec<Move>,
}

/// A judgement of a whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move.
    pub moves: Vec<ReviewedMove>,
    /// The index of the move after which the side that ends up losing never recovered.
    pub losing_ply: Option<usize>,
    /// How many moves at the start there was no time to judge. They count as best. It is 0 unless the game is composed of
    /// positions with very many ways to capture.
    pub skipped_plies: usize,
}

/// For each position of a game, the best move that was not played, if there is one.
struct Alternatives {
    found: Vec<Option<Analysis>>,
    /// This many positions at the start were not searched.
    skipped: usize,
}

/// What a position is worth to the side to move.
#[derive(Clone, Copy)]
struct Value {
    score: i32,
    outcome: Option<Proof>,
}

impl Value {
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

/// Reviews `game` until `budget` ends, of which a unit is one position.
///
/// ```
/// use tablero::Budget;
/// use tablero::draughts::{Game, Variant, Verdict, review};
///
/// let mut game = Game::new(Variant::International.opening());
/// for text in ["32-28", "18-23", "37-32"] {
///     game.play(text)?;
/// }
/// let review = review(&game, Budget::unlimited().at_most(100_000));
/// assert_eq!(review.moves[2].verdict, Verdict::Blunder);
/// # Ok::<(), tablero::draughts::MoveError>(())
/// ```
pub fn review(game: &Game, budget: Budget<'_>) -> Review {
    Engine::new().review(game, budget)
}

impl Engine {
    /// The same as [`review`], with what this engine remembers.
    pub fn review(&mut self, game: &Game, budget: Budget<'_>) -> Review {
        judge_moves(
            game,
            search_other_moves(self.search_of_game(game), game, budget),
        )
    }
}

fn judge_moves(game: &Game, alternatives: Alternatives) -> Review {
    let (mut others, skipped_plies) = (alternatives.found, alternatives.skipped);
    let last = others.pop().flatten();
    let mut value = match (game.status(), &last) {
        (Status::Drawn(_), _) => Value {
            score: 0,
            outcome: None,
        },
        (_, Some(best)) => Value {
            score: best.score,
            outcome: best.outcome,
        },
        (_, None) => {
            let score = final_score(&game.position(), 0);
            Value {
                score,
                outcome: Proof::of(score, true),
            }
        }
    };
    let loser = [game.position().turn(), game.position().turn().opponent()]
        .into_iter()
        .zip([value, value.before_move()])
        .find_map(|(side, value)| (value.share() < LOSING_SHARE).then_some(side));

    let mut line = last.map_or_else(Vec::new, |best| best.line);
    let (mut moves, mut losing_ply) = (Vec::new(), None);
    for (ply, other) in others.into_iter().enumerate().rev() {
        let (mover, played) = (game.positions()[ply].turn(), value.before_move());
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
                let best = Value {
                    score: other.score,
                    outcome: other.outcome,
                };
                line = other.line;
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

/// One search serves all positions, from the last to the first, so that what it learns of later
/// positions helps with earlier ones. It goes over the game in passes, as it has no clock.
fn search_other_moves<'a>(
    mut search: Search<'a>,
    game: &Game,
    mut budget: Budget<'a>,
) -> Alternatives {
    let (positions, counts) = (game.positions(), game.all_counts());
    let mut found: Vec<Option<Analysis>> = vec![None; positions.len()];
    let (mut nodes, mut is_unsettled) = (FIRST_PASS_NODES, true);
    let mut overtime = JumpBudget::for_overtime();
    while is_unsettled && nodes <= MAX_NODES_PER_PLY {
        is_unsettled = false;
        for ply in (0..positions.len()).rev() {
            let is_late = budget.is_exhausted() || budget.is_stopped();
            if is_late && nodes > FIRST_PASS_NODES {
                return Alternatives { found, skipped: 0 };
            }
            let jump_budget = if is_late {
                &mut overtime
            } else {
                &mut JumpBudget::unlimited()
            };
            // The first pass goes on after the budget has ended, but only for as long as a real game could need.
            let legal = positions[ply].legal_moves_within(jump_budget);
            let Some(legal) = legal
                .ok()
                .filter(|_| jump_budget.spend(search.take_jumps()))
            else {
                return Alternatives {
                    found,
                    skipped: ply + 1,
                };
            };
            let is_played = |other: &Move| {
                game.moves()
                    .get(ply)
                    .is_some_and(|played| played.raw == other.raw)
            };
            let others = legal.into_iter().filter(|other| !is_played(other));
            let mut others: Vec<RootMove> = others.map(RootMove::new).collect();
            if others.is_empty() {
                continue;
            }
            search.set_root(&positions[..=ply], counts[ply]);
            search.budget = budget.part(nodes);
            search.make_room(budget.spent());
            let depth = search.rank(&mut others, 1, MAX_DEPTH, &mut go_on);
            is_unsettled |= search.budget.is_exhausted();
            budget.spend(search.budget.spent());
            if found[ply]
                .as_ref()
                .is_none_or(|earlier| earlier.depth <= depth as u32)
            {
                found[ply] = Some(search.analysis_of_best(&others, depth));
            }
        }
        nodes *= GROWTH;
    }
    Alternatives { found, skipped: 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::Variant::{English, Turkish};
    use crate::draughts::tests::{any_position, game};
    use crate::testing::{any_rng, for_all};

    #[test]
    fn it_finds_the_losing_move_and_forced_moves_make_no_dip() {
        let exchanges = game(
            English,
            "B:W22,23,27,30,31,32:B1,2,3,6,9,10",
            "9-14 23-18 14x23 27x18 10-14 18x9 6x13",
        );
        let even = review(&exchanges, Budget::unlimited().at_most(300_000));
        assert_eq!(even.losing_ply, None);
        for ply in [2, 5] {
            assert_eq!(
                (even.moves[ply].verdict, even.moves[ply].white_score),
                (Verdict::Forced, even.moves[ply - 1].white_score)
            );
        }

        let game = game(English, "B:W21-32:B1-12", "11-15 23-19 15-18 22x15 9-13");
        let lost = review(&game, Budget::unlimited().at_most(500_000));
        assert_eq!(
            (lost.losing_ply, lost.moves[2].verdict),
            (Some(2), Verdict::Blunder)
        );
        assert!(
            lost.moves[2].loss > 50 && lost.moves[4].white_score > 50,
            "{lost:?}"
        );
    }

    #[test]
    fn a_move_that_changes_a_proved_outcome_is_a_blunder() {
        let review = review(
            &game(English, "B:WK32:BK23", "23-27"),
            Budget::unlimited().at_most(1000),
        );
        assert_eq!(
            (
                review.moves[0].verdict,
                review.moves[0].white_score,
                review.losing_ply
            ),
            (Verdict::Blunder, 1000, Some(0))
        );
    }

    #[test]
    fn with_no_time_a_long_game_is_judged_but_a_composed_one_is_not() {
        let skipped = |variant, fen, moves: &str, times| {
            let game = game(variant, fen, moves.repeat(times).trim());
            review(&game, Budget::until(&|| true)).skipped_plies
        };
        let kings = "B:WK29,K30,K31,K32,21,24:BK1,K2,K3,K4,9,12";
        assert_eq!(skipped(English, kings, "1-5 29-25 5-1 25-29 ", 500), 0);
        let lattice = "W:WK58:B2,4,6,8,9,11,13,15,18,K20,22,25,28,29,31,35,K36,38,40,41,42,43,K45,47,48,50,51,52,54,56";
        let moves = "b1-c1 d6-d7 c1-b1 d7-d6 b1-c1 d4-e4 c1-b1 e4-d4 ";
        assert!((1800..2000).contains(&skipped(Turkish, lattice, moves, 250)));
    }

    #[test]
    fn any_game_gets_legal_lines_even_with_no_time() {
        for_all(150, (any_position(24), any_rng()), |(position, mut rng)| {
            let mut game = Game::new(position);
            for _ in 0..10 {
                rng.pick(&game.position().legal_moves())
                    .into_iter()
                    .for_each(|played| game.play_move(&played).unwrap());
            }
            let review = review(&game, Budget::until(&|| true));
            assert_eq!(
                (review.moves.len(), review.skipped_plies),
                (game.moves().len(), 0)
            );
            for (ply, judged) in review.moves.iter().enumerate() {
                let mut line = Game::new(game.positions()[ply]);
                judged
                    .line
                    .iter()
                    .for_each(|played| line.play_move(played).unwrap());
                let is_as_played = judged.line[0] == game.moves()[ply];
                assert_eq!(
                    is_as_played,
                    matches!(judged.verdict, Verdict::Forced | Verdict::Best)
                );
                assert!(judged.loss >= 0);
            }
        });
    }
}
