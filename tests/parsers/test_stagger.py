"""Mazes of hexagons as files: indented rows, drawings that are read back, and Tiled's maps."""

import json
import random
from contextlib import suppress

import pytest
from hex_oracle import LAYOUTS, as_text, free_cells, least_costs

from astar_cli import MazeError, check, draw, parse, solve

# Symbols to choose from, with the cost of each.
ALPHABETS = {
    "written": {"#": None, ".": 1},
    "blank": {"#": None, " ": 1},
    "open": {".": 1},
    "matrix": {"1": None, "0": 1},
    "terrain": {"-1": None, "1": 1, "4": 4, "12": 12},
}
SPACINGS = [("", ""), (" ", ""), (" ", " "), ("   ", "  "), (",", " "), (", ", " "), ("\t", "")]


def written_mazes(layout, count):
    """The text of a maze, the costs of its cells, and the cost of its shortest path."""
    rng = random.Random(layout)
    while count:
        (name, costs), (separator, indent) = rng.choice([*ALPHABETS.items()]), rng.choice(SPACINGS)
        if (name, separator) in (("terrain", ""), ("blank", "   ")):
            continue
        height, width = rng.randint(3, 7), rng.randint(4, 8)
        symbols = [*costs, *(symbol for symbol in costs if costs[symbol])]
        rows = [rng.choices(symbols, k=width) for _ in range(height)]
        if name == "blank":
            rows = [["#"] * (width + 2), *(["#", *row, "#"] for row in rows), ["#"] * (width + 2)]
        grid = [[costs[symbol] for symbol in row] for row in rows]
        if len(free_cells(grid)) > 4 and set(costs) == {s for row in rows for s in row}:
            start, goal = rng.sample(free_cells(grid), 2)
            for (row, col), mark in (start, "S"), (goal, "E"):
                rows[row][col], grid[row][col] = mark, 1
            cost = least_costs(grid, start, layout).get(goal)
            yield as_text(rows, layout, separator, indent), grid, cost
            count -= 1


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_maze_is_read_and_its_drawing_keeps_its_cost(layout):
    read_back = 0
    for text, grid, cost in written_mazes(layout, 120):
        maze = parse(text, hex=layout)
        solution = solve(maze)
        assert (maze.rows, maze.cols, solution.cost) == (len(grid), len(grid[0]), cost), text
        drawing = draw(solution)
        with suppress(MazeError):
            assert solve(parse(drawing, hex=layout)).cost == cost, drawing
            read_back += 1
        if solution:
            for answer in drawing, draw(solution, stats=True):
                assert check(maze, answer).status == "shortest", answer
    assert read_back > 60


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_drawing_copied_from_a_terminal_keeps_its_cost_or_is_refused(layout):
    for text, _, cost in written_mazes(layout, 120):
        maze = parse(text, hex=layout)
        if maze.costs is None:  # a path hides them
            drawing = draw(solve(maze), size=(80, 40))
            assert cost is None or check(maze, drawing).status == "shortest", drawing
            with suppress(MazeError):
                assert solve(parse(drawing, hex=layout)).cost == cost, drawing


def test_a_drawn_answer_is_judged_by_its_marks():
    maze = parse("S . . .\n . # . .\n. . . E\n", hex="odd-r")
    assert check(maze, "S * * .\n . # * .\n. . . E\n").status == "shortest"
    assert check(maze, "S * * .\n. # * .\n. . . E\n").status == "shortest"
    assert check(maze, "S * * *\n . # . *\n. . . E\n").status == "longer"
    assert check(maze, "S * . .\n . # * .\n. . . E\n").status == "illegal"


def test_indented_rows_may_have_a_title_and_a_margin():
    maze = parse("Level one\n\n   # # # #\n  # S   #\n   #   E #\n  # # # #\n", hex="even-r")
    assert (maze.cols, maze.start, maze.goals) == (4, (1, 1), ((2, 2),))


def test_a_blank_first_column_is_floor():
    maze = parse("  S # #\n   # # #\n  E # #\n", hex="odd-r")
    assert (maze.cols, solve(maze).cost) == (4, 2)


