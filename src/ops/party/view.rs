//! A game as a front end draws it.

use serde::Serialize;
use utoipa::ToSchema;

use crate::ops::wire::{Play, Success};
use crate::party::{
    Board, CellId, Destination, Game, Kind, Pending, Player, Prompt, Rules, Standing,
};

#[derive(Serialize, ToSchema)]
struct PartyCell {
    id: usize,
    /// The name of its phase.
    phase: String,
    kind: Kind,
    row: i32,
    col: i32,
    /// The cells one step away.
    next: Vec<usize>,
}

/// A cell that the dice can reach. Its `play` holds cell ids.
#[derive(Clone, Serialize, ToSchema)]
pub(super) struct PartyOption {
    /// To send to `/party/move`.
    to: usize,
    /// The cells entered, `to` last.
    path: Vec<usize>,
    kind: Kind,
    #[serde(flatten)]
    pub play: Play,
}

pub(super) fn options(
    board: &Board,
    from: CellId,
    destinations: Vec<Destination>,
) -> Vec<PartyOption> {
    let describe = |Destination { to, path }| PartyOption {
        to,
        path,
        kind: board.cells()[to].kind,
        play: play(board, from, to),
    };
    destinations.into_iter().map(describe).collect()
}

pub(super) fn play(board: &Board, from: CellId, to: CellId) -> Play {
    let placed = |id: CellId| (id as i32, board.cells()[id].position);
    Play::between(placed(from), placed(to))
}

/// What the game waits for.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = Pending)]
enum PendingView {
    /// `/party/roll`, by `player`.
    Roll { player: usize },
    /// `/party/move`, by `player`, to one of `options`.
    Move {
        player: usize,
        dice: [u8; 2],
        options: Vec<PartyOption>,
    },
    /// `/party/minigame`, by `player`. The `participants` answer one at a time.
    Minigame {
        player: usize,
        participants: Vec<usize>,
        #[serde(flatten)]
        prompt: Prompt,
    },
    /// Nothing: the game is over. `ranking` is best first, and `winners` are seats, ascending.
    Over {
        ranking: Vec<Standing>,
        winners: Vec<usize>,
    },
}

/// All that is needed to draw a game.
#[derive(Serialize, ToSchema)]
pub(crate) struct PartyGame {
    /// By id. They never change, so a request about a match can ask for none with `cells=false`.
    cells: Vec<PartyCell>,
    /// By seat.
    players: Vec<Player>,
    /// The cell that the star is on.
    star: usize,
    /// From 1.
    round: u32,
    rounds: u32,
    rules: Rules,
    pending: PendingView,
}

impl PartyGame {
    pub fn new(game: &Game, pending: Pending) -> Self {
        let board = game.board();
        let cells = board
            .cells()
            .iter()
            .enumerate()
            .map(|(id, cell)| PartyCell {
                id,
                phase: board.layout().phases[cell.phase].name.clone(),
                kind: cell.kind,
                row: cell.position.row,
                col: cell.position.col,
                next: cell.next().to_vec(),
            });
        Self {
            cells: cells.collect(),
            ..Self::without_cells(game, pending)
        }
    }

    pub fn without_cells(game: &Game, pending: Pending) -> Self {
        let board = game.board();
        let pending = match pending {
            Pending::Roll { player } => PendingView::Roll { player },
            Pending::Move {
                player,
                dice,
                options: destinations,
            } => {
                let options = options(board, game.players()[player].cell, destinations);
                PendingView::Move {
                    player,
                    dice: dice.faces(),
                    options,
                }
            }
            Pending::Minigame {
                player,
                participants,
                prompt,
            } => PendingView::Minigame {
                player,
                participants,
                prompt,
            },
            Pending::Over { ranking, winners } => PendingView::Over { ranking, winners },
        };
        let (star, round, rounds, rules) = (game.star(), game.round(), game.rounds(), game.rules());
        Self {
            cells: Vec::new(),
            players: game.players().to_vec(),
            star,
            round,
            rounds,
            rules,
            pending,
        }
    }
}

/// A game to keep and to draw.
#[derive(Serialize, ToSchema)]
pub(in crate::ops) struct PartyReply {
    /// Opaque and URL-safe. Send it with the next action.
    state: String,
    game: PartyGame,
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    success: Success,
}

impl PartyReply {
    pub fn new(game: &Game, play: Play) -> Self {
        Self {
            state: game.save(),
            game: PartyGame::new(game, game.pending()),
            play,
            success: Success::default(),
        }
    }
}
