use super::*;

fn pdn(table: &TestMatch) -> String {
    let reply =
        serde_json::to_value(MatchPdnReply::new(&table.current, &table.log).unwrap()).unwrap();
    reply["pdn"].as_str().unwrap().to_owned()
}

#[test]
fn first_moves_are_off_the_clock_and_later_ones_earn_the_increment() {
    let mut table =
        TestMatch::checkers(json!({"clock": {"initial_ms": 5000, "increment_ms": 100}}));
    table.play(60_000, "11-15");
    table.play(60_000, "23-19");
    table.play(1200, "8-11");
    table.now += 300;
    assert_eq!(table.view()["remaining_ms"], json!([3900, 4700]));
    assert_eq!(table.view()["deadline"], "1970-01-01T00:02:06.200Z");
    assert_eq!(
        table
            .log
            .iter()
            .map(|entry| entry.remaining_ms)
            .collect::<Vec<_>>(),
        [None, Some(5000), Some(5000), Some(3900)]
    );

    assert!(!table.flag(4699) && table.flag(9000));
    assert_eq!(
        table.view()["result"],
        json!({"winners": [0], "reason": "time"})
    );
    assert_eq!(
        (&table.view()["remaining_ms"], &table.view()["deadline"]),
        (&json!([3900, 0]), &Value::Null)
    );
    assert_eq!(table.act(1, "resign"), refused("game_over"));
}

#[test]
fn only_its_own_limit_applies_to_a_first_move_and_passing_it_aborts() {
    let clock = json!({"initial_ms": 1000});
    for (settings, limit) in [
        (json!({}), None),
        (json!({"clock": clock}), Some(600_000)),
        (json!({"clock": clock, "turn_ms": 7000}), Some(7000)),
        (json!({"turn_ms": 7000, "first_move_ms": 9000}), Some(9000)),
    ] {
        let mut table = TestMatch::checkers(settings);
        table.play(5, "11-15");
        assert_eq!(table.current.due(), limit.map(|limit| Due::Flag(5 + limit)));
        assert_eq!(
            table.flag(600_000).then(|| table.reason()),
            limit.map(|_| json!("aborted"))
        );
    }
}

#[test]
fn a_later_move_has_the_shorter_of_the_clock_and_turn_ms() {
    let mut table = TestMatch::checkers(json!({"clock": {"initial_ms": 5000}, "turn_ms": 3000}));
    for (after_ms, text) in [(0, "11-15"), (0, "23-19"), (2500, "8-11")] {
        table.play(after_ms, text);
    }
    assert_eq!(table.current.due(), Some(Due::Flag(2500 + 3000)));
    table.play(0, "22-17");
    assert_eq!(table.current.due(), Some(Due::Flag(2500 + 2500)));
}

#[test]
fn an_offer_stands_until_the_other_side_moves_and_can_always_be_declined() {
    let mut table = TestMatch::checkers(json!({}));
    assert_eq!(
        [(); 2].map(|()| table.act(0, "offer_draw")),
        [Ok(true), Ok(false)]
    );
    assert_eq!(table.act(0, "accept_draw"), refused("no_draw_offer"));
    table.play(0, "11-15");
    assert_eq!(table.view()["checkers"]["draw_offer"], 0);
    for (seat, action) in [(1, "decline_draw"), (0, "offer_draw"), (1, "decline_draw")] {
        assert_eq!(table.act(seat, action), Ok(true));
    }
    table.play(0, "23-19");
    table.act(1, "offer_draw").unwrap();
    table.play(0, "8-11");
    assert_eq!(table.act(0, "accept_draw"), refused("no_draw_offer"));
    table.act(0, "offer_draw").unwrap();
    table.act(1, "accept_draw").unwrap();
    assert_eq!(
        [&table.reason(), &table.view()["turn"]],
        [&json!("agreed"), &json!(3)]
    );
}

