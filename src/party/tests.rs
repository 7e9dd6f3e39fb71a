use std::collections::BTreeSet;

use super::deck::Deck;
use super::game::Stage;
use super::save::{seal, unseal};
use super::*;
use crate::Rng;
use crate::testing::{any_rng, for_all};

const NAMES: [&str; 4] = ["Ana", "Bo", "Cy", "Di"];

fn random_layout(rng: &mut Rng) -> Layout {
    let ring = 3 + rng.below(12);
    loop {
        let phase = |index: usize| {
            let is_ring = index == 0 || rng.below(4) == 0;
            let length = if index == 0 {
                ring
            } else {
                rng.below(5) + if is_ring { 3 } else { 1 }
            };
            Phase {
                name: index.to_string(),
                shape: if is_ring {
                    Shape::Ring
                } else {
                    Shape::Line {
                        entry: rng.below(ring),
                        exit: rng.below(ring),
                    }
                },
                two_way: rng.below(2) == 0,
                positions: (0..length as u16).map(|col| [index as u16, col]).collect(),
                colors: Colors::Random,
            }
        };
        let layout = Layout {
            phases: (0..1 + ring % 5).map(phase).collect(),
        };
        if Board::new(layout.clone(), rng).is_ok() {
            return layout;
        }
    }
}

fn random_game(rng: &mut Rng) -> Game {
    let mut setup = Setup::new(NAMES.into_iter().take(2 + rng.below(3)), rng.next_u64());
    (setup.layout, setup.rounds, setup.rules.start_coins) =
        (random_layout(rng), rng.between(1, 12), rng.between(0, 30));
    setup.phrases = (rng.below(3) == 0).then(|| vec!["Sí".to_owned(), "Ñandú".to_owned()]);
    Game::new(setup).unwrap()
}

/// Takes the pending action at random.
fn act(game: &mut Game, rng: &mut Rng) -> Option<Vec<Event>> {
    let events = match game.pending() {
        Pending::Roll { .. } => game.roll(None),
        Pending::Move { options, .. } => game.move_to(options[rng.below(options.len())].to),
        Pending::Minigame { prompt, .. } => game.answer(
            std::iter::repeat_with(|| rng.between(prompt.min, prompt.max))
                .find(|&value| prompt.allows(value))?,
        ),
        Pending::Over { .. } => return None,
    };
    Some(events.unwrap())
}

/// What a front end does with an event. An amount that went below zero would overflow and fail the test.
fn apply(event: &Event, players: &mut [Player], star_cell: &mut CellId) {
    match *event {
        Event::Moved {
            player, from, to, ..
        }
        | Event::Teleported { player, from, to }
        | Event::PushedBack { player, from, to } => {
            assert_eq!(std::mem::replace(&mut players[player].cell, to), from)
        }
        Event::Swapped {
            player,
            rival,
            player_to,
            rival_to,
        } => {
            (players[player].cell, players[rival].cell) = (player_to, rival_to);
        }
        Event::StarBought {
            player,
            price,
            cell,
            star,
        } => {
            players[player].coins -= price;
            players[player].stars += 1;
            assert!(std::mem::replace(star_cell, star) == cell && star != cell);
        }
        Event::CoinsWon { player, coins } => players[player].coins += coins,
        Event::CoinsLost { player, coins } => players[player].coins -= coins,
        Event::StarsWon { player, stars } => players[player].stars += stars,
        Event::CoinsPassed {
            giver,
            receiver,
            coins,
        } => {
            players[giver].coins -= coins;
            players[receiver].coins += coins;
        }
        Event::StarsPassed {
            giver,
            receiver,
            stars,
        } => {
            players[giver].stars -= stars;
            players[receiver].stars += stars;
        }
        Event::MinigameScored {
            ref participants,
            ref coins,
            ..
        } => {
            for (&seat, &change) in participants.iter().zip(coins) {
                players[seat].coins = players[seat].coins.checked_add_signed(change).unwrap();
            }
        }
        _ => {}
    }
}

/// A game on a ring of ten cells of one colour, with the star on cell 9.
fn on_ring(kind: Kind, players: usize) -> Game {
    let mut setup = Setup::new(NAMES.into_iter().take(players), 1);
    let positions = (0..10).map(|col| [0, col]).collect();
    let colors = Colors::Listed(vec![kind; 10]);
    setup.layout.phases = vec![Phase {
        name: "ring".into(),
        shape: Shape::Ring,
        two_way: false,
        positions,
        colors,
    }];
    Game {
        star: 9,
        ..Game::new(setup).unwrap()
    }
}

