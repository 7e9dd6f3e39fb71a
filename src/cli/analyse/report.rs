//! Prints what a search has found, for a person or for a program.

use std::time::Duration;

use serde::Serialize;

use super::board::board_text;
use crate::cli::Failure;
use crate::cli::stdio::print_line;
use crate::draughts::{Analysis, Findings, Position, Proof};
use crate::ops::checkers::CheckersLine;
use crate::ops::json;

/// More would not fit a terminal's line.
const SHOWN_PLIES: usize = 12;
/// No evaluation is this high, so such a score is a forced result.
const FORCED: i32 = 20_000;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Text,
    Json,
}

/// The fields are those of `/checkers/best`.
#[derive(Serialize)]
struct Report {
    depth: u32,
    #[serde(flatten)]
    best: CheckersLine,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<CheckersLine>,
    nodes: u64,
    time_ms: u64,
    /// Whether this is the result.
    done: bool,
}

impl Format {
    pub fn print_start(self, position: &Position) -> Result<(), Failure> {
        let Self::Text = self else { return Ok(()) };
        let (variant, turn) = (position.variant().name(), position.turn());
        print_line(format_args!(
            "{}\n{variant}, {turn:?} to move: {position}\n",
            board_text(position)
        ))?;
        print_line(format_args!(
            "{:>5} {:>11} {:>12} {:>8}  line",
            "depth", "score", "nodes", "seconds"
        ))
    }

    pub fn print_depth(self, findings: &Findings, time: Duration) -> Result<(), Failure> {
        match self {
            Self::Text => print_rows(findings, time),
            Self::Json => print_json(findings, time, false),
        }
    }

    pub fn print_result(self, findings: &Findings, time: Duration) -> Result<(), Failure> {
        let Self::Text = self else {
            return print_json(findings, time, true);
        };
        print_line("")?;
        print_rows(findings, time)?;
        print_line(format_args!("best move: {}", findings.best.best))
    }
}

fn print_json(
    Findings { best, lines }: &Findings,
    time: Duration,
    done: bool,
) -> Result<(), Failure> {
    let report = Report {
        depth: best.depth,
        best: best.into(),
        lines: lines.iter().map(Into::into).collect(),
        nodes: best.nodes,
        time_ms: time.as_millis() as u64,
        done,
    };
    print_line(String::from_utf8_lossy(&json::write(&report)))
}

fn print_rows(Findings { best, lines }: &Findings, time: Duration) -> Result<(), Failure> {
    let rows = if lines.is_empty() {
        std::slice::from_ref(best)
    } else {
        lines
    };
    rows.iter().try_for_each(|row| {
        let line: Vec<String> = row
            .line
            .iter()
            .take(SHOWN_PLIES)
            .map(ToString::to_string)
            .collect();
        let (Analysis { depth, nodes, .. }, seconds) = (best, time.as_secs_f64());
        print_line(format_args!(
            "{depth:>5} {:>11} {nodes:>12} {seconds:>8.2}  {}",
            score_text(row),
            line.join(" ")
        ))
    })
}

/// In men for the side to move, or a result with the plies to it.
fn score_text(analysis: &Analysis) -> String {
    let result = match analysis.outcome {
        Some(Proof::Draw) => return "draw".into(),
        // A win that comes too late for the rules of a draw scores 0.
        _ if analysis.score.abs() < FORCED => {
            return format!("{:+.2}", f64::from(analysis.score) / 100.0);
        }
        _ if analysis.score > 0 => "win",
        _ => "loss",
    };
    analysis
        .plies
        .map_or(result.into(), |plies| format!("{result} in {plies}"))
}
