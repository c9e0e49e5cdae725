"""Turn the symbols that the mechanics claim into a maze's features."""

from astar_cli.errors import MazeError
from astar_cli.mechanics.placing import place
from astar_cli.model.maze import Maze
from astar_cli.parsers.text.captions import USE_LINES
from astar_cli.parsers.text.grid import SymbolGrid
from astar_cli.parsers.text.legend.marks import Marks
from astar_cli.parsers.text.legend.named import NamedSymbols


def add_features(maze: Maze, grid: SymbolGrid, named: NamedSymbols, marks: Marks) -> None:
    """Fill in the features of `maze`, whose cells are those of `grid`, and complete its legend."""
    if maze.rows % grid.storeys:
        raise MazeError("the storeys are not equally tall", USE_LINES)
    claimed = {}
    for mechanic in named.mechanics:
        mechanic.mask = grid.coded(dict.fromkeys(mechanic.claimed, 1))
        place(maze, mechanic, mechanic.compile(maze, grid, marks))
        claimed.update(mechanic.legend())
    if maze.legend:
        floor = [symbol for symbol in maze.legend.floor if symbol not in named.rule_meanings]
        maze.legend = maze.legend._replace(floor=floor, claimed=claimed)
