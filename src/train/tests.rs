use std::collections::{HashMap, HashSet};

use proptest::collection::vec;
use proptest::sample::select;

use super::picture::Tile;
use super::*;
use crate::Heading::{Down, Left, Right, Up};
use crate::testing::{any_rng, for_all, played};
use crate::{Budget, Heading, Point, Rng};

fn picture(rows: &str) -> Picture {
    rows.replace(' ', "\n").parse().unwrap()
}

fn game(rows: &str) -> Game {
    Game::infer(&picture(rows)).unwrap()
}

fn planned(game: &Game) -> Plan {
    plan(game, Budget::unlimited())
}

/// A new game, on a board that may wrap or have walls: single ones, or blocks of 2 x 2.
fn on_any_terrain(rng: &mut Rng, rows: usize, cols: usize) -> Game {
    loop {
        let mut walls = Vec::new();
        for _ in 0..rng.below(4).saturating_sub(1) {
            let side = 1 + rng.below(2);
            let corner = [rows, cols].map(|length| rng.below(length) / side * side);
            walls.extend(square(corner, side));
        }
        let terrain = Terrain::new(rows, cols)
            .unwrap()
            .with_wrap(rng.below(3) == 0);
        let walled = terrain.with_walls(&walls);
        if let Ok(game) = walled.and_then(|terrain| Game::on(terrain, rng.next_u64())) {
            return game;
        }
    }
}

fn square([top, left]: [usize; 2], side: usize) -> impl Iterator<Item = Point> {
    (0..side * side).map(move |at| Point::new((top + at / side) as i32, (left + at % side) as i32))
}

/// What a careless person might have played into, on a board with any amount of fruit.
fn careless_game(rng: &mut Rng, max_side: usize) -> Game {
    let (rows, cols) = (1 + rng.below(max_side), 2 + rng.below(max_side - 1));
    let mut game = on_any_terrain(rng, rows, cols);
    for _ in 0..rng.below(game.picture.tiles.len()) {
        let cell = rng.below(game.picture.tiles.len());
        if game.picture.tiles[cell] == Tile::Empty {
            game.picture.tiles[cell] = Tile::Fruit;
        }
    }
    game.picture = game.picture.with_seed(None);
    for _ in 0..rng.below(60) {
        game.step(Heading::ALL[rng.below(4)]);
    }
    let keeps_one_in = 1 + rng.below(12);
    for tile in game
        .picture
        .tiles
        .iter_mut()
        .filter(|tile| **tile == Tile::Fruit)
    {
        *tile = if rng.below(keeps_one_in) == 0 {
            Tile::Fruit
        } else {
            Tile::Empty
        };
    }
    game
}

/// The most steps that can be taken, up to `limit`. A win counts as lasting for ever.
fn longest_life(game: &Game, limit: usize) -> usize {
    let mut longest = if game.is_won() { limit } else { 0 };
    for heading in Heading::ALL {
        let mut next = game.clone();
        if longest < limit && next.step(heading).outcome != Outcome::Crash {
            longest = longest.max(1 + longest_life(&next, limit - 1));
        }
    }
    longest
}

#[test]
fn wagons_follow_and_eating_adds_one() {
    let mut game = game("·*· o@·");
    let outcomes: Vec<Outcome> = game
        .follow(&[Up, Right, Up, Down])
        .iter()
        .map(|step| step.outcome)
        .collect();
    assert_eq!(outcomes, [Outcome::Eat, Outcome::None, Outcome::Crash]);
    assert_eq!(game.picture().rows(), ["·o@", "·o·"]);
}

#[test]
fn the_last_wagon_is_a_crash_that_changes_nothing() {
    let order = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(row, col)| Point::new(row, col));
    let before = Game::with_order(picture("@o· oo·"), &order).unwrap();
    let mut after = before.clone();
    assert_eq!(after.step(Down).outcome, Outcome::Crash);
    assert_eq!(after, before);
}

#[test]
fn a_list_of_cells_must_match_the_picture() {
    let check = |cells: &[(i32, i32)]| {
        let points: Vec<Point> = cells
            .iter()
            .map(|&(row, col)| Point::new(row, col))
            .collect();
        Game::with_order(picture("@o ·o"), &points).unwrap_err()
    };
    assert!(matches!(check(&[]), OrderError::Length { .. }));
    assert!(matches!(
        check(&[(1, 1), (0, 1), (0, 0)]),
        OrderError::NotFromEngine(_)
    ));
    assert!(matches!(
        check(&[(0, 0), (1, 0), (1, 1)]),
        OrderError::NoWagon(_)
    ));
    assert!(matches!(
        check(&[(0, 0), (0, 1), (0, 0)]),
        OrderError::Twice(_)
    ));
    assert!(matches!(
        check(&[(0, 0), (1, 1), (0, 1)]),
        OrderError::Gap(..)
    ));
}

