"""Measures hosted matches: moves a second, how soon the opponent hears, and the memory of streams.

    python3 tools/load/matches.py [POSTGRES_URL]

The server has one core and this script the other. With the address of an empty PostgreSQL database, it also measures
moves that reach the opponent through a second replica.
"""

import asyncio
import os
import random
import resource
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from pathlib import Path

from harness import TABLERO, Server, ask, encoded, require, serving

MATCHES, PLIES, ROUNDS = 200, 80, 5
STORED, STREAMS, PACED_RATE = 100_000, 10_000, 500
SETUP: dict[str, object] = {"variant": "international"}
# Thai draughts has no limit on idle moves, so kings can wander for as long as a game may last.
LONG_SETUP: dict[str, object] = {"variant": "thai", "fen": "B:WK31,K32:BK1,K2"}
LONG_PLIES = 1900
SERVICE_KEY = "the-service-key-of-the-benchmark"


class Connection(asyncio.Protocol):
    def __init__(self, receive: Callable[[bytes], None]) -> None:
        self.receive = receive

    def data_received(self, data: bytes) -> None:
        self.receive(data)


async def connect(port: int, receive: Callable[[bytes], None]) -> asyncio.Transport:
    transport, _ = await asyncio.get_running_loop().create_connection(lambda: Connection(receive), "127.0.0.1", port)
    return transport


def random_game(port: int, setup: dict[str, object], plies: int, avoids_captures: bool) -> list[str]:
    chance, moves = random.Random(1), list[str]()
    while len(moves) <= plies:
        position = ask(port, "/checkers/play", {**setup, "moves": moves})
        if position["status"] != "playing" or (avoids_captures and position["legal"][0]["captures"]):
            del moves[-chance.choice([1] * 9 + [4]) :]
        else:
            moves.append(chance.choice(position["legal"])["move"])
    return moves[:plies]


class Table:
    """Two players. Each moves as soon as its own stream has told it of the other's move."""

    def __init__(self, ports: list[int], setup: dict[str, object], moves: list[str]) -> None:
        if "seats" in setup:
            made = ask(ports[0], "/service/matches", {"game": "checkers", **setup}, SERVICE_KEY)
            tokens, self.first_version = made["tokens"], 1
        else:
            made = ask(ports[0], "/matches", {"game": "checkers", "seats": [{"name": "Ana"}, {}], **setup})
            joined = ask(ports[1], "/matches/join", {"invite": made["invite"]})
            tokens, self.first_version = [made["token"], joined["token"]], 2
        self.ports, self.id, self.path = ports, made["match"]["id"], f"/matches/{made['match']['id']}"
        bodies = [encoded({"turn": turn, "action": "move", "move": move}) for turn, move in enumerate(moves)]
        head = "POST {}/actions HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n"
        self.requests = [
            head.format(self.path, tokens[n % 2], len(body)).encode() + body for n, body in enumerate(bodies)
        ]
        self.transports: list[asyncio.Transport] = []
        self.delays: list[float] = []
        self.sent_at: list[float] = []
        self.awaited = (0, b"")
        self.heard: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def open(self) -> None:
        def check(reply: bytes) -> None:
            require(
                not reply.startswith(b"HTTP") or reply.startswith(b"HTTP/1.1 200"), f"a move works: {reply[:400]!r}"
            )

        def listener(seat: int) -> Callable[[bytes], None]:
            def hear(data: bytes) -> None:
                if seat == self.awaited[0] and self.awaited[1] in data and not self.heard.done():
                    self.heard.set_result(None)

            return hear

        self.transports = [await connect(port, check) for port in self.ports]
        for seat, port in enumerate(self.ports):
            self.transports.append(await connect(port, listener(seat)))
            self.transports[-1].write(f"GET {self.path}/events HTTP/1.1\r\n\r\n".encode())
        await self.heard

    async def play(self, interval: float) -> None:
        await asyncio.sleep(random.uniform(0, interval))
        for turn, request in enumerate(self.requests):
            self.awaited = (1 - turn % 2, b"id: %d\n" % (turn + self.first_version))
            self.heard, began = asyncio.get_running_loop().create_future(), time.perf_counter()
            self.transports[turn % 2].write(request)
            self.sent_at.append(began)
            await self.heard
            self.delays.append(time.perf_counter() - began)
            if interval:
                await asyncio.sleep(interval - self.delays[-1])
        for transport in self.transports:
            transport.close()


