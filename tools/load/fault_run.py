"""Plays 100 timed matches on two replicas through kills, freezes, partitions and a failover, and checks the result.

python3 tools/load/fault_run.py [SEED]

The seed decides the order and the lengths of the faults, and the players' choices. It needs Debian's postgresql.
"""

import http.client
import json
import random
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from typing import Any

from cluster import Link, Postgres, postgres
from harness import TABLERO, Server, ask, encoded, free_port, get, require, serving

MATCHES = 100
# A player needs a few seconds to notice a sick replica and to try the other. A full outage lasts longer than the clock.
CLOCK = {"initial_ms": 12_000, "increment_ms": 2_000}
OUTAGE_SECONDS = 16
MAX_CLOCK_MS = 14_000
REQUEST_TIMEOUT = 1.5
UNEXPECTED_STATUSES: list[int] = []
FAILURES = (OSError, http.client.HTTPException, json.JSONDecodeError)


@dataclass
class Match:
    path: str
    tokens: list[str]
    rng: random.Random
    # Each acknowledged move, as its version, its text and the history that it made.
    acknowledged: list[tuple[int, str, str]] = field(default_factory=list)
    followed: list[Any] = field(default_factory=list)
    reloads: int = 0


class Deployment:
    """Two replicas, each with its own links to a primary and a standby."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        self.primary = stack.enter_context(postgres())
        self.replication = Link(self.primary.port)
        self.standby = stack.enter_context(postgres(standby_of=self.replication.port))
        self.links = [[Link(server.port) for server in (self.primary, self.standby)] for _ in range(2)]
        self.ports = [free_port(), free_port()]
        self.replicas = [self.start(index) for index in range(2)]
        # The `history` of each version that the standby never received.
        self.lost_histories: set[str] = set()

    def start(self, index: int) -> Server:
        hosts = ",".join(f"127.0.0.1:{link.port}" for link in self.links[index])
        flags = ["--database", f"postgres://tablero@{hosts}/postgres", "--matches-per-minute", "0"]
        return self.stack.enter_context(serving([TABLERO, *flags], self.ports[index]))

    def kill(self, indexes: list[int], seconds: float) -> None:
        for index in indexes:
            self.replicas[index].process.kill()
            # Until it has gone, its port still accepts connections.
            self.replicas[index].process.wait()
        time.sleep(seconds)
        for index in indexes:
            self.replicas[index] = self.start(index)

    def freeze(self, indexes: list[int], seconds: float) -> None:
        for index in indexes:
            self.replicas[index].process.send_signal(signal.SIGSTOP)
        time.sleep(seconds)
        for index in indexes:
            self.replicas[index].process.send_signal(signal.SIGCONT)

    def partition(self, indexes: list[int], seconds: float) -> None:
        links = [link for index in indexes for link in self.links[index]]
        for link in links:
            link.cut()
        time.sleep(seconds)
        for link in links:
            link.heal()

    def fail_over(self, _: list[int], seconds: float) -> None:
        """The standby misses the last second of moves, and is then promoted."""
        self.replication.cut()
        time.sleep(1)
        self.primary.crash()
        time.sleep(seconds)
        self.standby.control("promote")
        kept = histories(self.standby)
        # The old primary comes back at its address, but read-only.
        self.primary.start("default_transaction_read_only=on")
        self.lost_histories = histories(self.primary) - kept


def histories(server: Postgres) -> set[str]:
    return {history for (history,) in server.sql("SELECT lpad(to_hex(tag), 16, '0') FROM entries")}


def try_request(port: int, path: str, body: object = None, token: str = "") -> Any:
    """The reply, or None if the replica is unavailable."""
    with suppress(*FAILURES), closing(http.client.HTTPConnection("127.0.0.1", port, REQUEST_TIMEOUT)) as connection:
        method, content = ("GET", None) if body is None else ("POST", encoded(body))
        connection.request(method, path, content, {"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        if response.status not in (200, 400, 409, 503):
            UNEXPECTED_STATUSES.append(response.status)
        return None if response.status == 503 else json.loads(response.read())
    return None


def play(match: Match, ports: list[int], finish: threading.Event) -> None:
    """Plays both sides, and changes replica whenever one fails."""
    replica = match.rng.randrange(2)

    def request(path: str, body: object = None, token: str = "") -> Any:
        nonlocal replica
        while (reply := try_request(ports[replica], path, body, token)) is None:
            replica = 1 - replica
            time.sleep(0.1)
        return reply

    current = request(match.path)["match"]
    while current["status"] != "over":
        seat = current["waiting_for"][0]
        # Thinking uses up the increments, so that no clock grows long enough to outlast an outage.
        time.sleep(max(current["remaining_ms"][seat] - MAX_CLOCK_MS, 0) / 1000 + match.rng.uniform(0.2, 0.6))
        move = match.rng.choice(current["checkers"]["position"]["legal"])["move"]
        action = {"action": "resign"} if finish.is_set() else {"turn": current["turn"], "action": "move", "move": move}
        reply = request(f"{match.path}/actions", action, match.tokens[seat])
        # A refusal means that a failover has taken moves back.
        current = (request(match.path) if reply["error"] else reply)["match"]
        if not reply["error"]:
            match.acknowledged += [(new["version"], new["move"], current["history"]) for new in reply["entries"]]


def follow(match: Match, ports: list[int]) -> None:
    """Keeps a copy of the log from a stream, as the manual says to."""
    query, replica = "after=0", 0
    while True:
        replica = 1 - replica
        with suppress(*FAILURES), closing(http.client.HTTPConnection("127.0.0.1", ports[replica], 20)) as connection:
            connection.request("GET", f"{match.path}/events?{query}")
            response = connection.getresponse()
            if response.status == 204:
                return
            for message in (json.loads(line[5:]) for line in response if line.startswith(b"data:")):
                if message["reload"]:
                    match.followed, match.reloads, query = [], match.reloads + 1, "after=0"
                    break
                match.followed += message["entries"]
                query = f"after={message['match']['version']}&history={message['match']['history']}"
        time.sleep(0.2)


def create(port: int, seed: int) -> Match:
    request = {"game": "checkers", "variant": "international", "seats": [{"name": "Ana"}, {}], "clock": CLOCK}
    made = ask(port, "/matches", request)
    joined = ask(port, "/matches/join", {"invite": made["invite"]})
    return Match(f"/matches/{made['match']['id']}", [made["token"], joined["token"]], random.Random(seed))


def cause_faults(deployment: Deployment, rng: random.Random) -> None:
    kinds = [deployment.kill, deployment.freeze, deployment.partition]
    faults: list[tuple[Callable[[list[int], float], None], list[int], float]] = [
        *((kind, [rng.randrange(2)], rng.uniform(2, 6)) for kind in kinds),
        (rng.choice(kinds), [0, 1], OUTAGE_SECONDS),
        (deployment.fail_over, [], OUTAGE_SECONDS),
    ]
    rng.shuffle(faults)
    for cause, indexes, seconds in faults:
        time.sleep(rng.uniform(5, 7))
        print(f"{cause.__name__} {indexes or ''} for {seconds:.1f} s", flush=True)
        cause(indexes, seconds)
    time.sleep(5)


def check(match: Match, deployment: Deployment, port: int) -> int:
    """Returns how many of its acknowledged moves the standby never received."""
    final = json.loads(get(port, f"{match.path}?after=0")[1])
    entries, game = final["entries"], final["match"]["checkers"]
    require([entry["version"] for entry in entries] == list(range(1, len(entries) + 1)), "a log has no gap")
    moves = [entry["move"] for entry in entries if entry["move"]]
    replayed = ask(port, "/checkers/play", {"variant": "international", "moves": moves})
    require(replayed["fen"] == game["position"]["fen"] and len(moves) == final["match"]["turn"], "a log replays")
    require(final["match"]["status"] == "over", "every match was played to its end")
    require(final["match"]["result"]["reason"] != "time", f"nobody lost on time: {final['match']['remaining_ms']}")
    require(match.followed == entries, "a follower ends with the database's history")
    kept = [move for move in match.acknowledged if move[2] not in deployment.lost_histories]
    for version, move, _ in kept:
        require(entries[version - 1]["move"] == move, "no acknowledged move is lost")
    return len(match.acknowledged) - len(kept)


def main() -> None:
    seed = int(sys.argv[1]) if sys.argv[1:] else 1
    finish = threading.Event()
    with ExitStack() as stack:
        deployment = Deployment(stack)
        ports = deployment.ports
        matches = [create(ports[index % 2], seed * MATCHES + index) for index in range(MATCHES)]
        clients = [threading.Thread(target=play, args=(match, ports, finish), daemon=True) for match in matches]
        clients += [threading.Thread(target=follow, args=(match, ports), daemon=True) for match in matches]
        for client in clients:
            client.start()
        cause_faults(deployment, random.Random(seed))
        finish.set()
        for client in clients:
            client.join(timeout=60)
            require(not client.is_alive(), "every player and follower finishes")
        require(not UNEXPECTED_STATUSES, f"every status is an expected one: {UNEXPECTED_STATUSES}")
        # A new replica has no cache, so it shows what is in the database.
        deployment.kill([0], 0)
        lost = sum(check(match, deployment, ports[0]) for match in matches)
    moves, reloads = sum(len(match.acknowledged) for match in matches), sum(match.reloads for match in matches)
    require(lost > 0 and reloads > 0, "the failover lost some moves, so that case was tested")
    print(f"{moves:,} actions were acknowledged; the standby never received {lost}; followers reloaded {reloads} times")


if __name__ == "__main__":
    main()
