//! What the network is told of a position. The trainer reads positions through this too.

use crate::draughts::geometry::{Slot, slots};
use crate::draughts::rules::{Goal, Kings};
use crate::draughts::{Position, Side, Variant};

/// The mover's men and kings, and then the opponent's kings and men.
pub(super) const PLANES: usize = 4;
/// How many stages a game is divided into, by the pieces left.
pub const PHASES: usize = 4;
/// Of 24 pieces at the start, the most that are left in each phase but the last.
const PHASE_LIMITS: [u32; PHASES - 1] = [6, 10, 15];

const MAN: i32 = 100;
const STEPPING_KING: i32 = 130;
const FLYING_KING: i32 = 250;
/// In antidraughts a piece is a burden, but a light one: the side with few pieces runs out of choices.
const BURDEN: i32 = -20;

/// One variant's inputs: one for each kind of piece on each square, as the side to move sees the board.
#[derive(Clone)]
pub struct Features {
    squares: usize,
    /// For each side and slot, the square's place when counted from that side's own edge.
    places: [[u8; 64]; 2],
    phase_limits: [u32; PHASES - 1],
    man: i32,
    king: i32,
}

impl Features {
    /// The inputs for `variant`.
    pub fn new(variant: Variant) -> Self {
        let (rules, opening) = (variant.rules(), variant.opening());
        let squares = rules.grid.square_count();
        let mut places = [[0; 64]; 2];
        for (slot, place) in slots(rules.grid.layout.squares()).zip(0..) {
            places[Side::Black as usize][usize::from(slot)] = place;
            places[Side::White as usize][usize::from(slot)] = squares - 1 - place;
        }
        let pieces = (opening.own | opening.enemy).count_ones();
        let (man, king) = match (rules.goal, rules.kings) {
            (Goal::NoMove, _) => (BURDEN, BURDEN),
            (_, Kings::Step) => (MAN, STEPPING_KING),
            _ => (MAN, FLYING_KING),
        };
        Self {
            squares: squares.into(),
            places,
            phase_limits: PHASE_LIMITS.map(|limit| limit * pieces / 24),
            man,
            king,
        }
    }

    /// How many inputs there are.
    pub fn count(&self) -> usize {
        PLANES * self.squares
    }

    /// The inputs that are on.
    #[inline(always)]
    pub fn active(&self, position: &Position, mut visit: impl FnMut(usize)) {
        for (plane, pieces) in planes(position).into_iter().enumerate() {
            for slot in slots(pieces) {
                visit(self.input(position.turn, plane, slot));
            }
        }
    }

    #[inline(always)]
    pub(super) fn input(&self, turn: Side, plane: usize, slot: Slot) -> usize {
        plane * self.squares + usize::from(self.places[turn as usize][usize::from(slot % 64)])
    }

    /// The mover's lead, in hundredths of a man.
    #[inline(always)]
    pub fn material(&self, position: &Position) -> i32 {
        let [men, kings, enemy_kings, enemy_men] = planes(position);
        let lead = |own: u64, enemy: u64| own.count_ones() as i32 - enemy.count_ones() as i32;
        self.man * lead(men, enemy_men) + self.king * lead(kings, enemy_kings)
    }

    /// From 0 for the last few pieces.
    #[inline(always)]
    pub fn phase(&self, position: &Position) -> usize {
        let pieces = (position.own | position.enemy).count_ones();
        self.phase_limits
            .iter()
            .filter(|&&limit| pieces > limit)
            .count()
    }
}

#[inline(always)]
pub(super) fn planes(
    &Position {
        own, enemy, kings, ..
    }: &Position,
) -> [u64; PLANES] {
    [own & !kings, own & kings, enemy & kings, enemy & !kings]
}
