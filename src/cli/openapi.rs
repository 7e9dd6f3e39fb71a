//! `tablero openapi`

use clap::Args;

use super::{Failure, stdio};
use crate::server;

/// Print the OpenAPI document as YAML
#[derive(Args)]
#[command(after_help = "Example:\n  tablero openapi > openapi.yaml")]
pub(super) struct Openapi;

impl Openapi {
    pub fn run(self) -> Result<(), Failure> {
        stdio::print(server::openapi_yaml().as_bytes())
    }
}
