//! `POST /checkers/review`

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::best::NODES_PER_MICROSECOND;
use super::setup::{Moves, Setup, SideLetter};
use super::variants::Variant;
use crate::draughts::pdn::{self, Annotations, Note, Outcome, Variation};
use crate::draughts::{Engine, Game, Review, Side, Status, Verdict};
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::{Keyword, Lines};
use crate::ops::wire::{Success, TimeMs, search_time};
use crate::ops::{Context, Cost};

/// The default work is this many positions for each one of the game, up to `MAX_DEFAULT_NODES`.
const DEFAULT_NODES_PER_PLY: u64 = 200_000;
const MAX_DEFAULT_NODES: u64 = 12_000_000;

/// The game is given as for `/checkers/play`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CheckersReviewRequest)]
pub(in crate::ops) struct ReviewRequest {
    #[schema(nullable = false)]
    variant: Option<Variant>,
    fen: Option<String>,
    #[schema(value_type = Option<String>)]
    board: Option<Lines>,
    #[schema(value_type = Option<SideLetter>, nullable = false)]
    player: Option<Keyword<SideLetter>>,
    #[schema(value_type = Option<Vec<String>>, max_items = 2000)]
    moves: Option<Moves>,
    /// For the whole game. The default is a fixed amount of work, of about two seconds at most.
    #[schema(inline)]
    time_ms: Option<TimeMs>,
}

/// Judged by the chance of winning. A move that changes a proved outcome is a blunder.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum CheckersVerdict {
    Forced,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

#[derive(Serialize, ToSchema)]
struct ReviewedPly {
    #[serde(rename = "move")]
    notation: String,
    player: SideLetter,
    /// After the move, in hundredths of a man for White, from -1,000 to 1,000.
    white_score: i32,
    best: String,
    /// What the move gave up against `best`, on the same scale.
    loss: i32,
    verdict: CheckersVerdict,
    /// `best`, and what would follow.
    line: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct ReviewTally {
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

#[derive(Serialize, ToSchema)]
struct ReviewPlayers {
    w: ReviewTally,
    b: ReviewTally,
}

#[derive(Serialize, ToSchema)]
#[schema(as = CheckersReviewReply)]
pub(in crate::ops) struct ReviewReply {
    variant: Variant,
    /// One for each move.
    plies: Vec<ReviewedPly>,
    players: ReviewPlayers,
    /// The index of the move after which the side that ends up losing never recovered.
    #[schema(required)]
    losing_ply: Option<usize>,
    /// How many moves at the start there was no time to judge. They count as `best`. It is 0 in any real game.
    skipped_plies: usize,
    /// The game with marks, comments and better lines.
    pdn: String,
    #[serde(flatten)]
    success: Success,
}

/// Review a game
///
/// Judges every move, gives scores that are ready to plot, and finds the move that lost.
#[utoipa::path(impl_for = ReviewRequest, post, path = "/checkers/review", operation_id = "checkersReview",
    request_body(content = ReviewRequest, example = json!({"moves": ["11-15", "23-19", "15-18"], "time_ms": 50})),
    responses((status = OK, body = ReviewReply)))]
pub(in crate::ops) fn review(
    request: ReviewRequest,
    context: &dyn Context,
) -> Answer<PreparedJson<ReviewReply>> {
    let setup = Setup {
        variant: Variant::or_english(request.variant),
        fen: request.fen,
        board: request.board,
        player: request.player,
        moves: request.moves,
    };
    let game = setup.into_game()?;
    let (cost, max_nodes) = match request.time_ms {
        Some(time_ms) => (Cost::Timed(search_time(time_ms, context)?), u64::MAX),
        None => {
            let nodes =
                MAX_DEFAULT_NODES.min(DEFAULT_NODES_PER_PLY * game.positions().len() as u64);
            let time = Duration::from_micros(nodes / NODES_PER_MICROSECOND);
            (Cost::Fixed(time), nodes)
        }
    };
    let knowledge = context.knowledge();
    Ok(PreparedJson::job(cost, move |budget| {
        let review = Engine::with_knowledge(knowledge).review(&game, budget.at_most(max_nodes));
        Ok(report(&game, &review))
    }))
}

fn report(game: &Game, review: &Review) -> ReviewReply {
    let plies = review
        .moves
        .iter()
        .enumerate()
        .map(|(ply, judged)| ReviewedPly {
            notation: game.moves()[ply].to_string(),
            player: game.positions()[ply].turn().into(),
            white_score: judged.white_score,
            best: judged.line[0].to_string(),
            loss: judged.loss,
            verdict: match judged.verdict {
                Verdict::Forced => CheckersVerdict::Forced,
                Verdict::Best => CheckersVerdict::Best,
                Verdict::Good => CheckersVerdict::Good,
                Verdict::Inaccuracy => CheckersVerdict::Inaccuracy,
                Verdict::Mistake => CheckersVerdict::Mistake,
                Verdict::Blunder => CheckersVerdict::Blunder,
            },
            line: judged.line.iter().map(ToString::to_string).collect(),
        });
    ReviewReply {
        variant: Variant(game.variant()),
        plies: plies.collect(),
        players: ReviewPlayers {
            w: tally(game, review, Side::White),
            b: tally(game, review, Side::Black),
        },
        losing_ply: review.losing_ply,
        skipped_plies: review.skipped_plies,
        pdn: annotated(game, review),
        success: Success::default(),
    }
}

fn tally(game: &Game, review: &Review, side: Side) -> ReviewTally {
    let count = |verdict| {
        let plies = review.moves.iter().zip(game.positions());
        plies
            .filter(|(judged, position)| judged.verdict == verdict && position.turn() == side)
            .count()
    };
    ReviewTally {
        inaccuracies: count(Verdict::Inaccuracy),
        mistakes: count(Verdict::Mistake),
        blunders: count(Verdict::Blunder),
    }
}

fn annotated(game: &Game, review: &Review) -> String {
    let mut annotations = Annotations::default();
    for (ply, judged) in review.moves.iter().enumerate() {
        let is_losing = review.losing_ply == Some(ply);
        let (mark, words) = match judged.verdict {
            Verdict::Blunder => ("??", "A blunder."),
            Verdict::Mistake => ("?", "A mistake."),
            Verdict::Inaccuracy => ("?!", "An inaccuracy."),
            _ if is_losing => ("?!", "A small slip."),
            _ => continue,
        };
        let losing = if is_losing {
            " This is the losing move."
        } else {
            ""
        };
        let comment = format!("{words}{losing} {} was better.", judged.line[0]);
        annotations.notes.push(Note {
            line: 0,
            ply: ply + 1,
            comment: Some(comment),
            marks: vec![mark.into()],
        });
        annotations.variations.push(Variation {
            parent: 0,
            ply,
            moves: judged.line.iter().map(ToString::to_string).collect(),
        });
    }
    let outcome = match game.status() {
        Status::Playing => Outcome::Unknown,
        Status::Drawn(_) => Outcome::Drawn,
        Status::Won(winner, _) if winner == game.variant().first_player() => {
            Outcome::FirstPlayerWon
        }
        Status::Won(..) => Outcome::SecondPlayerWon,
    };
    let mut file = String::new();
    pdn::write(
        &mut file,
        &[("Annotator", "Tablero")],
        game,
        outcome,
        &annotations,
    )
    .expect("that tag is sound");
    file
}
