"""Real replies of every route, each with the name of its schema."""

import json
from typing import Any

from harness import ROOT, encoded, get, require, send

MAX_GAMES = 50
SERVICE_KEY = "the-service-key-of-the-clients"


class Recorder:
    def __init__(self, port: int) -> None:
        self.port = port
        self.document = json.loads(get(port, "/openapi.json")[1])
        self.replies: list[tuple[str, Any]] = []

    def send(self, path: str, body: object, match_id: str = "", token: str = "", method: str = "") -> Any:
        """A body of None is a GET unless `method` says otherwise, and a string is sent as it is."""
        address = path.replace("{id}", match_id).replace("{seat}", "0").replace("{player}", "ana")
        method = method or ("get" if body is None else "post")
        sent = None if body is None else encoded(body.encode() if isinstance(body, str) else body)
        response, text = send(self.port, method.upper(), address + ("?after=0" if match_id else ""), sent, token)
        if response.getheader("Content-Type") != "application/json":
            return None
        schema = "Failure"
        if response.status == 200:
            operation = self.document["paths"][path][method]
            schema = operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
        self.replies.append((schema, json.loads(text)))
        return self.replies[-1][1]


def send_examples(recorder: Recorder) -> None:
    """A route that is added later is covered through the example in its description."""
    for path, item in recorder.document["paths"].items():
        if path.startswith(("/matches", "/service")):
            continue
        if "get" in item:
            recorder.send(path, None)
            continue
        for content in item["post"]["requestBody"]["content"].values():
            examples = [example["value"] for example in content.get("examples", {}).values()] or [content["example"]]
            for example in examples:
                require(recorder.send(path, example)["error"] == "", f"the example of {path} works")


def play_party(recorder: Recorder, seed: int) -> None:
    # Only a game with its own phrases has the event `phrase_revealed`.
    request = {"players": ["Ana", "José", "花子"], "rounds": 6, "seed": seed, "phrases": ["Más vale tarde que nunca"]}
    reply = recorder.send("/party/new", request)
    while (pending := reply["game"]["pending"])["type"] != "over":
        if pending["type"] == "roll":
            reply = recorder.send("/party/roll", {"state": reply["state"]})
        elif pending["type"] == "move":
            reply = recorder.send("/party/move", {"state": reply["state"], "to": pending["options"][-1]["to"]})
        else:
            reply = recorder.send("/party/auto", {"state": reply["state"], "seats": [pending["player"]]})


def play_matches(recorder: Recorder) -> None:
    clock = {"initial_ms": 60_000}
    made = recorder.send("/matches", {"game": "checkers", "seats": [{"name": "Ana"}, {}], "clock": clock})
    match_id = made["match"]["id"]
    recorder.send("/matches/invite", {"invite": made["invite"]})
    recorder.send("/matches/join", {"invite": made["invite"], "name": "Bo"})
    for action in {"turn": 0, "action": "move", "move": "11-15"}, {"action": "resign"}:
        recorder.send("/matches/{id}/actions", action, match_id, made["token"])
    recorder.send("/matches/{id}/rematch", {}, match_id, made["token"])
    for path in "/matches/{id}", "/matches/{id}/pdn":
        recorder.send(path, None, match_id)
    made = recorder.send("/matches", {"game": "party", "seats": [{"name": "Ana"}, {"bot": 1}], "turn_ms": 60_000})
    recorder.send("/matches/{id}/actions", {"turn": 0, "action": "roll"}, made["match"]["id"], made["token"])


def race_and_pair(recorder: Recorder) -> None:
    recorder.send("/matches/quick", {"game": "checkers", "token": "the-token-of-a-stranger"})
    made = recorder.send(
        "/matches", {"game": "robozzle", "levels": [{"level_id": 0}, {"level_id": 1}], "open_seats": 2}
    )
    match_id, racer = made["match"]["id"], recorder.send("/matches/join", {"invite": made["invite"]})["token"]
    recorder.send("/matches/{id}/actions", {"action": "start"}, match_id, made["host_token"])
    recorder.send("/matches/{id}/actions", {"action": "submit", "level": 0, "program_text": "_F"}, match_id, racer)
    recorder.send("/matches/{id}/programs", None, match_id, racer)


def manage(recorder: Recorder) -> None:
    request = {"game": "party", "seats": [{"player": "ana"}, {"bot": 1}], "metadata": {"cup": "1"}}
    match_id = recorder.send("/service/matches", request, token=SERVICE_KEY)["match"]["id"]
    for method, path, body in (
        ("post", "/matches/{id}/seats/{seat}/token", {}),
        ("post", "/matches/{id}/host/token", {}),
        ("post", "/matches/{id}/seats/{seat}/name", {"name": "Ana"}),
        ("get", "/matches/{id}", None),
        ("post", "/matches/{id}/end", {"winners": [0]}),
        ("get", "/matches", None),
        ("get", "/events", None),
        ("delete", "/players/{player}", None),
        ("delete", "/matches/{id}", None),
    ):
        require(recorder.send(f"/service{path}", body, match_id, SERVICE_KEY, method)["error"] == "", f"{path} works")


def unseen_variants(recorder: Recorder) -> set[str]:
    schemas = recorder.document["components"]["schemas"].values()
    tags = {tag for schema in schemas for tag in schema.get("discriminator", {}).get("mapping", {})}
    text = json.dumps(recorder.replies)
    return {tag for tag in tags if f'"type": "{tag}"' not in text}


def collect(port: int) -> list[tuple[str, Any]]:
    recorder = Recorder(port)
    send_examples(recorder)
    play_matches(recorder)
    race_and_pair(recorder)
    manage(recorder)
    for line in (ROOT / "tests/fixtures/released_routes.jsonl").read_text().splitlines():
        exchange = json.loads(line)
        recorder.send(exchange["path"], exchange.get("request"))
    for seed in range(MAX_GAMES):
        play_party(recorder, seed)
        if not unseen_variants(recorder):
            break
    require(not unseen_variants(recorder), "the games have every kind of event")

    # What a later release may send to a client that was generated today.
    moved = next(reply for schema, reply in recorder.replies if schema == "PartyEventsReply")
    failure = {"play": "", "play2d": "", "error": "new", "code": "not_invented_yet", "field": None}
    later = [("PartyEventsReply", {**moved, "events": [{"type": "not_invented_yet"}]}), ("Failure", failure)]
    return recorder.replies + later
