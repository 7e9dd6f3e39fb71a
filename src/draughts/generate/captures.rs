//! Captures: a depth-first search of every series of jumps, keeping those that precedence allows.

use std::collections::HashSet;
use std::marker::PhantomData;

use crate::draughts::Position;
use crate::draughts::geometry::{Direction, Slot, bit, first_slot, slots};
use crate::draughts::moves::{MAX_JUMPS, RawMove, Route};
use crate::draughts::rules::{CaptureTally, Fixed, Kings, Precedence};

/// A search this long is among kings that reach one state by many routes, and starts to remember
/// states. Positions from real games take a few dozen jumps, and remembering would slow them.
const REMEMBER_AFTER_JUMPS: u64 = 200;
/// Comparing this many moves takes about as long as trying one jump.
const COMPARISONS_PER_JUMP: usize = 16;

/// The pieces of the side to move that can capture.
#[inline(always)]
pub(super) fn capturers<R: Fixed>(position: &Position) -> u64 {
    let (rules, layout) = (&R::RULES, R::RULES.grid.layout);
    let vacant = position.vacant(rules);
    let (men, kings) = (
        position.own & !position.kings,
        position.own & position.kings,
    );
    let mut found = 0;
    for &direction in rules.jumps {
        if rules.men_capture_backwards || !direction.is_backwards_for(position.turn) {
            found |= men & take_offs::<R>(prey_of::<R>(position, false), vacant, direction);
        }
        if rules.kings == Kings::Step {
            found |= kings & take_offs::<R>(position.enemy, vacant, direction);
        }
    }
    if rules.kings != Kings::Step && kings != 0 {
        for &direction in rules.jumps {
            let mut run_up = take_offs::<R>(position.enemy, vacant, direction);
            while run_up != 0 {
                found |= kings & run_up;
                run_up = layout.shift(run_up & vacant, direction.opposite());
            }
        }
    }
    found
}

/// The squares from which a single jump along `direction` takes one of `prey`.
#[inline(always)]
fn take_offs<R: Fixed>(prey: u64, vacant: u64, direction: Direction) -> u64 {
    let (layout, back) = (R::RULES.grid.layout, direction.opposite());
    layout.shift(layout.shift(vacant, back) & prey, back)
}

/// The pieces that a king, or a man, is allowed to capture.
#[inline(always)]
fn prey_of<R: Fixed>(position: &Position, is_king: bool) -> u64 {
    if is_king || R::RULES.men_capture_kings {
        position.enemy
    } else {
        position.enemy & !position.kings
    }
}

/// Which captures to look for, and where to put them.
pub(super) struct Query<'a> {
    pub from: u64,
    pub to: u64,
    /// The search stops soon after it has tried this many jumps.
    pub max_jumps: u64,
    /// Captures are added to what this holds.
    pub moves: &'a mut Vec<RawMove>,
    /// An empty list, which gets the route of each capture.
    pub routes: Option<&'a mut Vec<Route>>,
}

/// Answers `query`, and returns the jumps tried. Past `max_jumps`, captures may have been missed.
#[inline(always)]
pub(super) fn search<R: Fixed>(position: &Position, query: Query<'_>) -> u64 {
    let origins = query.from;
    let mut search = Search::<R> {
        position,
        first_move: query.moves.len(),
        query,
        origin: 0,
        landings: [0; MAX_JUMPS],
        best_rank: 0,
        jumps_tried: 0,
        seen: None,
        rules: PhantomData,
    };
    for origin in slots(origins) {
        search.origin = origin;
        let is_king = position.kings & bit(origin) != 0;
        let start = Progress {
            captured: 0,
            is_king,
            tally: CaptureTally::nothing(is_king),
        };
        search.jump_on(bit(origin), start, [None; 2]);
    }
    search.jumps_tried
}

/// A capture so far.
#[derive(Clone, Copy)]
struct Progress {
    captured: u64,
    is_king: bool,
    tally: CaptureTally,
}

/// All that the rest of a capture depends on: its origin, the pieces taken, the last of them, and
/// the direction in which that was jumped.
type State = (Slot, u64, Slot, Direction);

struct Search<'a, R> {
    position: &'a Position,
    query: Query<'a>,
    /// Where this search's captures start in `query.moves`.
    first_move: usize,
    origin: Slot,
    /// The route of the capture in hand.
    landings: [Slot; MAX_JUMPS],
    best_rank: u64,
    jumps_tried: u64,
    seen: Option<HashSet<State>>,
    rules: PhantomData<R>,
}

