"""Times the costliest request that we know for each route, at a tenth of its limit and at the limit.

Each runs on a fresh server whose data segment is capped, so running past the cap would end it.
"""

import time
from collections.abc import Callable

from harness import MOVE, TABLERO, ask, encoded, post, require, serving

MIB = 1 << 20
MEMORY_CAP = 512 * MIB
# Comparing its captures takes just under the most jumps that are tried.
LATTICE = "W:WK1,K7:B2,4,9,12,15,17,18,21,23,26,28,29,34,37,40,48"
LEVEL_ENDING = "B:WK32,21,25,29,30:BK1,3,4,8,12"
RARE_PUZZLE = {"variant": "casual", "seed": 1}
SHORT_MOVES = '[GameType "25"][FEN "W:WKc1:BKf8"]' + " cd2 fe7 dc1 ef8" * 499 + " *"
SHUFFLE = ["1-5", "32-28", "5-1", "28-32"]


def shuffling(scale: float) -> dict[str, object]:
    return {"fen": "B:WK32:BK1", "moves": SHUFFLE * int(500 * scale)}


def many_games(scale: float) -> bytes:
    game = f'[FEN "B:WK32:BK1"]{" ".join(SHUFFLE * 499)}\n'.encode()
    return game * int(scale * 16 * MIB / len(game))


def tagged_games(scale: float) -> bytes:
    """Latin-1 whose every letter takes three bytes in the reply."""
    return b'[Event "' + b"\x80" * int(scale * 16 * MIB - 16) + b'"] *'


def unclosed_tags(_: int, scale: float) -> bytes:
    """Each is compared with a hundred before it, and none may be scanned to the end of the line."""
    header = "".join(f'[T{n:02} ""]' for n in range(100))
    return (header + '[U00 “x][U00 "x]' * int(scale * 16 * MIB / 18 - 100)).encode()


def games_to_export(scale: float) -> bytes:
    return encoded({"games": [shuffling(1)] * int(scale * 32 * MIB / (len(encoded(shuffling(1))) + 2))})


def repeated(piece: str, head: str = "") -> Callable[[int, float], bytes]:
    """A file of one piece of text, again and again."""
    return lambda _, scale: (head + piece * int(scale * (16 * MIB - len(head)) / len(piece))).encode()


