//! What a GUI can ask for.

use std::time::Duration;

use super::HubError;
use super::line::{Arguments, split_command};
use crate::engine::TimeLimit;

/// One line from the GUI.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Command<'a> {
    Hub,
    SetParam { name: &'a str, value: &'a str },
    Init,
    NewGame,
    Pos { pos: &'a str, moves: &'a str },
    Level(Limits),
    Go(Mode),
    PonderHit,
    Stop,
    Ping,
    Quit,
}

/// Why a search is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// For a move to play.
    Think,
    /// The same, in the opponent's time, after the move that is expected of them.
    Ponder,
    /// For the score and the line.
    Analyze,
}

/// What `level` lines say. A search ends at the first limit that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<TimeLimit>,
}

impl<'a> Command<'a> {
    /// `None` for a blank line or an unknown command, which the protocol says to ignore.
    ///
    /// # Errors
    ///
    /// A known command has a missing or an unreadable argument.
    pub fn parse(line: &'a str) -> Result<Option<Self>, HubError> {
        let (name, rest) = split_command(line);
        let arguments = Arguments::parse(rest);
        Ok(Some(match name {
            "hub" => Self::Hub,
            "init" => Self::Init,
            "new-game" => Self::NewGame,
            "ponder-hit" => Self::PonderHit,
            "stop" => Self::Stop,
            "ping" => Self::Ping,
            "quit" => Self::Quit,
            "set-param" => Self::set_param(&arguments?)?,
            "pos" => Self::pos(&arguments?)?,
            "level" => Self::Level(Limits::read(&arguments?)?),
            "go" => Self::Go(Mode::read(&arguments?)),
            _ => return Ok(None),
        }))
    }

    /// Whether `line` sets the position, even if it cannot be read.
    pub fn is_pos(line: &str) -> bool {
        split_command(line).0 == "pos"
    }

    fn set_param(arguments: &Arguments<'a>) -> Result<Self, HubError> {
        Ok(Self::SetParam {
            name: arguments.required("name")?,
            value: arguments.get("value").unwrap_or_default(),
        })
    }

    fn pos(arguments: &Arguments<'a>) -> Result<Self, HubError> {
        Ok(Self::Pos {
            pos: arguments.required("pos")?,
            moves: arguments.get("moves").unwrap_or_default(),
        })
    }
}

impl Mode {
    fn read(arguments: &Arguments<'_>) -> Self {
        if arguments.get("ponder").is_some() {
            Self::Ponder
        } else if arguments.get("analyze").is_some() {
            Self::Analyze
        } else {
            Self::Think
        }
    }
}

impl Limits {
    fn read(arguments: &Arguments<'_>) -> Result<Self, HubError> {
        let increment = arguments.number("inc")?.unwrap_or(0.0);
        let moves = arguments.number("moves")?.map(|moves| moves as u32);
        // The increment is added before each move, so `time` alone may be negative.
        let clock = arguments.number("time")?.map(|time| TimeLimit::Clock {
            left: seconds(time + increment),
            increment: seconds(increment),
            moves: moves.filter(|&moves| moves > 0),
        });
        let per_move = arguments.number("move-time")?.map(seconds);
        let infinite = arguments.get("infinite").map(|_| TimeLimit::Infinite);
        Ok(Self {
            depth: arguments.number("depth")?.map(|depth| depth as u32),
            nodes: arguments.number("nodes")?.map(|nodes| nodes as u64),
            time: per_move.map(TimeLimit::PerMove).or(clock).or(infinite),
        })
    }

    /// These limits, with those of an earlier line where they have none.
    #[must_use]
    pub fn or(self, earlier: Self) -> Self {
        Self {
            depth: self.depth.or(earlier.depth),
            nodes: self.nodes.or(earlier.nodes),
            time: self.time.or(earlier.time),
        }
    }
}

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(line: &str) -> Limits {
        match Command::parse(line) {
            Ok(Some(Command::Level(limits))) => limits,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn every_form_of_level_is_read() {
        let clock = |left, increment, moves| TimeLimit::Clock {
            left: Duration::from_millis(left),
            increment: Duration::from_millis(increment),
            moves,
        };
        for (line, time) in [
            ("level infinite", TimeLimit::Infinite),
            (
                "level move-time=0.25",
                TimeLimit::PerMove(Duration::from_millis(250)),
            ),
            ("level move-time=1e300", TimeLimit::PerMove(Duration::MAX)),
            ("level time=60", clock(60_000, 0, None)),
            ("level moves=9 time=1.5", clock(1500, 0, Some(9))),
            (
                "level moves=0 time=-0.5 inc=2 colour=red",
                clock(1500, 2000, None),
            ),
            ("level time=-3 inc=2", clock(0, 2000, None)),
        ] {
            assert_eq!(limits(line).time, Some(time), "{line}");
        }
        let both = limits("level depth=7").or(limits("level nodes=5000 depth=3"));
        assert_eq!(
            (both.depth, both.nodes, both.time),
            (Some(7), Some(5000), None)
        );
    }

    #[test]
    fn an_unknown_command_is_ignored_but_a_bad_argument_is_named() {
        for line in ["", "uci", "chat text=\"never closed"] {
            assert_eq!(Command::parse(line), Ok(None));
        }
        for (line, message) in [
            ("level time=NaN", "time is 'NaN', which is not a number"),
            ("pos moves=32-28", "the argument pos is missing"),
        ] {
            assert_eq!(Command::parse(line), Err(HubError(message.into())));
        }
    }
}