#[test]
fn an_order_is_inferred_exactly_when_there_is_one() {
    fn orders(picture: &Picture, path: &mut Vec<usize>) -> usize {
        let is_loose = |cell: usize, path: &[usize]| {
            picture.tiles[cell] == Tile::Train && !path.contains(&cell)
        };
        let mut count = usize::from(!(0..picture.tiles.len()).any(|cell| is_loose(cell, path)));
        for next in picture.terrain.neighbours(path[path.len() - 1]) {
            if is_loose(next, path) {
                path.push(next);
                count += orders(picture, path);
                path.pop();
            }
        }
        count
    }
    for_all(
        3000,
        (
            vec(select(&['.', 'o', 'o']), 12),
            0..12_usize,
            2..=4_usize,
            select(&[false, true]),
        ),
        |(mut letters, engine, cols, wraps)| {
            letters[engine] = '@';
            let picture = picture(
                &letters
                    .chunks(cols)
                    .map(String::from_iter)
                    .collect::<Vec<_>>()
                    .join(" "),
            )
            .with_wrap(wraps);
            let expected = [
                Some(UnknownOrder::Impossible),
                None,
                Some(UnknownOrder::Several),
            ];
            assert_eq!(
                Game::infer(&picture).err(),
                expected[orders(&picture, &mut vec![picture.engine]).min(2)]
            );
        },
    );
}

#[test]
fn without_an_order_only_a_plain_step_hides_the_board() {
    let after = |heading| {
        picture("·*· ·@o ·oo")
            .step_unordered(heading)
            .1
            .map(|after| after.rows().join(" "))
    };
    assert_eq!(after(Up).unwrap(), "·@· ·oo ·oo");
    assert_eq!(after(Right).unwrap(), "·*· ·@o ·oo");
    assert_eq!(after(Left), None);
}

#[test]
fn a_wall_is_a_crash_and_need_not_be_filled() {
    let mut game = game("#o@* ####");
    assert_eq!(game.step(Down).outcome, Outcome::Crash);
    game.step(Right);
    assert_eq!(game.picture().rows(), ["#oo@", "####"]);
    assert!(game.is_won() && game.picture().is_full());
}

#[test]
fn a_train_that_leaves_a_wrapped_board_enters_at_the_other_side() {
    let mut game = Game::infer(&picture("o··@ ···#").with_wrap(true)).unwrap();
    assert_eq!(game.step(Up).outcome, Outcome::Crash);
    assert_eq!(game.follow(&[Left, Up])[1].to, Point::new(1, 2));
    assert_eq!(game.picture().rows(), ["··o·", "··@#"]);
    assert_eq!(Game::infer(&picture("o··@")), Err(UnknownOrder::Impossible));
}

#[test]
fn walls_may_not_divide_a_new_board() {
    let terrain = Terrain::new(1, 5).unwrap();
    let walled = terrain.clone().with_walls(&[Point::new(0, 2); 2]).unwrap();
    let halves = PictureError::Divided(Point::new(0, 0), Point::new(0, 3));
    assert_eq!(Game::on(walled.clone(), 1), Err(halves));
    assert!(Game::on(walled.with_wrap(true), 1).is_ok());
    let outside = Point::new(1, 0);
    assert_eq!(
        terrain.with_walls(&[outside]),
        Err(PictureError::WallOffBoard(outside))
    );
}

fn assert_fills(mut game: Game) {
    while !game.is_won() {
        let plan = planned(&game);
        assert!(plan.safe, "{game:?}");
        let last = game.follow(&plan.route).pop().unwrap();
        assert_eq!(last.outcome, Outcome::Eat, "{game:?}");
    }
}

#[test]
fn the_autopilot_fills_every_small_board_that_wraps_or_has_an_even_side() {
    for (rows, cols) in (2..=7).flat_map(|rows| (2..=7).map(move |cols| (rows, cols))) {
        for wraps in [false, true]
            .into_iter()
            .filter(|&wraps| wraps || rows * cols % 2 == 0)
        {
            let terrain = Terrain::new(rows, cols).unwrap().with_wrap(wraps);
            assert_fills(Game::on(terrain, (rows + cols) as u64).unwrap());
        }
    }
}

