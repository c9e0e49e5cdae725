"""Split the rows of a JSON, Python, NumPy, Java or C array into cells."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from astar_cli.errors import MazeError
from astar_cli.maze import MOST_CELLS, check_size
from astar_cli.parsers.body import doubtful_coordinates, has_word, skipped
from astar_cli.parsers.grid import Grid, Place, Spellings
from astar_cli.parsers.rectangle import make_rectangle
from astar_cli.parsers.source import Source

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_TOKEN = re.compile(rf"{_STRING}|[^\s,;]+")
_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(//.*|/\*[^*]*\*/|(?<!\S)# *\w\w.*)")
_TOO_DEEP = re.compile(r"(?:[\[{(]\s*){8}")

Span = tuple[int, int]


class _Run(NamedTuple):
    """Bracketed rows that follow one another."""

    rows: list[Span]

    @property
    def size(self) -> int:
        return self.rows[-1][1] - self.rows[0][0]


def read_array(source: Source) -> Grid | None:
    """The grid, if the bulk of `source` is an array literal."""
    named = source.options.named
    if not named.isdisjoint("[]{}()"):
        return None
    text = "\n".join(source.lines)
    if deep := _TOO_DEEP.search(text):
        raise MazeError.at(
            *_place(text, deep.start()), "a maze is an array of rows, and this nests deeper"
        )
    if "#" in text or "/" in text:
        text = _STRING_OR_COMMENT.sub(lambda m: re.sub(".", " ", m[0]) if m[1] else m[0], text)
    runs = [run for run in _runs(text) if not has_word(text[slice(*run.rows[0])][:80], named)]
    if not runs:
        return None
    main = max(runs, key=lambda run: run.size)
    begin, end = main.rows[0][0], main.rows[-1][1]
    outside = (text[:begin] + "\n" + text[end:]).splitlines()
    if (
        sum(len(line.strip(" \t[]{}(),;")) for line in outside if not has_word(line, named))
        >= main.size
    ):
        return None
    spans = main.rows if len(main.rows) > 1 else _rows_within(text, main.rows[0])
    _check_alone(text, main, runs)
    rows, separator = _split(text, spans)

    def locate(row: int, nth: int | None) -> Place:
        start, stop = spans[row]
        tokens = (
            _TOKEN.finditer(text, start, stop)
            if separator
            else re.compile(r"[^\s'\"]").finditer(text, start, stop)
        )
        match = None if nth is None else next(islice(tokens, nth, None), None)
        return _place(text, match.start()) if match else (_place(text, start)[0], None)

    grid = make_rectangle(rows, separator, locate, source.options)
    first, last = _place(text, begin)[0], _place(text, end)[0]
    around = [(n, line) for n, line in enumerate(source.lines) if not first <= n <= last]
    notes = [skipped(n, line) for n, line in around[:1000] if line.strip(" \t[]{}(),;")][:6]
    pair = next(
        (run.rows[0] for run in runs if run is not main and "," in text[slice(*run.rows[0])]), None
    )
    if pair:
        line = _place(text, pair[0])[0]
        notes.append(f"skipped the numbers beside the array on line {line + 1}")
        grid = grid._replace(coordinates=doubtful_coordinates(line, text[slice(*pair)]))
    return grid._replace(notes=[*notes, *grid.notes])


def _runs(text: str) -> list[_Run]:
    runs: list[_Run] = []
    end = 0
    for match in _INNERMOST.finditer(text):
        if match[1].strip():
            if not runs or text[end : match.start()].strip(", \t\n;"):
                runs.append(_Run([]))
            runs[-1].rows.append(match.span(1))
            end = match.end()
    return runs


def _rows_within(text: str, span: Span) -> list[Span]:
    """The rows inside a single pair of brackets: its strings, or else its lines."""
    strings = [match.span() for match in re.compile(_STRING).finditer(text, *span)]
    if strings and all(stop - start > 3 for start, stop in strings):
        return strings
    return [match.span() for match in re.compile(r"[^\s;,][^\n;]*").finditer(text, *span)]


def _check_alone(text: str, main: _Run, runs: list[_Run]) -> None:
    """A lost bracket, or a second array, would otherwise leave rows out without a word."""
    for opening, closing in ("[]", "{}"):
        if text.count(opening) != text.count(closing):
            line = _place(text, main.rows[-1][1])[0]
            raise MazeError.at(line, None, f"the array's {opening} and {closing} do not pair up")
    for run in runs:
        widths = [len(_TOKEN.findall(text, *row)) for row in run.rows[:2]]
        if run is not main and (
            min(widths) > 2 or (len(run.rows) > 1 and run.size * 2 > main.size)
        ):
            problem = "this is not part of the array beside it; keep one array of rows in a file"
            raise MazeError.at(*_place(text, run.rows[0][0] - 1), problem)


def _split(text: str, spans: list[Span]) -> tuple[list[Sequence[str]], str]:
    if text.count(",") > MOST_CELLS:
        check_size(len(spans), text.count(",") // len(spans) + 1)
    spellings, rows = Spellings(), list[Sequence[str]]()
    first = text[slice(*spans[0])].strip()
    if re.fullmatch(_STRING, first) and len(first) > 3:
        return [text[start:stop].strip()[1:-1] for start, stop in spans], ""
    for start, stop in spans:
        row = text[start:stop]
        quotes = "'" in row or '"' in row
        symbols = list(
            map(
                spellings.__getitem__,
                _TOKEN.findall(row) if quotes else row.replace(",", " ").split(),
            )
        )
        check_size(len(spans), len(symbols) or 1)
        if "..." in symbols:
            cause = "NumPy left cells out here; save the array with numpy.savetxt"
            raise MazeError.at(*_place(text, text.index("...", start)), cause)
        packed = "".join(symbols)
        rows.append(packed if len(packed) == len(symbols) else symbols)
    return rows, ", " if ", " in first else "," if "," in first else " "


def _place(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1
