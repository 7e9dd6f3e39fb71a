//! Copies everything from one database to another, of either kind.
//!
//! Each table is compared page by page, and a page that differs is replaced. So a copy that was stopped goes on where it
//! was, and a second pass that finds no difference verifies it.

use sqlx::{QueryBuilder, Row};

use self::Type::{Boolean, Integer, Text};
use super::pools::DatabasePool;
use super::{Error, Store, on_either};

#[derive(Clone, Copy)]
enum Type {
    Integer,
    Text,
    Boolean,
}

#[derive(PartialEq, Eq)]
enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Boolean(Option<bool>),
}

struct Table {
    name: &'static str,
    /// Its key is its first one or two columns, which are integers.
    key_length: usize,
    /// As many as keep a page to a few megabytes, and within the databases' limits on parameters.
    page_rows: i64,
    columns: &'static [(&'static str, Type)],
}

/// A table comes after those that it refers to.
#[rustfmt::skip]
const TABLES: [Table; 10] = [
    Table { name: "matches", key_length: 1, page_rows: 500, columns: &[
        ("number", Integer), ("id", Text), ("version", Integer), ("tag", Integer), ("invite", Text), ("request_hash", Text),
        ("creator", Integer), ("state", Text), ("turn_began", Integer), ("due_at", Integer), ("updated_at", Integer),
        ("is_unreadable", Boolean), ("game", Text), ("status", Text), ("pool", Text),
    ] },
    Table { name: "entries", key_length: 2, page_rows: 2000, columns: &[
        ("match_number", Integer), ("version", Integer), ("tag", Integer), ("turn", Integer), ("seat", Integer), ("action", Text),
        ("choice", Text), ("by_bot", Boolean), ("events", Text), ("made_by", Text), ("made_at", Integer), ("remaining_ms", Integer),
    ] },
    Table { name: "setups", key_length: 1, page_rows: 50, columns: &[("match_number", Integer), ("setup", Text)] },
    Table { name: "players", key_length: 2, page_rows: 2000, columns: &[
        ("match_number", Integer), ("seat", Integer), ("player", Text),
    ] },
    Table { name: "tickets", key_length: 1, page_rows: 2000, columns: &[
        ("ticket", Integer), ("match_number", Integer), ("token_hash", Text), ("seen_at", Integer),
    ] },
    Table { name: "events", key_length: 1, page_rows: 1000, columns: &[
        ("feed_position", Integer), ("id", Text), ("body", Text), ("created_at", Integer),
    ] },
    Table { name: "deliveries", key_length: 1, page_rows: 1000, columns: &[
        ("number", Integer), ("id", Text), ("body", Text), ("created_at", Integer), ("due_at", Integer), ("attempts", Integer),
    ] },
    Table { name: "feed", key_length: 1, page_rows: 2, columns: &[
        ("id", Integer), ("records_events", Boolean), ("has_webhook", Boolean), ("trimmed_position", Integer), ("trimmed_id", Text),
    ] },
    Table { name: "heartbeat", key_length: 1, page_rows: 2, columns: &[
        ("id", Integer), ("beat_at", Integer), ("match_time", Integer),
    ] },
    Table { name: "totals", key_length: 1, page_rows: 2, columns: &[("matches", Integer)] },
];

/// Enough of each match to tell which it is, and how far it has got.
const MATCH_VERSIONS: Table = Table {
    name: "matches",
    key_length: 1,
    page_rows: 5000,
    columns: &[("number", Integer), ("id", Text), ("version", Integer)],
};

/// These make the next new rows follow the copied ones.
const POSTGRES_COUNTERS: &str = "
    SELECT setval(pg_get_serial_sequence('matches', 'number'), max(number)) FROM matches;
    SELECT setval(pg_get_serial_sequence('deliveries', 'number'), max(number)) FROM deliveries;
    UPDATE feed SET last_position = greatest(trimmed_position, (SELECT max(feed_position) FROM events));";
