"""A maze as a search sees it, under one set of rules."""

from __future__ import annotations

import math
from collections.abc import Iterable, MutableSequence, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from astar_cli.buffers import byte_table, ints_from, picklable_doubles, zeros
from astar_cli.costs import int_if_whole
from astar_cli.directions import STEPS
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import WALL, Maze
from astar_cli.model.route import Path, Route
from astar_cli.model.solution import Solution
from astar_cli.options.rules import ALGORITHMS, HEURISTICS, Rules, resolve_rules
from astar_cli.options.settings import AnyOption
from astar_cli.search.engines.costs import accumulate, costs_along
from astar_cli.search.engines.goals import Goals, estimate_each
from astar_cli.search.moves import legal_moves, padded_radius, with_clearance
from astar_cli.search.pricing import CostRange, Pricing, has_own_costs

if TYPE_CHECKING:
    from astar_cli.search.engines.graph import Graph, Links
    from astar_cli.search.engines.sight import LineOfSight
    from astar_cli.search.landmarks import Landmarks, Layout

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
            self.complication = Message("{}", Rules.wrap)
        elif rules.rule:
            self.complication = "a Rule"
        self.has_shortcuts = rules.wrap or maze.features.has_links
        # Whether the kernel and the fast engines can search it. If not, the general engine does.
        self.is_plain = not (
            self.complication or is_users_own or rules.minds_turns or rules.all_shortest
        )
        self.optimal = self._finds_shortest()
        self.landmarks: Landmarks | None = None  # where the rules use them

    def _finds_shortest(self) -> bool:
        """Whether the algorithm is guaranteed to find a shortest path here."""
        rules, algorithm = self.rules, self.algorithm
        if algorithm.keeps == "first":  # BFS finds the fewest steps
            straight, diagonal = rules.step_costs
            steps_are_alike = rules.connectivity == 4 or straight == diagonal
            return steps_are_alike and self.pricing.uniform and not has_own_costs(rules)
        if not algorithm.uses_g:
            return False
        may_overestimate = self.has_shortcuts or rules.has_own_moves or rules.has_own_goal
        if may_overestimate and rules.heuristic not in ("auto", "zero"):
            return False
        return rules.admissible

    @classmethod
    def checked(cls, maze: Maze, **flags: Any) -> Grid:
        """The grid of a maze as it is now, unless the flags do not fit it."""
        if not isinstance(maze, Maze):
            raise MazeError(
                f"this takes a Maze, not a {type(maze).__name__}",
                "use Maze.from_rows for costs, Maze.from_walls for walls, parse for text, "
                "or load for a file",
            )
        wraps = maze.rules.wrap if flags.get("wrap") is None else flags["wrap"]
        rules = resolve_rules(maze.rules, _needs_exact_h(maze, wraps), **flags)
        if rules.radius or rules.margin:
            rules = rules.replace(
                radius=_in_cells(Rules.radius, rules.radius, maze),
                margin=_in_cells(Rules.margin, rules.margin, maze),
            )
        maze = maze.copy()
        if rules.hex:
            from astar_cli.search.hexagons import refuse_unless_hexagons_fit

            refuse_unless_hexagons_fit(maze, rules)
            maze.rules = maze.rules.replace(hex=rules.hex)  # so that it is drawn as it is searched
        grid = cls(maze, rules, CostRange.of(maze))
        _refuse_unsupported(grid)
        if rules.uses_landmarks:
            grid.landmarks = grid.new_landmarks()
        return grid

    def with_costs(self, costs: CostRange) -> Grid:
        """The same moves, once the range of the cells' costs has changed."""
        other = Grid(self.maze, self.rules, costs)
        _refuse_unsupported(other)
        other.clearance, other.moves = self.clearance, self.moves
        return other

    @staticmethod
    def of(solution: Solution) -> Grid:
        assert isinstance(solution.grid, Grid)
        return solution.grid

    def searched_by(self, **flags: Any) -> Grid:
        """The same moves, under other flags of searching."""
        rules = resolve_rules(self.rules, _needs_exact_h(self.maze, self.rules.wrap), **flags)
        other = Grid(self.maze, rules, self.pricing.costs)
        other.clearance, other.moves = self.clearance, self.moves
        return other

    def capped(self, max_cost: float) -> Grid:
        """The same grid, with all that it has prepared, under another `max_cost`."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), rules=self.rules.replace(max_cost=max_cost))
        return other

    @property
    def f_is_a_bound(self) -> bool:
        """Whether no route through a cell can cost less than the F at which the cell is closed."""
        return self.optimal and self.algorithm.uses_g

    @property
    def f_limit(self) -> float:
        """The F past which the search can find no route within `max_cost`."""
        return self.pricing.greatest_within(self.rules.max_cost) if self.f_is_a_bound else math.inf

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.maze, self.rules, self.pricing.costs), {"landmarks": self.landmarks}

    def new_landmarks(self) -> Landmarks:
        from astar_cli.search.landmarks import Landmarks

        return Landmarks(self.layout())

    def layout(self) -> Layout:
        from astar_cli.search.landmarks import Layout

        return Layout(self.maze, self.clearance, self.moves, self.rules, self.pricing)

    @cached_property
    def maze(self) -> Maze:
        return self._maze

    @cached_property
    def clearance(self) -> Maze:
        """The maze with a wall wherever the mover cannot stand, and the costs of any margin."""
        maze = with_clearance(self.maze, self.rules) if self.rules.wide else self.maze
        if self.rules.margin:
            from astar_cli.search.margin import costs_with_margin

            maze = maze.copy()
            maze.costs = costs_with_margin(self.maze, self.rules)
        return maze

    @cached_property
    def moves(self) -> bytes | bytearray:
        return legal_moves(self.clearance, self.rules)

    @property
    def cell_costs(self) -> Sequence[float] | None:
        if self.rules.margin:
            return self.clearance.costs
        return None if self.pricing.uniform else self.maze.costs

    @property
    def weights(self) -> tuple[float, float]:
        """F is the first of these × G, plus the second × H."""
        has_h = any(self.pricing.metric) or self.rules.uses_landmarks
        return int(self.algorithm.uses_g), self.rules.weight if has_h else 0

    @property
    def without_clearance(self) -> bytes | None:
        """A byte a cell, which is 1 on floor that a wide mover cannot stand on."""
        if not self.rules.wide:
            return None
        is_wall = byte_table({WALL: 1})
        now, before = (
            int.from_bytes(maze.ground.translate(is_wall), "big")
            for maze in (self.clearance, self.maze)
        )
        return (now ^ before).to_bytes(self.rows * self.cols, "big")

    def graph(self) -> Graph:
        """The moves and links, for the general engine. It has scratch space, so is not shared."""
        from astar_cli.search.engines.graph import Graph

        maze, features = self.maze, self.features
        links: Links = {}
        for source, target, move in dict.fromkeys(features.links):
            if maze.is_open(source) and maze.is_open(target):
                end, cost = maze.index(target), self.pricing.step_costs[0]
                if self.cell_costs is not None:
                    cost *= self.cell_costs[end]
                links.setdefault(maze.index(source), []).append((move, end, cost))
        graph = Graph(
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
        graph.limit = self.f_limit
        return graph

    def goals(self, indexes: Iterable[int]) -> Goals:
        bound = None
        if self.landmarks and (indexes := list(indexes)):
            bound = self.landmarks.bound(indexes)
        stagger = self.rules.tiling.stagger
        return Goals(indexes, self.rows, self.cols, self.pricing.metric, bound, stagger)

    def route(self, path: Path, directions: bytes, g: Sequence[float] | None) -> Route:
        """`g` is the cost up to each cell. In a plain maze it can be worked out later."""
        price = self._costs_along if g is None else partial(self._costs_from, picklable_doubles(g))
        return Route(path, directions, self.rules, price)

    def _costs_along(self, route: Route) -> list[float]:
        return self.pricing.in_user_units(self._step_costs(route)[1:])

    def _step_costs(self, route: Route) -> MutableSequence[float]:
        """The cost of the step into each cell of a plain route, which for the first is 0."""
        prices = [self.pricing.step_costs[abs(down * right)] for down, right in STEPS]
        return costs_along(route.path.indexes, route.directions, prices, self.cell_costs)

    def _costs_from(self, g: Sequence[float], route: Route) -> list[float]:
        return self.pricing.in_user_units(after - before for before, after in pairwise(g))

    def g_and_h(self, solution: Solution) -> tuple[Sequence[float], Sequence[float]]:
        """Along a plain route, after the fact, so that a solution need not keep its search.

        H is the estimate to the next stop, and on from stop to stop, and from the last to a goal.
        """
        if solution.route is None:
            return (), ()
        g = self._step_costs(solution.route)
        accumulate(g)
        cells = solution.path.indexes
        h, beyond = zeros("d", len(cells)), 0.0
        ends = [solution.path[-1]] if self.rules.visit_all else solution.missed or solution.goals
        goals = self.goals(row * self.cols + col for row, col in ends)
        for last, first in pairwise((len(cells) - 1, *reversed(solution.stop_steps), 0)):
            estimate_each(goals, cells[first : last + 1], h[first : last + 1], beyond)
            goals, beyond = self.goals([cells[first]]), h[first]
        return g, h

    def score(self, name: str, g: Sequence[float], h: Sequence[float]) -> list[float]:
        """G, H or F in the user's units, from G and H in the kernel's."""
        g_weight, h_weight = self.weights
        f = (g_weight * so_far + h_weight * to_go for so_far, to_go in zip(g, h))
        return self.pricing.in_user_units({"g": g, "h": h, "f": f}[name])

    @cached_property
    def _sight(self) -> LineOfSight:
        from astar_cli.search.engines.sight import LineOfSight
        from astar_cli.search.margin import squares_to_walls

        radius, margin = padded_radius(self.rules), float(self.rules.margin)
        squares = squares_to_walls(self.maze) if margin else ()
        return LineOfSight(self.moves, self.maze.ground, self.cols, radius, margin, squares)

    def smoothed(self, path: Path, stop_steps: Sequence[int]) -> Path:
        corners = [path.indexes[0]]
        for first, last in pairwise((0, *stop_steps, len(path) - 1)):
            corners += self._sight.smooth(path.indexes[first : last + 1])[1:]
        return Path(ints_from(corners), self.cols)


def _refuse_unsupported(grid: Grid) -> None:
    """Refuse flags that do not work together on a grid's maze."""
    rules = grid.rules
    if rules.rule:
        from astar_cli.search.own_rule import refuse_misfits

        refuse_misfits(grid.maze, rules)
    if grid.algorithm.jumps:
        _refuse_jumps(grid)
    _refuse_heuristic(grid)
    if (rules.fewest_turns or rules.all_shortest) and not grid.optimal:
        job = Message("{} counts", Rules.all_shortest)
        if rules.fewest_turns:
            job = Message("{} chooses among", Rules.fewest_turns)
        raise MazeError(
            Message("{} shortest paths, which this search may miss", job),
            Message(
                "drop {}, {} and {}", Rules.weight, _short(Rules.heuristic), _short(Rules.algorithm)
            ),
        )
    if rules.all_shortest and grid.pricing.costs.cheapest == 0:
        problem = "{} needs every step to cost something, or the paths may be endless"
        raise MazeError(Message(problem, Rules.all_shortest))
    if rules.return_ and not rules.visit_all:
        problem = Message("{} ends a tour at its start", Rules.return_)
        raise MazeError(problem, Message("add {}", Rules.visit_all))
    if rules.wide and (rules.wrap or not _moves_like_a_plain_maze(grid)):
        option = Rules.radius if rules.radius else Rules.size
        problem = Message("{} does not work with {}", option, grid.complication)
        raise MazeError(problem, "those rules are for a 1x1 mover")
    if rules.smooth and grid.complication:
        problem = Message("{} does not work with {}", Rules.smooth, grid.complication)
        raise MazeError(problem, "a line could break those rules")
    if rules.smooth and not grid.pricing.costs.uniform:
        problem = "{} needs every cell to cost the same, or its lines may cost more"
        raise MazeError(Message(problem, Rules.smooth))
    if len(rules.directions) < rules.connectivity:
        problem = "with 8-way moves {} names all eight, as N,NE,E,SE,S,SW,W,NW"
        raise MazeError(Message(problem, Rules.order))


