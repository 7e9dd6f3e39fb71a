use super::*;
use crate::Point;
use crate::robozzle::tests::{instructions, random_level, row_level};
use crate::robozzle::{FUNCTIONS, Limit, Tile, Verdict, campaign, generate, puzzle};
use crate::testing::{any_rng, for_all};
use Concept::*;

#[test]
fn a_concept_is_used_only_if_the_run_shows_it() {
    let used = |row, text: &str| {
        Vec::from_iter(
            Concepts::used_by(&text.parse().unwrap(), &row_level(row, Limit::Steps(99))).iter(),
        )
    };
    assert_eq!(used("bbB", "_F_FrR_1"), []);
    assert_eq!(used("bbB", "_2_2|_F"), [Functions]);
    assert_eq!(used("bbB", "_F_r_1"), [Loop, Paint]);
    // The run goes on after one recursive call, and then after two nested ones.
    assert_eq!(used("bbrB", "_Fb1_F"), [Loop, Conditions]);
    assert_eq!(used("bbbrbbB", "_Fb1_F"), [Loop, Conditions, Stack]);
    // The depth grows, but no call that is returned from is inside another.
    assert_eq!(used("bbbbB", "_2_1|_F"), [Loop, Functions]);
}

/// The concepts that all the solutions use, found by trying every program. `None` if there is no solution.
fn used_by_all_solutions(level: &Level, program: &mut Program, from: usize) -> Option<Concepts> {
    let clears = level.run(program).unwrap().verdict == Verdict::Clear;
    let mut common = clears.then(|| Concepts::used_by(program, level));
    for function in from..FUNCTIONS {
        if program.0[function].len() == level.slots[function] {
            continue;
        }
        for instruction in instructions(level) {
            program.0[function].push(Some(instruction));
            if let Some(used) = used_by_all_solutions(level, program, function) {
                let so_far = common.unwrap_or(used).iter();
                common = Some(so_far.filter(|&concept| used.contains(concept)).collect());
            }
            program.0[function].pop();
        }
    }
    common
}

fn checked_needs(level: &Level) -> Vec<Concept> {
    let common = used_by_all_solutions(level, &mut Program::default(), 0);
    let needs = rate(level, Budget::unlimited()).needs;
    assert_eq!(
        needs,
        Vec::from_iter(common.unwrap_or_default().iter()),
        "{level:?}"
    );
    needs
}

#[test]
fn a_level_needs_just_the_concepts_that_all_its_solutions_use() {
    let mut seen = Vec::new();
    for_all(200, any_rng(), |mut rng| {
        let slots = rng.pick(&[[3, 0], [2, 1], [1, 2]]).unwrap().into();
        seen.extend(checked_needs(&random_level(&mut rng, slots)));
    });
    assert!(
        [Loop, Conditions, Functions]
            .iter()
            .all(|concept| seen.contains(concept))
    );
}

#[test]
fn paint_and_the_stack_are_needed_where_no_solution_does_without() {
    for (concept, rows, paint_bits) in [(Paint, ["bbB", "BBB"], 1), (Stack, ["rbRR", "bBbb"], 0)] {
        let rows = rows.map(|row| row.chars().map(Tile::from_letter).collect());
        let mut level = puzzle::level(rows.into(), Point::new(0, 0), 0, &[4], paint_bits).unwrap();
        level.limit = Limit::Steps(30);
        assert!(checked_needs(&level).contains(&concept));
    }
}

#[test]
fn the_campaign_ends_harder_than_it_begins() {
    let difficulty = |order| {
        let stage = campaign()
            .iter()
            .find(|stage| stage.order == order)
            .unwrap();
        rate(&stage.level, Budget::unlimited().at_most(RATING_WORK / 50)).difficulty
    };
    assert!(difficulty(0) < 1.3);
    assert!(difficulty(campaign().len() - 1) > 2.0);
}

#[test]
fn a_generated_level_is_what_the_rating_says() {
    for (seed, (difficulty, concepts)) in
        (0..).zip([(1, &[][..]), (2, &[Functions]), (2, &[]), (3, &[Paint])])
    {
        let made = generate(difficulty, concepts, seed, Budget::unlimited()).unwrap();
        let rating = rate(&made.level, Budget::unlimited().at_most(RATING_WORK));
        assert!(made.is_as_asked && (rating.difficulty - f64::from(difficulty)).abs() <= 0.75);
        assert!(
            concepts
                .iter()
                .all(|concept| rating.needs.contains(concept))
        );
        assert_eq!(
            (rating.difficulty, rating.needs),
            (made.difficulty, made.needs)
        );
        let slots = made.level.slots.iter().sum();
        assert!(
            matches!(rating.solution, Solution::Solved { program, shortest: true, .. } if program.length() == slots)
        );

        let run = made.level.run_traced(&made.program).unwrap();
        assert_eq!(
            (run.verdict, made.program.length()),
            (Verdict::Clear, slots)
        );
        let robots = run
            .trace
            .iter()
            .map(|entry| entry.robot)
            .chain([made.level.start]);
        let visited: std::collections::HashSet<_> = robots.map(|robot| robot.point).collect();
        assert_eq!(visited.len(), made.level.tiles.iter().flatten().count());
    }
}
