"""Ten times the cells should cost about ten times the time and memory, in every format."""

import io
import json
import sys
import time
import tracemalloc
from random import Random

from PIL import Image

from astar_cli import draw, generate, parse, solve
from astar_cli.parsers.text.legend.legends import LEGENDS

SIDES = (501, 1585)
MOST = 16


def rows_of(side, name="tiles"):
    return draw(generate(side, side, seed=1, format=name)).splitlines()


def as_numbers(side):
    return [[int(char == "#") for char in row] for row in rows_of(side)]


def line_drawing(side):
    strokes = ["+-", "| "]
    return "\n".join(
        "".join(strokes[r % 2][c % 2] if char == "#" else " " for c, char in enumerate(row))
        for r, row in enumerate(rows_of(side))
    )


def bitmask(side):
    """Each cell's walls as a hex digit. The ends are openings in the border."""
    rows = rows_of(side)
    sides = (-1, 0), (0, 1), (1, 0), (0, -1)
    return "\n".join(
        "".join(
            f"{sum((rows[r + a][c + b] == '#') << bit for bit, (a, b) in enumerate(sides)):x}"
            for c in range(1, side, 2)
        )
        for r in range(1, side, 2)
    )


def decimals(side):
    chance = Random(1).random
    rows = [[f"{1 + 9 * chance():.6f}" for _ in range(side)] for _ in range(side)]
    rows[0][0], rows[-1][-1] = "S", "E"
    return "\n".join(map(",".join, rows))


def picture(side):
    pixels, stream = bytes(255 * (char != "#") for char in "".join(rows_of(side))), io.BytesIO()
    Image.frombytes("L", (side, side), pixels).save(stream, "PNG")
    return stream.getvalue()


def moving_ai(side):
    cells = "\n".join(rows_of(side)).translate(str.maketrans("# SE", "@.AB"))
    return f"type octile\nheight {side}\nwidth {side}\nmap\n{cells}"


WRITERS = {
    **{
        legend.name: lambda side, name=legend.name: "\n".join(rows_of(side, name))
        for legend in LEGENDS
    },
    "matrix as CSV": lambda side: "\n".join(",".join(map(str, row)) for row in as_numbers(side)),
    "matrix as JSON": lambda side: json.dumps(as_numbers(side)),
    "different costs": decimals,
    "lines": line_drawing,
    "bitmask": bitmask,
    "movingai": moving_ai,
    "image": picture,
}


def cost_of(data):
    """Seconds and peak bytes of Python's heap to read it."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        maze = parse(data)
        times.append(time.perf_counter() - began)
    assert solve(maze)
    tracemalloc.start()
    parse(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


if __name__ == "__main__":
    worst = 0
    print("reading ten times the cells     time  memory")
    for name, write in WRITERS.items():
        small, large = (cost_of(write(side)) for side in SIDES)
        ratios = large[0] / small[0], large[1] / small[1]
        print(
            f"  {name:26}{ratios[0]:7.1f}x{ratios[1]:7.1f}x   {1000 * large[0]:.0f} ms", flush=True
        )
        worst = max(worst, *ratios)
    sys.exit(worst > MOST)
