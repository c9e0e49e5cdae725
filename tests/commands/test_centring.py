"""The route that is drawn on a picture."""

from itertools import pairwise

import numpy as np
from scipy import ndimage

from astar_cli import Maze, solve
from astar_cli.commands.solve.centring import centred_route

SNAKE = ["#######", "#     #", "##### #", "#     #", "# #####", "#     #", "#######"]
RING = ["#######", "#     #", "# ### #", "#     #", "#######"]


def magnified(rows, scale):
    floor = np.array([[char == " " for char in row] for row in rows])
    floor = floor.repeat(scale, 0).repeat(scale, 1)
    return floor, Maze(*floor.shape, floor.tobytes())


def cells_of(solution):
    return [divmod(index, solution.maze.cols) for index in centred_route(solution)]


def test_the_route_joins_the_ends_along_the_middle():
    floor, maze = magnified(SNAKE, 15)
    solution = solve(maze, start=(22, 22), goal=(82, 82))
    route, clearance = cells_of(solution), ndimage.distance_transform_edt(floor)
    assert (route[0], route[-1]) == ((22, 22), (82, 82))
    assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in pairwise(route))
    assert min(clearance[cell] for cell in solution.path) == 1
    assert min(clearance[cell] for cell in route) >= 7


def test_the_route_keeps_to_the_corridors_of_the_path():
    floor, _ = magnified(RING, 15)
    floor[15:27, 30:75] = False  # the upper way is shorter, and only three pixels wide
    solution = solve(Maze(*floor.shape, floor.tobytes()), start=(33, 22), goal=(33, 82))
    assert max(row for row, _ in cells_of(solution)) == 33


def test_a_corridor_of_one_pixel_is_its_own_middle():
    solution = solve(magnified(SNAKE, 1)[1], start=(1, 1), goal=(5, 5))
    assert cells_of(solution) == list(solution.path)


def test_the_route_goes_out_to_a_stop_and_back():
    solution = solve(magnified(SNAKE, 15)[1], start=(22, 22), goal=(22, 50), via=[(52, 40)])
    route = cells_of(solution)
    assert (route[0], route[-1]) == ((22, 22), (22, 50))
    assert (52, 40) in route
    assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in pairwise(route))


def test_a_large_picture_has_no_seams():
    floor, maze = magnified(SNAKE, 161)
    route = cells_of(solve(maze, start=(241, 241), goal=(885, 885)))
    clearance = ndimage.distance_transform_edt(floor)
    assert min(clearance[cell] for cell in route) >= 50


def test_the_route_keeps_off_a_lone_block():
    floor, maze = magnified([" # ", " # ", "   "], 40)
    route = cells_of(solve(maze, start=(20, 20), goal=(20, 100)))
    clearance = ndimage.distance_transform_edt(floor)
    assert min(clearance[cell] for cell in route) >= 8
