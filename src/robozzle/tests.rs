use super::*;
use crate::testing::{any_rng, for_all, played};
use crate::{Budget, Heading, Point, Rng};

/// One row: `r`, `g` and `b` are tiles, and capitals have a star. The robot faces right from column 0.
pub(super) fn row_level(row: &str, limit: Limit) -> Level {
    let start = Robot {
        point: Point::new(0, 0),
        heading: Heading::Right,
    };
    let rows = vec![row.chars().map(Tile::from_letter).collect()];
    Level::new(Setup {
        rows,
        start,
        slots: vec![MAX_SLOTS; FUNCTIONS],
        paints: Color::ALL.into(),
        limit,
    })
    .unwrap()
}

fn run(row: &str, limit: Limit, text: &str) -> (Verdict, u32) {
    let run = row_level(row, limit).run(&text.parse().unwrap()).unwrap();
    (run.verdict, run.steps)
}

pub(super) fn random_level(rng: &mut Rng, slots: Vec<usize>) -> Level {
    loop {
        let (rows, cols, colors) = (1 + rng.below(3), 2 + rng.below(3), 1 + rng.below(3));
        let mut tile = |_| {
            (rng.below(7) > 0).then(|| Tile {
                color: Color::ALL[rng.below(colors)],
                star: rng.below(4) == 0,
            })
        };
        let tiles = (0..rows)
            .map(|_| (0..cols).map(&mut tile).collect())
            .collect();
        let point = Point::new(rng.below(rows) as i32, rng.below(cols) as i32);
        let start = Robot {
            point,
            heading: Heading::ALL[rng.below(4)],
        };
        let paints = Color::ALL
            .into_iter()
            .filter(|_| rng.below(5) == 0)
            .collect();
        let limit = [Limit::Slots, Limit::Steps][rng.below(2)](rng.between(4, 40));
        if let Ok(level) = Level::new(Setup {
            rows: tiles,
            start,
            slots: slots.clone(),
            paints,
            limit,
        }) {
            return level;
        }
    }
}

/// Every instruction that could matter on `level`.
pub(super) fn instructions(level: &Level) -> Vec<Instruction> {
    let occurs = |color: &Color| {
        level.paints.contains(color)
            || level
                .tiles
                .iter()
                .flatten()
                .any(|tile| tile.color == *color)
    };
    let conditions: Vec<Option<Color>> = Color::ALL
        .into_iter()
        .filter(occurs)
        .map(Some)
        .chain([None])
        .collect();
    let actions = (0..)
        .map_while(Action::from_number)
        .filter(|action| match action {
            Action::Paint(color) => level.paints.contains(color),
            Action::Call(function) => level.slots[function.index()] > 0,
            _ => true,
        });
    actions
        .flat_map(|action| {
            conditions
                .iter()
                .map(move |&condition| Instruction { action, condition })
        })
        .collect()
}

fn random_program(rng: &mut Rng, level: &Level) -> Program {
    let choices = instructions(level);
    let functions = level.slots.map(|slots| {
        (0..rng.below(slots + 1))
            .collect::<Vec<_>>()
            .iter()
            .map(|_| rng.pick(&choices))
            .collect()
    });
    Program::new(functions).unwrap()
}

/// The length of the shortest completion of `program`, found by trying them all.
fn brute_force(
    level: &Level,
    choices: &[Instruction],
    program: &mut Program,
    from: usize,
    best: &mut Option<usize>,
) {
    if best.is_some_and(|best| program.length() >= best) {
        return;
    }
    if level.run(program).unwrap().verdict == Verdict::Clear {
        *best = Some(program.length());
    }
    for function in from..FUNCTIONS {
        for &instruction in choices {
            if program.0[function].len() < level.slots[function] {
                program.0[function].push(Some(instruction));
                brute_force(level, choices, program, function, best);
                program.0[function].pop();
            }
        }
    }
}

fn check_against_brute_force(level: &Level, given: &Program) -> bool {
    let mut shortest = None;
    brute_force(
        level,
        &instructions(level),
        &mut given.clone(),
        0,
        &mut shortest,
    );
    match solve(level, given, Budget::unlimited()).unwrap() {
        Solution::Solved {
            program,
            shortest: true,
            ..
        } => {
            assert_eq!(Some(program.length()), shortest, "{level:?} from {given}");
            assert!(
                Function::ALL
                    .iter()
                    .all(|&function| program.slots(function).starts_with(given.slots(function)))
            );
        }
        other => assert_eq!(
            (other, shortest),
            (Solution::Unsolvable, None),
            "{level:?} from {given}"
        ),
    }
    shortest.is_some()
}

