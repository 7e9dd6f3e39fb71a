"""Requests a second against a bare axum handler, with the server on one core and wrk on another.

Needs: cargo build --profile dist --workspace
"""

import statistics
import time

from harness import MOVE, ROOT, TABLERO, Load, require, serving, wrk

ROUNDS, SECONDS, CONNECTIONS = 15, 1, 64
LEVEL = {"board": [[5, 2, 2, 2, 3]], "point": [0, 2, 1], "fn": [4], "timeout": 50}
ROUTES: dict[str, object] = {
    "/move": MOVE,
    "/train": {"board": ["·····", "·*···", "·@oo·", "···o·", "·····"], "mov": "U"},
    "/robozzle/run": {"level": LEVEL, "program_text": "_FrRrR_1"},
    "/party/roll": {"from": 0},
}


def measure(port: int, path: str) -> Load:
    load = wrk(port, path, ROUTES[path], SECONDS, CONNECTIONS, prefix=["taskset", "-c", "1"])
    require(load.failures == 0, f"{path} answers every request")
    return load


def main() -> None:
    began = time.perf_counter()
    with serving() as server:
        print(f"start-up {1000 * (time.perf_counter() - began):.0f} ms, idle {server.memory_mib('VmRSS'):.1f} MiB")

    pinned = ["taskset", "-c", "0"]
    with (
        serving([*pinned, ROOT / "target/dist/baseline"]) as bare,
        serving([*pinned, TABLERO]) as server,
        serving([*pinned, TABLERO, "--log-level", "warn"]) as quiet,
    ):
        targets = [("bare handler", bare.port, "/move"), ("/move with --log-level warn", quiet.port, "/move")]
        targets += [(path, server.port, path) for path in ROUTES]
        # Taking turns spreads the machine's noise over all of them.
        rounds = [[measure(port, path) for _, port, path in targets] for _ in range(ROUNDS)]
    bare_rate = statistics.median(loads[0].per_second for loads in rounds)
    for index, (name, _, _) in enumerate(targets):
        rate = statistics.median(loads[index].per_second for loads in rounds)
        p99 = statistics.median(loads[index].p99_ms for loads in rounds)
        print(f"| {name} | {rate:,.0f} | {rate / bare_rate:.0%} | {p99:.2f} ms |")


if __name__ == "__main__":
    main()
