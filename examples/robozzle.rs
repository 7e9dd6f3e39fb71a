//! Runs a pupil's program on a level of the campaign, and asks the solver to finish it within a second.

use std::time::{Duration, Instant};

use tablero::Budget;
use tablero::robozzle::{Program, ProgramError, Solution, campaign, solve};

fn main() -> Result<(), ProgramError> {
    let level = &campaign()[0].level;
    let attempt: Program = "_F".parse()?;
    println!("{attempt} ends in {:?}", level.run(&attempt)?.verdict);

    // The library has no clock: the caller says when to stop.
    let deadline = Instant::now() + Duration::from_secs(1);
    match solve(
        level,
        &attempt,
        Budget::until(&|| Instant::now() >= deadline),
    )? {
        Solution::Solved { program, steps, .. } => println!("{program} clears it in {steps} steps"),
        Solution::Unsolvable => println!("no program that starts like that clears it"),
        Solution::Unknown => println!("time ran out"),
    }
    Ok(())
}
