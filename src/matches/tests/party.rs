use std::collections::HashSet;

use super::*;
use crate::testing::{any_rng, for_all};

#[test]
fn a_party_takes_answers_in_any_order_hides_them_and_reopens_whole() {
    for_all(30, any_rng(), |mut rng| {
        let mut table =
            TestMatch::new(json!({"game": "party", "rounds": 3, "seats": [{}, {}, {}, {}]}));
        table.rng = Rng::new(rng.next_u64());
        while let Some(seat) = rng.pick(&table.current.waiting_for()) {
            let (waited_for, turn) = (table.current.waiting_for().len(), table.current.table.turn);
            assert_eq!(
                table.let_bot_act(BotTurn {
                    seat,
                    turn,
                    level: 1,
                    from: None
                }),
                Ok(true)
            );
            assert_eq!(table.current.table.turn - turn, u32::from(waited_for == 1));

            let shown = table.shown(&table.current);
            let (pending, entry) = (
                &shown["match"]["party"]["pending"],
                &shown["entries"][table.log.len() - 1],
            );
            if table.current.table.turn == turn {
                let value: u32 = table
                    .log
                    .last()
                    .unwrap()
                    .choice
                    .as_ref()
                    .unwrap()
                    .parse()
                    .unwrap();
                let is_picking = pending["game"] == "cards" || pending["game"] == "lucky_stick";
                assert_eq!(
                    entry["events"],
                    json!([{"type": "answered", "player": seat, "taken": is_picking.then_some(value)}])
                );
                assert_eq!(
                    (&entry["move"], pending["taken"] != json!([])),
                    (&Value::Null, is_picking)
                );
                assert_eq!(pending["player"], shown["match"]["waiting_for"][0]);
                assert_eq!(
                    table.send(seat, json!({"action": "answer", "value": value})),
                    refused("not_your_turn")
                );
            }
            table.assert_reopens();
        }
        assert_eq!(table.reason(), "finished");
    });
}

#[test]
fn the_dice_depend_on_the_fresh_chance_and_not_on_what_is_stored() {
    let start = TestMatch::new(json!({"game": "party", "seats": [{}, {}]})).current;
    let throw = |seed| {
        let mut table = TestMatch {
            rng: Rng::new(seed),
            ..TestMatch::of(start.clone())
        };
        table.act(0, "roll").unwrap();
        table.log[0].events.to_string()
    };
    assert!((0..20).map(throw).collect::<HashSet<_>>().len() > 10);
}

#[test]
fn a_bot_decides_at_once_for_itself_and_later_for_an_absent_player() {
    let mut table = TestMatch::new(
        json!({"game": "party", "turn_ms": 2000, "seats": [{"name": "Ana"}, {"bot": 3}]}),
    );
    for _ in 0..2 {
        let bot = bot_turn(&table.current);
        table.now += 2000;
        assert_eq!(bot.from, Some(table.now));
        table.let_bot_act(bot).unwrap();
    }
    assert!(
        table
            .log
            .iter()
            .all(|entry| entry.by == By::Bot && entry.seat == 0)
    );
    let bot = bot_turn(&table.current);
    assert_eq!((bot.seat, bot.from), (1, None));
}

#[test]
fn the_setup_of_a_party_holds_no_name() {
    let layout = json!({"phases": [{"circular": true, "positions": [[0, 0], [0, 7], [7, 7]]}]});
    let table =
        TestMatch::new(json!({"game": "party", "layout": layout, "seats": [{"name": "Ana"}, {}]}));
    let setup = crate::party::Game::load(&table.current.setup().unwrap()).unwrap();
    assert_eq!(
        (
            setup.players()[0].name.as_str(),
            &table.view()["party"]["players"][0]["name"]
        ),
        ("Player 1", &json!("Ana"))
    );
    table.assert_reopens();
}

#[test]
fn a_party_keeps_its_own_phrases() {
    let mut table = TestMatch::new(
        json!({"game": "party", "rounds": 15, "seats": [{}, {}], "phrases": ["Ñandú"]}),
    );
    while let Some(&seat) = table.current.waiting_for().first() {
        let turn = table.current.table.turn;
        let bot = BotTurn {
            seat,
            turn,
            level: 1,
            from: None,
        };
        assert_eq!(table.let_bot_act(bot), Ok(true));
    }
    table.assert_reopens();
    let shown = table.shown(&table.current).to_string();
    assert!(shown.contains(r#""secret":{"type":"vowels","phrase":"Ñandú","vowels":2}"#));
}
