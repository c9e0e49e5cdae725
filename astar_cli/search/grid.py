"""A maze as a search sees it, under one set of rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from astar_cli.buffers import byte_table, ints_from
from astar_cli.errors import MazeError
from astar_cli.maze import WALL, Maze
from astar_cli.route import Path, Route
from astar_cli.rules import Rules, plain
from astar_cli.search.algorithms import ALGORITHMS, settled
from astar_cli.search.engines.goals import Goals
from astar_cli.search.engines.kernel import Search
from astar_cli.search.moves import legal_moves
from astar_cli.search.pricing import CostRange, Pricing
from astar_cli.solution import Solution

_pricing = lru_cache(Pricing)  # a batch asks for the same one again and again


class Grid:
    """The legal moves and their prices. It holds nothing of any one query."""

    def __init__(self, maze: Maze, rules: Rules, costs: CostRange) -> None:
        self._maze, self.rows, self.cols = maze, maze.rows, maze.cols
        self.rules, self.pricing = rules, _pricing(rules, costs)
        self.algorithm = ALGORITHMS[rules.algorithm]
        self.optimal = self.algorithm.is_shortest(self)

    @classmethod
    def checked(cls, maze: Maze, **flags: Any) -> Grid:
        """The grid of a maze as it is now, unless the flags do not fit it."""
        rules = settled(maze.rules, **flags)
        if isinstance(rules.radius, str):
            rules = rules._replace(radius=_in_cells(rules.radius, maze))
        maze = maze.copy()
        return cls(maze, rules, CostRange.of(maze)).fitting()

    @staticmethod
    def of(solution: Solution) -> Grid:
        assert isinstance(solution.grid, Grid)
        return solution.grid

    def fitting(self) -> Grid:
        """This grid, unless its rules cannot be kept on it."""
        rules = self.rules
        if obstacle := self.algorithm.obstacle(self):
            raise MazeError(obstacle)
        if rules.fewest_turns and not self.optimal:
            raise MazeError(
                "--fewest-turns chooses among shortest paths, which this search may miss; "
                "drop --weight, -H and -a"
            )
        if rules.smooth and not self.pricing.uniform:
            raise MazeError(
                "--smooth needs every cell to cost the same, or its lines may be dearer"
            )
        if len(rules.directions) < rules.connectivity:
            raise MazeError("with 8-way moves --order names all eight, as N,NE,E,SE,S,SW,W,NW")
        return self

    def searched_by(self, **flags: Any) -> Grid:
        """The same moves, under other flags of searching."""
        other = Grid(self.maze, settled(self.rules, **flags), self.pricing.costs)
        other.room, other.moves = self.room, self.moves
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.maze, self.rules, self.pricing.costs)

    @property
    def maze(self) -> Maze:
        return self._maze

    @cached_property
    def room(self) -> Maze:
        """The maze with a wall wherever the mover cannot stand."""
        if not self.rules.wide:
            return self.maze
        from astar_cli.search.clearance import standing_room

        return standing_room(self.maze, self.rules)

    @cached_property
    def moves(self) -> bytes | bytearray:
        return legal_moves(self.room, self.rules)

    @property
    def cell_costs(self) -> Sequence[float] | None:
        return None if self.pricing.uniform else self.maze.costs

    @property
    def weights(self) -> tuple[float, float]:
        """F is the first of these × G, plus the second × H."""
        return int(self.algorithm.uses_g), self.rules.weight if any(self.pricing.metric) else 0

    @property
    def taken_away(self) -> bytes | None:
        if not self.rules.wide:
            return None
        is_wall = byte_table({WALL: 1})
        now, before = (
            int.from_bytes(maze.ground.translate(is_wall), "big") for maze in (self.room, self.maze)
        )
        return (now ^ before).to_bytes(self.rows * self.cols, "big")

    def engine(self, keeps_g: bool = False) -> Search:
        return self.algorithm.engine(self, keeps_g)

    def goals(self, indexes: Iterable[int]) -> Goals:
        return Goals(indexes, self.rows, self.cols, self.pricing.metric)

    def route(self, cells: Sequence[int], directions: bytes) -> Route:
        return Route(Path(cells, self.cols), directions, self.rules, self._costs_along)

    def _costs_along(self, route: Route) -> list[float]:
        from astar_cli.search.scoring import step_costs

        return self.pricing.in_user_units(step_costs(self, route)[1:])

    def g_and_h(self, solution: Solution) -> tuple[Sequence[float], Sequence[float]]:
        from astar_cli.search.scoring import g_along, h_along

        if solution.route is None:
            return (), ()
        return g_along(self, solution.route), h_along(self, solution)

    def figure(self, name: str, g: Sequence[float], h: Sequence[float]) -> list[float]:
        """G, H or F in the user's units, from G and H in the kernel's."""
        g_weight, h_weight = self.weights
        f = (g_weight * so_far + h_weight * to_go for so_far, to_go in zip(g, h))
        return self.pricing.in_user_units({"g": g, "h": h, "f": f}[name])

    def smoothed(self, path: Path, stop_steps: Sequence[int]) -> Path:
        from astar_cli.search.clearance import padded_radius
        from astar_cli.search.engines.sight import LineOfSight

        sight = LineOfSight(self.moves, self.maze.ground, self.cols, padded_radius(self.rules))
        corners = [path.indexes[0]]
        for first, last in pairwise((0, *stop_steps, len(path) - 1)):
            corners += sight.smooth(path.indexes[first : last + 1])[1:]
        return Path(ints_from(corners), self.cols)


def _in_cells(metres: str, maze: Maze) -> float:
    if maze.frame is None:
        raise MazeError("this maze has no scale in metres; give --radius in cells, such as 2")
    return plain(float(f"{float(metres.removesuffix('m')) / maze.frame.resolution:.14g}"))
