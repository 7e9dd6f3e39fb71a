//! A program written against the first release of the library. It must compile and pass in every later one, so
//! it is only ever added to. Types are spelled out, because cargo-semver-checks does not compare them.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use tablero::{Budget, Heading, MAX_SEED, Point, Rng};

#[test]
fn shared_items() {
    assert_eq!(
        Point::new(1, 1).step(Heading::Up.turned_right()),
        Point { row: 1, col: 2 }
    );
    assert_eq!(Heading::ALL[0].turned_left(), Heading::Left);
    let mut rng = Rng::new(MAX_SEED);
    let mut items = [rng.next_u64(), rng.below(10) as u64];
    rng.shuffle(&mut items);
    assert!(items.contains(&rng.pick(&items).unwrap()));
}

#[test]
fn checkers_positions() {
    use tablero::checkers::{DiagramError, FenError, Move, Piece, Position, Side, Square, tapsi};

    const START: Position = Position::OPENING;
    let square = |number: u32| -> Square { Square::new(number).unwrap() };
    assert_eq!(
        (Square::new(33), Square::at(Point::new(0, 1))),
        (None, Some(square(1)))
    );
    assert_eq!(
        (square(32).number(), square(32).point(), Square::BOARD_WIDTH),
        (32_u8, Point::new(7, 6), 8_usize)
    );
    assert_eq!(
        BTreeSet::from([square(9), square(8)])
            .first()
            .unwrap()
            .to_string(),
        "8"
    );

    let mut position = Position::empty(Side::White.opponent());
    for (number, side) in [
        (11, Side::Black),
        (15, Side::White),
        (23, Side::White),
        (2, Side::White),
    ] {
        position.set(square(number), Some(Piece { side, king: false }));
    }
    assert_eq!(position.to_string(), "B:W2,15,23:B11");
    assert_eq!(
        HashSet::from([position, "B:B11:W2,15,23".parse().unwrap()]).len(),
        1
    );
    assert_eq!(
        Position::from_diagram(&position.diagram(), position.turn()),
        Ok(position)
    );
    assert_eq!(
        position.uncrowned_men().collect::<Vec<Square>>(),
        [square(2)]
    );

    let legal: Vec<Move> = position.legal_moves();
    let jump: Move = position.read_move("11x27").unwrap();
    assert_eq!(
        (legal, jump.from(), jump.to()),
        (vec![jump], square(11), square(27))
    );
    assert!(position.must_capture() && jump.is_capture() && !position.crowns(jump));
    assert_eq!(
        jump.path()
            .chain(jump.captures())
            .map(Square::number)
            .collect::<Vec<_>>(),
        [11, 18, 27, 15, 23]
    );
    assert_eq!(
        position.after(jump).piece_at(square(27)),
        Some(Piece {
            side: Side::Black,
            king: false
        })
    );
    assert_eq!(START.perft(3_u32), 302_u64);

    assert_eq!(
        "B:W5:B5".parse::<Position>(),
        Err(FenError::SquareTwice(square(5)))
    );
    assert_eq!(
        "B:W5:W6".parse::<Position>(),
        Err(FenError::SideTwice(Side::White))
    );
    assert_eq!(
        "B:W33".parse::<Position>(),
        Err(FenError::Square("33".to_owned()))
    );
    assert_eq!(
        Position::from_diagram("0", Side::White),
        Err(DiagramError::Length(1))
    );
    assert_eq!(tapsi::first_move(&START), Ok(Some((square(9), square(13)))));
    assert_eq!(
        tapsi::first_move(&Position::empty(Side::White)),
        Err(tapsi::Refusal::EmptyBoard)
    );
}

