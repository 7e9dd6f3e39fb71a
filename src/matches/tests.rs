use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::ops::json::parse;
use crate::testing::{any_rng, for_all};
use crate::{Budget, Rng};

/// A match with every seat taken, its whole log, and the time.
struct TestMatch {
    current: Match,
    log: Vec<Arc<Entry>>,
    now: Millis,
    rng: Rng,
}

impl TestMatch {
    fn new(request: Value) -> Self {
        let request: CreateRequest = parse(&request.to_string()).unwrap();
        let current = request.into_match([0; 32], 0, 1).unwrap();
        let mut table = Self {
            current,
            log: Vec::new(),
            now: 0,
            rng: Rng::new(1),
        };
        while table.current.has_open_seat() {
            let token = [table.log.len() as u8 + 1; 32];
            table.keep(table.current.join(None, token, 0).unwrap());
        }
        table
    }

    fn checkers(clock: Value) -> Self {
        Self::new(json!({"game": "checkers", "seats": [{"name": "Ana"}, {}], "clock": clock}))
    }

    fn keep(&mut self, change: Option<Change>) {
        if let Some(Change { next, entry, .. }) = change {
            self.current = Arc::unwrap_or_clone(next);
            self.log.push(entry);
        }
    }

    /// Whether it changed anything, or the code of its refusal.
    fn act(&mut self, seat: Seat, action: Action) -> Result<bool, Value> {
        let change = self.current.act(
            seat,
            Some(self.current.turn),
            &action,
            self.now,
            self.rng.next_u64(),
        );
        let change = change.map_err(|error| {
            serde_json::from_slice::<Value>(&error.into_json()).unwrap()["code"].take()
        })?;
        let is_changed = change.is_some();
        self.keep(change);
        Ok(is_changed)
    }

    fn play(&mut self, after_ms: Millis, text: &str) {
        self.now += after_ms;
        self.act(self.current.waiting_for()[0], Action::Move(text.into()))
            .unwrap();
    }

    fn shown(&self, current: &Match) -> Value {
        let context = ViewContext {
            id: "id",
            history: 0,
            now: self.now,
            has_cells: true,
        };
        serde_json::to_value(MatchReply::new(current, &self.log, context)).unwrap()
    }

    /// Opens `state` with the rest of what a host would have stored.
    fn open(&self, state: &str, earlier: Option<&Match>) -> Result<Match, Unreadable> {
        let known = earlier.map_or(0, Match::version);
        Saved::parse(state)?.open(&Parts {
            version: self.current.version(),
            turn_began: Some(self.current.turn_began()),
            earlier,
            setup: self.current.setup().as_deref(),
            entries: &self.log[known as usize..],
        })
    }

    fn bot_turn(&self) -> BotTurn {
        match self.current.due() {
            Some(Due::Bot(bot)) => bot,
            due => panic!("{due:?} is due"),
        }
    }

    fn view(&self) -> Value {
        self.shown(&self.current)["match"].take()
    }
}

#[test]
fn first_moves_are_off_the_clock_and_later_ones_earn_the_increment() {
    let mut table = TestMatch::checkers(json!({"initial_ms": 5000, "increment_ms": 100}));
    table.play(60_000, "11-15");
    table.play(60_000, "23-19");
    table.play(1200, "8-11");
    table.now += 300;
    assert_eq!(table.view()["remaining_ms"], json!([3900, 4700]));

    assert!(table.current.flag(table.now + 4699).is_none());
    table.now += 9000;
    table.keep(table.current.flag(table.now));
    assert_eq!(
        [&table.view()["result"], &table.view()["remaining_ms"]],
        [
            &json!({"winners": [0], "reason": "time"}),
            &json!([3900, 0])
        ]
    );
    assert_eq!(table.act(1, Action::Resign), Err(json!("game_over")));
}

#[test]
fn ten_minutes_with_no_first_move_abort_a_match_with_a_clock() {
    let mut table = TestMatch::checkers(json!({"initial_ms": 1000}));
    table.play(5, "11-15");
    assert_eq!(table.current.due(), Some(Due::Flag(600_005)));
    table.keep(table.current.flag(600_005));
    assert_eq!(
        table.view()["result"],
        json!({"winners": [], "reason": "aborted"})
    );
    assert_eq!(TestMatch::checkers(Value::Null).current.due(), None);
}

