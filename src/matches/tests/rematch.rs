use super::*;

fn rematch_of(old: &mut TestMatch) -> Result<TestMatch, String> {
    let now = old.moment();
    old.current
        .new_rematch(now)
        .map(TestMatch::of)
        .map_err(code_of)
}

fn accept(new: &mut TestMatch, seat: Seat, number: usize) -> Outcome {
    new.decide(|current, now| current.accept_rematch(seat, Credential::Token(token(number)), now))
}

#[test]
fn in_checkers_the_players_change_seats_and_get_the_same_settings() {
    let mut old = TestMatch::checkers(json!({"clock": {"initial_ms": 5000}, "moves": ["11-15"]}));
    assert_eq!(rematch_of(&mut old).err().unwrap(), "not_over");
    for text in ["23-19", "8-11", "22-17"] {
        old.play(1000, text);
    }
    old.act(0, "resign").unwrap();
    let mut new = rematch_of(&mut old).unwrap();
    assert_eq!(
        [(); 2].map(|()| accept(&mut new, 1, 0)),
        [Ok(true), Ok(false)]
    );
    assert_eq!(
        (new.current.status(), new.act(0, "start")),
        (Status::Waiting, refused("not_host"))
    );
    accept(&mut new, 0, 7).unwrap();
    let view = new.view();
    assert_eq!(
        (&view["status"], &view["seats"][1]["name"]),
        (&json!("playing"), &json!("Ana"))
    );
    assert_eq!(
        (&view["remaining_ms"], &view["checkers"]["moves"]),
        (&json!([5000, 5000]), &json!(["11-15"]))
    );
    assert_eq!(
        [0, 1, 7].map(|number| new.current.seat_of(&token(number))),
        [Some(1), Some(0), Some(0)]
    );
    new.assert_reopens();
}

#[test]
fn a_rematch_that_has_not_started_in_ten_minutes_is_aborted() {
    let mut old = TestMatch::checkers(json!({}));
    old.act(0, "resign").unwrap();
    let mut new = rematch_of(&mut old).unwrap();
    assert!(!new.flag(599_999) && new.flag(1));
    assert_eq!(
        (new.reason(), accept(&mut new, 0, 1)),
        (json!("aborted"), refused("rematch_not_allowed"))
    );
    assert_eq!(rematch_of(&mut new).err().unwrap(), "rematch_not_allowed");
}

#[test]
fn whoever_left_is_a_bot_in_the_party_and_prevents_a_rematch_of_checkers() {
    let mut checkers = TestMatch::checkers(json!({}));
    checkers.act(1, "leave").unwrap();
    assert_eq!(
        rematch_of(&mut checkers).err().unwrap(),
        "rematch_not_allowed"
    );

    let mut party =
        TestMatch::new(json!({"game": "party", "rounds": 1, "seats": [{"name": "Ana"}, {}, {}]}));
    party.act(1, "leave").unwrap();
    while let Some(&seat) = party.current.waiting_for().first() {
        party
            .let_bot_act(BotTurn {
                seat,
                turn: party.current.table.turn,
                level: 1,
                from: None,
            })
            .unwrap();
    }
    let mut new = rematch_of(&mut party).unwrap();
    accept(&mut new, 0, 0).unwrap();
    new.act(2, "leave").unwrap();
    let view = new.view();
    assert_eq!(
        [0, 1, 2].map(|seat| view["seats"][seat]["bot"].is_null()),
        [true, false, false]
    );
    assert_eq!(
        (
            &view["party"]["rounds"],
            &view["party"]["players"][0]["name"]
        ),
        (&json!(1), &json!("Ana"))
    );
}