#[test]
fn the_autopilot_fills_any_connected_blocks() {
    let mut connected = 0;
    for_all(60, any_rng(), |mut rng| {
        // The blocks may lie inside a border of walls.
        let [top, left, bottom, right] = [(); 4].map(|()| rng.below(2));
        let (rows, cols) = (top + 6 + bottom, left + 8 + right);
        let blocks = (0..12).filter(|_| rng.below(4) > 0);
        let free: Vec<Point> = blocks
            .flat_map(|block| square([top + block / 4 * 2, left + block % 4 * 2], 2))
            .collect();
        let all = (0..rows * cols).map(|at| Point::new((at / cols) as i32, (at % cols) as i32));
        let walls: Vec<Point> = all.filter(|point| !free.contains(point)).collect();
        let terrain = Terrain::new(rows, cols)
            .unwrap()
            .with_walls(&walls)
            .unwrap();
        if let Ok(game) = Game::on(terrain.with_wrap(rng.below(2) == 0), rng.next_u64()) {
            assert_fills(game);
            connected += 1;
        }
    });
    assert!(connected > 30, "{connected}");
}

#[test]
fn a_safe_plan_wins_wherever_fruit_appears() {
    let (mut known, mut safe_games) = (HashMap::new(), 0);
    for_all(60, any_rng(), |mut rng| {
        let (rows, cols) = rng.pick(&[(3, 3), (3, 4), (4, 4), (2, 6)]).unwrap();
        let mut game = on_any_terrain(&mut rng, rows, cols);
        for _ in 0..400 {
            if game.cells.len() < game.picture.terrain.room / 2 {
                game.step(Heading::ALL[rng.below(4)]);
            }
        }
        game.picture = game.picture.with_seed(None);
        if planned(&game).safe {
            assert!(always_wins(&game, &next_meal, &mut known), "{game:?}");
            safe_games += 1;
        }
    });
    assert!(safe_games > 10, "{safe_games}");
}

#[test]
fn a_safe_plan_never_leads_to_a_crash_or_an_unsafe_one() {
    let mut safe_games = 0;
    for_all(300, any_rng(), |mut rng| {
        let mut game = careless_game(&mut rng, 6);
        game.picture = game.picture.with_seed(Some(rng.next_u64()));
        let mut was_safe = false;
        for _ in 0..12 {
            let plan = planned(&game);
            assert!(plan.safe || !was_safe, "{game:?}");
            assert!(!plan.route.is_empty() || !plan.safe || game.is_won());
            assert!(
                game.follow(&plan.route)
                    .iter()
                    .all(|step| step.outcome != Outcome::Crash),
                "{game:?}"
            );
            was_safe = plan.safe;
        }
        safe_games += usize::from(was_safe);
    });
    assert!(safe_games > 50, "{safe_games}");
}

/// Follows the autopilot to its end, and returns its last plan.
fn drive(game: &mut Game) -> Plan {
    for _ in 0..2 * game.picture.tiles.len() {
        let plan = planned(game);
        if plan.route.is_empty() {
            return plan;
        }
        assert!(
            game.follow(&plan.route)
                .iter()
                .all(|step| step.outcome != Outcome::Crash)
        );
    }
    panic!("the autopilot circles: {game:?}");
}

fn after_route(side: usize, seed: u64, route: &str) -> Game {
    let mut game = Game::new(side, side, seed).unwrap();
    let headings: Vec<Heading> = route
        .chars()
        .map(|letter| Heading::ALL["URDL".find(letter).unwrap()])
        .collect();
    assert_eq!(game.follow(&headings).len(), route.len());
    game
}

/// Whether `choices`, the routes to a fruit that a driver considers, win wherever each fruit appears.
fn always_wins(
    game: &Game,
    choices: &impl Fn(&Game) -> Vec<Game>,
    known: &mut HashMap<String, bool>,
) -> bool {
    let key = format!("{game:?}");
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let wins = choices(game).iter().any(|fed| {
        let mut empty =
            (0..fed.picture.tiles.len()).filter(|&cell| fed.picture.tiles[cell] == Tile::Empty);
        empty.all(|cell| {
            let mut next = fed.clone();
            next.picture.tiles[cell] = Tile::Fruit;
            always_wins(&next, choices, known)
        })
    });
    known.insert(key, wins);
    wins
}

