"""Runs examples/app_server against a real server, as its users would. Its library verifies our webhooks' signatures."""

import base64
import json
import os
import secrets
import sys
import time
from typing import Any

from harness import ROOT, TABLERO, ask, free_port, get, post, require, send, serving


def main() -> None:
    port, app = free_port(), free_port()
    os.environ.update(
        TABLERO_URL=f"http://127.0.0.1:{port}",
        TABLERO_SERVICE_KEY=secrets.token_urlsafe(),
        TABLERO_WEBHOOK_URL=f"http://127.0.0.1:{app}/webhook",
        TABLERO_WEBHOOK_SECRET=f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}",
        no_proxy="*",
    )

    def games(session: str) -> Any:
        return json.loads(send(app, "GET", "/games", None, session)[1])

    with serving([TABLERO], port), serving([sys.executable, ROOT / "examples/app_server/server.py", str(app)], app):
        ana, zoe, eve = (ask(app, "/users", {"name": name})["session"] for name in ("Ana", "Zoë", "Eve"))
        require(ask(app, "/games", {}, ana)["id"] is None, "the first user waits")
        game = ask(app, "/games", {}, zoe)["id"]
        require(games(ana) == [{"id": game, "opponent": "Zoë", "is_my_turn": True, "result": None}], "a game is listed")
        require(post(app, f"/games/{game}/token", {}, eve)[0].status == 400, "another user gets no token")

        first, second = (ask(app, f"/games/{game}/token", {}, user)["token"] for user in (ana, zoe))
        ask(port, f"/matches/{game}/actions", {"turn": 0, "action": "move", "move": "11-15"}, first)
        require(games(zoe)[0]["is_my_turn"], "the list says whose turn it is")
        ask(port, f"/matches/{game}/actions", {"action": "resign"}, second)
        end = time.monotonic() + 30
        while [row["rating"] for row in json.loads(get(app, "/ratings")[1])] != [1516, 1500, 1484]:
            require(time.monotonic() < end, "a signed webhook changes the ratings")
            time.sleep(0.05)
        require(post(app, "/webhook", {"type": "match.turn"})[0].status == 400, "an unsigned webhook is refused")

        send(app, "DELETE", "/me", None, zoe)
        require(games(ana)[0]["opponent"] == "Deleted player", "a user can be erased")
    print("the example app paired, listed, rated and erased its users")


if __name__ == "__main__":
    main()
