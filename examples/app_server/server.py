"""A small app with users of its own, built on Tablero's service routes. It pairs them, lists their games and rates them.

It needs `pip install standardwebhooks`. docs/own-server.md shows how to run it. It keeps everything in memory, where a
real app has a database.
"""

import json
import os
import secrets
import sys
import threading
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

TABLERO_URL = os.environ.get("TABLERO_URL", "http://127.0.0.1:7100")
SERVICE_KEY = os.environ["TABLERO_SERVICE_KEY"]
WEBHOOK = Webhook(os.environ["TABLERO_WEBHOOK_SECRET"])
DAY_MS = 24 * 60 * 60 * 1000
# The most that one game can change an Elo rating.
ELO_STEP = 32


@dataclass
class User:
    name: str
    # Tablero knows a user by this id. The session is the user's secret, and never leaves this app.
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    session: str = field(default_factory=secrets.token_urlsafe)
    rating: float = 1500


users: dict[str, User] = {}
waiting: list[User] = []
rated_events: set[str] = set()
lock = threading.Lock()


def tablero(method: str, path: str, body: object = None) -> Any:
    content = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {SERVICE_KEY}"}
    request = urllib.request.Request(f"{TABLERO_URL}/service{path}", content, headers, method=method)
    with urllib.request.urlopen(request, timeout=30) as response:
        return json.load(response)


def sign_up(name: str) -> object:
    user = User(name)
    users[user.id] = user
    return {"session": user.session}


def pair(user: User) -> object:
    """The first user waits, and the next one starts a correspondence game against them."""
    if waiting in ([], [user]):
        waiting[:] = [user]
        return {"id": None}
    seats = [{"name": player.name, "player": player.id} for player in (waiting[0], user)]
    made = tablero("POST", "/matches", {"game": "checkers", "seats": seats, "turn_ms": 3 * DAY_MS})
    waiting.clear()
    return {"id": made["match"]["id"]}


def games_of(user: User) -> object:
    games = []
    for summary in tablero("GET", f"/matches?player={user.id}")["matches"]:
        seat = seat_of(user, summary)
        games.append(
            {
                "id": summary["id"],
                "opponent": summary["seats"][1 - seat]["name"],
                "is_my_turn": seat in summary["waiting_for"],
                "result": summary["result"],
            }
        )
    return games


def seat_of(user: User, summary: Any) -> int:
    """It raises ValueError if the match is not this user's."""
    return [seat["player"] for seat in summary["seats"]].index(user.id)


def open_game(user: User, match_id: str) -> object:
    """Gives the user's device a token, with which it plays on Tablero's public routes. The app stores no token."""
    path = f"/matches/{urllib.parse.quote(match_id, safe='')}"
    seat = seat_of(user, tablero("GET", path)["summary"])
    return {"seat": seat, "token": tablero("POST", f"{path}/seats/{seat}/token")["token"]}


def erase(user: User) -> object:
    tablero("DELETE", f"/players/{user.id}")
    waiting[:] = [other for other in waiting if other is not user]
    del users[user.id]
    return {}


def rate(event: Any) -> object:
    # A webhook can arrive more than once.
    if event["type"] != "match.ended" or event["result"]["reason"] == "aborted" or event["id"] in rated_events:
        return {}
    rated_events.add(event["id"])
    # An erased user's seat is null.
    if all(player in users for player in event["seats"]):
        first, second = (users[player] for player in event["seats"])
        score = {(0,): 1.0, (1,): 0.0}.get(tuple(event["result"]["winners"]), 0.5)
        change = ELO_STEP * (score - 1 / (1 + 10 ** ((second.rating - first.rating) / 400)))
        first.rating += change
        second.rating -= change
    return {}


def ratings() -> object:
    best_first = sorted(users.values(), key=lambda user: -user.rating)
    return [{"name": user.name, "rating": round(user.rating)} for user in best_first]


class Handler(BaseHTTPRequestHandler):
    def route(self, body: bytes) -> object:
        session = self.headers.get("Authorization", "").removeprefix("Bearer ").encode()
        user = next((user for user in users.values() if secrets.compare_digest(user.session.encode(), session)), None)
        match self.command, self.path.split("/")[1:], user:
            case "POST", ["webhook"], _:
                return rate(WEBHOOK.verify(body, dict(self.headers.items())))
            case "POST", ["users"], _:
                return sign_up(str(json.loads(body)["name"]))
            case "GET", ["ratings"], _:
                return ratings()
            case "POST", ["games"], User() as user:
                return pair(user)
            case "GET", ["games"], User() as user:
                return games_of(user)
            case "POST", ["games", match_id, "token"], User() as user:
                return open_game(user, match_id)
            case "DELETE", ["me"], User() as user:
                return erase(user)
        raise ValueError("there is no such route, or it needs a session")

    def answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            with lock:
                status, reply = 200, self.route(body)
        except (KeyError, ValueError, WebhookVerificationError) as error:
            status, reply = 400, {"error": str(error)}
        except urllib.error.URLError as error:
            status, reply = 502, {"error": f"Tablero: {error}"}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_DELETE = answer

    def log_message(self, *_: object, **__: object) -> None:
        """A path may hold a match's id, which is a secret."""


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 7200), Handler).serve_forever()
