//! Solves a file of robozzle.com puzzles, one JSON object to a line, and reports by slot count.
//!
//! ```text
//! cargo bench --bench robozzle_solver -- PUZZLES [MS] [IDS]
//! ```
//!
//! `IDS` is another such file. If it is given, only puzzles whose `Id` occurs in it are tried. With no
//! arguments, the campaign is solved. Each solution is also spoiled in two slots, to time the hint for it.

mod site_puzzles;

use std::time::{Duration, Instant};

use serde_json::Value;
use tablero::robozzle::{
    Action, Color, Function, Hint, Instruction, Level, Program, Solution, Verdict, campaign, hint,
    solve,
};
use tablero::{Budget, Rng};

use site_puzzles::{level, rows};

/// The most slots in each row of the report.
const BANDS: [usize; 5] = [6, 10, 15, 25, 100];

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let time = Duration::from_millis(arguments.get(1).map_or(1000, |ms| ms.parse().unwrap()));
    let Some(path) = arguments.first() else {
        return solve_campaign(time);
    };
    let ids: Option<Vec<Value>> = arguments
        .get(2)
        .map(|path| rows(path).iter().map(|row| row["Id"].clone()).collect());

    // Tried, solved, and proved shortest.
    let mut counts = [[0; 3]; BANDS.len()];
    let (mut rng, mut hint_times) = (Rng::new(1), Vec::new());
    for puzzle in rows(path)
        .iter()
        .filter(|puzzle| ids.as_ref().is_none_or(|ids| ids.contains(&puzzle["Id"])))
    {
        let level = level(puzzle);
        let band = &mut counts[BANDS.partition_point(|&most| most < level.slots().iter().sum())];
        band[0] += 1;
        if let Solution::Solved {
            program, shortest, ..
        } = solve_within(&level, time)
        {
            assert_eq!(level.run(&program).unwrap().verdict, Verdict::Clear);
            (band[1], band[2]) = (band[1] + 1, band[2] + usize::from(shortest));
            hint_times.push(time_hint(&level, &spoiled(&level, &program, &mut rng)));
        }
    }
    for (most, [tried, solved, proved]) in BANDS.iter().zip(counts) {
        println!("up to {most} slots: solved {solved} of {tried}, {proved} proved shortest");
    }
    let [tried, solved, proved] =
        [0, 1, 2].map(|column| counts.iter().map(|band| band[column]).sum::<usize>());
    println!("all: solved {solved} of {tried}, {proved} proved shortest");
    hint_times.sort();
    if let Some(slowest) = hint_times.last() {
        println!(
            "hints: median {:.1?}, slowest {slowest:.1?}",
            hint_times[hint_times.len() / 2]
        );
    }
}

/// `solution` with a random move or turn written into two of the level's slots.
fn spoiled(level: &Level, solution: &Program, rng: &mut Rng) -> Program {
    let mut functions = Function::ALL.map(|function| solution.slots(function).to_vec());
    let mut places = Vec::new();
    for (function, &length) in level.slots().iter().enumerate() {
        functions[function].resize(length, None);
        places.extend((0..length).map(|slot| (function, slot)));
    }
    rng.shuffle(&mut places);
    for &(function, slot) in places.iter().take(2) {
        functions[function][slot] = Some(Instruction {
            action: rng
                .pick(&[Action::Forward, Action::Left, Action::Right])
                .unwrap(),
            condition: Color::ALL.get(rng.below(4)).copied(),
        });
    }
    Program::new(functions).unwrap()
}

fn time_hint(level: &Level, program: &Program) -> Duration {
    let began = Instant::now();
    let found = hint(level, program, Budget::unlimited()).unwrap();
    assert!(matches!(
        found,
        Hint::Clear | Hint::Change { changes: 1 | 2, .. }
    ));
    began.elapsed()
}

fn solve_campaign(time: Duration) {
    for stage in campaign() {
        let began = Instant::now();
        match solve_within(&stage.level, time) {
            Solution::Solved { program, .. } => {
                println!("{}: {program} in {:.1?}", stage.title, began.elapsed())
            }
            other => println!("{}: {other:?}", stage.title),
        }
    }
}

fn solve_within(level: &Level, time: Duration) -> Solution {
    let deadline = Instant::now() + time;
    solve(
        level,
        &Program::default(),
        Budget::until(&|| Instant::now() >= deadline),
    )
    .unwrap()
}
