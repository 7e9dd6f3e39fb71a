"""Checks matches against PostgreSQL as people really get it, and against one fault at a time.

python3 tools/load/postgres_checks.py [NAME...]

It needs Debian's postgresql, pgbouncer and openssl.
"""

import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from cluster import OWNER, PROGRAMS, Link, Postgres, owned_folder, postgres, run_as_owner
from harness import ROOT, TABLERO, Server, ask, free_port, get, post, require, serving, wait_for

CREATE = {"game": "checkers", "seats": [{"name": "Ana"}, {}], "fen": "B:WK32:BK1"}


def replica(url: str, *flags: str) -> AbstractContextManager[Server]:
    return serving([TABLERO, "--database", url, "--matches-per-minute", "0", *flags])


def migrate(url: str, *flags: str, **environment: str) -> subprocess.CompletedProcess[str]:
    command = [str(TABLERO), "migrate", "--database", url, *flags]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


class Match:
    """Two kings that step to and fro."""

    MOVES = ("1-5", "32-28", "5-1", "28-32")

    def __init__(self, port: int) -> None:
        made = ask(port, "/matches", CREATE)
        self.id, self.turn = made["match"]["id"], 0
        self.tokens = [made["token"], ask(port, "/matches/join", {"invite": made["invite"]})["token"]]

    def play(self, port: int) -> int:
        action = {"turn": self.turn, "action": "move", "move": self.MOVES[self.turn % 4]}
        status = post(port, f"/matches/{self.id}/actions", action, self.tokens[self.turn % 2])[0].status
        self.turn += status == 200
        return status


def within(seconds: float, claim: str, attempt: Callable[[], int]) -> None:
    began = time.monotonic()
    while attempt() != 200 and time.monotonic() - began < seconds:
        time.sleep(0.05)
    took = time.monotonic() - began
    require(took < seconds, f"{claim} within {seconds} s")
    print(f"  {claim} after {took:.1f} s")


def at_once(claim: str, attempt: Callable[[], int]) -> None:
    began = time.monotonic()
    require(attempt() == 200 and time.monotonic() - began < 1, f"{claim} at the first try, within a second")


def create(port: int) -> int:
    return post(port, "/matches", CREATE)[0].status


def frozen_replica(server: Postgres) -> None:
    """A replica is stopped in the middle of a creation, while it holds the row of `totals`."""
    database = server.new_database()
    holders = f"SELECT count(*) FROM pg_stat_activity WHERE datname = '{database}' AND backend_xid IS NOT NULL"
    with replica(server.url(database)) as sick, replica(server.url(database)) as healthy, ThreadPoolExecutor(9) as pool:
        matches = [Match(healthy.port) for _ in range(5)]
        with locked(server, database, "SELECT FROM totals FOR UPDATE"):
            pool.submit(create, sick.port)
            time.sleep(0.3)
            sick.process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(0.1)
            require(server.sql(holders) == [["1"]], "the frozen replica holds a lock")
            began = time.monotonic()
            creations = [pool.submit(create, healthy.port) for _ in range(8)]
            for match in matches:
                at_once("a move is stored", partial(match.play, healthy.port))
            require(all(creation.result() == 200 for creation in creations), "creations wait, and succeed")
            require(time.monotonic() - began < 5, "creations recover within 5 s")
        finally:
            sick.process.send_signal(signal.SIGCONT)
        within(5, "the thawed replica creates matches", lambda: create(sick.port))


