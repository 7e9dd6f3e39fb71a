"""Measures /move and memory while 64 clients flood the search routes, and then the PDN routes."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from costliest import many_games, tagged_games
from harness import MOVE, ask, encoded, post, require, serving, wrk

CLIENTS, SECONDS = 64, 10


def client(port: int, path: str, body: bytes, deadline: float) -> Counter[int]:
    statuses: Counter[int] = Counter()
    while time.monotonic() < deadline:
        response, _ = post(port, path, body)
        require(response.status == 200 or response.getheader("Retry-After") is not None, f"{path}: {response.status}")
        statuses[response.status] += 1
    return statuses


def flood(name: str, requests: list[tuple[str, bytes]]) -> None:
    with serving() as server, ThreadPoolExecutor(CLIENTS) as threads:
        deadline = time.monotonic() + SECONDS + 1
        clients = [threads.submit(client, server.port, *requests[n % len(requests)], deadline) for n in range(CLIENTS)]
        time.sleep(1)
        load = wrk(server.port, "/move", MOVE, SECONDS, connections=8)
        statuses = sum((done.result() for done in clients), Counter[int]())
        print(f"{name}: /move p99 {load.p99_ms:.1f} ms, peak {server.memory_mib():.0f} MiB, {dict(statuses)}")
        require(load.failures == 0 and load.p99_ms < 25, "/move keeps a p99 under 25 ms")
        require(server.memory_mib() < 256, "memory stays under 256 MiB")
        require(200 in statuses and set(statuses) <= {200, 503}, "requests are served, or told to come back")


def main() -> None:
    with serving() as server:
        train = ask(server.port, "/train/new", {"rows": 100, "cols": 100, "seed": 1})
        file = many_games(1)
        games = encoded(ask(server.port, "/checkers/pdn/import", many_games(0.7)))
    searches = {
        "/checkers/best": {"time_ms": 2000},
        "/robozzle/solve": {"level_id": 8, "time_ms": 2000},
        "/train/best": {"board": train["board"]},
    }
    flood("searches", [(path, encoded(body)) for path, body in searches.items()])
    uploads = [("/checkers/pdn/import", file), ("/checkers/pdn/import", tagged_games(1))]
    flood("uploads", [*uploads, ("/checkers/pdn/export", games)])


if __name__ == "__main__":
    main()
