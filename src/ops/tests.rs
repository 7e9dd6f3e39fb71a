use std::time::Duration;

use serde_json::{Value, json};

use super::*;
use crate::Budget;

/// A host with no clock and no chance.
struct Host;

impl Context for Host {
    fn random(&self) -> u64 {
        u64::MAX
    }

    fn max_search_time(&self) -> Duration {
        Duration::from_millis(500)
    }
}

/// The reply or the failure, and the cost of the job if there was one.
fn call(path: &str, body: &str) -> (Value, Option<Cost>) {
    let operation = operations()
        .iter()
        .find(|operation| operation.path == path)
        .unwrap();
    let (reply, cost) = match operation.prepare(Input::body(body.to_owned()), &Host) {
        Ok(Prepared::Reply(reply)) => (Ok(reply), None),
        Ok(Prepared::Job(job)) => {
            let cost = job.cost();
            (job.run(Budget::unlimited().at_most(100_000)), Some(cost))
        }
        Err(error) => (Err(error), None),
    };
    let reply = reply.unwrap_or_else(ApiError::into_json);
    (serde_json::from_slice(&reply).unwrap(), cost)
}

#[test]
fn the_four_main_operations_need_no_server() {
    let board = "0b0b000000000000000000000000b00000000w00000000000000000000000000";
    for (path, body, play) in [
        ("/move", json!({"board": board, "player": "w"}), "37-19"),
        ("/train", json!({"board": ["@*"], "mov": "R"}), "0-1"),
        (
            "/robozzle/run",
            json!({"level_id": 0, "program_text": "_FrRrR_1"}),
            "2-0",
        ),
        ("/party/roll", json!({"dice": [1, 2]}), "0-3"),
    ] {
        let (reply, cost) = call(path, &body.to_string());
        assert_eq!((&reply["play"], cost), (&json!(play), None), "{path}");
    }
}

#[test]
fn a_missing_seed_comes_from_the_host_and_fits_json() {
    assert_eq!(call("/party/roll", "{}").0["seed"], crate::MAX_SEED);
}

#[test]
fn only_a_checked_request_becomes_a_job() {
    let timed = |ms| Some(Cost::Timed(Duration::from_millis(ms)));
    assert_eq!(call("/checkers/best", r#"{"time_ms": 300}"#).1, timed(300));
    assert_eq!(
        call("/checkers/best", r#"{"time_ms": 300, "moves": ["1-1"]}"#).1,
        None
    );
    assert_eq!(call("/robozzle/solve", r#"{"level_id": 1}"#).1, timed(500));
    assert_eq!(
        call("/checkers/pdn/import", "11-15").1,
        Some(Cost::File { bytes: 5 })
    );
}

/// Serde tells its kinds of error apart only by their wording, which a new release of it could change.
#[test]
fn each_code_that_rests_on_a_message_of_serde_is_pinned() {
    let too_many = json!({"state": "", "seats": [0, 0, 0, 0, 0]}).to_string();
    for (path, body, code, field, error) in [
        (
            "/party/move",
            r#"{"to": 1}"#,
            "missing_field",
            "state",
            "state is required",
        ),
        (
            "/party/view",
            r#"{"state": "", "state": ""}"#,
            "conflicting_fields",
            "state",
            "state is given twice",
        ),
        (
            "/party/view",
            r#"{"stat": ""}"#,
            "unknown_field",
            "stat",
            "stat: unknown field `stat`, expected `state`",
        ),
        (
            "/party/auto",
            &too_many,
            "limit_exceeded",
            "seats",
            "seats: too many items; at most 4 are allowed",
        ),
        (
            "/party/view",
            r#"{"state": 1}"#,
            "invalid_value",
            "state",
            "state: invalid type: integer `1`, expected a string",
        ),
    ] {
        let failure =
            json!({"play": "", "play2d": "", "error": error, "code": code, "field": field});
        assert_eq!(call(path, body).0, failure);
    }
}
