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
fn solving_completes_a_program_or_proves_that_nothing_can() {
    let server = Server::start();
    let solved = json!({"result": "solved", "program_text": "_FgR_1|||||", "length": 3, "steps": 4, "shortest": true});
    server.expect(
        "/robozzle/solve",
        json!({"puzzle": puzzle(), "program_text": "_F"}),
        solved,
    );
    let unsolvable =
        json!({"result": "unsolvable", "program": null, "shortest": false, "reason": "no_program"});
    server.expect(
        "/robozzle/solve",
        json!({"puzzle": puzzle(), "program_text": "_L"}),
        unsolvable,
    );
}

#[test]
fn a_star_on_an_island_is_named() {
    let server = Server::start();
    let level = json!({"level": {"board": [[2, -1, 5]], "point": [0, 0, 1], "fn": [4]}});
    for path in ["/robozzle/solve", "/robozzle/hint"] {
        server.expect(
            path,
            level.clone(),
            json!({"result": "unsolvable", "reason": "unreachable_star", "square": [0, 2]}),
        );
    }
}

#[test]
fn a_hint_names_the_slot_to_change() {
    let server = Server::start();
    let hint = |text: &str, expected| {
        server.expect(
            "/robozzle/hint",
            json!({"level_id": 3, "program_text": text}),
            expected,
        )
    };
    let edit = json!({"fn": 0, "slot": 1, "instruction": [1, 0], "text": "rR"});
    hint(
        "_F___1",
        json!({"result": "hint", "changes": 1, "edit": edit, "program_text": "_FrR_1|||||"}),
    );
    hint("_FrL_1", json!({"changes": 1, "edit": edit}));
    hint(
        "_FrR_1",
        json!({"result": "clear", "changes": 0, "edit": null}),
    );
    server.refuse(
        "/robozzle/hint",
        json!({"level_id": 3, "program_text": "_F_F_F_F"}),
        "too_many_slots",
        "program_text",
    );
}

#[test]
fn the_level_in_a_reply_keeps_its_limit_and_its_words() {
    let server = Server::start();
    let first = server.expect(
        "/robozzle/run",
        json!({"puzzle": puzzle(), "program_text": "_L_1"}),
        json!({"steps": 1000, "length": 2}),
    );
    assert_eq!(
        [&first["level"]["max_steps"], &first["level"]["title"]],
        [&json!(1000), &json!("Round the corner")]
    );
    assert_eq!(
        server.ask(
            "/robozzle/run",
            json!({"level": first["level"], "program_text": "_L_1"})
        ),
        first
    );
}

#[test]
fn a_link_carries_a_level_a_program_or_both() {
    let server = Server::start();
    let clear = json!({"result": "clear", "steps": 4});
    let solved = server.ask("/robozzle/solve", json!({"puzzle": puzzle()}));
    let link = solved["link"].as_str().unwrap();
    let (design, program) = link.split_once('&').unwrap();
    let numbered = format!("https://example.org/beta/index.html?puzzle=27&{program}");
    for request in [
        json!({"link": link}),
        json!({"link": design, "program_text": "_FgR_1"}),
        json!({"link": numbered, "puzzle": puzzle()}),
    ] {
        server.expect("/robozzle/run", request, clear.clone());
    }
    let unpacked = server.ask("/robozzle/run", json!({"link": link}));
    assert_eq!(unpacked["program"], solved["program"]);
    for (request, code, field) in [
        (json!({"link": numbered}), "missing_field", "puzzle"),
        (json!({"link": design}), "missing_field", "program"),
        (
            json!({"link": link, "level_id": 0}),
            "conflicting_fields",
            "link",
        ),
        (
            json!({"link": link, "program_text": "_F"}),
            "conflicting_fields",
            "link",
        ),
        (json!({"link": link[..50]}), "invalid_link", "link"),
    ] {
        server.refuse("/robozzle/run", request, code, field);
    }
}

#[test]
fn the_sites_other_form_of_puzzle_is_read() {
    let server = Server::start();
    let request = |board: &str| {
        let puzzle = json!({"board": board, "robotRow": 0, "robotCol": 0, "robotDir": 0, "subs": [3], "allowedCommands": 0});
        json!({"puzzle": puzzle, "program_text": "_FgR_1"})
    };
    let board = format!("{:16}{:176}", "bbg", "  B");
    server.expect(
        "/robozzle/run",
        request(&board),
        json!({"result": "clear", "steps": 4}),
    );
    server.refuse(
        "/robozzle/run",
        request(board.trim()),
        "invalid_level",
        "puzzle.board",
    );
    server.refuse(
        "/robozzle/run",
        request(&board.replace('g', "x")),
        "invalid_level",
        "puzzle.board",
    );
}

