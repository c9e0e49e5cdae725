"""Take off what only wraps the rows: a code fence, quotes, prefixes, or the rule of a table."""

import re
from typing import NamedTuple

from astar_cli.parsers.source import Source
from astar_cli.parsers.text.grid import unescaped
from astar_cli.parsers.text.layout.spellings import Spelling, evenly_spaced
from astar_cli.parsers.text.margin import Line

_FENCE = r"""(?m)^ *(?:```.*|~~~\w*)$|"{3}\\?|'{3}\\?|`"""
_QUOTED_ROW = r"""\s*(?:- )?(?:"([^"]*)"|'([^']{2,})')[\s,;+]*"""  # as in a one-column CSV
_PREFIX = r"^ *(?:-|>|//) "  # of an item in a list, a quotation or a comment
_TABLE_RULE = r"\s*\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:?)?\s*"


class Page(NamedTuple):
    lines: list[Line]
    outside: list[Line]  # what is written outside a fence
    spelling: Spelling | None = None  # if it is known


def fenced(source: Source) -> tuple[list[Line], list[Line]]:
    """The lines inside and outside a code block or a long string, if there is just one."""
    may_be_fenced = source.glimpses(b"`\"'~") and source.options.named.isdisjoint("`\"'~")
    parts = re.split(_FENCE, "\n".join(source.lines), maxsplit=3) if may_be_fenced else []
    if len(parts) != 3:
        return list(enumerate(source.lines)), []
    above, inside, below = (part.split("\n") for part in parts)
    outside = *enumerate(above), *enumerate(below, len(above) + len(inside) - 2)
    return list(enumerate(inside, len(above) - 1)), [line for line in outside if line[1].strip()]


def unwrapped(lines: list[Line], outside: list[Line], source: Source) -> Page:
    if source.glimpses(b"\"'"):
        found = [(n, text, re.fullmatch(_QUOTED_ROW, text)) for n, text in lines]
        lines = [(n, unescaped(m[1] or m[2] or "") if m else text) for n, text, m in found]
    rows = (text for _, text in lines if text.strip() and not text.endswith(":"))
    if source.glimpses(b"->/") and all(re.match(_PREFIX, r) and not evenly_spaced(r) for r in rows):
        lines = [(n, re.sub(_PREFIX, "", text)) for n, text in lines]
    barred = [line for line in lines if "|" in line[1]] if source.glimpses(b"|") else []
    is_ruled = len(barred) > 1 and re.fullmatch(_TABLE_RULE, barred[1][1])
    if not is_ruled or any("--" in text for _, text in barred[2:]):  # as in a drawing
        return Page(lines, outside)
    # A Markdown table must have headings, so these may be left empty.
    unused = barred[1:2] if barred[0][1].strip(" |") else barred[:2]
    return Page([line for line in lines if line not in unused], outside, Spelling("|"))
