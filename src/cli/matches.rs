//! `tablero matches`: what the service routes do, from a shell.

use clap::{Args, Subcommand};
use indicatif::ProgressBar;
use serde_json::Value;

use super::Failure;
use super::database::{block_on, locate};
use super::stdio::{print_line, warn};
use crate::matches::{Action, Filter, RenameRequest, Seat, Summary, checked_player};
use crate::server::Operator;
use crate::store::{Location, Store};

const PAGE: u32 = 500;
const EXAMPLES: &str = r#"Examples:
  tablero matches list --status playing
  tablero matches end ID --winners 1
  tablero matches rename ID 0 "Player 1" --database sqlite:matches.db
  tablero matches copy --to postgres://tablero@db.example/tablero"#;

/// Look at hosted matches, or change them. Servers may be running
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Matches {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Task(Task),
    /// Copy everything to another database, and verify it. Stop the servers first. A copy that was stopped goes on where it was
    Copy {
        /// sqlite:PATH, or postgres://…. It must be empty, or hold an earlier attempt
        #[arg(long, value_name = "URL")]
        to: String,
        /// The PostgreSQL schema there
        #[arg(long, value_name = "NAME")]
        to_schema: Option<String>,
    },
}

#[derive(Args)]
struct Id {
    /// The match's id
    // An id may start with a dash.
    #[arg(allow_hyphen_values = true)]
    id: String,
}

#[derive(Subcommand)]
enum Task {
    /// List matches, the newest first
    List(List),
    /// Print a match's summary, invite, state and log as JSON
    Show(Id),
    /// End a match, with the reason adjudicated
    End {
        #[command(flatten)]
        which: Id,
        /// The seats that win, with commas between them. With no value, it is a draw
        #[arg(long, required = true, num_args = 0..=1, value_delimiter = ',', value_name = "SEATS")]
        winners: Vec<Seat>,
    },
    /// Change the name of a seat
    Rename {
        #[command(flatten)]
        which: Id,
        /// From 0
        seat: Seat,
        name: String,
    },
    /// Delete a match
    Delete(Id),
    /// Erase a user from every match and event
    Erase {
        /// The app's own id for the user
        #[arg(allow_hyphen_values = true)]
        player: String,
    },
}

#[derive(Args)]
struct List {
    /// Only the matches of this user of the app
    #[arg(long, value_name = "ID")]
    player: Option<String>,
    /// waiting, playing or over
    #[arg(long)]
    status: Option<String>,
    /// Only the matches of this game
    #[arg(long)]
    game: Option<String>,
    /// The most to list
    #[arg(long, default_value_t = 50, value_name = "N")]
    limit: u32,
    /// Print each summary as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Matches {
    pub fn run(self, database: Location) -> Result<(), Failure> {
        match self.command {
            Command::Copy { to, to_schema } => {
                block_on(copy(database, locate(Some(&to), to_schema.as_deref())?))
            }
            Command::Task(task) => block_on(async {
                let operator = Operator::new(open_existing(database).await?);
                let outcome = task.run(&operator).await;
                operator.close().await;
                outcome
            }),
        }
    }
}

async fn copy(source: Location, target: Location) -> Result<(), Failure> {
    let (source, target) = (open_existing(source).await?, open(target).await?);
    let spinner = ProgressBar::new_spinner();
    let copied = source
        .copy_to(&target, |table, rows| {
            spinner.set_message(format!("{table}: {rows} rows"))
        })
        .await;
    spinner.finish_and_clear();
    tokio::join!(source.close(), target.close());
    let count = copied.map_err(|error| {
        format!(
            "cannot copy {} to {}: {error}",
            source.location(),
            target.location()
        )
    })?;
    print_line(format_args!(
        "copied and verified {count} matches, with their logs and events"
    ))
}

/// A mistyped path must not make a new database.
async fn open_existing(database: Location) -> Result<Store, Failure> {
    if database.is_missing_file() {
        return Err(Failure::Failed(format!(
            "there is no database at {database}; name one with --database"
        )));
    }
    open(database).await
}

async fn open(database: Location) -> Result<Store, Failure> {
    let store = Store::new(database);
    store
        .migrate()
        .await
        .map_err(|error| format!("cannot open {}: {error}", store.location()))?;
    Ok(store)
}

impl Task {
    async fn run(self, operator: &Operator) -> Result<(), Failure> {
        let (Id { id }, action) = match self {
            Self::List(list) => return list.run(operator).await,
            Self::Show(Id { id }) => return show(operator, &id).await,
            Self::Delete(Id { id }) => return Ok(operator.delete(&id).await?),
            Self::Erase { player } => {
                let count = operator.erase(checked_player(&player, "player")?).await?;
                return print_line(format_args!("matches that had the player: {count}"));
            }
            Self::End { which, winners } => (which, Action::end(winners)),
            Self::Rename { which, seat, name } => {
                (which, RenameRequest { name }.into_action(seat)?)
            }
        };
        operator.manage(&id, action).await?;
        print_line(table_row(&operator.describe(&id).await?.summary))
    }
}

async fn show(operator: &Operator, id: &str) -> Result<(), Failure> {
    let described = operator.describe(id).await?;
    let mut view: Value = serde_json::from_slice(&operator.view(id).await?).map_err(Failure::of)?;
    let shown = serde_json::json!({
        "summary": described.summary, "invite": described.invite, "match": view["match"].take(), "entries": view["entries"].take(),
    });
    print_line(format_args!("{shown:#}"))
}

impl List {
    async fn run(self, operator: &Operator) -> Result<(), Failure> {
        let filter = Filter::new(self.player, self.status.as_deref(), self.game.as_deref());
        let filter = filter.map_err(|error| Failure::WrongCall(error.message().to_owned()))?;
        let (mut left, mut cursor) = (self.limit, None);
        while left > 0 {
            let page = operator
                .list(&filter, cursor.as_deref(), left.min(PAGE))
                .await?;
            for summary in &page.matches {
                print_line(if self.json {
                    serde_json::json!(summary).to_string()
                } else {
                    table_row(summary)
                })?;
            }
            left -= page.matches.len() as u32;
            cursor = page.next;
            if cursor.is_none() {
                return Ok(());
            }
        }
        warn("there are more; raise --limit to see them");
        Ok(())
    }
}

/// Names are quoted and escaped, so that none can move a terminal's cursor.
fn table_row(summary: &Summary) -> String {
    let fields = serde_json::json!(summary);
    let text = |pointer| fields.pointer(pointer).and_then(Value::as_str);
    let name = |seat: &Value| {
        seat["name"]
            .as_str()
            .map_or("open".to_owned(), |name| format!("{name:?}"))
    };
    let names: Vec<String> = fields["seats"]
        .as_array()
        .into_iter()
        .flatten()
        .map(name)
        .collect();
    let columns = [
        text("/id"),
        text("/updated_at"),
        text("/variant").or(text("/game")),
        text("/result/reason").or(text("/status")),
    ];
    let [id, updated, game, status] = columns.map(Option::unwrap_or_default);
    format!(
        "{id}  {updated}  {game:13}  {status:11}  {}",
        names.join(", ")
    )
}
