//! Finds the calls that make no step.
//!
//! Until the robot makes a step, the colour underfoot stays the same. So what a call does first depends
//! only on the function and that colour, and 15 answers cover billions of slots.

use super::{Action, Color, FUNCTIONS, Function, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The call reaches a move, turn or paint.
    Steps,
    /// It returns without one.
    Idle,
    /// It calls on for ever without one.
    Endless,
}

pub(super) struct Effects([[Option<Effect>; 3]; FUNCTIONS]);

impl Effects {
    pub fn new() -> Self {
        Self([[None; 3]; FUNCTIONS])
    }

    /// Recurses at most once for each function.
    pub fn of(&mut self, program: &Program, function: Function, color: Color) -> Effect {
        if let Some(known) = self.0[function.index()][color as usize] {
            return known;
        }
        // Coming back here before any step is an endless loop.
        self.0[function.index()][color as usize] = Some(Effect::Endless);
        let running = program
            .slots(function)
            .iter()
            .flatten()
            .filter(|instruction| instruction.runs_on(color));
        let mut effects = running.map(|instruction| match instruction.action {
            Action::Call(callee) => self.of(program, callee, color),
            _ => Effect::Steps,
        });
        let effect = effects
            .find(|&effect| effect != Effect::Idle)
            .unwrap_or(Effect::Idle);
        self.0[function.index()][color as usize] = Some(effect);
        effect
    }
}