#[test]
fn checkers_games() {
    use tablero::checkers::{
        Analysis, Draw, Fault, Game, MAX_PLIES, Move, MoveError, Position, Side, Square, Status,
        Strength, best_move,
    };

    let mut game = Game::new("B:WK32:BK1".parse().unwrap());
    for text in ["1-5", "32-28", "5-1", "28-32"].repeat(2) {
        assert_eq!(game.play(text).unwrap().to_string(), text);
    }
    let (positions, moves): (&[Position], &[Move]) = (game.positions(), game.moves());
    assert_eq!(
        (positions[8], moves.len(), MAX_PLIES),
        (game.position(), 8, 2000)
    );
    match game.status() {
        Status::Drawn(draw) => assert_eq!(draw, Draw::Repetition),
        Status::Playing | Status::Won(Side::Black | Side::White) => panic!("{game:?}"),
    }
    let MoveError {
        text, fault, legal, ..
    } = game.clone().play("32-28").unwrap_err();
    assert_eq!(
        (text.as_str(), legal),
        ("32-28", game.position().legal_moves())
    );
    assert_eq!(
        fault,
        Fault::WrongSide {
            turn: Side::Black,
            square: Square::new(32).unwrap()
        }
    );

    let winning = Game::new("B:W15:B11".parse().unwrap());
    for strength in [Strength::FULL, Strength::level(1_u8).unwrap()] {
        let Analysis {
            best,
            score,
            depth,
            nodes,
            line,
            ..
        } = best_move(
            &winning,
            strength,
            1,
            Budget::until(&|| false).at_most(1000),
        )
        .unwrap();
        assert_eq!(
            (best.to_string().as_str(), score, line),
            ("11x18", 29_999_i32, vec![best])
        );
        assert!(depth >= 1_u32 && nodes <= 1000_u64);
    }
}

#[test]
fn checkers_files() {
    use tablero::checkers::pdn::{self, Outcome, Problem, ProblemKind, Record, TagError};
    use tablero::checkers::{Fault, Game};

    let text: Cow<'_, str> =
        pdn::decode(b"[Black \"Pe\xf1a\"]\n1. 11-15 {bold} 1-0\n[GameType \"20\"] *\n1. 9-18 *");
    let [good, foreign, bad] = pdn::read(&text)
        .collect::<Vec<Record>>()
        .try_into()
        .unwrap();
    let Record {
        tags,
        game,
        outcome,
        problem,
        ..
    } = good;
    let game: Game = game.unwrap();
    assert_eq!(
        (tags, outcome, problem),
        (
            vec![("Black".to_owned(), "Peña".to_owned())],
            Outcome::BlackWon,
            None
        )
    );
    assert_eq!(
        (foreign.game, foreign.problem.unwrap().kind),
        (None, ProblemKind::GameType("20".to_owned()))
    );
    let Problem { line, kind, .. } = bad.problem.unwrap();
    assert!(
        line == 4 && matches!(kind, ProblemKind::Move(error) if error.fault == Fault::Unreachable)
    );

    let mut file = String::new();
    pdn::write(
        &mut file,
        &[("Event", "Club")],
        &game,
        Outcome::parse("0-2").unwrap(),
    )
    .unwrap();
    assert_eq!(
        file,
        "[Event \"Club\"]\n[Result \"0-1\"]\n[GameType \"21\"]\n1. 11-15 *\n"
    );
    assert_eq!(
        pdn::write(&mut file, &[("1", "")], &game, Outcome::default()),
        Err(TagError::Name("1".to_owned()))
    );
    assert_eq!(
        (
            Outcome::Drawn.as_str(),
            pdn::MAX_TAGS,
            pdn::MAX_VARIATION_DEPTH
        ),
        ("1/2-1/2", 100, 64)
    );
}