impl<R: Fixed> Search<'_, R> {
    #[inline(always)]
    fn vacant(&self, progress: Progress) -> u64 {
        let removed = if R::RULES.removes_at_once {
            progress.captured
        } else {
            0
        };
        self.position.vacant(&R::RULES) | bit(self.origin) | removed
    }

    /// Tries every jump from `at` but those along `barred`, and says whether there was one.
    #[inline(always)]
    fn jump_on(&mut self, at: u64, progress: Progress, barred: [Option<Direction>; 2]) -> bool {
        let (rules, layout) = (&R::RULES, R::RULES.grid.layout);
        let vacant = self.vacant(progress);
        let prey = prey_of::<R>(self.position, progress.is_king) & !progress.captured;
        let goes_backwards = progress.is_king || rules.men_capture_backwards;
        let flies = progress.is_king && rules.kings != Kings::Step;

        let mut has_jumped = false;
        for &direction in rules.jumps {
            let mut ahead = layout.shift(at, direction);
            while flies && ahead & vacant != 0 {
                ahead = layout.shift(ahead, direction);
            }
            if layout.shift(ahead & prey, direction) & vacant != 0
                && (goes_backwards || !direction.is_backwards_for(self.position.turn))
                && !barred.contains(&Some(direction))
            {
                has_jumped = true;
                if progress.is_king {
                    self.jump::<true>(ahead, direction, progress);
                } else {
                    self.jump::<false>(ahead, direction, progress);
                }
            }
        }
        has_jumped
    }

    /// Jumps `taken`, and completes the capture in every way. It is compiled apart for men, who need less.
    fn jump<const IS_KING: bool>(&mut self, taken: u64, direction: Direction, before: Progress) {
        let (rules, layout) = (&R::RULES, R::RULES.grid.layout);
        let just_behind = layout.shift(taken, direction);
        let is_crowned =
            rules.crowns_in_passing && just_behind & layout.crowning_row(self.position.turn) != 0;
        let progress = Progress {
            captured: before.captured | taken,
            is_king: IS_KING || is_crowned,
            tally: before.tally.and(self.position.kings & taken != 0),
        };
        self.jumps_tried += 1;
        if self.jumps_tried > REMEMBER_AFTER_JUMPS && !self.is_new(progress, taken, direction) {
            return;
        }

        let index = usize::from(before.tally.pieces);
        let flies_on = IS_KING && rules.kings == Kings::Fly;
        let vacant = self.vacant(progress);
        let about_turn = (!rules.allows_about_turn).then_some(direction.opposite());
        let (mut landing, mut ends, mut goes_on) = (just_behind, 0, false);
        while landing != 0 {
            self.landings[index] = first_slot(landing);
            // A jump straight on is the same from every landing square, so only the first tries it.
            let straight_on = (landing != just_behind).then_some(direction);
            goes_on |= self.jump_on(landing, progress, [about_turn, straight_on]);
            ends |= landing;
            landing = if flies_on {
                layout.shift(landing, direction) & vacant
            } else {
                0
            };
        }
        // A king that can go on from any of those squares may not stop on another.
        if !goes_on {
            for to in slots(ends & self.query.to) {
                self.landings[index] = to;
                self.record(to, progress);
            }
        }
    }

    /// Whether a long search should go on from here.
    #[cold]
    fn is_new(&mut self, progress: Progress, taken: u64, direction: Direction) -> bool {
        if self.jumps_tried > self.query.max_jumps {
            return false;
        }
        let route_matters =
            !R::RULES.merges_routes || R::RULES.precedence.contains(&Precedence::KingsEarliest);
        let state = (self.origin, progress.captured, first_slot(taken), direction);
        route_matters || self.seen.get_or_insert_default().insert(state)
    }

    #[inline(always)]
    fn record(&mut self, to: Slot, progress: Progress) {
        let rank = progress.tally.rank(R::RULES.precedence);
        if rank < self.best_rank {
            return;
        }
        let Query { moves, routes, .. } = &mut self.query;
        if rank > self.best_rank {
            self.best_rank = rank;
            moves.truncate(self.first_move);
            if let Some(routes) = routes {
                routes.clear();
            }
        }
        let capture = RawMove {
            captured: progress.captured,
            from: self.origin,
            to,
            crowns_in_passing: R::RULES.crowns_in_passing
                && progress.is_king
                && self.position.kings & bit(self.origin) == 0,
        };
        if R::RULES.merges_routes {
            let found = &moves[self.first_move..];
            self.jumps_tried += (found.len() / COMPARISONS_PER_JUMP) as u64;
            if found.contains(&capture) {
                return;
            }
        }
        moves.push(capture);
        if let Some(routes) = routes {
            routes.push(Route::new(&self.landings[..progress.tally.pieces.into()]));
        }
    }
}
