use super::*;

#[test]
fn checkers_reopens_from_its_whole_log_or_from_an_earlier_self() {
    let mut table =
        TestMatch::new(json!({"game": "checkers", "variant": "frisian", "seats": [{}, {}]}));
    table.play(0, "32-28");
    let earlier = table.current.clone();
    table.play(0, "19-24");
    table.act(1, "offer_draw").unwrap();
    let saved = table.current.save();
    for opened in [table.open(&saved, None), table.open(&saved, Some(&earlier))] {
        let opened = opened.unwrap();
        assert_eq!(table.shown(&opened), table.shown(&table.current));
        assert_eq!(
            [1, 0].map(|after| opened.entries_after(after).map(<[_]>::len)),
            [Some(4), None]
        );
    }
    assert!(Saved::parse(&saved.replace("\"format\":3", "\"format\":4")).is_err());
}

#[test]
fn a_row_that_play_could_not_have_made_is_refused_by_the_name_of_its_part() {
    let checkers = TestMatch::checkers(json!({"clock": {"initial_ms": 5000}}));
    let party = TestMatch::new(json!({"game": "party", "seats": [{}, {}]}));
    let over = json!({"over": {"result": {"winners": [2], "reason": ""}, "has_started": true}});
    for (sound, pointer, damage, part) in [
        (&checkers, "/table/seats", json!([null]), "number of seats"),
        (&checkers, "/state/draw/standing", json!(2), "game"),
        (&checkers, "/state/takeback/standing", json!(0), "game"),
        (&checkers, "/has_setup", json!(true), "setup"),
        (
            &checkers,
            "/table/timing/clock/increment_ms",
            json!(i64::MAX),
            "clock",
        ),
        (&checkers, "/table/created", json!(i64::MIN), "time"),
        (&checkers, "/table/turn", json!(u32::MAX), "turn"),
        (&checkers, "/table/phase", over, "result"),
        (
            &party,
            "/table/seats",
            json!([null, null, null]),
            "number of seats",
        ),
        (&party, "/state/answers", json!([[0, 1]]), "game"),
        (&party, "/table/timing/turn_ms", json!(-1), "clock"),
    ] {
        let mut state: Value = serde_json::from_str(&sound.current.save()).unwrap();
        *state.pointer_mut(pointer).unwrap() = damage;
        assert_eq!(
            sound
                .open(&state.to_string(), None)
                .err()
                .map(|error| error.0),
            Some(part),
            "{pointer}"
        );
    }
}
