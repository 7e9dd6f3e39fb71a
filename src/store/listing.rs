//! Lists matches, for the service.

use sqlx::QueryBuilder;

use super::queries::{match_columns, row};
use super::{Error, Row, Store, on_either};
use crate::matches::{Filter, Status};

impl Store {
    /// The newest matches that pass `filter` and have a number below `before`. A player may have left some of them.
    pub async fn list(&self, filter: &Filter, before: i64, limit: u32) -> Result<Vec<Row>, Error> {
        if self.is_unmade() {
            return Ok(Vec::new());
        }
        let session = self.session().await?;
        let rows = on_either!(session.reader, |pool| async {
            let mut query = QueryBuilder::new(concat!("SELECT ", match_columns!()));
            let number = match &filter.player {
                Some(player) => {
                    // A cross join keeps SQLite from starting at another index than the player's.
                    query.push(" FROM players CROSS JOIN matches WHERE number = match_number AND player = ");
                    query.push_bind(player).push(" AND ");
                    "match_number"
                }
                None => {
                    query.push(" FROM matches WHERE ");
                    "number"
                }
            };
            query.push(number).push(" < ").push_bind(before);
            if let Some(game) = filter.game {
                query.push(" AND game = ").push_bind(game);
            }
            if let Some(status) = filter.status {
                query.push(format_args!(" AND status = '{}'", status.as_str()));
                if status != Status::Over {
                    // SQLite uses a partial index only if the query repeats its condition.
                    query.push(" AND status <> 'over'");
                }
            }
            query
                .push(format_args!(" ORDER BY {number} DESC LIMIT "))
                .push_bind(i64::from(limit));
            query.build_query_as().fetch_all(pool).await
        })?;
        Ok(rows.into_iter().map(row).collect())
    }

    /// Takes a match off a player's list.
    pub async fn forget_player(&self, player: &str, number: i64) -> Result<(), Error> {
        let query = "DELETE FROM players WHERE player = $1 AND match_number = $2";
        let session = self.session().await?;
        on_either!(session.background, |pool| async {
            sqlx::query(query)
                .bind(player)
                .bind(number)
                .execute(pool)
                .await
                .map(drop)
        })
    }
}
