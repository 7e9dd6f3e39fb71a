"""Puts two replicas behind nginx with deploy/nginx.conf, and shows that any replica can answer any request.

python3 tools/load/balancer.py POSTGRES_URL
"""

import http.client
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from harness import MOVE, ROOT, TABLERO, ask, free_port, get, require, serving, wait_for, wrk

RESTARTS = 6


def start_nginx(folder: Path, front: int, replicas: list[int]) -> subprocess.Popen[bytes]:
    site = (ROOT / "deploy/nginx.conf").read_text()
    for usual, port in zip((7100, 7101, 7102), (front, *replicas), strict=True):
        site = site.replace(f":{usual}", f":{port}")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    log = "log_format replica '$uri $upstream_addr'; access_log access.log replica;"
    (folder / "nginx.conf").write_text(f"daemon off; pid pid; events {{}} http {{ {paths} {log} {site} }}")
    folder.chmod(0o755)
    nginx = subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
    wait_for(front)
    return nginx


def play_party(port: int, seed: int) -> Any:
    reply = ask(port, "/party/new", {"players": ["Ana", "Bo", "Cy"], "rounds": 5, "seed": seed})
    while (pending := reply["game"]["pending"])["type"] != "over":
        reply = ask(port, "/party/auto", {"state": reply["state"], "seats": [pending["player"]]})
    return reply


def play_match(front: int, plies: int) -> str:
    """Plays against a bot, following a stream that it opens again whenever it ends. Returns the match's id."""
    made = ask(
        front, "/matches", {"game": "checkers", "variant": "international", "seats": [{"name": "A"}, {"bot": 1}]}
    )
    path, versions = f"/matches/{made['match']['id']}", list[int]()
    while len(versions) < plies:
        with closing(http.client.HTTPConnection("127.0.0.1", front, timeout=10)) as connection:
            connection.request("GET", f"{path}/events", headers={"Last-Event-ID": str(len(versions))})
            for message in (json.loads(line[5:]) for line in connection.getresponse() if line.startswith(b"data:")):
                versions += [entry["version"] for entry in message["entries"]]
                match = message["match"]
                if len(versions) >= plies:
                    break
                if match["waiting_for"] == [0]:
                    time.sleep(0.5)
                    move = match["checkers"]["position"]["legal"][0]["move"]
                    ask(
                        front, f"{path}/actions", {"turn": match["turn"], "action": "move", "move": move}, made["token"]
                    )
    require(versions == list(range(1, len(versions) + 1)), "a stream skips and repeats nothing")
    return str(made["match"]["id"])


def main() -> None:
    command: list[str | Path] = [TABLERO, "--database", sys.argv[1]]
    front, ports = free_port(), [free_port(), free_port()]
    with tempfile.TemporaryDirectory() as name, ExitStack() as running, ThreadPoolExecutor(2) as thread:
        replicas = [running.enter_context(serving(command, port)) for port in ports]
        nginx = running.enter_context(start_nginx(Path(name), front, ports))
        running.callback(nginx.terminate)

        for seed in range(5):
            require(play_party(front, seed) == play_party(ports[0], seed), "a game is the same across two replicas")
        served = Counter(line.split()[1] for line in (Path(name) / "access.log").read_text().splitlines())
        require(len(served) == 2 and max(served.values()) - min(served.values()) <= 2, "the replicas take turns")
        print(f"five party games alternated between the replicas: {sorted(served.values())} requests")

        load = thread.submit(wrk, front, "/move", MOVE, RESTARTS + 2, 32)
        match = thread.submit(play_match, front, 3 * RESTARTS)
        for turn in range(RESTARTS):
            time.sleep(0.7)
            old = replicas[turn % 2]
            old.process.terminate()
            require(old.process.wait(15) == 0, "a replica exits with 0")
            replicas[turn % 2] = running.enter_context(serving(command, old.port))
        print(f"{RESTARTS} restarts under load: {load.result().failures} of {load.result().requests:,} requests lost")
        require(load.result().failures == 0, "a rolling restart loses no request")

        # With no replica left, nginx reports an error for each request.
        match_id = match.result()
        for replica in replicas:
            replica.process.kill()
            replica.process.wait()
        for path in ("/health", f"/matches/{match_id}", f"/match/{match_id}", f"/{match_id}", "/service/players/ana"):
            require(get(front, path)[0].status == 502, "nginx finds no replica")
        for log in ("access.log", "error.log"):
            text = (Path(name) / log).read_text()
            require("/health" in text and match_id not in text, f"{log} has other requests, but no match's id")
            require("/players/ana" not in text, f"{log} has no player's id")


if __name__ == "__main__":
    main()
