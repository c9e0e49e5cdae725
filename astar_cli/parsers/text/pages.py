"""Pick the lines to read, and take off what only wraps them: a fence, quotes or brackets."""

from __future__ import annotations

import re

from astar_cli.errors import MazeError, Message
from astar_cli.options.reading import Reading
from astar_cli.parsers.source import Source
from astar_cli.parsers.text.captions import (
    CELLS,
    Line,
    kind_of,
    layout_error,
    numbers_in,
)
from astar_cli.parsers.text.dialects import Dialect, even_spacing
from astar_cli.parsers.text.grid import unescaped
from astar_cli.parsers.text.layouts import Page

MOST_BLANK_LINES = 100_000  # beyond one for each line that is not blank

_FENCE = r"```.*|~~~\w*"
_PREFIX = r"^ *(?:-|>|//) "  # of an item in a list, a quotation or a comment
_TABLE_RULE = r"\s*\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:?)?\s*"
_TABLE = Dialect("|")
_FRAME = r"[-+_=#*o.][-+_=#*o. ]+"
_QUOTED = r"""(?:"([^"]*)"|'([^']{2,})')"""
_BRACKETED = r"[\[{(]((?:[^\[\]{}()]|(?<=')[()](?='))*)[\]})]"
_COMMENT = r"(?:(?:#|//|/\*).*)?"
# A line that is one row of an array. Under --lines, it may also hold the array's two ends.
_QUOTED_ROW = rf"\s*(?:- )?{_QUOTED}[\s,;+]*"
_BRACKETED_ROW = rf"\s*(?:- )?{_BRACKETED}[\s,;]*{_COMMENT}"
_OPENING = r"""(?:[^="']{0,200}=[^\[{("']{0,40})?(?:[\w.!&]*[\[{(]|\s|new \w+(?:\[\])+|vec!)*?"""
_CLOSING = rf"(?:[\]}})\s,;+]|dtype=[\w.]+|\.\w+\(\))*{_COMMENT}"


def page_of(source: Source) -> Page:
    """The lines that --lines picks, or else those in the text's one code fence, or else all."""
    lines, first = source.lines, 0
    if source.options.lines:
        first, last = source.options.lines
        if max(first, last or 0) > len(lines):
            problem = "{} goes past the last line of the file, line {:,}"
            raise MazeError(Message(problem, Reading.lines, len(lines)))
        first, lines = first - 1, lines[first - 1 : last]
        while last is None and len(lines) > 1 and not lines[-1]:
            lines.pop()
    _check_blank_lines(lines)
    numbered = list(enumerate(lines, first))
    if source.options.lines or not source.glimpses(b"`~") or source.options.named & set("`~"):
        return Page(numbered)
    fences = [number for number, text in numbered if re.fullmatch(_FENCE, text.lstrip(" "))]
    if len(fences) != 2 or fences[0] + 1 == fences[1]:
        return Page(numbered)
    outside = numbered[: fences[0]] + numbered[fences[1] + 1 :]
    return Page(numbered[fences[0] + 1 : fences[1]], [line for line in outside if line[1].strip()])


def _check_blank_lines(lines: list[str]) -> None:
    """Every line costs time and memory, and no maze is mostly empty lines."""
    if len(lines) > MOST_BLANK_LINES:
        filled = sum(map(bool, map(str.strip, filter(None, lines))))
        if (blank := len(lines) - filled) > filled + MOST_BLANK_LINES:
            raise layout_error(None, f"{blank:,} of the lines are blank, which is too many")


def rows_of_an_array(page: Page, source: Source) -> Page | None:
    """For --lines: the rows, if each line is one row of an array, whatever code is around it."""
    options = source.options
    wrappers = []
    if options.named.isdisjoint("\"'") and source.glimpses(b"\"'"):
        wrappers.append(_QUOTED)
    if options.named.isdisjoint("[]{}") and options.delimiter != "" and source.glimpses(b"[{("):
        wrappers.append(_BRACKETED)
    for wrapper in wrappers:
        rows = []
        for number, text in page.lines:
            row = re.fullmatch(_OPENING + wrapper + _CLOSING, text)
            if not row and text.strip():
                break
            rows.append((number, _inside(row) if row else ""))
        else:
            return Page(rows)
    return None


