"""Each command's results for scripts. The keys are a public contract, and new columns go last."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from astar_cli.errors import printable
from astar_cli.maze import Maze
from astar_cli.outcome import Outcome
from astar_cli.render.formatting import METRE_DECIMALS, cell_text, point_text, rounded_point
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.results.bench import Tally
    from astar_cli.results.check import Assessment
    from astar_cli.results.compare import Comparison
    from astar_cli.results.explanations import Expansion
    from astar_cli.results.reach import Reach

Record = dict[str, Any]

PART = 1 << 15  # a longer list is made a part at a time, as it is written
_CELLS = ("start", "goal", "farthest")


class Records:
    """What a command prints for `--json` and `--csv`.

    `fields` gives those of each record of a result. Its flag is false for CSV, which has no lists.
    """

    def __init__(
        self,
        json_keys: Sequence[str],
        csv_keys: Sequence[str],
        fields: Callable[[Any, bool], Iterable[Record]],
    ) -> None:
        self.json_keys, self.csv_keys, self.fields = json_keys, csv_keys, fields

    def of(self, outcome: Outcome, as_json: bool, time: bool = False) -> Iterator[Record]:
        """Records with every key. An error has one, which holds what is known."""
        known: Record = {"source": outcome.source, "notes": []}
        if maze := outcome.maze:
            known.update(_maze_fields(maze, as_json))
        if outcome.error:
            known.update(status="error", error=outcome.error.message)
        result, why = outcome.result, outcome.why
        if hasattr(result, "timed"):
            result, why, time = result
        if why:
            known["why"] = {key: getattr(why, key) for key in _WHY}
        if time and isinstance(result, Solution):
            known["seconds"] = round(result.seconds, 7)
        for fields in [{}] if outcome.error else self.fields(result, as_json):
            record = known | fields
            for name in () if as_json else _CELLS:
                if record.get(name):
                    record[f"{name}_row"], record[f"{name}_col"] = record[name]
            keys = self.json_keys if as_json else self.csv_keys
            yield dict(zip(keys, map(record.get, keys)))


class StepRecords(Records):
    """A step has only its own keys. Those of an error are the ones given."""

    def of(self, outcome: Outcome, as_json: bool, time: bool = False) -> Iterator[Record]:
        if outcome.error:
            return super().of(outcome, as_json)
        return iter(self.fields(outcome.result, as_json))


def _maze_fields(maze: Maze, as_json: bool) -> Record:
    fields: Record = {
        "format": maze.format,
        "rows": maze.rows,
        "cols": maze.cols,
        "notes": maze.notes,
    }
    if as_json and maze.legend:
        fields["legend"] = maze.legend._asdict()
        del fields["legend"]["inferred"]
    return fields


def _in_parts(length: int, part: Callable[[slice], list[Any]]) -> list[Any] | Iterator[list[Any]]:
    if length <= PART:
        return part(slice(None))
    return (part(slice(first, first + PART)) for first in range(0, length, PART))


def _solution_fields(solution: Solution, as_json: bool) -> Record:
    fields = solution.rules._asdict()
    for key in (
        "status",
        "start",
        "goal",
        "cost",
        "steps",
        "optimal",
        "expanded",
        "opened",
        "turns",
    ):
        fields[key] = getattr(solution, key)
    if as_json and solution.path:
        fields.update(_route_fields(solution))
    return fields


def _route_fields(solution: Solution) -> Record:
    length = len(solution.path)

    def figure(name: str) -> Any:
        return _in_parts(length, lambda steps: solution.figure(name, steps))

    fields: Record = solution.figures() if length <= PART else {n: figure(n) for n in "ghf"}
    fields["path"] = _in_parts(length, solution.path.__getitem__)
    waypoints = solution.waypoints or solution.path
    fields["waypoints"] = _in_parts(len(waypoints), waypoints.__getitem__)
    fields.update(moves=solution.moves, length=solution.length)
    if frame := solution.maze.frame:
        points = [rounded_point(frame.point(cell)) for cell in waypoints]
        metres = round(waypoints.length * frame.resolution, METRE_DECIMALS)
        fields["metres"] = {"length": metres, "waypoints": points}
    return fields


_WHY = ("reachable", "closest", "walls_to_open", "solvable_with", "gap")
_RULES = ("connectivity", "corners", "step_costs", "heuristic", "algorithm", "weight", "ties")
_SOLVE_JSON = (
    *("source", "status", "format", "rows", "cols", *_RULES),
    *("start", "goal", "cost", "steps", "optimal", "expanded", "opened"),
    *("path", "g", "h", "f", "notes", "why", "error", "seconds"),
    *("legend", "moves", "turns", "waypoints", "length", "metres"),
)
_SOLVE_CSV = (
    *("source", "status", "format", "rows", "cols"),
    *(rule for rule in _RULES if rule != "step_costs"),
    *("start_row", "start_col", "goal_row", "goal_col"),
    *("cost", "steps", "optimal", "expanded", "opened", "error", "seconds"),
)


def _finding_fields(solution: Solution, as_json: bool) -> Iterable[Record]:
    yield _solution_fields(solution, as_json)


def _comparison_fields(comparison: Comparison, as_json: bool) -> Iterable[Record]:
    for solution, excess in comparison:
        yield _solution_fields(solution, as_json) | {
            "excess": excess,
            "seconds": round(solution.seconds, 7),
        }


def _assessment_fields(assessment: Assessment, as_json: bool) -> Iterable[Record]:
    yield {key: getattr(assessment, key) for key in _ASSESSMENT}


def _reach_fields(reach: Reach, as_json: bool) -> Iterable[Record]:
    fields = {key: getattr(reach, key) for key in ("status", "reachable", "farthest", "max_cost")}
    yield fields | {"missed": reach.missed if as_json else len(reach.missed)}


def _reach_fields_in_full(reach: Reach, as_json: bool) -> Iterable[Record]:
    for fields in _reach_fields(reach, as_json):
        yield fields | {"distances": ([row] for row in reach.costs.rows())}


def _tally_fields(tally: Tally, as_json: bool) -> Iterable[Record]:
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


_ASSESSMENT = ("status", "cost", "shortest", "step", "problem")
_CHECK = ("source", *_ASSESSMENT, "error")
_REACH_JSON = (
    *("source", "status", "reachable", "farthest", "max_cost", "missed", "distances"),
    *("format", "rows", "cols", "legend", "notes", "error"),
)
_REACH_CSV = (
    *("source", "status", "reachable", "farthest_row", "farthest_col", "max_cost", "missed"),
    *("format", "rows", "cols", "error"),
)
_BENCH_CSV = ("source", "status", "scenarios", "mismatches", "expanded", "seconds", "error")

SOLVE = Records(_SOLVE_JSON, (*_SOLVE_CSV, "turns"), _finding_fields)
COMPARE = Records((*_SOLVE_JSON, "excess"), (*_SOLVE_CSV, "excess", "turns"), _comparison_fields)
CHECK = Records(_CHECK, _CHECK, _assessment_fields)
REACH = Records(_REACH_JSON, _REACH_CSV, _reach_fields)
REACH_IN_FULL = Records(_REACH_JSON, _REACH_CSV, _reach_fields_in_full)
BENCH = Records((*_BENCH_CSV, "mismatched"), _BENCH_CSV, _tally_fields)
TRACE = StepRecords(("source", "status", "error"), (), _step_fields)


def json_line(record: Mapping[str, Any]) -> Iterator[str]:
    """The pieces of one line. A value that is an iterator gives a long list, a part at a time."""
    from json import dumps

    if "source" in record:  # a name's bytes may not be UTF-8, and strict readers refuse surrogates
        name = record["source"].encode(errors="surrogateescape").decode(errors="backslashreplace")
        record = {**record, "source": name}
    if not any(hasattr(value, "__next__") for value in record.values()):
        yield dumps(record) + "\n"
        return
    for number, (key, value) in enumerate(record.items()):
        yield f"{', ' if number else '{'}{dumps(key)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (", " * bool(n) + dumps(part)[1:-1] for n, part in enumerate(value))
            yield "]"
        else:
            yield dumps(value)
    yield "}\n"


def csv_line(fields: Iterable[Hashable]) -> str:
    return ",".join(map(_csv_field, fields)) + "\n"


@lru_cache(maxsize=1024, typed=True)  # most fields of a batch repeat
def _csv_field(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return str(value).lower()
    text = printable(value)
    if text.lstrip().startswith(("=", "+", "-", "@")):  # a spreadsheet would run it as a formula
        text = f"'{text}"
    # The quotes around a semicolon are for spreadsheets that split on it.
    if "," in text or '"' in text or ";" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _waypoints(solution: Solution) -> Iterable[str]:
    cells, frame = solution.waypoints or (), solution.maze.frame
    return (point_text(frame.point(cell)) for cell in cells) if frame else map(cell_text, cells)


FORMS: dict[str, Callable[[Solution], Iterable[str]]] = {
    "cells": lambda solution: map(cell_text, solution.path),
    "waypoints": _waypoints,
    "moves": lambda solution: [solution.moves or ""],
    "commands": lambda solution: [solution.commands or ""],
    "cost": lambda solution: [str(solution.cost)],
}
