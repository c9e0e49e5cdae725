"""What a search finds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

from astar_cli.buffers import picklable_doubles
from astar_cli.directions import Cell
from astar_cli.model.maze import Maze
from astar_cli.model.route import Path, Route
from astar_cli.options.rules import Rules

Scores = dict[str, list[float]]  # "g", "h" and "f", in step with some cells

UNSEEN, OPEN, CLOSED = range(3)  # what a search has made of a cell


class SearchedGrid(Protocol):
    """The maze and rules that a solution was found under, which no later query or update changes.

    It works out on demand what most callers never ask for.
    """

    rules: Rules

    @property
    def maze(self) -> Maze: ...
    @property
    def without_clearance(self) -> bytes | None: ...
    def route(self, path: Path, directions: bytes, g: Sequence[float] | None) -> Route: ...
    def g_and_h(self, solution: Solution) -> tuple[Sequence[float], Sequence[float]]: ...
    def score(self, name: str, g: Sequence[float], h: Sequence[float]) -> list[float]: ...
    def smoothed(self, path: Path, stop_steps: Sequence[int]) -> Path: ...


class Solution:
    """The outcome of a query. It is falsy unless it is solved.

    With no path, `path` is empty, and `cost` and all that describes a route are None.
    """

    def __init__(
        self,
        grid: SearchedGrid,
        starts: tuple[Cell, ...],
        goals: tuple[Cell, ...],
        via: tuple[Cell, ...],
        path: Path,
        directions: bytes,
        cost: float | None,
        optimal: bool | None,
        expanded: int,
        opened: int,
        seconds: float,
        stop_steps: tuple[int, ...],
        missed: tuple[Cell, ...],
        g_and_h: tuple[Sequence[float], Sequence[float]] | None,
        states: list[Any] | None,
    ) -> None:
        self.grid, self.starts, self.goals, self.via = grid, starts, goals, via
        self.path, self.cost = path, cost
        self._directions = directions
        self.optimal = optimal  # whether the path is guaranteed to be a shortest one
        self.expanded, self.opened, self.seconds = expanded, opened, seconds
        self.stop_steps = stop_steps  # where in the path each leg but the last ends
        self.missed = missed  # the first stop that is out of reach, or else such goal cells
        self._g_and_h = g_and_h  # in the engine's units; None until they are needed
        self.states = states  # of a user's rule, at each cell of the path
        # With `all_shortest`: how many shortest paths there are, and every cell that is on one.
        self.path_count: int | None = None
        self.on_shortest: Path | None = None

    def __bool__(self) -> bool:
        return self.cost is not None and not self.missed

    def __repr__(self) -> str:
        return f"<Solution cost={self.cost} steps={self.steps} expanded={self.expanded}>"

    def __getstate__(self) -> dict[str, Any]:
        scores = self._g_and_h and tuple(map(picklable_doubles, self._g_and_h))
        return vars(self) | {"_g_and_h": scores}

    @property
    def maze(self) -> Maze:
        return self.grid.maze

    @property
    def rules(self) -> Rules:
        return self.grid.rules

    @property
    def without_clearance(self) -> bytes | None:
        """A byte a cell, which is 1 on floor that a wide mover cannot stand on."""
        return self.grid.without_clearance

    @property
    def status(self) -> str:
        return "solved" if self else "partial" if self.path else "unsolvable"

    @property
    def steps(self) -> int | None:
        """Moves, which is one fewer than the cells of the path."""
        return len(self.path) - 1 if self.path else None

    @property
    def start(self) -> Cell:
        """Where the path begins or, with no path, the first start."""
        return self.path[0] if self.path else self.starts[0]

    @property
    def keys(self) -> list[str] | None:
        """The keys' symbols in the order in which they are picked up, if the maze has keys."""
        keys = self.maze.features.items
        if not (keys and self.path):
            return None
        return list(dict.fromkeys(keys[cell] for cell in self.path if cell in keys))

    @property
    def goal(self) -> Cell | None:
        """Where the path ends."""
        return self.path[-1] if self.path else None

    @cached_property
    def route(self) -> Route | None:
        if not self.path:
            return None
        return self.grid.route(self.path, self._directions, self._g_and_h and self._g_and_h[0])

    @property
    def moves(self) -> str | None:
        return None if self.route is None else self.route.moves

    @property
    def turns(self) -> int | None:
        return None if self.route is None else self.route.turns

    @property
    def commands(self) -> str | None:
        return None if self.route is None else self.route.commands

    @cached_property
    def waypoints(self) -> Path | None:
        """The ends and the bends of the path or, with `smooth`, of straight lines in its place."""
        if self.route is None:
            return None
        if self.rules.smooth:
            return self.grid.smoothed(self.path, self.stop_steps)
        return self.route.waypoints

    @property
    def length(self) -> float | None:
        """In cells, along straight lines between the waypoints."""
        if self.rules.smooth and self.waypoints:
            return self.waypoints.length
        return None if self.route is None else self.route.length

    @property
    def metres(self) -> dict[str, Any] | None:
        """On a robot's map, the `length` and the `waypoints` as [x, y], in metres."""
        frame = self.maze.frame
        if frame is None or self.waypoints is None:
            return None
        points = map(frame.point, self.waypoints)
        return {
            "length": _to_micrometres(self.waypoints.length * frame.resolution),
            "waypoints": [[_to_micrometres(x), _to_micrometres(y)] for x, y in points],
        }

    def figures(self, steps: slice = slice(None)) -> Scores:
        """G, H and F along the path, or along a slice of it."""
        return {name: self.score(name, steps) for name in "ghf"}

    def score(self, name: str, steps: slice = slice(None)) -> list[float]:
        """G, H or F along the path, by name."""
        if self._g_and_h is None:
            self._g_and_h = self.grid.g_and_h(self)
        g, h = self._g_and_h
        return self.grid.score(name, g[steps], h[steps])


def _to_micrometres(metres: float) -> float:
    return round(metres, 6) + 0.0  # adding zero turns -0.0 into 0.0
