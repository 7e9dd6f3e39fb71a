"""Throwaway PostgreSQL servers on loopback, and links to them that can be cut. It needs Debian's postgresql."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness import free_port

PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: int(folder.parent.name))
# PostgreSQL and PgBouncer refuse to run as root.
OWNER = "postgres" if os.geteuid() == 0 else None


def run_as_owner(*command: str | Path) -> str:
    return subprocess.run(command, user=OWNER, cwd="/", check=True, capture_output=True, text=True).stdout


@contextmanager
def owned_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        if OWNER:
            shutil.chown(name, OWNER)
        yield Path(name)


class Postgres:
    """A server that trusts every connection. Its Unix socket is in its folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.data, self.port = folder, folder / "data", free_port()

    def control(self, *arguments: str | Path) -> None:
        run_as_owner(PROGRAMS / "pg_ctl", *arguments, "--silent", "--pgdata", self.data)

    def start(self, *settings: str) -> None:
        usual = [f"port={self.port}", "listen_addresses=127.0.0.1", f"unix_socket_directories={self.folder}"]
        options = " ".join(f"-c {setting}" for setting in [*usual, *settings])
        self.control("start", "--log", self.folder / "log", "--options", options)

    def crash(self) -> None:
        self.control("stop", "--mode", "immediate")

    def url(self, database: str = "postgres", user: str = "tablero") -> str:
        return f"postgres://{user}@127.0.0.1:{self.port}/{database}"

    def sql(self, text: str, database: str = "postgres") -> list[list[str]]:
        psql = [str(PROGRAMS / "psql"), self.url(database), "--no-psqlrc", "--no-align", "--tuples-only"]
        return [line.split("|") for line in run_as_owner(*psql, "--command", text).splitlines()]

    def new_database(self) -> str:
        name = f"games_{free_port()}"
        self.sql(f"CREATE DATABASE {name}")
        return name


@contextmanager
def postgres(standby_of: int | None = None) -> Iterator[Postgres]:
    """A new server, or an asynchronous standby of the one at that port."""
    with owned_folder() as folder:
        server = Postgres(folder)
        login = ["--username", "tablero", "--pgdata", str(server.data), "--no-sync"]
        if standby_of:
            source = ["--host", "127.0.0.1", "--port", str(standby_of)]
            run_as_owner(PROGRAMS / "pg_basebackup", *login, *source, "--write-recovery-conf", "--checkpoint", "fast")
        else:
            run_as_owner(PROGRAMS / "initdb", *login, "--auth", "trust", "--encoding", "UTF8", "--no-locale")
        server.start()
        try:
            yield server
        finally:
            with suppress(subprocess.CalledProcessError):
                server.crash()


class Link:
    """A TCP proxy. Cutting it drops all data without closing anything, as a failed network does.

    A connection that was open at any time during a cut stays dead for ever.
    """

    def __init__(self, target_port: int) -> None:
        self.port, self.target_port = free_port(), target_port
        self.is_cut, self.cuts = False, 0
        self.dead: list[asyncio.StreamWriter] = []
        loop = asyncio.new_event_loop()
        self.server = loop.run_until_complete(asyncio.start_server(self.serve, "127.0.0.1", self.port))
        threading.Thread(target=loop.run_forever, daemon=True).start()

    def cut(self) -> None:
        self.is_cut, self.cuts = True, self.cuts + 1

    def heal(self) -> None:
        self.is_cut = False

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self.is_cut:
            self.dead.append(writer)
            return
        try:
            target_reader, target_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
        except OSError:
            writer.close()
            return
        await asyncio.gather(self.copy(reader, target_writer), self.copy(target_reader, writer))

    async def copy(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        cuts = self.cuts
        with suppress(OSError):
            while (data := await reader.read(1 << 16)) and self.cuts == cuts:
                writer.write(data)
        if self.cuts == cuts:
            writer.close()
        else:
            self.dead.append(writer)