#[test]
fn train() {
    use tablero::train::{Game, Outcome, Picture, Plan, Step, UnknownOrder, plan};

    let picture: Picture = "*·\n@o".parse::<Picture>().unwrap().with_seed(Some(1));
    assert_eq!(
        (picture.width(), picture.engine(), picture.seed()),
        (2, Point::new(1, 0), Some(1))
    );
    let mut game =
        Game::with_order(picture.clone(), &[Point::new(1, 0), Point::new(1, 1)]).unwrap();
    assert_eq!(Game::infer(&picture).as_ref(), Ok(&game));
    let Step {
        to, outcome, fruit, ..
    } = game.step(Heading::Up);
    assert_eq!(
        (to, outcome, fruit),
        (Point::new(0, 0), Outcome::Eat, Some(Point::new(0, 1)))
    );
    assert_eq!(
        picture.step_unordered(Heading::Up).1.unwrap().rows(),
        ["@*", "oo"]
    );

    let Plan { route, safe, .. } = plan(&game, Budget::unlimited());
    let steps: Vec<Step> = game.follow(&route);
    assert!(safe && steps.len() == 1 && game.is_won() && game.picture().is_full());
    assert_eq!(
        Game::new(3, 4, 0).unwrap().train().collect::<Vec<Point>>(),
        [Point::new(2, 2)]
    );
    assert_eq!(
        Game::infer(&"@o\noo".parse().unwrap()),
        Err(UnknownOrder::Several)
    );
}

#[test]
fn robozzle() {
    use tablero::robozzle::{
        Action, Color, Function, Instruction, Level, Limit, Program, Puzzle, Robot, Run, Setup,
        Solution, Stage, Tile, Verdict, campaign, solve,
    };

    let start = Robot {
        point: Point::new(0, 0),
        heading: Heading::Right,
    };
    let rows = vec![
        [false, false, true]
            .map(|star| {
                Some(Tile {
                    color: Color::Blue,
                    star,
                })
            })
            .to_vec(),
    ];
    let setup = Setup {
        rows,
        start,
        slots: vec![2],
        paints: vec![],
        limit: Limit::Steps(1000),
    };
    let level: Level = Level::new(setup).unwrap();
    let (colors, items) = (&["BBB"], &["..*"]);
    let puzzle = Puzzle {
        colors,
        items,
        start: start.point,
        direction: 0,
        sub_lengths: &[2],
        allowed_commands: 0,
    };
    assert_eq!(puzzle.level().as_ref(), Ok(&level));
    assert_eq!(
        (
            level.width(),
            level.rows().count(),
            level.start(),
            level.slots()[0]
        ),
        (3, 1, start, 2)
    );
    assert_eq!(
        (level.paints(), level.limit()),
        (&[][..], Limit::Steps(1000))
    );

    let slots = [Action::Forward, Action::Call(Function::ALL[0])].map(|action| Instruction {
        action,
        condition: None,
    });
    let program: Program = Program::new([slots.map(Some).to_vec()]).unwrap();
    assert_eq!(
        (
            "_F_1".parse().as_ref(),
            level.admits(&program),
            program.length()
        ),
        (Ok(&program), Ok(()), 2)
    );
    let Run {
        verdict,
        steps,
        trace,
        ..
    } = level.run_traced(&program).unwrap();
    assert_eq!(
        (verdict, steps, trace[1].action.number()),
        (Verdict::Clear, 2_u32, 6)
    );
    match solve(&level, &"_F".parse().unwrap(), Budget::unlimited()).unwrap() {
        Solution::Solved {
            program,
            steps,
            shortest,
        } => {
            assert!(program.length() == 2 && steps == 2 && shortest)
        }
        Solution::Unsolvable | Solution::Unknown => panic!("the level has a solution"),
    }
    let first: &'static Stage = &campaign()[0];
    assert_eq!(
        first
            .level
            .run(&"_FrRrR_1".parse().unwrap())
            .unwrap()
            .verdict,
        Verdict::Clear
    );
}

