//! The stateless operations, as plain functions from a request to a reply.
//!
//! A request goes one way: bytes, wire type, checked value, rule, reply. Nothing here knows of sockets,
//! threads or clocks. A host finds an [`Operation`] in [`operations`], and has it prepare the request. That gives
//! either the reply or a [`Job`], which the host runs in its own way.

pub(crate) mod checkers;
mod context;
mod error;
mod health;
mod input;
mod job;
pub mod json;
pub(crate) mod lenient;
pub mod openapi;
mod operation;
pub(crate) mod party;
mod refusals;
pub(crate) mod robozzle;
#[cfg(test)]
mod tests;
mod train;
pub(crate) mod wire;

use std::sync::LazyLock;

pub use context::{Context, MAX_TIME_MS, RAISED_MAX_TIME_MS};
pub use error::{ApiError, Code};
pub use input::{Input, Query};
pub use job::{Cost, Job, Prepared};
pub use operation::{MIB, Method, Operation};
pub use refusals::{GZIP_MAGIC, check_coding, check_size, decompress, is_match_path};

/// Every operation. The router, the OpenAPI document and the metrics are all made from this table.
pub fn operations() -> &'static [Operation] {
    static TABLE: LazyLock<Vec<Operation>> = LazyLock::new(|| {
        let mut table = game_operations();
        for operation in puzzle_operations().into_iter().chain(file_operations()) {
            let last_of_its_game = table.iter().rposition(|other| other.tag == operation.tag);
            table.insert(last_of_its_game.map_or(0, |last| last + 1), operation);
        }
        table
    });
    &TABLE
}

/// All but [`puzzle_operations`] and [`file_operations`].
pub fn game_operations() -> Vec<Operation> {
    vec![
        Operation::post("checkers", checkers::first_move),
        Operation::post("checkers", checkers::play),
        Operation::slow_post("checkers", checkers::best),
        Operation::slow_post("checkers", checkers::review),
        Operation::get("checkers", checkers::variants),
        Operation::post("train", train::drive),
        Operation::post("train", train::new),
        Operation::slow_post("train", train::best),
        Operation::post("robozzle", robozzle::run),
        Operation::slow_post("robozzle", robozzle::solve),
        Operation::slow_post("robozzle", robozzle::hint),
        Operation::slow_post("robozzle", robozzle::grade),
        Operation::get("robozzle", |_| robozzle::levels()),
        Operation::post("party", party::new),
        Operation::post("party", party::roll),
        Operation::post("party", party::move_to),
        Operation::post("party", party::minigame),
        Operation::slow_post("party", party::auto),
        Operation::post("party", party::view),
        Operation::get("party", |_| party::classic()),
        Operation::get("service", |_| health::health()),
    ]
}

/// The operations that make and rate puzzles. A web page loads them only when it uses them.
pub fn puzzle_operations() -> Vec<Operation> {
    vec![
        Operation::slow_post("checkers", checkers::puzzle),
        Operation::slow_post("checkers", checkers::puzzles),
        Operation::slow_post("robozzle", robozzle::rate),
        Operation::slow_post("robozzle", robozzle::generate),
    ]
}

/// The operations on PDN files and diagrams. Their encodings and rasteriser weigh as much as all the games, so a web page
/// loads them apart.
pub fn file_operations() -> Vec<Operation> {
    vec![
        Operation::picture::<checkers::SvgDiagram>(
            "checkers",
            "image/svg+xml",
            checkers::diagram_svg,
        ),
        Operation::picture::<checkers::PngDiagram>("checkers", "image/png", checkers::diagram_png),
        Operation::upload::<checkers::PdnImportReply>(
            "checkers",
            checkers::MAX_IMPORT_BYTES,
            checkers::import,
        ),
        Operation::upload::<checkers::PdnExportReply>(
            "checkers",
            checkers::MAX_EXPORT_BYTES,
            checkers::export,
        ),
    ]
}