#[test]
fn an_offer_stands_until_the_other_side_moves_and_comes_once_a_turn() {
    let mut table = TestMatch::checkers(Value::Null);
    assert_eq!(
        [Action::OfferDraw, Action::OfferDraw].map(|offer| table.act(0, offer)),
        [Ok(true), Ok(false)]
    );
    assert_eq!(
        table.act(0, Action::AcceptDraw),
        Err(json!("no_draw_offer"))
    );
    table.play(0, "11-15");
    assert_eq!(table.view()["checkers"]["draw_offer"], 0);
    assert_eq!(
        [
            (1, Action::DeclineDraw),
            (0, Action::OfferDraw),
            (1, Action::DeclineDraw)
        ]
        .map(|(seat, action)| table.act(seat, action)),
        [Ok(true), Ok(true), Ok(false)]
    );
    table.play(0, "23-19");
    table.act(1, Action::OfferDraw).unwrap();
    table.play(0, "8-11");
    assert_eq!(
        table.act(0, Action::AcceptDraw),
        Err(json!("no_draw_offer"))
    );
    table.act(0, Action::OfferDraw).unwrap();
    table.act(1, Action::AcceptDraw).unwrap();
    assert_eq!(
        [&table.view()["result"]["reason"], &table.view()["turn"]],
        [&json!("agreed"), &json!(3)]
    );
}

#[test]
fn a_retry_is_known_in_any_spelling() {
    let mut table = TestMatch::checkers(Value::Null);
    table.play(0, "11-15");
    table.play(0, "23-19");
    let is_retry = |seat, turn, text: &str| {
        table
            .current
            .is_record_of(&table.log[1], seat, Some(turn), &Action::Move(text.into()))
    };
    assert!(is_retry(0, 0, "c3-d4"));
    assert!(
        !is_retry(0, 0, "11-16")
            && !is_retry(1, 0, "11-15")
            && !is_retry(0, 2, "11-15")
            && !is_retry(0, 0, "?")
    );
}

#[test]
fn the_seat_that_moves_first_may_have_either_colour() {
    let mut table = TestMatch::new(
        json!({"game": "checkers", "fen": "W:W22:B18", "seats": [{"name": "A \"]"}, {}]}),
    );
    table.play(0, "22x15");
    assert_eq!(
        table.view()["result"],
        json!({"winners": [0], "reason": "no_moves"})
    );
    let reply =
        serde_json::to_value(MatchPdnReply::new(&table.current, "2026.01.02").unwrap()).unwrap();
    let record = crate::draughts::pdn::read(reply["pdn"].as_str().unwrap(), None)
        .next()
        .unwrap();
    assert_eq!(
        (record.outcome.as_str(), &record.tags[2]),
        ("0-1", &("White".into(), "A \"]".into()))
    );
}

#[test]
fn a_party_takes_answers_in_any_order_hides_them_and_reopens_whole() {
    for_all(30, any_rng(), |mut rng| {
        let mut table =
            TestMatch::new(json!({"game": "party", "rounds": 3, "seats": [{}, {}, {}, {}]}));
        table.rng = Rng::new(rng.next_u64());
        while let Some(seat) = rng.pick(&table.current.waiting_for()) {
            let (before, turn) = (table.current.clone(), table.current.turn);
            let bot = BotTurn {
                seat,
                turn,
                level: 1,
                from: None,
            };
            let action = before.bot_action(
                bot,
                rng.next_u64(),
                &Default::default(),
                Budget::unlimited(),
            );
            assert_eq!(table.act(seat, action.clone()), Ok(true));
            assert_eq!(
                table.current.turn - turn,
                u32::from(before.waiting_for().len() == 1)
            );

            let shown = table.shown(&table.current);
            let (pending, entry) = (
                &shown["match"]["party"]["pending"],
                &shown["entries"][table.log.len() - 1],
            );
            if let (Action::Answer(value), true) = (action, table.current.turn == turn) {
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
                    table.act(seat, Action::Answer(value)),
                    Err(json!("not_your_turn"))
                );
            }
            let saved = table.current.save();
            assert_eq!(table.shown(&table.open(&saved, None).unwrap()), shown);
        }
        assert_eq!(table.view()["result"]["reason"], "finished");
    });
}

#[test]
fn the_dice_depend_on_the_fresh_chance_and_not_on_what_is_stored() {
    let table = TestMatch::new(json!({"game": "party", "seats": [{}, {}]}));
    let throw = |chance| {
        table
            .current
            .act(0, Some(0), &Action::Roll, 0, chance)
            .unwrap()
            .unwrap()
            .entry
            .events
            .to_string()
    };
    assert!(
        (0..20)
            .map(throw)
            .collect::<std::collections::HashSet<_>>()
            .len()
            > 10
    );
}

#[test]
fn a_bot_decides_at_once_for_itself_and_later_for_an_absent_player() {
    let mut table = TestMatch::new(
        json!({"game": "party", "turn_ms": 2000, "seats": [{"name": "Ana"}, {"bot": 3}]}),
    );
    let mut waits = Vec::new();
    for _ in 0..2 {
        let bot = table.bot_turn();
        waits.push(bot.from.unwrap() - table.now);
        table.now = bot.from.unwrap();
        let action = table
            .current
            .bot_action(bot, 1, &Default::default(), Budget::unlimited());
        table.keep(
            table
                .current
                .act_for_bot(bot, &action, table.now, 1)
                .unwrap(),
        );
    }
    assert_eq!(waits, [2000, 2000]);
    assert!(
        table
            .log
            .iter()
            .all(|entry| entry.by_bot && entry.seat == 0)
    );
    assert_eq!((table.bot_turn().seat, table.bot_turn().from), (1, None));
}

