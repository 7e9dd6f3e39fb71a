//! Checks that several fuzz targets share.

use std::sync::Arc;

use serde_json::Value;
use tablero::Budget;
use tablero::draughts::Knowledge;
use tablero::matches::{
    Change, Due, Entry, Match, MatchPdnReply, MatchReply, Millis, Moment, ViewContext,
};
use tablero::ops::{ApiError, json};

/// A reply is a JSON object with an `error`.
pub fn check_reply(json: &[u8]) -> Value {
    let reply: Value = serde_json::from_slice(json).expect("a reply is JSON");
    assert!(reply["error"].is_string(), "{reply}");
    reply
}

/// A refusal blames the request, and says why.
pub fn check_refusal(error: ApiError) {
    assert!((400..500).contains(&error.status()), "{error:?}");
    let reply = check_reply(&error.into_json());
    assert!(reply["error"] != "" && reply["code"].is_string(), "{reply}");
}

/// All that a client can be shown of a match.
pub fn show(current: &Match, log: &[Arc<Entry>], now: Millis) -> [Option<Value>; 2] {
    let context = ViewContext {
        id: "id",
        history: 0,
        now,
        wall_offset: 0,
        has_cells: true,
    };
    let view = json::write(&MatchReply::new(current, log, context));
    json::write(&(
        current.summary("id", 0),
        current.events(None, "id", String::new),
    ));
    let pdn = MatchPdnReply::new(current, log).map(|pdn| json::write(&pdn));
    [Some(view), pdn.ok()].map(|reply| Some(check_reply(&reply?)))
}

/// What the server would do to a match with no request: end it on time, or let a bot act.
pub fn unprompted_change(current: &Match, now: Millis) -> Option<Change> {
    let bot = match current.due()? {
        Due::Flag(_) => return current.flag(moment(now)),
        Due::Bot(bot) if bot.from.is_some_and(|time| time > now) => return None,
        Due::Bot(bot) => bot,
    };
    let action = current.bot_action(
        bot,
        1,
        &Knowledge::default(),
        Budget::unlimited().at_most(200),
    )?;
    current
        .act_for_bot(bot, &action, moment(now))
        .expect("a bot's action is legal")
}

pub fn moment(time: Millis) -> Moment {
    Moment {
        time,
        wall_time: time,
        chance: 1,
    }
}