const SQLITE_COUNTERS: &str = "
    DELETE FROM sqlite_sequence WHERE name = 'events';
    INSERT INTO sqlite_sequence SELECT 'events', max(trimmed_position, coalesce((SELECT max(feed_position) FROM events), 0)) FROM feed;";

/// The rows with a key above `after`, and up to `last`. `None` is no bound.
#[derive(Default)]
struct Range {
    after: Option<Vec<i64>>,
    last: Option<Vec<i64>>,
}

impl Table {
    fn names(&self, count: usize) -> String {
        let names: Vec<&str> = self.columns[..count]
            .iter()
            .map(|&(name, _)| name)
            .collect();
        names.join(", ")
    }

    fn key_of(&self, row: &[Value]) -> Vec<i64> {
        let integer = |value: &Value| {
            if let Value::Integer(Some(number)) = value {
                *number
            } else {
                0
            }
        };
        row[..self.key_length].iter().map(integer).collect()
    }

    /// The SQL from `FROM` on. It holds only our own names, and integers.
    fn rows_in(&self, range: &Range) -> String {
        let mut sql = format!("FROM {} WHERE TRUE", self.name);
        for (comparison, key) in [(">", &range.after), ("<=", &range.last)] {
            if let Some(key) = key {
                let values: Vec<String> = key.iter().map(i64::to_string).collect();
                sql += &format!(
                    " AND ({}) {comparison} ({})",
                    self.names(self.key_length),
                    values.join(", ")
                );
            }
        }
        sql
    }
}

/// Steps through a table of one database, page by page.
struct Pages<'a> {
    store: &'a Store,
    table: &'a Table,
    /// `None` after the last page.
    next: Option<Range>,
}

impl<'a> Pages<'a> {
    fn new(store: &'a Store, table: &'a Table) -> Self {
        Self {
            store,
            table,
            next: Some(Range::default()),
        }
    }

    /// The last page has no upper bound, so the ranges cover every key.
    async fn next(&mut self) -> Result<Option<(Range, Vec<Vec<Value>>)>, Error> {
        let Some(mut range) = self.next.take() else {
            return Ok(None);
        };
        let rows = self
            .store
            .read_rows(self.table, &range, self.table.page_rows)
            .await?;
        if rows.len() as i64 == self.table.page_rows {
            range.last = rows.last().map(|row| self.table.key_of(row));
            self.next = Some(Range {
                after: range.last.clone(),
                last: None,
            });
        }
        Ok(Some((range, rows)))
    }
}

impl Store {
    /// Makes `target` hold what this database does, and returns the number of matches. `progress` is given each table's name,
    /// and the rows of it that have been looked at.
    pub async fn copy_to(
        &self,
        target: &Self,
        progress: impl Fn(&str, usize),
    ) -> Result<i64, Error> {
        self.check_is_source_of(target).await?;
        self.place_events().await?;
        for is_verifying in [false, true] {
            for table in &TABLES {
                let (mut pages, mut count) = (Pages::new(self, table), 0);
                while let Some((range, rows)) = pages.next().await? {
                    if target.read_rows(table, &range, table.page_rows + 1).await? != rows {
                        if is_verifying {
                            let advice =
                                "stop every server that uses either database, and run this again";
                            return Err(Error::new(format!(
                                "the table {} differs after the copy; {advice}",
                                table.name
                            )));
                        }
                        target.replace_rows(table, &range, &rows).await?;
                    }
                    count += rows.len();
                    progress(table.name, count);
                }
            }
            if !is_verifying {
                target.reset_counters().await?;
            }
        }
        Ok(target.counts().await?.stored)
    }

