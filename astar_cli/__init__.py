"""Read mazes, and find shortest paths through them.

>>> solve(parse("S.#\\n#.E")).path
[(0, 0), (0, 1), (1, 1), (1, 2)]
"""

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.parsers import load, parse
from astar_cli.parsers.source import Parser, Source
from astar_cli.rules import Rules
from astar_cli.search.solver import Solver, solve
from astar_cli.solution import Solution

__version__ = "0.1.0"

__all__ = [
    "Maze",
    "MazeError",
    "Parser",
    "Rules",
    "Solution",
    "Solver",
    "Source",
    "load",
    "parse",
    "solve",
]
