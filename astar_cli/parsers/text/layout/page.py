"""Take off what only wraps the rows: a code fence, quotes, brackets, or the rule of a table."""

import re
from typing import NamedTuple

from astar_cli.parsers.source import Source
from astar_cli.parsers.text.layout.spellings import unescaped
from astar_cli.parsers.text.margin import Line

_FENCES = ("```", '"""', "'''", "~~~", "`")
_QUOTED_ROW = r"""\s*(?:- )?(?:"([^"]*)"|'([^']{2,})')[\s,;+]*"""
_TABLE_RULE = r"\s*\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:?)?\s*"


class Page(NamedTuple):
    lines: list[Line]
    outside: list[Line]  # what is written outside the fence
    is_table: bool = False

    @property
    def text(self) -> str:
        """The text inside the fence, on the lines that it has in the file."""
        return (
            "\n" * self.lines[0][0] + "\n".join(text for _, text in self.lines)
            if self.lines
            else ""
        )


def within_fence(source: Source) -> Page:
    """The lines of a code block or a quoted string, if there is just one, and else all lines."""
    lines = list(enumerate(source.lines))
    for fence in _FENCES if source.glimpses(b"`\"'~") else ():
        if fence[0] in source.options.named:
            continue
        found = [(n, text) for n, text in lines if fence in text]
        if len(found) != 2 or any(text.count(fence[0]) > len(fence) + 1 for _, text in found):
            continue
        (top, opening), (bottom, closing) = found
        if fence == "~~~" and not (opening.startswith(fence) and closing.strip() == fence):
            continue
        first = "" if fence in ("```", "~~~") else opening.partition(fence)[2].strip("\\")
        last = closing.partition(fence)[0]
        begin, end = top + (not first.strip()), bottom + bool(last.strip())
        inside = [(top, first), *lines[top + 1 : bottom], (bottom, last)][begin - top : end - top]
        return Page(inside, [line for line in lines[:begin] + lines[end:] if line[1].strip()])
    return Page(lines, [])


def unwrapped(page: Page, source: Source) -> Page:
    """Each row may be a string, as in a one-column CSV, or a line of a Markdown table."""
    lines = page.lines
    if source.glimpses(b"\"'"):
        found = [re.fullmatch(_QUOTED_ROW, text) for _, text in lines]
        if 2 * sum(map(bool, found)) >= sum(text.count('"') > 1 for _, text in lines):
            inner = (match and unescaped("".join(match.groups(""))) for match in found)
            lines = [(n, text if row is None else row) for (n, text), row in zip(lines, inner)]
    barred = [line for line in lines if "|" in line[1]] if source.glimpses(b"|") else []
    ruled = [line for line in barred if "--" in line[1] or re.fullmatch(_TABLE_RULE, line[1])]
    if ruled and ruled == barred[1:2] and re.fullmatch(_TABLE_RULE, ruled[0][1]):
        # A table must have headings, so one that wants none leaves them empty.
        dropped = barred[bool(barred[0][1].strip(" |")) : 2]
        return page._replace(lines=[line for line in lines if line not in dropped], is_table=True)
    return page._replace(lines=lines)
