"""`astar query`: one map, and an answer to each request as it comes."""

from __future__ import annotations

import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from io import BufferedReader, TextIOWrapper
from time import monotonic
from typing import Any, NamedTuple, cast

from astar_cli.commands.common.command import EXIT_STATUS, DirectCommand
from astar_cli.commands.common.inputs import STDIN, source_name
from astar_cli.commands.common.mazes import MazeFiles, MazeOptions, file_name
from astar_cli.commands.common.solver import Solver
from astar_cli.commands.query.requests import (
    COLUMNS,
    KEYS_BY_FLAG,
    RequestReader,
    as_text,
    changes_in,
    lines_of,
    search_in,
)
from astar_cli.errors import MazeError, reason
from astar_cli.model.places import stops
from astar_cli.model.solution import Solution
from astar_cli.options.kinds import Argument, Choice
from astar_cli.options.output import Colouring, Records
from astar_cli.options.places import Ends, Partial, Via
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Rules
from astar_cli.options.settings import Section, Settings
from astar_cli.parsers import read
from astar_cli.render.formatting import counted, legend_notes
from astar_cli.render.messages import Progress, tell
from astar_cli.render.records import Record, csv_line, in_parts, json_line, with_keys
from astar_cli.render.screen import is_terminal, write

# A program that reads only the records may never empty stderr, and a full pipe would stop the run.
MOST_ERRORS_TOLD = 20
# A file waits for no answer, so its answers go in bursts, which wake their reader less often.
BURST_SECONDS = 0.05


class QueryInputs(Settings):
    map: Argument[str] = Argument("MAP")
    queries: Argument[str | None] = Argument("[QUERIES]")


class QueryOptions(
    QueryInputs, Ends, MazeOptions, Rules, Via, Partial, Records, Colouring, section=Section.OUTPUT
):
    print: Choice[str | None] = Choice(
        ("cost", "moves"),
        default=None,
        metavar="cost|moves",
        help="Print only this: a line for each request, empty where there is no route.",
    )

    def check(self) -> None:
        super().check()
        self.only_one(Records.json, Records.csv, QueryOptions.print)


class Answer(NamedTuple):
    line: int  # from 1
    id: Any
    status: str
    solution: Solution | None = None
    error: MazeError | None = None