@pytest.mark.parametrize(
    ("text", "layout", "problem"),
    [
        ("S . #\n . # .\n. . E\n", None, "indented by half a cell.*hex='odd-r'"),
        (" S . #\n. # .\n . . E\n", None, "indented by half a cell.*hex='even-r'"),
        ("S . #\n . # .\n. . E\n", "even-r", "shifts the others.*hex='odd-r'"),
        ("S . #\n . # .\n. . E\n", "odd-q", "shifts columns"),
        ("S   #\n #   \n    E\n", "odd-r", "the spaces could be floor"),
        ("   E    \nS      \n", "even-r", "the spaces could be floor"),
        ("S # #\n   # #\n# # E\n      \n", "odd-r", "a line of spaces"),
    ],
)
def test_indents_that_do_not_fit_the_flag_are_refused(text, layout, problem):
    with pytest.raises(MazeError, match=problem):
        parse(text, hex=layout)


def tiled(layout, grid, ends, corner=(0, 0), **more):
    """A map with `grid` from the tile `corner`. Each end is an object off its cell's centre."""
    parity, axis = layout.split("-")
    objects = []
    for name, (row, col), (dx, dy) in ends:
        row, col = row + corner[0], col + corner[1]
        if axis == "r":
            x, y = 32 * col + 16 * (row % 2 == (parity == "odd")), 24 * row
        else:
            x, y = 24 * col, 32 * row + 16 * (col % 2 == (parity == "odd"))
        objects.append({"name": name, "point": True, "x": x + 16 + dx, "y": y + 16 + dy})
    size = {"width": len(grid[0]), "height": len(grid)}
    tiles = {"data": [1 if cost else 2 for row in grid for cost in row], **size}
    if corner != (0, 0):
        tiles = {"chunks": [{"y": corner[0], "x": corner[1], **tiles}]}
    layers = [
        {"type": "tilelayer", "name": "land", **tiles},
        {"type": "objectgroup", "objects": objects},
    ]
    shape = {"staggeraxis": "y" if axis == "r" else "x", "staggerindex": parity}
    shape |= {"orientation": "hexagonal", "tilewidth": 32, "tileheight": 32, "hexsidelength": 16}
    return json.dumps({"layers": layers, **size, **shape, **more})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_hexagonal_tiled_map_sets_the_flag(layout):
    rng = random.Random(layout)
    for corner in [(0, 0), (0, 0), (-3, 2), (4, -1), (-1, -1)] * 4:
        grid = [rng.choices([None, 1, 1], k=6) for _ in range(5)]
        start, goal = rng.sample(free_cells(grid), 2)
        ends = [
            (name, cell, (rng.uniform(-10, 10), rng.uniform(-10, 10)))
            for name, cell in (("start", start), ("goal", goal))
        ]
        solution = solve(parse(tiled(layout, grid, ends, corner), wall="2"))
        assert (solution.start, solution.goals) == (start, (goal,))
        on_the_map = [[None] * 14 for _ in range(13)]  # from its tile -4,-4
        for row, col in free_cells(grid):
            on_the_map[row + corner[0] + 4][col + corner[1] + 4] = 1
        start, goal = ((row + corner[0] + 4, col + corner[1] + 4) for row, col in (start, goal))
        assert solution.cost == least_costs(on_the_map, start, layout).get(goal)


def test_what_a_hexagonal_map_cannot_have_is_refused():
    grid = [[1, None], [1, 1]]
    with pytest.raises(MazeError, match="this map's hexagons are odd-r"):
        parse(tiled("odd-r", grid, []), wall="2", hex="odd-q")

    box = {"x": 4, "y": 4, "width": 20, "height": 20}
    tilesets = [{"firstgid": 1, "tilewidth": 32, "tileheight": 32}]
    tilesets[0]["tiles"] = [{"id": 1, "objectgroup": {"objects": [box]}}]
    shaped = tiled("odd-r", grid, [], tilesets=tilesets)
    with pytest.raises(MazeError, match=r"collision shapes are not read on hexagons \(tiles 2\)"):
        parse(shaped)
    assert parse(shaped, wall="2").ground == bytes([1, 0, 1, 1])

    level = json.loads(tiled("odd-r", grid, []))
    level["layers"][1]["objects"] = [{"name": "wall", **box}]
    with pytest.raises(MazeError, match="objects are not read as walls"):
        parse(json.dumps(level), wall="2")
    level["layers"][0]["offsetx"] = 20
    with pytest.raises(MazeError, match="has an offset"):
        parse(json.dumps(level), wall="2")
