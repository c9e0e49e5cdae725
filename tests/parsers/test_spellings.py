"""A maze reads back the same, however it is spelled and however it was saved."""

import json
from itertools import product
from random import Random

import oracle
import pytest

from astar_cli import parse

LEGENDS = {
    "ab": {"wall": "%", "floor": "o", "marks": "AB"},
    "se": {"wall": "x", "floor": "0", "marks": "se"},
    "matrix": {"wall": "1", "floor": "0", "marks": "SE"},
    "tiles": {"wall": "█", "floor": "·", "marks": "SG"},
    "terrain": {"wall": "-1", "floor": "1", "marks": "SE"},
}


def joined(separator, before="", after="", cell="{}"):
    return lambda rows: "\n".join(
        before + separator.join(map(cell.format, row)) + after for row in rows
    )


def floats(rows):
    return [[f"{float(s):.18e}" if s[-1].isdigit() else s for s in row] for row in rows]


SPELLINGS = {
    "packed": joined(""),
    "spaced": joined(" "),
    "wide": joined("   ", after=" "),
    "aligned": joined("", cell="{:>6}"),
    "commas": joined(","),
    "commas and spaces": joined(", "),
    "trailing commas": joined(",", after=","),
    "semicolons": joined(";"),
    "tabs": joined("\t"),
    "quoted": joined(",", cell='"{}"'),
    "savetxt": lambda rows: joined(" ")(floats(rows)),
    "json": json.dumps,
    "indented json": lambda rows: json.dumps({"maze": rows}, indent=1),
    "python": lambda rows: (
        "maze = [\n" + joined(", ", "    [", "],  # a row", "{!r}")(rows) + "\n]"
    ),
    "printed rows": joined(", ", "[", "]"),
    "rows cut out of an array": joined(", ", "{", "},"),
    "numpy": lambda rows: "array([" + joined(" ", "[", "]")(rows) + "], dtype=object)",
    "java": lambda rows: "int[][] m = {\n" + joined(",", "new int[]{", "}, // row")(rows) + "\n};",
    "c": lambda rows: (
        f"char m[{len(rows)}][{len(rows[0])}] = {{"
        + ",".join(f"'{s}'" for row in rows for s in row)
        + "};"
    ),
    "strings": lambda rows: json.dumps(["".join(row) for row in rows], ensure_ascii=False),
}
SAVINGS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: (text + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "powershell": lambda text: text.encode("utf-16"),
    "indented": lambda text: ("\n\n  " + text.replace("\n", "\n  ") + "\n\n").encode(),
    "titled": lambda text: (
        f"My first maze (easy)\n====================\n\n{text}\n\nGood luck!".encode()
    ),
    "fenced": lambda text: f"## Level 1\n\n```text\n{text}\n```\n\n---\n".encode(),
}


def sample(rng, format):
    """A maze that holds a wall and a plain floor cell, so that its format shows."""
    while True:
        costs = (1, 2, 17, 0.5) if format == "terrain" else (1,)
        grid, start, goal = oracle.random_grid(rng, least=3, costs=costs)
        others = [grid[r][c] for r, c in oracle.cells(grid) if (r, c) not in (start, goal)]
        if None in others and 1 in others:
            grid[start[0]][start[1]] = grid[goal[0]][goal[1]] = 1
            return grid, start, goal


def contents(maze):
    cells = [
        (maze.costs[i] if maze.costs else 1) if kind else None for i, kind in enumerate(maze.ground)
    ]
    rows = [cells[top : top + maze.cols] for top in range(0, len(cells), maze.cols)]
    return maze.format, rows, maze.start, maze.goals


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_reads_back_the_same(spelling):
    rng = Random(spelling)
    for format, saving in 3 * [*product(LEGENDS, SAVINGS)]:
        if format == "terrain" and spelling in ("packed", "strings"):
            continue
        grid, start, goal = sample(rng, format)
        data = SAVINGS[saving](
            SPELLINGS[spelling](oracle.as_text(grid, start, goal, **LEGENDS[format]))
        )
        assert contents(parse(data)) == (format, grid, start, (goal,)), data


@pytest.mark.parametrize("spelling", ["spaced", "wide", "commas", "tabs"])
def test_one_long_number_among_digits_is_a_cost(spelling):
    rng = Random(spelling)
    for _ in range(200):
        cols = rng.randint(3, 9)
        grid = [[rng.randint(3, 9) for _ in range(cols)] for _ in range(rng.randint(2, 30))]
        rng.choice(grid)[rng.randrange(cols)] = rng.choice([None, 10, 250, 0.5])
        text = SPELLINGS[spelling](oracle.as_text(grid, **LEGENDS["terrain"]))
        assert contents(parse(text))[1] == grid, text


@pytest.mark.parametrize("spelling", ["packed", "spaced", "commas", "json", "strings"])
def test_space_floor_inside_a_wall_reads_back_the_same(spelling):
    rng = Random(spelling)
    for saving in 8 * [*SAVINGS]:
        inner, start, goal = sample(rng, "tiles")
        wall = [None] * (len(inner[0]) + 2)
        grid = [wall, *([None, *row, None] for row in inner), wall]
        start, goal = (start[0] + 1, start[1] + 1), (goal[0] + 1, goal[1] + 1)
        text = SPELLINGS[spelling](oracle.as_text(grid, start, goal, floor=" "))
        for data in (SAVINGS[saving](text), SAVINGS[saving](f"{len(grid)} {len(wall)}\n{text}")):
            assert contents(parse(data)) == ("tiles", grid, start, (goal,)), data
