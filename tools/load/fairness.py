"""Measures how short work fares beside long work, at the default settings."""

import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from costliest import many_games
from harness import ask, encoded, require, serving

LONG_SEARCHES, SHORT_REQUESTS, CLASS_SIZE = 8, 2000, 30
READ_BYTES_PER_SECOND = 100_000


def send_request(port: int, path: str, body: bytes) -> socket.socket:
    client = socket.create_connection(("127.0.0.1", port))
    head = f"POST {path} HTTP/1.1\r\nConnection: close\r\nContent-Length: {len(body)}\r\n\r\n"
    client.sendall(head.encode() + body)
    return client


def timed_ms(port: int, path: str, body: object) -> float:
    began = time.perf_counter()
    ask(port, path, body)
    return 1000 * (time.perf_counter() - began)


def easy_moves_beside_long_searches(port: int) -> None:
    with ExitStack() as searches:
        for seed in range(LONG_SEARCHES):
            searches.enter_context(send_request(port, "/checkers/best", encoded({"time_ms": 10_000, "seed": seed})))
        times = [timed_ms(port, "/checkers/best", {"level": 3}) for _ in range(SHORT_REQUESTS)]
    print(f"level 3 beside {LONG_SEARCHES} long searches: p99 {statistics.quantiles(times, n=100)[98]:.1f} ms")


def a_class_at_once(port: int) -> None:
    with ThreadPoolExecutor(CLASS_SIZE) as threads:
        times = threads.map(lambda _: timed_ms(port, "/robozzle/solve", {"level_id": 8}), range(CLASS_SIZE))
        print(f"{CLASS_SIZE} equal solves at once: all answered within {max(times):.0f} ms")


def a_slow_reader(port: int) -> None:
    reply = bytearray()
    with send_request(port, "/checkers/pdn/import", many_games(0.7)) as client:
        while piece := client.recv(READ_BYTES_PER_SECOND // 10):
            reply += piece
            time.sleep(len(piece) / READ_BYTES_PER_SECOND)
    require(reply.endswith(b'"error":""}'), f"a slow reader gets all of its reply, not {len(reply):,} bytes")
    print(f"a reader at {READ_BYTES_PER_SECOND:,} bytes a second got all {len(reply):,}")


def main() -> None:
    with serving() as server:
        easy_moves_beside_long_searches(server.port)
        a_class_at_once(server.port)
        a_slow_reader(server.port)


if __name__ == "__main__":
    main()