def _refuse_heuristic(grid: Grid) -> None:
    """Refuse an H that measures another kind of grid."""
    rules = grid.rules
    problem: str
    if rules.heuristic_name in HEURISTICS and rules.heuristic not in rules.tiling.heuristics:
        cells = "hexagons" if rules.hex else "square cells"
        problem = f"the {rules.heuristic} heuristic does not measure {cells}"
    elif rules.uses_landmarks and grid.complication:
        template = "landmarks measure plain steps, so they do not work with {}"
        problem = Message(template, grid.complication)
    else:
        return
    raise MazeError(problem, Message("drop {}", _short(Rules.heuristic)))


def _refuse_jumps(grid: Grid) -> None:
    """Refuse jump point search where it could miss a shortest path."""
    rules, advice = grid.rules, Message("use {}", Rules.algorithm.set_to("astar"))
    problem: str
    if grid.complication:
        problem = Message("jps leaps over cells, so it does not work with {}", grid.complication)
    elif rules.all_shortest:
        problem = "jps leaps over all but one of equal paths, so it cannot count them"
    elif rules.margin:
        problem = Message("jps needs every cell to cost the same, unlike {}", Rules.margin)
    elif not grid.pricing.uniform:
        problem = "jps needs every cell to cost the same"
    elif rules.connectivity != 8:
        problem = "jps needs 8-way moves"
        if not grid.maze.lattice:
            advice = Message("add {}, or {}", Rules.connectivity.set_to(8), advice)
    elif not rules.admissible:  # it prunes all but shortest paths, so it could miss every one
        problem = "jps needs an H that never overestimates"
        advice = Message("drop {} and {}, or {}", Rules.weight, _short(Rules.heuristic), advice)
    elif rules.order:
        problem = Message("jps leaps over neighbours, so it has no {}", Rules.order)
    else:
        return
    raise MazeError(problem, advice)


