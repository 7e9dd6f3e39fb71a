"""Measures the English engine against published play.

    python3 tools/load/coaching.py endings PROBLEMS.pdn [ATTACKING_PROGRAM]
    python3 tools/load/coaching.py verdicts ANNOTATED.pdn

`endings` plays out each problem whose result is a win. `verdicts` reviews each move that a comment calls a loser.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from harness import TABLERO, ask, serving

LEVEL = 9
CALLED_A_LOSER = re.compile(r"^\W*(this (move )?)?loses|(the|is the) (losing move|loser)", re.IGNORECASE)


def games(port: int, file: str) -> Any:
    return ask(port, "/checkers/pdn/import", Path(file).read_bytes())["games"]


def is_converted(problem: Any, attacker: int, defender: int) -> bool:
    game: dict[str, Any] = {"fen": problem["fen"], "moves": []}
    position = ask(defender, "/checkers/play", game)
    while position["status"] == "playing":
        port = attacker if position["player"] == problem["winner"] else defender
        reply = ask(port, "/checkers/best", {**game, "level": LEVEL, "seed": 1})
        game["moves"].append(reply["move"])
        position = reply["position"]
    return bool(position["winner"] == problem["winner"])


def endings(file: str, program: str | Path = TABLERO) -> None:
    with serving() as defender, serving([program]) as attacker:
        wins = [problem for problem in games(defender.port, file) if problem["winner"]]
        converted = sum(is_converted(problem, attacker.port, defender.port) for problem in wins)
    print(f"{converted} of {len(wins)} wins converted")


def verdicts(file: str) -> None:
    found: Counter[str] = Counter()
    with serving() as server:
        for game in games(server.port, file):
            notes = [note for note in game["notes"] if note["line"] == 0 and note["ply"] > 0]
            losers = [note["ply"] - 1 for note in notes if CALLED_A_LOSER.search(note["comment"] or "")]
            if losers:
                review = ask(server.port, "/checkers/review", {"fen": game["fen"], "moves": game["moves"]})
                found.update(review["plies"][ply]["verdict"] for ply in losers)
                found["the losing_ply"] += review["losing_ply"] in losers
    print(dict(found))


if __name__ == "__main__":
    if sys.argv[1] == "endings":
        endings(*sys.argv[2:])
    else:
        verdicts(sys.argv[2])
