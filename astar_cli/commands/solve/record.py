"""The result of `solve`, the fields of its record, and the forms of `--print`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from astar_cli.directions import cell_text
from astar_cli.model.solution import Solution
from astar_cli.render.records import LONGEST_LIST, Record, in_parts

if TYPE_CHECKING:
    from astar_cli.model.results import Why

JSON_KEYS = (
    *("source", "status", "format", "rows", "cols"),
    *("connectivity", "corners", "step_costs", "heuristic", "algorithm", "weight", "ties"),
    *("start", "goal", "cost", "steps", "optimal", "expanded", "opened"),
    *("path", "g", "h", "f", "notes", "why", "error", "seconds"),
    *("legend", "moves", "turns", "waypoints", "length", "metres"),
    *("storeys", "keys", "path_count", "on_shortest", "hex"),
)
CSV_KEYS = (
    *("source", "status", "format", "rows", "cols"),
    *("connectivity", "corners", "heuristic", "algorithm", "weight", "ties"),
    *("start_row", "start_col", "goal_row", "goal_col"),
    *("cost", "steps", "optimal", "expanded", "opened", "error", "seconds"),
)
_SOLUTION_ATTRIBUTES = (
    *("status", "start", "goal", "cost", "steps", "optimal"),
    *("expanded", "opened", "turns", "path_count"),
)


class Solved(NamedTuple):
    solution: Solution
    why: Why | None  # there is no path, if the view says that

    @property
    def status(self) -> str:
        return self.solution.status


def solution_fields(solution: Solution, as_json: bool) -> Record:
    fields = solution.rules.as_dict()
    fields["heuristic"] = solution.rules.heuristic_name
    for key in _SOLUTION_ATTRIBUTES:
        fields[key] = getattr(solution, key)
    if as_json and solution.path:
        fields.update(_route_fields(solution))
    return fields


def _route_fields(solution: Solution) -> Record:
    length = len(solution.path)
    fields: Record = {key: getattr(solution, key) for key in ("moves", "length", "metres", "keys")}
    if length <= LONGEST_LIST:
        fields.update(solution.figures())
    else:
        for name in "ghf":
            fields[name] = in_parts(length, partial(solution.score, name))
    for key in ("path", "waypoints", "on_shortest"):
        if cells := getattr(solution, key):
            fields[key] = in_parts(len(cells), cells.__getitem__)
    return fields


def why_fields(why: Why) -> Record:
    keys = ("reachable", "closest", "walls_to_open", "solvable_with", "gap", "problem")
    fields = {key: getattr(why, key) for key in keys}
    fields["locked_door"] = why.locked_door._asdict() if why.locked_door else None
    return fields


def within_text(solution: Solution) -> str:
    """What follows "no path" under --max-cost."""
    return f" within {solution.rules.max_cost}" if solution.rules.is_capped else ""


def _waypoints(solution: Solution) -> Iterable[str]:
    if metres := solution.metres:
        return (f"{x:.15g},{y:.15g}m" for x, y in metres["waypoints"])
    return map(cell_text, solution.waypoints or ())


# The lines that `--print` gives for a solution that has a path.
FORMS: dict[str, Callable[[Solution], Iterable[str]]] = {
    "cells": lambda solution: map(cell_text, solution.path),
    "waypoints": _waypoints,
    "moves": lambda solution: [solution.moves or ""],
    "commands": lambda solution: [solution.commands or ""],
    "cost": lambda solution: [str(solution.cost)],
}