#[test]
fn a_bad_program_does_not_stop_the_marking() {
    let server = Server::start();
    let link = |id| server.ask("/robozzle/solve", json!({"level_id": id}))["link"].take();
    let programs = json!([
        {"name": "text", "program_text": "_FrR_1"},
        {"name": 7, "link": link(3)},
        {"name": "short", "program": [[[0, -1]]]},
        {"name": "other level", "link": link(1)},
        {"name": "no such command", "program": [[[99, -1]]]},
        {"name": "nothing"},
        "_F",
    ]);
    let reply = server.ask(
        "/robozzle/grade",
        json!({"level_id": 3, "programs": programs}),
    );
    let results = reply["results"].as_array().unwrap();
    let marks: Vec<Value> = results
        .iter()
        .map(|mark| json!([mark["name"], mark["result"], mark["code"]]))
        .collect();
    let expected = json!([
        ["text", "clear", null],
        ["7", "clear", null],
        ["short", "end", null],
        ["other level", null, "conflicting_fields"],
        ["no such command", null, "invalid_value"],
        ["nothing", null, "missing_field"],
        [null, null, "invalid_value"],
    ]);
    assert_eq!(json!(marks), expected);
    assert_eq!(
        [
            &results[0]["steps"],
            &results[0]["length"],
            &results[2]["stars_left"]
        ],
        [25, 3, 5]
    );
    server.refuse(
        "/robozzle/grade",
        json!({"level_id": 3, "programs": vec![json!({}); 201]}),
        "limit_exceeded",
        "programs",
    );
}

#[test]
fn a_link_carries_the_words_of_its_level() {
    let server = Server::start();
    let words = json!({"title": "¿Qué? #1 & <b>+</b>", "about": "a=b 100%"});
    let level = json!({"board": [[2, 5]], "point": [0, 0, 1], "fn": [1], "title": words["title"], "about": words["about"]});
    for path in ["/robozzle/run", "/robozzle/solve", "/robozzle/hint"] {
        let link = server.ask(path, json!({"level": level, "program_text": "_F"}))["link"].take();
        let address = format!("https://example.org/?{}#top", link.as_str().unwrap());
        let opened = server.expect(
            "/robozzle/run",
            json!({"link": address}),
            json!({"link": link}),
        );
        assert_eq!(
            [&opened["level"]["title"], &opened["level"]["about"]],
            [&words["title"], &words["about"]]
        );
    }
    server.refuse(
        "/robozzle/run",
        json!({"link": "title=Alone"}),
        "invalid_link",
        "link",
    );
}

#[test]
fn marking_with_time_says_how_far_each_program_is_from_a_solution() {
    let server = Server::start();
    let programs = ["_FrR_1", "_F___1", "_X", "_F", ""].map(|text| json!({"program_text": text}));
    let timed = server.ask(
        "/robozzle/grade",
        json!({"level_id": 3, "programs": programs, "time_ms": 5000}),
    );
    let changes: Vec<_> = (0..5)
        .map(|index| timed["results"][index].get("changes").unwrap())
        .collect();
    assert_eq!(json!(changes), json!([0, 1, null, 2, 3]));
    let plain = server.ask(
        "/robozzle/grade",
        json!({"level_id": 3, "programs": programs}),
    );
    assert_eq!(plain["results"][0].get("changes"), None);
}

#[test]
fn a_level_is_rated_even_if_it_has_no_solution() {
    let server = Server::start();
    let expected =
        json!({"result": "solved", "length": 3, "shortest": true, "needs": ["loop", "conditions"]});
    server.expect("/robozzle/rate", json!({"level_id": 3}), expected);
    let level = json!({"board": [[2, -1, 5]], "point": [0, 0, 1], "fn": [4]});
    let expected = json!({"result": "unsolvable", "length": null, "needs": [], "difficulty": 5.0});
    server.expect(
        "/robozzle/rate",
        json!({"level": level, "time_ms": 50}),
        expected,
    );
}

#[test]
fn a_seed_gives_one_level_which_its_link_clears() {
    let server = Server::start();
    let made = server.ask(
        "/robozzle/generate",
        json!({"seed": 5, "concepts": [" Functions"]}),
    );
    assert_eq!(
        made,
        server.ask(
            "/robozzle/generate",
            json!({"seed": 5, "difficulty": 2, "concepts": ["functions"]})
        )
    );
    assert_eq!(made.get("warning"), None);
    let cleared = json!({"result": "clear", "length": made["length"], "level": made["level"]});
    server.expect("/robozzle/run", json!({"link": made["link"]}), cleared);
    let rated =
        json!({"difficulty": made["difficulty"], "needs": made["needs"], "length": made["length"]});
    server.expect("/robozzle/rate", json!({"level": made["level"]}), rated);

    let too_easy = server.ask(
        "/robozzle/generate",
        json!({"seed": 5, "difficulty": 1, "concepts": ["stack"]}),
    );
    assert_eq!(too_easy["warning"]["code"], "other_difficulty");
    server.refuse(
        "/robozzle/generate",
        json!({"difficulty": 5}),
        "invalid_value",
        "difficulty",
    );
    server.refuse(
        "/robozzle/generate",
        json!({"concepts": ["maths"]}),
        "invalid_value",
        "concepts[0]",
    );
}
