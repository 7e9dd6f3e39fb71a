use serde_json::{Value, json};

use crate::harness::Server;

fn puzzle() -> Value {
    json!({
        "Colors": ["BBG", "RRB"], "Items": ["...", "##*"], "RobotRow": "0", "RobotCol": "0", "RobotDir": "0",
        "SubLengths": ["3", "0", "0", "0", "0"], "AllowedCommands": "4", "Title": "Round the corner",
    })
}

#[test]
fn both_forms_of_level_and_program_agree() {
    let server = Server::start();
    let expected = json!({
        "result": "clear", "steps": 4, "stars_left": 0, "robot": {"row": 1, "col": 2, "heading": "down"},
        "board": [[2, 2, 1], [-1, -1, 2]], "play": "0-5", "play2d": "( 0,0 ) -> ( 1,2 )",
    });
    let reply = server.expect(
        "/robozzle/run",
        json!({"puzzle": puzzle(), "program_text": "_F gR _1|"}),
        expected,
    );
    assert_eq!(reply["level"]["paint"], json!([2]));
    let as_tiles = json!({"level": reply["level"], "program": [[[0, -1], [1, 1], [6, -1]]]});
    assert_eq!(server.ask("/robozzle/run", as_tiles), reply);
}

#[test]
fn a_trace_shows_each_slot_that_runs() {
    let trace = json!([
        {"fn": 0, "slot": 1, "depth": 0, "action": "paint", "row": 0, "col": 0, "heading": "right", "color": 2, "star": false},
        {"fn": 0, "slot": 2, "depth": 0, "action": "left", "row": 0, "col": 0, "heading": "up", "color": 2, "star": false},
        {"fn": 0, "slot": 3, "depth": 0, "action": "forward", "row": -1, "col": 0, "heading": "up", "color": null, "star": false},
    ]);
    let expected = json!({"result": "fell", "play": "", "trace": trace, "trace_truncated": false});
    Server::start().expect(
        "/robozzle/run",
        json!({"puzzle": puzzle(), "program_text": "___b_L_F", "trace": true}),
        expected,
    );
}

#[test]
fn a_bad_program_is_told_where_and_why() {
    let server = Server::start();
    let refuse = |key: &str, program: Value, code, field| {
        server.refuse(
            "/robozzle/run",
            json!({"puzzle": puzzle(), key: program}),
            code,
            field,
        )
    };
    assert!(refuse("program", json!("_F"), "invalid_value", "program").contains("program_text"));
    refuse(
        "program_text",
        json!([[[0, -1]]]),
        "invalid_value",
        "program_text",
    );
    refuse(
        "program",
        json!([[[0, -1], [3, -1]]]),
        "paint_not_allowed",
        "program[0][1]",
    );
    refuse(
        "program",
        json!([[[0, 3]]]),
        "invalid_program",
        "program[0][0]",
    );
    assert!(
        refuse(
            "program_text",
            json!("|_F"),
            "too_many_slots",
            "program_text"
        )
        .starts_with("F2 slot 1")
    );
    refuse("level_id", json!(0), "conflicting_fields", "level_id");
}

#[test]
fn the_campaign_leads_from_level_to_level() {
    let server = Server::start();
    let levels = server.get("/robozzle/levels").json()["levels"].take();
    let last = levels.as_array().unwrap().len() - 1;
    assert_eq!(
        [&levels[0]["board"], &levels[0]["point"]],
        [&json!([[5, 2, 2, 2, 3]]), &json!([0, 2, 1])]
    );
    server.expect(
        "/robozzle/run",
        json!({"level_id": 0, "program_text": "_FrRrR_1"}),
        json!({"next_level": 1}),
    );
    assert_eq!(
        server
            .ask(
                "/robozzle/run",
                json!({"level_id": 0, "program_text": "_F"})
            )
            .get("next_level"),
        None
    );
    let solved = server.ask(
        "/robozzle/solve",
        json!({"level": levels[last], "program_text": "_L_2_1", "time_ms": 10_000}),
    );
    server.expect(
        "/robozzle/run",
        json!({"level_id": last, "program": solved["program"]}),
        json!({"next_level": null}),
    );
    server.refuse(
        "/robozzle/run",
        json!({"level_id": last + 1}),
        "unknown_level",
        "level_id",
    );
}

#[test]
fn a_hint_completes_a_program_or_proves_that_nothing_can() {
    let server = Server::start();
    let solved = json!({"result": "solved", "program_text": "_FgR_1|||||", "length": 3, "steps": 4, "shortest": true});
    server.expect(
        "/robozzle/solve",
        json!({"puzzle": puzzle(), "program_text": "_F"}),
        solved,
    );
    let unsolvable = json!({"result": "unsolvable", "program": null, "shortest": false});
    server.expect(
        "/robozzle/solve",
        json!({"puzzle": puzzle(), "program_text": "_L"}),
        unsolvable,
    );
}
