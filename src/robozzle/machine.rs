//! The searches' interpreter. It runs an unfinished program until it needs a choice, and can be rewound.

use crate::Budget;
use crate::robozzle::{Action, Color, Level, Limit};

/// A place between two slots of a program. A function starts at the place with its index.
pub(super) type Place = u8;

/// The place before a slot, in code that is held function by function.
#[inline(always)]
pub(super) fn place_of(function: usize, slot: usize) -> Place {
    (slot << 3 | function) as Place
}

/// The inverse of [`place_of`].
#[inline(always)]
pub(super) fn slot_at(place: Place) -> (usize, usize) {
    (usize::from(place & 7), usize::from(place >> 3))
}

/// A program as a search holds it.
pub(super) trait Code {
    /// What the search must decide before a run can go on.
    type Question;

    /// What follows `at`, for a robot that stands on `color`.
    fn fetch(&mut self, at: Place, color: Color) -> Fetched<Self::Question>;
}

pub(super) enum Fetched<Question> {
    /// The place after the next slot, and its action if it acts.
    Slot(Place, Option<Action>),
    EndOfFunction,
    Undecided(Question),
}

/// A call that is still open. Frames are never changed, so a rewound run finds its stack intact.
#[derive(Clone, Copy)]
struct Frame {
    caller: Place,
    below: u32,
}

#[derive(Clone, Copy)]
struct Square {
    /// `None` for a hole.
    color: Option<Color>,
    star: bool,
    visited: bool,
}

/// All of a run but its tiles and frames.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub at: Place,
    square: usize,
    heading: u8,
    /// One more than the index of the innermost frame, or 0 in the first call of F1.
    frame: u32,
    /// Steps or slots left, whichever the level limits.
    fuel: u32,
    pub stars_left: u16,
    /// A hash of the paint on the board.
    paint: u64,
}

impl State {
    /// The robot's square and heading, as one number.
    pub fn pose(&self) -> u16 {
        (self.square as u16) << 2 | u16::from(self.heading)
    }

    /// How many calls are open, in a run that has never stopped for a choice.
    pub fn depth(&self) -> u32 {
        self.frame
    }
}

pub(super) enum Halt<Question> {
    Undecided(Question),
    Cleared,
    Failed,
}

/// How long the logs were, to rewind to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    frames: usize,
    changes: usize,
}

pub(super) struct Machine {
    /// The board with a border of holes.
    squares: Vec<Square>,
    offsets: [isize; 4],
    frames: Vec<Frame>,
    /// Each square that has changed, as it was before.
    changes: Vec<(usize, Square)>,
    counts_slots: bool,
    pub start: State,
}

impl Machine {
    pub fn new(level: &Level) -> Self {
        let width = level.size.cols + 2;
        let index = |point: crate::Point| (point.row as usize + 1) * width + point.col as usize + 1;
        let mut squares = vec![
            Square {
                color: None,
                star: false,
                visited: false
            };
            width * (level.size.rows + 2)
        ];
        for (cell, tile) in level
            .tiles
            .iter()
            .enumerate()
            .filter_map(|(cell, tile)| Some((cell, (*tile)?)))
        {
            squares[index(level.size.point(cell))] = Square {
                color: Some(tile.color),
                star: tile.star,
                visited: false,
            };
        }
        let (Limit::Slots(fuel) | Limit::Steps(fuel)) = level.limit;
        let (square, heading, stars_left) = (
            index(level.start.point),
            level.start.heading as u8,
            level.stars() as u16,
        );
        Self {
            squares,
            offsets: [-(width as isize), 1, width as isize, -1],
            frames: Vec::new(),
            changes: Vec::new(),
            counts_slots: matches!(level.limit, Limit::Slots(_)),
            start: State {
                at: 0,
                square,
                heading,
                frame: 0,
                fuel,
                stars_left,
                paint: 0,
            },
        }
    }

    pub fn mark(&self) -> Mark {
        Mark {
            frames: self.frames.len(),
            changes: self.changes.len(),
        }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.frames.truncate(mark.frames);
        for (index, square) in self.changes.drain(mark.changes..).rev() {
            self.squares[index] = square;
        }
    }

    /// More than any index that [`Machine::reached`] gives.
    pub fn square_count(&self) -> usize {
        self.squares.len()
    }

    /// The squares that the robot has stepped onto or painted. Only the one that it starts on can come twice.
    pub fn reached(&self) -> impl Iterator<Item = usize> {
        let firsts = self.changes.iter().filter(|(_, before)| !before.visited);
        firsts.map(|&(index, _)| index)
    }

