"""Output for scripts: JSON lines, CSV rows and the forms of `--print`.

The keys are a public contract, and new columns go last.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from astar_cli.errors import printable
from astar_cli.model.features import cell_text
from astar_cli.model.maze import Maze
from astar_cli.model.solution import Solution
from astar_cli.outcome import Outcome

if TYPE_CHECKING:
    from astar_cli.model.results import Assessment, BenchTotals, Comparison, Expansion, Reach, Why

Record = dict[str, Any]

LONGEST_LIST = 1 << 15  # a longer one is made a part at a time, as it is written
_CELL_KEYS = ("start", "goal", "farthest")  # in CSV, each is two columns


class Records:
    """What a command prints for `--json` and `--csv`.

    `fields(result, as_json)` gives the result's own fields for each of its records.
    """

    def __init__(
        self,
        json_keys: Sequence[str],
        csv_keys: Sequence[str],
        fields: Callable[[Any, bool], Iterable[Record]],
    ) -> None:
        self.json_keys, self.csv_keys, self.fields = json_keys, csv_keys, fields

    def of(self, outcome: Outcome, as_json: bool, time: bool = False) -> Iterator[Record]:
        """Records with every key. An error has one record, which holds what is known."""
        common: Record = {"source": outcome.source, "notes": []}
        if outcome.maze:
            common.update(_maze_fields(outcome.maze, as_json))
        if outcome.why:
            common["why"] = _why_fields(outcome.why)
        if time and isinstance(outcome.result, Solution):
            common["seconds"] = round(outcome.result.seconds, 7)
        if outcome.error:
            own_fields: Iterable[Record] = [{"status": "error", "error": outcome.error.message}]
        else:
            own_fields = self.fields(outcome.result, as_json)
        keys = self.json_keys if as_json else self.csv_keys
        for own in own_fields:
            record = common | own
            if not as_json:
                for name in _CELL_KEYS:
                    if record.get(name):
                        record[f"{name}_row"], record[f"{name}_col"] = record[name]
            yield dict(zip(keys, map(record.get, keys)))


class StepRecords(Records):
    """The steps of a trace, which have only their own keys. `json_keys` are those of an error."""

    def of(self, outcome: Outcome, as_json: bool, time: bool = False) -> Iterator[Record]:
        if outcome.error:
            return super().of(outcome, as_json)
        return iter(self.fields(outcome.result, as_json))


def _maze_fields(maze: Maze, as_json: bool) -> Record:
    fields: Record = {"format": maze.format, "rows": maze.rows, "cols": maze.cols}
    fields["notes"] = maze.notes
    if maze.features.storeys > 1 or maze.features.stacked:
        fields["storeys"] = maze.features.storeys
    if as_json and maze.legend:
        fields["legend"] = maze.legend._asdict()
        del fields["legend"]["inferred"]
    return fields


def _why_fields(why: Why) -> Record:
    keys = ("reachable", "closest", "walls_to_open", "solvable_with", "gap", "problem")
    fields = {key: getattr(why, key) for key in keys}
    fields["locked_door"] = why.locked_door._asdict() if why.locked_door else None
    return fields


def _solution_fields(solution: Solution, as_json: bool) -> Iterable[Record]:
    fields = solution.rules._asdict()
    fields["heuristic"] = solution.rules.heuristic_name
    for key in _SOLUTION_ATTRIBUTES:
        fields[key] = getattr(solution, key)
    if as_json and solution.path:
        fields.update(_route_fields(solution))
    yield fields


def _route_fields(solution: Solution) -> Record:
    length = len(solution.path)
    fields: Record = {key: getattr(solution, key) for key in ("moves", "length", "metres", "keys")}
    if length <= LONGEST_LIST:
        fields.update(solution.figures())
    else:
        for name in "ghf":
            fields[name] = _in_parts(length, partial(solution.score, name))
    for key in ("path", "waypoints", "on_shortest"):
        if cells := getattr(solution, key):
            fields[key] = _in_parts(len(cells), cells.__getitem__)
    return fields


def _in_parts(length: int, part: Callable[[slice], list[Any]]) -> list[Any] | Iterator[list[Any]]:
    """A short list whole, or the parts of a long one for `json_line` to join."""
    if length <= LONGEST_LIST:
        return part(slice(None))
    return (part(slice(first, first + LONGEST_LIST)) for first in range(0, length, LONGEST_LIST))


def _comparison_fields(comparison: Comparison, as_json: bool) -> Iterable[Record]:
    for solution, excess in comparison:
        for fields in _solution_fields(solution, as_json):
            yield fields | {"excess": excess, "seconds": round(solution.seconds, 7)}


def _assessment_fields(assessment: Assessment, as_json: bool) -> Iterable[Record]:
    yield {key: getattr(assessment, key) for key in _ASSESSMENT_ATTRIBUTES}


def _reach_fields(reach: Reach, as_json: bool) -> Iterable[Record]:
    fields = {key: getattr(reach, key) for key in ("status", "reachable", "farthest", "max_cost")}
    fields["locked_door"] = reach.locked_door._asdict() if reach.locked_door else None
    yield fields | {"missed": reach.missed if as_json else len(reach.missed)}


def _reach_fields_in_full(reach: Reach, as_json: bool) -> Iterable[Record]:
    for fields in _reach_fields(reach, as_json):
        yield fields | {"distances": ([row] for row in reach.rows())}


def _tally_fields(tally: BenchTotals, as_json: bool) -> Iterable[Record]:
    yield {
        "status": tally.status,
        "scenarios": tally.scenarios,
        "mismatches": len(tally.mismatches),
        "expanded": tally.expanded,
        "seconds": round(tally.seconds, 6),
        "mismatched": [mismatch._asdict() for mismatch in tally.mismatches],
    }


def _step_fields(steps: Iterable[Expansion], as_json: bool) -> Iterable[Record]:
    for step in steps:
        fields = {"step": step.step, **step.closed._asdict()}
        fields["opens"] = [listed._asdict() for listed in step.opens]
        fields["improves"] = [{**new._asdict(), "old_g": old.g} for old, new in step.improves]
        if step.open_list is not None:
            fields["open"] = [listed._asdict() for listed in step.open_list]
        yield fields


_SOLUTION_ATTRIBUTES = (
    *("status", "start", "goal", "cost", "steps", "optimal"),
    *("expanded", "opened", "turns", "path_count"),
)
_ASSESSMENT_ATTRIBUTES = ("status", "cost", "shortest", "step", "problem")

_SOLVE_JSON = (
    *("source", "status", "format", "rows", "cols"),
    *("connectivity", "corners", "step_costs", "heuristic", "algorithm", "weight", "ties"),
    *("start", "goal", "cost", "steps", "optimal", "expanded", "opened"),
    *("path", "g", "h", "f", "notes", "why", "error", "seconds"),
    *("legend", "moves", "turns", "waypoints", "length", "metres"),
    *("storeys", "keys", "path_count", "on_shortest"),
)
_SOLVE_CSV = (
    *("source", "status", "format", "rows", "cols"),
    *("connectivity", "corners", "heuristic", "algorithm", "weight", "ties"),
    *("start_row", "start_col", "goal_row", "goal_col"),
    *("cost", "steps", "optimal", "expanded", "opened", "error", "seconds"),
)
_CHECK = ("source", *_ASSESSMENT_ATTRIBUTES, "error")
_REACH_JSON = (
    *("source", "status", "reachable", "farthest", "max_cost", "missed", "distances"),
    *("format", "rows", "cols", "legend", "notes", "error", "storeys", "locked_door"),
)
_REACH_CSV = (
    *("source", "status", "reachable", "farthest_row", "farthest_col", "max_cost", "missed"),
    *("format", "rows", "cols", "error"),
)
_BENCH_CSV = ("source", "status", "scenarios", "mismatches", "expanded", "seconds", "error")

SOLVE = Records(_SOLVE_JSON, [*_SOLVE_CSV, "turns", "path_count"], _solution_fields)
COMPARE = Records([*_SOLVE_JSON, "excess"], [*_SOLVE_CSV, "excess", "turns"], _comparison_fields)
CHECK = Records(_CHECK, _CHECK, _assessment_fields)
REACH = Records(_REACH_JSON, _REACH_CSV, _reach_fields)
REACH_IN_FULL = Records(_REACH_JSON, _REACH_CSV, _reach_fields_in_full)
BENCH = Records([*_BENCH_CSV, "mismatched"], _BENCH_CSV, _tally_fields)
TRACE = StepRecords(["source", "status", "error"], [], _step_fields)


def json_line(record: Mapping[str, Any]) -> Iterator[str]:
    """The pieces of one line. A value that is an iterator gives the parts of a long list."""
    from json import dumps

    if "source" in record:  # a name's bytes may not be UTF-8, and strict readers refuse surrogates
        name = record["source"].encode(errors="surrogateescape").decode(errors="backslashreplace")
        record = {**record, "source": name}
    has_long_list = any(hasattr(value, "__next__") for value in record.values())
    if not has_long_list and not record.get("path_count"):
        yield dumps(record) + "\n"
        return
    for number, (key, value) in enumerate(record.items()):
        yield f"{', ' if number else '{'}{dumps(key)}: "
        if isinstance(value, Iterator):
            yield "["
            for place, part in enumerate(value):
                yield (", " if place else "") + dumps(part)[1:-1]
            yield "]"
        else:
            yield _digits(value) if type(value) is int else dumps(value)
    yield "}\n"


def csv_line(fields: Iterable[Hashable]) -> str:
    return ",".join(map(_csv_field, fields)) + "\n"


@lru_cache(maxsize=1024, typed=True)  # most fields of a batch repeat
def _csv_field(value: object) -> str:
    if value is None:
        return ""
    if type(value) is int:
        return _digits(value)
    if not isinstance(value, str):
        return str(value).lower()
    text = printable(value)
    if text.lstrip().startswith(("=", "+", "-", "@")):  # a spreadsheet would run it as a formula
        text = f"'{text}"
    # The quotes around a semicolon are for spreadsheets that split on it.
    if "," in text or '"' in text or ";" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _digits(number: int) -> str:
    """An integer in full. A count of paths can have more digits than `str` will write."""
    if number.bit_length() <= 64:
        return str(number)
    from decimal import Decimal

    return str(Decimal(number))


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
