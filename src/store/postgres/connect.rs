//! Finds the server that can be written, and opens pools of connections to it.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesOrdered;
use sqlx::pool::PoolConnectionMetadata;
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions, PgRow};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, PgPool, Row};
use tokio::time::timeout;

use super::target::host_and_port;
use super::{CHANNEL, Target};
use crate::store::pools::{ACQUIRE_TIMEOUT, DatabasePool, Pools};
use crate::store::{Error, migrate, timed};

const READERS: u32 = 4;
/// One for changes to matches, and one for the heartbeat.
const WRITERS: u32 = 2;
const BACKGROUND_WRITERS: u32 = 2;
/// A connection that has been idle this long is tested before it is used, as a firewall may have dropped it.
const TEST_AFTER_IDLE: Duration = Duration::from_secs(1);
const PING_TIMEOUT: Duration = Duration::from_secs(1);
const NOTIFICATION_TIMEOUT: Duration = Duration::from_secs(2);

/// A timeout on our side frees nothing on the server. These make the server release the locks of a replica that is
/// frozen or cut off. A pooler refuses them as start-up options, so they are set on each connection.
///
/// The planner overrates tables that it has not analysed yet, and would then spend a second compiling each move's query.
const SESSION: &str = "
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '2s';
    SET jit = off;
    SET lock_timeout = '4s';
    SET statement_timeout = '4500ms';
    SET tcp_keepalives_idle = 2;
    SET tcp_keepalives_interval = 1;
    SET tcp_keepalives_count = 2;";

/// Migrates the database if it needs that. The listener is already listening.
pub(in crate::store) async fn connect(target: &Target) -> Result<(Pools, PgListener), Error> {
    let (server, mut connection) = find_writable(target).await?;
    let listener = timed(check_notifications(server, &mut connection)).await?;

    let mut session = SESSION.to_owned();
    if let Some(schema) = &target.schema {
        session += &format!(r#"SET search_path = "{schema}";"#);
    }
    timed(connection.execute(AssertSqlSafe(session.as_str()))).await?;
    if !timed(migrate::is_current(&mut connection, migrate::POSTGRES)).await? {
        create_schema_and_migrate(&mut connection, target.schema.as_deref()).await?;
    }
    timed(connection.close()).await?;

    let pool = |size| DatabasePool::Postgres(pool(server, size, &session));
    let pools = Pools {
        reader: pool(READERS),
        writer: pool(WRITERS),
        creator: pool(1),
        background: pool(BACKGROUND_WRITERS),
    };
    Ok((pools, listener))
}

/// All the hosts are tried at once, so that dead ones cost one timeout in all.
async fn find_writable(target: &Target) -> Result<(&PgConnectOptions, PgConnection), Error> {
    let mut attempts = FuturesOrdered::new();
    for server in &target.servers {
        attempts.push_back(async move {
            let outcome = timeout(target.connect_timeout, connect_to_writable(server)).await;
            (server, outcome.unwrap_or_else(|_| Err(Error::timeout())))
        });
    }
    let mut failures = Vec::new();
    while let Some((server, outcome)) = attempts.next().await {
        match outcome {
            Ok(connection) => return Ok((server, connection)),
            Err(error) => failures.push(format!("{}: {error}", host_and_port(server))),
        }
    }
    Err(Error::new(failures.join("; ")))
}

/// A pool would report only that it timed out, but a single connection says why.
async fn connect_to_writable(server: &PgConnectOptions) -> Result<PgConnection, Error> {
    let mut connection = server.connect().await?;
    check_writable(&connection.fetch_one(ASK_READ_ONLY).await?)?;
    Ok(connection)
}

/// A standby lags behind its primary, so it must not even be read.
pub(super) const ASK_READ_ONLY: &str = "SHOW transaction_read_only";

/// `row` is the answer to [`ASK_READ_ONLY`].
pub(super) fn check_writable(row: &PgRow) -> Result<(), sqlx::Error> {
    match row.try_get(0)? {
        "off" => Ok(()),
        _ => Err(sqlx::Error::Configuration("the server is read-only".into())),
    }
}

/// Starts to listen, and checks that a notification arrives. Through a pooler in transaction mode none does, and the
/// settings and prepared statements of a session would not work either.
async fn check_notifications(
    server: &PgConnectOptions,
    connection: &mut PgConnection,
) -> Result<PgListener, Error> {
    let own_pool = PgPoolOptions::new()
        .max_connections(1)
        .connect_lazy_with(server.clone());
    let mut listener = PgListener::connect_with(&own_pool).await?;
    listener.eager_reconnect(false);
    listener.listen(CHANNEL).await?;
    connection
        .execute(AssertSqlSafe(format!("NOTIFY {CHANNEL}")))
        .await?;
    match timeout(NOTIFICATION_TIMEOUT, listener.try_recv()).await {
        Ok(received) => received.map(|_| listener).map_err(Error::from),
        Err(_) => Err(Error::new(
            "notifications do not arrive, as happens through a pooler in transaction mode; \
            connect directly, or through a pooler in session mode",
        )),
    }
}

async fn create_schema_and_migrate(
    connection: &mut PgConnection,
    schema: Option<&str>,
) -> Result<(), Error> {
    timed(connection.execute("SET statement_timeout = 0; SET lock_timeout = 0")).await?;
    // `CREATE SCHEMA IF NOT EXISTS` needs the right to create one even if it exists.
    let current = timed(connection.fetch_one("SELECT current_schema()")).await?;
    let is_missing = current.try_get::<Option<&str>, _>(0)?.is_none();
    let to_create = schema
        .filter(|_| is_missing)
        .map(|name| format!(r#""{name}""#));
    migrate::run(connection, migrate::POSTGRES, to_create).await
}

fn pool(server: &PgConnectOptions, size: u32, session: &str) -> PgPool {
    let session = session.to_owned();
    PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .after_connect(move |connection, _| {
            let session = AssertSqlSafe(session.clone());
            Box::pin(async move {
                connection.execute(session).await?;
                // The same name may lead to another server by now.
                check_writable(&connection.fetch_one(ASK_READ_ONLY).await?)
            })
        })
        .test_before_acquire(false)
        .before_acquire(|connection, metadata| Box::pin(test_if_idle(connection, metadata)))
        .connect_lazy_with(server.clone())
}

async fn test_if_idle(
    connection: &mut PgConnection,
    metadata: PoolConnectionMetadata,
) -> Result<bool, sqlx::Error> {
    if metadata.idle_for < TEST_AFTER_IDLE {
        return Ok(true);
    }
    Ok(matches!(
        timeout(PING_TIMEOUT, connection.ping()).await,
        Ok(Ok(()))
    ))
}
