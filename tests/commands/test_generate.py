"""Generated mazes with thin walls, and in batches."""

import hashlib
from itertools import product

import pytest
from shell import astar, records

from astar_cli import MazeError, draw, generate, parse, reach, solve
from astar_cli.commands.generate.carving import FORMATS, STYLES


def passages(maze):
    """For each cell of a line drawing, how many of its four sides are open."""
    lines = draw(maze).splitlines()
    for row, col in product(range(maze.rows), range(maze.cols)):
        y, x = 2 * row + 1, 4 * col + 2
        yield [lines[y - 1][x], lines[y + 1][x], lines[y][x - 2], lines[y][x + 2]].count(" ")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [(1, 2), (2, 1), (2, 2), (6, 9)])
def test_a_maze_of_lines_has_its_size_in_cells(style, size):
    maze = parse(draw(generate(*size, seed=3, style=style, density=1, format="lines")))
    assert (maze.format, maze.rows, maze.cols) == ("lines", *size)
    path = solve(maze).path
    assert (path[0], path[-1]) == ((0, 0), (size[0] - 1, size[1] - 1))


def test_thin_walls_make_a_tree_or_have_no_dead_end():
    perfect = generate(8, 11, seed=1, format="lines")
    assert reach(perfect).reachable == 88
    assert sum(passages(perfect)) == 2 * 87
    assert min(passages(generate(8, 11, seed=1, style="braided", format="lines"))) == 2


def test_density_is_the_share_of_thin_walls():
    maze = generate(50, 50, seed=1, style="scattered", density=0.2, format="lines")
    walls = 2 * 50 * 49 - sum(passages(maze)) // 2
    assert 0.17 < walls / (2 * 50 * 49) < 0.23


def test_a_seed_gives_the_same_maze_at_every_small_size():
    sizes = [*product(range(3, 11), repeat=2), (30, 41), (21, 40)]
    digest = hashlib.sha256()
    for style, format in product(STYLES, ("tiles", "matrix", "ab")):
        for seed, size in enumerate(sizes):
            digest.update(draw(generate(*size, seed=seed, style=style, format=format)).encode())
    assert digest.hexdigest()[:16] == "b4a3ca360dfe6adc"  # as release 0.2.0 made them


@pytest.mark.parametrize("format", FORMATS)
def test_solve_reads_a_batch_as_the_mazes_of_consecutive_seeds(format):
    flags = ["--count", 3, "--seed", 5, "--style", "scattered", "--format", format]
    found = records("solve", stdin=astar("generate", "7x10", *flags).stdout)
    alone = [generate(7, 10, seed=seed, style="scattered", format=format) for seed in (5, 6, 7)]
    assert [record["moves"] for record in found] == [solve(maze).moves for maze in alone]


@pytest.mark.parametrize(
    ("size", "keywords", "message"),
    [
        ((1, 1), {"format": "lines"}, "at least two cells"),
        ((8192, 8192), {"format": "lines"}, "too large"),
        ((9, 9), {"style": "spiral"}, "perfect, braided, scattered"),
        ((9, 9), {"format": "png"}, "tiles, lines"),
        ((9, 9), {"density": 2}, "from 0 to 1"),
    ],
)
def test_what_cannot_be_made_is_refused(size, keywords, message):
    with pytest.raises(MazeError, match=message):
        generate(*size, **keywords)
