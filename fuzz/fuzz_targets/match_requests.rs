//! Any series of requests about a match is answered or refused, and what is stored opens as the same match.
//!
//! The first line of the input creates the match, as the service would if it starts with `s`, or for quick play with `q`.
//! Each further line is a letter and a body: `j` joins, `q` seats a stranger, `e` erases a player, `r` goes on with the
//! rematch, a digit acts with that token, and anything else lets as many seconds pass as the line has bytes.
#![no_main]

use std::sync::Arc;

use tablero::matches::{
    Action, ActionRequest, CreateRequest, Credential, Decision, JoinRequest, Match, Millis, Parts,
    QuickRequest, Saved, ServiceCreateRequest, TokenHash, WithSettings,
};
use tablero::ops::ApiError;
use tablero::ops::json::parse;
use tablero_fuzz::{check_refusal, moment, show, unprompted_change};

const MAX_LINES: usize = 60;

fn token(digit: u8) -> TokenHash {
    TokenHash::new([digit; 32])
}

fn create(line: &str) -> Result<Match, ApiError> {
    match line.split_at_checked(1) {
        Some(("s", body)) => {
            let mut digits = b'1'..;
            let seat_token = || token(digits.next().unwrap_or_default());
            WithSettings::<ServiceCreateRequest>::read(body)?.into_match(
                token(0),
                token(b'0'),
                seat_token,
                moment(0),
            )
        }
        Some(("q", body)) => Ok(WithSettings::<QuickRequest>::read(body)?
            .pool(moment(0))?
            .empty_match),
        _ => WithSettings::<CreateRequest>::read(line)?.into_match(token(b'0'), moment(0)),
    }
}

fn follow(line: &str, current: &Match, now: &mut Millis) -> Decision {
    let new_token = token(b'1' + current.version().min(8) as u8);
    match line.bytes().next() {
        Some(b'j') if current.takes_invite() || current.game_name() == "robozzle" => current.join(
            parse::<JoinRequest>(&line[1..])?.name()?,
            new_token,
            moment(*now),
        ),
        Some(b'q') => {
            let stranger = WithSettings::<QuickRequest>::read(&line[1..])?.stranger()?;
            Ok(current.seat_stranger(&stranger, new_token, moment(*now)))
        }
        Some(b'e') => current.act(
            Credential::Service,
            &Action::Erase {
                player: line[1..].into(),
            },
            moment(*now),
        ),
        Some(b'r') => current.accept_rematch(line.len() % 4, Credential::Nothing, moment(*now)),
        Some(digit @ b'0'..=b'9') => {
            let action = ActionRequest::read(&line[1..], current)?;
            current.act(Credential::Token(token(digit)), &action, moment(*now))
        }
        _ => {
            *now += 1000 * line.len() as Millis;
            Ok(unprompted_change(current, *now))
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.lines().take(MAX_LINES);
    let mut current = match create(lines.next().unwrap_or_default()) {
        Ok(created) => Arc::new(created),
        Err(error) => return check_refusal(error),
    };
    let (mut log, mut now) = (Vec::new(), 0);
    for line in lines {
        if line.starts_with('r')
            && let Ok(rematch) = current.new_rematch(moment(now))
        {
            (current, log) = (Arc::new(rematch), Vec::new());
        }
        match follow(line, &current, &mut now) {
            Ok(Some(change)) => {
                current = change.next;
                log.push(change.entry);
            }
            Ok(None) => {}
            Err(error) => check_refusal(error),
        }
    }
    let setup = current.setup();
    let parts = Parts {
        version: current.version(),
        turn_began: Some(current.turn_began()),
        updated: current.updated(),
        earlier: None,
        setup: setup.as_deref(),
        entries: &log,
    };
    let opened = Saved::parse(&current.save()).and_then(|saved| saved.open(&parts));
    let opened = opened.expect("a saved match opens");
    assert_eq!(show(&opened, &log, now), show(&current, &log, now));
});
