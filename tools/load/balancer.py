"""Puts two replicas behind nginx with deploy/nginx.conf, and shows that any replica can answer any request."""

import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from harness import MOVE, ROOT, ask, free_port, require, serving, wait_for, wrk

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


def main() -> None:
    front, ports = free_port(), [free_port(), free_port()]
    with tempfile.TemporaryDirectory() as name, ExitStack() as running, ThreadPoolExecutor(1) as thread:
        replicas = [running.enter_context(serving(port=port)) for port in ports]
        nginx = running.enter_context(start_nginx(Path(name), front, ports))
        running.callback(nginx.terminate)

        for seed in range(5):
            require(play_party(front, seed) == play_party(ports[0], seed), "a game is the same across two replicas")
        served = Counter(line.split()[1] for line in (Path(name) / "access.log").read_text().splitlines())
        require(len(served) == 2 and max(served.values()) - min(served.values()) <= 2, "the replicas take turns")
        print(f"five party games alternated between the replicas: {sorted(served.values())} requests")

        load = thread.submit(wrk, front, "/move", MOVE, RESTARTS + 2, 32)
        for turn in range(RESTARTS):
            time.sleep(0.7)
            old = replicas[turn % 2]
            old.process.terminate()
            require(old.process.wait(15) == 0, "a replica exits with 0")
            replicas[turn % 2] = running.enter_context(serving(port=old.port))
        print(f"{RESTARTS} restarts under load: {load.result().failures} of {load.result().requests:,} requests lost")
        require(load.result().failures == 0, "a rolling restart loses no request")


if __name__ == "__main__":
    main()