    /// Whether a step forward would leave the tiles.
    pub fn faces_hole(&self, state: &State) -> bool {
        self.squares[self.ahead(state)].color.is_none()
    }

    #[inline(always)]
    fn ahead(&self, state: &State) -> usize {
        state
            .square
            .wrapping_add_signed(self.offsets[usize::from(state.heading % 4)])
    }

    /// Runs on from `state`, and spends a unit of `budget` on each slot.
    ///
    /// Slots inserted later would also have been reached, so the count of slots is a lower bound.
    #[inline(always)]
    pub fn run<C: Code>(
        &mut self,
        code: &mut C,
        state: &mut State,
        budget: &mut Budget<'_>,
    ) -> Halt<C::Question> {
        let kept_frames = self.frames.len() as u32;
        let mut watch = LoopWatch::default();
        let Some(mut color) = self.squares[state.square].color else {
            return Halt::Failed;
        };
        while budget.spend(1) {
            let (next, action) = match code.fetch(state.at, color) {
                Fetched::Slot(next, action) => (next, action),
                Fetched::Undecided(question) => return Halt::Undecided(question),
                Fetched::EndOfFunction => {
                    let Some(&frame) = self.frames.get((state.frame as usize).wrapping_sub(1))
                    else {
                        break;
                    };
                    if state.frame > kept_frames {
                        self.frames.pop();
                    }
                    watch.leave(state.frame);
                    (state.at, state.frame) = (frame.caller, frame.below);
                    continue;
                }
            };
            state.at = next;
            let cost = self.counts_slots || !matches!(action, None | Some(Action::Call(_)));
            let Some(fuel) = state.fuel.checked_sub(cost.into()) else {
                break;
            };
            state.fuel = fuel;
            let Some(action) = action else {
                continue;
            };
            match action {
                Action::Left => state.heading = (state.heading + 3) % 4,
                Action::Right => state.heading = (state.heading + 1) % 4,
                Action::Forward => {
                    let Some(entered) = self.step(state) else {
                        break;
                    };
                    if state.stars_left == 0 {
                        return Halt::Cleared;
                    }
                    color = entered;
                }
                Action::Paint(painted) => {
                    self.paint(state, color, painted);
                    color = painted;
                }
                Action::Call(callee) => {
                    self.frames.push(Frame {
                        caller: state.at,
                        below: state.frame,
                    });
                    (state.at, state.frame) = (callee.index() as Place, self.frames.len() as u32);
                    if watch.is_loop(state) {
                        break;
                    }
                }
            }
        }
        Halt::Failed
    }

    #[inline(always)]
    fn step(&mut self, state: &mut State) -> Option<Color> {
        let ahead = self.ahead(state);
        let square = &mut self.squares[ahead];
        let color = square.color?;
        state.square = ahead;
        if !square.visited {
            self.changes.push((ahead, *square));
            square.visited = true;
            state.stars_left -= u16::from(square.star);
        }
        Some(color)
    }

    #[inline(always)]
    fn paint(&mut self, state: &mut State, old: Color, new: Color) {
        let hash =
            |color: Color| crate::Rng::new((state.square * 3 + color as usize) as u64).next_u64();
        if old != new {
            state.paint ^= hash(old) ^ hash(new);
            self.changes
                .push((state.square, self.squares[state.square]));
            self.squares[state.square].color = Some(new);
        }
    }
}

/// Brent's cycle detection, on calls. If a function is called again in the same situation while the first
/// call is still open, that will go on for ever, whether or not the stack grows.
#[derive(Default)]
struct LoopWatch {
    /// The function, the robot and the paint at the watched call.
    seen: (Place, usize, u8, u64),
    /// The watched call's frame, or 0 if there is none.
    frame: u32,
    calls: u32,
    /// How many calls pass before another is watched. It doubles each time.
    power: u32,
}

impl LoopWatch {
    #[inline(always)]
    fn is_loop(&mut self, state: &State) -> bool {
        let now = (state.at, state.square, state.heading, state.paint);
        if self.frame != 0 && now == self.seen {
            return true;
        }
        self.calls += 1;
        if self.calls > self.power {
            (self.calls, self.power) = (0, 2 * self.power + 3);
            self.frame = 0;
        }
        if self.frame == 0 {
            (self.seen, self.frame) = (now, state.frame);
        }
        false
    }

    #[inline(always)]
    fn leave(&mut self, frame: u32) {
        if frame == self.frame {
            self.frame = 0;
        }
    }
}
