"""The row and column numbers round a picture."""

import io
from itertools import pairwise

import pytest

from astar_cli import Maze, generate, parse, save, solve
from astar_cli.render.geometry import picture_of
from astar_cli.render.pictures import FULL_SIZE, PRINTED
from astar_cli.render.scenes import maze_scene
from astar_cli.render.shapes import Dot, Inset, Text


def rulers(picture):
    """The place of each row's number and of each column's, from the maze's corner."""
    [((left, top), _)] = [shape for shape in picture.shapes if isinstance(shape, Inset)]
    numbers = [(int(s.text), *s.place) for s in picture.shapes if isinstance(s, Text)]
    rows = {number: y - top for number, x, y in numbers if x < left}
    cols = {number: x - left for number, x, y in numbers if y < top}
    return rows, cols


def drawn(maze, style=FULL_SIZE):
    return picture_of(maze_scene(maze), style)


@pytest.mark.parametrize("style", [FULL_SIZE, PRINTED])
@pytest.mark.parametrize("format", ["tiles", "lines"])
def test_the_numbers_in_line_with_a_cell_are_its_row_and_column(style, format):
    maze = generate(7, 13, seed=1, format=format)
    maze.starts, maze.goals = [(3, 11)], []
    picture = drawn(maze, style)
    rows, cols = rulers(picture)
    [start] = [shape for shape in picture.shapes[0].picture.shapes if isinstance(shape, Dot)]
    assert (list(rows), list(cols)) == (list(range(7)), list(range(13)))
    assert start.centre == (cols[11], rows[3])


def test_rows_are_numbered_on_through_the_storeys():
    picture = drawn(parse("S.#\n###\n\n#..\n##E", stack=True))
    assert " ".join(picture.texts()) == "Storey 1 0 1 2 0 1 Storey 2 0 1 2 2 3"


def test_only_a_small_maze_has_rulers_unasked():
    assert rulers(drawn(generate(50, 50, seed=1)))[1].keys() == set(range(50))
    assert not list(drawn(generate(51, 51, seed=1)).texts())


@pytest.mark.parametrize(("rows", "cols", "step"), [(60, 70, 5), (400, 400, 50), (900, 990, 50)])
def test_a_large_scene_gets_round_numbers(rows, cols, step):
    scene = maze_scene(Maze(rows, cols, b"\1" * rows * cols))
    scene.has_rulers = True
    down, across = rulers(picture_of(scene, FULL_SIZE))
    assert (list(down), list(across)) == (list(range(0, rows, step)), list(range(0, cols, step)))


def test_numbers_do_not_collide_on_a_thin_double_wall():
    for places in rulers(drawn(generate(12, 16, seed=1), PRINTED)):
        assert min(b - a for a, b in pairwise(places.values())) >= 13


@pytest.mark.parametrize("size", [(3, 5), (8, 10)])
def test_a_saved_maze_is_read_back_in_spite_of_its_numbers(size):
    maze = generate(*size, seed=2, format="lines")
    save(maze, stream := io.BytesIO())
    assert solve(parse(stream.getvalue(), cells=True)).path == solve(maze).path
