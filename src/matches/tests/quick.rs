use super::*;

fn read(mut request: Value) -> WithSettings<QuickRequest> {
    request["token"] = json!("x".repeat(22));
    WithSettings::read(&request.to_string()).unwrap()
}

fn pool(request: &Value, chance: u64) -> Pool {
    read(request.clone())
        .pool(Moment {
            time: 0,
            wall_time: chance as Millis,
            chance,
        })
        .unwrap()
}

fn seat(table: &mut TestMatch, number: usize, request: &Value) -> Outcome {
    let stranger = read(request.clone()).stranger().unwrap();
    table.decide(|current, now| Ok(current.seat_stranger(&stranger, token(number), now)))
}

#[test]
fn a_pool_depends_on_what_the_settings_mean_and_not_on_the_caller() {
    let is_same =
        |one: Value, other: Value| pool(&one, 1).description == pool(&other, 2).description;
    let english = json!({"game": "checkers", "clock": {"initial_ms": 5000}});
    let spelled_out = json!({
        "game": "Checkers", "variant": "english", "clock": {"increment_ms": 0, "initial_ms": "5000"}, "first_move_ms": 30_000,
        "name": "Bo", "bot": 3, "bot_after_ms": 1,
    });
    assert!(is_same(english.clone(), spelled_out));
    assert!(is_same(
        json!({"game": "party"}),
        json!({"game": "party", "players": 4, "turn_ms": 60_000})
    ));
    for (field, value) in [
        ("pool", json!("north")),
        ("variant", json!("pool")),
        ("moves", json!(["11-15"])),
        ("takebacks", json!(false)),
    ] {
        let mut other = english.clone();
        other[field] = value;
        assert!(!is_same(english.clone(), other), "{field}");
    }
    assert!(!is_same(
        json!({"game": "party"}),
        json!({"game": "party", "rules": {"star_price": 1}})
    ));
}

#[test]
fn colours_are_drawn_and_a_token_is_not_paired_with_itself() {
    let request = json!({"game": "checkers"});
    let first_seats = (0..20).map(|seed| {
        let mut table = TestMatch {
            rng: Rng::new(seed),
            ..TestMatch::of(pool(&request, 1).empty_match)
        };
        assert_eq!(
            [1, 1, 2, 3].map(|number| seat(&mut table, number, &request)),
            [Ok(true), Ok(false), Ok(true), Ok(false)]
        );
        table.log[0].seat
    });
    assert!((4..=16).contains(&first_seats.sum::<usize>()));
}

#[test]
fn bots_come_when_the_first_caller_asked_and_an_empty_match_is_aborted() {
    let request = |after_ms| json!({"game": "party", "bot_after_ms": after_ms, "bot": 2});
    let mut table = TestMatch::of(pool(&request(0), 1).empty_match);
    seat(&mut table, 1, &request(5000)).unwrap();
    table.now += 1000;
    seat(&mut table, 2, &request(1)).unwrap();

    let mut deserted = TestMatch::of(table.current.clone());
    for number in [1, 2] {
        assert!(!deserted.current.is_over());
        deserted
            .decide(|current, now| Ok(current.unseat_stranger(token(number), now)))
            .unwrap();
    }
    assert_eq!(deserted.reason(), "aborted");

    assert!(!table.flag(3999) && table.flag(1));
    let bots = (0..4).filter_map(|seat| table.current.table.bot_level(seat));
    assert_eq!(
        (table.current.status(), bots.collect()),
        (Status::Playing, vec![2, 2])
    );
}