fn walk(game: &mut Game, faces: [u8; 2]) -> Vec<Event> {
    game.roll(Some(faces.try_into().unwrap())).unwrap();
    let Pending::Move { options, .. } = game.pending() else {
        panic!("{game:?}")
    };
    game.move_to(options[0].to).unwrap()
}

#[test]
fn every_game_ends_and_its_events_tell_all_of_it() {
    let (mut cards, mut minigames) = (BTreeSet::new(), BTreeSet::new());
    for_all(300, any_rng(), |mut rng| {
        let mut game = random_game(&mut rng);
        let (mut players, mut star, mut rolls) = (game.players.clone(), game.star, 0);
        while let Some(events) = act(&mut game, &mut rng) {
            for event in &events {
                apply(event, &mut players, &mut star);
                match *event {
                    Event::Rolled { .. } => rolls += 1,
                    Event::CardDrawn { card, .. } => cards.extend([card]),
                    Event::MinigameScored { game, .. } => minigames.extend([game]),
                    _ => {}
                }
            }
            assert_eq!((&players, star), (&game.players, game.star));
            assert_eq!(Game::load(&game.save()).as_ref(), Ok(&game));
        }
        assert_eq!(rolls, game.rounds as usize * players.len());
    });
    assert_eq!((cards.len(), minigames.len()), (9, 7));
}

#[test]
fn destinations_agree_with_listing_every_route() {
    for_all(400, any_rng(), |mut rng| {
        let board = Board::new(random_layout(&mut rng), &mut rng).unwrap();
        let ([from, star], dice) = (
            [(); 2].map(|()| rng.below(board.cells().len())),
            Dice::throw(&mut rng),
        );
        let mut routes = vec![vec![from]];
        for _ in 0..dice.total() {
            let longer = |route: &Vec<CellId>| {
                let ways = board.cells()[route[route.len() - 1]].next().iter();
                let onward = ways.filter(|&next| route.iter().nth_back(1) != Some(next));
                onward
                    .map(|&next| [route.as_slice(), &[next]].concat())
                    .collect::<Vec<_>>()
            };
            routes = routes.iter().flat_map(longer).collect();
        }
        let found = board.destinations(from, dice, Some(star));
        let ends: BTreeSet<CellId> = routes.iter().map(|route| route[dice.total()]).collect();
        assert!(!found.is_empty() && found.iter().map(|option| option.to).eq(ends));
        for Destination { to, path } in found {
            assert!(routes.iter().any(|route| route[1..] == path) && path.last() == Some(&to));
            assert_eq!(
                path.contains(&star),
                routes
                    .iter()
                    .any(|route| route.ends_with(&[to]) && route[1..].contains(&star))
            );
        }
    });
}

