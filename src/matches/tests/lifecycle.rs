use super::*;

fn party_of(seats: Value) -> TestMatch {
    TestMatch::waiting(json!({"game": "party", "seats": seats}))
}

#[test]
fn the_host_aborts_before_the_start_and_a_seat_of_checkers_before_its_first_move() {
    let mut party = party_of(json!([{"name": "Ana"}, {}, {}]));
    party.join(1).unwrap();
    assert_eq!(
        [9, 1, 0].map(|token| party.act(token, "abort")),
        [refused("unauthorized"), refused("not_host"), Ok(true)]
    );
    assert_eq!(
        (party.reason(), party.log[1].by, party.join(2)),
        (json!("aborted"), By::Host, refused("unknown_invite"))
    );

    let mut checkers = TestMatch::checkers(json!({}));
    checkers.play(0, "11-15");
    assert_eq!(
        [0, 1].map(|token| checkers.act(token, "abort")),
        [refused("too_late"), Ok(true)]
    );
}

#[test]
fn leaving_before_the_start_opens_the_seat_unless_it_is_the_hosts() {
    let mut party = party_of(json!([{"name": "Ana"}, {}, {}]));
    party.join(1).unwrap();
    assert_eq!(
        [(); 2].map(|()| party.act(1, "leave")),
        [Ok(true), refused("unauthorized")]
    );
    assert_eq!(party.view()["seats"][1], json!({"name": null, "bot": null}));
    party.act(0, "leave").unwrap();
    assert_eq!(party.reason(), "aborted");
}

#[test]
fn leaving_later_resigns_checkers_and_hands_a_seat_of_the_party_to_a_bot() {
    let mut checkers = TestMatch::checkers(json!({}));
    checkers.act(0, "leave").unwrap();
    assert_eq!(
        checkers.view()["result"],
        json!({"winners": [1], "reason": "resigned"})
    );

    let mut party = TestMatch::new(json!({"game": "party", "seats": [{"name": "Ana"}, {}]}));
    party.act(0, "leave").unwrap();
    assert_eq!(
        (&party.view()["seats"][0], bot_turn(&party.current).seat),
        (&json!({"name": "Ana", "bot": 5}), 0)
    );
    assert_eq!(party.act(0, "start"), refused("unauthorized"));
    party.act(1, "leave").unwrap();
    assert_eq!(party.reason(), "aborted");
}

#[test]
fn a_removal_with_a_version_spares_whoever_came_later() {
    let mut party = party_of(json!([{"name": "Ana"}, {}, {}]));
    party.join(1).unwrap();
    let remove = json!({"action": "remove", "seat": 1, "version": 1});
    assert_eq!(
        [1, 0, 0].map(|token| party.send(token, remove.clone())),
        [refused("not_host"), Ok(true), Ok(false)]
    );
    party.join(1).unwrap();
    assert_eq!(party.send(0, remove), Ok(false));
    assert_eq!(
        party.send(0, json!({"action": "remove", "seat": 3})),
        refused("invalid_value")
    );
}

#[test]
fn after_the_start_only_a_seat_that_keeps_a_party_waiting_can_be_removed() {
    let remove = |seat| json!({"action": "remove", "seat": seat});
    let mut party = party_of(json!([{}, {}]));
    party.join(1).unwrap();
    party.join(2).unwrap();
    party.now += 59_999;
    assert_eq!(party.send(0, remove(0)), refused("too_soon"));
    party.now += 1;
    assert_eq!(
        [1, 0, 0].map(|seat| party.send(0, remove(seat))),
        [refused("too_soon"), Ok(true), Ok(false)]
    );
    assert_eq!(
        TestMatch::checkers(json!({})).send(0, remove(1)),
        refused("too_late")
    );
}

#[test]
fn a_start_fills_the_open_seats_with_bots_of_different_names() {
    let mut party = party_of(json!([{}, {"bot": 2}, {}, {}]));
    assert_eq!(party.act(0, "start"), refused("too_soon"));
    party.join(1).unwrap();
    party.send(0, json!({"action": "start", "bot": 2})).unwrap();
    let players = party.view()["party"]["players"].take();
    assert_eq!(
        [1, 2, 3].map(|seat| &players[seat]["name"]),
        ["Bot, level 2", "Bot 2, level 2", "Bot 3, level 2"]
    );
    assert_eq!(
        [party.act(0, "start"), party.act(0, "finish")],
        [refused("too_late"), refused("invalid_value")]
    );
}