#[test]
fn each_way_of_ending() {
    let steps = Limit::Steps(1000);
    assert_eq!(run("bbB", steps, "_F_1"), (Verdict::Clear, 2));
    assert_eq!(run("b.B", steps, "_F_1"), (Verdict::Fell, 1));
    assert_eq!(run("bbB", steps, "_FrF_2"), (Verdict::End, 1));
    assert_eq!(run("bbB", steps, "_L_1"), (Verdict::Timeout, 1000));
    assert_eq!(run("bbB", steps, "_F_2|_2"), (Verdict::Timeout, 1));
}

#[test]
fn calls_return_and_paint_changes_conditions() {
    assert_eq!(
        run("bbbrbbB", Limit::Steps(99), "_Fb1_F"),
        (Verdict::Clear, 6)
    );
    assert_eq!(run("bB", Limit::Steps(99), "_gbLgF"), (Verdict::Clear, 2));
}

#[test]
fn a_star_underfoot_must_be_stepped_onto() {
    assert_eq!(run("Bb", Limit::Steps(99), "_L"), (Verdict::End, 1));
    assert_eq!(run("Bb", Limit::Steps(99), "_F_L_L_F"), (Verdict::Clear, 4));
}

#[test]
fn the_two_limits_count_what_they_say() {
    assert_eq!(run("bbB", Limit::Steps(2), "rL___F_1"), (Verdict::Clear, 2));
    assert_eq!(run("bbB", Limit::Slots(7), "rL___F_1"), (Verdict::Clear, 2));
    assert_eq!(
        run("bbB", Limit::Slots(6), "rL___F_1"),
        (Verdict::Timeout, 1)
    );
    assert_eq!(run("bbB", Limit::Slots(2), "_L_R"), (Verdict::End, 2));
}

#[test]
fn billions_of_idle_slots_are_passed_over() {
    let calls = |callee: &str| callee.repeat(MAX_SLOTS);
    let text = [
        format!("_L{}_1", "_2".repeat(18)),
        calls("_3"),
        calls("_4"),
        calls("_5"),
        calls("gF"),
    ]
    .join("|");
    let run = row_level("bB", Limit::Steps(MAX_LIMIT))
        .run_traced(&text.parse().unwrap())
        .unwrap();
    assert_eq!(
        (run.verdict, run.steps, run.trace.len(), run.trace_truncated),
        (Verdict::Timeout, MAX_LIMIT, MAX_TRACE, true)
    );
}

#[test]
fn passing_over_idle_calls_changes_no_result() {
    for_all(1500, any_rng(), |mut rng| {
        let level = random_level(&mut rng, vec![4, 3, 3]);
        let program = random_program(&mut rng, &level);
        let (quick, traced) = (
            level.run(&program).unwrap(),
            level.run_traced(&program).unwrap(),
        );
        assert_eq!(
            (quick.verdict, quick.steps, quick.robot, quick.tiles),
            (traced.verdict, traced.steps, traced.robot, traced.tiles)
        );
        assert_eq!(
            traced.trace.iter().filter(|entry| entry.star).count(),
            level.stars() - traced.stars_left
        );
        assert_eq!(program.to_string().parse(), Ok(program));
    });
}

#[test]
fn a_bad_program_is_refused_by_function_and_slot() {
    let level = &campaign()[1].level;
    let refusal = |text: &str| {
        text.parse()
            .and_then(|program| level.admits(&program))
            .unwrap_err()
            .to_string()
    };
    for (text, start) in [
        ("_F|_Fxf", "F2 slot 2: 'x' is not a condition"),
        ("_f", "F1 slot 1: 'f' is not an action"),
        ("_F r", "F1 slot 2 has a condition but no action"),
        ("_F___F_F", "F1 slot 4 is one too many"),
        ("_g", "F1 slot 1 paints green"),
        ("|||||_F", "a program has at most 5"),
        (&"__".repeat(21), "F1 has more than 20"),
    ] {
        assert!(refusal(text).starts_with(start), "{}", refusal(text));
    }
}

#[test]
fn shortest_and_unsolvable_agree_with_brute_force() {
    let shapes: [&[usize]; 5] = [&[3], &[4], &[2, 2], &[1, 0, 3], &[1, 1, 2]];
    let levels = played(|rng| {
        let slots = rng.pick(&shapes).unwrap();
        random_level(rng, slots.to_vec())
    });
    let mut solvable = 0;
    for_all(150, levels, |level| {
        solvable += usize::from(check_against_brute_force(&level, &Program::default()))
    });
    assert!((30..120).contains(&solvable), "{solvable}");
}

#[test]
fn completions_agree_with_brute_force() {
    let shapes: [&[usize]; 3] = [&[5], &[3, 3], &[2, 2, 2]];
    let mut solvable = 0;
    for_all(600, any_rng(), |mut rng| {
        let slots = rng.pick(&shapes).unwrap();
        let level = random_level(&mut rng, slots.to_vec());
        let given = random_program(&mut rng, &level);
        if level.slots.iter().sum::<usize>() - given.length() <= 3 {
            solvable += usize::from(check_against_brute_force(&level, &given));
        }
    });
    assert!(solvable > 20, "{solvable}");
}

