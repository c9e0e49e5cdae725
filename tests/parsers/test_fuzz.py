"""Any bytes give a maze that can be searched and drawn, or a MazeError. Nothing else.

For a long run: python tests/parsers/test_fuzz.py SECONDS [FIRST_SEED]
"""

import itertools
import sys
import time
import traceback
from contextlib import suppress
from random import Random

import test_layouts
import test_walls
from test_cases import READ, REFUSED
from test_images import draw as picture
from test_images import saved

from astar_cli import MazeError, draw, parse, solve

PICTURES = [
    saved(picture(2, 1, wall), kind)
    for wall in ("black", "red")
    for kind in ("PNG", "BMP", "GIF", "PPM", "JPEG")
]
CASES = READ + REFUSED + test_layouts.SEVERAL
SEEDS = [case.values[:2] for case in CASES if len(case.values[0]) < 500]
SEEDS += [
    (write(test_walls.random_cells(Random(1)), Random(1)), {})
    for write in test_walls.WRITERS.values()
]
SEEDS += [("\n".join(",".join(f"{r}.{c}5" for c in range(7)) for r in range(7)), {})]
SEEDS += [(data, {}) for data in PICTURES]
PIECES = [
    *"\n\r\t ,;\"'[]{}()#%.*+-|0129SEABsexo█─│┌┼²٣\0",
    *("```", '"""', "-1", "1e999", "9" * 30, "nan", "\n\n", "  ", "Maze", "type octile\n", "3 3\n"),
    *("null", "_", "|---|", '"start": ', "0x", "[]", "{}"),
]
FLAGS = {
    "format": [
        "image",
        "movingai",
        "lines",
        "bitmask",
        "ab",
        "se",
        "matrix",
        "terrain",
        "pacman",
        "tiles",
    ],
    "wall": ["#", "0", "1", " ", "*", "-1", "+-|", "\t", "1..9", "nan"],
    "floor": [".", "0", " ", "o", ","],
    "costs": [{"1": 0}, {".": 2}, {"*": 3}],
    "maze": [1, 2],
    "lines": ["1..", "2..", "1..2", "2..3", "1..3"],
    "delimiter": ["none", "space", "tab", ",", ";", "|", "[", "1", "é"],
    "stack": [True],
    "climb": [1],
    "start": ["top-left", "1,1", "S", "2", " ", "|"],
    "goal": ["bottom-right", "0,1", ".", "*", "-"],
}


def mutated(rng):
    text, flags = rng.choice(SEEDS)
    data = bytearray(text.encode() if isinstance(text, str) else text)
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        at = rng.randint(0, len(data))
        piece = rng.choice(
            [b"", rng.randbytes(1), data[: rng.randint(0, 30)], *[rng.choice(PIECES).encode()] * 5]
        )
        data[at : at + rng.choice([0, 0, 1, 1, 1, 5, 50])] = piece
    extra = {flag: rng.choice(values) for flag, values in FLAGS.items() if rng.random() < 0.12}
    return (
        rng.randbytes(rng.randint(0, 40)) if rng.random() < 0.02 else bytes(data)
    ), flags | extra


def exercise(data, flags, figure):
    with suppress(MazeError):
        text = draw(solve(parse(data, **flags)), stats=True, show=figure)
        assert text.replace("\n", "").replace("\t", "").isprintable()


def attempt(seed):
    rng = Random(seed)
    return *mutated(rng), rng.choice([None, "f"])


def test_mutated_files(monkeypatch):
    monkeypatch.setattr(
        "astar_cli.model.maze.MOST_CELLS", 10**6
    )  # a header can ask for minutes of work
    for seed in range(4000):
        exercise(*attempt(seed))


def test_a_picture_past_pillows_own_limit_is_read(monkeypatch):
    """A mutated header once showed that Pillow checks its limit again, on every crop."""
    monkeypatch.setattr("PIL.Image.MAX_IMAGE_PIXELS", 10)
    assert parse(saved(picture(scale=4, margin=3))).rows == 34


if __name__ == "__main__":
    deadline, places = time.monotonic() + float(sys.argv[1]), set()
    for seed in itertools.count(first := int(sys.argv[2]) if sys.argv[2:] else 0):
        try:
            exercise(*attempt(seed))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (place.filename, place.lineno) not in places:
                places.add((place.filename, place.lineno))
                print(f"{place.filename}:{place.lineno} {error!r}\n    {attempt(seed)}", flush=True)
        if time.monotonic() > deadline:
            sys.exit(
                f"{seed - first:,} inputs, {len(places)} faults"
                if places
                else print(f"{seed - first:,} inputs, no fault")
            )
