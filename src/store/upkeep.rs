//! Writes that change no match's history.

use super::{Error, Head, Store, on_either};

impl Store {
    /// Sets a match aside, or takes it back. Returns its number if that is a change.
    pub async fn mark_unreadable(
        &self,
        id: &str,
        is_unreadable: bool,
    ) -> Result<Option<i64>, Error> {
        let query = "UPDATE matches SET is_unreadable = $2
            WHERE id = $1 AND is_unreadable <> $2 RETURNING number";
        let session = self.session().await?;
        let mut numbers = on_either!(session.writer, |pool| {
            sqlx::query_scalar(query)
                .bind(id)
                .bind(is_unreadable)
                .fetch_all(pool)
        })?;
        Ok(numbers.pop())
    }

    /// Corrects a row that says that something is due at `head`, although nothing is.
    pub async fn clear_due_time(&self, number: i64, head: Head) -> Result<(), Error> {
        let query = "UPDATE matches SET due_at = NULL WHERE number = $1 AND tag = $2";
        let session = self.session().await?;
        on_either!(session.writer, |pool| async {
            sqlx::query(query)
                .bind(number)
                .bind(head.tag)
                .execute(pool)
                .await
                .map(drop)
        })
    }

    /// Stores the setup of a match in an earlier format, which has it in its state, or with the players' names.
    pub async fn add_setup(&self, id: &str, setup: &str) -> Result<(), Error> {
        let query = "INSERT INTO setups (match_number, setup)
            SELECT number, $2 FROM matches WHERE id = $1
            ON CONFLICT (match_number) DO UPDATE SET setup = excluded.setup";
        let session = self.session().await?;
        on_either!(session.writer, |pool| async {
            sqlx::query(query)
                .bind(id)
                .bind(setup)
                .execute(pool)
                .await
                .map(drop)
        })
    }
}