class Query(DirectCommand[QueryOptions]):
    """Read a map once, and answer a request from each line of QUERIES or stdin, as it comes.

    \b
      0,0 5,7                                  from ROW,COL to ROW,COL
      {"start": [0, 0], "goal": [5, 7]}        it may have via, partial, max_cost and id
      {"update": [[3, 4, null], [3, 5, 2]]}    a wall at 3,4, and a cost of 2 at 3,5

    Each answer is a line of JSON. Exit status: 0 solved, 1 no path, 2 bad input; the highest.
    """

    options_type = QueryOptions
    summary = "Answer many requests on one map, from a file or another program."
    main_options = (
        *(Symbols.wall, Symbols.floor, Rules.connectivity, Rules.algorithm, Rules.heuristic),
        *(Rules.max_cost, QueryOptions.print, Records.csv),
    )
    examples = """
        astar query level.txt pairs.csv --csv
        echo 0,0 5,7 | astar query level.txt --print moves
    """
    json_keys = (
        *("line", "id", "status", "start", "goal"),
        *("cost", "steps", "expanded", "path", "error"),
    )
    csv_keys = ("line", "id", "status", *COLUMNS, "cost", "steps", "expanded", "error")

    def run(self) -> int:
        path = self.options.queries or STDIN
        if path == self.options.map == STDIN:
            raise MazeError("the map and the requests cannot both come from stdin", "name a file")
        with _opened(path) as stream:
            solver, defaults = self._read_map()
            if stream.isatty():
                tell("type a request a line, such as 0,0 5,7", color=self.options.color)
            if self.options.csv:
                write([csv_line(self.csv_keys)])
            if not stream.peek(1):  # a terminal tells of its end only once
                return 0
            with as_text(stream) as text:
                is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
                total = _line_count(text) if is_file and is_terminal(sys.stderr) else None
                answers = _answers(solver, defaults, lines_of(text))
                return self._print(answers, source_name(path), is_file, total)

    def _read_map(self) -> tuple[Solver, dict[str, Any]]:
        """The solver, and what the flags say for the keys that a request leaves out."""
        path, files = self.options.map, MazeFiles(self.options, needs_ends=False)
        try:
            if os.path.isdir(path):
                raise MazeError("this is a folder", "name one map")
            data = files.reader.read(path)
            resolved = files.options_for(path, data)
            maze = read(data, resolved.reading, file_name(path))
            solver = Solver(maze, **resolved.search)
            via = stops(maze, resolved.options.via)
        except MazeError as error:
            raise error.in_file(source_name(path)) from None
        for note in filter(None, [*legend_notes(maze), *maze.notes, resolved.note]):
            tell(note, source_name(path), self.options.color)
        return solver, {"via": via, "partial": resolved.options.partial}

    def _print(
        self, answers: Iterable[Answer], source: str, is_file: bool, lines: int | None
    ) -> int:
        """Write the answers, and give the exit status. `lines` is for the progress bar."""
        color, status = self.options.color, 0
        errors = untold = 0
        flush_at = 0.0
        with Progress(color, wanted=lines is not None) as progress:
            for answer in answers:
                if progress.is_shown and sys.stdout.isatty():
                    progress.clear()
                sys.stdout.writelines(self._text(answer))
                if not is_file or answer.error or monotonic() > flush_at:
                    sys.stdout.flush()
                    flush_at = monotonic() + BURST_SECONDS
                status = max(status, EXIT_STATUS[answer.status])
                if answer.error and (self.options.print or errors < MOST_ERRORS_TOLD):
                    errors += 1
                    progress.clear()
                    error = MazeError.at(answer.line - 1, None, *answer.error.clauses)
                    tell(error, source, color)
                elif answer.error:
                    untold += 1
                progress.show(answer.line, "lines", lines)
        sys.stdout.flush()
        if untold:
            tell(MazeError(f"the answers have {counted(untold, 'more error')}"), source, color)
        return status

    def _text(self, answer: Answer) -> Iterable[str]:
        solution = answer.solution
        if self.options.print:
            value = None if solution is None else getattr(solution, self.options.print)
            return ["\n" if value is None else f"{value}\n"]
        record: Record = {"line": answer.line, "id": answer.id, "status": answer.status}
        if answer.error:
            record["error"] = answer.error.message
        if solution is not None:
            for key in ("start", "goal", "cost", "steps", "expanded"):
                record[key] = getattr(solution, key)
        if self.options.csv:
            if isinstance(answer.id, list | dict):
                record["id"] = json.dumps(answer.id)
            return [csv_line(with_keys(record, self.csv_keys).values())]
        if solution is not None and solution.path:
            record["path"] = in_parts(len(solution.path), solution.path.__getitem__)
        return json_line(with_keys(record, self.json_keys))


def _answers(solver: Solver, defaults: dict[str, Any], lines: Iterable[str]) -> Iterator[Answer]:
    """A failure stops only its own request."""
    reader = RequestReader()
    for number, line in enumerate(lines, 1):
        id = None
        try:
            request = reader.read(line)
            if request is None:
                continue
            id = request.get("id")
            if request.get("update") is None:
                solution = solver.solve(**defaults | search_in(request))
                answer = Answer(number, id, solution.status, solution)
            else:
                solver.update(changes_in(request))
                answer = Answer(number, id, "updated")
        except Exception as error:
            failure = error if isinstance(error, MazeError) else MazeError(reason(error))
            answer = Answer(number, id, "error", error=failure.with_keys(KEYS_BY_FLAG))
        yield answer


def _opened(path: str) -> BufferedReader:
    if path == STDIN:
        if sys.stdin is None:
            raise MazeError("stdin is closed", "name a file of requests")
        return cast(BufferedReader, sys.stdin.buffer)
    try:
        return open(path, "rb")
    except OSError as error:
        raise MazeError(reason(error)).in_file(path) from None


def _line_count(text: TextIOWrapper) -> int:
    first = text.tell()
    count = sum(1 for _ in lines_of(text))
    text.seek(first)
    return count


COMMAND = Query