#[test]
fn a_seat_has_ten_offers_but_offers_that_cross_are_always_a_draw() {
    let mut table = TestMatch::checkers(json!({}));
    let mut made = 0;
    for _ in 0..12 {
        made += u32::from(table.act(0, "offer_draw").unwrap());
        let _ = table.act(1, "decline_draw");
        let (seat, turn) = (table.current.waiting_for()[0], table.current.table.turn);
        table
            .let_bot_act(BotTurn {
                seat,
                turn,
                level: 1,
                from: None,
            })
            .unwrap();
    }
    assert_eq!(made, 10);
    table.act(1, "offer_draw").unwrap();
    table.act(0, "offer_draw").unwrap();
    assert_eq!(table.reason(), "agreed");
}

#[test]
fn a_takeback_returns_to_before_the_offerers_move_and_refunds_no_time() {
    let mut table = TestMatch::checkers(
        json!({"clock": {"initial_ms": 9000, "increment_ms": 1000}, "moves": ["11-15"]}),
    );
    assert_eq!(
        table.act(0, "offer_takeback"),
        refused("takeback_not_allowed")
    );
    for (after_ms, text) in [(0, "23-19"), (0, "8-11"), (3000, "22-17"), (500, "4-8")] {
        table.play(after_ms, text);
    }
    let earlier = table.current.clone();
    assert_eq!(
        table.act(0, "accept_takeback"),
        refused("no_takeback_offer")
    );
    table.now += 2000;
    table.act(1, "offer_takeback").unwrap();
    table.act(0, "accept_takeback").unwrap();
    let view = table.view();
    assert_eq!(
        (&view["checkers"]["moves"], &view["waiting_for"]),
        (&json!(["11-15", "23-19", "8-11"]), &json!([1]))
    );
    assert_eq!(
        (&view["turn"], &view["remaining_ms"]),
        (&json!(5), &json!([9500, 5000]))
    );

    table.act(0, "offer_takeback").unwrap();
    table.play(1000, "26-23");
    assert_eq!(
        table.act(1, "accept_takeback"),
        refused("no_takeback_offer")
    );
    table.assert_reopens();
    assert_eq!(
        table.shown(&table.open(&table.current.save(), Some(&earlier)).unwrap()),
        table.shown(&table.current)
    );
    let text = pdn(&table).replace('\n', " ");
    assert!(text.contains("[TimeControl \"9+1\"]"), "{text}");
    assert!(
        text.contains("1. 11-15 23-19 {[%clk 0:00:09]} 2. 8-11 {[%clk 0:00:09]}")
            && text.contains("26-23 {[%clk 0:00:05]} *"),
        "{text}"
    );

    let mut without = TestMatch::checkers(json!({"takebacks": false}));
    without.play(0, "11-15");
    assert_eq!(
        without.act(0, "offer_takeback"),
        refused("takeback_not_allowed")
    );
}

#[test]
fn a_bot_accepts_a_takeback_even_if_it_was_already_thinking() {
    let mut table =
        TestMatch::new(json!({"game": "checkers", "seats": [{"name": "Ana"}, {"bot": 2}]}));
    table.play(0, "11-15");
    let thinking = bot_turn(&table.current);
    let reply = table.bot_action(thinking);
    table.act(0, "offer_takeback").unwrap();
    assert_eq!(
        table.decide(|current, now| current.act_for_bot(thinking, &reply, now)),
        Ok(false)
    );
    table.let_bot_act(bot_turn(&table.current)).unwrap();
    assert_eq!(
        (&table.view()["checkers"]["moves"], table.current.due()),
        (&json!([]), None)
    );
}

#[test]
fn a_retry_is_known_in_any_spelling_even_after_a_takeback() {
    let mut table = TestMatch::checkers(json!({}));
    table.play(0, "11-15");
    table.act(0, "offer_takeback").unwrap();
    table.act(1, "accept_takeback").unwrap();
    table.play(0, "9-13");
    let is_retry = |entry: usize, text: &str| {
        let body = json!({"turn": 0, "action": "move", "move": text}).to_string();
        table.current.is_record_of(
            &table.log[entry],
            &ActionRequest::read(&body, &table.current).unwrap(),
        )
    };
    assert!(is_retry(1, "c3-d4") && is_retry(4, "9-13"));
    assert!(!is_retry(1, "9-13") && !is_retry(1, "?"));
}