#[test]
fn no_program_that_clears_a_level_is_shorter_than_the_shortest() {
    for_all(150, any_rng(), |mut rng| {
        let level = random_level(&mut rng, vec![4, 3]);
        let programs = (0..1000).map(|_| random_program(&mut rng, &level));
        let clearing =
            programs.filter(|program| level.run(program).unwrap().verdict == Verdict::Clear);
        if let Some(known) = clearing.map(|program| program.length()).min() {
            let solution = solve(&level, &Program::default(), Budget::unlimited()).unwrap();
            assert!(
                matches!(&solution, Solution::Solved { program, .. } if program.length() <= known),
                "{level:?}"
            );
        }
    });
}

#[test]
fn a_search_that_runs_out_claims_nothing() {
    let level = &campaign().last().unwrap().level;
    assert_eq!(
        solve(
            level,
            &Program::default(),
            Budget::unlimited().at_most(5000)
        ),
        Ok(Solution::Unknown)
    );
}

#[test]
fn every_level_of_the_campaign_is_solvable() {
    assert!(campaign().len() >= 12);
    for Stage { title, level, .. } in campaign() {
        let solution = solve(
            level,
            &Program::default(),
            Budget::unlimited().at_most(60_000_000),
        )
        .unwrap();
        let Solution::Solved { program, .. } = solution else {
            panic!("{title}: {solution:?}")
        };
        assert_eq!(
            level.run(&program).unwrap().verdict,
            Verdict::Clear,
            "{title}"
        );
    }
}

#[test]
fn the_painting_levels_cannot_be_cleared_without_paint() {
    let painting: Vec<&Stage> = campaign()[1..]
        .iter()
        .filter(|stage| !stage.level.paints.is_empty())
        .collect();
    assert!(!painting.is_empty());
    for Stage { title, level, .. } in painting {
        let dry = Level {
            paints: Vec::new(),
            ..level.clone()
        };
        assert_eq!(
            solve(&dry, &Program::default(), Budget::unlimited()),
            Ok(Solution::Unsolvable),
            "{title}"
        );
    }
}

fn hinted(level: &Level, program: &Program) -> Hint {
    hint(level, program, Budget::unlimited()).unwrap()
}

/// Whether changing at most `changes` slots, from the one at `from` on, can make `program` win.
fn is_within(level: &Level, program: &Program, changes: usize, from: usize) -> bool {
    if level
        .run(program)
        .is_ok_and(|run| run.verdict == Verdict::Clear)
    {
        return true;
    }
    let places = Function::ALL
        .into_iter()
        .flat_map(|function| (0..level.slots[function.index()]).map(move |slot| (function, slot)));
    let choices: Vec<_> = instructions(level)
        .into_iter()
        .map(Some)
        .chain([None])
        .collect();
    changes > 0
        && places
            .enumerate()
            .skip(from)
            .any(|(index, (function, slot))| {
                choices.iter().any(|&instruction| {
                    let mut edited = program.clone();
                    edited.apply(Edit {
                        function,
                        slot,
                        instruction,
                    });
                    is_within(level, &edited, changes - 1, index + 1)
                })
            })
}

#[test]
fn no_solution_is_nearer_than_a_hint_and_each_edit_brings_it_one_nearer() {
    let shapes: [&[usize]; 3] = [&[4], &[3, 2], &[2, 1, 2]];
    let mut counts = [0; 6];
    for_all(250, any_rng(), |mut rng| {
        let slots = rng.pick(&shapes).unwrap();
        let level = random_level(&mut rng, slots.to_vec());
        let mut program = random_program(&mut rng, &level);
        for slot in program.0.iter_mut().flatten() {
            *slot = slot.filter(|_| rng.below(4) > 0);
        }
        let Hint::Change { changes, .. } = hinted(&level, &program) else {
            return;
        };
        counts[changes] += 1;
        assert!(
            !is_within(&level, &program, (changes - 1).min(2), 0),
            "{level:?} from {program}"
        );
        for expected in (1..=changes).rev() {
            let Hint::Change {
                changes,
                edit,
                solution,
            } = hinted(&level, &program)
            else {
                panic!("{level:?} from {program}");
            };
            assert_eq!(
                (changes, level.run(&solution).unwrap().verdict),
                (expected, Verdict::Clear)
            );
            program.apply(edit);
        }
        assert_eq!(hinted(&level, &program), Hint::Clear);
    });
    assert!(counts[1..4].iter().all(|&count| count > 3), "{counts:?}");
}

