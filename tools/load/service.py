"""Measures the cost of events, the delay of webhooks, and the listing of one player's matches.

    python3 tools/load/service.py [EARLIER_PROGRAM]

The server has one core and this script the other. With the program of an earlier release, the two take turns in one run.
"""

import asyncio
import json
import os
import random
import resource
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from harness import free_port, require, send
from matches import MATCHES, PACED_RATE, PLIES, ROUNDS, SERVICE_KEY, SETUP, Table, play_all, random_game, replica

# Both seats have a player, so every move stores an event.
WITH_PLAYERS = {**SETUP, "seats": [{"player": "ana"}, {"player": "bo"}]}
KEY_FLAGS = ("--service-key", SERVICE_KEY)
STORED_COUNTS = (100_000, 1_000_000)
# Each has 100 matches of the first 100,000, and 1,000 in the end.
PLAYERS, PAGES = 2000, 2000


async def throughput(folder: Path, earlier: list[str], moves: list[str]) -> None:
    with ExitStack() as stack:
        sides = [("with events", WITH_PLAYERS, stack.enter_context(replica(f"sqlite:{folder}/new.db", *KEY_FLAGS)))]
        sides += [
            ("the earlier release", SETUP, stack.enter_context(replica(f"sqlite:{folder}/old.db", program=program)))
            for program in earlier
        ]
        rates: dict[str, list[float]] = {name: [] for name, _, _ in sides}
        for _ in range(ROUNDS):
            for name, setup, server in sides:
                rates[name].append(await play_all([Table([server.port] * 2, setup, moves) for _ in range(MATCHES)]))
    for name, rounds in rates.items():
        print(f"{name}: {statistics.median(rounds):,.0f} moves a second ({min(rounds):,.0f} to {max(rounds):,.0f})")


async def webhook_delay(folder: Path, moves: list[str]) -> None:
    arrived: dict[tuple[str, int], float] = {}

    async def receive(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            while line := await reader.readline():
                if line.startswith(b"content-length"):
                    length = int(line.split(b":")[1])
                elif line == b"\r\n":
                    event = json.loads(await reader.readexactly(length))
                    arrived.setdefault((event["match_id"], event["version"]), time.perf_counter())
                    writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")

    port = free_port()
    flags = ("--webhook-url", f"http://127.0.0.1:{port}", "--webhook-secret", "A" * 32)
    receiver = await asyncio.start_server(receive, "127.0.0.1", port, backlog=1024)
    with replica(f"sqlite:{folder}/hooks.db", *KEY_FLAGS, *flags) as server:
        tables = [Table([server.port] * 2, WITH_PLAYERS, moves[:50]) for _ in range(MATCHES)]
        await play_all(tables, MATCHES / PACED_RATE)
        await asyncio.sleep(1)
    # The receiver's tasks must see their connections close, or Python reports each as cancelled.
    await asyncio.sleep(1)
    receiver.close()
    delays = [arrived[table.id, version] - sent for table in tables for version, sent in enumerate(table.sent_at, 1)]
    report(f"from a move to its webhook, at {PACED_RATE} moves a second", delays)


def fill(file: Path, count: int) -> None:
    """Copies the row of one match, with other players, until the database holds `count`."""
    with closing(sqlite3.connect(file)) as database, database:
        (last,) = database.execute("SELECT max(number) FROM matches").fetchone()
        columns = "version, tag, turn_began, updated_at, game, status"
        state = """replace(replace(state, '"ana"', json_quote(?)), '"bo"', json_quote(?))"""
        copy = f"""INSERT INTO matches (number, id, state, {columns})
            SELECT ?, hex(randomblob(11)), {state}, {columns} FROM matches WHERE number = 1"""
        chance = random.Random(count)
        rows = [(n, *(f"u{u}" for u in chance.sample(range(PLAYERS), 2))) for n in range(last + 1, count + 1)]
        database.executemany(copy, rows)
        seats = ((number, seat, player) for number, *players in rows for seat, player in enumerate(players))
        database.executemany("INSERT INTO players VALUES (?, ?, ?)", seats)
        database.execute("UPDATE totals SET matches = ?", [count])


def listing(file: Path) -> None:
    for count in STORED_COUNTS:
        fill(file, count)
        with replica(f"sqlite:{file}", *KEY_FLAGS) as server:
            # The server starts by looking for old matches.
            time.sleep(3)
            delays = []
            for page in range(PAGES):
                began = time.perf_counter()
                _, text = send(server.port, "GET", f"/service/matches?player=u{page % PLAYERS}", None, SERVICE_KEY)
                delays.append(time.perf_counter() - began)
                require(len(json.loads(text)["matches"]) == 50, "a page is full")
        report(f"a page of one player's matches, with {count:,} stored", delays)


def report(name: str, seconds: list[float]) -> None:
    cuts = statistics.quantiles(seconds, n=100)
    print(f"{name}: median {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms", flush=True)


async def main() -> None:
    os.sched_setaffinity(0, {1})
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with replica(f"sqlite:{folder}/new.db") as server:
            moves = random_game(server.port, SETUP, PLIES, avoids_captures=False)
        await throughput(folder, sys.argv[1:], moves)
        await webhook_delay(folder, moves)
        listing(folder / "new.db")


if __name__ == "__main__":
    asyncio.run(main())
