//! Reads files of robozzle.com puzzles, one JSON object to a line.

use serde_json::Value;
use tablero::Point;
use tablero::robozzle::{Level, Puzzle};

pub fn rows(path: &str) -> Vec<Value> {
    std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub fn level(puzzle: &Value) -> Level {
    let list = |key: &str| puzzle[key].as_array().unwrap().iter();
    let [colors, items] =
        ["Colors", "Items"].map(|key| list(key).filter_map(Value::as_str).collect::<Vec<_>>());
    let site = Puzzle {
        colors: &colors,
        items: &items,
        start: Point::new(
            number(&puzzle["RobotRow"]) as i32,
            number(&puzzle["RobotCol"]) as i32,
        ),
        direction: number(&puzzle["RobotDir"]) as u8,
        sub_lengths: &list("SubLengths")
            .map(|slots| number(slots) as usize)
            .collect::<Vec<_>>(),
        allowed_commands: number(&puzzle["AllowedCommands"]) as u8,
    };
    site.level().unwrap()
}

/// The site writes some numbers as strings.
pub fn number(value: &Value) -> u64 {
    value
        .as_u64()
        .or_else(|| value.as_str()?.parse().ok())
        .unwrap()
}
