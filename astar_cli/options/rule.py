"""The base class of a user's own rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from astar_cli.directions import Cell
from astar_cli.errors import MazeError

_PARAMETERS = {"cost": "state, here, there", "successors": "state, here", "is_goal": "state, cell"}


class Rule:
    """A rule of moving that remembers something. Subclass it, and pass an instance as `rule=`.

    The search then runs over pairs of a cell and a state, so states must be hashable, and each
    method must give the same answer whenever it is asked the same question.
    """

    start: Any = ()  # the state at the start

    def step(self, state: Any, here: Cell, there: Cell) -> Any:
        """The state after a step, or None to forbid the step."""
        return state

    def cost(self, state: Any, here: Cell, there: Cell) -> float:
        """What that step costs on top of its usual cost: 0 or more."""
        return 0

    def accepts(self, state: Any) -> bool:
        """Whether a route may end at a goal in this state."""
        return True

    def successors(self, state: Any, here: Cell) -> Iterable[tuple[Cell, Any, float]]:
        """Optional: the cell, the next state and the whole cost of each move from `here`.

        It replaces the grid's steps, `step` and `cost`. A move may lead to any cell, and one to
        `here` is a wait. One onto a wall or off the grid is dropped.
        """
        raise NotImplementedError

    def is_goal(self, state: Any, cell: Cell) -> bool:
        """Optional: whether a route may end here. It replaces the maze's goals."""
        raise NotImplementedError


def defines(rule: Rule | None, name: str) -> bool:
    """Whether a rule has an optional method of its own, from its class or set on the instance."""
    if rule is None:
        return False
    method = getattr(rule, name)
    if not callable(method):
        raise MazeError(f"a rule's {name} is a function of ({_PARAMETERS[name]}), not {method!r}")
    return getattr(method, "__func__", None) is not getattr(Rule, name)
