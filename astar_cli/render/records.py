"""Results for scripts: JSON lines and CSV rows. The keys are a public contract."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from astar_cli.errors import printable
from astar_cli.results import Outcome, Tally
from astar_cli.solution import Expansion, Listed

Record = dict[str, Any]

JSON_KEYS = (
    *("source", "status", "format", "rows", "cols"),
    *("connectivity", "corners", "step_costs", "heuristic", "algorithm", "weight", "ties"),
    *("start", "goal", "cost", "steps", "optimal", "expanded", "opened"),
    *("path", "g", "h", "f", "notes", "why", "error", "seconds"),
)
CSV_KEYS = tuple(
    column
    for key in JSON_KEYS
    if key not in ("step_costs", "path", "g", "h", "f", "notes", "why")
    for column in ((f"{key}_row", f"{key}_col") if key in ("start", "goal") else (key,))
)
TALLY_CSV_KEYS = ("source", "status", "scenarios", "mismatches", "expanded", "seconds", "error")


def json_record(outcome: Outcome, time: bool) -> Record:
    record = _scalars(outcome, time)
    record["notes"] = outcome.maze.notes if outcome.maze else []
    if outcome.solution:
        record.update(outcome.solution.figures(), path=list(outcome.solution.path))
    if outcome.why:
        record["why"] = outcome.why._asdict()
    return record


def csv_record(outcome: Outcome, time: bool) -> Record:
    record = _scalars(outcome, time)
    for end in ("start", "goal"):
        record[f"{end}_row"], record[f"{end}_col"] = record[end] or (None, None)
    return {key: record[key] for key in CSV_KEYS}


def _scalars(outcome: Outcome, time: bool) -> Record:
    record: Record = dict.fromkeys(JSON_KEYS)
    record.update(source=outcome.source, status=outcome.status, error=outcome.error)
    if maze := outcome.maze:
        record.update(format=maze.format, rows=maze.rows, cols=maze.cols)
    if (solution := outcome.solution) is not None:
        record.update(solution.rules._asdict())
        for key in ("start", "goal", "cost", "steps", "optimal", "expanded", "opened"):
            record[key] = getattr(solution, key)
        record["seconds"] = round(solution.seconds, 7) if time else None
    return record


def expansion_record(expansion: Expansion) -> Record:
    record: Record = {"step": expansion.step, **expansion.closed._asdict()}
    record["opens"] = list(map(Listed._asdict, expansion.opens))
    record["improves"] = [{**new._asdict(), "old_g": old.g} for old, new in expansion.improves]
    if expansion.open_list is not None:
        record["open"] = list(map(Listed._asdict, expansion.open_list))
    return record


def tally_record(tally: Tally) -> Record:
    """The keys of TALLY_CSV_KEYS, and `mismatched`, which lists the mismatches."""
    record: Record = dict.fromkeys((*TALLY_CSV_KEYS, "mismatched"))
    record.update(source=tally.source, status=tally.status, error=tally.error)
    if not tally.error:
        record.update(scenarios=tally.scenarios, mismatches=len(tally.mismatches))
        record.update(expanded=tally.expanded, seconds=round(tally.seconds, 6))
        record["mismatched"] = [mismatch._asdict() for mismatch in tally.mismatches]
    return record


def json_line(record: Mapping[str, Any]) -> str:
    import json

    if "source" in record:  # a name's bytes may not be UTF-8, and strict readers refuse surrogates
        name = record["source"].encode(errors="surrogateescape").decode(errors="backslashreplace")
        record = {**record, "source": name}
    return json.dumps(record) + "\n"


def csv_line(fields: Iterable[object]) -> str:
    return ",".join(map(_csv_field, fields)) + "\n"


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


def asides(outcome: Outcome, with_notes: bool = True) -> list[str]:
    """What goes to stderr beside the results: the notes, and the error if there is one."""
    notes = [f"note: {note}" for note in outcome.maze.notes] if outcome.maze and with_notes else []
    messages = [outcome.error] if outcome.error else notes
    return [f"{printable(outcome.source)}: {message}" for message in messages]
