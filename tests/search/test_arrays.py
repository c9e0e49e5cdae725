"""Mazes from arrays, and NumPy's numbers wherever Python's go."""

import ctypes
import math
import subprocess
import sys

import pytest

from astar_cli import Maze, MazeError, Solver, check, draw, generate, solve

numpy = pytest.importorskip("numpy")

COSTS = [[1, 9, 2], [3, 4, 5]]
NUMBER_TYPES = [*"bBhHiIlLqQefdg", ">i2", ">f8", "O"]


def costs_of(maze):
    cells = [cost if ground else None for cost, ground in zip(maze.costs, maze.ground)]
    return [cells[first : first + maze.cols] for first in range(0, len(cells), maze.cols)]


@pytest.mark.parametrize("dtype", NUMBER_TYPES)
def test_every_type_of_number_in_every_layout(dtype):
    array = numpy.array(COSTS, dtype)
    for view in array, array.T, array[::-1, ::2], numpy.asfortranarray(array):
        assert costs_of(Maze.from_rows(view)) == view.tolist()
    assert Maze.from_walls(array % 3).ground == b"\0\1\0\1\0\0"


def test_buffers_that_are_not_numpys():
    shorts = (ctypes.c_short * 3 * 2)(*map(tuple, COSTS))
    assert costs_of(Maze.from_rows(shorts)) == COSTS
    assert (
        costs_of(Maze.from_rows(memoryview(bytes([1, 9, 2, 3, 4, 5])).cast("B", (2, 3)))) == COSTS
    )
    assert costs_of(Maze.from_rows(memoryview(numpy.array(COSTS, "f").T))) == [
        [1, 3],
        [9, 4],
        [2, 5],
    ]


class Frame:
    """Like a data frame, it iterates over its columns, and has `astype` but no `dtype`."""

    def __init__(self, rows, dtype=None):
        self.array = numpy.array(rows, dtype)

    def __array__(self, dtype=None, copy=None):
        return self.array

    def __iter__(self):
        return iter(self.array.T)

    def astype(self, dtype):
        return Frame(self.array, dtype)


class Sparse(dict):
    def toarray(self):
        return numpy.ones((2, 2))


class OnAnotherDevice:
    def __array__(self, dtype=None, copy=None):
        raise TypeError("copy it to the host first")


def test_anything_with_an_array_is_read_as_that_array():
    assert costs_of(Maze.from_rows(Frame(COSTS))) == COSTS
    assert costs_of(Maze.from_rows(Frame([[2, None], [3, 4]], object))) == [[2, None], [3, 4]]
    assert Maze.from_walls(Frame([[0, 1, 1], [0, 0, 1]], bool)).ground == b"\1\0\0\1\1\0"


def test_rows_may_be_generators_or_arrays():
    assert costs_of(Maze.from_rows(iter(row) for row in COSTS)) == COSTS
    assert costs_of(Maze.from_rows([numpy.array(row) for row in COSTS])) == COSTS


def test_numpy_is_not_imported_for_lists():
    code = "import sys, astar_cli; astar_cli.Maze.from_rows([[2]]); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_none_inf_nan_and_masks_are_walls():
    rows = [[2, None, math.inf, math.nan]]
    masked = numpy.ma.masked_equal([[2, 0, 0, 0]], 0)
    for table in rows, numpy.array(rows), numpy.array(rows, "f"), masked:
        maze = Maze.from_rows(table)
        assert costs_of(maze) == [[2, None, None, None]]
        assert solve(maze, start=(0, 0), goal=(0, 0)).cost == 0


def test_walls_are_true_or_not_zero():
    for table in [[False, True, 0, -1, 0.5]], numpy.array([[0, 1, 0, 1, 1]], bool):
        assert Maze.from_walls(table).ground == b"\1\0\1\0\0"


def test_a_later_change_to_the_array_is_not_seen():
    array = numpy.array(COSTS, float)
    maze = Maze.from_rows(array)
    array[:] = 7
    assert costs_of(maze) == COSTS


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (numpy.array([[1, 0]]), "from_walls"),
        (numpy.array([[True, False]]), "from_walls"),
        ([[1, False]], "from_walls"),
        (numpy.array([[1, -1]]), "above 0"),
        (numpy.array([[1, -math.inf]]), "above 0"),
        (numpy.ones(3), "rows of cells"),
        (numpy.ones((2, 2, 3)), "rows of cells"),
        (numpy.ones((2, 2), complex), "a number"),
        (numpy.array([["1", "2"]]), "a number"),
        ([[10**400]], "a number"),
        (Sparse(), r"toarray\(\)"),
        (OnAnotherDevice(), "OnAnotherDevice gives no array: copy it"),
        ({(1, 2): 1, (3, 4): 1}, "the maze is of type dict"),
        ([{1: 5, 2: 5}], "a row is of type dict"),
        ([{1, 2}], "a row is of type set"),
        ([1, 2], "a row is of type int"),
        (None, "the maze is of type NoneType"),
        (["#.", ".#"], "use parse"),
        (b"12", "2 dimensions, not 1"),
        ([[1, 2], [3]], "equally long"),
        (numpy.ones((0, 4)), "empty"),
        (numpy.broadcast_to(1, (10**5, 10**5)), "too large"),
    ],
)
def test_what_is_no_table_of_costs_is_refused(table, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_rows(table)


def test_solve_says_which_constructor_an_array_needs():
    with pytest.raises(MazeError, match=r"Maze\.from_rows for costs, Maze\.from_walls for walls"):
        solve(numpy.ones((2, 2)), start=(0, 0), goal=(1, 1))


def test_numpy_serves_for_a_seed_and_for_an_answer():
    maze = generate(numpy.int64(7), numpy.int64(9), seed=numpy.int64(3))
    assert draw(maze) == draw(generate(7, 9, seed=3))
    assert check(maze, numpy.asarray(solve(maze).path)).status == "shortest"


def test_numpys_scalars_serve_as_cells_and_flags():
    flags = {
        "connectivity": numpy.int64(8),
        "step_costs": numpy.array([10, 14]),
        "weight": numpy.float32(1),
        "turn_cost": numpy.uint8(2),
        "size": numpy.int16(1),
        "fewest_turns": numpy.True_,
    }
    solver = Solver(Maze.from_rows([[numpy.float32(1)] * 3] * 3), **flags)
    assert repr(solver.rules) == repr(
        Solver(solver.maze, **{k: v.tolist() for k, v in flags.items()}).rules
    )
    solver.update({(numpy.int8(1), numpy.int8(1)): numpy.float32("inf")})
    solution = solver.solve(numpy.array([0, 0]), numpy.array([[2, 2]]), via=numpy.array([0, 1]))
    assert (solution.cost, repr(solution.start)) == (36, "(0, 0)")