#[test]
fn a_bad_layout_is_refused_with_the_phase_and_the_reason() {
    let fault = |index: usize, spoil: fn(&mut Phase)| {
        let mut layout = Layout::classic();
        spoil(&mut layout.phases[index]);
        match Board::new(layout, &mut Rng::new(0)) {
            Err(LayoutError::Phase {
                index: blamed,
                fault,
                ..
            }) if blamed == index => fault,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(
        fault(0, |phase| phase.shape = Shape::Line { entry: 0, exit: 1 }),
        PhaseFault::FirstIsLine
    );
    assert_eq!(
        fault(1, |phase| phase.shape = Shape::Line { entry: 3, exit: 3 }),
        PhaseFault::SameJoin
    );
    assert_eq!(
        fault(1, |phase| phase.shape = Shape::Line { entry: 3, exit: 36 }),
        PhaseFault::JoinOffRing { last: 35 }
    );
    assert_eq!(fault(2, |phase| phase.name = "A".into()), PhaseFault::Name);
    assert_eq!(
        fault(2, |phase| phase.positions[0] = [3, 0]),
        PhaseFault::Overlap([3, 0])
    );
    assert_eq!(
        fault(3, |phase| phase.colors = Colors::Counts([1; 4])),
        PhaseFault::ColorCount {
            given: 4,
            needed: 10
        }
    );
    assert_eq!(
        fault(4, |phase| phase.positions.truncate(2)),
        PhaseFault::TooShort
    );
}

#[test]
fn the_star_is_bought_before_the_cell_takes_its_coins() {
    let mut game = on_ring(Kind::Red, 2);
    (game.players[0].coins, game.players[1].coins) = (13, 9);
    walk(&mut game, [5, 6]);
    game.star = 9;
    walk(&mut game, [4, 5]);
    let holdings: Vec<_> = game
        .players
        .iter()
        .map(|player| (player.coins, player.stars))
        .collect();
    assert_eq!(holdings, [(0, 1), (0, 0)]);
}

#[test]
fn company_duels_until_someone_goes_back_a_step() {
    let mut game = on_ring(Kind::White, 3);
    walk(&mut game, [2, 2]);
    walk(&mut game, [1, 3]);
    for hand in [0, 0, 2, 0] {
        assert!(
            matches!(game.pending(), Pending::Minigame { participants, .. } if participants == [0, 1])
        );
        game.answer(hand).unwrap();
    }
    let places: Vec<_> = game
        .players
        .iter()
        .map(|player| (player.cell, player.coins))
        .collect();
    assert_eq!(
        (places, game.pending()),
        (vec![(3, 25), (4, 25), (0, 25)], Pending::Roll { player: 2 })
    );
}

#[test]
fn a_stack_holds_each_card_as_often_as_the_rules_say() {
    let (mut deck, mut rng) = (Deck::default(), Rng::new(3));
    for _ in 0..2 {
        let mut counts = [0; 9];
        (0..52).for_each(|_| counts[deck.draw(&mut rng) as usize] += 1);
        assert_eq!(counts, [10, 10, 5, 5, 3, 1, 3, 10, 5]);
    }
}

#[test]
fn equal_answers_share_their_points() {
    assert_eq!(Minigame::Race.points(&[30, 40, 30, 10], None), [3, 4, 3, 1]);
    assert_eq!(Minigame::Rockets.points(&[9000, 6000], None), [3, 4]);
    assert_eq!(
        Minigame::Number.points(&[3, 7, 9], Some(&Secret::Number { number: 5 })),
        [4, 4, 2]
    );
    assert_eq!(
        Minigame::Cards.points(
            &[0, 3, 1],
            Some(&Secret::Cards {
                cards: [9, 13, 5, 2]
            })
        ),
        [3, 2, 4]
    );
}

#[test]
fn stars_rank_before_coins_and_equals_share_a_place() {
    let mut game = Game {
        stage: Stage::Over,
        ..on_ring(Kind::White, 4)
    };
    for (player, holding) in game
        .players
        .iter_mut()
        .zip([(1, 99), (2, 5), (2, 4), (2, 5)])
    {
        (player.stars, player.coins) = holding;
    }
    let Pending::Over { ranking, winners } = game.pending() else {
        unreachable!()
    };
    let places: Vec<_> = ranking
        .iter()
        .map(|standing| (standing.player, standing.place))
        .collect();
    assert_eq!(
        (places, winners),
        (vec![(1, 1), (3, 1), (2, 3), (0, 4)], vec![1, 3])
    );
}

#[test]
fn a_classic_state_is_under_a_kibibyte_with_the_longest_names() {
    let mut setup = Setup::new(vec!["🎲".repeat(MAX_NAME_CHARS); 4], crate::MAX_SEED);
    let most = Rules::MAX_AMOUNT;
    setup.rules = Rules {
        start_coins: most,
        start_stars: most,
        green_coins: most,
        prizes: [most; 4],
        ..setup.rules
    };
    setup.rounds = MAX_ROUNDS;
    let (mut game, mut rng) = (Game::new(setup).unwrap(), Rng::new(4));
    while act(&mut game, &mut rng).is_some() {
        assert!(game.save().len() < 1024);
    }
}

#[test]
fn a_cut_or_altered_state_is_refused() {
    let state = on_ring(Kind::White, 2).save();
    for at in 0..state.len() {
        let other = if &state[at..=at] == "A" { "B" } else { "A" };
        assert_eq!(Game::load(&state[..at]), Err(LoadError::Damaged));
        assert_eq!(
            Game::load(&[&state[..at], other, &state[at + 1..]].concat()),
            Err(LoadError::Damaged)
        );
    }
    assert_eq!(Game::load(&seal(vec![3, 0, 0])), Err(LoadError::Version(3)));
}

#[test]
fn a_forged_state_is_refused_or_plays_to_the_end() {
    let mut accepted = 0;
    for_all(4000, any_rng(), |mut rng| {
        let mut game = random_game(&mut rng);
        (0..rng.below(20)).for_each(|_| drop(act(&mut game, &mut rng)));
        let mut bytes = unseal(&game.save()).unwrap();
        let reach = [8, bytes.len()][rng.below(2)];
        let at = bytes.len() - 1 - rng.below(reach);
        bytes[at] = rng.below([8, 256][at % 2]) as u8;
        if let Ok(mut forged) = Game::load(&seal(bytes)) {
            forged.play_bots(&[0, 1, 2, 3], Policy::Smart);
            assert_eq!(forged.stage, Stage::Over);
            accepted += 1;
        }
    });
    assert!((400..3600).contains(&accepted), "{accepted}");
}

#[test]
fn a_bot_stops_for_other_seats_and_cannot_see_their_answers() {
    let mut game = on_ring(Kind::White, 2);
    assert_eq!(game.play_bots(&[1], Policy::Smart), []);
    walk(&mut game, [2, 2]);
    walk(&mut game, [2, 2]);
    let replies = [0, 1, 2].map(|hand| {
        let mut game = game.clone();
        game.answer(hand).unwrap();
        game.play_bots(&[1], Policy::Smart)
            .into_iter()
            .find_map(|event| match event {
                Event::MinigameScored { answers, .. } => Some(answers[1]),
                _ => None,
            })
    });
    assert!(replies[0].is_some() && replies == [replies[0]; 3]);
}

#[test]
fn the_smart_bot_takes_the_route_over_the_star() {
    for star in [5, 38] {
        let mut game = Game {
            star,
            ..Game::new(Setup::new(["Ana", "Bo"], 1)).unwrap()
        };
        game.roll(Some([3, 3].try_into().unwrap())).unwrap();
        assert!(matches!(
            game.play_bots(&[0], Policy::Smart)[1],
            Event::StarBought { .. }
        ));
    }
}

#[test]
fn the_smart_bot_miscounts_the_vowels_by_up_to_two() {
    let mut errors = BTreeSet::new();
    for seed in 0..20 {
        let mut game = Game::new(Setup::new(["Ana", "Bo"], seed)).unwrap();
        for event in game.play_bots(&[0, 1], Policy::Smart) {
            if let Event::MinigameScored {
                answers,
                secret: Some(Secret::Vowels { vowels, .. }),
                ..
            } = event
            {
                errors.extend(answers.iter().map(|&count| count as i32 - vowels as i32));
            }
        }
    }
    assert_eq!(errors, BTreeSet::from([-2, -1, 0, 1, 2]));
}

fn with_phrases(phrases: &[&str]) -> Result<Game, SetupError> {
    let mut setup = Setup::new(["Ana", "Bo"], 1);
    setup.phrases = Some(phrases.iter().map(|&phrase| phrase.to_owned()).collect());
    Game::new(setup)
}

#[test]
fn a_vowel_counts_once_however_its_accents_are_written() {
    let phrases = [
        "El pingüino llegó",
        "ÁÈÎÕÜ",
        "e\u{301}u\u{308}",
        "Việt",
        "yçñ да",
    ];
    assert_eq!(phrases.map(phrases::count_vowels), [7, 5, 2, 2, 0]);
}

#[test]
fn a_phrase_must_be_short_and_have_vowels_that_a_player_can_count() {
    let vowels = |index, vowels| Err(SetupError::PhraseVowels { index, vowels });
    assert_eq!(with_phrases(&[]), Err(SetupError::Phrases(0)));
    assert_eq!(with_phrases(&["a"; 101]), Err(SetupError::Phrases(101)));
    assert_eq!(with_phrases(&["a", "zzz"]), vowels(1, 0));
    assert_eq!(with_phrases(&[&"é".repeat(100)]), vowels(0, 100));
    assert_eq!(
        with_phrases(&[&("ñé".repeat(60) + ".")]),
        Err(SetupError::PhraseLength(0))
    );
    assert!(with_phrases(&[&"ñé".repeat(60)]).is_ok());
}