#[test]
fn the_seat_that_moves_first_may_have_either_colour() {
    let request = json!({"game": "checkers", "fen": "W:W22:B18", "seats": [{"name": "A \"]"}, {}], "tags": {"Round": "3"}});
    let mut table = TestMatch::new(request);
    table.play(0, "22x15");
    assert_eq!(
        table.view()["result"],
        json!({"winners": [0], "reason": "no_moves"})
    );
    let record = crate::draughts::pdn::read(&pdn(&table), None)
        .next()
        .unwrap();
    assert_eq!(record.outcome.as_str(), "0-1");
    assert_eq!(
        record.tags[1..4],
        [("Round", "3"), ("Date", "1970.01.01"), ("White", "A \"]")]
            .map(|(name, value)| (name.into(), value.into()))
    );
}

#[test]
fn settings_that_cannot_be_played_are_refused() {
    for (field, value, code) in [
        ("tags", json!({"result": "1-0"}), "invalid_value"),
        ("tags", json!({"Two words": ""}), "invalid_value"),
        ("tags", json!({"Site": "x".repeat(256)}), "limit_exceeded"),
        ("moves", json!(["11-15", "11-16"]), "illegal_move"),
        ("fen", json!("B:W1:B"), "game_over"),
        ("rounds", json!(3), "unknown_field"),
        ("open_seats", json!(2), "unknown_field"),
    ] {
        let request = json!({"game": "checkers", "seats": [{}, {}], "layout": null, field: value});
        assert_eq!(code_of(create(&request).err().unwrap()), code, "{request}");
    }
}

#[test]
fn a_position_with_no_move_that_can_be_refereed_is_refused_as_a_start_and_aborts_a_match() {
    const BLACK: &str = "B2,4,9,10,12,15,17,18,19,21,23,26,28,29,30,32,34,37,40,41";
    let request = |fen: &str| json!({"game": "checkers", "variant": "frisian", "fen": fen, "seats": [{"bot": 1}, {}]});
    let stuck = format!("B:WK1,K7,K46,31:{BLACK}");
    assert!(
        create(&request(&stuck))
            .err()
            .unwrap()
            .message()
            .contains("too many ways to capture")
    );

    let mut stored_earlier = TestMatch::new(request("W:W31:B1"));
    let stored = stored_earlier.current.save().replace("W:W31:B1", &stuck);
    stored_earlier.current = stored_earlier.open(&stored, None).unwrap();
    assert_eq!(
        stored_earlier.let_bot_act(bot_turn(&stored_earlier.current)),
        Ok(true)
    );
    assert_eq!(stored_earlier.reason(), "aborted");
}

#[test]
fn a_bot_is_charged_for_its_thinking_and_never_for_a_slow_server() {
    let mut table = TestMatch::new(
        json!({"game": "checkers", "seats": [{"bot": 10}, {}], "clock": {"initial_ms": 4000}}),
    );
    table.play(0, "11-15");
    table.play(0, "23-19");
    assert_eq!(
        table.current.bot_deadline(bot_turn(&table.current)),
        Some(200)
    );
    assert!(!table.flag(60_000));
    assert_eq!(table.view()["remaining_ms"], json!([3800, 4000]));
    table.play(0, "8-11");
    table.play(0, "22-17");
    table.play(50, "4-8");
    assert_eq!(table.view()["remaining_ms"], json!([3750, 4000]));
}

#[test]
fn a_bot_waits_for_its_delay_unless_its_clock_is_short() {
    let clock = json!({"initial_ms": 4000});
    let mut table = TestMatch::new(
        json!({"game": "checkers", "seats": [{"bot": 1}, {}], "clock": clock, "bot_delay_ms": 900}),
    );
    assert_eq!(bot_turn(&table.current).from, Some(900));
    table.play(0, "11-15");
    table.play(0, "23-19");
    assert_eq!(bot_turn(&table.current).from, Some(200));
}
