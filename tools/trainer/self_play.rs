//! Plays one training game and labels its positions by temporal difference.

use tablero::Rng;
use tablero::draughts::training::{Network, OUTPUT_SCALE, Player};
use tablero::draughts::{Game, Move, Position, Side, Status, Variant};

use crate::fit::{Sample, squash};
use crate::starts;

/// How much of a label comes from the rest of the game, the remainder being the position's own search.
const LAMBDA: f32 = 0.8;
/// A later win is worth a little less, which teaches the network to make progress.
const DISCOUNT: f32 = 0.998;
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

struct Ply {
    /// From -1 for a loss to 1 for a win, for the side to move. A forced move is not searched.
    value: Option<f32>,
    was_random: bool,
}

pub fn game(variant: Variant, network: &Network, nodes: u64, rng: &mut Rng) -> Vec<Sample> {
    let mut game = Game::new(starts::random(variant, rng));
    let mut player = Player::new(network);
    let mut plies = Vec::new();
    let (mut idle, mut decided) = (0, 0);

    // The value of the last position, for the side to move there.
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
        if game.play_move(&played).is_err() {
            return Vec::new();
        }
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
    label(&game, &plies, outcome)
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

fn label(game: &Game, plies: &[Ply], outcome: f32) -> Vec<Sample> {
    let mut target = outcome;
    let mut samples = Vec::new();
    for (ply, &position) in plies.iter().zip(game.positions()).rev() {
        let later = -target * DISCOUNT;
        target = match ply.value {
            Some(value) if ply.was_random => value,
            Some(value) => LAMBDA * later + (1.0 - LAMBDA) * value * DISCOUNT,
            None => later,
        };
        // The search plays captures out before it asks for a score.
        if !position.can_capture() {
            samples.push(Sample { position, target });
        }
    }
    samples
}