def feast(scale: float) -> dict[str, object]:
    """A route through a board of fruit, where each one eaten is looked for a new place."""
    rows = int(100 * scale)
    route = "D".join("RL"[row % 2] * 99 for row in range(rows))
    board = ["@" + "*" * 99] + ["*" * 100] * (rows // 2) + ["." * 100] * (rows - rows // 2 - 1)
    return {"board": board, "mov": route, "seed": 1, "trace": True}


def tangle(scale: float) -> dict[str, object]:
    """Wagons whose order cannot be told, with a parity that lets no order exist."""
    rows = int(100 * scale) - 1
    return {"board": ["o@" + "o" * 97] + ["o" * 99] * (rows - 1), "mov": "U"}


def walled_in(scale: float) -> dict[str, object]:
    """A long train that has shut itself into one end of a board with no tour."""
    rows = int(100 * scale) - 1
    cells = [[row, col if row % 2 else 98 - col] for row in range(2 * rows // 3) for col in range(99)]
    board = [["."] * 99 for _ in range(rows)]
    for row, col in cells:
        board[row][col] = "o"
    board[cells[-1][0]][cells[-1][1]], board[-1][50] = "@", "*"
    return {"board": ["".join(row) for row in board], "train": cells[::-1]}


def largest_level(scale: float) -> dict[str, object]:
    board = [[(row * col + row) % 3 + 3 for col in range(64)] for row in range(int(64 * scale))]
    return {"board": board, "point": [0, 0, 1], "fn": [20] * 5, "timeout": int(10_000 * scale)}


def idle_calls(scale: float) -> dict[str, object]:
    puzzle = {"Colors": ["BB"], "Items": [".*"], "RobotRow": 0, "RobotCol": 0, "RobotDir": 0, "SubLengths": [20] * 5}
    count = max(2, int(18 * scale))
    functions = [f"_L{'_2' * count}_1", "_3" * count, "_4" * count, "_5" * count, "gF" * count]
    return {"puzzle": puzzle, "program_text": "|".join(functions)}


def idle_class(scale: float) -> dict[str, object]:
    """Each step is reached through four functions full of calls that do nothing."""
    board = [[2] * 64 for _ in range(64)]
    board[-1][-1] = 5
    level = {"board": board, "point": [0, 0, 1], "fn": [20] * 5, "max_steps": 10_000}
    functions = ["_5" * 19 + "_2", "_5" * 19 + "_3", "_5" * 19 + "_4", "_5" * 18 + "_L_1", "gF" * 20]
    return {"level": level, "programs": [{"name": "Ana", "program_text": "|".join(functions)}] * int(200 * scale)}


def maze_setup(scale: float) -> dict[str, object]:
    """Every cell of the ring has four ways out, so the routes multiply fastest."""
    ring = int(500 * scale)
    main = {"circular": True, "two_way": True, "positions": [[0, n] for n in range(ring)]}
    lines = [{"two_way": True, "entry": n, "exit": (n * 7 + 3) % ring, "positions": [[1, n]]} for n in range(ring)]
    return {"players": list("abcd"), "rounds": int(100 * scale), "seed": 1, "layout": {"phases": [main, *lines]}}


def maze_state(port: int, scale: float) -> object:
    return ask(port, "/party/new", maze_setup(scale))["state"]


def maze_move(port: int, scale: float) -> dict[str, object]:
    rolled = ask(port, "/party/roll", {"state": maze_state(port, scale), "dice": [6, 6]})
    return {"state": rolled["state"], "to": rolled["options"][0]["to"]}


CASES: list[tuple[str, str, Callable[[int, float], object]]] = [
    ("/move", "1 MiB of ignored keys", lambda _, s: {**MOVE, "x": [[]] * int(340_000 * s)}),
    ("/checkers/play", "2,000 plies, traced", lambda _, s: {**shuffling(s), "trace": True}),
    ("/checkers/play", "a Frisian lattice", lambda _, s: {"variant": "frisian", "fen": LATTICE}),
    ("/checkers/review", "2,000 plies of a known ending", lambda _, s: shuffling(s)),
    ("/checkers/puzzles", "2,000 plies of a level ending", lambda _, s: {**shuffling(s), "fen": LEVEL_ENDING}),
    (
        "/checkers/puzzle",
        "a difficulty that is seldom found",
        lambda _, s: {**RARE_PUZZLE, "difficulty": 1 + int(4 * s)},
    ),
    ("/checkers/best", "10 seconds", lambda _, s: {"time_ms": int(10_000 * s)}),
    ("/checkers/pdn/import", "16 MiB of moves", lambda _, s: many_games(s)),
    ("/checkers/pdn/import", "16 MiB of moves in the short notation", repeated(SHORT_MOVES)),
    ("/checkers/pdn/import", "one 16 MiB tag", lambda _, s: tagged_games(s)),
    (
        "/checkers/pdn/import",
        "16 MiB of open brackets",
        lambda _, s: b'[A "b"]' + b"[ {(1 " * int(s * 16 * MIB / 6 - 2),
    ),
    ("/checkers/pdn/import", "16 MiB of unclosed tags on one line", unclosed_tags),
    ("/checkers/pdn/import", "16 MiB of variations", repeated('[A "b"]9-13' + "(9-14!{a})" * 4000 + "*")),
    ("/checkers/pdn/import", "16 MiB of stray words", repeated('[A "b"]' + " 77z77" * 4000 + "*")),
    ("/checkers/pdn/import", "16 MiB of lattices", repeated(f'[GameType "40"][FEN "{LATTICE}"]' + " " * 600 + "*")),
    ("/checkers/pdn/export", "32 MiB of moves", lambda _, s: games_to_export(s)),
    ("/train", "10,000 steps of eating, traced", lambda _, s: feast(s)),
    ("/train", "an order too hard to tell", lambda _, s: tangle(s)),
    ("/train/new", "100 x 100", lambda _, s: {"rows": int(100 * s), "cols": 100}),
    ("/train/best", "6,500 wagons and no tour", lambda _, s: walled_in(s)),
    (
        "/robozzle/run",
        "10,000 slots, traced",
        lambda _, s: {"level": largest_level(s), "program_text": "_L_1", "trace": True},
    ),
    ("/robozzle/run", "billions of idle slots", lambda _, s: idle_calls(s)),
    ("/robozzle/solve", "64 x 64 for 10 seconds", lambda _, s: {"level": largest_level(s), "time_ms": int(10_000 * s)}),
    ("/robozzle/hint", "the same", lambda _, s: {"level": largest_level(s), "time_ms": int(10_000 * s)}),
    ("/robozzle/grade", "200 programs of 10,000 steps among idle calls", lambda _, s: idle_class(s)),
    ("/robozzle/rate", "64 x 64", lambda _, s: {"level": largest_level(s)}),
    (
        "/robozzle/generate",
        "concepts that are seldom found together",
        lambda _, s: {"seed": 1, "difficulty": 1 + int(3 * s), "concepts": ["paint", "stack", "functions"]},
    ),
    ("/party/new", "1,000 cells", lambda _, s: maze_setup(s)),
    ("/party/roll", "12 steps on that board", lambda p, s: {"state": maze_state(p, s), "dice": [6, 6]}),
    ("/party/move", "the same", maze_move),
    ("/party/auto", "100 rounds on that board", lambda p, s: {"state": maze_state(p, s)}),
]


def measure(path: str, build: Callable[[int, float], object], scale: float) -> tuple[float, float]:
    with serving(["prlimit", f"--data={MEMORY_CAP}", TABLERO]) as server:
        body = encoded(build(server.port, scale))
        began = time.perf_counter()
        response, reply = post(server.port, path, body)
        took = time.perf_counter() - began
        require(response.status == 200, f"{path} is inside the limits: {reply[:200]!r}")
        return 1000 * took, server.memory_mib()


def main() -> None:
    for path, name, build in CASES:
        (tenth, _), (whole, memory) = measure(path, build, 0.1), measure(path, build, 1)
        print(f"| `{path}` | {name} | {tenth:,.1f} | {whole:,.1f} | {memory:.0f} |", flush=True)
        require(memory < 256, "memory stays under 256 MiB")


if __name__ == "__main__":
    main()
