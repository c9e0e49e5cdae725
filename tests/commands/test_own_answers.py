"""Whatever astar prints for a shortest route, `check` never marks as longer or illegal."""

import json
from contextlib import suppress
from random import Random

import oracle
import pytest
from rules_oracle import random_level

from astar_cli import Checker, Maze, MazeError, draw, parse, solve
from astar_cli.commands.solve.record import FORMS

RULES = [
    {},
    {"connectivity": 8},
    {"connectivity": 8, "corners": "avoid", "smooth": True},
    {"turn_cost": 3, "facing": "N"},
    {"wrap": True},
    {"size": 2},
    {"radius": 1},
]


def with_mixed_rules(rng):
    level = random_level(rng)
    return parse(level.text, **level.reading), level.flags | {"via": level.via}


def with_links(rng):
    """So small that a route is often a move or two, and its drawing has no star."""
    cols, height = rng.randint(2, 3), rng.randint(1, 2)
    cells = [*"SEpp", *rng.choices("...#", k=3 * height * cols - 4)]
    rng.shuffle(cells)
    rows = ["".join(cells[first : first + cols]) for first in range(0, len(cells), cols)]
    storeys = ["\n".join(rows[top : top + height]) for top in range(0, len(rows), height)]
    stack = rng.random() < 0.5
    text = ("\n\n" if stack else "\n").join(storeys)
    return parse(text, portal="p", stack=stack), {"connectivity": rng.choice([4, 4, 8])}


def small_grid(rng, costs):
    """Rows of costs with None for a wall, often with no wall at all, and two floor cells."""
    rows, cols, walls = rng.randint(1, 6), rng.randint(2, 6), rng.choice([0, 0.25])
    grid = [
        [None if rng.random() < walls else rng.choice(costs) for _ in range(cols)]
        for _ in range(rows)
    ]
    start, goal = rng.sample(list(oracle.cells(grid)), 2)
    for row, col in start, goal:
        grid[row][col] = costs[0]
    return grid, start, goal


def from_an_array(rng):
    grid, start, goal = small_grid(rng, rng.choice([(1,), (1, 2, 9)]))
    return Maze.from_rows(grid, start=start, goals=[goal]), rng.choice(RULES)


def in_a_text_format(rng):
    wall, *floors = rng.choice(["#.", "# ", "10", "01", "x0", "*.", "#129", ["-1", "1", "12"]])
    grid, start, goal = small_grid(rng, floors)
    separator = rng.choice([",", " ", ""] if len(wall) == 1 else [",", " "])
    text = "\n".join(separator.join(cell or wall for cell in row) for row in grid)
    return parse(text, wall=wall, start=start, goal=goal), rng.choice(RULES)


def with_thin_walls(rng):
    rows, cols = rng.randint(2, 4), rng.randint(2, 4)
    lines = ["+---" * cols + "+"]
    for _ in range(rows):
        lines.append("|" + "".join(rng.choices(["    ", "   |"], [3, 1], k=cols - 1)) + "   |")
        lines.append("".join(rng.choices(["+   ", "+---"], [3, 1], k=cols)) + "+")
    lines[-1] = lines[0]
    start, goal = rng.sample([(row, col) for row in range(rows) for col in range(cols)], 2)
    return parse("\n".join(lines), start=start, goal=goal), rng.choice(RULES)


def solved(make, count):
    """Mazes with their flags and solutions. Some random ones are refused, as for a wide mover."""
    rng = Random(make.__name__)
    while count:
        with suppress(MazeError):
            maze, flags = make(rng)
            all_shortest = rng.random() < 0.2
            yield maze, flags, solve(maze, all_shortest=all_shortest, **flags)
            count -= 1


def printed(solution):
    """Each form that `solve` prints, by name."""
    forms = {name: "\n".join(form(solution)) for name, form in FORMS.items() if solution}
    forms["record"] = json.dumps({"path": list(solution.path), "moves": solution.moves})
    forms["steps"] = draw(solution, stats=True, all_steps=True)
    forms["terminal"] = draw(solution, stats=True, color=True, size=(80, 24))
    forms["shrunk"] = draw(solution, stats=True, size=(3, 3))
    for show in None, "explored", "g", "f":
        with suppress(MazeError):  # a tour has no one search to show
            forms[f"drawing {show}"] = draw(solution, show=show)
            forms[f"report {show}"] = draw(solution, show=show, stats=True)
    return forms


def mark(checker, answer):
    try:
        return checker.check(answer).status
    except MazeError:
        return "unreadable"


MAKERS = [with_mixed_rules, with_links, from_an_array, in_a_text_format, with_thin_walls]


@pytest.mark.parametrize("make", MAKERS)
def test_no_form_of_a_shortest_route_is_marked_wrong(make):
    for maze, flags, solution in solved(make, 60):
        checker = Checker(maze, **flags)
        assert mark(checker, list(solution.path)) == "shortest", (draw(maze), flags)
        for name, answer in printed(solution).items():
            is_plain = name in ("cells", "moves", "record")
            allowed = ["shortest"] if is_plain else ["shortest", "unreadable"]
            assert mark(checker, answer) in allowed, (draw(maze), flags, name, answer)
