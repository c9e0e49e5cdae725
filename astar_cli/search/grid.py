"""A maze as a search sees it, under one set of rules."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from astar_cli.search.engines.graph import Graph, Links

_cached_pricing = lru_cache(Pricing)  # a batch asks for the same one again and again


class Grid:
    """The legal moves and their prices. It holds nothing of any one query."""

    def __init__(self, maze: Maze, rules: Rules, costs: CostRange) -> None:
        self._maze, self.rows, self.cols = maze, maze.rows, maze.cols
        self.rules, self.features = rules, maze.features
        is_users_own = rules.rule is not None or callable(rules.heuristic)
        self.pricing = Pricing(rules, costs) if is_users_own else _cached_pricing(rules, costs)
        self.algorithm = ALGORITHMS[rules.algorithm]
        # What makes moving more than stepping to a free neighbour, as a message would name it.
        self.complication = maze.features.name()
        if rules.wrap:
            self.complication = "--wrap"
        elif rules.rule:
            self.complication = "a Rule"
        self.has_shortcuts = rules.wrap or maze.features.has_links
        # Whether the kernel and the fast engines can search it. If not, the general engine does.
        self.is_plain = not (
            self.complication or is_users_own or rules.minds_turns or rules.all_shortest
        )
        self.optimal = self.algorithm.is_shortest(self)

    @classmethod
    def checked(cls, maze: Maze, **flags: Any) -> Grid:
        """The grid of a maze as it is now, unless the flags do not fit it."""
        wraps = maze.rules.wrap if flags.get("wrap") is None else flags["wrap"]
        rules = settled(maze.rules, _needs_exact_h(maze, wraps), **flags)
        if rules.radius:
            rules = rules._replace(radius=_radius_in_cells(rules.radius, maze))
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
        if (rules.fewest_turns or rules.all_shortest) and not self.optimal:
            job = "--fewest-turns chooses among" if rules.fewest_turns else "--all-shortest counts"
            raise MazeError(
                f"{job} shortest paths, which this search may miss; drop --weight, -H and -a"
            )
        if rules.all_shortest and self.pricing.costs.cheapest == 0:
            raise MazeError(
                "--all-shortest needs every step to cost something, or there may be no end of paths"
            )
        if rules.return_ and not rules.visit_all:
            raise MazeError("--return ends a tour at its start; add --visit-all")
        if rules.wide and (rules.wrap or not self._moves_like_a_plain_maze()):
            flag = "--radius" if rules.radius else "--size"
            raise MazeError(
                f"{flag} does not work with {self.complication}, whose rules are for a mover of "
                "one cell"
            )
        if rules.smooth and self.complication:
            raise MazeError(
                f"--smooth does not work with {self.complication}, since a straight line leaves "
                "the steps that the rules allow"
            )
        if rules.smooth and not self.pricing.uniform:
            raise MazeError(
                "--smooth needs every cell to cost the same, or its lines may cost more"
            )
        if len(rules.directions) < rules.connectivity:
            raise MazeError("with 8-way moves --order names all eight, as N,NE,E,SE,S,SW,W,NW")
        return self

    def _moves_like_a_plain_maze(self) -> bool:
        """A level's shapes often bar only diagonal steps, which 4-way moves never take."""
        if self.features.exits is None:
            return self.features.name() is None
        if self.features._replace(exits=None).name():
            return False
        bare = Maze(self.rows, self.cols, self.maze.ground, lattice=self.maze.lattice)
        return legal_moves(bare, self.rules) == legal_moves(self.maze, self.rules)

    def searched_by(self, **flags: Any) -> Grid:
        """The same moves, under other flags of searching."""
        rules = settled(self.rules, _needs_exact_h(self.maze, self.rules.wrap), **flags)
        other = Grid(self.maze, rules, self.pricing.costs)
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
        from astar_cli.search.moves import standing_room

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

    def graph(self) -> Graph:
        """The moves and links, for the general engine. It has scratch space, so is not shared."""
        from astar_cli.search.engines.graph import Graph

        maze, features = self.maze, self.features
        for cell in (*features.doors, *features.keys):
            maze.checked_end("door or key", cell, may_be_wall=True)
        links: Links = {}
        for source, target, move in dict.fromkeys(features.links):
            if maze.is_open(source) and maze.is_open(target):
                end, cost = maze.index(target), self.pricing.step_costs[0]
                if self.cell_costs is not None:
                    cost *= self.cell_costs[end]
                links.setdefault(maze.index(source), []).append((move, end, cost))
        return Graph(
            self.moves,
            maze.ground,
            self.cols,
            self.pricing.step_costs,
            self.cell_costs,
            order=self.rules.directions,
            links=links,
            storeys=features.storeys,
            stacked=features.stacked,
            wraps=self.rules.wrap,
        )

    def goals(self, indexes: Iterable[int]) -> Goals:
        return Goals(indexes, self.rows, self.cols, self.pricing.metric)

    def route(
        self, cells: Sequence[int], directions: bytes, g: Sequence[float] | None = None
    ) -> Route:
        """`g` is the cost up to each cell. In a plain maze it can be worked out later."""
        price = self._costs_along if g is None else partial(self._costs_from, array("d", g))
        return Route(Path(cells, self.cols), directions, self.rules, price)

    def _costs_along(self, route: Route) -> list[float]:
        from astar_cli.search.scoring import step_costs

        return self.pricing.in_user_units(step_costs(self, route)[1:])

    def _costs_from(self, g: Sequence[float], route: Route) -> list[float]:
        return self.pricing.in_user_units(after - before for before, after in pairwise(g))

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
        from astar_cli.search.engines.sight import LineOfSight
        from astar_cli.search.moves import padded_radius

        sight = LineOfSight(self.moves, self.maze.ground, self.cols, padded_radius(self.rules))
        corners = [path.indexes[0]]
        for first, last in pairwise((0, *stop_steps, len(path) - 1)):
            corners += sight.smooth(path.indexes[first : last + 1])[1:]
        return Path(ints_from(corners), self.cols)


def _needs_exact_h(maze: Maze, wraps: bool) -> bool:
    """A distance across the grid overestimates past links and edges, and says little past doors."""
    return bool(wraps or maze.features.has_links or maze.features.doors)


def _radius_in_cells(radius: float | str, maze: Maze) -> float:
    if not isinstance(radius, str):
        if maze.frame and radius < 1:
            raise MazeError(
                f"--radius {radius} is less than one cell of this map; "
                f"for metres, write --radius {radius}m"
            )
        return radius
    if maze.frame is None:
        raise MazeError("this maze has no scale in metres; give --radius in cells, such as 2")
    return plain(float(f"{float(radius.removesuffix('m')) / maze.frame.resolution:.14g}"))