@contextmanager
def locked(server: Postgres, database: str, statement: str) -> Iterator[None]:
    command = [str(PROGRAMS / "psql"), server.url(database), "--quiet", "--no-psqlrc"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as psql:
        print(f"BEGIN; {statement};", file=psql.stdin, flush=True)
        time.sleep(0.3)
        yield


def locked_match(server: Postgres) -> None:
    """Another transaction holds one match's row."""
    database = server.new_database()
    with replica(server.url(database)) as one, ThreadPoolExecutor(1) as pool:
        held, free = Match(one.port), Match(one.port)
        with locked(server, database, f"SELECT FROM matches WHERE id = '{held.id}' FOR UPDATE"):
            waiting = pool.submit(held.play, one.port)
            time.sleep(1.5)
            at_once("another match's move is stored", lambda: free.play(one.port))
            require(not waiting.done(), "the locked match waits")
        require(waiting.result() == 200, "the locked match goes on")


def half_open_connections(server: Postgres) -> None:
    """The database vanishes while every connection is in use, and comes back at the same address."""
    database, link = server.new_database(), Link(server.port)
    url = f"postgres://tablero@127.0.0.1:{link.port}/{database}"
    with replica(url) as one, replica(server.url(database)) as other, ThreadPoolExecutor(30) as pool:
        match = Match(one.port)
        path = f"/matches/{match.id}"

        def use_every_connection() -> None:
            requests = [pool.submit(get, one.port, path) for _ in range(20)] + [pool.submit(create, one.port)]
            for request in requests:
                request.result()

        use_every_connection()
        link.cut()
        use_every_connection()
        require(match.play(one.port) == 503, "a move is refused during the cut")
        link.heal()
        within(10, "moves are stored", lambda: match.play(one.port))
        within(10, "matches are created", lambda: create(one.port))
        time.sleep(0.5)
        # Without notifications, a follower would hear of some of these only after two seconds.
        for _ in range(4):
            poll = pool.submit(get, one.port, f"{path}?after={match.turn + 1}&wait_ms=5000")
            time.sleep(0.2)
            match.play(other.port)
            require(poll.result(timeout=0.5)[0].status == 200, "the replica listens again")


def demoted_primary(_: Postgres) -> None:
    """The server that a replica is connected to becomes read-only, and another is promoted."""
    with postgres() as old, postgres(standby_of=old.port) as new:
        with replica(f"postgres://tablero@127.0.0.1:{new.port},127.0.0.1:{old.port}/postgres") as one:
            match = Match(one.port)
            while new.sql("SELECT to_regclass('entries') IS NULL") == [["t"]] or not new.sql("SELECT 1 FROM entries"):
                time.sleep(0.1)
            old.sql("ALTER SYSTEM SET default_transaction_read_only = on")
            old.sql("SELECT pg_reload_conf()")
            new.control("promote")
            within(10, "moves are stored", lambda: match.play(one.port))
        require(len(new.sql("SELECT version FROM entries")) == 2, "the move went to the promoted server")


def strict_isolation(server: Postgres) -> None:
    """The database's default is SERIALIZABLE, which would refuse writes that overlap."""
    database = server.new_database()
    server.sql(f"ALTER DATABASE {database} SET default_transaction_isolation = serializable")
    with replica(server.url(database)) as one, replica(server.url(database)) as two, ThreadPoolExecutor(8) as pool:
        statuses = pool.map(lambda port: Match(port).play(port), [one.port, two.port] * 40)
        require(set(statuses) == {200}, "overlapping creations and moves all succeed")


def certificate(folder: Path, name: str, host: str) -> Path:
    subject = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{host}", "-addext", "basicConstraints=CA:false"]
    files: list[str | Path] = ["-keyout", folder / f"{name}.key", "-out", folder / f"{name}.crt"]
    run_as_owner("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files)
    return folder / f"{name}.crt"


def urls(plain: Postgres) -> None:
    """Each URL connects if and only if `psql` connects with it, or else it is refused by name."""
    with postgres() as secure:
        right, wrong = (certificate(secure.folder, name, "localhost") for name in ("right", "wrong"))
        secure.crash()
        secure.start("ssl=on", f"ssl_cert_file={right}", f"ssl_key_file={right.with_suffix('.key')}")
        by_name, by_address = (
            f"postgres://tablero@{host}:{secure.port}/postgres?" for host in ("localhost", "127.0.0.1")
        )
        # This stands in for a server whose certificate is from a public authority.
        public = {"SSL_CERT_FILE": str(right)}
        for url, environment in [
            (f"{by_address}sslmode=require", {}),
            (f"{by_address}sslmode=require&sslrootcert={right}", {}),
            (f"{by_address}sslmode=require&sslrootcert={wrong}", {}),
            (f"{by_address}sslmode=require", {"PGSSLROOTCERT": str(wrong)}),
            (f"{by_address}sslmode=verify-ca&sslrootcert={wrong}", public),
            (f"{by_address}sslmode=verify-full&sslrootcert={right}", {}),
            (f"{by_name}sslmode=verify-full&sslrootcert={right}", {}),
            (f"{by_name}ssl=true", {}),
            (f"{plain.url()}?ssl=true", {}),
            (f"{plain.url()}?channel_binding=require", {}),
            (f"postgres://tablero@127.0.0.1:{free_port()},127.0.0.1:{plain.port}/postgres", {}),
            (f"postgres://tablero:pw@/postgres?host={plain.folder}&port={plain.port}&sslmode=require", {}),
        ]:
            command = [str(PROGRAMS / "psql"), url, "--command", "SELECT"]
            psql = subprocess.run(command, env=environment, capture_output=True, check=False)
            ours = migrate(url, **environment)
            require((ours.returncode == 0) == (psql.returncode == 0), f"{url} works as in psql: {ours.stderr}")
        # This psql may be too old to know `system`.
        require(migrate(f"{by_name}sslrootcert=system", **public).returncode == 0, "the system's authorities are used")
        require(migrate(f"{by_name}sslrootcert=system").returncode == 1, "sslrootcert=system verifies")
        refused = migrate(f"{by_name}sslpassword=hunter2")
        require("sslpassword" in refused.stderr and "hunter2" not in refused.stderr, "sslpassword is not shown")


@contextmanager
def pgbouncer(server: Postgres, mode: str) -> Iterator[str]:
    """PgBouncer with its default settings, but for the mode."""
    port = free_port()
    with owned_folder() as folder:
        (folder / "users").write_text('"tablero" ""\n')
        (folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {folder}/users\npool_mode = {mode}\n"
        )
        with subprocess.Popen(["/usr/sbin/pgbouncer", "--quiet", folder / "ini"], user=OWNER) as process:
            try:
                wait_for(port)
                yield f"postgres://tablero@127.0.0.1:{port}/{server.new_database()}"
            finally:
                process.kill()


def poolers(server: Postgres) -> None:
    with pgbouncer(server, "session") as url, replica(url, "--database-schema", "own") as one:
        require(Match(one.port).play(one.port) == 200, "a pooler in session mode works")
    with pgbouncer(server, "transaction") as url, replica(url) as one:
        require(create(one.port) == 503, "a pooler in transaction mode is not used")
        require("transaction mode" in migrate(url).stderr, "the reason is given")


def roles_and_schemas(server: Postgres) -> None:
    database = server.new_database()
    server.sql("CREATE ROLE player LOGIN; CREATE TABLE matches (of_another_app TEXT)", database)
    owner, player, schema = server.url(database), server.url(database, "player"), ["--database-schema", "tablero"]
    require("tablero migrate" in migrate(player, *schema).stderr, "a role with no rights is told what to do")
    require(migrate(owner, *schema).returncode == 0, "the owner migrates")
    manual = (ROOT / "docs/database.md").read_text()
    server.sql(manual.split("```sql")[1].split("```")[0].replace("tablero_server", "player"), database)
    with replica(player, *schema) as one:
        require(Match(one.port).play(one.port) == 200, "a role with only the manual's rights serves")


def other_sqlx_programs(server: Postgres) -> None:
    """Another program's first migration is version 1 too."""
    fixture = (ROOT / "tests/fixtures/matches_v1.sql").read_text()
    upgraded, foreign = server.new_database(), server.new_database()
    for database in (upgraded, foreign):
        server.sql(fixture, database)
    server.sql("DROP TABLE entries, matches, totals; UPDATE _sqlx_migrations SET checksum = 'other'", foreign)
    for database, left in [(upgraded, []), (foreign, [["1"]])]:
        require(migrate(server.url(database)).returncode == 0, "the migrations run")
        require(server.sql("SELECT version FROM _sqlx_migrations", database) == left, "only our own record is moved")


CHECKS = [
    urls,
    poolers,
    roles_and_schemas,
    other_sqlx_programs,
    strict_isolation,
    locked_match,
    frozen_replica,
    half_open_connections,
    demoted_primary,
]


def main() -> None:
    with postgres() as server:
        for check in CHECKS:
            if check.__name__ in sys.argv[1:] or not sys.argv[1:]:
                print(check.__name__, flush=True)
                check(server)


if __name__ == "__main__":
    main()