#[test]
fn a_hint_calls_a_level_unsolvable_only_when_no_program_clears_it() {
    let short = |slots| Level {
        slots: [slots, 0, 0, 0, 0],
        ..campaign()[3].level.clone()
    };
    assert_eq!(hinted(&short(2), &"_L".parse().unwrap()), Hint::Unsolvable);
    assert!(matches!(
        hinted(&short(3), &"_L_L_L".parse().unwrap()),
        Hint::Change { changes: 3, .. }
    ));
}

#[test]
fn a_hint_that_is_far_off_keeps_the_players_numbering_and_never_overfills() {
    let level = Level {
        slots: [4, 3, 3, 0, 0],
        ..campaign()[6].level.clone()
    };
    let mut program: Program = "_________L_L||_F_F_F".parse().unwrap();
    while let Hint::Change { edit, solution, .. } =
        hint(&level, &program, Budget::unlimited().at_most(3_000_000)).unwrap()
    {
        assert!(solution.to_string().contains("|_F_F_F|"), "{solution}");
        program.apply(edit);
    }
    assert_eq!(level.run(&program).unwrap().verdict, Verdict::Clear);
}

#[test]
fn the_evolution_finds_a_program_too_long_for_the_exhaustive_search() {
    let (colors, items) = (
        ["BBBBBBBB"; 4],
        [".#...#.*", ".#.#.#.#", "...#...#", "########"],
    );
    let puzzle = Puzzle {
        colors: &colors,
        items: &items,
        start: Point::new(0, 0),
        direction: 0,
        sub_lengths: &[10, 10, 10],
        allowed_commands: 0,
    };
    let solution = solve(
        &puzzle.level().unwrap(),
        &Program::default(),
        Budget::unlimited().at_most(3_000_000),
    );
    assert!(
        matches!(
            solution,
            Ok(Solution::Solved {
                shortest: false,
                ..
            })
        ),
        "{solution:?}"
    );
}

#[test]
fn a_link_gives_back_its_level_and_program() {
    for_all(500, any_rng(), |mut rng| {
        let level = Level {
            limit: Limit::Steps(1000),
            ..random_level(&mut rng, vec![15, 3, 0, 2])
        };
        let program = random_program(&mut rng, &level);
        let text = level.link(&program).unwrap();
        let link: Link = format!("https://example.org/index.html?x=1&{text}#top")
            .parse()
            .unwrap();
        let (design, linked) = (link.design.unwrap(), link.program.unwrap());
        let [run, again] = [level.run(&program), design.run(&linked)].map(Result::unwrap);
        assert_eq!(
            (run.verdict, run.steps, run.robot),
            (again.verdict, again.steps, again.robot)
        );
        assert_eq!(linked.0.each_ref().map(Vec::len), level.slots);
        assert_eq!(design.link(&linked), Some(text));
    });
    assert_eq!(
        row_level("bB", Limit::Steps(9)).link(&Program::default()),
        None
    );
}

#[test]
fn a_bad_link_is_told_why() {
    for (text, cause) in [
        ("https://example.org/", "has none of"),
        ("program=O2nsR6", "program is cut short"),
        ("program=O2nsR6dcaaa.", "has '.'"),
        ("program=O2nsR6dcaaaO2n", "more characters"),
        ("program=b", "unknown version"),
        ("puzzle=x", "not a number"),
        ("puzzle=1&puzzle=2", "puzzle twice"),
        (&format!("design={}", "a".repeat(102)), "no star"),
    ] {
        let error = text.parse::<Link>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_campaign_is_taught_from_the_plainest_level() {
    let mut stages: Vec<&Stage> = campaign().iter().collect();
    stages.sort_by_key(|stage| stage.order);
    assert!(
        stages
            .iter()
            .enumerate()
            .all(|(place, stage)| stage.order == place && !stage.lesson.is_empty())
    );
    assert_eq!(
        stages[0]
            .level
            .run(&"_F_1".parse().unwrap())
            .unwrap()
            .verdict,
        Verdict::Clear
    );
}

#[test]
fn a_route_is_compressed_into_a_program_that_fits_and_clears() {
    let mut compressed = 0;
    for_all(200, any_rng(), |mut rng| {
        let slots = (0..FUNCTIONS).map(|_| rng.below(5)).collect();
        let level = Level {
            limit: Limit::Steps(1000),
            ..random_level(&mut rng, slots)
        };
        if let Some(program) = solver::compress(&level, &mut rng, &mut Budget::unlimited()) {
            assert_eq!(
                level.run(&program).map(|run| run.verdict),
                Ok(Verdict::Clear),
                "{program}"
            );
            compressed += usize::from(program.length() > level.slots[0]);
        }
    });
    assert!(compressed > 30, "{compressed}");
}