def unwrapped(page: Page, source: Source) -> Page:
    """The page without the brackets, quotes or prefixes of its rows, or a table's rule."""
    if source.options.lines:
        return page
    named = source.options.named
    if source.glimpses(b"[{(") and named.isdisjoint("[]{}") and source.options.delimiter != "":
        page = _without_brackets(page)
    lines = page.lines
    if source.glimpses(b"\"'") and named.isdisjoint("\"'"):
        matches = [re.fullmatch(_QUOTED_ROW, text) for _, text in lines]
        lines = [(n, _inside(row) if row else text) for (n, text), row in zip(lines, matches)]
    if source.glimpses(b"->/") and named.isdisjoint("->/"):
        lines = _without_prefixes(lines)
    page = page._replace(lines=lines)
    may_be_a_table = source.glimpses(b"|") and source.options.delimiter in (None, "|")
    return _without_table_rule(page) if may_be_a_table else page


def _inside(row: re.Match[str]) -> str:
    """What a row's quotes or brackets hold. Between commas, its cells keep their columns."""
    group = row.lastindex or 0
    inside = unescaped(row[group])
    if row.string[row.start(group) - 1] in "\"'" or "," not in inside:
        return inside
    return " " * row.start(group) + inside.rstrip().removesuffix(",")


def _without_brackets(page: Page) -> Page:
    """Lines in brackets are the rows if they outweigh the others. Else they are remarks."""
    matches = [re.fullmatch(_BRACKETED_ROW, text) for _, text in page.lines]
    inside = outside = 0
    for (_, text), row in zip(page.lines, matches):
        if row:
            inside += len(row[1])
        elif kind_of(text) == CELLS or len(numbers_in(text)) > 2:
            outside += len(text.strip())
    if inside <= 2 * outside:
        return page
    lines = [(n, _inside(row) if row else text) for (n, text), row in zip(page.lines, matches)]
    comments = {line for line in page.lines if line[1].lstrip().startswith(("#", "//"))}
    return Page([line for line in lines if line not in comments], [*page.outside, *comments])


def _without_prefixes(lines: list[Line]) -> list[Line]:
    """A prefix is on every line but for a key such as `maze:`. In a spaced grid it is a cell."""
    for _, text in lines:
        is_row = text.strip() and not text.endswith(":")
        if is_row and (not re.match(_PREFIX, text) or even_spacing(text)):
            return lines
    return [(number, re.sub(_PREFIX, "", text)) for number, text in lines]


def _without_table_rule(page: Page) -> Page:
    """The page without the rule under its first row, if it is a Markdown table."""
    barred = [line for line in page.lines if "|" in line[1]]
    if not _is_table(barred, page):
        return page
    _check_rule_is_no_floor(barred)
    # A table must have headings, so these may have been left empty.
    unused = barred[1:2] if barred[0][1].strip(" |") else barred[:2]
    lines = [line for line in page.lines if line not in unused]
    return Page(lines, page.outside, _TABLE)


def _is_table(barred: list[Line], page: Page) -> bool:
    """A table has one rule, and equal rows of several cells. A drawing may have a frame too."""
    rows = [text for _, text in barred]
    if len(rows) < 2 or not re.fullmatch(_TABLE_RULE, rows[1]):
        return False
    widths = {len(_TABLE.cells(row)) for row in rows}
    if len(widths) > 1 or widths == {1} or any("--" in row for row in rows[2:]):
        return False
    above, below = barred[0][0] - 1, barred[-1][0] + 1
    beside = (text for number, text in page.lines if number in (above, below))
    return not any(_is_frame(text, rows[1]) for text in beside)


def _check_rule_is_no_floor(barred: list[Line]) -> None:
    """`| - | - |` is a valid rule, but also a row where other cells are dashes."""
    first, rule, *rest = (_TABLE.symbols(text) for _, text in barred)
    if set(rule) == {"-"} and any("-" in row for row in (first, *rest)):
        problem = "this could be a row of floor, or the table's rule"
        advice = "if it is the rule, write --- in each cell; if not, add such a rule above it"
        raise layout_error(barred[1][0], problem, advice)


def _is_frame(line: str, row: str) -> bool:
    """Whether a line is a wall that spans a row, with or without its corners."""
    is_as_wide = abs(len(line.strip()) - len(row.strip())) <= 2
    return is_as_wide and re.fullmatch(_FRAME, line.strip()) is not None