def _short(option: AnyOption) -> Message:
    return Message.either(option.short, option.for_python)


def _moves_like_a_plain_maze(grid: Grid) -> bool:
    """A level's shapes often bar only diagonal steps, which 4-way moves never take."""
    maze, features = grid.maze, grid.features
    if features.goes_beyond_exits:
        return False
    if features.exits is None:
        return True
    bare = Maze(maze.rows, maze.cols, maze.ground, lattice=maze.lattice)
    return legal_moves(bare, grid.rules) == legal_moves(maze, grid.rules)


def _needs_exact_h(maze: Maze, wraps: bool) -> bool:
    """A distance across the grid overestimates past links and edges, and says little past rules."""
    return bool(wraps or maze.features.has_links or maze.features.rules)


def _in_cells(option: AnyOption, distance: float | str, maze: Maze) -> float:
    if not isinstance(distance, str):
        if maze.frame and 0 < distance < 1:
            raise MazeError(
                Message("{} is less than one cell of this map", option.set_to(distance)),
                Message("for metres, write {}", option.set_to(f"{distance}m")),
            )
        return distance
    if maze.frame is None:
        advice = Message("give {} in cells, such as 2", option)
        raise MazeError("this maze has no scale in metres", advice)
    return int_if_whole(float(f"{float(distance.removesuffix('m')) / maze.frame.resolution:.14g}"))
