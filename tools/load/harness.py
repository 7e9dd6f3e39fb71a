"""Starts servers on loopback, and sends them requests and load.

The program is $TABLERO, or else the one that `cargo build --profile dist` makes.
"""

import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TABLERO = Path(os.environ.get("TABLERO", ROOT / "target/dist/tablero"))
MOVE = {"board": "0b0b000000000000000000000000b00000000w00000000000000000000000000", "player": "w"}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for(port: int) -> None:
    for _ in range(20_000):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.0005)
    raise TimeoutError(f"nothing listens on port {port}")


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int

    def memory_mib(self, kind: str = "VmHWM") -> float:
        """The peak resident size, or with VmRSS the present one."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{kind}:")[1].split()[0]) / 1024


@contextmanager
def serving(command: Sequence[str | Path] = (TABLERO,), port: int | None = None) -> Iterator[Server]:
    """Runs a server, and stops it with SIGTERM. Its log goes to a file, as a container's would."""
    port = port or free_port()
    with tempfile.TemporaryFile() as log, tempfile.TemporaryDirectory() as data_folder:
        environment = {**os.environ, "TABLERO_LISTEN": f"127.0.0.1:{port}", "XDG_DATA_HOME": data_folder}
        with subprocess.Popen(command, env=environment, stdout=log) as process:
            try:
                wait_for(port)
                yield Server(process, port)
            finally:
                process.terminate()


def encoded(body: object) -> bytes:
    return body if isinstance(body, bytes) else json.dumps(body, separators=(",", ":"), ensure_ascii=False).encode()


def get(port: int, path: str) -> tuple[http.client.HTTPResponse, bytes]:
    return send(port, "GET", path, None)


def post(port: int, path: str, body: object, token: str = "") -> tuple[http.client.HTTPResponse, bytes]:
    return send(port, "POST", path, encoded(body), token)


def send(
    port: int, method: str, path: str, body: bytes | None, token: str = ""
) -> tuple[http.client.HTTPResponse, bytes]:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, body, {"Authorization": f"Bearer {token}"} if token else {})
        response = connection.getresponse()
        return response, response.read()
    finally:
        connection.close()


def ask(port: int, path: str, body: object, token: str = "") -> Any:
    response, text = post(port, path, body, token)
    require(response.status == 200, f"{path}: {text[:300]!r}")
    return json.loads(text)


@dataclass
class Load:
    requests: int
    per_second: float
    p99_ms: float
    failures: int


def wrk(port: int, path: str, body: object, seconds: int, connections: int, prefix: Sequence[str] = ()) -> Load:
    script = f"""
        wrk.method, wrk.body = "POST", [==[{encoded(body).decode()}]==]
        function done(summary, latency)
          local e = summary.errors
          local failures = e.connect + e.read + e.write + e.status + e.timeout
          print("result", summary.requests, summary.duration, latency:percentile(99), failures)
        end"""
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as file:
        file.write(script)
        file.flush()
        url = f"http://127.0.0.1:{port}{path}"
        command = [*prefix, "wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", file.name, url]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    requests, micros, p99, failures = map(float, re.split(r"\s+", output.split("result")[1].strip()))
    return Load(int(requests), requests / micros * 1e6, p99 / 1000, int(failures))


def require(holds: bool, claim: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}")