#[test]
fn party() {
    use tablero::party::{
        ActionError, Board, Colors, Dice, Event, Game, Kind, Layout, LoadError, Pending, Phase,
        Player, Policy, Rules, Setup, Shape,
    };

    let positions = (0..10).map(|col| [0, col]).collect();
    let colors = Colors::Listed(vec![Kind::Green; 10]);
    let ring = Phase {
        name: "ring".to_owned(),
        shape: Shape::Ring,
        two_way: false,
        positions,
        colors,
    };
    let mut setup = Setup::new(["Ana", "Bo"], 7);
    (setup.layout, setup.rounds, setup.rules.star_price) =
        (Layout { phases: vec![ring] }, 1, Rules::MAX_AMOUNT);
    let mut game = Game::new(setup).unwrap();

    let dice = Dice::try_from([1, 2]).unwrap();
    assert_eq!(
        game.roll(Some(dice)),
        Ok(vec![Event::Rolled {
            player: 0,
            dice: dice.faces()
        }])
    );
    assert_eq!(
        game.answer(1),
        Err(ActionError::NotPending {
            action: "move",
            player: 0
        })
    );
    let Pending::Move {
        player: 0,
        dice: _,
        options,
    } = game.pending()
    else {
        panic!("{game:?}")
    };
    assert_eq!(
        options,
        game.board().destinations(0, dice, Some(game.star()))
    );
    assert_eq!(
        game.move_to(options[0].to).unwrap()[1],
        Event::CoinsWon {
            player: 0,
            coins: 10
        }
    );

    let mut resumed = Game::load(&game.save()).unwrap();
    resumed.play_bots(&[0, 1], Policy::Smart);
    assert!(
        matches!(resumed.pending(), Pending::Over { ranking, winners } if ranking[0].player == winners[0])
    );
    assert_eq!(
        (resumed.round(), resumed.rounds(), Game::load("x")),
        (1, 1, Err(LoadError::Damaged))
    );
    assert_eq!(
        Board::new(Layout::classic(), &mut Rng::new(1))
            .unwrap()
            .cells()[2]
            .next(),
        [3, 36]
    );

    // These types may be kept in a program's own files.
    let kept = serde_json::to_string(&(game.rules(), game.players(), game.board().layout(), dice))
        .unwrap();
    let (rules, players, ..): (Rules, Vec<Player>, Layout, Dice) =
        serde_json::from_str(&kept).unwrap();
    assert_eq!((rules, players[0].coins), (game.rules(), 35));
}

#[cfg(feature = "server")]
const _: fn() -> std::process::ExitCode = tablero::server::main;

#[test]
fn party_phrases() {
    use tablero::party::{Event, Game, Pending, Prompt, Secret, Setup};

    fn play_until_vowels(game: &mut Game) -> Prompt {
        loop {
            match game.pending() {
                Pending::Minigame { prompt, .. } if prompt.phrase.is_some() => return prompt,
                Pending::Minigame { prompt, player, .. } => game.answer(prompt.min + player as u32),
                Pending::Move { options, .. } => game.move_to(options[0].to),
                _ => game.roll(None),
            }
            .unwrap();
        }
    }

    for own in [None, Some("El pingüino llegó")] {
        let mut setup = Setup::new(["Ana", "Bo"], 7);
        (setup.rounds, setup.phrases) = (100, own.map(|phrase| vec![phrase.to_owned()]));
        let mut game = Game::load(&Game::new(setup).unwrap().save()).unwrap();
        let prompt = play_until_vowels(&mut game);
        let built_in: &'static str = prompt.phrase.unwrap();
        let text: Option<&str> = prompt.phrase_text();
        assert_eq!(
            (text, built_in.is_empty()),
            (own.or(Some(built_in)), own.is_some())
        );

        game.answer(0).unwrap();
        let (mut secret, mut revealed): (Option<&'static str>, Option<String>) = (None, None);
        for event in game.answer(0).unwrap() {
            match event {
                Event::MinigameScored {
                    secret: Some(Secret::Vowels { phrase, vowels: _ }),
                    ..
                } => secret = Some(phrase),
                Event::PhraseRevealed { phrase } => revealed = Some(phrase),
                _ => {}
            }
        }
        assert_eq!((secret, revealed.as_deref()), (Some(built_in), own));
    }
}