#[test]
fn checkers_reopens_from_its_whole_log_or_from_an_earlier_self() {
    let mut table =
        TestMatch::new(json!({"game": "checkers", "variant": "frisian", "seats": [{}, {}]}));
    table.play(0, "32-28");
    let earlier = table.current.clone();
    table.play(0, "19-24");
    table.act(1, Action::OfferDraw).unwrap();
    let saved = table.current.save();
    for opened in [table.open(&saved, None), table.open(&saved, Some(&earlier))] {
        let opened = opened.unwrap();
        assert_eq!(table.shown(&opened), table.shown(&table.current));
        assert_eq!(
            [1, 0].map(|after| opened.entries_after(after).map(<[_]>::len)),
            [Some(4), None]
        );
    }
    assert!(Saved::parse(&saved.replace("\"format\":2", "\"format\":3")).is_err());
}

#[test]
fn a_row_that_play_could_not_have_made_is_refused_by_the_name_of_its_part() {
    let checkers = TestMatch::checkers(json!({"initial_ms": 5000}));
    let party = TestMatch::new(json!({"game": "party", "seats": [{}, {}]}));
    for (sound, pointer, damage, part) in [
        (&checkers, "/seats", json!(["open"]), "number of seats"),
        (&checkers, "/table/checkers/draw_offer", json!(2), "game"),
        (
            &checkers,
            "/timing/clock/increment_ms",
            json!(i64::MAX),
            "clock",
        ),
        (&checkers, "/created", json!(i64::MIN), "time"),
        (&checkers, "/turn", json!(u32::MAX), "turn"),
        (
            &checkers,
            "/ending",
            json!({"winners": [2], "reason": ""}),
            "result",
        ),
        (&party, "/table/party/answers", json!([[0, 1]]), "game"),
        (&party, "/timing", json!({"turn_limit": -1}), "clock"),
    ] {
        let mut state: Value = serde_json::from_str(&sound.current.save()).unwrap();
        *state.pointer_mut(pointer).unwrap() = damage;
        let error = sound.open(&state.to_string(), None).err();
        assert!(
            error
                .unwrap()
                .to_string()
                .contains(&format!("its {part} is"))
        );
    }
}

#[test]
fn a_position_with_no_move_that_can_be_refereed_is_refused_as_a_start_and_aborts_a_match() {
    const BLACK: &str = "B2,4,9,10,12,15,17,18,19,21,23,26,28,29,30,32,34,37,40,41";
    let request = |fen: &str| json!({"game": "checkers", "variant": "frisian", "fen": fen, "seats": [{}, {}]});
    let stuck = format!("B:WK1,K7,K46,31:{BLACK}");
    let creation: CreateRequest = parse(&request(&stuck).to_string()).unwrap();
    let refusal = creation.into_match([0; 32], 0, 1).err().unwrap();
    assert!(refusal.message().contains("too many ways to capture"));

    let aborted = json!({"winners": [], "reason": "aborted"});
    let mut stored_earlier = TestMatch::new(request("W:W31:B1"));
    let stored = stored_earlier.current.save().replace("W:W31:B1", &stuck);
    stored_earlier.current = stored_earlier.open(&stored, None).unwrap();
    let bot = BotTurn {
        seat: 0,
        turn: 0,
        level: 1,
        from: None,
    };
    let action =
        stored_earlier
            .current
            .bot_action(bot, 1, &Default::default(), Budget::unlimited());
    assert_eq!(stored_earlier.act(0, action), Ok(true));
    assert_eq!(stored_earlier.view()["result"], aborted);
}

#[test]
fn a_bot_is_charged_for_its_thinking_and_never_for_a_slow_server() {
    let clock = json!({"initial_ms": 4000});
    let mut table =
        TestMatch::new(json!({"game": "checkers", "seats": [{"bot": 10}, {}], "clock": clock}));
    table.play(0, "11-15");
    table.play(0, "23-19");
    assert_eq!(table.current.bot_deadline(table.bot_turn()), Some(200));
    table.now += 60_000;
    assert!(table.current.flag(table.now).is_none());
    assert_eq!(table.view()["remaining_ms"], json!([3800, 4000]));
    table.play(0, "8-11");
    table.play(0, "22-17");
    table.play(50, "4-8");
    assert_eq!(table.view()["remaining_ms"], json!([3750, 4000]));
}
