//! `POST /checkers/review`

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::best::NODES_PER_MICROSECOND;
use super::sent_game::{CheckedGame, PdnExportGame, whole_or_set_up};
use super::setup::{Moves, Setup, SideLetter};
use super::variants::Variant;
use crate::draughts::{Game, JumpBudget, Review, Side, Verdict};
use crate::ops::job::{Answer, PreparedJson};
use crate::ops::lenient::{Keyword, Lines};
use crate::ops::wire::{Success, TimeMs, Warning, search_time};
use crate::ops::{Code, Context, Cost};

/// The default work is this many positions for each one of the game, up to `MAX_DEFAULT_NODES`.
const DEFAULT_NODES_PER_PLY: u64 = 200_000;
const MAX_DEFAULT_NODES: u64 = 12_000_000;

/// The game is given as for `/checkers/play`, or as `game`.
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
    #[schema(value_type = Option<PdnExportGame>, nullable = false)]
    game: Option<Box<RawValue>>,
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
    /// The index of the move after which the side that ends up losing never recovered. It is null in a drawn game, and with no
    /// result unless the last position is clearly lost.
    #[schema(required)]
    losing_ply: Option<usize>,
    /// How many moves at the start there was no time to judge. They count as `best`. It is 0 in any real game.
    skipped_plies: usize,
    /// The game with marks, comments and better lines, beside any that it had.
    pdn: String,
    /// The notes and variations of `game` that do not fit it, and were left out of `pdn`.
    warnings: Vec<Warning>,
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
    let mut checked = whole_or_set_up(request.game.as_deref(), setup)?;
    let (cost, max_nodes) = match request.time_ms {
        Some(time_ms) => (Cost::Timed(search_time(time_ms, context)?), u64::MAX),
        None => {
            let nodes = default_review_nodes(&checked.game);
            let time = Duration::from_micros(nodes / NODES_PER_MICROSECOND);
            (Cost::Fixed(time), nodes)
        }
    };
    let knowledge = context.knowledge();
    Ok(PreparedJson::job(cost, move |budget| {
        let review = checked.annotate(knowledge, budget.at_most(max_nodes));
        Ok(report(&checked, &review))
    }))
}

/// The work of a review that is given no time.
pub(crate) fn default_review_nodes(game: &Game) -> u64 {
    MAX_DEFAULT_NODES.min(DEFAULT_NODES_PER_PLY * game.positions().len() as u64)
}

fn report(checked: &CheckedGame, review: &Review) -> ReviewReply {
    let (game, mut pdn) = (&checked.game, String::new());
    let left_out = checked.write(&mut pdn, &mut JumpBudget::for_file(0));
    let warning = |message| Warning {
        code: Code::AnnotationLeftOut,
        message,
    };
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
        pdn,
        warnings: left_out.into_iter().map(warning).collect(),
        success: Success::default(),
    }
}

fn tally(game: &Game, review: &Review, side: Side) -> ReviewTally {
    let count = |verdict| review.count(game, side, verdict);
    ReviewTally {
        inaccuracies: count(Verdict::Inaccuracy),
        mistakes: count(Verdict::Mistake),
        blunders: count(Verdict::Blunder),
    }
}
