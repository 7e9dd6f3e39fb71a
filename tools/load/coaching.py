"""Measures the engine against published play, and checks its puzzles.

    python3 tools/load/coaching.py endings PROBLEMS.pdn [ATTACKING_PROGRAM]
    python3 tools/load/coaching.py verdicts ANNOTATED.pdn
    python3 tools/load/coaching.py puzzles VARIANT

`endings` plays out each problem whose result is a win. `verdicts` reviews each move that a comment calls a loser.
`puzzles` makes new ones, and has a longer search check each of the solver's moves.
"""

import re
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from harness import TABLERO, ask, serving

LEVEL = 9
PUZZLES = 200
# Twenty times the work that checks a move of a puzzle.
CHECK_NODES = 3_000_000
# A move is good from the first score. The next best must be below it, and worse by the second.
GOOD_SCORE, GAP = 60, 50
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
                review = ask(server.port, "/checkers/review", {"game": game})
                found.update(review["plies"][ply]["verdict"] for ply in losers)
                found["the losing_ply"] += review["losing_ply"] in losers
    print(dict(found))


def stands_alone(port: int, puzzle: Any, ply: int) -> bool:
    game = {"variant": puzzle["variant"], "fen": puzzle["fen"], "moves": puzzle["solution"][:ply]}
    if len(ask(port, "/checkers/play", game)["legal"]) == 1:
        return True
    time_ms = 400
    while True:
        began = time.perf_counter()
        reply = ask(port, "/checkers/best", {**game, "lines": 2, "time_ms": time_ms})
        # A search that ends before its time has proved its result.
        if reply["nodes"] >= CHECK_NODES or 1000 * (time.perf_counter() - began) < time_ms:
            break
        time_ms = min(10_000, int(1.1 * time_ms * CHECK_NODES / reply["nodes"]))
    best, second = reply["lines"]
    is_alone = second["score"] < GOOD_SCORE <= best["score"] and second["score"] <= best["score"] - GAP
    return bool(best["move"] == puzzle["solution"][ply] and is_alone)


def puzzles(variant: str) -> None:
    seconds, sound, as_asked = [], 0, 0
    with serving() as server:
        for seed in range(PUZZLES):
            began = time.perf_counter()
            reply = ask(server.port, "/checkers/puzzle", {"variant": variant, "difficulty": 1 + seed % 5, "seed": seed})
            seconds.append(time.perf_counter() - began)
            puzzle = reply["puzzle"]
            sound += all(stands_alone(server.port, puzzle, ply) for ply in range(0, len(puzzle["solution"]), 2))
            as_asked += "warning" not in reply
    print(f"{variant}: of {PUZZLES}, {sound} are sound and {as_asked} have the difficulty that was asked for")
    print(f"the median took {statistics.median(seconds):.2f} s, and the slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    if sys.argv[1] == "endings":
        endings(*sys.argv[2:])
    elif sys.argv[1] == "puzzles":
        puzzles(sys.argv[2])
    else:
        verdicts(sys.argv[2])
