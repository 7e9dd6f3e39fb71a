//! Random programs, most of which draw nothing worth keeping.

use std::ops::RangeInclusive;

use crate::Rng;
use crate::robozzle::{Action, Color, Concept, Concepts, Function, Instruction, Program};

/// The most functions in a generated level.
const MAX_FUNCTIONS: usize = 3;
/// Each function gets at least this many slots, and there is one more function only for each further three.
const MIN_BODY: usize = 2;
/// To draw from. Blue is the colour of a plain tile, so an instruction for it acts often.
const CONDITIONS: [Color; 5] = [
    Color::Red,
    Color::Red,
    Color::Red,
    Color::Green,
    Color::Blue,
];
const MOVES: [Action; 5] = [
    Action::Forward,
    Action::Forward,
    Action::Left,
    Action::Right,
    Action::Right,
];

/// A program that has what it takes to use the `wanted` concepts. It is longer than `lengths` only if they need that.
pub(super) fn sketch(lengths: &RangeInclusive<usize>, wanted: Concepts, rng: &mut Rng) -> Program {
    let shortest = fewest_slots(wanted).max(*lengths.start());
    let longest = (shortest + 1).max(*lengths.end());
    let length = shortest + rng.below(longest - shortest + 1);
    let fewest = 1 + usize::from(wanted.contains(Concept::Functions));
    let most = ((length + 1) / (MIN_BODY + 1)).clamp(fewest, MAX_FUNCTIONS);
    let functions = fewest + rng.below(most - fewest + 1);
    let mut sketch = Sketch {
        program: Program::default(),
        functions,
        rng,
    };

    for callee in 1..functions {
        let caller = sketch.rng.below(callee);
        sketch.insert(caller, call(callee), 25);
    }
    let walker = sketch.any_function();
    sketch.insert(walker, Action::Forward, 10);
    let [paints, recurses] =
        [Concept::Paint, Concept::Stack].map(|concept| wanted.contains(concept));
    if paints {
        let painter = sketch.any_function();
        let color = Color::ALL[sketch.rng.below(Color::ALL.len())];
        sketch.insert(painter, Action::Paint(color), 60);
    }
    if recurses {
        sketch.insert(functions - 1, call(functions - 1), 100);
    }
    // A program ends by starting again, unless its recursion may be enough.
    let repeats = !recurses || sketch.rng.below(2) == 0;
    while sketch.program.length() + usize::from(repeats) < length {
        let function = sketch.any_function();
        match sketch.rng.below(5) {
            0 => {
                let callee = sketch.any_function();
                sketch.insert(
                    function,
                    call(callee),
                    if callee > function { 20 } else { 100 },
                );
            }
            _ => {
                let action = MOVES[sketch.rng.below(MOVES.len())];
                sketch.insert(
                    function,
                    action,
                    if action == Action::Forward { 15 } else { 55 },
                );
            }
        }
    }
    if repeats {
        sketch.program.0[0].push(Some(Instruction {
            action: call(0),
            condition: None,
        }));
    }
    sketch.program
}

fn call(function: usize) -> Action {
    Action::Call(Function::ALL[function])
}

struct Sketch<'a> {
    program: Program,
    functions: usize,
    rng: &'a mut Rng,
}

impl Sketch<'_> {
    fn any_function(&mut self) -> usize {
        self.rng.below(self.functions)
    }

    /// Puts `action` anywhere in `function`.
    fn insert(&mut self, function: usize, action: Action, conditional_percent: usize) {
        let is_conditional = self.rng.below(100) < conditional_percent;
        let condition = self.rng.pick(&CONDITIONS).filter(|_| is_conditional);
        let body = &mut self.program.0[function];
        body.insert(
            self.rng.below(body.len() + 1),
            Some(Instruction { action, condition }),
        );
    }
}

/// About the fewest slots with which a level can need all of `wanted`.
fn fewest_slots(wanted: Concepts) -> usize {
    let without_paint = if wanted.contains(Concept::Stack) {
        6
    } else if wanted.contains(Concept::Functions) {
        5
    } else {
        3
    };
    without_paint + usize::from(wanted.contains(Concept::Paint))
}
