//! Plays one training game.

use tablero::Rng;
use tablero::draughts::training::{Network, OUTPUT_SCALE, Player};
use tablero::draughts::{Game, Move, Position, Side, Status, Variant};

use crate::fit::squash;
use crate::starts;

const MAX_PLIES: usize = 200;
/// Plies of nothing but king steps after which a game counts as drawn.
const MAX_IDLE_PLIES: usize = 24;
/// One move in this many is random, so that the network meets the odd positions that a search does.
const EXPLORATION_ODDS: usize = 16;
/// A random move that gives up more than this is a blunder, and only one of every few is played.
/// Otherwise few games would stay level to the end.
const BLUNDER: i32 = 45;
const BLUNDER_ODDS: usize = 6;
/// A game ends once the score has been beyond this for a few plies.
const DECISIVE: i32 = 280;
const DECISIVE_PLIES: usize = 4;
/// The search has proved a result.
const PROVEN: i32 = 20_000;
/// This many kings catch a lone one, though a shallow search may not see how.
const CATCHING_KINGS: usize = 4;

pub struct Ply {
    /// From -1 for a loss to 1 for a win, for the side to move. A forced move is not searched.
    pub value: Option<f32>,
    pub was_random: bool,
}

pub struct PlayedGame {
    pub game: Game,
    /// One for each move.
    pub plies: Vec<Ply>,
    /// The value of the last position, for the side to move there.
    pub outcome: f32,
}

/// `None` if the game reached a position that is too complex.
pub fn game(variant: Variant, network: &Network, nodes: u64, rng: &mut Rng) -> Option<PlayedGame> {
    let mut game = Game::new(starts::random(variant, rng));
    let mut player = Player::new(network);
    let mut plies = Vec::new();
    let (mut idle, mut decided) = (0, 0);

    let outcome = loop {
        let position = game.position();
        match game.status() {
            Status::Won(winner, _) if winner == position.turn() => break 1.0,
            Status::Won(..) => break -1.0,
            Status::Playing if idle < MAX_IDLE_PLIES => {}
            _ => break stalled_value(&position),
        }
        let moves = position.legal_moves();
        let (mut played, mut ply) = (
            moves[0],
            Ply {
                value: None,
                was_random: false,
            },
        );
        if moves.len() > 1 {
            let (best, score) = player.choose(&game, &moves, nodes);
            let value = squash(score as f32 / OUTPUT_SCALE as f32);
            decided = if is_decisive(&position, score) {
                decided + 1
            } else {
                0
            };
            if decided > DECISIVE_PLIES || plies.len() >= MAX_PLIES {
                break value;
            }
            played = explore(&mut player, &game, &moves, score, rng).unwrap_or(best);
            ply = Ply {
                value: Some(value),
                was_random: played != best,
            };
        }
        game.play_move(&played).ok()?;
        let is_king = position
            .piece_at(played.from())
            .is_some_and(|piece| piece.king);
        idle = if is_king && !played.is_capture() {
            idle + 1
        } else {
            0
        };
        plies.push(ply);
    };
    Some(PlayedGame {
        game,
        plies,
        outcome,
    })
}

/// Now and then, a random move to play in place of the best, which scores `best_score`.
fn explore(
    player: &mut Player<'_>,
    game: &Game,
    moves: &[Move],
    best_score: i32,
    rng: &mut Rng,
) -> Option<Move> {
    const GLANCE_NODES: u64 = 60;
    if rng.below(EXPLORATION_ODDS) != 0 {
        return None;
    }
    let (played, score) = player.choose(game, &[rng.pick(moves)?], GLANCE_NODES);
    (score > best_score - BLUNDER || rng.below(BLUNDER_ODDS) == 0).then_some(played)
}

/// A side with a king may hold out against several pieces, so the score alone is not trusted then.
fn is_decisive(position: &Position, score: i32) -> bool {
    let (ahead, behind) = if score > 0 {
        (position.turn(), position.turn().opponent())
    } else {
        (position.turn().opponent(), position.turn())
    };
    let may_hold = || {
        let ((pieces, kings), (against, _)) = (army(position, behind), army(position, ahead));
        kings > 0 && against < pieces + CATCHING_KINGS
    };
    score.abs() > PROVEN || (score.abs() > DECISIVE && !may_hold())
}

/// The value of a game that is getting nowhere.
fn stalled_value(position: &Position) -> f32 {
    let [own, enemy] =
        [position.turn(), position.turn().opponent()].map(|side| army(position, side));
    let catches = |(_, kings), (prey, _)| kings >= CATCHING_KINGS && prey == 1;
    f32::from(i8::from(catches(own, enemy)) - i8::from(catches(enemy, own)))
}

/// A side's pieces, and how many of them are kings.
fn army(position: &Position, side: Side) -> (usize, usize) {
    let pieces = position
        .variant()
        .squares()
        .filter_map(|square| position.piece_at(square));
    let own = pieces.filter(|piece| piece.side == side);
    own.fold((0, 0), |(all, kings), piece| {
        (all + 1, kings + usize::from(piece.king))
    })
}
