"""Plays whole games against `tablero hub` through a real client, with pondering and `stop`.

Usage: hub.py CLIENT, where CLIENT is pydraughts-0.6.7, pydraughts-0.5.7 or py-draughts-1.10.1. All three are
imported as `draughts`, so PYTHONPATH must lead to the right one.

The client referees the games, and fails on an illegal move or ponder move.
"""

import importlib
import logging
import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

PROGRAM = os.environ.get("TABLERO", "target/dist/tablero")
# pydraughts' name for each variant, and the engine's. Each of the three has its own numbering.
VARIANTS = {"standard": "normal", "russian": "russian", "english": "english"}
MAX_PLIES = 300
draughts: Any = importlib.import_module("draughts")


class FailOnWarning(logging.Handler):
    """pydraughts only logs a line that it does not understand, such as an error."""

    def emit(self, record: logging.LogRecord) -> None:
        raise AssertionError(record.getMessage())


def play_with_pydraughts(variant: str, is_old: bool) -> str:
    """The engine moves first, and ponders while its opponent plays the expected move or a random one."""
    engines: Any = importlib.import_module("draughts.engine")
    engine = engines.HubEngine([PROGRAM, "hub", "--threads=1"])
    engine.configure({"variant": VARIANTS[variant], "book": False, "threads": 2, "tt-size": 20})
    if is_old:
        engine.configure({"numbering": "top-left"})
    engine.init()
    # A time below the increment reaches the engine as a negative one.
    limits = [
        engines.Limit(movetime=0.02),
        engines.Limit(time=0.05, inc=0.1),
        engines.Limit(depth=6),
        engines.Limit(nodes=9000),
    ]
    board = draughts.Game(variant) if is_old else draughts.Board(variant)
    chance, hits, stops = random.Random(1), 0, 0

    def push(board: Any, move: Any) -> None:
        board.push(move.board_move if is_old else move)

    def random_move() -> Any:
        if is_old:
            return draughts.Move(board, board_move=chance.choice(board.legal_moves()[0]))
        return chance.choice(board.legal_moves())

    def is_over(board: Any) -> bool:
        return bool(board.is_over()) or len(board.move_stack) >= MAX_PLIES

    with ThreadPoolExecutor(1) as pool:
        result = engine.play(board, limits[0], ponder=False)
        while True:
            push(board, result.move)
            if is_over(board):
                break
            expected, limit = board.copy(), chance.choice(limits)
            push(expected, result.ponder or random_move())
            pondering = None if is_over(expected) else pool.submit(engine.play, expected, limit, True)
            while pondering and engine._last_sent != "go ponder":
                time.sleep(0.001)
            if pondering and chance.random() < 0.5:
                engine.ponderhit()
                board, result, hits = expected, pondering.result(timeout=30), hits + 1
                continue
            if pondering:
                engine.stop()
                pondering.result(timeout=30)
                stops += 1
            push(board, random_move())
            if is_over(board):
                break
            result = engine.play(board, limit, ponder=False)
    engine.ping()
    engine.quit()
    engine.p.communicate(timeout=30)
    assert engine.p.returncode == 0 and board.is_over() and hits and stops, (variant, hits, stops)
    return f"{len(board.move_stack)} plies, {hits} ponder hits, {stops} stops"


def play_with_py_draughts(board: Any, **limit: float) -> str:
    """This client has only the 10 x 10 board, and does not ponder. The engine plays both sides."""
    plies = 0
    with draughts.HubEngine(PROGRAM, **limit) as engine:
        assert engine.info.name == "Tablero" and "numbering" in engine.params
        engine.new_game()
        while not board.game_over and plies < MAX_PLIES:
            board.push(engine.get_best_move(board))
            plies += 1
        assert engine.ping() and board.game_over
    return f"{plies} plies"


def main(client: str) -> None:
    if client.startswith("py-draughts"):
        importlib.import_module("loguru").logger.remove()
        for limit in ({"time_limit": 0.01}, {"depth_limit": 4}):
            print(client, limit, play_with_py_draughts(draughts.StandardBoard(), **limit), flush=True)
        return
    logging.getLogger("pydraughts").addHandler(FailOnWarning(logging.WARNING))
    for variant in VARIANTS:
        print(client, variant, play_with_pydraughts(variant, client.startswith("pydraughts-0.5")), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