/// The position after the autopilot's plan, if that eats.
fn next_meal(game: &Game) -> Vec<Game> {
    let mut fed = game.clone();
    fed.follow(&planned(game).route);
    Vec::from_iter((fed.cells.len() > game.cells.len()).then_some(fed))
}

/// Every position just after the next meal.
fn all_meals(game: &Game) -> Vec<Game> {
    let (mut open, mut seen, mut fed) = (vec![game.clone()], HashSet::new(), Vec::new());
    while let Some(game) = open.pop() {
        for heading in Heading::ALL {
            let mut next = game.clone();
            match next.step(heading).outcome {
                Outcome::Eat => fed.push(next),
                Outcome::None if seen.insert(next.cells.clone()) => open.push(next),
                _ => {}
            }
        }
    }
    fed
}

#[test]
fn it_wins_just_the_small_positions_that_any_play_could_be_sure_of() {
    let (mut best, mut ours, mut wins) = (HashMap::new(), HashMap::new(), 0);
    for_all(150, any_rng(), |mut rng| {
        let (rows, cols) = rng.pick(&[(3, 3), (3, 4), (2, 6), (1, 4)]).unwrap();
        let mut game = on_any_terrain(&mut rng, rows, cols);
        for _ in 0..400 {
            if game.cells.len() < rows * cols / 2 {
                game.step(Heading::ALL[rng.below(4)]);
            }
        }
        game.picture = game.picture.with_seed(None);
        let is_certain = always_wins(&game, &all_meals, &mut best);
        assert_eq!(
            always_wins(&game, &next_meal, &mut ours),
            is_certain,
            "{game:?}"
        );
        wins += usize::from(is_certain);
    });
    assert!((20..130).contains(&wins), "{wins}");
}

#[test]
fn it_wins_from_positions_that_a_person_left() {
    let mut small = after_route(4, 1, "UULDDRURRULLLDDRRR");
    drive(&mut small);
    assert!(small.is_won());

    let mut tangled = game(
        "·········· ·ooooooo·· ·o·····o·· ·o·ooo·o·· ·o·o·@·o·* ·o·o···o·· ·o·ooooo·· ·o········",
    );
    assert!(planned(&tangled).safe);
    tangled.picture = tangled.picture.with_seed(Some(1));
    drive(&mut tangled);
    assert!(tangled.is_won());
}

#[test]
fn with_two_odd_sides_it_fills_all_cells_but_one() {
    for (rows, cols) in [(3, 3), (3, 5), (7, 3), (5, 5), (7, 9)] {
        for seed in 0..8 {
            let mut game = Game::new(rows, cols, seed).unwrap();
            drive(&mut game);
            assert!(
                game.cells.len() >= rows * cols - 1,
                "{rows} x {cols}, seed {seed}"
            );
        }
    }
}

#[test]
fn following_it_always_ends_in_a_win_or_trapped_or_stuck() {
    let mut stuck = 0;
    for_all(200, any_rng(), |mut rng| {
        let mut game = careless_game(&mut rng, 6);
        game.picture = game
            .picture
            .with_seed(Some(rng.next_u64()).filter(|seed| seed % 4 > 0));
        let last = drive(&mut game);
        let life = longest_life(&game, 30);
        assert_eq!(
            life,
            if last.stuck || game.is_won() { 30 } else { 0 },
            "{game:?}"
        );
        stuck += usize::from(last.stuck);
    });
    assert!(stuck > 10, "{stuck}");
    drive(&mut after_route(
        6,
        21,
        "DDDDDRRRRRULLUUURRULLLDLDDDRRUUUURDDDDDLLLLUURRR",
    ));
}

#[test]
fn a_doomed_train_lasts_as_long_as_any_play_could() {
    const LIMIT: usize = 40;
    for_all(600, played(|rng| careless_game(rng, 4)), |start| {
        let life = longest_life(&start, LIMIT);
        if life < LIMIT && !start.picture.has_fruit() {
            assert_eq!(planned(&start).route.len(), life, "{start:?}");
        }
    });
}

#[test]
fn it_takes_fruit_only_where_it_can_get_out() {
    let mut open = game("··*·· ····· ··@·· ··o·· ··o··");
    assert_eq!(
        open.follow(&planned(&open).route).last().unwrap().outcome,
        Outcome::Eat
    );
    assert!(!planned(&game("··*·· ····· ··@·· ··o·· ··o··")).safe);

    let mut baited = game("*oooo @o··· ····· ····· ·····");
    let route = planned(&baited).route;
    baited.follow(&route);
    assert_eq!((route[0], longest_life(&baited, 40)), (Down, 40));
}
