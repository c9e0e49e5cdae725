"""However walls between cells are written, they give the same lattice."""

import json
from itertools import product
from random import Random

import pytest
from examples import CORNERS, case

from astar_cli import draw, parse, solve

STEPS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}


def random_cells(rng):
    """Rows of cells, each a dict of whether its sides are walls."""
    rows, cols = rng.randint(4, 7), rng.randint(4, 7)
    walls = {side: rng.random() < 0.4 for side in product(range(2 * rows), range(2 * cols))}

    def is_wall(row, col, down, right):
        is_inner = 0 <= row + down < rows and 0 <= col + right < cols
        return not is_inner or walls[2 * row + down, 2 * col + right]

    return [
        [{side: is_wall(r, c, *step) for side, step in STEPS.items()} for c in range(cols)]
        for r in range(rows)
    ]


def lattice_of(cells):
    width = 2 * len(cells[0]) + 1
    blocks = bytearray(width * (2 * len(cells) + 1))
    for (r, row), c in product(enumerate(cells), range(len(cells[0]))):
        blocks[middle := (2 * r + 1) * width + 2 * c + 1] = 1
        for side, (down, right) in STEPS.items():
            blocks[middle + down * width + right] = not row[c][side]
    return bytes(blocks)


def masks(cell_format, separator):
    def write(cells, rng):
        order, sense = rng.sample(list(STEPS), 4), rng.random() < 0.5
        numbers = [
            [sum((cell[side] == sense) << bit for bit, side in enumerate(order)) for cell in row]
            for row in cells
        ]
        return "\n".join(separator.join(map(cell_format.format, row)) for row in numbers)

    return write


def matrices(cells, rng):
    sides = rng.sample(["east", "south"], 2)
    blocks = ("\n".join(" ".join(str(+c[side]) for c in row) for row in cells) for side in sides)
    return f"{len(cells)} {len(cells[0])}\n" + "\n\n".join(blocks)


def table(cells, rng):
    """With x and y either way round, and y upwards or downwards."""
    turn, flip, words = (
        rng.choice([1, -1]),
        rng.choice([1, -1]),
        rng.choice(["01", "10", ["no", "wall"]]),
    )
    lines = [
        ",".join([*map(str, (c, r)[::turn]), *(words[wall] for wall in cell.values())])
        for r, row in enumerate(cells[::flip])
        for c, cell in enumerate(row)
    ]
    return "\n".join(["x,y,N,S,W,E", *rng.sample(lines, len(lines))])


def underscores(cells, rng):
    width, post = rng.choice([1, 2]), rng.choice("_ .")
    lines = [" " + post.join(["_" * width] * len(cells[0]))]
    for row in cells:
        parts = (" _"[c["south"]] * width + ("|" if c["east"] else post) for c in row)
        lines.append("|" + "".join(parts))
    return "\n".join(lines)


WRITERS = {
    "hex": masks("{:x}", ""),
    "numbers": masks("{}", ", "),
    "bytes": masks("0x{:02X}", ", "),
    "bits": masks("{:04b}", " "),
    "matrices": matrices,
    "table": table,
    "spaced table": lambda cells, rng: table(cells, rng).replace(",", " "),
    "objects": lambda cells, rng: json.dumps({"cells": cells}),
    "lists": lambda cells, rng: json.dumps([[{"walls": [*c.values()]} for c in r] for r in cells]),
    "underscores": underscores,
}


@pytest.mark.parametrize("spelling", WRITERS)
def test_every_spelling_gives_the_same_lattice(spelling):
    rng = Random(spelling)
    for _ in range(40):
        text = WRITERS[spelling](cells := random_cells(rng), rng)
        maze = parse(text, **CORNERS)
        assert maze.lattice == lattice_of(cells), text
        assert parse(draw(solve(maze))).lattice == maze.lattice


SIDES = "x,y,north,south,west,east,holds\n0,0,1,1,1,0,S\n1,0,1,1,0,1,E"
READ = [
    case("d53\nd56", "bitmask 2x3 3", **CORNERS),
    case("d553\nd556\n\n0,0\n3,1\nEEESEEES", "bitmask 2x4 4"),
    case("13 5 3\n13 5 6", "terrain 2x3 14", format="terrain", **CORNERS),
    case("15 15 15\n15 15 15", "terrain 2x3 45", **CORNERS),
    case("9 3\n12 6", "terrain 2x2 9", **CORNERS),
    case("9 3\n12 6", "bitmask 2x2 2", format="bitmask", **CORNERS),
    case("5 5 3\n13 5 4", "terrain 2x3 12", **CORNERS),
    case("5 5 5 3\n9 5 5 6\n12 5 5 5", "bitmask 3x4 11"),
    case(SIDES, "bitmask 1x2 1"),
    case(" _____\n|___  |\n|  ___|\n|_____|", "lines 3x3 8", **CORNERS),
    case(" ___ ___\n|       |\n|___|___|", "lines 2x2 2", **CORNERS),
    case(" _ _ _\n|S _  |\n|_|E _|\n|_ _ _|", "lines 3x3 4"),
    case("d553\n9556\nc557\n\n1,0\n2,1\nEESW", "bitmask 3x4 4"),
]
REFUSED = [
    case("1 5 3\n9 2 6", "not in the bitmask format", format="bitmask"),
    case("1 1 1 1\n1 1 1 1\n1 1 1 1", "not in the bitmask format", format="bitmask"),
    case(SIDES.replace("0,S", "1,S"), "neighbours disagree"),
    case(SIDES + "\n0,1,1,1,1,1,", "missing"),
    case(SIDES.replace("1,0,1,1,0,1,E", "0,0,1,1,0,1,E"), "is listed twice"),
    case(SIDES.replace(",E", ",S"), "more than one cell is the start"),
    case('[[{"wall": false, "cost": 2}, {"wall": true, "cost": 1}]]', "rows of costs"),
    case(SIDES, "--wall does not apply", wall="1"),
    case("+-+-+\n|S E|\n+-+-+", "--cost does not apply", costs={" ": 2}),
    case("d553\n9556\nc557\n\n1,0\n2,1", "x,y or row,col"),
    case("d553\n9556\nc557\n\n1,0\n2,1\nEEESW", "x,y or row,col"),
]


def test_a_route_beside_two_pairs_says_which_way_round_they_are():
    assert parse("d553\n9556\nc557\n\n1,0\n2,1\nEESW").start == (0, 1)
    assert parse("d553\n9556\nc557\n\n1,0\n2,1\nEWSE").start == (1, 0)


def test_a_micromouse_table_has_no_headings_and_counts_y_upwards():
    rng = Random(1)
    cells = next(c for c in iter(lambda: random_cells(rng), None) if len(c) == len(c[0]))
    lines = [
        f"{x} {y} " + " ".join(str(+cell[side]) for side in ("north", "east", "south", "west"))
        for x, column in enumerate(zip(*cells))
        for y, cell in enumerate(column[::-1])
    ]
    assert parse("\n".join(lines)).lattice == lattice_of(cells)
