//! Any series of requests about a match is answered or refused, and what is stored opens as the same match.
//!
//! The first line of the input creates the match. Each further line is a letter and a body: `j` joins, a digit acts
//! with that token, and anything else lets as many seconds pass as the line has bytes.
#![no_main]

use std::sync::Arc;

use tablero::matches::{
    ActionRequest, Change, CreateRequest, JoinRequest, Match, Millis, Parts, Saved,
};
use tablero::ops::ApiError;
use tablero::ops::json::parse;
use tablero_fuzz::{check_refusal, show, unprompted_change};

const MAX_LINES: usize = 60;

fn create(body: &str) -> Result<Match, ApiError> {
    let request: CreateRequest = parse(body)?;
    request.token()?;
    request.into_match([b'0'; 32], 0, 1)
}

fn follow(line: &str, current: &Match, now: &mut Millis) -> Result<Option<Change>, ApiError> {
    match line.bytes().next() {
        Some(b'j') => {
            let request: JoinRequest = parse(&line[1..])?;
            request.token()?;
            let token = b'1' + current.version().min(8) as u8;
            current.join(request.name()?, [token; 32], *now)
        }
        Some(digit @ b'0'..=b'9') => {
            let (turn, action) = parse::<ActionRequest>(&line[1..])?.read(current)?;
            match current.seat_of(&[digit; 32]) {
                Some(seat) => current.act(seat, turn, &action, *now, 1),
                None => Ok(None),
            }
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
        earlier: None,
        setup: setup.as_deref(),
        entries: &log,
    };
    let opened = Saved::parse(&current.save()).and_then(|saved| saved.open(&parts));
    let opened = opened.expect("a saved match opens");
    assert_eq!(show(&opened, now), show(&current, now));
});