async def play_all(tables: list[Table], interval: float = 0) -> float:
    """Returns the moves a second."""
    for table in tables:
        await table.open()
    began = time.perf_counter()
    await asyncio.gather(*(table.play(interval) for table in tables))
    return sum(len(table.delays) for table in tables) / (time.perf_counter() - began)


async def flat_out(name: str, ports: list[int], moves: list[str]) -> None:
    rates = [await play_all([Table(ports, SETUP, moves) for _ in range(MATCHES)]) for _ in range(ROUNDS)]
    print(f"{name}: {statistics.median(rates):,.0f} moves a second ({min(rates):,.0f} to {max(rates):,.0f})")


async def paced(name: str, ports: list[int], moves: list[str]) -> None:
    tables = [Table(ports, SETUP, moves[:50]) for _ in range(MATCHES)]
    await play_all(tables, MATCHES / PACED_RATE)
    cuts = statistics.quantiles([1000 * delay for table in tables for delay in table.delays], n=100)
    print(f"{name}, {PACED_RATE} moves a second: median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")


async def long_match(port: int) -> None:
    table = Table([port, port], LONG_SETUP, random_game(port, LONG_SETUP, LONG_PLIES, avoids_captures=True))
    await play_all([table])
    first, last = (1000 * statistics.median(delays) for delays in (table.delays[:100], table.delays[-100:]))
    print(f"one match of {LONG_PLIES:,} plies: {first:.2f} ms a move at first, and {last:.2f} ms at the end")


async def many_streams(server: Server) -> None:
    started: set[int] = set()

    def listener(number: int) -> Callable[[bytes], None]:
        return lambda data: started.add(number) if b"data: " in data else None

    transports = []
    for number in range(STREAMS):
        if number % 2 == 0:
            made = ask(server.port, "/matches", {"game": "checkers", "seats": [{"name": "Ana"}, {"bot": 1}], **SETUP})
        transports.append(await connect(server.port, listener(number)))
        transports[-1].write(f"GET /matches/{made['match']['id']}/events HTTP/1.1\r\n\r\n".encode())
    await asyncio.sleep(3)
    require(len(started) == STREAMS, "every stream is served")
    print(f"{STREAMS:,} streams of {STREAMS // 2:,} matches: {server.memory_mib():.0f} MiB")
    for transport in transports:
        transport.close()


def fill(file: Path) -> None:
    """Copies one played match, with its log, until the database holds STORED."""
    with closing(sqlite3.connect(file)) as database, database:
        (last,) = database.execute("SELECT max(number) FROM matches").fetchone()
        columns = "version, tag, state, turn_began, updated_at"
        copy = f"""INSERT INTO matches (id, invite, {columns})
            SELECT hex(randomblob(11)), hex(randomblob(8)), {columns} FROM matches WHERE number = 1"""
        database.executemany(copy, [()] * (STORED - last))
        database.execute(
            """INSERT INTO entries SELECT number, entries.version, turn, seat, action, choice, by_bot, events, entries.tag,
                made_by, made_at, remaining_ms
            FROM matches CROSS JOIN entries WHERE number > ? AND match_number = 1""",
            [last],
        )
        database.execute("UPDATE totals SET matches = ?", [STORED])


def replica(database: str, *flags: str, program: str | Path = TABLERO) -> AbstractContextManager[Server]:
    limits = ["--matches-per-minute", "0", "--max-matches", str(2 * STORED)]
    return serving(["taskset", "-c", "0", program, "--database", database, *limits, *flags])


async def main() -> None:
    os.sched_setaffinity(0, {1})
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "matches.db"
        with replica(f"sqlite:{file}") as server:
            ports = [server.port] * 2
            moves = random_game(server.port, SETUP, PLIES, avoids_captures=False)
            await flat_out("SQLite", ports, moves)
            await paced("SQLite", ports, moves)
            await long_match(server.port)
        fill(file)
        with replica(f"sqlite:{file}") as server:
            await flat_out(f"SQLite with {STORED:,} stored, {file.stat().st_size >> 20} MiB", [server.port] * 2, moves)
        with replica(f"sqlite:{file}") as server:
            await many_streams(server)
    for database in sys.argv[1:]:
        with replica(database) as one, replica(database) as other:
            await flat_out("PostgreSQL, across two replicas", [one.port, other.port], moves)
            await paced("PostgreSQL, across two replicas", [one.port, other.port], moves)


if __name__ == "__main__":
    asyncio.run(main())
