//! `tablero hub`. `tools/clients/hub.py` plays whole games through real clients.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};

use crate::tablero;

const OPENING: &str = "pos pos=Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";
/// White wins at once with `32x23x28`.
const LAST_CAPTURE: &str = "pos pos=Weeeeeeeeeeeeeeeeeeeeeeeeeeebeeeweeeeeeeeeeeeeeeeee";

struct Gui {
    engine: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn start() -> Self {
        let mut engine = tablero(&["hub", "--threads=2", "--port=none"])
            .spawn()
            .unwrap();
        let lines = BufReader::new(engine.stdout.take().unwrap()).lines();
        Self { engine, lines }
    }

    /// Sends `commands`, and returns the lines up to the first that starts with `last`.
    fn ask(&mut self, commands: &[&str], last: &str) -> Vec<String> {
        for command in commands {
            writeln!(self.engine.stdin.as_ref().unwrap(), "{command}").unwrap();
        }
        let mut lines = Vec::new();
        while !lines
            .last()
            .is_some_and(|line: &String| line.starts_with(last))
        {
            lines.push(self.lines.next().unwrap().unwrap());
        }
        lines
    }

    /// The value of `name` in the last `info` of a search.
    fn last_info(&mut self, commands: &[&str], name: &str) -> f64 {
        let lines = self.ask(commands, "done");
        let (_, rest) = lines[lines.len() - 2]
            .split_once(&format!(" {name}="))
            .unwrap();
        rest.split(' ').next().unwrap().parse().unwrap()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.engine.kill();
        let _ = self.engine.wait();
    }
}

#[test]
fn it_declares_its_parameters_and_ignores_what_it_does_not_know() {
    let mut gui = Gui::start();
    let lines = gui.ask(
        &[
            "",
            "uci",
            "set-param name=book value=false",
            "stop",
            "ponder-hit",
            "hub",
        ],
        "wait",
    );
    assert!(lines[0].starts_with("id name=Tablero "));
    assert!(lines[1].starts_with(
        "param name=variant value=normal type=enum values=\"normal bt losing english "
    ));
    assert_eq!(
        lines[2],
        "param name=threads value=1 type=int min=1 max=1024"
    );
    assert_eq!(gui.ask(&["init", "ping"], "pong"), ["ready", "pong"]);
}

#[test]
fn each_limit_ends_a_search() {
    let mut gui = Gui::start();
    assert_eq!(
        gui.last_info(&[OPENING, "level depth=5", "go think"], "depth"),
        5.0
    );
    assert!(
        (3000.0..3100.0)
            .contains(&gui.last_info(&[OPENING, "level nodes=3000", "go think"], "nodes"))
    );
    assert!(gui.last_info(&[OPENING, "level move-time=0.05", "go analyze"], "time") >= 0.05);
    for level in [
        "level time=0.5",
        "level moves=5 time=0.2",
        "level time=-0.09 inc=0.1",
    ] {
        let lines = gui.ask(&[OPENING, level, "go think"], "done");
        assert!(
            lines.last().unwrap().starts_with("done move=3"),
            "{lines:?}"
        );
    }
    assert_eq!(gui.last_info(&[LAST_CAPTURE, "go think"], "score"), 99.99);
}

#[test]
fn the_hash_table_lasts_until_a_new_game() {
    let mut gui = Gui::start();
    let search = [OPENING, "level depth=12", "go analyze"];
    let [first, second] = [(); 2].map(|()| gui.last_info(&search, "nodes"));
    gui.ask(&["new-game", "ping"], "pong");
    assert!(second < first / 2.0, "{first} {second}");
    assert_eq!(gui.last_info(&search, "nodes"), first);
}

#[test]
fn a_ponder_search_answers_only_after_a_hit_or_a_stop() {
    let mut gui = Gui::start();
    for (pos, ending) in [
        (OPENING, "ponder-hit"),
        (OPENING, "stop"),
        (LAST_CAPTURE, "ponder-hit"),
    ] {
        let mut lines = gui.ask(&[pos, "level move-time=0.001", "go ponder"], "info");
        std::thread::sleep(std::time::Duration::from_millis(100));
        lines.extend(gui.ask(&["ping"], "pong"));
        assert!(
            !lines.iter().any(|line| line.starts_with("done")),
            "{lines:?}"
        );
        let done = gui.ask(&[ending], "done").pop().unwrap();
        assert_eq!(done.contains(" ponder="), pos == OPENING, "{done}");
    }
}

#[test]
fn the_end_of_the_input_ends_an_endless_search() {
    let mut gui = Gui::start();
    gui.ask(
        &[
            "set-param name=threads value=2",
            OPENING,
            "level infinite",
            "go analyze",
        ],
        "info depth=3",
    );
    drop(gui.engine.stdin.take());
    assert!(
        gui.lines
            .by_ref()
            .last()
            .unwrap()
            .unwrap()
            .starts_with("done move=")
    );
    assert!(gui.engine.wait().unwrap().success());
}

#[test]
fn after_a_bad_position_it_does_not_play_from_the_one_before() {
    let mut gui = Gui::start();
    for (bad, cause) in [
        (
            format!("{OPENING} moves=\"32-28 28-22\""),
            "the move '28-22' is not legal",
        ),
        (format!("{OPENING} moves=\"32-28"), "no closing quote"),
        (
            "pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww".into(),
            "pos has 32 squares, but international has 50",
        ),
    ] {
        let lines = gui.ask(&[OPENING, &bad, "go think"], "done");
        assert!(
            lines[0].starts_with("error message=\"") && lines[0].contains(cause),
            "{lines:?}"
        );
        assert_eq!(lines[2], "done");
    }
    let lines = gui.ask(
        &[
            "set-param name=variant value=killer",
            "set-param name=bb-size value=auto",
            "ping",
        ],
        "pong",
    );
    assert!(
        lines[0].contains("killer") && lines[1].contains("from 0 to 8"),
        "{lines:?}"
    );
}
