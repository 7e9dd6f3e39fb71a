//! The flag that names the folder of endgame tables, which the server and several subcommands share.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, stdio};
use crate::draughts::Knowledge;
use crate::engine::{BadFile, MAX_OPEN_TABLES, TableFolder};
use crate::store::data_folder;

#[derive(Args)]
pub(super) struct TableFlag {
    /// The folder of endgame tables [default: tables, in Tablero's part of the user's data folder]
    #[arg(long, env = "TABLERO_TABLES", value_name = "DIR", global = true)]
    tables: Option<PathBuf>,
}

impl TableFlag {
    pub fn folder(&self) -> Result<TableFolder, Failure> {
        let path = self
            .tables
            .clone()
            .or_else(|| Some(data_folder()?.join("tables")));
        let no_home = || {
            Failure::WrongCall(
                "this user has no home folder; name one for the tables with --tables".into(),
            )
        };
        path.map(TableFolder::new).ok_or_else(no_home)
    }

    /// What the engine knows. A table that cannot be used is reported on standard error.
    pub fn knowledge(&self) -> Knowledge {
        self.knowledge_with(|bad_file| stdio::warn(format_args!("{bad_file}; it is left unused")))
    }

    pub fn knowledge_with(&self, report: fn(&BadFile)) -> Knowledge {
        // If the system refuses, each table that cannot be opened is reported.
        let _ = rlimit::increase_nofile_limit(MAX_OPEN_TABLES);
        self.folder().map_or_else(
            |_| Knowledge::default(),
            |folder| folder.into_knowledge(report),
        )
    }
}