    /// Refuses a target that has anything to lose: a match of its own, or moves that were made after an earlier copy.
    async fn check_is_source_of(&self, target: &Self) -> Result<(), Error> {
        let mut pages = Pages::new(target, &MATCH_VERSIONS);
        while let Some((range, copies)) = pages.next().await? {
            let last = copies.last().map(|row| MATCH_VERSIONS.key_of(row));
            let originals = self
                .read_rows(
                    &MATCH_VERSIONS,
                    &Range { last, ..range },
                    copies.len() as i64,
                )
                .await?;
            let is_copy =
                |(copy, original): (&Vec<Value>, &Vec<Value>)| match (&copy[2], &original[2]) {
                    (Value::Integer(copied), Value::Integer(version)) => {
                        copy[..2] == original[..2] && copied <= version
                    }
                    _ => false,
                };
            if copies.len() != originals.len() || !copies.iter().zip(&originals).all(is_copy) {
                return Err(Error::new(
                    "the target has matches or moves that the source lacks; copy into an empty database",
                ));
            }
        }
        Ok(())
    }

    async fn read_rows(
        &self,
        table: &Table,
        range: &Range,
        limit: i64,
    ) -> Result<Vec<Vec<Value>>, Error> {
        let (all, key) = (
            table.names(table.columns.len()),
            table.names(table.key_length),
        );
        let sql = format!(
            "SELECT {all} {} ORDER BY {key} LIMIT {limit}",
            table.rows_in(range)
        );
        let session = self.session().await?;
        on_either!(session.reader, |pool| async {
            let mut rows = Vec::new();
            for row in QueryBuilder::new(&sql)
                .build()
                .persistent(false)
                .fetch_all(pool)
                .await?
            {
                let value = |(index, (_, kind)): (usize, &(&str, Type))| match kind {
                    Integer => row.try_get(index).map(Value::Integer),
                    Text => row.try_get(index).map(Value::Text),
                    Boolean => row.try_get(index).map(Value::Boolean),
                };
                rows.push(
                    table
                        .columns
                        .iter()
                        .enumerate()
                        .map(value)
                        .collect::<Result<_, _>>()?,
                );
            }
            Ok(rows)
        })
    }

    async fn replace_rows(
        &self,
        table: &Table,
        range: &Range,
        rows: &[Vec<Value>],
    ) -> Result<(), Error> {
        let session = self.session().await?;
        let begin = session.pools.creator.begin_statement();
        on_either!(session.creator, |pool| async {
            let mut transaction = pool.begin_with(begin).await?;
            let mut delete = QueryBuilder::new(format!("DELETE {}", table.rows_in(range)));
            delete
                .build()
                .persistent(false)
                .execute(&mut *transaction)
                .await?;
            if !rows.is_empty() {
                let mut insert = QueryBuilder::new(format!(
                    "INSERT INTO {} ({}) ",
                    table.name,
                    table.names(table.columns.len())
                ));
                insert.push_values(rows, |mut list, row| {
                    for value in row {
                        match value {
                            Value::Integer(number) => list.push_bind(number),
                            Value::Text(text) => list.push_bind(text),
                            Value::Boolean(flag) => list.push_bind(flag),
                        };
                    }
                });
                insert.build().execute(&mut *transaction).await?;
            }
            transaction.commit().await
        })
    }

    async fn reset_counters(&self) -> Result<(), Error> {
        let session = self.session().await?;
        let sql = match session.pools.creator {
            DatabasePool::Sqlite(_) => SQLITE_COUNTERS,
            DatabasePool::Postgres(_) => POSTGRES_COUNTERS,
        };
        on_either!(session.creator, |pool| async {
            sqlx::raw_sql(sql).execute(pool).await.map(drop)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Location;

    #[tokio::test]
    async fn every_column_of_every_table_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(Location::Sqlite(folder.path().join("matches.db")));
        let session = store.session().await.unwrap();
        let query = "SELECT tables.name || '.' || columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
            WHERE tables.type = 'table' AND tables.name NOT IN ('sqlite_sequence', 'tablero_migrations') ORDER BY 1";
        let stored: Vec<String> = on_either!(session.reader, |pool| sqlx::query_scalar(query)
            .fetch_all(pool))
        .unwrap();
        let columns_of = |table: &'static Table| {
            table
                .columns
                .iter()
                .map(|(column, _)| format!("{}.{column}", table.name))
        };
        let mut copied: Vec<String> = TABLES.iter().flat_map(columns_of).collect();
        copied.sort();
        assert_eq!(copied, stored);
    }
}
