use super::*;

/// Racers 1 to 3 are in seats 0 to 2, and the race has started.
fn race() -> TestMatch {
    let corridor =
        json!({"level": {"board": [[2, 5, 5]], "point": [0, 0, 1], "fn": [4], "title": "Go"}});
    let request = json!({"game": "robozzle", "levels": [corridor, corridor], "open_seats": 4, "duration_ms": 5000});
    let mut race = TestMatch::waiting(request);
    for racer in 1..=3 {
        race.join(racer).unwrap();
    }
    assert_eq!(
        (
            submit(&mut race, 1, 0, "_F"),
            &race.view()["robozzle"]["levels"]
        ),
        (refused("not_started"), &Value::Null)
    );
    race.now = 1000;
    race.act(0, "start").unwrap();
    race
}

fn submit(race: &mut TestMatch, racer: usize, level: usize, program: &str) -> Outcome {
    race.send(
        racer,
        json!({"action": "submit", "level": level, "program_text": program}),
    )
}

#[test]
fn progress_is_that_of_the_best_attempt_and_only_a_new_valid_program_is_one() {
    let mut race = race();
    let outcomes =
        ["_F", "_F|", "_F_F_F_F_F", "_F_F_F", "_L"].map(|program| submit(&mut race, 1, 1, program));
    assert_eq!(
        outcomes,
        [
            Ok(true),
            Ok(false),
            refused("too_many_slots"),
            Ok(true),
            Ok(true)
        ]
    );
    let best = json!({"attempts": 3, "stars_left": 0, "length": 3, "cleared": true});
    assert_eq!(race.view()["robozzle"]["progress"][0], json!([null, best]));
    assert_eq!(submit(&mut race, 1, 2, "_F"), refused("unknown_level"));
    race.assert_reopens();

    let last = (0..198)
        .map(|attempt| submit(&mut race, 1, 1, ["_F", "_R"][attempt % 2]))
        .collect::<Vec<_>>();
    assert_eq!(last[196..], [Ok(true), refused("limit_exceeded")]);
}

#[test]
fn the_ranking_is_by_levels_then_slots_then_time_and_a_late_join_does_not_move_the_end() {
    let mut race = race();
    race.now += 4000;
    race.join(4).unwrap();
    for (racer, level, program) in [
        (1, 0, "_F_F_F"),
        (3, 0, "_F_1"),
        (2, 1, "_F_F"),
        (4, 0, "_F_F_F"),
        (4, 1, "_F_F_F"),
        (3, 0, "_F_F"),
    ] {
        submit(&mut race, racer, level, program).unwrap();
    }
    assert_eq!(race.view()["robozzle"]["ranking"], json!([3, 2, 1, 0]));
    race.act(4, "leave").unwrap();
    assert!(!race.flag(999) && race.flag(1));
    assert_eq!(
        race.view()["result"],
        json!({"winners": [2], "reason": "finished"})
    );
    assert_eq!(
        (race.join(5), &race.view()["robozzle"]["progress"][3]),
        (refused("game_over"), &json!([null, null]))
    );
}

#[test]
fn a_program_is_shown_only_to_its_seat_and_the_host() {
    let mut race = race();
    submit(&mut race, 1, 0, "_L_L").unwrap();
    submit(&mut race, 2, 0, "_R_R").unwrap();
    let seen_by = |number| {
        let reply = MatchProgramsReply::new(&race.current, Credential::Token(token(number)))
            .map_err(code_of)?;
        let text = serde_json::to_string(&reply).unwrap();
        Ok(["_L_L", "_R_R"].map(|program| text.contains(program)))
    };
    assert_eq!(
        [0, 1, 9].map(seen_by),
        [
            Ok([true, true]),
            Ok([true, false]),
            Err("unauthorized".to_owned())
        ]
    );
    assert!(!race.shown(&race.current).to_string().contains("_L_L"));
    race.act(0, "finish").unwrap();
    assert_eq!(race.view()["result"]["winners"], json!([]));
}
